#include "explain/survey.h"

#include "explain/probe.h"
#include "explain/screen.h"

/* Sites, from which on a message is surveyed with thrift. */
enum { WIDE = 64, VAST = 1000 };

/* Where the usual numbers are refused, the high end of what is allowed has yet to be reached. */
static void probe_narrow_domains(const CwSurvey *survey, const gboolean *thorough)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new();

    for (guint i = 0; i < survey->sites->len; i++) {
        CwSite *site = survey->sites->pdata[i];
        gboolean refuses = FALSE;

        for (guint j = 0; thorough[site->shape->index] && !site->repeat && j < site->probes->len;
             j++) {
            const CwTrial *probe = site->probes->pdata[j];
            guint pivot = cw_trial_pivot(survey->lab, probe);

            refuses |= !cw_trial_got_through(probe, pivot) && !cw_trial_death(probe, pivot);
        }
        if (!refuses)
            continue;
        cw_site_add_probes(site, survey->lab, survey->base,
                           cw_probe_powers(site->shape, cw_site_value(site, survey->base)));
        g_ptr_array_extend(trials, site->probes, NULL, NULL);
    }
    cw_trials_run(survey->lab, trials);
}

CwSurvey *cw_survey_new(CwLab *lab, CwTrial *base, const gboolean *thorough)
{
    CwSurvey *survey = g_new0(CwSurvey, 1);
    g_autoptr(GPtrArray) trials = g_ptr_array_new();

    survey->lab = lab;
    survey->base = cw_trial_ref(base);
    survey->pivot = cw_trial_pivot(lab, base);
    survey->sites = cw_sites_new(lab->message->shape, base->value);
    survey->maps = g_new0(CwMap *, base->peer_count);
    survey->walks = g_new0(CwWalk *, base->peer_count);

    cw_trial_run(lab, base);

    /* Other sites are only probed to line the bytes up, which a base with no symptom can do
     * without. */
    gboolean lean =
        thorough && survey->sites->len > WIDE && cw_trial_symptoms(lab, base, NULL) == 0;
    for (guint i = 0; i < survey->sites->len; i++) {
        CwSite *site = survey->sites->pdata[i];
        /* Where the base fails already, lining up its many fields must do. */
        gboolean few = !thorough || (!lean && survey->sites->len > VAST) ||
                       !thorough[site->shape->index] || site->repeat;

        if (!few || !lean)
            cw_site_add_probes(site, lab, base,
                               cw_probe_values(site->shape, cw_site_value(site, base), few));
        g_ptr_array_extend(trials, site->probes, NULL, NULL);
    }
    if (lean)
        cw_screen(lab, base, survey->sites);
    else
        cw_trials_run(lab, trials);
    if (thorough)
        probe_narrow_domains(survey, thorough);
    return survey;
}

void cw_survey_free(CwSurvey *survey)
{
    if (!survey)
        return;
    for (guint peer = 0; peer < survey->base->peer_count; peer++) {
        cw_map_free(survey->maps[peer]);
        cw_walk_free(survey->walks[peer]);
    }
    g_free(survey->maps);
    g_free(survey->walks);

    g_ptr_array_unref(survey->sites);
    cw_trial_unref(survey->base);
    g_free(survey);
}

CwSite *cw_survey_site(const CwSurvey *survey, guint site)
{
    return survey->sites->pdata[site];
}

gint cw_survey_find(const CwSurvey *survey, const CwPath *path)
{
    for (guint site = 0; site < survey->sites->len; site++)
        if (cw_path_equal(&cw_survey_site(survey, site)->path, path))
            return (gint)site;
    return -1;
}

const CwMap *cw_survey_map(const CwSurvey *survey, guint peer)
{
    if (!survey->maps[peer] && cw_trial_wire(survey->base, peer))
        survey->maps[peer] = cw_map_new(survey->sites, survey->base, peer);
    return survey->maps[peer];
}

/* Whether a peer differs from the pivot in the size of long, but not in alignment. */
static gboolean shows_widths(const CwSurvey *survey, guint peer)
{
    const CwTraits *pivot = cw_lab_traits(survey->lab, survey->pivot);
    const CwTraits *other = cw_lab_traits(survey->lab, peer);

    return pivot->long_size != other->long_size && pivot->int64_alignment == other->int64_alignment;
}

static const CwWalk *make_walk(const CwSurvey *survey, guint peer, const CwWalk *witness)
{
    CwPairing pairing = {
        survey->sites,
        witness,
        { survey->pivot, peer },
        { cw_survey_map(survey, survey->pivot), cw_survey_map(survey, peer) },
        { cw_lab_traits(survey->lab, survey->pivot), cw_lab_traits(survey->lab, peer) },
    };

    if (!survey->walks[peer] && pairing.maps[CW_PIVOT] && pairing.maps[CW_OTHER])
        survey->walks[peer] = cw_walk_new(&pairing);
    return survey->walks[peer];
}

const CwWalk *cw_survey_walk(const CwSurvey *survey, guint peer)
{
    const CwTraits *pivot = cw_lab_traits(survey->lab, survey->pivot);

    if (survey->walks[peer] ||
        cw_lab_traits(survey->lab, peer)->int64_alignment == pivot->int64_alignment)
        return make_walk(survey, peer, NULL);
    CW_EACH_PEER (witness, survey->base->holders)
        if (shows_widths(survey, witness))
            return make_walk(survey, peer, make_walk(survey, witness, NULL));
    return make_walk(survey, peer, NULL);
}

/* A site's slot on the pivot is the widest that any peer's walk has shown. */
static gboolean base_slot(const CwSurvey *survey, guint site, guint peer, CwExtent *slot)
{
    const CwMap *map = cw_survey_map(survey, peer);
    const CwPiece *piece = map ? cw_map_piece(map, site) : NULL;

    if (!piece)
        return FALSE;

    CwPieceRole role =
        map->footprints[site].pieces[CW_PIECE_CONTENT].found ? CW_PIECE_CONTENT : CW_PIECE_LENGTH;
    gboolean as_pivot = cw_trial_wires_agree(survey->base, survey->pivot, peer);
    *slot = piece->extent;
    CW_EACH_PEER (other, survey->base->holders) {
        const CwWalk *walk = other == peer || as_pivot ? cw_survey_walk(survey, other) : NULL;
        const CwMatch *match = walk ? &walk->matches[site][role] : NULL;
        guint side = other == peer ? CW_OTHER : CW_PIVOT;

        if (match && match->found && cw_extent_size(match->slots[side]) > cw_extent_size(*slot))
            *slot = match->slots[side];
    }
    return TRUE;
}

gboolean cw_survey_locate(const CwSurvey *survey, guint site, const CwTrial *trial, guint peer,
                          CwExtent *extent)
{
    GBytes *before = cw_trial_wire(survey->base, peer);
    GBytes *after = cw_trial_wire(trial, peer);

    if (!before || !after)
        return FALSE;

    gsize old_length = g_bytes_get_size(before);
    gsize length = g_bytes_get_size(after);
    if (!base_slot(survey, site, peer, extent)) {
        if (length <= old_length)
            return FALSE;
        extent->end = cw_gap_between(g_bytes_get_data(before, NULL), old_length,
                                     g_bytes_get_data(after, NULL), length);
        extent->start = extent->end;
    } else if (cw_survey_site(survey, site)->shape->controls) {
        return extent->end <= length;
    }
    extent->end = extent->end + length > old_length ? extent->end + length - old_length : 0;
    extent->start = MIN(extent->start, extent->end);
    return TRUE;
}
