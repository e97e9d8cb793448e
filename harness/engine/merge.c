#include "engine/merge.h"

#include "base/error.h"
#include "base/words.h"
#include "finding/union.h"
#include "report/json.h"
#include "toolchain/target.h"

enum { MOST_TARGETS = 256 };

static void add_names(GStrv *names, GStrv more)
{
    for (; *more; more++)
        cw_targets_add(names, *more);
}

static const char *mismatch(const CwResult *a, const CwResult *b)
{
    if (g_strcmp0(a->fingerprint, b->fingerprint) != 0)
        return "are of different codecs or suites\nhint: run every job on one commit, with the "
               "same -D and --against";
    if (g_strcmp0(a->reference, b->reference) != 0)
        return "have different references";
    if (!g_strv_equal((const char *const *)a->messages, (const char *const *)b->messages))
        return "cover different messages\nhint: give every job the same --message";
    return NULL;
}

/* A job that could not start has only its problems to give, whatever it was about. */
static gboolean take_identity(CwResult *result, const GPtrArray *parts, const GPtrArray *names,
                              GError **error)
{
    guint first = G_MAXUINT;

    for (guint i = 0; i < parts->len; i++) {
        const CwResult *part = parts->pdata[i];
        const char *why =
            part->targets[0] && first < i ? mismatch(parts->pdata[first], part) : NULL;

        if (why)
            return cw_fail(error, CW_ERROR_INPUT, "%s and %s %s", (const char *)names->pdata[first],
                           (const char *)names->pdata[i], why);
        if (!part->targets[0] || first < i)
            continue;
        first = i;
        result->suite = g_strdup(part->suite);
        result->fingerprint = g_strdup(part->fingerprint);
        result->reference = g_strdup(part->reference);
        add_names(&result->messages, part->messages);
    }
    return TRUE;
}

/* The reference, the bundled targets in their usual order, the user's own, and then old builds. */
static guint rank_of(const char *target, const char *reference)
{
    const char *const *bundled = cw_target_bundled_names();
    g_autofree char *name = g_strndup(target, strcspn(target, "@"));
    guint rank = 0;

    while (bundled[rank] && !g_str_equal(bundled[rank], name))
        rank++;
    return (g_strcmp0(name, reference) == 0 ? 0 : rank + 1) +
           (strchr(target, '@') ? MOST_TARGETS : 0);
}

static int compare_targets(gconstpointer a, gconstpointer b, gpointer reference)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    int order = (int)rank_of(left, reference) - (int)rank_of(right, reference);

    return order != 0 ? order : strcmp(left, right);
}

static void sort_targets(GStrv targets, const CwResult *result)
{
    g_qsort_with_data(targets, (int)g_strv_length(targets), sizeof *targets, compare_targets,
                      result->reference);
}

static int compare_parts(gconstpointer a, gconstpointer b, gpointer reference)
{
    GStrv left = (*(CwResult *const *)a)->targets;
    GStrv right = (*(CwResult *const *)b)->targets;

    for (; *left && *right; left++, right++)
        if (!g_str_equal(*left, *right))
            return compare_targets(left, right, reference);
    return !!*left - !!*right;
}

static guint place_of(const CwResult *result, const char *target)
{
    guint place = 0;

    while (result->targets[place] && g_strcmp0(result->targets[place], target) != 0)
        place++;
    return place;
}

static void add_totals(CwResult *result, const CwResult *part)
{
    /* Every job runs the same cases, so they count once. */
    for (const CwJsonMember *member = cw_json_counts; member->key; member++) {
        guint64 *total = G_STRUCT_MEMBER_P(&result->counts, member->offset);

        *total = MAX(*total, G_STRUCT_MEMBER(guint64, &part->counts, member->offset));
    }
    for (guint i = 0; i < part->problems->len; i++)
        cw_result_add_problem(result, "%s", (const char *)part->problems->pdata[i]);
    for (guint i = 0; !g_str_equal(part->command, "merge") && i < part->notes->len; i++)
        cw_result_add_note(result, "%s", (const char *)part->notes->pdata[i]);
    for (guint i = 0; i < part->stale->len; i++)
        cw_words_add_once(result->stale, part->stale->pdata[i]);
    for (guint sender = 0; part->grid && part->targets[sender]; sender++)
        for (guint receiver = 0; part->targets[receiver]; receiver++)
            cw_result_mark_pair(result, place_of(result, part->targets[sender]),
                                place_of(result, part->targets[receiver]),
                                cw_result_pair(part, sender, receiver));
    add_names(&result->matrix, part->matrix);
    result->strict = result->strict || part->strict;
}

/* `known` has the place of each finding, by its message, field and kind. Takes `finding`. */
static void add_finding(CwResult *result, GHashTable *known, CwFinding *finding)
{
    char *key =
        g_strjoin("\n", cw_kind_name(finding->kind), finding->message, finding->field, NULL);
    gpointer place = NULL;

    if (!g_hash_table_lookup_extended(known, key, NULL, &place)) {
        g_hash_table_insert(known, key, GUINT_TO_POINTER(result->findings->len));
        g_ptr_array_add(result->findings, finding);
        return;
    }

    gpointer *slot = &result->findings->pdata[GPOINTER_TO_UINT(place)];
    CwFinding *earlier = *slot;

    if (finding->severity == earlier->severity)
        cw_finding_unite(earlier, finding);
    if (finding->severity > earlier->severity)
        *slot = finding;
    cw_finding_free(*slot == finding ? earlier : finding);
    g_free(key);
}

