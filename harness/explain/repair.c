#include "explain/repair.h"

#include "compare/difference.h"

enum {
    MOST_REPAIRS = 24,
    MOST_PLOTS = 256,
    MOST_BYTES = 64 * 1024 * 1024,
    HEADER = 32, /* how far into a message its total length is looked for */
    HOPELESS = G_MAXINT,
};

/* Replaces `removed` bytes of the original with zeros, or with themselves in reverse. */
typedef struct {
    gsize at, removed, inserted;
    gboolean reversed;
} Edit;

/* An edit at one plot, which is made alike at every other element of the same field. */
typedef struct {
    const CwPlot *plot;
    CwKind kind;
    Edit edit;
} Proposal;

/* A number near the start that is the message's length, or that of what follows it. */
typedef struct {
    gsize at, size;
    gboolean big;
} Total;

typedef struct {
    CwLab *lab;
    const CwReading *original;
    const guint8 *bytes;
    gsize length;
    const GArray *chart;
    guint pivot, peer;
    Total total;
    GArray *kept, *tried; /* of Proposal */
} Workshop;

static guint64 read_total(const guint8 *bytes, Total total)
{
    guint64 number = 0;

    for (gsize i = 0; i < total.size; i++)
        number = number << 8 | bytes[total.at + (total.big ? i : total.size - 1 - i)];
    return number;
}

static Total find_total(const Workshop *shop)
{
    for (gsize size = sizeof(guint32); size > 0; size /= 2) {
        for (gsize way = 0; way / 2 + size <= MIN(shop->length, HEADER); way++) {
            Total total = { way / 2, size, way % 2 == 0 };
            guint64 number = read_total(shop->bytes, total);

            if (number > 0 && number <= shop->length &&
                shop->length - number <= total.at + 2 * size &&
                !cw_chart_at(shop->chart, total.at) &&
                !cw_chart_at(shop->chart, total.at + size - 1))
                return total;
        }
    }
    return (Total){ 0 };
}

static void add_edits(const Workshop *shop, const Proposal *proposal, GArray *edits)
{
    if (!proposal->plot)
        g_array_append_val(edits, proposal->edit);
    for (guint i = 0; proposal->plot && i < shop->chart->len; i++) {
        const CwPlot *plot = &g_array_index(shop->chart, CwPlot, i);
        Edit edit = proposal->edit;

        edit.at += plot->extent.start - proposal->plot->extent.start;
        if (plot == proposal->plot ||
            (plot > proposal->plot && plot->shape == proposal->plot->shape &&
             proposal->kind != CW_KIND_REJECTED && edit.at + edit.removed <= shop->length))
            g_array_append_val(edits, edit);
    }
}

static gint by_place(gconstpointer left, gconstpointer right)
{
    return (((const Edit *)left)->at > ((const Edit *)right)->at) -
           (((const Edit *)left)->at < ((const Edit *)right)->at);
}

/* The original with the kept edits and one more, and its total length put right. */
static GBytes *apply(const Workshop *shop, const Proposal *extra)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    GByteArray *edited = g_byte_array_new();
    Total total = shop->total;
    gsize done = 0;

    for (guint i = 0; i < shop->kept->len; i++)
        add_edits(shop, &g_array_index(shop->kept, Proposal, i), edits);
    add_edits(shop, extra, edits);
    g_array_sort(edits, by_place);
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);

        if (edit->at < done)
            continue;
        g_byte_array_append(edited, shop->bytes + done, (guint)(edit->at - done));
        for (gsize j = 0; j < edit->inserted; j++)
            g_byte_array_append(edited,
                                edit->reversed ? &shop->bytes[edit->at + edit->removed - 1 - j]
                                               : (const guint8 *)"",
                                1);
        done = edit->at + edit->removed;
        total.size = edit->at < total.at + total.size ? 0 : total.size;
    }
    g_byte_array_append(edited, shop->bytes + done, (guint)(shop->length - done));

    guint64 number = read_total(shop->bytes, total) + edited->len - shop->length;
    for (gsize i = 0; i < total.size; i++)
        edited->data[total.at + (total.big ? total.size - 1 - i : i)] = (guint8)(number >> 8 * i);
    return g_byte_array_free_to_bytes(edited);
}

