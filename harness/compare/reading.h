/* One message's bytes, and what each decoder makes of them. */
#pragma once

#include "compare/lab.h"

typedef struct {
    GBytes *wire;
    CwPeerSet wanted; /* whom cw_readings_run() asks */
    CwPeerSet asked;
    CwAnswer *answers;
    CwValue **values; /* private */

    const CwShape *shape, *varied;
    guint peer_count;
} CwReading;

/* Counted. It wants no decoder yet. */
CwReading *cw_reading_new(const CwLab *lab, GBytes *wire);
CwReading *cw_reading_ref(const CwReading *reading);
void cw_reading_unref(CwReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwReading, cw_reading_unref)

GPtrArray *cw_reading_array_new(void);

/* Asks, for each CwReading, the decoders that it wants and has not had. */
void cw_readings_run(CwLab *lab, const GPtrArray *readings);

/* The same for one, which then also wants `peers`. */
void cw_reading_run(CwLab *lab, CwReading *reading, CwPeerSet peers);

/* Spares the decoders that gave back just `flat` the reading of it: `value` is what it holds. */
void cw_reading_expect(CwReading *reading, const CwValue *value, GBytes *flat);

/* What a peer decoded, or NULL if it did not accept the bytes. */
const CwValue *cw_reading_value(const CwReading *reading, guint peer);

/* The bytes that a peer which accepted them did not consume. */
gsize cw_reading_unread(const CwReading *reading, guint peer);

/*
 * Whether `peer` made of one wire what `pivot` made of the same or another. A decoder that did
 * not answer agrees with any.
 */
gboolean cw_readings_agree(const CwReading *expected, guint pivot, const CwReading *reading,
                           guint peer);
