#include "framing/misframed.h"

enum { EXCERPT_CONTEXT = 4 };

/* Findings need a message; these belong to the framing that all messages share. */
static const char subject[] = "(frame)";

char *cw_frame_place(const char *name, const CwOrigin *origin, guint64 packet)
{
    g_autofree char *stream = cw_origin_name(origin);

    return g_strdup_printf("%s, frame %" G_GUINT64_FORMAT ", %s", name, packet, stream);
}

/* Counts one more. Returns the finding if it is new, for the caller to describe. */
static CwFinding *count(CwResult *result, CwKind kind)
{
    for (guint i = 0; i < result->findings->len; i++) {
        CwFinding *finding = g_ptr_array_index(result->findings, i);
        if (finding->kind == kind && g_str_equal(finding->message, subject)) {
            finding->count++;
            return NULL;
        }
    }

    CwFinding *finding = cw_finding_new(kind, subject, "");
    finding->side = CW_SIDE_ENCODE;
    finding->count = 1;
    cw_finding_set_cause(finding, subject);
    g_ptr_array_add(result->findings, finding);
    return finding;
}

static char *describe_field(const CwWireField *field)
{
    return g_strdup_printf("%u bytes, %s-endian", field->size,
                           field->little_endian ? "little" : "big");
}

static void add_group(CwFinding *finding, const char *label, const CwWireField *field,
                      const guint8 *bytes, gsize length)
{
    CwGroup *group = cw_finding_add_group(finding);

    group->label = g_strdup(label);
    group->located = TRUE;
    group->offset = field->offset;
    group->size = field->size;
    cw_group_set_excerpt(group, bytes, length, EXCERPT_CONTEXT);
}

void cw_misframed_report_length(CwResult *result, const char *name, const CwFrame *frame,
                                const CwRuler *stated, const CwRuler *actual)
{
    const CwWireField *due = &stated->traffic.length;
    const CwWireField *sent = &actual->traffic.length;
    CwFinding *finding = count(result, due->size == sent->size ? CW_KIND_BYTE_ORDER : CW_KIND_SIZE);
    char sender[CW_ENDPOINT_TEXT_SIZE];

    if (!finding)
        return;

    g_autofree char *due_text = describe_field(due);
    g_autofree char *sent_text = describe_field(sent);
    g_autoptr(GByteArray) repaired = cw_misframed_repair(frame, stated, actual);
    cw_endpoint_format_address(&frame->origin->source, sender);
    finding->summary = g_strdup_printf("has a length field of %s from %s, but the suite says %s",
                                       sent_text, sender, due_text);
    finding->example = g_strdup_printf("a frame of %" G_GSIZE_FORMAT " bytes", frame->length);
    finding->origin = cw_frame_place(name, frame->origin, frame->packet);
    add_group(finding, "expected", due, repaired->data, repaired->len);
    add_group(finding, "captured", sent, frame->bytes, frame->length);
    finding->effect = g_strdup("a receiver loses its place in the stream");
    finding->hint = g_strdup("give the length a fixed width and byte order in the sender; "
                             "if every sender writes it so, correct `length` in the suite");
}

GByteArray *cw_misframed_repair(const CwFrame *frame, const CwRuler *stated, const CwRuler *actual)
{
    const CwWireField *sent = &actual->traffic.length;
    gsize rest = cw_field_end(sent);
    GByteArray *repaired = g_byte_array_new();

    g_byte_array_append(repaired, frame->bytes, sent->offset);
    g_byte_array_set_size(repaired, (guint)cw_field_end(&stated->traffic.length));
    g_byte_array_append(repaired, frame->bytes + rest, (guint)(frame->length - rest));
    cw_ruler_write_length(stated, repaired, cw_field_raw(sent, frame->bytes));
    return repaired;
}

void cw_misframed_report_damage(CwResult *result, const char *name, const CwOrigin *origin,
                                guint64 packet)
{
    CwFinding *finding = count(result, CW_KIND_CORRUPT);

    if (!finding)
        return;
    finding->summary =
        g_strdup("has a header that makes no sense, in a packet whose checksum fails");
    finding->origin = cw_frame_place(name, origin, packet);
    finding->hint = g_strdup("look at the link and the network cards; no architecture is at fault");
}
