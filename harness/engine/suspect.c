#include "engine/suspect.h"

#include "compare/difference.h"
#include "compare/relation.h"
#include "engine/dissent.h"
#include "explain/attribute.h"
#include "explain/misread.h"
#include "explain/probe.h"
#include "peer/death.h"
#include "peer/flat.h"

enum {
    MOST_EXPLAINED = 16, /* patterns of one message, unless a peer has no finding yet */
    MOST_SCREENED = 512, /* messages that are searched for a second fault in the encoders */
};

struct CwDossier {
    CwInquiry *inquiry;
    CwLab *lab;
    GHashTable *patterns; /* to an array of places in the inquiry's blames */
    guint explained, screened;
};

CwDossier *cw_dossier_new(CwInquiry *inquiry)
{
    CwDossier *dossier = g_new0(CwDossier, 1);

    dossier->inquiry = inquiry;
    dossier->lab = inquiry->lab;
    dossier->patterns = g_hash_table_new_full(
        g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, (GDestroyNotify)g_array_unref);
    return dossier;
}

void cw_dossier_free(CwDossier *dossier)
{
    if (!dossier)
        return;
    g_hash_table_unref(dossier->patterns);
    g_free(dossier);
}

static void append_number(GByteArray *pattern, guint64 number)
{
    g_byte_array_append(pattern, (const guint8 *)&number, sizeof number);
}

/* What a message's symptoms are, apart from its values. All that follows a shift is left out. */
static GBytes *pattern_of(const CwDossier *dossier, const CwSuspect *suspect,
                          const CwReading *reading)
{
    GByteArray *pattern = g_byte_array_new();
    gint pivot = cw_dissent_pivot(dossier->lab, reading);
    CwPeerSet symptoms = cw_dissent_peers(dossier->lab, reading);

    append_number(pattern, (guint64)pivot);
    append_number(pattern, symptoms);
    append_number(pattern, suspect->recoded_apart & ~symptoms);
    CW_EACH_PEER (peer, symptoms & ~cw_blames_shifted(dossier->inquiry->blames)) {
        const CwValue *value = pivot < 0 ? NULL : cw_reading_value(reading, peer);
        g_autoptr(GArray) differences =
            value ? cw_differences(reading->shape, cw_reading_value(reading, (guint)pivot), value,
                                   peer)
                  : NULL;
        const CwShape *last = NULL;

        append_number(pattern, reading->answers[peer].outcome);
        for (guint i = 0; differences && i < differences->len; i++) {
            const CwDifference *difference = &g_array_index(differences, CwDifference, i);

            if (difference->shape != last)
                append_number(pattern,
                              (guint64)difference->shape->index << 8 |
                                  cw_relation_kind(cw_relate_values(
                                      difference->shape, difference->left, difference->right)));
            last = difference->shape;
        }
    }
    return g_byte_array_free_to_bytes(pattern);
}

/* Encoders see members that no value holds, so their bytes can differ where the values' do not. */
static void compare_recodings(const CwDossier *dossier, const CwSuspect *suspect,
                              const CwReading *reading, GPtrArray *found)
{
    CwLab *lab = dossier->lab;
    guint pivot = (guint)cw_dissent_pivot(lab, reading);
    g_autoptr(CwTrial) trial =
        cw_trial_new(lab, cw_value_ref(cw_reading_value(reading, pivot)), FALSE);
    CwAnswer *again = cw_answers_new(lab);
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(CwQuestion));

    trial->holders = (suspect->recoded_apart | cw_peer_bit(pivot)) & lab->message->encoders;
    g_array_append_val(questions, ((CwQuestion){ CW_OP_RECODE | CW_FILL_ZERO, suspect->wire,
                                                 trial->holders, trial->encodings, NULL }));
    cw_lab_ask(lab, questions);
    g_array_index(questions, CwQuestion, 0).answers = again;
    lab->fresh = TRUE;
    cw_lab_ask(lab, questions);
    CW_EACH_PEER (peer, trial->holders)
        lab->is_volatile |= cw_trial_wire(trial, peer) && again[peer].outcome == CW_ACCEPTED &&
                            !g_bytes_equal(again[peer].payload, cw_trial_wire(trial, peer));
    cw_answers_free(again, trial->peer_count);

    CW_EACH_PEER (peer, trial->holders) {
        const CwAnswer *answer = &trial->encodings[peer];
        CwKind kind =
            answer->outcome == trial->encodings[pivot].outcome ? CW_KIND_VALUE : CW_KIND_REJECTED;

        if (answer->outcome != CW_DIED &&
            (answer->outcome == CW_NOT_RUN || cw_trial_wires_agree(trial, pivot, peer) ||
             trial->encodings[pivot].outcome == CW_DIED ||
             (kind == CW_KIND_VALUE && (lab->is_volatile || lab->by_value || lab->has_native))))
            continue;

        CwBlame *blame =
            cw_blame_new(lab, answer->outcome == CW_DIED ? cw_death_kind(answer) : kind,
                         CW_SIDE_ENCODE, NULL, cw_peer_bit(peer));
        blame->trial = cw_trial_ref(trial);
        blame->pivot = pivot;
        cw_blames_add(found, blame);
    }
}