/* Lower is better: the fields that are misread, and less so bytes left over. */
static int score(const Workshop *shop, const CwReading *reading)
{
    const CwValue *value = cw_reading_value(reading, shop->peer);

    if (!value)
        return HOPELESS;

    g_autoptr(GArray) differences = cw_differences(
        reading->shape, cw_reading_value(shop->original, shop->pivot), value, shop->peer);
    return (int)differences->len * 2 + (cw_reading_unread(reading, shop->peer) !=
                                        cw_reading_unread(shop->original, shop->pivot));
}

static void propose(Workshop *shop, const CwPlot *plot, CwKind kind, Edit edit)
{
    for (guint i = 0; plot && i < shop->kept->len; i++)
        if (g_array_index(shop->kept, Proposal, i).plot == plot)
            return;
    if ((shop->tried->len + 1) * shop->length <= MOST_BYTES)
        g_array_append_val(shop->tried, ((Proposal){ plot, kind, edit }));
}

/* Of edits that help alike the first is taken, so the likelier come first. */
static void propose_widths(Workshop *shop, const CwPlot *plot, CwExtent gap_before,
                           CwExtent gap_after)
{
    const CwTraits *ours = cw_lab_traits(shop->lab, shop->pivot);
    const CwTraits *theirs = cw_lab_traits(shop->lab, shop->peer);
    gsize size = cw_extent_size(plot->extent);
    gsize high = plot->low_byte_last ? plot->extent.start : plot->extent.end;

    if (plot->shape->kind != CW_SHAPE_INTEGER ||
        (ours->long_size == theirs->long_size && ours->time_size == theirs->time_size &&
         !plot->shape->uneven))
        return;
    if (size >= 2)
        propose(shop, plot, CW_KIND_SIZE,
                (Edit){ .at = plot->low_byte_last ? high : high - size / 2, .removed = size / 2 });
    if (size <= 4 && cw_extent_size(plot->low_byte_last ? gap_before : gap_after) >= size &&
        ours->int64_alignment == theirs->int64_alignment)
        propose(shop, plot, CW_KIND_SIZE,
                (Edit){ .at = plot->low_byte_last ? high - size : high, .removed = size });
    if (size <= 4)
        propose(shop, plot, CW_KIND_SIZE, (Edit){ .at = high, .inserted = size });
}

static void propose_gap(Workshop *shop, const CwPlot *next, CwExtent gap)
{
    for (gsize size = 1; size < sizeof(guint64); size++) {
        if (size <= cw_extent_size(gap) && shop->bytes[gap.end - size] == 0)
            propose(shop, next, CW_KIND_PADDING, (Edit){ .at = gap.end - size, .removed = size });
        if (size % 2 == 0)
            propose(shop, next, CW_KIND_PADDING, (Edit){ .at = gap.end, .inserted = size });
    }
    /* The length of what follows, or of the frame. */
    const CwPlot *measured =
        next && (next->shape->kind == CW_SHAPE_BYTES ||
                 (next->shape->parent && next->shape->parent->kind == CW_SHAPE_ARRAY))
            ? next
            : NULL;
    for (gsize size = 2; size <= sizeof(guint64); size *= 2) {
        for (gsize end = gap.end; end >= gap.start + size && gap.end - end < 32; end--) {
            const CwPlot *plot = end == gap.end ? measured : NULL;

            propose(
                shop, plot, CW_KIND_BYTE_ORDER,
                (Edit){ .at = end - size, .removed = size, .inserted = size, .reversed = TRUE });
            if (size == sizeof(guint32))
                propose(shop, plot, CW_KIND_SIZE, (Edit){ .at = end - size, .removed = size });
        }
    }
}

