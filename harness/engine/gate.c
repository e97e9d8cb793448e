#include "engine/gate.h"

#include "base/file.h"
#include "base/path.h"
#include "report/escape.h"
#include "suite/accepted.h"
#include "suite/list_file.h"

#define BLANK                                                                                \
    "# Findings that do not fail 'crosswire check'. An entry that no longer matches does.\n" \
    "format: 1\n" CW_ACCEPTED_KEY ":\n"

static gboolean is_about(const CwAccepted *entry, const CwFinding *finding)
{
    return entry->kind == finding->kind && g_str_equal(entry->message, finding->message) &&
           g_str_equal(entry->field, finding->field);
}

/* The finding's targets that no entry lists. *match is an entry that lists any, or NULL. */
static GStrv unaccepted_targets(const GPtrArray *entries, const CwFinding *finding,
                                const CwAccepted **match)
{
    g_auto(GStrv) accepted = g_new0(char *, 1);
    GStrv left = g_new0(char *, 1);

    *match = NULL;
    for (guint i = 0; i < entries->len; i++) {
        const CwAccepted *entry = entries->pdata[i];

        if (!is_about(entry, finding))
            continue;
        if (!entry->targets[0] && !finding->targets[0])
            *match = entry;
        for (char **target = entry->targets; *target; target++) {
            cw_targets_add(&accepted, *target);
            *match = cw_targets_have(finding->targets, *target) ? entry : *match;
        }
    }
    for (char **target = finding->targets; *target; target++)
        if (!cw_targets_have(accepted, *target))
            cw_targets_add(&left, *target);
    return left;
}

static gboolean occurs(const CwAccepted *entry, const CwResult *result, const char *target)
{
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];

        if (is_about(entry, finding) && (!target || cw_targets_have(finding->targets, target)))
            return TRUE;
    }
    return FALSE;
}

static gboolean ran_revision(const CwResult *result, const char *revision)
{
    for (char **target = result->targets; *target; target++)
        if (g_str_has_suffix(*target, revision))
            return TRUE;
    return FALSE;
}

/* Only a run that could have shown the finding can say that it is gone. */
static gboolean can_judge(const CwAccepted *entry, const CwResult *result)
{
    for (char **target = entry->targets; *target; target++)
        if (strchr(*target, '@') && !ran_revision(result, strchr(*target, '@')))
            return FALSE;
    return result->is_whole && result->problems->len == 0 &&
           (!result->messages[0] || cw_targets_have(result->messages, entry->message));
}

/* NULL unless the entry is stale; else the targets for which it is. */
static GStrv stale_targets(const CwAccepted *entry, const CwResult *result)
{
    g_auto(GStrv) stale = g_new0(char *, 1);

    if (!can_judge(entry, result))
        return NULL;
    for (char **target = entry->targets; *target; target++)
        if (cw_targets_have(result->targets, *target) && !occurs(entry, result, *target))
            cw_targets_add(&stale, *target);
    return stale[0] || (!entry->targets[0] && !occurs(entry, result, NULL))
               ? g_steal_pointer(&stale)
               : NULL;
}

/* "status.uptime [size] on armhf, mips" */
static char *describe(const CwAccepted *entry, GStrv targets)
{
    g_autofree char *list = g_strjoinv(", ", targets);

    return g_strdup_printf("%s%s%s [%s]%s%s", entry->message, *entry->field ? "." : "",
                           entry->field, cw_kind_name(entry->kind), *list ? " on " : "", list);
}

static void judge_finding(const GPtrArray *entries, CwFinding *finding, CwResult *result)
{
    const CwAccepted *match = NULL;
    g_auto(GStrv) left = unaccepted_targets(entries, finding, &match);

    g_free(finding->accepted);
    finding->accepted = match && !left[0] ? g_strdup(match->reason) : NULL;
    if (match && left[0]) {
        g_autofree char *text = describe(match, left);

        cw_result_add_note(result, "%s is new; %s:%u accepts it for other targets only", text,
                           match->file, match->line);
    }
}

