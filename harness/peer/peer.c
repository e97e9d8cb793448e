#include "peer/peer.h"

#include "base/error.h"
#include "peer/cursor.h"
#include "type/declaration.h"

enum { GREETING_SECONDS = 120, MOST_NOISE = 16 * 1024 * 1024 };

CwPeer *cw_peer_start(const char *name, const char *program, const char *const *argv,
                      const char *const *environment, const char *directory, GError **error)
{
    g_autoptr(CwPeer) peer = g_new0(CwPeer, 1);

    peer->name = g_strdup(name);
    peer->declarations = g_ptr_array_new_with_free_func((GDestroyNotify)cw_declaration_free);
    peer->binary = cw_binary_open(program, error);
    peer->channel = peer->binary ? cw_channel_open(argv, environment, directory, error) : NULL;
    return peer->channel ? g_steal_pointer(&peer) : NULL;
}

void cw_peer_free(CwPeer *peer)
{
    if (!peer)
        return;
    g_clear_pointer(&peer->channel, cw_channel_free);
    g_ptr_array_unref(peer->declarations);
    cw_binary_free(peer->binary);
    g_clear_pointer(&peer->builds, g_ptr_array_unref);
    g_queue_clear(&peer->waiting);
    g_queue_clear_full(&peer->ready, (GDestroyNotify)g_bytes_unref);
    g_free(peer->lost);
    g_free(peer->target);
    g_free(peer->name);
    g_free(peer);
}

static CwValue *read_constant(CwCursor *cursor, guint32 class)
{
    if (class == CW_REAL_)
        return cw_value_new_real(cw_cursor_double(cursor), 0);
    if (class != CW_STRING_)
        return cw_value_new_integer(cw_cursor_word(cursor));

    g_autofree char *text = cw_cursor_text(cursor);
    return cw_value_new_bytes(text, strlen(text));
}

/* A macro that stands for several values leaves only their expansions to name them by. */
static GStrv name_values(const char *spelling, const char *expanded, guint count)
{
    GStrv names = cw_declaration_split(spelling);

    if (g_strv_length(names) != count) {
        g_strfreev(names);
        names = cw_declaration_split(expanded);
    }
    if (g_strv_length(names) != count) {
        g_strfreev(names);
        names = g_new0(char *, count + 1);
        for (guint i = 0; i < count; i++)
            names[i] = g_strdup_printf("constant_%u", i + 1);
    }
    return names;
}

static CwDeclaration *read_declaration(CwCursor *cursor)
{
    CwDeclaration *declaration = g_new0(CwDeclaration, 1);

    declaration->kind = (enum cw_declared)cw_cursor_u32(cursor);

    guint32 flags = cw_cursor_u32(cursor);
    declaration->has_first = (flags & CW_HAS_FIRST) != 0;
    declaration->has_second = (flags & CW_HAS_SECOND) != 0;
    declaration->in_bytes = (flags & CW_COUNTS_BYTES) != 0;
    declaration->number = (gint64)cw_cursor_word(cursor);
    declaration->has_number = declaration->number != CW_UNSET_;
    declaration->name = cw_cursor_text(cursor);
    declaration->other = cw_cursor_text(cursor);

    g_autofree char *spelling = cw_cursor_text(cursor);
    g_autofree char *expanded = cw_cursor_text(cursor);
    guint32 class = cw_cursor_u32(cursor);
    declaration->values = cw_value_array_new();
    for (guint32 left = cw_cursor_u32(cursor); left > 0 && !cursor->overrun; left--)
        g_ptr_array_add(declaration->values, read_constant(cursor, class));
    declaration->spellings = name_values(spelling, expanded, declaration->values->len);
    return declaration;
}

gboolean cw_peer_read_greeting(CwPeer *peer, const guint8 *payload, gsize length)
{
    CwCursor cursor = cw_cursor(payload, length);
    CwTraits *traits = &peer->traits;

    traits->big_endian = cw_cursor_u32(&cursor) != 0;
    traits->char_is_signed = cw_cursor_u32(&cursor) != 0;
    traits->long_size = cw_cursor_u32(&cursor);
    traits->time_size = cw_cursor_u32(&cursor);
    traits->int64_alignment = cw_cursor_u32(&cursor);
    traits->long_double_size = cw_cursor_u32(&cursor);
    traits->long_double_digits = cw_cursor_u32(&cursor);
    for (guint32 left = cw_cursor_u32(&cursor); left > 0 && !cursor.overrun; left--) {
        CwDeclaration *declaration = read_declaration(&cursor);

        declaration->index = peer->declarations->len;
        g_ptr_array_add(peer->declarations, declaration);
    }
    return !cursor.overrun && cursor.left == 0;
}

static gboolean attach_types(CwPeer *peer, GError **error)
{
    g_autoptr(GArray) entries = cw_binary_entries(peer->binary);

    if (entries->len != peer->declarations->len)
        return cw_fail(error, CW_ERROR_CODEC,
                       "the debug information has %u of the adapter's %u declarations\n"
                       "hint: compile every file that includes crosswire.h with -g",
                       entries->len, peer->declarations->len);
    for (guint i = 0; i < entries->len; i++)
        ((CwDeclaration *)peer->declarations->pdata[i])->entry = g_array_index(entries, CwEntry, i);
    return TRUE;
}

/* `what` and how the runner ended, with its last words. */
static char *describe_end(CwPeer *peer, const char *what)
{
    g_autofree char *end = cw_channel_end(peer->channel);
    g_autofree char *words = cw_channel_take_errors(peer->channel);

    return g_strdup_printf("%s: it %s%s%s", what, end, words[0] != '\0' ? "\n" : "", words);
}

