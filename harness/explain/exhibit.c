#include "explain/exhibit.h"

#include "compare/difference.h"
#include "peer/death.h"
#include "type/format.h"

/* Captures hold credentials and environments, so less of them is shown. */
enum { LONGEST_VALUE = 60, CONTEXT = 64, CAPTURED_CONTEXT = 8 };

void cw_exhibit_prepare(CwLab *lab, CwBlame *blame)
{
    gboolean aside = lab->aside;

    /* A hang is not worth waiting for again. */
    if (blame->kind == CW_KIND_HANG)
        return;
    lab->aside = TRUE;
    if (blame->trial)
        cw_trial_cross(lab, blame->trial);
    if (blame->reading)
        cw_reading_run(lab, blame->reading, lab->peers);
    lab->aside = aside;
}

CwPeerSet cw_exhibit_peers(const CwBlame *blame)
{
    return blame->peers | (blame->trial ? blame->trial->holders : 0) |
           (blame->reading ? blame->reading->asked : 0);
}

/* The reading that shows a decoder's fault: the bytes that all were given. */
static const CwReading *common_reading(const CwBlame *blame)
{
    if (!blame->trial)
        return blame->reading;
    CW_EACH_PEER (peer, blame->peers & blame->trial->holders)
        if (blame->side & CW_SIDE_ENCODE ||
            blame->trial->readings[peer] != blame->trial->readings[blame->pivot])
            return NULL;
    return blame->trial->readings[blame->pivot];
}

static const CwValue *example_value(const CwBlame *blame)
{
    if (blame->expected || blame->trial)
        return blame->expected ? blame->expected : blame->trial->value;
    return blame->reading ? cw_reading_value(blame->reading, blame->pivot) : NULL;
}

static char *format_field(const CwBlame *blame, const CwValue *message)
{
    const CwValue *part = message && blame->field ? cw_value_at(message, &blame->path) : NULL;

    return part ? cw_format_value(blame->field, part, LONGEST_VALUE) : NULL;
}

static char *describe_answer(const CwLab *lab, const CwAnswer *answer, guint peer)
{
    if (answer->outcome == CW_DIED)
        return cw_death_describe(cw_cluster_peer(lab->cluster, peer), answer->payload);
    return answer->outcome == CW_REFUSED ? g_strdup("refuses it") : NULL;
}

static char *describe_reading(const CwLab *lab, const CwBlame *blame, const CwReading *reading,
                              guint peer)
{
    g_autofree char *text = format_field(blame, cw_reading_value(reading, peer));

    if (reading->answers[peer].outcome != CW_ACCEPTED)
        return describe_answer(lab, &reading->answers[peer], peer);
    if (text && blame->kind != CW_KIND_CRASH && blame->kind != CW_KIND_HANG)
        return g_strconcat("reads ", text, NULL);
    if (cw_reading_unread(reading, peer) > 0)
        return g_strdup_printf("leaves %zu of %zu bytes unread", cw_reading_unread(reading, peer),
                               g_bytes_get_size(reading->wire));
    return g_strdup("accepts it");
}

static void set_bytes(CwGroup *group, GBytes *wire, const CwExtent *extent, gsize context)
{
    gsize length = 0;
    const guint8 *bytes = g_bytes_get_data(wire, &length);

    group->located = extent && extent->start <= extent->end && extent->end <= length;
    group->offset = group->located ? extent->start : 0;
    group->size = group->located ? cw_extent_size(*extent) : 0;
    cw_group_set_excerpt(group, bytes, length, context);
}

/* Where no field is blamed, the stretch in which a blamed peer's bytes are not the pivot's. */
static gboolean find_difference(const CwBlame *blame, CwExtent *extent)
{
    GBytes *ours = blame->trial ? cw_trial_wire(blame->trial, blame->pivot) : NULL;
    GBytes *theirs = blame->trial ? cw_trial_wire(blame->trial, cw_peer_first(blame->peers)) : NULL;

    if (!ours || !theirs || g_bytes_get_size(ours) != g_bytes_get_size(theirs))
        return FALSE;

    const guint8 *one = g_bytes_get_data(ours, NULL);
    const guint8 *other = g_bytes_get_data(theirs, NULL);
    *extent = (CwExtent){ G_MAXSIZE, 0 };
    for (gsize at = 0; at < g_bytes_get_size(ours); at++)
        if (one[at] != other[at])
            *extent = (CwExtent){ MIN(extent->start, at), at + 1 };
    return extent->end > 0;
}

static gboolean bytes_equal(GBytes *left, GBytes *right)
{
    return left && right ? g_bytes_equal(left, right) : left == right;
}

