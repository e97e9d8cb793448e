#include "report/checklist.h"

#include "report/diagnostic.h"
#include "report/escape.h"
#include "report/wording.h"

#define WHOLE_RUN "run"

typedef struct {
    const char *name;
    gboolean is_exercised;
    GPtrArray *findings;
} Message;

static void free_item(gpointer data)
{
    CwItem *item = data;

    g_free(item->group);
    g_free(item->name);
    g_free(item->headline);
    g_string_free(item->details, TRUE);
    g_free(item);
}

static void free_message(gpointer data)
{
    Message *message = data;

    g_ptr_array_unref(message->findings);
    g_free(message);
}

/* Takes `name`. */
static CwItem *add_item(GPtrArray *items, const char *group, char *name)
{
    CwItem *item = g_new0(CwItem, 1);

    item->group = g_strdup(group);
    item->name = name;
    item->details = g_string_new(NULL);
    g_ptr_array_add(items, item);
    return item;
}

static Message *message_named(GPtrArray *messages, GHashTable *by_name, const char *name)
{
    Message *message = g_hash_table_lookup(by_name, name);

    if (!message) {
        message = g_new(Message, 1);
        *message = (Message){ name, TRUE, g_ptr_array_new() };
        g_ptr_array_add(messages, message);
        g_hash_table_insert(by_name, (gpointer)name, message);
    }
    return message;
}

static GPtrArray *collect_messages(const CwResult *result)
{
    GPtrArray *messages = g_ptr_array_new_with_free_func(free_message);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < result->coverage->len; i++) {
        const CwCoverage *coverage = result->coverage->pdata[i];

        message_named(messages, by_name, coverage->message)->is_exercised = coverage->cases > 0;
    }
    for (guint i = 0; i < result->layouts->len; i++)
        message_named(messages, by_name, ((const CwLayout *)result->layouts->pdata[i])->name);
    for (guint i = 0; i < result->findings->len; i++) {
        CwFinding *finding = result->findings->pdata[i];

        g_ptr_array_add(message_named(messages, by_name, finding->message)->findings, finding);
    }
    return messages;
}

/* A finding that blames none of the run's targets counts against all of them. */
static gboolean concerns(const CwResult *result, const CwFinding *finding, const char *target)
{
    if (cw_targets_have(finding->targets, target))
        return TRUE;
    for (char **name = finding->targets; *name; name++)
        if (cw_targets_have(result->targets, *name))
            return FALSE;
    return TRUE;
}

static void add_message(GPtrArray *items, const CwResult *result, const Message *message,
                        const char *target)
{
    CwItem *item =
        add_item(items, target,
                 g_strdup_printf("%s on %s", *message->name ? message->name : "traffic", target));

    for (guint i = 0; i < message->findings->len; i++) {
        const CwFinding *finding = message->findings->pdata[i];

        if (!concerns(result, finding, target))
            continue;
        cw_diagnostic_write(&(CwPen){ item->details, FALSE }, finding, NULL);
        if (item->state == CW_ITEM_PASSED && cw_result_fails_on(result, finding)) {
            item->state = CW_ITEM_FAILED;
            item->type = cw_kind_name(finding->kind);
            item->headline = cw_wording_headline(finding);
        }
    }
    if (item->state == CW_ITEM_PASSED && !message->is_exercised) {
        item->state = CW_ITEM_SKIPPED;
        item->headline = g_strdup(cw_wording_no_case(result));
    }
}

static void add_texts(GPtrArray *items, const GPtrArray *texts, CwItemState state, const char *type)
{
    for (guint i = 0; i < texts->len; i++) {
        const char *text = texts->pdata[i];
        CwItem *item = add_item(items, WHOLE_RUN, g_strdup_printf("%s %u", type, i + 1));

        item->state = state;
        item->type = type;
        item->headline = g_strndup(text, strcspn(text, "\n"));
        cw_escape_lines(item->details, text, "");
        g_string_append_c(item->details, '\n');
    }
}

GPtrArray *cw_checklist_new(const CwResult *result)
{
    GPtrArray *items = g_ptr_array_new_with_free_func(free_item);
    g_autoptr(GPtrArray) messages = collect_messages(result);
    g_autoptr(GPtrArray) problems = cw_wording_problems(result);
    const char *const no_target[] = { "captures", NULL };
    const char *const *targets =
        result->targets[0] ? (const char *const *)result->targets : no_target;

    for (; *targets; targets++)
        for (guint i = 0; i < messages->len; i++)
            add_message(items, result, messages->pdata[i], *targets);
    add_texts(items, result->stale, CW_ITEM_FAILED, "stale acceptance");
    add_texts(items, problems, CW_ITEM_BROKEN, "problem");
    if (items->len == 0)
        add_item(items, WHOLE_RUN, g_strdup(result->command));
    return items;
}
