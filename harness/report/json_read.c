#include "report/json.h"

#include "base/error.h"
#include "base/file.h"
#include "report/json_tree.h"
#include "suite/scalar.h"

enum { MOST_TARGETS = 256, LARGEST_OFFSET = G_MAXINT32 };

/* Reading goes on past a mistake with empty values; only the first is kept. */
typedef struct {
    const char *bad_key;
} Reader;

static void complain(Reader *reader, const char *key)
{
    if (!reader->bad_key)
        reader->bad_key = key;
}

/* NULL if the key is missing or null. */
static json_object *find(Reader *reader, json_object *object, const char *key, json_type type)
{
    json_object *value = NULL;

    if (object && !json_object_is_type(object, json_type_object))
        complain(reader, key);
    if (!json_object_object_get_ex(object, key, &value) || !value)
        return NULL;
    if (json_object_is_type(value, type))
        return value;
    complain(reader, key);
    return NULL;
}

static json_object *need(Reader *reader, json_object *object, const char *key, json_type type)
{
    json_object *value = find(reader, object, key, type);

    if (!value)
        complain(reader, key);
    return value;
}

static const char *find_text(Reader *reader, json_object *object, const char *key)
{
    return json_object_get_string(find(reader, object, key, json_type_string));
}

static const char *need_text(Reader *reader, json_object *object, const char *key)
{
    json_object *value = need(reader, object, key, json_type_string);

    return value ? json_object_get_string(value) : "";
}

static guint64 find_number(Reader *reader, json_object *object, const char *key, guint64 largest)
{
    gint64 number = json_object_get_int64(find(reader, object, key, json_type_int));

    /* json-c clamps what overflows to the largest value. */
    if (number >= 0 && number < G_MAXINT64 && (guint64)number <= largest)
        return (guint64)number;
    complain(reader, key);
    return 0;
}

static guint choose(Reader *reader, const char *key, const char *text, const char *const *names)
{
    for (guint i = 0; *text && names[i]; i++)
        if (g_str_equal(text, names[i]))
            return i;
    complain(reader, key);
    return 0;
}

static guint need_choice(Reader *reader, json_object *object, const char *key,
                         const char *const *names)
{
    return choose(reader, key, need_text(reader, object, key), names);
}

static gsize length_of(json_object *array)
{
    return array ? json_object_array_length(array) : 0;
}

static void read_texts(Reader *reader, json_object *object, const char *key, GPtrArray *texts)
{
    json_object *array = find(reader, object, key, json_type_array);

    for (gsize i = 0; i < length_of(array); i++) {
        json_object *item = json_object_array_get_idx(array, i);

        if (json_object_is_type(item, json_type_string))
            g_ptr_array_add(texts, g_strdup(json_object_get_string(item)));
        else
            complain(reader, key);
    }
}

static void read_names(Reader *reader, json_object *object, const char *key, GStrv *names)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);

    read_texts(reader, object, key, texts);
    if (texts->len > MOST_TARGETS)
        complain(reader, key);
    for (guint i = 0; i < MIN(texts->len, MOST_TARGETS); i++)
        cw_targets_add(names, texts->pdata[i]);
}

static void read_excerpt(Reader *reader, json_object *object, CwGroup *group)
{
    GByteArray *bytes = g_byte_array_new();
    json_object *spans = find(reader, object, "fields", json_type_array);
    const char *why = NULL;

    if (!cw_scalar_hex(need_text(reader, object, "bytes"), bytes, &why))
        complain(reader, "bytes");
    group->excerpt = g_byte_array_free_to_bytes(bytes);
    group->excerpt_offset = find_number(reader, object, "offset", LARGEST_OFFSET);
    group->wire_length = find_number(reader, object, "wire_length", G_MAXSIZE);
    for (gsize i = 0; i < length_of(spans); i++) {
        json_object *span = json_object_array_get_idx(spans, i);

        cw_group_add_span(group, need_text(reader, span, "field"),
                          find_number(reader, span, "offset", LARGEST_OFFSET),
                          find_number(reader, span, "size", LARGEST_OFFSET));
    }
}

static void read_group(Reader *reader, json_object *object, CwGroup *group)
{
    json_object *excerpt = find(reader, object, "excerpt", json_type_object);

    read_names(reader, object, "targets", &group->targets);
    group->located = find(reader, object, "offset", json_type_int) != NULL;
    group->offset = find_number(reader, object, "offset", LARGEST_OFFSET);
    group->size = find_number(reader, object, "size", LARGEST_OFFSET);
    group->label = g_strdup(find_text(reader, object, "label"));
    group->outcome = g_strdup(find_text(reader, object, "outcome"));
    if (excerpt)
        read_excerpt(reader, excerpt, group);
}

static CwFinding *read_finding(Reader *reader, json_object *object)
{
    CwFinding *finding =
        cw_finding_new((CwKind)need_choice(reader, object, "kind", cw_kind_names),
                       need_text(reader, object, "message"), need_text(reader, object, "field"));
    json_object *groups = find(reader, object, "groups", json_type_array);

    finding->severity = (CwSeverity)need_choice(reader, object, "severity", cw_severity_names);
    finding->side = (CwSide)need_choice(reader, object, "side", cw_side_names);
    read_names(reader, object, "targets", &finding->targets);
    for (const CwJsonMember *member = cw_json_finding_texts; member->key; member++)
        G_STRUCT_MEMBER(char *, finding, member->offset) =
            g_strdup(find_text(reader, object, member->key));
    need(reader, object, "cause", json_type_string);
    finding->line = (guint)find_number(reader, object, "line", G_MAXUINT);
    finding->count = find_number(reader, object, "count", G_MAXINT64);
    finding->brief = json_object_get_boolean(find(reader, object, "brief", json_type_boolean));
    for (gsize i = 0; i < length_of(groups); i++)
        read_group(reader, json_object_array_get_idx(groups, i), cw_finding_add_group(finding));
    return finding;
}

