#include "report/json.h"

#include "base/hex.h"
#include "report/formats.h"
#include "report/json_tree.h"

const CwJsonMember cw_json_finding_texts[] = {
    { "cause", offsetof(CwFinding, cause) },
    { "file", offsetof(CwFinding, file) },
    { "source", offsetof(CwFinding, source) },
    { "summary", offsetof(CwFinding, summary) },
    { "example", offsetof(CwFinding, example) },
    { "origin", offsetof(CwFinding, origin) },
    { "effect", offsetof(CwFinding, effect) },
    { "hint", offsetof(CwFinding, hint) },
    { "rerun", offsetof(CwFinding, rerun) },
    { "accepted", offsetof(CwFinding, accepted) },
    { NULL, 0 },
};

const CwJsonMember cw_json_counts[] = {
    { "vectors", offsetof(CwCounts, vectors) },   { "generated", offsetof(CwCounts, generated) },
    { "replayed", offsetof(CwCounts, replayed) }, { "ignored", offsetof(CwCounts, ignored) },
    { "skipped", offsetof(CwCounts, skipped) },   { NULL, 0 },
};

static void set_names(json_object *object, const char *key, GStrv names)
{
    json_object_object_add(object, key,
                           cw_json_texts((const char *const *)names, g_strv_length(names)));
}

static void set_texts(json_object *object, const char *key, const GPtrArray *texts)
{
    json_object_object_add(object, key,
                           cw_json_texts((const char *const *)texts->pdata, texts->len));
}

static void set_known(json_object *object, const char *key, gboolean is_known, guint64 number)
{
    json_object_object_add(object, key, is_known ? json_object_new_uint64(number) : NULL);
}

static void write_excerpt(json_object *object, const CwGroup *group)
{
    gsize length = 0;
    const guint8 *bytes = g_bytes_get_data(group->excerpt, &length);
    g_autoptr(GString) hex = g_string_new(NULL);

    cw_hex_append(hex, bytes, length);
    cw_json_set_text(object, "bytes", hex->str);
    cw_json_set_number(object, "offset", group->excerpt_offset);
    cw_json_set_number(object, "wire_length", group->wire_length);

    json_object *spans = cw_json_set_array(object, "fields");

    for (guint i = 0; i < group->spans->len; i++) {
        const CwSpan *span = group->spans->pdata[i];
        json_object *entry = cw_json_push_object(spans);

        cw_json_set_text(entry, "field", span->field);
        cw_json_set_number(entry, "offset", span->offset);
        cw_json_set_number(entry, "size", span->size);
    }
}

static void write_group(json_object *object, const CwGroup *group)
{
    set_names(object, "targets", group->targets);
    set_known(object, "offset", group->located, group->offset);
    set_known(object, "size", group->located, group->size);
    cw_json_set_text(object, "label", group->label);
    cw_json_set_text(object, "outcome", group->outcome);
    if (group->excerpt)
        write_excerpt(cw_json_set_object(object, "excerpt"), group);
}

static void write_finding(json_object *object, const CwFinding *finding)
{
    cw_json_set_text(object, "kind", cw_kind_name(finding->kind));
    cw_json_set_text(object, "severity", cw_severity_names[finding->severity]);
    cw_json_set_text(object, "message", finding->message);
    cw_json_set_text(object, "field", finding->field);
    cw_json_set_text(object, "side", cw_side_names[finding->side]);
    set_names(object, "targets", finding->targets);
    for (const CwJsonMember *member = cw_json_finding_texts; member->key; member++)
        cw_json_set_text(object, member->key, G_STRUCT_MEMBER(char *, finding, member->offset));
    set_known(object, "line", finding->line > 0, finding->line);
    cw_json_set_number(object, "count", finding->count);
    json_object_object_add(object, "brief", json_object_new_boolean(finding->brief));

    json_object *groups = cw_json_set_array(object, "groups");

    for (guint i = 0; i < finding->groups->len; i++)
        write_group(cw_json_push_object(groups), finding->groups->pdata[i]);
}

