#include "engine/generate.h"

#include "compare/difference.h"
#include "engine/foothold.h"
#include "engine/mix.h"
#include "explain/attribute.h"
#include "explain/probe.h"

#include <string.h>

enum {
    MOST_SURVEYS = 1024,
    MOST_REBASES = 2,
    MOST_SWITCHES = 48, /* probes that are tried for whether they bring other fields on the wire */
    FEW_OPEN = 3,
    FIRST_MIXES = 32,
    LATER_MIXES = 8,
    MOST_EXAMINED = 4, /* of one base's mixes */
};

typedef struct {
    CwInquiry *inquiry;
    CwLab *lab;
    GPtrArray *blames;
    GPtrArray *bases; /* of CwValue, yet to be surveyed */
    gboolean *queued; /* by index: the field is in some base */
    gboolean *open;   /* by index: the field has not been found on the wire */
    CwPools *pools;
    guint surveys, rebases, switches;
} Generator;

/* Queues a value if it has a field that no earlier base had. */
static void offer(Generator *generator, const CwValue *value)
{
    g_autoptr(GPtrArray) sites = cw_sites_new(generator->lab->message->shape, value);
    gboolean is_new = generator->surveys + generator->bases->len == 0;

    for (guint i = 0; i < sites->len; i++) {
        gboolean *queued = &generator->queued[((const CwSite *)sites->pdata[i])->shape->index];

        is_new |= !*queued;
        *queued = TRUE;
    }
    if (is_new)
        g_ptr_array_add(generator->bases, cw_value_ref(value));
}

static gboolean comes_back(const CwSite *site, const CwTrial *probe, guint pivot)
{
    const CwValue *read = cw_reading_value(probe->readings[pivot], pivot);
    const CwValue *part = read ? cw_value_at(read, &site->path) : NULL;

    return !part || cw_probe_is_structural(site->shape) ||
           cw_site_value(site, probe)->kind == CW_VALUE_NULL ||
           cw_values_agree(site->shape, cw_site_value(site, probe), part, pivot);
}

static void learn_site(Generator *generator, const CwSurvey *survey, guint index)
{
    const CwSite *site = cw_survey_site(survey, index);
    const CwMap *map = cw_survey_map(survey, survey->pivot);
    guint8 *reach = &generator->inquiry->reach[site->shape->index];
    gboolean pools = !site->repeat && generator->open[site->shape->index] &&
                     cw_blames_on(generator->blames, site->shape) == 0;

    for (guint i = 0; i < site->probes->len; i++) {
        const CwTrial *probe = site->probes->pdata[i];

        cw_inquiry_count(generator->inquiry, probe);
        if (cw_probe_is_structural(site->shape) &&
            cw_site_value(site, probe)->kind != CW_VALUE_NULL &&
            (site->shape->kind == CW_SHAPE_POINTER || cw_trial_got_through(probe, survey->pivot) ||
             (site->shape->controls && site->shape->controls->kind == CW_SHAPE_UNION)))
            offer(generator, probe->value);
        if (!pools || !cw_trial_is_common(probe, survey->base) ||
            !cw_trial_got_through(probe, survey->pivot) ||
            cw_trial_symptoms(generator->lab, probe, survey->base) != 0)
            continue;
        cw_pools_add(generator->pools, site->shape, cw_site_value(site, probe));
        *reach |= map->footprints[index].reacts && !comes_back(site, probe, survey->pivot)
                      ? CW_REACH_LOSSY
                      : 0;
    }
    *reach |= CW_REACH_TRIED | (map->footprints[index].accepted ? CW_REACH_VARIED : 0);
    if (map->footprints[index].reacts || cw_map_piece(map, index)) {
        *reach |= CW_REACH_LOCATED;
        generator->open[site->shape->index] = FALSE;
    }
}

/* Adds trials that change the open fields of a value: one at a time if they are few, or else all.
 */