static CwTrial *trial_of(const CwDossier *dossier, const CwReading *reading)
{
    gint pivot = cw_dissent_pivot(dossier->lab, reading);

    if (pivot < 0 || dossier->lab->message->encoders == 0)
        return NULL;
    return cw_trial_new(dossier->lab,
                        cw_flat_complete(reading->shape, cw_reading_value(reading, (guint)pivot)),
                        FALSE);
}

static void explain(const CwDossier *dossier, const CwSuspect *suspect, CwReading *reading,
                    GPtrArray *found)
{
    CwLab *lab = dossier->lab;
    guint pivot = lab->pivot;
    g_autoptr(CwTrial) trial = trial_of(dossier, reading);
    CwPeerSet misreading = cw_dissent_peers(lab, reading);

    /* The encoders tell best where a field is wider, and whether they share a decoder's fault. */
    if (trial) {
        lab->pivot = (guint)cw_dissent_pivot(lab, reading);
        /* A value that is rebuilt without its opaque members may be one that no encoder can take.
         */
        trial->generated = reading->shape->has_unfollowed;
        cw_inquiry_examine(dossier->inquiry, trial, found);
        lab->pivot = pivot;
    }

    CwPeerSet explained = cw_blames_shifted(found) | cw_blames_shifted(dossier->inquiry->blames);
    CW_EACH_PEER (peer, misreading)
        if (reading->answers[peer].outcome != CW_ACCEPTED)
            explained |= cw_blames_peers(found) & cw_peer_bit(peer);
    cw_dissent_explain(lab, reading, explained, found);
    if (trial && suspect->recoded_apart & ~misreading & ~cw_blames_peers(found))
        compare_recodings(dossier, suspect, reading, found);
}

static void file_blames(const CwDossier *dossier, const CwSuspect *suspect, GPtrArray *found,
                        GArray *places)
{
    GPtrArray *blames = dossier->inquiry->blames;

    for (guint i = 0; i < found->len; i++) {
        CwBlame *blame = g_steal_pointer(&found->pdata[i]);
        guint place = 0;

        blame->origin =
            g_strdup_printf("%s, frame %" G_GUINT64_FORMAT, suspect->capture, suspect->packet);
        blame->count = 1;
        g_ptr_array_find(blames, cw_blames_add(blames, blame), &place);
        if (places)
            g_array_append_val(places, place);
    }
    g_ptr_array_set_size(found, 0);
}

static void count_under_shifts(const CwDossier *dossier, CwPeerSet peers, GArray *places)
{
    const GPtrArray *blames = dossier->inquiry->blames;

    for (guint place = 0; places->len == 0 && place < blames->len; place++)
        if (((const CwBlame *)blames->pdata[place])->peers & peers)
            g_array_append_val(places, place);
}

/* Returns whether the suspect was only counted. */
static gboolean judge(CwDossier *dossier, const CwSuspect *suspect, CwReading *reading)
{
    GPtrArray *blames = dossier->inquiry->blames;
    CwPeerSet peers = cw_dissent_peers(dossier->lab, reading) | suspect->recoded_apart;
    g_autoptr(GBytes) pattern = peers ? pattern_of(dossier, suspect, reading) : NULL;
    GArray *places = pattern ? g_hash_table_lookup(dossier->patterns, pattern) : NULL;

    if (!pattern)
        return FALSE;
    if (!places) {
        g_autoptr(GPtrArray) found = cw_blames_new();

        places = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(dossier->patterns, g_steal_pointer(&pattern), places);
        if (dossier->explained++ < MOST_EXPLAINED || peers & ~cw_blames_peers(blames))
            explain(dossier, suspect, reading, found);
        file_blames(dossier, suspect, found, places);
        if (places->len > 0)
            return FALSE;
        count_under_shifts(dossier, peers, places);
    }
    for (guint i = 0; i < places->len; i++)
        ((CwBlame *)blames->pdata[g_array_index(places, guint, i)])->count++;
    return TRUE;
}