static void write_coverage(json_object *object, const CwCoverage *coverage)
{
    cw_json_set_text(object, "message", coverage->message);
    cw_json_set_number(object, "cases", coverage->cases);
    set_texts(object, "notes", coverage->notes);

    json_object *fields = cw_json_set_array(object, "fields");

    for (guint i = 0; i < coverage->fields->len; i++) {
        const CwFieldCoverage *field = coverage->fields->pdata[i];
        json_object *entry = cw_json_push_object(fields);

        cw_json_set_text(entry, "field", field->field);
        cw_json_set_text(entry, "state", cw_field_state_names[field->state]);
        if (field->reason)
            cw_json_set_text(entry, "reason", field->reason);
        if (field->hint)
            cw_json_set_text(entry, "hint", field->hint);
    }
}

static void write_slot(json_object *object, const char *name, const CwLayoutSlot *slot)
{
    cw_json_set_text(object, "field", name);
    cw_json_set_number(object, "offset", slot->offset / 8);
    cw_json_set_number(object, "size", (slot->offset % 8 + slot->size + 7) / 8);
    cw_json_set_number(object, "bit_offset", slot->offset);
    cw_json_set_number(object, "bit_size", slot->size);
    cw_json_set_number(object, "hole_bits", slot->hole);
}

static void write_layout(json_object *object, const CwLayout *layout)
{
    cw_json_set_text(object, "type", layout->type);

    json_object *groups = cw_json_set_array(object, "groups");

    for (guint g = 0; g < layout->groups->len; g++) {
        const CwLayoutGroup *group = layout->groups->pdata[g];
        json_object *entry = cw_json_push_object(groups);

        set_names(entry, "targets", group->targets);
        cw_json_set_number(entry, "size", group->size);

        json_object *members = cw_json_set_array(entry, "members");

        for (guint i = 0; i < layout->members->len; i++) {
            const CwLayoutSlot *slot = &g_array_index(group->slots, CwLayoutSlot, i);

            if (slot->present)
                write_slot(cw_json_push_object(members), layout->members->pdata[i], slot);
        }
    }
}

static void write_pairs(json_object *object, const CwResult *result)
{
    for (guint sender = 0; result->grid && result->targets[sender]; sender++) {
        json_object *row = cw_json_set_object(object, result->targets[sender]);

        for (guint receiver = 0; result->targets[receiver]; receiver++)
            cw_json_set_text(row, result->targets[receiver],
                             cw_pair_names[cw_result_pair(result, sender, receiver)]);
    }
}

static void write_run(json_object *root, const CwResult *result)
{
    cw_json_set_number(root, "format", CW_JSON_FORMAT);
    cw_json_set_text(root, "verdict", cw_verdict_names[cw_result_verdict(result)]);
    cw_json_set_text(root, "command", result->command);
    cw_json_set_text(root, "suite", result->suite);
    cw_json_set_text(root, "fingerprint", result->fingerprint);
    json_object_object_add(root, "strict", json_object_new_boolean(result->strict));
    cw_json_set_text(root, "reference", result->reference ? result->reference : "");
    set_names(root, "targets", result->targets);
    set_names(root, "matrix", result->matrix);
    set_names(root, "messages", result->messages);
    json_object_object_add(root, "whole", json_object_new_boolean(result->is_whole));
    set_names(root, "same_wire", result->same_wire);

    json_object *counts = cw_json_set_object(root, "counts");

    for (const CwJsonMember *member = cw_json_counts; member->key; member++)
        cw_json_set_number(counts, member->key,
                           G_STRUCT_MEMBER(guint64, &result->counts, member->offset));
    set_texts(root, "problems", result->problems);
    set_texts(root, "stale", result->stale);
    set_texts(root, "notes", result->notes);
}

void cw_json_write(GString *out, const CwResult *result, const CwStyle *style G_GNUC_UNUSED)
{
    g_autoptr(json_object) root = json_object_new_object();

    write_run(root, result);

    json_object *findings = cw_json_set_array(root, "findings");
    json_object *pairs = cw_json_set_object(root, "pairs");
    json_object *coverage = cw_json_set_array(root, "coverage");
    json_object *layouts = cw_json_set_array(root, "layouts");

    for (guint i = 0; i < result->findings->len; i++)
        write_finding(cw_json_push_object(findings), result->findings->pdata[i]);
    write_pairs(pairs, result);
    for (guint i = 0; i < result->coverage->len; i++)
        write_coverage(cw_json_push_object(coverage), result->coverage->pdata[i]);
    for (guint i = 0; i < result->layouts->len; i++)
        write_layout(cw_json_push_object(layouts), result->layouts->pdata[i]);
    cw_json_print(out, root);
}