static void vary_open_fields(const Generator *generator, const CwValue *value, GPtrArray *trials)
{
    g_autoptr(GPtrArray) sites = cw_sites_new(generator->lab->message->shape, value);
    g_autoptr(GPtrArray) values = cw_value_array_new();
    guint varied = 0;

    for (guint i = 0; i < sites->len; i++) {
        const CwSite *site = sites->pdata[i];

        if (!generator->open[site->shape->index] || site->repeat ||
            cw_probe_is_structural(site->shape))
            continue;

        g_autoptr(GPtrArray) parts =
            cw_probe_values(site->shape, cw_value_at(value, &site->path), TRUE);
        guint first =
            varied++ < FEW_OPEN ? values->len : values->len - MIN(values->len, parts->len);
        for (guint j = 0; j < parts->len; j++) {
            if (first + j == values->len)
                g_ptr_array_add(values, cw_value_ref(value));
            cw_value_set((CwValue **)&values->pdata[first + j], &site->path,
                         cw_value_ref(parts->pdata[j]));
        }
    }
    for (guint i = 0; i < values->len; i++)
        g_ptr_array_add(trials, cw_trial_new(generator->lab, cw_value_ref(values->pdata[i]), TRUE));
}

/* Whether some field that has not been found on the wire gets there in this value. */
static gboolean reveals(const Generator *generator, const CwValue *value)
{
    CwLab *lab = generator->lab;
    g_autoptr(GPtrArray) trials = cw_trial_array_new();

    g_ptr_array_add(trials, cw_trial_new(lab, cw_value_ref(value), TRUE));
    vary_open_fields(generator, value, trials);
    for (guint i = 0; i < trials->len; i++) {
        CwTrial *trial = trials->pdata[i];

        trial->holders &= cw_peer_bit(lab->pivot);
        trial->doubtful = TRUE;
    }
    if (trials->len == 1 || lab->is_volatile)
        return trials->len > 1;
    cw_trials_run(lab, trials);

    GBytes *usual = cw_trial_got_through(trials->pdata[0], lab->pivot)
                        ? cw_trial_wire(trials->pdata[0], lab->pivot)
                        : NULL;
    for (guint i = 1; usual && i < trials->len; i++)
        if (cw_trial_wire(trials->pdata[i], lab->pivot) &&
            !g_bytes_equal(usual, cw_trial_wire(trials->pdata[i], lab->pivot)))
            return TRUE;
    return FALSE;
}

/* A flag, version or kind that is no declared tag can still decide which fields travel. */
static gboolean may_switch(const CwSurvey *survey, const CwSite *site, const CwTrial *probe,
                           GHashTable *lengths)
{
    if (site->shape->kind != CW_SHAPE_INTEGER || site->shape->controls ||
        !cw_trial_is_common(probe, survey->base) || !cw_trial_got_through(probe, survey->pivot))
        return FALSE;

    gsize length = g_bytes_get_size(cw_trial_wire(probe, survey->pivot));
    guint64 number = cw_site_value(site, probe)->bits;
    return g_hash_table_add(lengths, GSIZE_TO_POINTER(length)) || site->shape->constants ||
           (site->shape->bits <= 8 && number <= 4);
}

static gboolean has_open_fields(const Generator *generator, const CwSurvey *survey)
{
    for (guint i = 0; i < survey->sites->len; i++)
        if (generator->open[cw_survey_site(survey, i)->shape->index] &&
            !cw_probe_is_structural(cw_survey_site(survey, i)->shape))
            return TRUE;
    return FALSE;
}

static void offer_switches(Generator *generator, const CwSurvey *survey)
{
    for (guint i = 0; i < survey->sites->len && has_open_fields(generator, survey); i++) {
        const CwSite *site = cw_survey_site(survey, i);
        g_autoptr(GHashTable) lengths = g_hash_table_new(NULL, NULL);

        g_hash_table_add(lengths, GSIZE_TO_POINTER(g_bytes_get_size(
                                      cw_trial_wire(survey->base, survey->pivot))));
        for (guint j = 0; j < site->probes->len && generator->switches < MOST_SWITCHES; j++) {
            const CwTrial *probe = site->probes->pdata[j];

            if (!may_switch(survey, site, probe, lengths))
                continue;
            generator->switches++;
            if (reveals(generator, probe->value))
                g_ptr_array_add(generator->bases, cw_value_ref(probe->value));
        }
    }
}

