/*
 * The pipes to a child process. Waiting on any channel moves bytes on all of them, so that no
 * runner sits idle behind a full pipe.
 */
#pragma once

#include <glib.h>

typedef struct CwChannel CwChannel;

CwChannel *cw_channel_open(const char *const *argv, const char *const *environment,
                           const char *directory, GError **error);

/* Tells the child that there is no more, and returns at once. */
void cw_channel_hang_up(CwChannel *channel);

/* Hangs up and waits for the child, which is killed if it lingers. */
void cw_channel_free(CwChannel *channel);

/* Writes what the pipe takes now, and keeps a copy of the rest. */
void cw_channel_write(CwChannel *channel, const void *bytes, gsize length);

/* What the child has written and nobody has taken. It holds until the next call on any channel. */
const guint8 *cw_channel_peek(const CwChannel *channel, gsize *length);
GBytes *cw_channel_take(CwChannel *channel, gsize length);

/* Waits for more. FALSE once the child has closed its output, or at `deadline` if that is not 0. */
gboolean cw_channel_wait(CwChannel *channel, gint64 deadline);

/* The end of what the child wrote to standard error since the last call, as valid UTF-8. */
char *cw_channel_take_errors(CwChannel *channel);

/* Ends the child, and says how it ended: "exited with status 1". */
char *cw_channel_end(CwChannel *channel);
