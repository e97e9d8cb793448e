#include "report/formats.h"

#include "report/escape.h"
#include "report/json_tree.h"
#include "report/location.h"
#include "report/wording.h"

#define STALE_RULE "stale-acceptance"

static void set_message(json_object *object, const char *key, const char *text)
{
    cw_json_set_text(cw_json_set_object(object, key), "text", text);
}

static void add_rule(json_object *rules, const char *id, const char *meaning, const char *help)
{
    json_object *rule = cw_json_push_object(rules);

    cw_json_set_text(rule, "id", id);
    set_message(rule, "shortDescription", meaning);
    set_message(rule, "fullDescription", meaning);
    set_message(rule, "help", help);
}

static void write_driver(json_object *driver)
{
    cw_json_set_text(driver, "name", "crosswire");
    cw_json_set_text(driver, "version", CW_VERSION);

    json_object *rules = cw_json_set_array(driver, "rules");

    for (guint kind = 0; kind < CW_KIND_COUNT; kind++)
        add_rule(rules, cw_kind_name((CwKind)kind), cw_kind_meaning((CwKind)kind),
                 "Run the alert's rerun command to see the bytes on each target. If the difference "
                 "is intended, record it with 'crosswire accept'.");
    add_rule(rules, STALE_RULE, "An accepted finding no longer occurs.",
             "Remove its entry with 'crosswire accept --prune'.");
}

/* In a message, brackets make links and braces make placeholders. */
static void append_text(GString *out, const char *before, const char *text)
{
    if (!text)
        return;

    g_autofree char *escaped = cw_escape(text);

    g_string_append(out, before);
    for (const char *at = escaped; *at; at++) {
        if (*at == '[' || *at == ']' || (*at == '\\' && (at[1] == '[' || at[1] == ']')))
            g_string_append_c(out, '\\');
        if (*at == '{' || *at == '}')
            g_string_append_c(out, *at);
        g_string_append_c(out, *at);
    }
}

/* `identity` is what keeps an alert the same one while lines move and targets come and go. */
static json_object *add_result(json_object *results, const char *rule, const char *level,
                               const char *text, const char *identity, const CwLocation *location)
{
    json_object *entry = cw_json_push_object(results);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *uri = g_uri_escape_string(location->path, "/", FALSE);

    cw_json_set_text(entry, "ruleId", rule);
    cw_json_set_text(entry, "level", level);
    set_message(entry, "message", text);
    cw_json_set_text(cw_json_set_object(entry, "partialFingerprints"), "crosswire/v1", digest);

    json_object *place = cw_json_set_object(
        cw_json_push_object(cw_json_set_array(entry, "locations")), "physicalLocation");

    cw_json_set_text(cw_json_set_object(place, "artifactLocation"), "uri", uri);
    cw_json_set_number(cw_json_set_object(place, "region"), "startLine", location->line);
    return entry;
}

static void add_finding(json_object *results, const CwResult *result, const CwFinding *finding,
                        const char *root)
{
    g_auto(CwLocation) location = cw_location_of(result, finding, root);
    g_autofree char *headline = cw_wording_headline(finding);
    g_autofree char *example = cw_wording_example(finding);
    g_autofree char *identity =
        g_strjoin("\n", cw_kind_name(finding->kind), finding->message, finding->field, NULL);
    g_autoptr(GString) text = g_string_new(NULL);

    append_text(text, "", headline);
    append_text(text, "\nexample: ", example);
    append_text(text, "\neffect: ", finding->effect);
    append_text(text, "\nhint: ", finding->hint);
    append_text(text, "\nrerun: ", finding->rerun);

    const char *level = cw_result_fails_on(result, finding) ? "error"
                        : finding->accepted                 ? "note"
                                                            : "warning";
    json_object *entry =
        add_result(results, cw_kind_name(finding->kind), level, text->str, identity, &location);

    if (finding->accepted) {
        json_object *suppression = cw_json_push_object(cw_json_set_array(entry, "suppressions"));

        cw_json_set_text(suppression, "kind", "external");
        cw_json_set_text(suppression, "justification", finding->accepted);
    }
}

static void write_invocation(json_object *invocation, const CwResult *result)
{
    g_autoptr(GPtrArray) problems = cw_wording_problems(result);
    json_object *notifications = cw_json_set_array(invocation, "toolExecutionNotifications");

    json_object_object_add(invocation, "executionSuccessful",
                           json_object_new_boolean(problems->len == 0));
    for (guint i = 0; i < problems->len; i++) {
        json_object *notification = cw_json_push_object(notifications);
        g_autoptr(GString) text = g_string_new(NULL);

        append_text(text, "", problems->pdata[i]);
        cw_json_set_text(notification, "level", "error");
        set_message(notification, "message", text->str);
    }
}

void cw_sarif_write(GString *out, const CwResult *result, const CwStyle *style G_GNUC_UNUSED)
{
    g_autoptr(json_object) log = json_object_new_object();
    g_autofree char *root = cw_location_root();
    g_auto(CwLocation) suite = cw_location_of(result, NULL, root);

    cw_json_set_text(log, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    cw_json_set_text(log, "version", "2.1.0");

    json_object *run = cw_json_push_object(cw_json_set_array(log, "runs"));

    write_driver(cw_json_set_object(cw_json_set_object(run, "tool"), "driver"));
    write_invocation(cw_json_push_object(cw_json_set_array(run, "invocations")), result);

    json_object *results = cw_json_set_array(run, "results");

    for (guint i = 0; i < result->findings->len; i++)
        add_finding(results, result, result->findings->pdata[i], root);
    for (guint i = 0; i < result->stale->len; i++) {
        g_autoptr(GString) text = g_string_new(NULL);

        append_text(text, "", result->stale->pdata[i]);
        add_result(results, STALE_RULE, "error", text->str, text->str, &suite);
    }
    cw_json_print(out, log);
}
