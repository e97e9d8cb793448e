#include "explain/chart.h"

#include "compare/difference.h"

enum { MOST_FLIPS = 4096, MOST_BYTES = 32 * 1024 * 1024, MOST_BRIDGED = 4 };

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

GArray *cw_chart_new(CwLab *lab, const CwReading *reading, guint peer)
{
    GArray *chart = g_array_new(FALSE, FALSE, sizeof(CwPlot));
    g_autoptr(GPtrArray) flipped = cw_reading_array_new();
    gsize length = g_bytes_get_size(reading->wire);
    gboolean aside = lab->aside;

    for (gsize at = 0; at < MIN(length, MOST_FLIPS) && at * length < MOST_BYTES; at++) {
        guint8 *bytes = g_memdup2(g_bytes_get_data(reading->wire, NULL), length);

        bytes[at] ^= 1;

        g_autoptr(GBytes) wire = g_bytes_new_take(bytes, length);
        CwReading *changed = cw_reading_new(lab, wire);
        changed->wanted = cw_peer_bit(peer);
        g_ptr_array_add(flipped, changed);
    }
    lab->aside = TRUE;
    cw_readings_run(lab, flipped);
    lab->aside = aside;

    for (guint at = 0; at < flipped->len; at++) {
        g_autoptr(CwReading) changed = g_steal_pointer(&flipped->pdata[at]);
        const CwValue *value = cw_reading_value(changed, peer);
        g_autoptr(GArray) differences =
            value ? cw_differences(reading->shape, cw_reading_value(reading, peer), value, peer)
                  : NULL;

        if (differences && differences->len == 1 &&
            g_array_index(differences, CwDifference, 0).left->length ==
                g_array_index(differences, CwDifference, 0).right->length)
            add_byte(chart, &g_array_index(differences, CwDifference, 0), at);
    }
    return chart;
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
