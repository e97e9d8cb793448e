#include "explain/narrow.h"

static CwPeerSet narrower_peers(const CwShape *shape)
{
    CwPeerSet peers = 0;

    for (guint peer = 0; peer < shape->peer_count; peer++)
        peers |= cw_shape_bits_on(shape, peer) < shape->bits ? cw_peer_bit(peer) : 0;
    return peers;
}

static gboolean is_limit(const CwShape *shape, const CwValue *value)
{
    guint64 most = G_MAXUINT64 >> (64 - shape->bits) >> (shape->is_signed ? 1 : 0);

    return value->bits == most || value->bits == ~most;
}

void cw_explain_narrow_types(const CwSurvey *survey, guint index, GPtrArray *blames)
{
    const CwSite *site = cw_survey_site(survey, index);
    CwPeerSet warned = cw_blames_shifted(blames);

    for (guint i = 0;
         site->shape->uneven && site->shape->kind == CW_SHAPE_INTEGER && i < site->probes->len;
         i++) {
        const CwTrial *probe = site->probes->pdata[i];
        guint pivot = cw_trial_pivot(survey->lab, probe);
        CwReading *reading = probe->readings[pivot];
        const CwValue *sent = reading ? cw_reading_value(reading, pivot) : NULL;
        const CwValue *part = sent ? cw_value_at(sent, &site->path) : NULL;
        CwPeerSet narrow = survey->base->holders & ~probe->holders & ~probe->vouched & ~warned &
                           narrower_peers(site->shape);
        g_autoptr(GPtrArray) one = g_ptr_array_new();

        /* A codec may well map one type's limit to the other's. */
        if (narrow == 0 || !part || is_limit(site->shape, part) ||
            !cw_value_equal(part, cw_site_value(site, probe)))
            continue;
        g_ptr_array_add(one, (gpointer)probe);
        cw_trials_cross(survey->lab, one, cw_peer_bit(pivot), narrow);
        narrow = cw_answers_with(reading->answers, narrow, CW_ACCEPTED) |
                 cw_answers_with(reading->answers, narrow, CW_DIED);
        if (narrow == 0)
            continue;

        CwBlame *blame =
            cw_blame_new_at(survey, CW_KIND_RANGE, CW_SIDE_DECODE, (gint)index, probe, narrow);
        blame->severity = CW_SEVERITY_WARNING;
        blame->remark = CW_REMARK_CANNOT_HOLD;
        blame->absolute = TRUE;
        cw_blames_add(blames, blame);
        warned |= narrow;
    }
}