/* Other faults may lie in the excerpt, so where the field is known, only its own bytes count. */
static gboolean groups_agree(const CwGroup *left, const CwGroup *right)
{
    if (left->label || g_strcmp0(left->outcome, right->outcome) != 0 ||
        left->located != right->located)
        return FALSE;
    if (!left->located)
        return bytes_equal(left->excerpt, right->excerpt);

    gsize start = left->offset - left->excerpt_offset;
    gsize size = MIN(
        left->size, MIN(g_bytes_get_size(left->excerpt), g_bytes_get_size(right->excerpt)) - start);
    return left->offset == right->offset && left->size == right->size &&
           (size == 0 ||
            memcmp((const guint8 *)g_bytes_get_data(left->excerpt, NULL) + start,
                   (const guint8 *)g_bytes_get_data(right->excerpt, NULL) + start, size) == 0);
}

static void add_spans(const CwBlame *blame, CwGroup *group, guint peer)
{
    for (guint i = 0; blame->neighbours && group->excerpt && i < blame->neighbours->len; i++) {
        const CwNeighbour *neighbour = &g_array_index(blame->neighbours, CwNeighbour, i);

        if (neighbour->peer == peer && neighbour->extent.end > group->excerpt_offset &&
            neighbour->extent.start < group->excerpt_offset + g_bytes_get_size(group->excerpt))
            cw_group_add_span(group, neighbour->shape->path, neighbour->extent.start,
                              cw_extent_size(neighbour->extent));
    }
}

static char *describe_outcome(const CwLab *lab, const CwBlame *blame, guint peer)
{
    const CwReading *reading = common_reading(blame);
    const CwTrial *trial = blame->trial;

    if (blame->death)
        return cw_death_describe(cw_cluster_peer(lab->cluster, peer), blame->death);
    if (reading)
        return describe_reading(lab, blame, reading, peer);
    if (!trial)
        return NULL;
    if (!cw_peer_in(trial->holders, peer))
        return g_strdup("cannot hold it");
    if (blame->kind == CW_KIND_UNINITIALISED)
        return cw_peer_in(blame->peers, peer) ? g_strdup("sends stale memory") : NULL;
    if (cw_trial_death(trial, peer))
        return describe_answer(lab, cw_trial_death(trial, peer), peer);
    return describe_answer(lab, &trial->encodings[peer], peer);
}

static void add_group(const CwLab *lab, const CwBlame *blame, guint peer, CwFinding *finding)
{
    const CwReading *reading = common_reading(blame);
    guint source = reading && !cw_peer_in(blame->located, peer) ? blame->pivot : peer;
    GBytes *wire = blame->trial ? cw_trial_wire(blame->trial, peer) : NULL;
    CwGroup *group = cw_finding_add_group(finding);
    CwExtent extent = blame->extents[source];
    gboolean located =
        cw_peer_in(blame->located, source) || (!blame->field && find_difference(blame, &extent));

    if (reading || wire)
        set_bytes(group, reading ? reading->wire : wire, located ? &extent : NULL,
                  blame->origin ? CAPTURED_CONTEXT : CONTEXT);
    group->outcome = describe_outcome(lab, blame, peer);
    add_spans(blame, group, source);
    for (guint i = 0; i + 1 < finding->groups->len; i++) {
        if (groups_agree(finding->groups->pdata[i], group)) {
            group = finding->groups->pdata[i];
            g_ptr_array_remove_index(finding->groups, finding->groups->len - 1);
            break;
        }
    }
    cw_targets_add(&group->targets, cw_cluster_peer(lab->cluster, peer)->name);
}

/* What a receiver does with a sender's bytes, if that is not what the pivot does with its own. */
static char *describe_effect(const CwLab *lab, const CwBlame *blame, guint sender, guint receiver)
{
    const CwReading *own = blame->trial->readings[blame->pivot];
    const CwReading *reading = blame->trial->readings[sender];

    if (!own || !reading || cw_readings_agree(own, blame->pivot, reading, receiver))
        return NULL;

    const char *from = cw_cluster_peer(lab->cluster, sender)->name;
    const char *to = cw_cluster_peer(lab->cluster, receiver)->name;
    const CwValue *expected = cw_reading_value(own, blame->pivot);
    const CwValue *got = cw_reading_value(reading, receiver);
    if (!expected || !got) {
        g_autofree char *answer = describe_answer(lab, &reading->answers[receiver], receiver);

        return g_strdup_printf("from %s, %s %s", from, to, answer ? answer : "accepts it");
    }

    g_autoptr(GArray) differences = cw_differences(own->shape, expected, got, receiver);
    g_autofree char *right = format_field(blame, expected);
    g_autofree char *wrong = format_field(blame, got);
    gboolean own_field = wrong && g_strcmp0(right, wrong) != 0;
    guint others = differences->len - MIN(differences->len, own_field ? 1U : 0U);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "from %s, %s ", from, to);
    if (own_field)
        g_string_append_printf(text, "reads %s%s", wrong, others > 0 ? " and " : "");
    if (others > 0)
        g_string_append_printf(text, "misreads %u other field%s", others, others > 1 ? "s" : "");
    if (!own_field && others == 0)
        g_string_append_printf(text, "leaves %zu bytes unread",
                               cw_reading_unread(reading, receiver));
    return g_string_free(text, FALSE);
}

