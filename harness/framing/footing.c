#include "framing/footing.h"

enum {
    CONVINCING_FRAMES = 4,
    /* To overrule the suite takes more, unless the frames fill the stream exactly. */
    OVERRULING_FRAMES = 16,
    SHORT_FRAME = 4096,
    /* The longest frame that a search waits for, unless the capture has had longer ones. */
    MAX_AWAITED = 1024 * 1024,
    SEARCH_PATIENCE = 16 * 1024,
};

typedef enum {
    CHAIN_BREAKS, /* at something that is no frame */
    CHAIN_OPEN,   /* inside a frame */
    CHAIN_EXACT,  /* where the bytes end */
    CHAIN_LONG,   /* after as many frames as were asked for */
} ChainEnd;

/* Frames that follow each other. */
typedef struct {
    ChainEnd end;
    guint frames;
    gsize first_length, longest_later;
    gsize open_length; /* of the frame that it ends in; 0 if that is not known */
    gboolean repeats;  /* the first frame's id comes again */
} Chain;

static gboolean checks_ids(const CwRuler *ruler)
{
    return ruler->traffic.id.size && cw_oracle_cluster(ruler->oracle);
}

static gboolean is_plausible(const CwRuler *ruler, const CwUncut *uncut, gsize length)
{
    gint64 id;

    if (length < cw_field_end(&ruler->traffic.id))
        return FALSE;
    if (checks_ids(ruler))
        return !cw_ruler_id(ruler, uncut->bytes, uncut->length, &id) ||
               cw_oracle_knows(ruler->oracle, id) ||
               cw_traffic_ignores(&ruler->traffic, (guint64)id);
    /* Any run of zeros would pass for frames that have only a length. */
    return length > cw_field_end(&ruler->traffic.length);
}

static Chain follow(const CwRuler *ruler, const CwUncut *uncut, guint most)
{
    Chain chain = { .end = CHAIN_LONG };
    CwUncut rest = *uncut;
    gint64 first_id = 0;

    for (; chain.frames < most && rest.length > 0; chain.frames++) {
        CwMessage *message;
        gint64 length = cw_ruler_measure(ruler, &rest, SEARCH_PATIENCE, &message);
        gint64 id;

        if (length < 0 || (length > 0 && !is_plausible(ruler, &rest, (gsize)length))) {
            chain.end = CHAIN_BREAKS;
            return chain;
        }
        if (length == CW_MEASURE_MORE || (gsize)length > rest.length) {
            chain.end = CHAIN_OPEN;
            chain.open_length = (gsize)length;
            return chain;
        }
        if (chain.frames == 0) {
            chain.first_length = (gsize)length;
            cw_ruler_id(ruler, rest.bytes, rest.length, &first_id);
        } else if (cw_ruler_id(ruler, rest.bytes, rest.length, &id)) {
            chain.repeats |= id == first_id;
        }
        if (chain.frames > 0)
            chain.longest_later = MAX(chain.longest_later, (gsize)length);
        rest = cw_uncut_from(&rest, (gsize)length);
    }
    if (rest.length == 0)
        chain.end = CHAIN_EXACT;
    return chain;
}

static gboolean is_accepted(const CwRuler *ruler, const CwUncut *uncut, gsize length)
{
    return cw_ruler_decode(ruler, uncut->bytes, length).message != NULL;
}

typedef enum { REFUTED, UNDECIDED, CONFIRMED } Verdict;

/* A stray number can lead to a true frame by chance, so the first of a chain needs more proof. */
static gboolean looks_like_the_others(const CwRuler *ruler, const CwUncut *uncut,
                                      const Chain *chain, gboolean likely, gsize longest)
{
    gint64 id;
    gboolean has_id = cw_ruler_id(ruler, uncut->bytes, uncut->length, &id);
    gboolean usual_id = has_id && (chain->repeats || cw_oracle_knows(ruler->oracle, id));
    gboolean usual_length = chain->first_length <= 2 * MAX(longest, chain->longest_later);

    if (likely)
        return usual_id || usual_length || longest == 0;
    return usual_length && (usual_id || !has_id);
}

