#include "report/table.h"

#include "report/wording.h"

enum { GAP = 2 };

static CwTable *new_table(guint rows, guint columns)
{
    CwTable *table = g_new(CwTable, 1);

    *table = (CwTable){ columns, rows, g_new0(CwCell, (gsize)rows * columns) };
    return table;
}

void cw_table_free(CwTable *table)
{
    for (guint i = 0; i < table->rows * table->columns; i++)
        g_free(table->cells[i].text);
    g_free(table->cells);
    g_free(table);
}

CwCell *cw_table_cell(const CwTable *table, guint row, guint column)
{
    return &table->cells[(gsize)row * table->columns + column];
}

/* Takes `text`. */
static void set(CwTable *table, guint row, guint column, CwInk ink, char *text)
{
    *cw_table_cell(table, row, column) = (CwCell){ text, ink };
}

CwTable *cw_table_of_pairs(const CwResult *result, gboolean numbered)
{
    static const CwInk inks[] = { CW_INK_DIM, CW_INK_GREEN, CW_INK_GREEN, CW_INK_YELLOW,
                                  CW_INK_RED };
    guint count = g_strv_length(result->targets);
    CwTable *table = new_table(count + 1, count + 1);

    set(table, 0, 0, CW_INK_DIM, g_strdup("sender \\ receiver"));
    for (guint sender = 0; sender < count; sender++) {
        const char *name = result->targets[sender];

        set(table, 0, sender + 1, CW_INK_BOLD,
            numbered ? g_strdup_printf("%u", sender + 1) : g_strdup(name));
        set(table, sender + 1, 0, CW_INK_BOLD,
            numbered ? g_strdup_printf("%2u %s", sender + 1, name) : g_strdup(name));
        for (guint receiver = 0; receiver < count; receiver++) {
            CwPairState state = cw_result_pair(result, sender, receiver);

            set(table, sender + 1, receiver + 1, inks[state], g_strdup(cw_wording_pair(state)));
        }
    }
    return table;
}

static void append_bits(GString *out, guint64 bits, const char *before, const char *after)
{
    gboolean in_bytes = bits % 8 == 0;

    g_string_append_printf(out, "%s%" G_GUINT64_FORMAT "%s%s", before, in_bytes ? bits / 8 : bits,
                           in_bytes ? "" : "b", after);
}

/* "8+4", or "8.3+5b" for five bits from bit 3 of byte 8; then any hole. */
static char *describe_slot(const CwLayoutSlot *slot)
{
    if (!slot->present)
        return g_strdup("absent");

    GString *out = g_string_new(NULL);

    g_string_append_printf(out, "%" G_GUINT64_FORMAT, slot->offset / 8);
    if (slot->offset % 8 != 0 || slot->size % 8 != 0)
        g_string_append_printf(out, ".%" G_GUINT64_FORMAT, slot->offset % 8);
    append_bits(out, slot->size, "+", "");
    if (slot->hole > 0)
        append_bits(out, slot->hole, " (hole ", ")");
    return g_string_free(out, FALSE);
}

/* Cells that differ from the first group's, which holds the reference, stand out. */
static void set_compared(CwTable *table, guint row, guint column, char *text)
{
    gboolean differs = column > 1 && !g_str_equal(text, cw_table_cell(table, row, 1)->text);

    set(table, row, column, differs ? CW_INK_YELLOW : CW_INK_PLAIN, text);
}

CwTable *cw_table_of_layout(const CwLayout *layout)
{
    guint members = layout->members->len;
    CwTable *table = new_table(members + 2, layout->groups->len + 1);

    set(table, 0, 0, CW_INK_BOLD, g_strdup(layout->type));
    set(table, members + 1, 0, CW_INK_DIM, g_strdup("  sizeof"));
    for (guint i = 0; i < members; i++)
        set(table, i + 1, 0, CW_INK_PLAIN, g_strconcat("  ", layout->members->pdata[i], NULL));
    for (guint g = 0; g < layout->groups->len; g++) {
        const CwLayoutGroup *group = layout->groups->pdata[g];

        set(table, 0, g + 1, CW_INK_BOLD,
            g_strjoinv(layout->groups->len > 1 ? "\n" : ", ", group->targets));
        for (guint i = 0; i < members; i++)
            set_compared(table, i + 1, g + 1,
                         describe_slot(&g_array_index(group->slots, CwLayoutSlot, i)));
        set_compared(table, members + 1, g + 1, g_strdup_printf("%" G_GUINT64_FORMAT, group->size));
    }
    return table;
}

/* Line `number` of a cell, or NULL past its last. */
static char *line_of(const CwCell *cell, guint number)
{
    g_auto(GStrv) lines = g_strsplit(cell->text, "\n", -1);

    return number < g_strv_length(lines) ? g_strdup(lines[number]) : NULL;
}

/* Widens `widths` to the row's cells, and returns its height. */
static guint measure_row(const CwTable *table, guint row, gsize *widths)
{
    guint height = 1;

    for (guint column = 0; column < table->columns; column++) {
        g_auto(GStrv) lines = g_strsplit(cw_table_cell(table, row, column)->text, "\n", -1);

        for (guint i = 0; lines[i]; i++) {
            widths[column] = MAX(widths[column], cw_pen_width(lines[i]));
            height = MAX(height, i + 1);
        }
    }
    return height;
}

void cw_table_write(const CwPen *pen, const CwTable *table)
{
    g_autofree gsize *widths = g_new0(gsize, table->columns);
    g_autofree guint *heights = g_new0(guint, table->rows);

    for (guint row = 0; row < table->rows; row++)
        heights[row] = measure_row(table, row, widths);
    for (guint row = 0; row < table->rows; row++) {
        for (guint line = 0; line < heights[row]; line++) {
            for (guint column = 0; column < table->columns; column++) {
                const CwCell *cell = cw_table_cell(table, row, column);
                g_autofree char *text = line_of(cell, line);

                cw_pen_write(pen, cell->ink, text);
                cw_pen_pad(pen, text, widths[column] + GAP);
            }
            cw_pen_end_line(pen);
        }
    }
}
