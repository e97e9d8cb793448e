#include "report/diagnostic.h"

#include "report/wording.h"

enum {
    BYTES_BEFORE = 6,
    BYTES_AFTER = 4,
    FIELD_BYTES = 16,
    UNLOCATED_BYTES = 20,
    WIDEST_LABEL = 36,
    LONGEST_SOURCE = 160,
};

static CwInk ink_of(const CwFinding *finding)
{
    if (finding->accepted)
        return CW_INK_CYAN;
    return finding->severity == CW_SEVERITY_ERROR ? CW_INK_RED : CW_INK_YELLOW;
}

void cw_diagnostic_headline(const CwPen *pen, const CwFinding *finding)
{
    g_autofree char *place = cw_wording_place(finding);
    g_autofree char *headline = cw_wording_headline(finding);

    if (place) {
        cw_pen_write(pen, CW_INK_BOLD, place);
        g_string_append(pen->out, ": ");
    }
    cw_pen_write(pen, ink_of(finding), cw_wording_severity(finding));
    g_string_append(pen->out, ": ");
    cw_pen_write(pen, CW_INK_BOLD, headline);
    g_string_append(pen->out, " [");
    cw_pen_write(pen, ink_of(finding), cw_kind_name(finding->kind));
    g_string_append(pen->out, "]\n");
}

static void write_source(const CwPen *pen, const CwFinding *finding)
{
    if (!finding->source)
        return;

    g_autoptr(GString) source = g_string_new(finding->source);
    g_autofree char *margin = g_strdup_printf("%5u | ", finding->line);

    g_string_replace(source, "\t", "    ", 0);
    if (source->len > LONGEST_SOURCE)
        g_string_append(g_string_truncate(source, LONGEST_SOURCE), "...");
    cw_pen_write(pen, CW_INK_DIM, margin);
    cw_pen_write(pen, CW_INK_PLAIN, source->str);
    cw_pen_end_line(pen);
}

/* The byte at `offset` of the wire, or -1 if the group's excerpt lacks it. */
static int byte_at(const CwGroup *group, gsize offset)
{
    gsize length = 0;
    const guint8 *bytes = group->excerpt ? g_bytes_get_data(group->excerpt, &length) : NULL;

    return offset >= group->excerpt_offset && offset - group->excerpt_offset < length
               ? bytes[offset - group->excerpt_offset]
               : -1;
}

/* Where the rows begin to matter: at the field, or else at the first byte that differs. */
static gsize focus_of(const CwFinding *finding, const CwGroup *group)
{
    gsize focus = group->located ? group->offset : G_MAXSIZE;

    for (guint i = 0; i < finding->groups->len; i++) {
        const CwGroup *other = finding->groups->pdata[i];
        gsize offset = group->excerpt_offset;

        /* Rows that start alike show that a field has moved. */
        if (other->located && other->offset < focus &&
            (!group->located || group->offset - other->offset <= FIELD_BYTES))
            focus = other->offset;
        if (group->located || other->located || !other->excerpt)
            continue;
        while (byte_at(group, offset) >= 0 && byte_at(group, offset) == byte_at(other, offset))
            offset++;
        if (byte_at(group, offset) != byte_at(other, offset))
            focus = MIN(focus, offset);
    }
    return focus == G_MAXSIZE ? 0 : focus;
}

/* Writes the bytes from *offset up to `end`, or as many as there are. */
static void write_run(const CwPen *pen, CwInk ink, const CwGroup *group, gsize *offset, gsize end)
{
    g_autoptr(GString) run = g_string_new(NULL);

    for (; *offset < end && byte_at(group, *offset) >= 0; (*offset)++)
        g_string_append_printf(run, "%s%02x", run->len > 0 ? " " : "", byte_at(group, *offset));
    cw_pen_write(pen, ink, run->str);
}