static Verdict judge_start(const CwRuler *ruler, const CwUncut *uncut, gboolean likely,
                           gsize longest)
{
    CwFraming framing = ruler->traffic.framing;
    gboolean self_checking = framing == CW_FRAMING_LENGTH || framing == CW_FRAMING_ADAPTER;
    gboolean has_codec = cw_oracle_cluster(ruler->oracle) != NULL;
    gsize awaited = likely && checks_ids(ruler) ? CW_SUSPECT_LENGTH : MAX(MAX_AWAITED, 2 * longest);
    Chain chain = follow(ruler, uncut, CONVINCING_FRAMES);
    gboolean may_wait = chain.end == CHAIN_OPEN && chain.open_length <= awaited;

    if (chain.frames == 0)
        return may_wait && !uncut->final ? UNDECIDED : REFUTED;
    if (likely && self_checking &&
        (chain.end == CHAIN_EXACT || (chain.end == CHAIN_LONG && checks_ids(ruler))) &&
        looks_like_the_others(ruler, uncut, &chain, likely, longest))
        return CONFIRMED;
    if (has_codec) {
        gboolean alone = chain.frames == 1 && chain.end == CHAIN_BREAKS && !likely;
        if (!alone && is_accepted(ruler, uncut, chain.first_length))
            return CONFIRMED;
        return likely && self_checking && may_wait && !uncut->final ? UNDECIDED : REFUTED;
    }
    if (chain.end == CHAIN_BREAKS || (chain.end == CHAIN_OPEN && !may_wait))
        return REFUTED;
    if (chain.end != CHAIN_LONG && !uncut->final)
        return UNDECIDED;
    if (chain.end == CHAIN_OPEN && chain.frames < 2 && !likely)
        return REFUTED;
    return looks_like_the_others(ruler, uncut, &chain, likely, longest) ? CONFIRMED : REFUTED;
}

/* Here every frame's end shows, so only the first piece is in doubt. */
static CwFooting find_by_delimiter(const CwRuler *ruler, const CwUncut *uncut, gboolean likely)
{
    CwMessage *message;
    gint64 length = cw_ruler_measure(ruler, uncut, 0, &message);

    if (length <= 0)
        return (CwFooting){ length < 0 || uncut->final ? uncut->length : 0, FALSE };
    if (likely && (!cw_oracle_cluster(ruler->oracle) || is_accepted(ruler, uncut, (gsize)length)))
        return (CwFooting){ 0, TRUE };
    return (CwFooting){ (gsize)length, TRUE };
}

CwFooting cw_footing_find(const CwRuler *ruler, const CwUncut *uncut, gboolean likely,
                          gsize longest)
{
    /* Each offset then costs a question, so the caller gets the chance to give up. */
    gsize end = cw_ruler_asks(ruler) ? MIN(uncut->length, SEARCH_PATIENCE) : uncut->length;

    if (ruler->traffic.framing == CW_FRAMING_DELIMITER)
        return find_by_delimiter(ruler, uncut, likely);
    for (gsize offset = 0; offset < end; offset++) {
        CwUncut rest = cw_uncut_from(uncut, offset);
        Verdict verdict = judge_start(ruler, &rest, likely && offset == 0, longest);
        if (verdict != REFUTED)
            return (CwFooting){ offset, verdict == CONFIRMED };
    }
    return (CwFooting){ end, FALSE };
}

/* The ruler of a sender whose length has `size` bytes, and whose numbers may be reversed. */
static CwRuler vary(const CwRuler *ruler, guint size, gboolean swap_length, gboolean swap_id)
{
    CwRuler other = *ruler;
    CwTraffic *traffic = &other.traffic;
    gsize end = cw_field_end(&traffic->length);

    if (traffic->id.offset >= end)
        traffic->id.offset = traffic->id.offset - traffic->length.size + size;
    if (traffic->length_add >= (gint64)end)
        traffic->length_add += (gint64)size - traffic->length.size;
    traffic->length.size = size;
    traffic->length.little_endian = !traffic->length.little_endian != !swap_length;
    traffic->id.little_endian = !traffic->id.little_endian != !swap_id;
    return other;
}

