#include "engine/diff.h"

#include "base/nearest.h"
#include "diff/edits.h"
#include "diff/fields.h"
#include "diff/offsets.h"
#include "diff/pairing.h"
#include "engine/launch.h"

/* The pairs whose bytes differ, by the records of the first capture, and what has no partner. */
typedef struct {
    const CwCorpus *corpus;
    CwTallies *tallies;
    guint capture;
    GPtrArray *decodable, *raw;
    guint64 excused; /* records whose partner may be in what the other capture lost */
} Sorting;

static gboolean wants_message(gconstpointer job, const CwMessage *message)
{
    return cw_job_wants(job, message);
}

/* Adds the shapes that a pattern names, and all within them. Returns whether there are any. */
static gboolean add_ignored(const CwCluster *cluster, const char *pattern, GHashTable *ignored,
                            GPtrArray *paths)
{
    gboolean matched = FALSE;

    for (guint i = 0; i < cluster->messages->len; i++) {
        const CwMessage *message = cluster->messages->pdata[i];
        g_autoptr(GPtrArray) nodes = cw_shape_nodes(message->shape);

        for (guint place = 1; place < nodes->len; place++) {
            CwShape *shape = nodes->pdata[place];
            g_autofree char *full = g_strconcat(message->name, ".", shape->path, NULL);
            gboolean matches = g_pattern_match_simple(pattern, shape->path) ||
                               g_pattern_match_simple(pattern, full);

            if (matches || g_hash_table_contains(ignored, shape->parent))
                g_hash_table_add(ignored, shape);
            matched |= matches;
            g_ptr_array_add(paths, shape->path);
        }
    }
    return matched;
}

static GHashTable *find_ignored(const CwCluster *cluster, const char *const *patterns,
                                CwResult *result)
{
    g_autoptr(GHashTable) ignored = g_hash_table_new(NULL, NULL);

    for (; patterns && *patterns; patterns++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new();

        if (add_ignored(cluster, *patterns, ignored, paths))
            continue;
        g_ptr_array_add(paths, NULL);
        g_autofree char *hint = cw_nearest_hint(*patterns, (const char *const *)paths->pdata);
        cw_result_add_problem(result, "no message has a field '%s' to ignore\nhint: %s", *patterns,
                              hint);
        return NULL;
    }
    return g_steal_pointer(&ignored);
}

static void count_unpaired(Sorting *sorting, const CwRecord *record)
{
    gboolean is_new;

    if (sorting->corpus->captures[!sorting->capture].lossy) {
        sorting->excused++;
        return;
    }
    cw_tallies_count(sorting->tallies, record, NULL,
                     cw_tallies_name(sorting->tallies, sorting->capture), &is_new);
}

static void count_damaged(Sorting *sorting, const CwRecord *record)
{
    gboolean is_new;
    CwTally *tally = cw_tallies_count(sorting->tallies, record, NULL, "damage", &is_new);

    if (!is_new)
        return;
    tally->kind = CW_KIND_CORRUPT;
    tally->summary = g_strdup("differs where a packet's checksum fails,");
    tally->values[record->damaged ? 0 : 1] = g_strdup("the checksum fails");
}

/* Counts what a whole stream sent before the other capture began. TRUE if that hides all of it. */
static gboolean excuse_start(Sorting *sorting, const CwRecord *record)
{
    const CwRecord *whole = record->track->origin->from_start ? record : record->partner;
    gboolean unaligned = whole->track->origin->from_start &&
                         !whole->partner->track->origin->from_start &&
                         cw_edits_head_start(whole) == 0 && whole->length != whole->partner->length;

    sorting->excused += cw_edits_head_start(record) > 0 || (unaligned && record == whole);
    return unaligned;
}

static void sort_record(CwRecord *record, gpointer data)
{
    Sorting *sorting = data;

    if (record->partner && !record->identical && record->category->whole &&
        excuse_start(sorting, record))
        return;
    if (!record->partner)
        count_unpaired(sorting, record);
    else if (sorting->capture == 1 || record->identical)
        return;
    else if (record->damaged || record->partner->damaged)
        count_damaged(sorting, record);
    else
        g_ptr_array_add(record->category->message ? sorting->decodable : sorting->raw, record);
}