/* The length of the whole replies at the start of the output, at most *wanted, which goes down. */
static gsize scan_replies(const CwPeer *peer, gsize offset, guint *wanted, gboolean *garbled)
{
    gsize length = 0;
    const guint8 *bytes = cw_channel_peek(peer->channel, &length);

    while (*wanted > 0 && length - offset >= CW_REPLY_HEADER) {
        CwCursor cursor = cw_cursor(bytes + offset, length - offset);
        guint32 status = cw_cursor_u32(&cursor);
        guint32 size = cw_cursor_u32(&cursor);

        *garbled = status > CW_STATUS_SKIPPED || size > 2U * CW_MAX_MESSAGE;
        if (*garbled || size > cursor.left)
            break;
        offset += CW_REPLY_HEADER + size;
        --*wanted;
    }
    return offset;
}

/* Takes up to *wanted replies; what is left in *wanted never came. */
static GBytes *await_replies(CwPeer *peer, guint *wanted, gint64 deadline)
{
    gboolean garbled = FALSE;
    gsize length = scan_replies(peer, 0, wanted, &garbled);

    while (*wanted > 0 && !garbled && cw_channel_wait(peer->channel, deadline))
        length = scan_replies(peer, length, wanted, &garbled);
    return cw_channel_take(peer->channel, length);
}

/* Steps over the greeting and whatever came before it, and returns the runner's version, or 0. */
static guint32 await_version(CwPeer *peer, gint64 deadline)
{
    gsize length = 0;

    do {
        const guint8 *bytes = cw_channel_peek(peer->channel, &length);
        const guint8 *found = memmem(bytes, length, CW_GREETING, strlen(CW_GREETING));
        CwCursor cursor = cw_cursor(found, found ? length - (gsize)(found - bytes) : 0);

        cw_cursor_take(&cursor, strlen(CW_GREETING));

        guint32 version = cw_cursor_u32(&cursor);
        if (!cursor.overrun) {
            g_bytes_unref(cw_channel_take(peer->channel, length - cursor.left));
            return version;
        }
    } while (length < MOST_NOISE && cw_channel_wait(peer->channel, deadline));
    return 0;
}

gboolean cw_peer_greet(CwPeer *peer, GError **error)
{
    gint64 deadline = g_get_monotonic_time() + GREETING_SECONDS * G_TIME_SPAN_SECOND;
    guint32 version = await_version(peer, deadline);
    guint wanted = 1;
    g_autoptr(GBytes) replies =
        version == CW_PROTOCOL_VERSION ? await_replies(peer, &wanted, deadline) : NULL;
    CwReply reply = { 0 };
    gsize offset = 0;

    if (version != 0 && version != CW_PROTOCOL_VERSION)
        return cw_fail(error, CW_ERROR_CODEC,
                       "the runner is from another version of crosswire\nhint: build it again");
    if (!replies || !cw_reply_next(replies, &offset, &reply)) {
        g_autofree char *text = describe_end(peer, "the codec did not start");

        return cw_fail(error, CW_ERROR_CODEC, "%s", text);
    }

    g_autofree char *words = cw_channel_take_errors(peer->channel);
    if (reply.status != CW_STATUS_OK)
        return cw_fail(error, CW_ERROR_CODEC, "the adapter's set-up failed: %.*s%s%s",
                       (int)reply.length, (const char *)reply.payload, words[0] ? "\n" : "", words);
    if (!cw_peer_read_greeting(peer, reply.payload, reply.length))
        return cw_fail(error, CW_ERROR_INTERNAL, "the runner's greeting is malformed");
    return attach_types(peer, error);
}

static void send_parcel(CwPeer *peer, enum cw_parcel kind, const GByteArray *payload)
{
    const guint32 header[] = { GUINT32_TO_LE(kind), GUINT32_TO_LE(payload->len) };

    cw_channel_write(peer->channel, header, sizeof header);
    cw_channel_write(peer->channel, payload->data, payload->len);
}

void cw_peer_send_table(CwPeer *peer, const GByteArray *table)
{
    send_parcel(peer, CW_PARCEL_TABLE, table);
}

void cw_peer_submit(CwPeer *peer, const CwBatch *batch)
{
    g_queue_push_tail(&peer->waiting, GUINT_TO_POINTER(batch->count));
    if (batch->count > 0)
        send_parcel(peer, batch->fresh ? CW_PARCEL_FRESH_BATCH : CW_PARCEL_BATCH, batch->bytes);
}

static GBytes *await_oldest(CwPeer *peer)
{
    guint wanted = GPOINTER_TO_UINT(g_queue_pop_head(&peer->waiting));
    GBytes *replies = peer->lost ? g_bytes_new(NULL, 0) : await_replies(peer, &wanted, 0);

    if (wanted == 0)
        return replies;
    if (!peer->lost)
        peer->lost = describe_end(peer, "the runner was lost");

    GByteArray *all = g_bytes_unref_to_array(replies);
    for (guint length = (guint)strlen(peer->lost); wanted > 0; wanted--) {
        cw_append_u32(all, CW_STATUS_FAILED);
        cw_append_u32(all, length);
        g_byte_array_append(all, (const guint8 *)peer->lost, length);
    }
    return g_byte_array_free_to_bytes(all);
}

GBytes *cw_peer_collect(CwPeer *peer)
{
    return peer->ready.length > 0 ? g_queue_pop_head(&peer->ready) : await_oldest(peer);
}

GBytes *cw_peer_collect_latest(CwPeer *peer)
{
    while (peer->waiting.length > 1)
        g_queue_push_tail(&peer->ready, await_oldest(peer));
    return await_oldest(peer);
}

GBytes *cw_peer_ask(CwPeer *peer, const CwBatch *batch)
{
    cw_peer_submit(peer, batch);
    return cw_peer_collect_latest(peer);
}