static Verdict judge_other(const CwRuler *other, const CwUncut *uncut, const Chain *stated)
{
    Chain chain = follow(other, uncut, G_MAXUINT);
    gboolean contested = stated->end == CHAIN_LONG || stated->end == CHAIN_EXACT;
    /* Any two bytes are a length, so with no id to check, a chain must be long and of short links.
     */
    gboolean weak = other->traffic.length.size <= 2 && !checks_ids(other);
    guint needed = checks_ids(other) ? CONVINCING_FRAMES : OVERRULING_FRAMES;

    if (chain.end == CHAIN_BREAKS)
        return REFUTED;
    if (!contested && uncut->final && chain.end == CHAIN_EXACT)
        return CONFIRMED;
    if (chain.frames >= (weak || contested ? OVERRULING_FRAMES * CONVINCING_FRAMES : needed) &&
        (!weak || MAX(chain.first_length, chain.longest_later) <= SHORT_FRAME))
        return CONFIRMED;
    return contested || uncut->final || uncut->length >= MAX_AWAITED ||
                   chain.open_length > CW_SUSPECT_LENGTH
               ? REFUTED
               : UNDECIDED;
}

static Verdict try_others(const CwRuler *ruler, const CwUncut *uncut, const Chain *stated,
                          CwRuler *other)
{
    const CwWireField *field = &ruler->traffic.length;
    const guint sizes[] = { field->size, 8, 4, 2 };
    gboolean any_width = !field->mask && stated->end != CHAIN_LONG;
    Verdict best = REFUTED;

    for (guint i = 0; i < (any_width ? G_N_ELEMENTS(sizes) : 1); i++) {
        if (i > 0 && sizes[i] == field->size)
            continue;
        for (guint swaps = i == 0 ? 1 : 0; swaps < 3 && sizes[i] > 1; swaps++) {
            *other = vary(ruler, sizes[i], swaps >= 1, swaps >= 2);
            best = MAX(best, judge_other(other, uncut, stated));
            if (best == CONFIRMED)
                return best;
        }
    }
    return best;
}

/* One sender's path may forget to convert the length, in a stream that is otherwise sound. */
static Verdict try_once(const CwRuler *ruler, const CwUncut *uncut, CwRuler *other)
{
    *other = vary(ruler, ruler->traffic.length.size, TRUE, FALSE);

    Chain first = follow(other, uncut, 1);
    if (first.frames == 0)
        return first.end == CHAIN_OPEN && first.open_length <= MAX_AWAITED && !uncut->final
                   ? UNDECIDED
                   : REFUTED;

    CwUncut rest = cw_uncut_from(uncut, first.first_length);
    Chain next = follow(ruler, &rest, 1);
    if (next.frames == 1 || (rest.length == 0 && uncut->final))
        return CONFIRMED;
    return next.end != CHAIN_BREAKS && next.open_length <= MAX_AWAITED && !uncut->final ? UNDECIDED
                                                                                        : REFUTED;
}

CwLengthVerdict cw_footing_judge_length(const CwRuler *ruler, const CwUncut *uncut,
                                        gboolean at_boundary, CwRuler *other)
{
    gsize header = cw_field_end(&ruler->traffic.length);
    gsize awaited = at_boundary ? CW_SUSPECT_LENGTH : MAX_AWAITED;
    Chain stated = follow(ruler, uncut, CONVINCING_FRAMES);
    CwMessage *message;
    gint64 length = cw_ruler_measure(ruler, uncut, 0, &message);
    gboolean suspect = length < 0 || length > CW_SUSPECT_LENGTH;

    if (stated.end == CHAIN_EXACT || (stated.frames > 0 && checks_ids(ruler)))
        return CW_LENGTH_AS_STATED;
    if (stated.end == CHAIN_OPEN && !uncut->final && stated.open_length <= awaited)
        return CW_LENGTH_UNDECIDED;
    if (length == (gint64)header && is_accepted(ruler, uncut, header))
        return CW_LENGTH_AS_STATED;

    Verdict always = try_others(ruler, uncut, &stated, other);
    if (always == CONFIRMED)
        return CW_LENGTH_OTHER;
    Verdict once = at_boundary && suspect ? try_once(ruler, uncut, other) : REFUTED;
    if (once == CONFIRMED)
        return CW_LENGTH_OTHER_ONCE;
    return always == UNDECIDED || once == UNDECIDED ? CW_LENGTH_UNDECIDED : CW_LENGTH_AS_STATED;
}
