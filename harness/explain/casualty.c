#include "explain/casualty.h"

#include "explain/cure.h"
#include "explain/misread.h"
#include "peer/death.h"

static gboolean dies(const CwSurvey *survey G_GNUC_UNUSED, const CwTrial *trial, guint peer)
{
    return cw_trial_death(trial, peer) != NULL;
}

/* The site whose bytes a peer was touching, in the base or a probe of `varied`; or -1. */
static gint site_touched(const CwSurvey *survey, const CwTrial *trial, gint varied, guint peer)
{
    CwDeath death = cw_death_read(cw_trial_death(trial, peer)->payload);
    guint guide = cw_trial_wire(trial, peer) && cw_survey_map(survey, peer) ? peer : survey->pivot;
    const CwMap *map = cw_survey_map(survey, guide);
    gsize offset = death.detail;
    CwExtent own = { 0, 0 };

    if (death.site != CW_SITE_WIRE || !map || !cw_trial_wire(trial, guide))
        return -1;
    if (varied >= 0 && cw_survey_locate(survey, (guint)varied, trial, guide, &own) &&
        offset >= own.start) {
        if (offset < own.end)
            return varied;
        offset += map->length - g_bytes_get_size(cw_trial_wire(trial, guide));
    }

    /* The first bytes of a small number may be constant. */
    gint site = cw_map_site_at(map, survey->sites->len, offset);
    gint next = cw_map_site_after(map, survey->sites->len, offset);
    return site < 0 && next >= 0 &&
                   cw_map_piece(map, (guint)next)->extent.start - offset < sizeof(guint64)
               ? next
               : site;
}

static void add_blame(const CwSurvey *survey, const CwTrial *trial, gint site, gint varied,
                      guint peer, GPtrArray *blames)
{
    CwBlame *blame = cw_blame_new_at(survey, cw_death_kind(cw_trial_death(trial, peer)),
                                     trial->readings[peer] ? CW_SIDE_DECODE : CW_SIDE_ENCODE, site,
                                     trial, cw_peer_bit(peer));

    if (site >= 0 && cw_death_is_misaligned(cw_trial_death(trial, peer)->payload) &&
        site != site_touched(survey, trial, varied, peer))
        blame->remark = CW_REMARK_MISALIGNS;
    /* Only the varied site's place in a probe is known. */
    if (varied >= 0 && site != varied)
        blame->located = 0;
    cw_blames_add(blames, blame);
}

const CwTrial *cw_explain_base_death(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    const CwTrial *cured = NULL;
    gint touched = site_touched(survey, survey->base, -1, peer);
    g_autoptr(GArray) sites = cw_cure_find(survey, peer, dies, &cured);

    for (guint i = 0; touched < 0 && i < sites->len; i++)
        add_blame(survey, survey->base, (gint)g_array_index(sites, guint, i), -1, peer, blames);
    if (touched >= 0 || sites->len == 0)
        add_blame(survey, survey->base, touched, -1, peer, blames);
    return cured;
}

void cw_explain_probe_deaths(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    gint misaligning = -1;
    const CwTrial *misaligned = NULL;

    for (guint site = 0; site < survey->sites->len; site++) {
        const GPtrArray *probes = cw_survey_site(survey, site)->probes;

        for (guint i = 0; i < probes->len; i++) {
            const CwAnswer *death = cw_trial_death(probes->pdata[i], peer);
            gint touched = death ? site_touched(survey, probes->pdata[i], (gint)site, peer) : -1;

            if (!death || cw_site_changes_member(cw_survey_site(survey, site), survey->base,
                                                 probes->pdata[i]))
                continue;
            /* Every length before a misaligned load brings it on, and the last is nearest to it. */
            if (touched < 0 && cw_death_is_misaligned(death->payload)) {
                misaligning = (gint)site;
                misaligned = probes->pdata[i];
            } else {
                add_blame(survey, probes->pdata[i], touched < 0 ? (gint)site : touched, (gint)site,
                          peer, blames);
            }
            break;
        }
    }
    if (misaligned)
        add_blame(survey, misaligned, misaligning, misaligning, peer, blames);
}
