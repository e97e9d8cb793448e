#include "finding/finding.h"

enum { CAUSE_DIGITS = 8, LONGEST_FIELD_EXCERPT = 32 };

const char *const cw_kind_names[] = {
    [CW_KIND_SIZE] = "size",
    [CW_KIND_BYTE_ORDER] = "byte-order",
    [CW_KIND_PADDING] = "padding",
    [CW_KIND_BIT_ORDER] = "bit-order",
    [CW_KIND_SIGNEDNESS] = "signedness",
    [CW_KIND_FLOAT_FORMAT] = "float-format",
    [CW_KIND_RANGE] = "range",
    [CW_KIND_UNINITIALISED] = "uninitialised",
    [CW_KIND_DROPPED] = "dropped",
    [CW_KIND_VALUE] = "value",
    [CW_KIND_REJECTED] = "rejected",
    [CW_KIND_CRASH] = "crash",
    [CW_KIND_HANG] = "hang",
    [CW_KIND_CORRUPT] = "corrupt",
    [CW_KIND_COUNT] = NULL,
};

static const char *const kind_meanings[CW_KIND_COUNT] = {
    [CW_KIND_SIZE] = "The field takes a different number of bytes on the wire.",
    [CW_KIND_BYTE_ORDER] = "The field's bytes come in another order.",
    [CW_KIND_PADDING] = "Alignment moves the field.",
    [CW_KIND_BIT_ORDER] = "Bit-fields or bitmap bits sit elsewhere.",
    [CW_KIND_SIGNEDNESS] = "The field is sign-extended on some targets only.",
    [CW_KIND_FLOAT_FORMAT] = "The field's floating-point format differs.",
    [CW_KIND_RANGE] = "Some targets cannot carry a value that others can.",
    [CW_KIND_UNINITIALISED] = "Stale memory reaches the wire.",
    [CW_KIND_DROPPED] = "List elements are lost.",
    [CW_KIND_VALUE] = "The field differs, and no other kind explains how.",
    [CW_KIND_REJECTED] = "A message is refused where it should be accepted, or the reverse.",
    [CW_KIND_CRASH] = "The codec died.",
    [CW_KIND_HANG] = "The codec did not answer.",
    [CW_KIND_CORRUPT] = "Captured bytes were damaged on the way; no architecture is at fault.",
};

const char *const cw_severity_names[] = { "warning", "error", NULL };
const char *const cw_side_names[] = { "", "encode", "decode", "both", NULL };

static void free_span(gpointer data)
{
    CwSpan *span = data;

    g_free(span->field);
    g_free(span);
}

static void free_group(gpointer data)
{
    CwGroup *group = data;

    g_strfreev(group->targets);
    g_free(group->label);
    g_bytes_unref(group->excerpt);
    g_free(group->outcome);
    g_ptr_array_unref(group->spans);
    g_free(group);
}

CwFinding *cw_finding_new(CwKind kind, const char *message, const char *field)
{
    CwFinding *finding = g_new0(CwFinding, 1);

    finding->kind = kind;
    finding->severity = CW_SEVERITY_ERROR;
    finding->side = CW_SIDE_BOTH;
    finding->message = g_strdup(message);
    finding->field = g_strdup(field);
    finding->targets = g_new0(char *, 1);
    finding->groups = g_ptr_array_new_with_free_func(free_group);
    return finding;
}

void cw_finding_free(CwFinding *finding)
{
    g_free(finding->message);
    g_free(finding->field);
    g_strfreev(finding->targets);
    g_free(finding->cause);
    g_free(finding->file);
    g_free(finding->summary);
    g_free(finding->example);
    g_free(finding->origin);
    g_ptr_array_unref(finding->groups);
    g_free(finding->effect);
    g_free(finding->hint);
    g_free(finding->rerun);
    g_free(finding->source);
    g_free(finding->accepted);
    g_free(finding);
}

CwGroup *cw_finding_add_group(CwFinding *finding)
{
    CwGroup *group = g_new0(CwGroup, 1);

    group->targets = g_new0(char *, 1);
    group->spans = g_ptr_array_new_with_free_func(free_span);
    g_ptr_array_add(finding->groups, group);
    return group;
}

gboolean cw_targets_have(GStrv targets, const char *name)
{
    return g_strv_contains((const char *const *)targets, name);
}

void cw_targets_add(GStrv *targets, const char *name)
{
    if (cw_targets_have(*targets, name))
        return;

    guint length = g_strv_length(*targets);

    *targets = g_renew(char *, *targets, length + 2);
    (*targets)[length] = g_strdup(name);
    (*targets)[length + 1] = NULL;
}

void cw_group_set_excerpt(CwGroup *group, const guint8 *wire, gsize length, gsize context)
{
    gsize offset = group->located ? MIN(group->offset, length) : 0;
    gsize size = group->located ? group->size : context;
    gsize start = offset - MIN(offset, context);
    gsize end = offset + (size > LONGEST_FIELD_EXCERPT ? LONGEST_FIELD_EXCERPT : size + context);

    g_bytes_unref(group->excerpt);
    group->excerpt = g_bytes_new(length > 0 ? wire + start : NULL, MIN(end, length) - start);
    group->excerpt_offset = start;
    group->wire_length = length;
}

void cw_group_add_span(CwGroup *group, const char *field, gsize offset, gsize size)
{
    CwSpan *span = g_new(CwSpan, 1);

    *span = (CwSpan){ g_strdup(field), offset, size };
    g_ptr_array_add(group->spans, span);
}

void cw_finding_set_cause(CwFinding *finding, const char *root)
{
    g_autofree char *text = g_strconcat(cw_kind_name(finding->kind), " ", root, NULL);

    g_free(finding->cause);
    finding->cause = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    finding->cause[CAUSE_DIGITS] = '\0';
}

char *cw_finding_subject(const CwFinding *finding)
{
    const char *dot = *finding->message && *finding->field ? "." : "";

    return g_strconcat(finding->message, dot, finding->field, NULL);
}

const char *cw_kind_name(CwKind kind)
{
    return cw_kind_names[kind];
}

const char *cw_kind_meaning(CwKind kind)
{
    return kind_meanings[kind];
}