static void read_coverage(Reader *reader, json_object *object, CwResult *result)
{
    CwCoverage *coverage = cw_result_add_coverage(result, need_text(reader, object, "message"));
    json_object *fields = find(reader, object, "fields", json_type_array);

    coverage->cases = find_number(reader, object, "cases", G_MAXINT64);
    read_texts(reader, object, "notes", coverage->notes);
    for (gsize i = 0; i < length_of(fields); i++) {
        json_object *field = json_object_array_get_idx(fields, i);

        cw_coverage_add_field(
            coverage, need_text(reader, field, "field"),
            (CwFieldState)need_choice(reader, field, "state", cw_field_state_names),
            find_text(reader, field, "reason"), find_text(reader, field, "hint"));
    }
}

static void read_pairs(Reader *reader, json_object *pairs, CwResult *result)
{
    for (guint sender = 0; result->targets[sender]; sender++) {
        json_object *row = find(reader, pairs, result->targets[sender], json_type_object);

        for (guint receiver = 0; row && result->targets[receiver]; receiver++)
            cw_result_mark_pair(
                result, sender, receiver,
                (CwPairState)need_choice(reader, row, result->targets[receiver], cw_pair_names));
    }
}

static void read_run(Reader *reader, json_object *root, CwResult *result)
{
    json_object *counts = need(reader, root, "counts", json_type_object);

    result->suite = g_strdup(find_text(reader, root, "suite"));
    result->fingerprint = g_strdup(find_text(reader, root, "fingerprint"));
    result->reference = g_strdup(need_text(reader, root, "reference"));
    result->strict = json_object_get_boolean(find(reader, root, "strict", json_type_boolean));
    need(reader, root, "targets", json_type_array);
    read_names(reader, root, "targets", &result->targets);
    read_names(reader, root, "matrix", &result->matrix);
    read_names(reader, root, "messages", &result->messages);
    result->is_whole = json_object_get_boolean(find(reader, root, "whole", json_type_boolean));
    read_names(reader, root, "same_wire", &result->same_wire);
    for (const CwJsonMember *member = cw_json_counts; member->key; member++)
        G_STRUCT_MEMBER(guint64, &result->counts, member->offset) =
            find_number(reader, counts, member->key, G_MAXINT64);
    read_texts(reader, root, "problems", result->problems);
    read_texts(reader, root, "stale", result->stale);
    read_texts(reader, root, "notes", result->notes);
}

static CwResult *read_result(Reader *reader, json_object *root)
{
    const char *command = find_text(reader, root, "command");
    CwResult *result = cw_result_new(command ? command : "check");
    json_object *findings = need(reader, root, "findings", json_type_array);
    json_object *coverage = find(reader, root, "coverage", json_type_array);

    read_run(reader, root, result);
    read_pairs(reader, find(reader, root, "pairs", json_type_object), result);
    for (gsize i = 0; i < length_of(findings); i++)
        g_ptr_array_add(result->findings,
                        read_finding(reader, json_object_array_get_idx(findings, i)));
    for (gsize i = 0; i < length_of(coverage); i++)
        read_coverage(reader, json_object_array_get_idx(coverage, i), result);
    /* A verdict that the rest does not bear out means that something was lost. */
    if (need_choice(reader, root, "verdict", cw_verdict_names) != cw_result_verdict(result))
        complain(reader, "verdict");
    return result;
}

static json_object *parse(const char *name, const char *text, gsize length, GError **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    gsize start = length >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    json_tokener *tokener = json_tokener_new();

    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);

    json_object *root = json_tokener_parse_ex(tokener, text + start, (int)(length - start));
    enum json_tokener_error failure = json_tokener_get_error(tokener);

    json_tokener_free(tokener);
    if (!root)
        cw_fail(error, CW_ERROR_INPUT,
                "%s is not a JSON report: %s\nhint: write one with --report FILE.json", name,
                failure == json_tokener_continue ? "it ends too soon"
                                                 : json_tokener_error_desc(failure));
    return root;
}

CwResult *cw_json_parse(const char *name, const char *text, gsize length, GError **error)
{
    g_autoptr(json_object) root = parse(name, text, length, error);
    Reader reader = { 0 };

    if (!root)
        return NULL;

    guint64 format = find_number(&reader, root, "format", G_MAXINT64);

    if (format > CW_JSON_FORMAT) {
        cw_fail(error, CW_ERROR_INPUT,
                "%s has format %" G_GUINT64_FORMAT ", and this crosswire reads format %d\n"
                "hint: use a newer crosswire",
                name, format, CW_JSON_FORMAT);
        return NULL;
    }
    if (format == 0)
        complain(&reader, "format");

    g_autoptr(CwResult) result = read_result(&reader, root);

    if (!reader.bad_key)
        return g_steal_pointer(&result);
    cw_fail(error, CW_ERROR_INPUT,
            "%s is not a sound report: '%s' is missing or wrong\n"
            "hint: write one with 'crosswire check --report FILE.json'",
            name, reader.bad_key);
    return NULL;
}

CwResult *cw_json_load(const char *path, GError **error)
{
    g_autoptr(GString) text = cw_file_read(path, error);

    return text ? cw_json_parse(path, text->str, text->len, error) : NULL;
}
