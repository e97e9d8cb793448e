/* The harness's one error domain. The code says whose fault an error is. */
#pragma once

#include <glib.h>

#define CW_ERROR (cw_error_quark())

typedef enum {
    CW_ERROR_USAGE,    /* the command line */
    CW_ERROR_INPUT,    /* a suite, vector, capture or report */
    CW_ERROR_CODEC,    /* the adapter or codec does not build or start */
    CW_ERROR_MACHINE,  /* something is missing here, or cannot be written */
    CW_ERROR_INTERNAL, /* a bug in crosswire */
} CwErrorCode;

GQuark cw_error_quark(void);

/*
 * Sets *error and returns FALSE. The first line of the text names the cause; a
 * further line that starts with "hint: " names the cure.
 */
gboolean cw_fail(GError **error, CwErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
