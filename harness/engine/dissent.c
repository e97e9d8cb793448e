#include "engine/dissent.h"

#include "explain/misread.h"

gint cw_dissent_pivot(const CwLab *lab, const CwReading *reading)
{
    CwPeerSet accepting = cw_answers_with(reading->answers, reading->asked, CW_ACCEPTED);

    if (accepting == 0)
        return -1;
    return (gint)(cw_peer_in(accepting, lab->pivot) ? lab->pivot : cw_peer_first(accepting));
}

static CwPeerSet answered(const CwReading *reading)
{
    return reading->asked & ~cw_answers_with(reading->answers, reading->asked, CW_NOT_RUN);
}

static CwPeerSet disagreeing(const CwReading *reading, guint pivot)
{
    CwPeerSet peers = 0;

    CW_EACH_PEER (peer, reading->asked)
        peers |= cw_readings_agree(reading, pivot, reading, peer) ? 0 : cw_peer_bit(peer);
    return peers;
}

CwPeerSet cw_dissent_peers(const CwLab *lab, const CwReading *reading)
{
    gint pivot = cw_dissent_pivot(lab, reading);
    CwPeerSet peers = pivot < 0 ? 0 : disagreeing(reading, (guint)pivot);

    return pivot < 0 || (peers == 0 && cw_reading_unread(reading, (guint)pivot) > 0)
               ? answered(reading)
               : peers;
}

static CwBlame *add_blame(const CwLab *lab, CwReading *reading, CwKind kind, CwPeerSet peers,
                          GPtrArray *blames)
{
    CwBlame *blame = cw_blame_new(lab, kind, CW_SIDE_DECODE, NULL, peers);
    gint pivot = cw_dissent_pivot(lab, reading);

    blame->reading = cw_reading_ref(reading);
    blame->pivot = pivot < 0 ? lab->pivot : (guint)pivot;
    blame->absolute |= pivot < 0;
    return cw_blames_add(blames, blame);
}

void cw_dissent_explain(CwLab *lab, CwReading *reading, CwPeerSet explained, GPtrArray *blames)
{
    gint pivot = cw_dissent_pivot(lab, reading);
    CwPeerSet peers = cw_dissent_peers(lab, reading);

    if (pivot >= 0 && cw_peer_in(peers, (guint)pivot)) {
        CwBlame *blame = add_blame(lab, reading, CW_KIND_SIZE, peers, blames);
        gsize length = g_bytes_get_size(reading->wire);

        blame->severity = CW_SEVERITY_WARNING;
        blame->remark = CW_REMARK_UNREAD;
        blame->absolute = TRUE;
        cw_blame_place(
            blame, peers,
            (CwExtent){ length - MIN(cw_reading_unread(reading, (guint)pivot), sizeof(guint64)),
                        length });
        return;
    }
    CW_EACH_PEER (peer, peers & ~explained) {
        const CwAnswer *answer = &reading->answers[peer];

        if (pivot < 0 || !cw_explain_reading(lab, reading, (guint)pivot, peer, blames))
            add_blame(lab, reading,
                      answer->outcome == CW_DIED ? cw_death_kind(answer) : CW_KIND_REJECTED,
                      cw_peer_bit(peer), blames);
    }
}