/* The value with every field that is already blamed made plain. */
static CwValue *neutralise(const GPtrArray *blames, const CwShape *shape, const CwValue *value)
{
    for (guint i = 0; i < blames->len; i++)
        if (((const CwBlame *)blames->pdata[i])->field == shape && !cw_probe_is_structural(shape) &&
            !shape->control && value->kind != CW_VALUE_ABSENT)
            return cw_plain_value(shape, CW_ANY_LENGTH, NULL);
    if (value->kind != CW_VALUE_LIST)
        return cw_value_ref(value);

    CwValue *list = cw_value_new_list(value->length);
    for (gsize i = 0; i < list->length; i++)
        list->items[i] = neutralise(blames, cw_shape_item(shape, i), value->items[i]);
    return list;
}

/* Digests only say that encodings differ, which one known fault and a new one do alike. */
static void screen(CwDossier *dossier, const CwSuspect *suspect, const CwReading *reading)
{
    const GPtrArray *blames = dossier->inquiry->blames;
    g_autoptr(CwTrial) whole = trial_of(dossier, reading);
    g_autoptr(CwTrial) rest =
        whole ? cw_trial_new(dossier->lab, neutralise(blames, reading->shape, whole->value), TRUE)
              : NULL;
    g_autoptr(GPtrArray) found = cw_blames_new();

    if (!rest || dossier->explained >= MOST_EXPLAINED)
        return;
    rest->holders &= ~cw_blames_unsettled(blames) | cw_peer_bit(dossier->lab->pivot);
    cw_inquiry_examine(dossier->inquiry, rest, found);
    dossier->explained += found->len > 0 ? 1 : 0;
    file_blames(dossier, suspect, found, NULL);
}

void cw_dossier_judge(CwDossier *dossier, const GArray *suspects)
{
    CwLab *lab = dossier->lab;
    g_autoptr(GPtrArray) readings = cw_reading_array_new();

    for (guint i = 0; i < suspects->len; i++) {
        CwReading *reading = cw_reading_new(lab, g_array_index(suspects, CwSuspect, i).wire);

        reading->wanted = lab->peers;
        g_ptr_array_add(readings, reading);
    }
    cw_readings_run(lab, readings);
    for (guint i = 0; i < suspects->len; i++) {
        const CwSuspect *suspect = &g_array_index(suspects, CwSuspect, i);
        gint pivot = cw_dissent_pivot(lab, readings->pdata[i]);

        if (pivot >= 0)
            cw_inquiry_add_seed(dossier->inquiry,
                                cw_reading_value(readings->pdata[i], (guint)pivot));
        if (judge(dossier, suspect, readings->pdata[i]) && suspect->recoded_apart != 0 &&
            dossier->screened++ < MOST_SCREENED)
            screen(dossier, suspect, readings->pdata[i]);
    }
    cw_lab_rest(lab);
}

void cw_dossier_add_stall(CwDossier *dossier, const CwRequest *request, const CwSuspect *suspect,
                          guint peer, GBytes *death)
{
    g_autoptr(GBytes) wire = g_bytes_new(request->payload, request->length);
    g_autoptr(GPtrArray) found = cw_blames_new();
    CwReading *reading = cw_reading_new(dossier->lab, wire);

    reading->asked = cw_peer_bit(peer);
    reading->answers[peer] = (CwAnswer){ CW_DIED, g_bytes_ref(death) };

    CwBlame *blame = cw_blame_new(dossier->lab, cw_death_kind(&reading->answers[peer]),
                                  cw_death_read(death).phase == CW_PHASE_ENCODE ? CW_SIDE_ENCODE
                                                                                : CW_SIDE_DECODE,
                                  NULL, cw_peer_bit(peer));
    blame->reading = reading;
    g_ptr_array_add(found, blame);
    file_blames(dossier, suspect, found, NULL);
}
