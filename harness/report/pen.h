/* Writing for a terminal: escaped text, with colour where it is wanted. */
#pragma once

#include <glib.h>

typedef enum {
    CW_INK_PLAIN,
    CW_INK_BOLD,
    CW_INK_DIM,
    CW_INK_RED,
    CW_INK_YELLOW,
    CW_INK_GREEN,
    CW_INK_CYAN,
} CwInk;

typedef struct {
    GString *out;
    gboolean colour;
} CwPen;

/* Appends `text`, escaped as one line. */
void cw_pen_write(const CwPen *pen, CwInk ink, const char *text);

/* Appends "LABEL: text" and a newline, `indent` columns in. A NULL text appends nothing. */
void cw_pen_labelled(const CwPen *pen, guint indent, CwInk ink, const char *label,
                     const char *text);

/* Appends the spaces that make `text` `width` columns wide. */
void cw_pen_pad(const CwPen *pen, const char *text, gsize width);

/* The columns that cw_pen_write() fills. */
gsize cw_pen_width(const char *text);

/* Ends the line, without trailing spaces. */
void cw_pen_end_line(const CwPen *pen);

/* Whether a file descriptor is a terminal whose user wants colour. */
gboolean cw_pen_wants_colour(int descriptor);
