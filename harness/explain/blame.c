#include "explain/blame.h"

enum { NEIGHBOURHOOD = 64 };

CwBlame *cw_blame_new(const CwLab *lab, CwKind kind, CwSide side, const CwPath *path,
                      CwPeerSet peers)
{
    CwBlame *blame = g_new0(CwBlame, 1);

    blame->kind = kind;
    blame->severity = CW_SEVERITY_ERROR;
    blame->side = side;
    blame->peers = peers;
    blame->pivot = lab->pivot;
    blame->absolute =
        kind == CW_KIND_CRASH || kind == CW_KIND_HANG || kind == CW_KIND_UNINITIALISED;
    blame->count = 1;
    if (path) {
        blame->path = *path;
        blame->field = cw_shape_at(lab->message->shape, path);
    }
    return blame;
}

void cw_blame_free(CwBlame *blame)
{
    if (!blame)
        return;
    cw_trial_unref(blame->trial);
    cw_reading_unref(blame->reading);
    cw_value_unref(blame->expected);
    g_bytes_unref(blame->truth);
    g_bytes_unref(blame->death);
    g_clear_pointer(&blame->neighbours, g_array_unref);
    g_free(blame->origin);
    g_free(blame);
}

void cw_blame_place(CwBlame *blame, CwPeerSet peers, CwExtent extent)
{
    CW_EACH_PEER (peer, peers)
        blame->extents[peer] = extent;
    blame->located |= peers;
}

static void add_neighbours(CwBlame *blame, const CwSurvey *survey, guint peer)
{
    const CwMap *map = cw_survey_map(survey, peer);
    CwExtent own = blame->extents[peer];
    gsize length = g_bytes_get_size(cw_trial_wire(blame->trial, peer));

    for (guint site = 0; site < survey->sites->len; site++) {
        const CwPiece *piece = cw_map_piece(map, site);
        CwNeighbour neighbour = { peer, cw_survey_site(survey, site)->shape, { 0, 0 } };

        if (!piece || cw_path_equal(&cw_survey_site(survey, site)->path, &blame->path))
            continue;

        /* What follows the field has moved by as much as the example is longer than the base. */
        gsize moved = piece->extent.start >= own.start ? length - map->length : 0;
        neighbour.extent = (CwExtent){ piece->extent.start + moved, piece->extent.end + moved };
        if (neighbour.extent.end <= length && neighbour.extent.end + NEIGHBOURHOOD > own.start &&
            neighbour.extent.start < own.end + NEIGHBOURHOOD)
            g_array_append_val(blame->neighbours, neighbour);
    }
}

CwBlame *cw_blame_new_at(const CwSurvey *survey, CwKind kind, CwSide side, gint site,
                         const CwTrial *trial, CwPeerSet peers)
{
    CwBlame *blame =
        cw_blame_new(survey->lab, kind, side,
                     site < 0 ? NULL : &cw_survey_site(survey, (guint)site)->path, peers);

    blame->trial = cw_trial_ref(trial);
    blame->pivot = cw_trial_pivot(survey->lab, trial);
    blame->neighbours = g_array_new(FALSE, FALSE, sizeof(CwNeighbour));
    CW_EACH_PEER (peer, site < 0 ? 0 : trial->holders) {
        if (cw_survey_locate(survey, (guint)site, trial, peer, &blame->extents[peer])) {
            blame->located |= cw_peer_bit(peer);
            add_neighbours(blame, survey, peer);
        }
    }
    return blame;
}

const char *cw_blame_field(const CwBlame *blame)
{
    return blame->field ? blame->field->path : "";
}

GPtrArray *cw_blames_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)cw_blame_free);
}

static void merge(CwBlame *kept, const CwBlame *blame)
{
    kept->count += blame->count;
    if (blame->severity < kept->severity)
        return;
    /* Where a vector has shown the pivot itself to be wrong, differing from it is no fault. */
    if (kept->absolute && !blame->absolute && cw_peer_in(kept->peers, blame->pivot))
        return;
    if (kept->trial == blame->trial && kept->reading == blame->reading)
        CW_EACH_PEER (peer, blame->located & blame->peers & ~kept->peers)
            cw_blame_place(kept, cw_peer_bit(peer), blame->extents[peer]);
    kept->peers |= blame->peers;
    kept->side |= blame->side;
}