static void try_mixes(Generator *generator, const CwSurvey *survey)
{
    CwLab *lab = generator->lab;
    g_autoptr(GPtrArray) mixes = cw_trial_array_new();
    CwPeerSet settled = ~cw_blames_unsettled(generator->blames);
    guint examined = 0;

    for (guint round = 0;
         survey->sites->len > 0 && round < (generator->surveys == 1 ? FIRST_MIXES : LATER_MIXES);
         round++) {
        CwTrial *mix =
            cw_trial_new(lab, cw_mix_new(generator->pools, survey->base->value, round), TRUE);

        mix->holders &= settled | cw_peer_bit(survey->pivot);
        mix->doubtful = round > 0;
        g_ptr_array_add(mixes, mix);
    }
    cw_trials_run(lab, mixes);
    g_ptr_array_add(
        generator->inquiry->samples,
        cw_value_ref(mixes->len > 0 && cw_trial_got_through(mixes->pdata[0], survey->pivot)
                         ? ((const CwTrial *)mixes->pdata[0])->value
                         : survey->base->value));
    for (guint i = 0; i < mixes->len; i++) {
        CwPeerSet symptoms = cw_trial_symptoms(lab, mixes->pdata[i], survey->base) & settled;

        cw_inquiry_count(generator->inquiry, mixes->pdata[i]);
        if (symptoms != 0 &&
            (examined++ < MOST_EXAMINED || symptoms & ~cw_blames_peers(generator->blames)))
            cw_explain_trial(lab, mixes->pdata[i], generator->blames);
    }
    /* Two fields may have to be set before a third travels. */
    for (guint i = 0; i < MIN(mixes->len, LATER_MIXES) && generator->surveys == 1 &&
                      generator->bases->len == 0 && has_open_fields(generator, survey);
         i++)
        if (reveals(generator, ((const CwTrial *)mixes->pdata[i])->value))
            g_ptr_array_add(generator->bases,
                            cw_value_ref(((const CwTrial *)mixes->pdata[i])->value));
}

static void survey_base(Generator *generator, CwTrial *base)
{
    g_autoptr(CwSurvey) survey = cw_survey_new(generator->lab, base, generator->open);

    generator->surveys++;
    if (generator->lab->overrun)
        return;

    const CwTrial *better = cw_explain_survey(survey, TRUE, generator->blames);
    cw_inquiry_count(generator->inquiry, base);
    if (better && generator->rebases++ < MOST_REBASES) {
        g_ptr_array_insert(generator->bases, 0, cw_value_ref(better->value));
        return;
    }
    for (guint site = 0; site < survey->sites->len; site++)
        learn_site(generator, survey, site);
    offer_switches(generator, survey);
    try_mixes(generator, survey);
}

static CwPeerSet got_through(const CwTrial *trial)
{
    CwPeerSet peers = 0;

    CW_EACH_PEER (peer, trial->holders)
        peers |= cw_trial_got_through(trial, peer) ? cw_peer_bit(peer) : 0;
    return peers;
}

/* Returns a trial that gets through the pivot: of this value, or of one like it. Or NULL. */
static CwTrial *find_base(Generator *generator, const CwValue *value)
{
    CwLab *lab = generator->lab;
    g_autoptr(CwTrial) trial = cw_trial_new(lab, cw_value_ref(value), TRUE);

    cw_trial_run(lab, trial);
    if (cw_trial_got_through(trial, cw_trial_pivot(lab, trial)))
        return g_steal_pointer(&trial);

    /* What users really send is a better start than any search, but only for a first base. */
    CwValue *found = generator->surveys == 0 && generator->inquiry->seeds->len > 0 &&
                             got_through(trial) == 0 && trial->encodings[lab->pivot].payload
                         ? NULL
                         : cw_foothold_find(lab, value);
    if (found) {
        g_autoptr(CwTrial) foothold = cw_trial_new(lab, found, TRUE);

        cw_trial_run(lab, foothold);
        if (cw_trial_got_through(foothold, lab->pivot))
            return g_steal_pointer(&foothold);
    }
    if (got_through(trial) != 0) {
        lab->pivot = cw_peer_first(got_through(trial));
        return g_steal_pointer(&trial);
    }
    if (cw_trial_symptoms(lab, trial, NULL) != 0 && !lab->overrun)
        cw_explain_trial(lab, trial, generator->blames);
    return NULL;
}