static void write_bytes(const CwPen *pen, const CwFinding *finding, const CwGroup *group)
{
    gsize focus = focus_of(finding, group);
    gsize start = MAX(focus - MIN(focus, BYTES_BEFORE), group->excerpt_offset);
    gsize offset = start;

    if (group->wire_length == 0 && g_bytes_get_size(group->excerpt) == 0)
        g_string_append(pen->out, "no bytes");
    g_string_append(pen->out, start > 0 ? "... " : "");
    if (group->located) {
        gsize end = group->offset + group->size;

        write_run(pen, CW_INK_DIM, group, &offset, group->offset);
        g_string_append(pen->out, offset > start ? " [" : "[");
        write_run(pen, ink_of(finding), group, &offset, MIN(end, group->offset + FIELD_BYTES));
        g_string_append(pen->out, offset < end ? " ...]" : "]");
        offset = end;
        g_string_append(pen->out, byte_at(group, offset) >= 0 ? " " : "");
        write_run(pen, CW_INK_DIM, group, &offset, end + BYTES_AFTER);
    } else {
        write_run(pen, CW_INK_PLAIN, group, &offset, start + UNLOCATED_BYTES);
    }
    g_string_append(pen->out, offset < group->wire_length ? " ...  " : "  ");
}

static void write_row(const CwPen *pen, const CwFinding *finding, const CwGroup *group, gsize width)
{
    g_autofree char *label = cw_wording_group(group);
    gboolean overflows = cw_pen_width(label) > width;

    g_string_append(pen->out, "    ");
    cw_pen_write(pen, CW_INK_PLAIN, label);
    g_string_append(pen->out, overflows ? "\n    " : "");
    cw_pen_pad(pen, overflows ? "" : label, width + 2);
    if (group->excerpt)
        write_bytes(pen, finding, group);
    if (group->located && (!group->excerpt || focus_of(finding, group) > BYTES_BEFORE)) {
        g_autofree char *where = g_strdup_printf("at byte %zu", group->offset);

        cw_pen_write(pen, CW_INK_DIM, where);
        g_string_append(pen->out, group->outcome ? ", " : "");
    }
    cw_pen_write(pen, CW_INK_PLAIN, group->outcome);
    cw_pen_end_line(pen);
}

static gboolean rows_repeat_summary(const CwFinding *finding)
{
    for (guint i = 0; i < finding->groups->len; i++) {
        const CwGroup *group = finding->groups->pdata[i];

        if (group->excerpt ||
            (group->outcome && !(finding->summary && strstr(finding->summary, group->outcome))))
            return FALSE;
    }
    return TRUE;
}

void cw_diagnostic_example(const CwPen *pen, const CwFinding *finding)
{
    g_autofree char *example = cw_wording_example(finding);
    gsize width = 0;

    if (example) {
        g_string_append(pen->out, "  ");
        cw_pen_write(pen, CW_INK_PLAIN, example);
        cw_pen_end_line(pen);
    }
    if (rows_repeat_summary(finding))
        return;
    for (guint i = 0; i < finding->groups->len; i++) {
        g_autofree char *label = cw_wording_group(finding->groups->pdata[i]);

        width = MAX(width, cw_pen_width(label) > WIDEST_LABEL ? 2 : cw_pen_width(label));
    }
    for (guint i = 0; i < finding->groups->len; i++)
        write_row(pen, finding, finding->groups->pdata[i], width);
}

void cw_diagnostic_write(const CwPen *pen, const CwFinding *finding, const char *others)
{
    cw_diagnostic_headline(pen, finding);
    if (!finding->brief) {
        write_source(pen, finding);
        cw_diagnostic_example(pen, finding);
    }
    cw_pen_labelled(pen, 2, CW_INK_CYAN, "also in", others);
    cw_pen_labelled(pen, 2, CW_INK_CYAN, "reason", finding->accepted);
    if (finding->brief || finding->accepted)
        return;
    cw_pen_labelled(pen, 2, CW_INK_CYAN, "effect", finding->effect);
    cw_pen_labelled(pen, 2, CW_INK_CYAN, "hint", finding->hint);
    cw_pen_labelled(pen, 2, CW_INK_CYAN, "rerun", finding->rerun);
}
