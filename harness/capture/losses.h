/* What a capture lacks, in words: the first few losses of each kind, and a count of the rest. */
#pragma once

#include "capture/stream.h"

typedef enum {
    CW_LOSS_FILE,     /* the file is cut short or damaged */
    CW_LOSS_LINK,     /* packets of a link type that is not understood */
    CW_LOSS_CUT,      /* packets cut by the snap length */
    CW_LOSS_FRAGMENT, /* datagrams that lack an IP fragment */
    CW_LOSS_GAP,      /* TCP bytes that are not in the capture */
    CW_LOSS_CONFLICT, /* TCP bytes that were sent twice, differently */
    CW_LOSS_LIMIT,    /* one of crosswire's limits was reached */
    CW_LOSS_FRAMING,  /* bytes that are no whole message */
    CW_LOSS_KINDS,
} CwLossKind;

typedef struct CwLosses CwLosses;

/* `name` is the capture's, and starts every text. */
CwLosses *cw_losses_new(const char *name);
void cw_losses_free(CwLosses *losses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLosses, cw_losses_free)

/* `packet` is 0 and `stream` NULL where they are not known. Marks the stream as incomplete. */
void cw_losses_add(CwLosses *losses, CwLossKind kind, guint64 packet, CwStream *stream,
                   const char *format, ...) G_GNUC_PRINTF(5, 6);

/* One text for each kind of loss, worded as an error is; none if nothing was lost. */
GStrv cw_losses_describe(const CwLosses *losses);
