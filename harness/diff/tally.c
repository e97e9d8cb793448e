#include "diff/tally.h"

#include <string.h>

enum { EXCERPT_CONTEXT = 4, MAX_LISTED_ASPECTS = 4 };

struct CwTallies {
    const CwCorpus *corpus;
    GPtrArray *list;
    GHashTable *set;
};

static guint hash_tally(gconstpointer pointer)
{
    const CwTally *tally = pointer;

    return (guint)tally->category->key * 1021 + (tally->shape ? tally->shape->index + 1 : 0) +
           (tally->aspect ? g_str_hash(tally->aspect) : 0);
}

static gboolean tallies_equal(gconstpointer a, gconstpointer b)
{
    const CwTally *first = a;
    const CwTally *second = b;

    return first->category == second->category && first->shape == second->shape &&
           g_strcmp0(first->aspect, second->aspect) == 0;
}

static void free_tally(gpointer pointer)
{
    CwTally *tally = pointer;

    g_free(tally->aspect);
    g_free(tally->summary);
    g_free(tally->place);
    g_free(tally->subject);
    g_free(tally->values[0]);
    g_free(tally->values[1]);
    g_free(tally->data);
    g_free(tally);
}

CwTallies *cw_tallies_new(const CwCorpus *corpus)
{
    CwTallies *tallies = g_new(CwTallies, 1);

    *tallies = (CwTallies){ corpus, g_ptr_array_new_with_free_func(free_tally),
                            g_hash_table_new(hash_tally, tallies_equal) };
    return tallies;
}

void cw_tallies_free(CwTallies *tallies)
{
    g_hash_table_unref(tallies->set);
    g_ptr_array_unref(tallies->list);
    g_free(tallies);
}

CwTally *cw_tallies_count(CwTallies *tallies, const CwRecord *record, const CwShape *shape,
                          const char *aspect, gboolean *is_new)
{
    while (shape && shape->parent &&
           (shape->parent->kind == CW_SHAPE_ARRAY || shape->parent->kind == CW_SHAPE_POINTER))
        shape = shape->parent;

    CwTally key = { .category = record->category, .shape = shape, .aspect = (char *)aspect };
    CwTally *tally = g_hash_table_lookup(tallies->set, &key);
    *is_new = tally == NULL;
    if (!tally) {
        tally = g_memdup2(&key, sizeof key);
        tally->aspect = g_strdup(aspect);
        tally->first = record;
        tally->kind = CW_KIND_VALUE;
        g_ptr_array_add(tallies->list, tally);
        g_hash_table_add(tallies->set, tally);
    }
    tally->count += tally->last != record;
    tally->last = record;
    return tally;
}

const GPtrArray *cw_tallies_list(const CwTallies *tallies)
{
    return tallies->list;
}

const char *cw_tallies_name(const CwTallies *tallies, guint capture)
{
    return tallies->corpus->captures[capture].name;
}

static guint64 packet_of(const CwTally *tally, guint capture)
{
    return cw_record_packet(capture ? tally->first->partner : tally->first,
                            tally->places[capture].offset);
}

static void add_groups(const CwTallies *tallies, const CwTally *tally, CwFinding *finding)
{
    for (guint capture = 0; capture < 2; capture++) {
        const CwRecord *record = capture ? tally->first->partner : tally->first;
        const CwWhere *where = &tally->places[capture];
        g_autofree char *file = g_path_get_basename(cw_tallies_name(tallies, capture));
        CwGroup *group = cw_finding_add_group(finding);

        group->label =
            g_strdup_printf("%s, frame %" G_GUINT64_FORMAT, file, packet_of(tally, capture));
        group->outcome = g_strdup(tally->values[capture]);
        group->located = where->known;
        group->offset = where->offset;
        group->size = where->size;
        if (where->known)
            cw_group_set_excerpt(group, record->bytes, record->length, EXCERPT_CONTEXT);
    }
}

static const char *hint_for(CwKind kind)
{
    switch (kind) {
    case CW_KIND_BYTE_ORDER:
        return "one sender writes it in its own byte order, or converts it twice";
    case CW_KIND_SIZE:
        return "give the field a fixed width on the wire; long, size_t and time_t have none";
    case CW_KIND_RANGE:
        return "on one sender it passes through a narrower type, such as long, size_t or time_t";
    case CW_KIND_SIGNEDNESS:
        return "on one sender it passes through a narrower type of the other signedness";
    case CW_KIND_CORRUPT:
        return "look at the link and the network cards; no architecture is at fault";
    default:
        return NULL;
    }
}