void cw_gate_apply(const char *path, const char *accept, CwResult *result)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) entries = cw_accepted_load(path, &error);

    if (!entries) {
        cw_result_add_problem(result, "%s", error->message);
        return;
    }
    for (guint i = 0; i < result->findings->len; i++)
        judge_finding(entries, result->findings->pdata[i], result);
    g_ptr_array_set_size(result->stale, 0);
    for (guint i = 0; i < entries->len; i++) {
        const CwAccepted *entry = entries->pdata[i];
        g_auto(GStrv) stale = stale_targets(entry, result);
        g_autofree char *text = stale ? describe(entry, stale) : NULL;

        if (stale)
            g_ptr_array_add(
                result->stale,
                g_strdup_printf("%s:%u: stale entry: %s is accepted, but no longer occurs\n"
                                "hint: remove it with: %s --prune",
                                entry->file, entry->line, text, accept));
    }
}

static void log_change(GString *changes, const char *verb, const CwAccepted *entry, GStrv targets)
{
    g_autofree char *text = describe(entry, targets);

    g_string_append(changes, verb);
    cw_escape_line(changes, text);
    g_string_append_c(changes, '\n');
}

static void append_entry(CwListFile *file, const CwAccepted *entry)
{
    g_autofree char *text = cw_accepted_text(entry);

    cw_list_file_append(file, text);
}

static void prune(CwListFile *file, const GPtrArray *entries, const CwResult *result,
                  GString *changes)
{
    for (guint i = 0; i < entries->len; i++) {
        CwAccepted entry = *(const CwAccepted *)entries->pdata[i];
        g_auto(GStrv) stale = stale_targets(&entry, result);
        g_auto(GStrv) left = g_new0(char *, 1);

        if (!stale)
            continue;
        for (char **target = entry.targets; *target; target++)
            if (!cw_targets_have(stale, *target))
                cw_targets_add(&left, *target);
        cw_list_file_remove(file, i, TRUE);
        log_change(changes, "removed ", &entry, stale);
        entry.targets = left;
        if (left[0])
            append_entry(file, &entry);
    }
}

static gboolean allows(const char *const *names, const char *name)
{
    return !names || !names[0] || g_strv_contains(names, name);
}

static void add(CwListFile *file, const GPtrArray *entries, const CwResult *result,
                const CwAcceptance *acceptance, GString *changes)
{
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];
        const CwAccepted *match = NULL;
        g_auto(GStrv) left = unaccepted_targets(entries, finding, &match);
        const CwAccepted entry = { finding->kind,
                                   finding->message,
                                   finding->field,
                                   left,
                                   (char *)acceptance->reason,
                                   NULL,
                                   0 };

        if ((match && !left[0]) || (finding->severity == CW_SEVERITY_WARNING && !result->strict) ||
            !allows(acceptance->messages, finding->message) ||
            !allows(acceptance->fields, finding->field) ||
            !allows(acceptance->kinds, cw_kind_name(finding->kind)))
            continue;
        append_entry(file, &entry);
        log_change(changes, "accepted ", &entry, left);
    }
}

GString *cw_gate_update(const char *path, const CwResult *result, const CwAcceptance *acceptance,
                        GError **error)
{
    g_autoptr(CwListFile) file = cw_list_file_open(path, CW_ACCEPTED_KEY, BLANK, error);
    g_autoptr(GPtrArray) entries = file ? cw_accepted_read(cw_list_file_items(file), error) : NULL;
    g_autoptr(GString) changes = g_string_new(NULL);
    g_autofree char *name = cw_path_for_display(path);

    if (!entries)
        return NULL;
    if (acceptance->prune)
        prune(file, entries, result, changes);
    if (acceptance->reason)
        add(file, entries, result, acceptance, changes);
    if (changes->len == 0)
        return g_string_append(g_steal_pointer(&changes), "nothing to change\n");

    g_autoptr(GString) text = cw_list_file_text(file, error);

    if (!text || !cw_file_replace(path, text, error))
        return NULL;
    g_string_append(changes, "wrote ");
    cw_escape_line(changes, name);
    return g_string_append_c(g_steal_pointer(&changes), '\n');
}
