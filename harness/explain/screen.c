#include "explain/screen.h"

#include "explain/probe.h"

/* Probe number `round` of each site in a range, in one value. */
typedef struct {
    guint round, first, end;
    CwTrial *trial;
} Blend;

typedef struct {
    CwLab *lab;
    const CwTrial *base;
    const GPtrArray *sites;
    guint pivot;
    gboolean *suspect; /* by site */
} Screen;

static CwSite *site_at(const Screen *screen, guint site)
{
    return screen->sites->pdata[site];
}

/* A probe that may take other fields off the wire, or that the codec refuses, must go alone. */
static gboolean can_blend(const Screen *screen, const CwSite *site, const CwTrial *probe)
{
    if (cw_probe_is_structural(site->shape) || !cw_trial_is_common(probe, screen->base) ||
        !cw_trial_got_through(probe, screen->pivot))
        return FALSE;
    return site->shape->kind == CW_SHAPE_BYTES ||
           (!site->shape->constants &&
            g_bytes_get_size(cw_trial_wire(probe, screen->pivot)) ==
                g_bytes_get_size(cw_trial_wire(screen->base, screen->pivot)));
}

static const CwTrial *blended_probe(const Screen *screen, guint index, guint round)
{
    const CwSite *site = site_at(screen, index);
    const CwTrial *probe =
        round < site->probes->len && !screen->suspect[index] ? site->probes->pdata[round] : NULL;

    return probe && can_blend(screen, site, probe) ? probe : NULL;
}

static void add_blend(const Screen *screen, GArray *blends, Blend blend)
{
    g_autoptr(CwValue) value = cw_value_ref(screen->base->value);
    guint count = 0;
    guint only = 0;

    for (guint i = blend.first; i < blend.end; i++) {
        const CwTrial *probe = blended_probe(screen, i, blend.round);

        if (probe) {
            cw_value_set(&value, &site_at(screen, i)->path,
                         cw_value_ref(cw_site_value(site_at(screen, i), probe)));
            only = i;
            count++;
        }
    }
    if (count == 0)
        return;
    blend.first = count == 1 ? only : blend.first;
    blend.end = count == 1 ? only + 1 : blend.end;
    blend.trial = cw_trial_new(screen->lab, g_steal_pointer(&value), TRUE);
    g_array_append_val(blends, blend);
}

/* Marks the sites that one round's blend cannot vouch for, by halving it. */
static void screen_round(const Screen *screen, guint round)
{
    g_autoptr(GArray) blends = g_array_new(FALSE, FALSE, sizeof(Blend));
    g_autoptr(GArray) failed = g_array_new(FALSE, FALSE, sizeof(Blend));

    add_blend(screen, blends, (Blend){ round, 0, screen->sites->len, NULL });
    while (blends->len > 0) {
        g_autoptr(GPtrArray) trials = cw_trial_array_new();

        for (guint i = 0; i < blends->len; i++)
            g_ptr_array_add(trials, g_array_index(blends, Blend, i).trial);
        cw_trials_run(screen->lab, trials);
        for (guint i = 0; i < blends->len; i++)
            if (!cw_trial_got_through(trials->pdata[i], screen->pivot) ||
                cw_trial_symptoms(screen->lab, trials->pdata[i], NULL) != 0)
                g_array_append_val(failed, g_array_index(blends, Blend, i));
        g_array_set_size(blends, 0);
        for (guint i = 0; i < failed->len; i++) {
            Blend blend = g_array_index(failed, Blend, i);
            guint middle = blend.first + (blend.end - blend.first) / 2;

            screen->suspect[blend.first] |= middle == blend.first;
            if (middle > blend.first) {
                add_blend(screen, blends, (Blend){ round, blend.first, middle, NULL });
                add_blend(screen, blends, (Blend){ round, middle, blend.end, NULL });
            }
        }
        g_array_set_size(failed, 0);
    }
}

/* Puts in place of each probe that needs it one that all peers run. */
static void run_alone(const Screen *screen)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new();

    for (guint i = 0; i < screen->sites->len; i++) {
        const CwSite *site = site_at(screen, i);

        for (guint round = 0; round < site->probes->len; round++) {
            const CwTrial *probe = site->probes->pdata[round];

            if (probe->vouched == 0 || blended_probe(screen, i, round))
                continue;

            g_autoptr(CwTrial) old = site->probes->pdata[round];
            CwTrial *whole = site->probes->pdata[round] =
                cw_trial_new(screen->lab, cw_value_ref(old->value), TRUE);
            whole->holders = old->holders | old->vouched;
            whole->varied = old->varied;
            whole->doubtful = old->doubtful;
            g_ptr_array_add(trials, whole);
        }
    }
    screen->lab->generated -= trials->len;
    cw_trials_run(screen->lab, trials);
}

void cw_screen(CwLab *lab, const CwTrial *base, const GPtrArray *sites)
{
    g_autofree gboolean *suspect = g_new0(gboolean, sites->len);
    g_autoptr(GPtrArray) trials = g_ptr_array_new();
    Screen screen = { lab, base, sites, cw_trial_pivot(lab, base), suspect };
    guint rounds = 0;

    for (guint i = 0; i < sites->len; i++) {
        const CwSite *site = site_at(&screen, i);

        for (guint round = 0; round < site->probes->len; round++) {
            CwTrial *probe = site->probes->pdata[round];

            if (probe->holders == base->holders && !cw_probe_is_structural(site->shape)) {
                probe->holders = cw_peer_bit(screen.pivot);
                probe->vouched = base->holders & ~probe->holders;
                rounds = probe->vouched != 0 ? MAX(rounds, round + 1) : rounds;
            }
            g_ptr_array_add(trials, probe);
        }
    }
    cw_trials_run(lab, trials);
    for (guint round = 0; round < rounds && !lab->overrun; round++)
        screen_round(&screen, round);
    run_alone(&screen);
}