CwBlame *cw_blames_add(GPtrArray *blames, CwBlame *blame)
{
    for (guint i = 0; i < blames->len; i++) {
        CwBlame *kept = blames->pdata[i];

        if (kept->kind != blame->kind || !g_str_equal(cw_blame_field(kept), cw_blame_field(blame)))
            continue;
        if (blame->severity > kept->severity ||
            (blame->severity == kept->severity && blame->absolute && !kept->absolute)) {
            blames->pdata[i] = blame;
            blame = kept;
            kept = blames->pdata[i];
        }
        merge(kept, blame);
        cw_blame_free(blame);
        return kept;
    }
    g_ptr_array_add(blames, blame);
    return blame;
}

void cw_blames_move(GPtrArray *blames, GPtrArray *from, const char *origin)
{
    for (guint i = 0; i < from->len; i++) {
        CwBlame *blame = g_steal_pointer(&from->pdata[i]);

        if (blame && !blame->origin)
            blame->origin = g_strdup(origin);
        if (blame)
            cw_blames_add(blames, blame);
    }
    g_ptr_array_set_size(from, 0);
}

static gboolean supersedes(const CwBlame *exact, const CwBlame *vague)
{
    if (exact == vague || exact->severity < vague->severity || exact->kind == CW_KIND_CRASH ||
        exact->kind == CW_KIND_HANG || exact->kind == CW_KIND_UNINITIALISED || !vague->field ||
        !g_str_equal(cw_blame_field(exact), cw_blame_field(vague)))
        return FALSE;
    if (vague->kind == CW_KIND_REJECTED || vague->severity < exact->severity)
        return TRUE;
    if (vague->kind == CW_KIND_VALUE)
        return exact->kind != CW_KIND_REJECTED && exact->kind != CW_KIND_PADDING;
    return (vague->kind == CW_KIND_SIGNEDNESS && exact->kind == CW_KIND_RANGE) ||
           (exact->kind == CW_KIND_SIZE &&
            (vague->kind == CW_KIND_RANGE || vague->kind == CW_KIND_PADDING)) ||
           (exact->kind == CW_KIND_FLOAT_FORMAT &&
            (vague->kind == CW_KIND_PADDING || vague->kind == CW_KIND_RANGE));
}

void cw_blames_tidy(GPtrArray *blames)
{
    for (guint i = blames->len; i-- > 0;) {
        CwBlame *vague = blames->pdata[i];

        for (guint j = 0; j < blames->len; j++)
            if (supersedes(blames->pdata[j], vague))
                vague->peers &= ~((const CwBlame *)blames->pdata[j])->peers;
        if (vague->peers == 0)
            g_ptr_array_remove_index(blames, i);
    }
}

CwPeerSet cw_blames_shifted(const GPtrArray *blames)
{
    CwPeerSet peers = 0;

    for (guint i = 0; i < blames->len; i++) {
        const CwBlame *blame = blames->pdata[i];

        if ((blame->kind == CW_KIND_SIZE || blame->kind == CW_KIND_PADDING) &&
            blame->severity == CW_SEVERITY_ERROR)
            peers |= blame->peers;
    }
    return peers;
}

CwPeerSet cw_blames_peers(const GPtrArray *blames)
{
    CwPeerSet peers = 0;

    for (guint i = 0; i < blames->len; i++) {
        const CwBlame *blame = blames->pdata[i];

        peers |= blame->severity == CW_SEVERITY_ERROR ? blame->peers : 0;
    }
    return peers;
}

CwPeerSet cw_blames_unsettled(const GPtrArray *blames)
{
    CwPeerSet peers = cw_blames_shifted(blames);

    for (guint i = 0; i < blames->len; i++) {
        const CwBlame *blame = blames->pdata[i];

        if (blame->severity == CW_SEVERITY_ERROR &&
            (!blame->field || blame->kind == CW_KIND_CRASH || blame->kind == CW_KIND_HANG ||
             blame->kind == CW_KIND_UNINITIALISED || blame->kind == CW_KIND_DROPPED))
            peers |= blame->peers;
    }
    return peers;
}

CwPeerSet cw_blames_on(const GPtrArray *blames, const CwShape *field)
{
    CwPeerSet peers = 0;

    for (guint i = 0; i < blames->len; i++) {
        const CwBlame *blame = blames->pdata[i];

        peers |= blame->field == field && blame->severity == CW_SEVERITY_ERROR ? blame->peers : 0;
    }
    return peers;
}
