#include "explain/cure.h"

#include "explain/probe.h"

static const CwTrial *curing_probe(const CwSurvey *survey, const CwSite *site, guint peer,
                                   CwSymptom symptom)
{
    for (guint i = 0; i < site->probes->len; i++) {
        const CwTrial *probe = site->probes->pdata[i];

        if (cw_trial_got_through(probe, peer) && cw_peer_in(probe->holders, survey->pivot) &&
            !symptom(survey, probe, peer))
            return probe;
    }
    return NULL;
}

/* Where several fields each bring the symptom on, no one change cures it: try each alone. */
static void find_alone(const CwSurvey *survey, guint peer, CwSymptom symptom, GArray *found)
{
    g_autoptr(CwValue) stripped = cw_value_ref(survey->base->value);
    g_autoptr(GPtrArray) trials = cw_trial_array_new();

    for (guint i = 0; i < survey->sites->len; i++) {
        const CwSite *site = cw_survey_site(survey, i);

        if (!cw_probe_is_structural(site->shape) && !site->shape->control)
            cw_value_set(&stripped, &site->path, cw_plain_value(site->shape, CW_ANY_LENGTH, NULL));
    }
    if (cw_value_equal(stripped, survey->base->value))
        return;
    for (guint i = 0; i < survey->sites->len; i++) {
        const CwSite *site = cw_survey_site(survey, i);
        const CwValue *part = cw_probe_is_structural(site->shape)
                                  ? cw_value_at(stripped, &site->path)
                                  : cw_site_value(site, survey->base);

        g_ptr_array_add(
            trials, cw_trial_new(survey->lab, cw_value_with(stripped, &site->path, part), TRUE));
    }
    g_ptr_array_add(trials, cw_trial_new(survey->lab, g_steal_pointer(&stripped), TRUE));
    cw_trials_run(survey->lab, trials);
    for (guint i = 0;
         i < survey->sites->len && !symptom(survey, trials->pdata[trials->len - 1], peer); i++)
        if (symptom(survey, trials->pdata[i], peer))
            g_array_append_val(found, i);
}

GArray *cw_cure_find(const CwSurvey *survey, guint peer, CwSymptom symptom, const CwTrial **cured)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
    int best_rank = 0;

    /*
     * Taking a field away cures its fault too, and so may moving it. So a change of content ranks
     * above a change of length, and that above one of structure. The last is nearest to the fault.
     */
    *cured = NULL;
    for (guint i = 0; i < survey->sites->len; i++) {
        const CwSite *site = cw_survey_site(survey, i);
        const CwTrial *probe = curing_probe(survey, site, peer, symptom);
        GBytes *before = cw_trial_wire(survey->base, survey->pivot);
        GBytes *after = probe ? cw_trial_wire(probe, survey->pivot) : NULL;
        gboolean same_length =
            before && after && g_bytes_get_size(before) == g_bytes_get_size(after);
        int rank = cw_probe_is_structural(site->shape) ? 1 : 2 + same_length;

        if (!probe || rank < best_rank)
            continue;
        best_rank = rank;
        *cured = probe;
        g_array_set_size(found, 0);
        g_array_append_val(found, i);
    }
    if (best_rank < 3) {
        g_autoptr(GArray) alone = g_array_new(FALSE, FALSE, sizeof(guint));

        find_alone(survey, peer, symptom, alone);
        if (alone->len > 0 && (found->len == 0 || alone->len <= 2)) {
            g_array_unref(found);
            found = g_steal_pointer(&alone);
        }
    }
    return found;
}
