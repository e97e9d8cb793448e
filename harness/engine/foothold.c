#include "engine/foothold.h"

#include "engine/literals.h"
#include "explain/probe.h"
#include "explain/site.h"

enum {
    ROUND = 256,
    UNIFORM_ROUNDS = 12,
    MOST_WORK = 1500000, /* tries times sites */
    MOST_TRIES = 60000,
    MOST_DEATHS = 60,
};

typedef struct {
    CwLab *lab;
    const CwValue *start;
    GPtrArray *sites;
    GPtrArray *choices; /* for each site, an array of CwValue */
    GPtrArray *waiting; /* of CwTrial */
    CwValue *found;
    guint tries, deaths;
} Search;

static gboolean is_over(const Search *search)
{
    return search->found || search->deaths >= MOST_DEATHS || search->lab->overrun ||
           search->tries >= MOST_TRIES || (gsize)search->tries * search->sites->len >= MOST_WORK;
}

static void flush(Search *search)
{
    guint pivot = search->lab->pivot;
    gboolean aside = search->lab->aside;
    guint64 generated = search->lab->generated;

    search->lab->aside = TRUE;
    cw_trials_run(search->lab, search->waiting);
    search->lab->aside = aside;
    search->lab->generated = generated;
    for (guint i = 0; i < search->waiting->len; i++) {
        const CwTrial *trial = search->waiting->pdata[i];

        if (!search->found && cw_trial_got_through(trial, pivot))
            search->found = cw_value_ref(trial->value);
        search->deaths += trial->encodings[pivot].payload && !cw_trial_wire(trial, pivot) ? 1 : 0;
        search->deaths +=
            cw_trial_death(trial, pivot) || trial->encodings[pivot].outcome == CW_NOT_RUN ? 1 : 0;
    }
    g_ptr_array_set_size(search->waiting, 0);
}

/* Takes the value. Rounds begin small, since most searches end early and deaths are dear. */
static void attempt(Search *search, CwValue *value)
{
    g_autoptr(CwTrial) trial = cw_trial_new(search->lab, value, TRUE);

    if (is_over(search) || trial->holders != search->lab->message->encoders)
        return;
    trial->holders = cw_peer_bit(search->lab->pivot);
    g_ptr_array_add(search->waiting, g_steal_pointer(&trial));
    search->tries++;
    if (search->waiting->len >= MIN(ROUND, search->tries / 4 + 1))
        flush(search);
}

static const CwSite *site_at(const Search *search, guint site)
{
    return search->sites->pdata[site];
}

static gboolean is_tag(const CwShape *shape)
{
    return shape->controls && shape->controls->kind == CW_SHAPE_UNION;
}

static void put(const Search *search, CwValue **value, guint site, const CwValue *part)
{
    if (cw_value_at(*value, &site_at(search, site)->path)) {
        g_autoptr(CwValue) old = *value;

        *value = cw_site_vary(site_at(search, site), search->lab->message->shape, old, part);
    }
}

/* The value with 1 in every number, as many codecs rule out zeros; or with each site's nth choice.
 */
static CwValue *uniform(const Search *search, gint place)
{
    CwValue *value = cw_value_ref(search->start);

    for (guint site = 0; site < search->sites->len; site++) {
        const CwShape *shape = site_at(search, site)->shape;
        const GPtrArray *choices = search->choices->pdata[site];
        g_autoptr(CwValue) one =
            shape->kind == CW_SHAPE_REAL ? cw_value_new_real(1, 0) : cw_value_new_integer(1);

        if (cw_probe_is_structural(shape) || choices->len == 0)
            continue;
        if (place >= 0 || shape->constants || shape->kind > CW_SHAPE_REAL)
            put(search, &value, site, choices->pdata[(guint)MAX(place, 0) % choices->len]);
        else
            put(search, &value, site, one);
    }
    return value;
}

static void try_each_change(Search *search, const CwValue *from)
{
    for (guint site = 0; site < search->sites->len && !is_over(search); site++) {
        const GPtrArray *choices = search->choices->pdata[site];

        for (guint i = 0; i < choices->len; i++) {
            CwValue *value = cw_value_ref(from);

            put(search, &value, site, choices->pdata[i]);
            attempt(search, value);
        }
    }
    flush(search);
}

