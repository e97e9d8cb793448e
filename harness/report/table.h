/* Rows of text cells, which each report draws in its own way. */
#pragma once

#include "finding/result.h"
#include "report/pen.h"

#define CW_LAYOUT_LEGEND "8+4 is 4 bytes at offset 8; 8.3+5b is 5 bits from bit 3 of byte 8"

typedef struct {
    char *text; /* a heading may have several lines */
    CwInk ink;
} CwCell;

/* The first row holds the headings of the columns, and the first column those of the rows. */
typedef struct {
    guint columns, rows;
    CwCell *cells;
} CwTable;

/* The sender-by-receiver grid. With `numbered`, columns are headed by their rows' numbers. */
CwTable *cw_table_of_pairs(const CwResult *result, gboolean numbered);

/* A struct's members, with a column for each group of targets. */
CwTable *cw_table_of_layout(const CwLayout *layout);

void cw_table_free(CwTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTable, cw_table_free)

CwCell *cw_table_cell(const CwTable *table, guint row, guint column);

/* Draws it with spaces between the columns. */
void cw_table_write(const CwPen *pen, const CwTable *table);