/* A field counts as covered only if every job that had cases for its message covered it. */
static void unite_coverage(CwCoverage *coverage, CwCoverage *other)
{
    coverage->cases = MAX(coverage->cases, other->cases);
    for (guint i = 0; i < MIN(coverage->fields->len, other->fields->len); i++) {
        CwFieldCoverage *ours = coverage->fields->pdata[i];
        CwFieldCoverage *theirs = other->fields->pdata[i];

        if (other->cases > 0 && theirs->state > ours->state &&
            g_str_equal(ours->field, theirs->field)) {
            coverage->fields->pdata[i] = theirs;
            other->fields->pdata[i] = ours;
        }
    }
    for (guint i = 0; i < other->notes->len; i++)
        cw_words_add_once(coverage->notes, other->notes->pdata[i]);
}

static void add_entries(CwResult *result, CwResult *part, GHashTable *findings,
                        GHashTable *messages)
{
    gsize count = 0;
    g_autofree gpointer *taken = g_ptr_array_steal(part->findings, &count);

    for (gsize i = 0; i < count; i++)
        add_finding(result, findings, taken[i]);
    for (guint i = 0; i < part->coverage->len;) {
        CwCoverage *coverage = part->coverage->pdata[i];
        CwCoverage *known = g_hash_table_lookup(messages, coverage->message);

        if (known) {
            unite_coverage(known, part->coverage->pdata[i++]);
        } else {
            g_hash_table_insert(messages, coverage->message, coverage);
            g_ptr_array_add(result->coverage, g_ptr_array_steal_index(part->coverage, i));
        }
    }
}

static gboolean writes_reference_bytes(const GPtrArray *parts, const char *target)
{
    for (guint i = 0; i < parts->len; i++) {
        const CwResult *part = parts->pdata[i];

        if (cw_targets_have(part->targets, target) && !cw_targets_have(part->same_wire, target))
            return FALSE;
    }
    return TRUE;
}

/* A sender that writes the reference's bytes fares with each receiver as the reference does. */
static void infer_pairs(CwResult *result, const GPtrArray *parts)
{
    guint count = g_strv_length(result->targets);
    guint reference = place_of(result, result->reference);
    guint run = 0;
    guint inferred = 0;

    for (guint sender = 0; result->grid && reference < count && sender < count; sender++) {
        gboolean is_same = writes_reference_bytes(parts, result->targets[sender]);

        if (is_same)
            cw_targets_add(&result->same_wire, result->targets[sender]);
        for (guint receiver = 0; receiver < count; receiver++) {
            CwPairState model = cw_result_pair(result, reference, receiver);

            if (cw_result_pair(result, sender, receiver) > CW_PAIR_FOLLOWS) {
                run++;
            } else if (is_same && model != CW_PAIR_UNCHECKED) {
                cw_result_mark_pair(result, sender, receiver,
                                    model == CW_PAIR_FAILS ? model : CW_PAIR_FOLLOWS);
                inferred++;
            }
        }
    }
    if (result->grid)
        cw_result_add_note(result,
                           "pairs: %u were run, %u follow from equal bytes, %u are not covered",
                           run, inferred, count * count - run - inferred);
}

/* Where any job ran a whole check, a target that was only replayed has not had its job. */
static void require_targets(CwResult *result, const GPtrArray *parts, const char *const *required)
{
    g_auto(GStrv) done = g_new0(char *, 1);
    g_auto(GStrv) missing = g_new0(char *, 1);

    add_names(&result->matrix, (GStrv)required);
    for (guint i = 0; i < parts->len; i++)
        result->is_whole = result->is_whole || ((const CwResult *)parts->pdata[i])->is_whole;
    for (guint i = 0; i < parts->len; i++) {
        const CwResult *part = parts->pdata[i];

        if (part->is_whole == result->is_whole)
            add_names(&done, part->targets);
    }
    for (char **target = result->matrix; *target; target++)
        if (!cw_targets_have(done, *target))
            cw_targets_add(&missing, *target);

    g_autofree char *list = g_strjoinv(", ", missing);

    if (missing[0])
        cw_result_add_problem(result,
                              "no job's report covers %s\nhint: run 'crosswire check --target %s "
                              "--report %s.json' and merge that too",
                              list, missing[0], missing[0]);
    else if (!done[0] && result->problems->len == 0)
        cw_result_add_problem(result, "the reports cover no target");
}

CwResult *cw_merge(const GPtrArray *parts, const GPtrArray *names, const char *const *required,
                   GError **error)
{
    g_autoptr(CwResult) result = cw_result_new("merge");
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_autoptr(GHashTable) findings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) messages = g_hash_table_new(g_str_hash, g_str_equal);

    if (!take_identity(result, parts, names, error))
        return NULL;
    g_ptr_array_extend(sorted, (GPtrArray *)parts, NULL, NULL);
    g_ptr_array_sort_with_data(sorted, compare_parts, result->reference);
    for (guint i = 0; i < parts->len; i++)
        add_names(&result->targets, ((const CwResult *)parts->pdata[i])->targets);
    if (g_strv_length(result->targets) > MOST_TARGETS) {
        cw_fail(error, CW_ERROR_INPUT, "the reports have more than the limit of %d targets",
                MOST_TARGETS);
        return NULL;
    }
    sort_targets(result->targets, result);
    for (guint i = 0; i < sorted->len; i++) {
        add_totals(result, sorted->pdata[i]);
        add_entries(result, sorted->pdata[i], findings, messages);
    }
    for (guint i = 0; i < result->findings->len; i++)
        sort_targets(((CwFinding *)result->findings->pdata[i])->targets, result);
    infer_pairs(result, parts);
    require_targets(result, parts, required);
    return g_steal_pointer(&result);
}
