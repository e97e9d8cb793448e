#include "explain/chart.h"

#include "compare/difference.h"

enum { MOST_FLIPS = 4096, MOST_BYTES = 32 * 1024 * 1024, MOST_BRIDGED = 8 };

static void add_byte(GArray *chart, const CwDifference *difference, gsize at)
{
    CwPlot *last = chart->len > 0 ? &g_array_index(chart, CwPlot, chart->len - 1) : NULL;
    CwPlot plot = { difference->path, difference->shape, { at, at + 1 }, FALSE };

    if (last && cw_path_equal(&last->path, &plot.path) && at - last->extent.end < MOST_BRIDGED) {
        last->extent.end = at + 1;
        last->low_byte_last = difference->left->kind == CW_VALUE_INTEGER &&
                              (difference->left->bits ^ difference->right->bits) <= G_MAXUINT8;
    } else {
        g_array_append_val(chart, plot);
    }
}

/* The single field that a changed reading has differently, if its size stays as it was. */
static void add_change(GArray *chart, const CwReading *reading, const CwReading *changed,
                       guint peer, gsize at)
{
    GBytes *before = reading->answers[peer].payload;
    GBytes *after = changed->answers[peer].payload;

    if (changed->answers[peer].outcome != CW_ACCEPTED ||
        g_bytes_get_size(after) > 2 * g_bytes_get_size(before))
        return;

    g_autoptr(GArray) differences = cw_differences(reading->shape, cw_reading_value(reading, peer),
                                                   cw_reading_value(changed, peer), peer);
    const CwDifference *only =
        differences->len == 1 ? &g_array_index(differences, CwDifference, 0) : NULL;
    if (only && only->left->length == only->right->length)
        add_byte(chart, only, at);
}

/* Flips the bytes of `range`: all of them, or those that are not zero. */
static GArray *chart_range(CwLab *lab, const CwReading *reading, guint peer, CwExtent range,
                           gboolean zeros)
{
    GArray *chart = g_array_new(FALSE, FALSE, sizeof(CwPlot));
    g_autoptr(GPtrArray) flipped = cw_reading_array_new();
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(gsize));
    gsize length = 0;
    const guint8 *original = g_bytes_get_data(reading->wire, &length);
    gboolean aside = lab->aside;

    for (gsize at = range.start; at < MIN(length, range.end) && offsets->len < MOST_FLIPS &&
                                 offsets->len * length < MOST_BYTES;
         at++) {
        if (!zeros && original[at] == 0)
            continue;

        guint8 *bytes = g_memdup2(original, length);
        bytes[at] ^= 1;

        g_autoptr(GBytes) wire = g_bytes_new_take(bytes, length);
        CwReading *changed = cw_reading_new(lab, wire);
        changed->wanted = cw_peer_bit(peer);
        g_ptr_array_add(flipped, changed);
        g_array_append_val(offsets, at);
    }
    lab->aside = TRUE;
    cw_readings_run(lab, flipped);
    lab->aside = aside;
    for (guint i = 0; i < flipped->len; i++) {
        g_autoptr(CwReading) changed = g_steal_pointer(&flipped->pdata[i]);

        add_change(chart, reading, changed, peer, g_array_index(offsets, gsize, i));
    }
    return chart;
}

GArray *cw_chart_new(CwLab *lab, const CwReading *reading, guint peer)
{
    return chart_range(lab, reading, peer, (CwExtent){ 0, G_MAXSIZE }, TRUE);
}

GArray *cw_chart_sketch(CwLab *lab, const CwReading *reading, guint peer)
{
    return chart_range(lab, reading, peer, (CwExtent){ 0, G_MAXSIZE }, FALSE);
}

CwExtent cw_chart_complete(CwLab *lab, const CwReading *reading, guint peer, const CwPlot *plot)
{
    gsize size = MIN(plot->shape->placements[peer].size, 2 * sizeof(guint64));
    gsize reach =
        plot->shape->storage == CW_INLINE ? size - MIN(size, cw_extent_size(plot->extent)) : 0;
    CwExtent around = { plot->extent.start - MIN(plot->extent.start, reach),
                        plot->extent.end + reach };
    g_autoptr(GArray) chart = reach > 0 ? chart_range(lab, reading, peer, around, TRUE) : NULL;
    const CwPlot *whole = chart ? cw_chart_find(chart, &plot->path) : NULL;

    return whole ? whole->extent : plot->extent;
}

const CwPlot *cw_chart_find(const GArray *chart, const CwPath *path)
{
    for (guint i = 0; i < chart->len; i++)
        if (cw_path_has_prefix(&g_array_index(chart, CwPlot, i).path, path))
            return &g_array_index(chart, CwPlot, i);
    return NULL;
}

const CwPlot *cw_chart_at(const GArray *chart, gsize offset)
{
    for (guint i = 0; i < chart->len; i++) {
        const CwPlot *plot = &g_array_index(chart, CwPlot, i);

        if (offset >= plot->extent.start && offset < plot->extent.end)
            return plot;
    }
    return NULL;
}