static char *summarise(const CwTally *tally)
{
    const CwCategory *category = tally->category;
    GString *text = g_string_new(tally->summary ? tally->summary : "differs");

    if (!tally->first->partner)
        return g_string_free(text, FALSE);
    g_string_append_printf(text, " in %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " %s",
                           tally->count, MIN(category->counts[0], category->counts[1]),
                           category->whole ? "streams" : "messages");
    if (tally->kind == CW_KIND_VALUE)
        g_string_append_printf(
            text, ": %s in frame %" G_GUINT64_FORMAT " against %s in frame %" G_GUINT64_FORMAT,
            tally->values[0], packet_of(tally, 0), tally->values[1], packet_of(tally, 1));
    return g_string_free(text, FALSE);
}

static void blame(CwFinding *finding, const CwTally *tally)
{
    const CwShape *shape = tally->shape;
    const CwMessage *message = tally->category->message;
    g_autofree char *root = shape && shape->owner
                                ? g_strconcat(shape->owner, ".", shape->member, NULL)
                                : cw_finding_subject(finding);

    cw_finding_set_cause(finding, root);
    if (tally->kind != CW_KIND_VALUE && (shape || message)) {
        finding->file = g_strdup(shape ? shape->file : message->file);
        finding->line = shape ? shape->line : message->line;
    }
}

static CwFinding *make_finding(const CwTallies *tallies, const CwTally *tally, const char *message)
{
    CwFinding *finding =
        cw_finding_new(tally->kind, message, tally->shape ? tally->shape->path : "");

    finding->side = CW_SIDE_ENCODE;
    finding->brief = tally->kind == CW_KIND_VALUE;
    finding->summary = summarise(tally);
    finding->example = tally->subject ? g_strconcat("first in ", tally->subject, NULL) : NULL;
    finding->hint = g_strdup(hint_for(tally->kind));
    blame(finding, tally);
    if (tally->first->partner)
        add_groups(tallies, tally, finding);
    return finding;
}

/* The tallies of one finding. */
typedef struct {
    CwFinding *finding;
    guint aspects;
    GString *others;
} Merged;

static void free_merged(gpointer pointer)
{
    Merged *merged = pointer;
    CwFinding *finding = merged->finding;

    if (merged->aspects > MAX_LISTED_ASPECTS)
        g_string_append_printf(merged->others, " and %u more",
                               merged->aspects - MAX_LISTED_ASPECTS);
    if (merged->others->len > 0) {
        char **text = finding->example && !finding->brief ? &finding->example : &finding->summary;
        g_autofree char *before = *text;
        *text = g_strconcat(before, merged->others->str, NULL);
    }
    g_string_free(merged->others, TRUE);
    g_free(merged);
}

static void merge(Merged *merged, const CwTally *tally)
{
    if (!tally->first->partner || !tally->shape) {
        g_autofree char *summary = summarise(tally);
        g_string_append_printf(merged->others, "; it %s", summary);
    } else if (tally->aspect && !merged->finding->brief &&
               ++merged->aspects <= MAX_LISTED_ASPECTS) {
        g_string_append_printf(merged->others, "%s%s", merged->aspects == 1 ? "; also in " : ", ",
                               tally->aspect);
    }
}

/* What names a cause comes first, and what names none of it last. */
static guint rank_of(const CwTally *tally)
{
    if (tally->kind == CW_KIND_VALUE)
        return tally->shape ? 2 : 3;
    return tally->kind == CW_KIND_REJECTED || tally->kind == CW_KIND_CORRUPT ? 1 : 0;
}

void cw_tallies_report(const CwTallies *tallies, CwSeverity plain_severity, CwResult *result)
{
    enum { RANKS = 4 };
    g_autoptr(GHashTable) made =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_merged);

    for (guint i = 0; i < RANKS * tallies->list->len; i++) {
        const CwTally *tally = tallies->list->pdata[i % tallies->list->len];
        if (rank_of(tally) != i / tallies->list->len || tally->count == 0)
            continue;

        g_autofree char *message =
            g_strconcat(tally->category->name, tally->place ? " " : NULL, tally->place, NULL);
        g_autofree char *key = g_strdup_printf("%s\n%s\n%d", message,
                                               tally->shape ? tally->shape->path : "", tally->kind);
        Merged *merged = g_hash_table_lookup(made, key);
        if (merged) {
            merge(merged, tally);
        } else {
            merged = g_new(Merged, 1);
            *merged = (Merged){ make_finding(tallies, tally, message), 0, g_string_new(NULL) };
            if (tally->kind == CW_KIND_VALUE)
                merged->finding->severity = plain_severity;
            g_ptr_array_add(result->findings, merged->finding);
            g_hash_table_insert(made, g_steal_pointer(&key), merged);
        }
        merged->finding->count = MAX(merged->finding->count, tally->count);
    }
}