static void describe_unpaired(const CwTallies *tallies)
{
    const GPtrArray *list = cw_tallies_list(tallies);

    for (guint i = 0; i < list->len; i++) {
        CwTally *tally = list->pdata[i];
        if (!tally->first->partner)
            tally->summary = g_strdup_printf(
                "is only in %s %" G_GUINT64_FORMAT " time%s, first in frame %" G_GUINT64_FORMAT,
                tally->aspect, tally->count, tally->count == 1 ? "" : "s",
                (guint64)tally->first->packet);
    }
}

static void compare(const CwCorpus *corpus, CwFieldComparison *fields, CwSeverity plain,
                    CwResult *result)
{
    g_autoptr(CwTallies) tallies = cw_tallies_new(corpus);
    g_autoptr(GPtrArray) decodable = g_ptr_array_new();
    g_autoptr(GPtrArray) raw = g_ptr_array_new();
    Sorting sorting = { .corpus = corpus, .tallies = tallies, .decodable = decodable, .raw = raw };

    for (; sorting.capture < 2; sorting.capture++)
        cw_corpus_each(corpus, sorting.capture, sort_record, &sorting);
    describe_unpaired(tallies);
    fields->undecodable = raw;
    if (decodable->len > 0)
        cw_fields_compare(fields, decodable, tallies);
    cw_offsets_compare(raw, tallies);
    cw_tallies_report(tallies, plain, result);

    result->counts.skipped += sorting.excused;
    if (sorting.excused > 0)
        cw_result_add_note(
            result,
            "messages whose counterpart may be in what the other capture lost: %" G_GUINT64_FORMAT,
            sorting.excused);
    if (fields->alike > 0)
        cw_result_add_note(result,
                           "pairs that differ only in fields that are left out, or in bytes that "
                           "reach no field: %" G_GUINT64_FORMAT,
                           fields->alike);
}

static gboolean can_run(const CwJob *job, const CwDiffRequest *request, CwResult *result)
{
    if (g_str_equal(request->paths[0], "-") && g_str_equal(request->paths[1], "-"))
        cw_result_add_problem(result, "standard input can be only one of the two captures\n"
                                      "hint: save the other to a file");
    else if (!cw_suite_has_codec(job->suite) && (request->ignored || !cw_job_wants(job, NULL)))
        cw_result_add_problem(
            result, "without a codec, messages and fields have no names\n"
                    "hint: give a suite with --suite, or leave out --message and --ignore");
    return result->problems->len == 0;
}

CwResult *cw_engine_diff(const CwJob *job, const CwDiffRequest *request)
{
    CwResult *result = cw_result_new("diff");
    gboolean has_codec = cw_suite_has_codec(job->suite);

    if (!can_run(job, request, result))
        return result;

    g_autoptr(CwCluster) cluster = has_codec ? cw_launch(job, result) : NULL;
    g_autoptr(GHashTable) ignored =
        cluster ? find_ignored(cluster, request->ignored, result) : NULL;
    if (has_codec && !ignored)
        return result;

    cw_job_progress(job, "reading the captures");
    CwCorpusSource source = { job->suite->traffic, cluster, wants_message, job, job->progress };
    g_autoptr(CwCorpus) corpus = cw_corpus_load(request->paths, &source, result);
    if (!corpus)
        return result;

    for (guint capture = 0; capture < 2; capture++) {
        result->counts.replayed += corpus->captures[capture].records;
        if (corpus->captures[capture].records == 0)
            cw_result_add_problem(
                result,
                "%s has no message to compare\n"
                "hint: `crosswire streams` lists its traffic; check the suite's ports",
                corpus->captures[capture].name);
    }
    if (corpus->captures[0].records == 0 || corpus->captures[1].records == 0)
        return result;

    cw_job_progress(job, "comparing %" G_GUINT64_FORMAT " messages", result->counts.replayed);
    cw_pair_records(corpus);
    compare(corpus, &(CwFieldComparison){ .cluster = cluster, .ignored = ignored },
            request->architecture_only ? CW_SEVERITY_WARNING : CW_SEVERITY_ERROR, result);
    return result;
}
