#include "engine/inquiry.h"

#include "base/words.h"
#include "explain/attribute.h"
#include "peer/flat.h"

enum { MOST_SEEDS = 16 };

CwInquiry *cw_inquiry_new(CwCluster *cluster, CwMessage *message, gboolean by_value)
{
    CwInquiry *inquiry = g_new0(CwInquiry, 1);

    inquiry->lab = cw_lab_new(cluster, message, by_value);
    inquiry->blames = cw_blames_new();
    inquiry->reach = g_malloc0(message->node_count);
    inquiry->seeds = cw_value_array_new();
    inquiry->samples = cw_value_array_new();
    inquiry->notes = g_ptr_array_new_with_free_func(g_free);
    return inquiry;
}

void cw_inquiry_free(CwInquiry *inquiry)
{
    if (!inquiry)
        return;
    g_ptr_array_unref(inquiry->notes);
    g_ptr_array_unref(inquiry->samples);
    g_ptr_array_unref(inquiry->seeds);
    g_ptr_array_unref(inquiry->blames);
    g_free(inquiry->reach);
    cw_lab_free(inquiry->lab);
    g_free(inquiry);
}

void cw_inquiry_note(CwInquiry *inquiry, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cw_words_add_once(inquiry->notes, note);
}

void cw_inquiry_add_seed(CwInquiry *inquiry, const CwValue *value)
{
    if (inquiry->seeds->len < MOST_SEEDS && inquiry->lab->message->encoders != 0)
        g_ptr_array_add(inquiry->seeds, cw_flat_complete(inquiry->lab->message->shape, value));
}

void cw_inquiry_count(CwInquiry *inquiry, const CwTrial *trial)
{
    gboolean through = FALSE;

    CW_EACH_PEER (peer, trial->holders) {
        through |= cw_trial_got_through(trial, peer);
        if (trial->readings[peer]) {
            inquiry->senders |= cw_peer_bit(peer);
            inquiry->receivers |= trial->readings[peer]->asked |
                                  (inquiry->lab->message->decoders ? 0 : cw_peer_bit(peer));
        }
    }
    inquiry->cases += through ? 1 : 0;
}

static gboolean writes_the_same(const CwTrial *first, const CwTrial *again)
{
    CW_EACH_PEER (peer, again->holders) {
        GBytes *before = cw_trial_wire(first, peer);
        GBytes *after = cw_trial_wire(again, peer);

        if (before && after && !first->marks[peer] && !again->marks[peer] &&
            !g_bytes_equal(before, after))
            return FALSE;
    }
    return TRUE;
}

static gboolean needs_confirming(const CwBlame *blame)
{
    /* The lab has confirmed deaths, and repeats the encodings of a leak. */
    return blame->trial && !blame->truth && !blame->absolute;
}

gboolean cw_inquiry_confirm(CwInquiry *inquiry, GPtrArray *blames)
{
    CwLab *lab = inquiry->lab;
    g_autoptr(GPtrArray) repeats = cw_trial_array_new();
    gboolean was_volatile = lab->is_volatile;

    for (guint i = 0; i < blames->len; i++) {
        const CwBlame *blame = blames->pdata[i];
        CwTrial *again = needs_confirming(blame)
                             ? cw_trial_new(lab, cw_value_ref(blame->trial->value), FALSE)
                             : NULL;

        if (again) {
            again->holders &= blame->peers | cw_peer_bit(blame->pivot);
            g_ptr_array_add(repeats, again);
        }
    }
    lab->fresh = repeats->len > 0;
    cw_trials_run(lab, repeats);

    for (guint i = blames->len, place = repeats->len; i-- > 0;) {
        const CwBlame *blame = blames->pdata[i];
        const CwTrial *again = needs_confirming(blame) ? repeats->pdata[--place] : NULL;

        if (!again)
            continue;
        lab->is_volatile |= !writes_the_same(blame->trial, again);
        if (lab->is_volatile != was_volatile || cw_trial_symptoms(lab, again, NULL) != 0 ||
            cw_trial_symptoms(lab, blame->trial, NULL) == 0 || lab->is_volatile || lab->has_native)
            continue;
        g_ptr_array_add(
            lab->failures,
            g_strdup_printf(
                "%s: what the codec does depends on the messages before, so it cannot be compared\n"
                "hint: reset its state in the adapter's encode and decode functions",
                lab->message->name));
        g_ptr_array_remove_index(blames, i);
    }
    return lab->is_volatile == was_volatile;
}

void cw_inquiry_examine(CwInquiry *inquiry, CwTrial *trial, GPtrArray *blames)
{
    g_autoptr(GPtrArray) found = cw_blames_new();

    do {
        g_ptr_array_set_size(found, 0);
        cw_trial_run(inquiry->lab, trial);
        if (cw_trial_symptoms(inquiry->lab, trial, NULL) != 0)
            cw_explain_trial(inquiry->lab, trial, found);
    } while (!cw_inquiry_confirm(inquiry, found));
    cw_blames_move(blames, found, NULL);
}
