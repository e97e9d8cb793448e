#include "engine/agreed.h"

#include "engine/dissent.h"
#include "engine/generate.h"
#include "explain/attribute.h"
#include "explain/chart.h"
#include "peer/flat.h"

void cw_agreed_free(CwAgreed *agreed)
{
    if (!agreed)
        return;
    cw_value_unref(agreed->value);
    g_bytes_unref(agreed->wire);
    g_array_unref(agreed->places);
    g_free(agreed);
}

static gint by_offset(gconstpointer left, gconstpointer right)
{
    gsize first = ((const CwPlace *)left)->offset;
    gsize second = ((const CwPlace *)right)->offset;

    return (first > second) - (first < second);
}

static void add_place(GArray *places, const CwPath *path, CwExtent extent)
{
    g_array_append_val(places, ((CwPlace){ *path, extent.start, cw_extent_size(extent) }));
}

static gboolean is_free(const GArray *places, CwExtent extent, const CwPlace *except)
{
    for (guint i = 0; i < places->len; i++) {
        const CwPlace *place = &g_array_index(places, CwPlace, i);

        if (place != except && place->offset < extent.end &&
            extent.start < place->offset + place->size)
            return FALSE;
    }
    return TRUE;
}

/* A count or enum changes its low byte only, so the zeros above that are given to it. */
static CwExtent widen(const CwMap *map, const CwShape *shape, const CwPiece *piece, guint peer)
{
    CwWireOrder order = piece->order ? piece->order : map->order;
    CwExtent extent = piece->extent;

    for (gsize size = 2; order && size <= shape->placements[peer].size; size *= 2) {
        gsize more = size - MIN(size, cw_extent_size(piece->extent));
        gsize first = order == CW_LOW_BYTE_LAST ? piece->extent.start - more : piece->extent.end;

        for (gsize at = first; at != first + more; at++)
            if (at >= map->length || map->bytes[at] != 0 || map->marks[at])
                return extent;
        extent =
            (CwExtent){ MIN(first, piece->extent.start), MAX(first + more, piece->extent.end) };
    }
    return extent;
}

static void place_by_encoder(CwLab *lab, const CwTrial *trial, GArray *places)
{
    g_autoptr(CwTrial) alone = cw_trial_new(lab, cw_value_ref(trial->value), TRUE);

    /* All peers agree on these bytes, so one is enough to find the fields. */
    alone->holders = cw_peer_bit(lab->pivot);

    g_autoptr(CwSurvey) survey = cw_survey_new(lab, alone, NULL);
    const CwMap *map = cw_survey_map(survey, survey->pivot);

    for (guint i = 0; i < survey->sites->len; i++) {
        const CwSite *site = cw_survey_site(survey, i);
        const CwPiece *piece =
            &map->footprints[i].pieces[site->shape->controls ? CW_PIECE_LENGTH : CW_PIECE_CONTENT];
        gboolean small = site->shape->kind == CW_SHAPE_INTEGER &&
                         (site->shape->controls || site->shape->constants);

        if (piece->found)
            add_place(places, &site->path,
                      small ? widen(map, site->shape, piece, survey->pivot) : piece->extent);
    }
}

static CwPlace *find_place(const GArray *places, const CwPath *path)
{
    for (guint i = 0; i < places->len; i++)
        if (cw_path_equal(&g_array_index(places, CwPlace, i).path, path))
            return &g_array_index(places, CwPlace, i);
    return NULL;
}

/* Extends the place of the plot's field over it, or adds one; unless another field has the bytes.
 */
static void add_plot(GArray *places, const CwPlot *plot)
{
    CwPlace *known = find_place(places, &plot->path);
    CwExtent extent = plot->extent;

    if (known)
        extent = (CwExtent){ MIN(extent.start, known->offset),
                             MAX(extent.end, known->offset + known->size) };
    if (!is_free(places, extent, known))
        return;
    if (known)
        *known = (CwPlace){ plot->path, extent.start, cw_extent_size(extent) };
    else
        add_place(places, &plot->path, extent);
}