/* A seed is worth varying if it has fields, or lets fields travel, that generation has not reached.
 */
static void offer_seed(Generator *generator, const CwValue *seed)
{
    g_autoptr(GPtrArray) sites = cw_sites_new(generator->lab->message->shape, seed);
    gboolean untried = generator->surveys == 0;

    for (guint i = 0; i < sites->len; i++)
        untried |= !(generator->inquiry->reach[((const CwSite *)sites->pdata[i])->shape->index] &
                     CW_REACH_TRIED);
    if (untried || reveals(generator, seed))
        g_ptr_array_add(generator->bases, cw_value_ref(seed));
}

static void explore(Generator *generator)
{
    const GPtrArray *seeds = generator->inquiry->seeds;
    g_autoptr(CwValue) plain = cw_plain_message(generator->lab->message->shape);
    guint seed = 0;

    offer(generator, plain);
    while (!generator->lab->overrun && generator->surveys < MOST_SURVEYS) {
        while (generator->bases->len == 0 && seed < seeds->len)
            offer_seed(generator, seeds->pdata[seed++]);
        if (generator->bases->len == 0)
            return;

        g_autoptr(CwValue) value = g_ptr_array_steal_index(generator->bases, 0);
        g_autoptr(CwTrial) base = find_base(generator, value);
        if (base)
            survey_base(generator, base);
    }
}

static void avoid_overrun(CwInquiry *inquiry)
{
    CwShape *field = g_steal_pointer(&inquiry->lab->overrun);

    if (field->kind == CW_SHAPE_INTEGER) {
        field->stray_count = TRUE;
        cw_inquiry_note(inquiry,
                        "%s was kept to 0 and 1, since the encoder overruns the message for more; "
                        "add CW_COUNT(%s, ARRAY, %s)",
                        field->path, field->owner, field->member);
        return;
    }
    cw_shape_make_opaque(field, g_strdup("the encoder reads more than one object through it"),
                         g_strdup_printf("CW_COUNT(%s, %s, COUNT)", field->owner, field->member));
    cw_cluster_send_tables(inquiry->lab->cluster);
}

/* One attempt. Returns FALSE if it showed that the message must be treated in another way. */
static gboolean generate(CwInquiry *inquiry, gboolean *got_through)
{
    CwLab *lab = inquiry->lab;
    g_autoptr(GPtrArray) blames = cw_blames_new();
    g_autoptr(GPtrArray) bases = cw_value_array_new();
    g_autoptr(CwPools) pools = cw_pools_new(lab->message);
    g_autofree gboolean *queued = g_new0(gboolean, lab->message->node_count);
    g_autofree gboolean *open = g_new(gboolean, lab->message->node_count);
    Generator generator = { .inquiry = inquiry,
                            .lab = lab,
                            .blames = blames,
                            .bases = bases,
                            .queued = queued,
                            .open = open,
                            .pools = pools };

    for (guint i = 0; i < lab->message->node_count; i++)
        open[i] = TRUE;
    memset(inquiry->reach, 0, lab->message->node_count);
    g_ptr_array_set_size(inquiry->samples, 0);
    explore(&generator);
    if (lab->overrun) {
        avoid_overrun(inquiry);
        return FALSE;
    }
    if (!cw_inquiry_confirm(inquiry, blames))
        return FALSE;
    *got_through = generator.surveys > 0;
    cw_blames_move(inquiry->blames, blames, NULL);
    return TRUE;
}

gboolean cw_generate(CwInquiry *inquiry)
{
    gboolean through = FALSE;
    guint64 cases = inquiry->cases;

    inquiry->lab->overrun = NULL;
    do {
        inquiry->cases = cases;
    } while (!generate(inquiry, &through));
    cw_lab_rest(inquiry->lab);
    return through;
}