static CwValue *fit_literal(const CwShape *shape, const CwValue *literal, guint pivot)
{
    if (shape->constants || shape->controls || shape->flavour == CW_FLAVOUR_BOOL)
        return NULL;
    if (shape->kind == CW_SHAPE_INTEGER && literal->kind == CW_VALUE_INTEGER)
        return cw_shape_held(shape, pivot, literal->bits) == literal->bits ? cw_value_ref(literal)
                                                                           : NULL;
    if (shape->kind == CW_SHAPE_REAL && literal->kind == CW_VALUE_INTEGER)
        return cw_value_new_real((double)(float)literal->bits, 0);
    if (shape->kind != CW_SHAPE_BYTES || literal->kind != CW_VALUE_BYTES || shape->control)
        return NULL;
    return shape->storage != CW_INLINE || literal->length <= shape->length ? cw_value_ref(literal)
                                                                           : NULL;
}

static void add_literals(Search *search)
{
    g_autoptr(GPtrArray) literals =
        cw_literals_find(cw_cluster_peer(search->lab->cluster, search->lab->pivot));

    for (guint site = 0; site < search->sites->len; site++) {
        for (guint i = 0; i < literals->len; i++) {
            CwValue *value =
                fit_literal(site_at(search, site)->shape, literals->pdata[i], search->lab->pivot);

            if (value)
                g_ptr_array_add(search->choices->pdata[site], value);
        }
    }
}

static void try_at_random(Search *search, const CwValue *ones)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint round = 0; round < MOST_TRIES && !is_over(search); round++) {
        CwValue *value = cw_value_ref(round % 2 ? ones : search->start);
        /* Sometimes all sites change, and sometimes a few. */
        gint32 odds = round % 4 < 2 ? 1 : MAX((gint32)search->sites->len / 3, 2);

        for (guint site = 0; site < search->sites->len; site++) {
            const GPtrArray *choices = search->choices->pdata[site];

            if (choices->len > 0 && !cw_probe_is_structural(site_at(search, site)->shape) &&
                g_rand_int_range(random, 0, odds) == 0)
                put(search, &value, site,
                    choices->pdata[g_rand_int_range(random, 0, (gint32)choices->len)]);
        }
        attempt(search, value);
    }
    flush(search);
}

/* Puts back each part of the start that the codec does not mind. */
static CwValue *simplify(Search *search)
{
    CwValue *best = g_steal_pointer(&search->found);

    for (guint site = 0; site < search->sites->len; site++) {
        g_autoptr(CwValue) plainer = cw_value_ref(best);

        put(search, &plainer, site, cw_value_at(search->start, &site_at(search, site)->path));
        if (cw_value_equal(plainer, best))
            continue;
        search->tries = 0;
        attempt(search, cw_value_ref(plainer));
        if (search->found) {
            cw_value_unref(best);
            best = g_steal_pointer(&search->found);
        }
    }
    return best;
}

CwValue *cw_foothold_find(CwLab *lab, const CwValue *start)
{
    g_autoptr(GPtrArray) sites = cw_sites_new(lab->message->shape, start);
    g_autoptr(GPtrArray) choices =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) waiting = cw_trial_array_new();
    Search search = {
        .lab = lab, .start = start, .sites = sites, .choices = choices, .waiting = waiting
    };

    for (guint site = 0; site < sites->len; site++) {
        const CwShape *shape = site_at(&search, site)->shape;

        g_ptr_array_add(
            choices,
            is_tag(shape)
                ? cw_value_array_new()
                : cw_probe_values(shape, cw_value_at(start, &site_at(&search, site)->path), FALSE));
    }

    g_autoptr(CwValue) ones = uniform(&search, -1);
    attempt(&search, cw_value_ref(ones));
    for (gint place = 0; place < UNIFORM_ROUNDS; place++)
        attempt(&search, uniform(&search, place));
    flush(&search);
    if (!is_over(&search))
        add_literals(&search);
    try_each_change(&search, start);
    try_each_change(&search, ones);
    try_at_random(&search, ones);
    return search.found ? simplify(&search) : NULL;
}