static void propose_all(Workshop *shop, gboolean refused)
{
    const CwPlot *plots = &g_array_index(shop->chart, CwPlot, 0);
    guint count = MIN(shop->chart->len, MOST_PLOTS);
    gsize length = shop->length;

    g_array_set_size(shop->tried, 0);
    for (guint i = 0; i < count; i++)
        propose_widths(
            shop, &plots[i],
            (CwExtent){ i > 0 ? plots[i - 1].extent.end : 0, plots[i].extent.start },
            (CwExtent){ plots[i].extent.end, i + 1 < count ? plots[i + 1].extent.start : length });
    for (guint i = 0; i <= count; i++)
        propose_gap(shop, i < count ? &plots[i] : NULL,
                    (CwExtent){ i > 0 ? plots[i - 1].extent.end : 0,
                                i < count ? plots[i].extent.start : length });
    /* A value that is checked, and fails the check as this decoder reads it. */
    for (guint i = 0; refused && i < count; i++) {
        Edit edit = { .at = plots[i].extent.start,
                      .removed = cw_extent_size(plots[i].extent),
                      .reversed = TRUE };

        edit.inserted = edit.removed;
        propose(shop, &plots[i], CW_KIND_BYTE_ORDER, edit);
        edit.reversed = FALSE;
        propose(shop, &plots[i], CW_KIND_REJECTED, edit);
    }
}

/* Keeps the edit that helps most and returns its reading, or NULL if none helps. */
static CwReading *improve(Workshop *shop, int *best)
{
    g_autoptr(GPtrArray) readings = cw_reading_array_new();
    gint chosen = -1;

    propose_all(shop, *best == HOPELESS);
    for (guint i = 0; i < shop->tried->len; i++) {
        g_autoptr(GBytes) wire = apply(shop, &g_array_index(shop->tried, Proposal, i));
        CwReading *reading = cw_reading_new(shop->lab, wire);

        reading->wanted = cw_peer_bit(shop->peer);
        g_ptr_array_add(readings, reading);
    }
    cw_readings_run(shop->lab, readings);
    for (guint i = 0; i < readings->len; i++) {
        int points = score(shop, readings->pdata[i]);

        if (points < *best) {
            *best = points;
            chosen = (gint)i;
        }
    }
    if (chosen < 0)
        return NULL;
    g_array_append_val(shop->kept, g_array_index(shop->tried, Proposal, chosen));
    return cw_reading_ref(readings->pdata[chosen]);
}

static CwRepair repair_of(const Proposal *proposal)
{
    const Edit *edit = &proposal->edit;
    CwExtent ours =
        proposal->plot ? proposal->plot->extent : (CwExtent){ edit->at, edit->at + edit->removed };
    gsize change = edit->inserted - edit->removed;

    if (proposal->kind == CW_KIND_SIZE)
        ours = (CwExtent){ MIN(ours.start, edit->at), MAX(ours.end, edit->at + edit->removed) };

    CwExtent theirs = { ours.start + (proposal->kind == CW_KIND_PADDING ? change : 0),
                        ours.end + change };
    return (CwRepair){ proposal->plot, proposal->kind, { ours, theirs } };
}

CwReading *cw_repair(CwLab *lab, const CwReading *reading, const GArray *chart, guint pivot,
                     guint peer, GArray *repairs)
{
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Proposal));
    g_autoptr(GArray) tried = g_array_new(FALSE, FALSE, sizeof(Proposal));
    Workshop shop = { .lab = lab,
                      .original = reading,
                      .chart = chart,
                      .pivot = pivot,
                      .peer = peer,
                      .kept = kept,
                      .tried = tried };
    CwReading *repaired = cw_reading_ref(reading);
    int best = score(&shop, reading);
    gboolean aside = lab->aside;

    shop.bytes = g_bytes_get_data(reading->wire, &shop.length);
    /* A decoder that takes the wrong length checks no total, and a mistaken one would only harm. */
    if (best == HOPELESS || lab->salvage)
        shop.total = find_total(&shop);
    lab->aside = TRUE;
    for (CwReading *better = NULL;
         best > 0 && kept->len < MOST_REPAIRS && (better = improve(&shop, &best));) {
        CwRepair repair = repair_of(&g_array_index(kept, Proposal, kept->len - 1));

        cw_reading_unref(repaired);
        repaired = better;
        g_array_append_val(repairs, repair);
    }
    lab->aside = aside;
    return repaired;
}
