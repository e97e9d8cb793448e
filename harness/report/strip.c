#include "report/strip.h"

#include "report/markup.h"
#include "report/wording.h"

enum { COLOURS = 5, MOST_INDENT = 16, BYTES_BEFORE = 16, BYTES_AFTER = 12 };

/* The field that holds a byte, or NULL. The blamed one is known by its pointer. */
static const char *field_at(const CwFinding *finding, const CwGroup *group, gsize offset)
{
    if (group->located && offset >= group->offset && offset - group->offset < group->size)
        return finding->field;
    for (guint i = 0; i < group->spans->len; i++) {
        const CwSpan *span = group->spans->pdata[i];

        if (offset >= span->offset && offset - span->offset < span->size)
            return span->field;
    }
    return NULL;
}

/* `fields` numbers them as they are met, so that one has the same colour in every strip. */
static void start_field(GString *out, const CwFinding *finding, const char *field,
                        GPtrArray *fields)
{
    guint number = fields->len;

    if (field == finding->field) {
        g_string_append(out, "<span class=\"field blamed\"");
    } else if (!field) {
        g_string_append(out, "<span class=\"field\"");
    } else {
        if (!g_ptr_array_find_with_equal_func(fields, field, g_str_equal, &number))
            g_ptr_array_add(fields, (gpointer)field);
        g_string_append_printf(out, "<span class=\"field c%u\"", number % COLOURS);
    }
    cw_markup_wrap(out, " title=\"", field, "\"");
    g_string_append(out, "><code>");
}

static gsize window_start(const CwGroup *group)
{
    return group->located
               ? MAX(group->offset - MIN(group->offset, BYTES_BEFORE), group->excerpt_offset)
               : group->excerpt_offset;
}

/* `origin` is the offset at which the leftmost strip starts, so that equal offsets line up. */
static void write_bytes(GString *out, const CwFinding *finding, const CwGroup *group, gsize origin,
                        GPtrArray *fields)
{
    gsize length = 0;
    const guint8 *bytes = g_bytes_get_data(group->excerpt, &length);
    gsize offset = window_start(group);
    gsize end = group->excerpt_offset + length;

    if (group->located)
        end = MIN(end, group->offset + group->size + BYTES_AFTER);
    g_string_append_printf(out, "<span class=\"offset\" title=\"offset\">@%zu</span>", offset);
    if (offset > origin && offset - origin <= MOST_INDENT)
        g_string_append_printf(out, "<span style=\"--bytes:%zu\" class=\"indent\"></span>",
                               offset - origin);
    while (offset < end) {
        const char *field = field_at(finding, group, offset);

        start_field(out, finding, field, fields);
        for (; offset < end && field_at(finding, group, offset) == field; offset++)
            g_string_append_printf(out, "<i>%02x</i>", bytes[offset - group->excerpt_offset]);
        g_string_append(out, "</code>");
        cw_markup_wrap(out, "<small>", field, "</small>");
        g_string_append(out, "</span>");
    }
    if (end < group->wire_length)
        g_string_append(out, "<span class=\"more\">&hellip;</span>");
}

void cw_strips_write(GString *out, const CwFinding *finding)
{
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    gsize origin = G_MAXSIZE;

    if (finding->groups->len == 0)
        return;
    for (guint i = 0; i < finding->groups->len; i++) {
        const CwGroup *group = finding->groups->pdata[i];

        if (group->excerpt)
            origin = MIN(origin, window_start(group));
    }
    g_string_append(out, "<div class=\"scroll\"><table class=\"strips\">");
    for (guint i = 0; i < finding->groups->len; i++) {
        const CwGroup *group = finding->groups->pdata[i];
        g_autofree char *label = cw_wording_group(group);

        cw_markup_wrap(out, "<tr><th scope=\"row\">", label, "</th><td><div class=\"strip\">");
        if (group->excerpt)
            write_bytes(out, finding, group, origin, fields);
        cw_markup_wrap(out, "<span class=\"outcome\">", group->outcome, "</span>");
        g_string_append(out, "</div></td></tr>\n");
    }
    g_string_append(out, "</table></div>\n");
}
