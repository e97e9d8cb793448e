#include "explain/leak.h"

/* A hole is the doing of the field that it aligns; the rest of a text's buffer is that text's. */
static gint leak_site(const CwSurvey *survey, const CwMap *map, CwExtent run)
{
    guint count = survey->sites->len;
    gint at = cw_map_site_at(map, count, run.start);
    gint before = cw_map_site_before(map, count, run.start);
    gint after = cw_map_site_after(map, count, run.start);
    const CwShape *previous = before < 0 ? NULL : cw_survey_site(survey, (guint)before)->shape;

    if (at >= 0)
        return at;
    if (previous &&
        (after < 0 || previous->kind == CW_SHAPE_REAL ||
         (previous->kind == CW_SHAPE_BYTES && previous->extent != CW_FIXED)) &&
        (previous->kind != CW_SHAPE_REAL || previous->bits > 64 || after < 0))
        return before;
    /* The padding that ends a nested struct. */
    if (previous && previous->last && previous->depth > 1 &&
        !cw_shape_within(cw_survey_site(survey, (guint)after)->shape, previous->parent))
        return before;
    return after;
}

void cw_explain_leaks(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    const guint8 *marks = survey->base->marks[peer];
    const CwMap *map = cw_survey_map(survey, peer);
    gboolean found = FALSE;

    for (gsize at = 0; at < map->length; at++) {
        CwExtent run = { at, at };

        /* A checksum over stale bytes changes with them. */
        while (run.end < map->length && marks[run.end] & CW_BYTE_STALE &&
               !(map->marks[run.end] & CW_MAP_SHARED))
            run.end++;
        if (run.end == at && (found || at + 1 < map->length))
            continue;

        CwBlame *blame = cw_blame_new_at(survey, CW_KIND_UNINITIALISED, CW_SIDE_ENCODE,
                                         run.end > at ? leak_site(survey, map, run) : -1,
                                         survey->base, cw_peer_bit(peer));
        blame->located = 0;
        if (run.end > at)
            cw_blame_place(blame, cw_peer_bit(peer), run);
        cw_blames_add(blames, blame);
        found = TRUE;
        at = run.end;
    }
}

void cw_explain_probe_leaks(const CwSurvey *survey, CwPeerSet peers, GPtrArray *blames)
{
    for (guint site = 0; site < survey->sites->len; site++) {
        const GPtrArray *probes = cw_survey_site(survey, site)->probes;

        for (guint i = 0; i < probes->len; i++) {
            CwPeerSet leaking = 0;

            CW_EACH_PEER (peer, peers)
                leaking |= cw_trial_leaks(probes->pdata[i], peer) ? cw_peer_bit(peer) : 0;
            if (leaking == 0)
                continue;

            g_autoptr(CwSurvey) closer = cw_survey_new(survey->lab, probes->pdata[i], NULL);
            CW_EACH_PEER (peer, leaking)
                cw_explain_leaks(closer, peer, blames);
            break;
        }
    }
}