/* For a fault that needs no second peer to show. */
static const char *effect_alone(const CwBlame *blame)
{
    gboolean decoding = blame->side == CW_SIDE_DECODE;

    if (blame->kind == CW_KIND_UNINITIALISED)
        return "whatever the sender's memory held is disclosed, and equal messages differ";
    if (blame->kind == CW_KIND_CRASH || blame->kind == CW_KIND_HANG)
        return decoding ? "the sender sees nothing wrong, and the receiver stops"
                        : "the sender stops, and the receiver gets nothing";
    if (blame->remark == CW_REMARK_ACCEPTS_BAD)
        return "the receiver acts on a malformed message";
    if (blame->remark == CW_REMARK_UNREAD)
        return "the receiver never sees what the sender put in those bytes";
    if (blame->kind == CW_KIND_REJECTED)
        return decoding ? "the sender sees nothing wrong, and the receiver drops the message"
                        : "the message is never sent";
    if (decoding)
        return "the bytes are sound, but the receiver does not get what was sent";
    return blame->truth ? "a peer that follows the vector cannot read what is sent, nor be read"
                        : "receivers get other bytes, depending on the sender";
}

static char *describe_effects(const CwLab *lab, const CwBlame *blame)
{
    if (!blame->trial || blame->truth || common_reading(blame) ||
        blame->kind == CW_KIND_UNINITIALISED || (blame->peers & ~cw_peer_bit(blame->pivot)) == 0)
        return g_strdup(effect_alone(blame));

    guint peer = cw_peer_first(blame->peers & ~cw_peer_bit(blame->pivot));
    g_autofree char *there = describe_effect(lab, blame, blame->pivot, peer);
    g_autofree char *back = describe_effect(lab, blame, peer, blame->pivot);
    if (there && back)
        return g_strconcat(there, "; ", back, NULL);
    if (there || back)
        return g_strdup(there ? there : back);
    if (!blame->trial->readings[peer] || lab->message->decoders == 0 || blame->absolute)
        return g_strdup(effect_alone(blame));
    return g_strdup("these decoders read both forms alike, but other implementations, hashes and "
                    "signatures see other bytes");
}

void cw_exhibit_show(const CwLab *lab, const CwBlame *blame, CwFinding *finding)
{
    g_autofree char *value = format_field(blame, example_value(blame));

    if (value) {
        g_autofree char *path = cw_format_path(lab->message->shape, &blame->path);

        finding->example =
            g_strdup_printf("%s = %s", path[0] != '\0' ? path : lab->message->name, value);
    }
    if (blame->truth) {
        CwGroup *group = cw_finding_add_group(finding);

        group->label = g_strdup("vector");
        set_bytes(group, blame->truth, blame->truth_extent.end > 0 ? &blame->truth_extent : NULL,
                  CAPTURED_CONTEXT);
    }
    CW_EACH_PEER (peer, cw_exhibit_peers(blame))
        add_group(lab, blame, peer, finding);
    finding->effect = describe_effects(lab, blame);
    if (blame->trial && blame->kind != CW_KIND_UNINITIALISED && !blame->truth)
        CW_EACH_PEER (peer, blame->peers & ~cw_peer_bit(blame->pivot))
            if (blame->trial->readings[blame->pivot] &&
                !cw_readings_agree(blame->trial->readings[blame->pivot], blame->pivot,
                                   blame->trial->readings[blame->pivot], peer))
                finding->side |= CW_SIDE_DECODE;
}

gboolean cw_exhibit_fails(const CwLab *lab, const CwBlame *blame, guint sender, guint receiver)
{
    const CwTrial *trial = blame->trial;
    gboolean sender_blamed = cw_peer_in(blame->peers, sender);

    if (!trial || blame->truth || blame->kind == CW_KIND_UNINITIALISED ||
        !trial->readings[blame->pivot] || !cw_peer_in(lab->message->decoders, receiver))
        return (blame->side & CW_SIDE_ENCODE && sender_blamed &&
                (blame->absolute || !cw_peer_in(blame->peers, receiver))) ||
               (blame->side & CW_SIDE_DECODE && cw_peer_in(blame->peers, receiver));
    if (!trial->readings[sender])
        return sender_blamed && cw_peer_in(trial->holders, sender);
    return trial->readings[sender]->answers[receiver].outcome == CW_DIED ||
           !cw_readings_agree(trial->readings[blame->pivot], blame->pivot, trial->readings[sender],
                              receiver);
}