/* The decoder also finds what the encoder's probes pass over: all of a varint or a long list. */
static void place_by_decoder(CwLab *lab, const CwReading *reading, GArray *places)
{
    lab->salvage = TRUE;

    g_autoptr(GArray) chart = cw_chart_sketch(lab, reading, lab->pivot);
    lab->salvage = FALSE;
    for (guint i = 0; i < chart->len; i++) {
        CwPlot plot = g_array_index(chart, CwPlot, i);

        if (!find_place(places, &plot.path))
            plot.extent = cw_chart_complete(lab, reading, lab->pivot, &plot);
        add_plot(places, &plot);
    }
}

/* `trial` has run without symptoms, and `reading` is agreed on. Either may be NULL. */
static CwAgreed *agree(CwLab *lab, CwTrial *trial, const CwReading *reading, GBytes *wire)
{
    CwAgreed *agreed = g_new0(CwAgreed, 1);
    GBytes *encoded =
        trial && trial->holders == lab->message->encoders ? cw_trial_wire(trial, lab->pivot) : NULL;

    agreed->value = cw_value_ref(reading ? cw_reading_value(reading, lab->pivot) : trial->value);
    agreed->wire = g_bytes_ref(wire);
    agreed->encodes = encoded && !lab->is_volatile && g_bytes_equal(encoded, wire);
    CW_EACH_PEER (peer, agreed->encodes ? trial->holders : 0)
        agreed->encodes &= cw_trial_wires_agree(trial, lab->pivot, peer);
    agreed->places = g_array_new(FALSE, FALSE, sizeof(CwPlace));
    if (agreed->encodes)
        place_by_encoder(lab, trial, agreed->places);
    if (reading)
        place_by_decoder(lab, reading, agreed->places);
    g_array_sort(agreed->places, by_offset);
    return agreed;
}

/* NULL if the peers' encoders disagree on the value. */
static CwTrial *run_quietly(CwLab *lab, const CwValue *value)
{
    g_autoptr(CwTrial) trial =
        cw_trial_new(lab, cw_flat_complete(lab->message->shape, value), TRUE);

    cw_trial_run(lab, trial);
    return cw_trial_symptoms(lab, trial, NULL) == 0 ? g_steal_pointer(&trial) : NULL;
}

static CwAgreed *agree_on_wire(CwLab *lab, GBytes *wire)
{
    g_autoptr(CwReading) reading = cw_reading_new(lab, wire);

    cw_reading_run(lab, reading, lab->peers);
    if (cw_answers_with(reading->answers, reading->asked, CW_ACCEPTED) != lab->message->decoders ||
        !cw_reading_value(reading, lab->pivot) || cw_dissent_peers(lab, reading) != 0)
        return NULL;

    g_autoptr(CwTrial) trial =
        lab->message->encoders ? run_quietly(lab, cw_reading_value(reading, lab->pivot)) : NULL;
    return trial || lab->message->encoders == 0 ? agree(lab, trial, reading, wire) : NULL;
}

GPtrArray *cw_agreed_samples(CwCluster *cluster, CwMessage *message, gboolean by_value)
{
    GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)cw_agreed_free);
    g_autoptr(CwInquiry) inquiry = cw_inquiry_new(cluster, message, by_value);
    CwLab *lab = inquiry->lab;

    if (message->encoders == 0 || !cw_generate(inquiry))
        return samples;
    for (guint i = 0; i < inquiry->samples->len; i++) {
        g_autoptr(CwTrial) distinct = cw_trial_distinct(lab, inquiry->samples->pdata[i]);
        g_autoptr(CwTrial) trial = distinct ? run_quietly(lab, distinct->value) : NULL;
        GBytes *wire = trial ? cw_trial_wire(trial, lab->pivot) : NULL;
        CwAgreed *agreed = NULL;

        if (wire)
            agreed = message->decoders ? agree_on_wire(lab, wire) : agree(lab, trial, NULL, wire);
        if (agreed && lab->is_volatile)
            g_clear_pointer(&agreed->wire, g_bytes_unref);
        if (agreed)
            g_ptr_array_add(samples, agreed);
    }
    return samples;
}

CwAgreed *cw_agreed_from_wire(CwCluster *cluster, CwMessage *message, gboolean by_value,
                              GBytes *wire)
{
    g_autoptr(CwLab) lab = cw_lab_new(cluster, message, by_value);

    return agree_on_wire(lab, wire);
}
