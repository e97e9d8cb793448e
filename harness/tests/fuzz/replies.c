/* What a runner says: its greeting, decoded values and deaths. A wild codec can garble any of it.
 */
#include "fuzz/fuzz.h"

#include "compare/difference.h"
#include "peer/death.h"
#include "peer/flat.h"
#include "support/sample_message.h"
#include "type/declaration.h"
#include "type/format.h"

static void read_value(const CwShape *shape, const CwReply *reply)
{
    g_autoptr(CwValue) value = cw_flat_unpack(shape, 0, reply->payload, reply->length);
    g_autoptr(CwValue) complete = cw_flat_complete(shape, value);
    g_autofree char *text = cw_format_value(shape, value, 0);

    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_assert_true(cw_values_agree(shape, value, value, 0));
    g_array_unref(cw_differences(shape, value, complete, 0));
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize length)
{
    static CwBinary *binary;
    g_autoptr(GPtrArray) messages = cw_sample_messages();
    g_autoptr(GPtrArray) declarations =
        g_ptr_array_new_with_free_func((GDestroyNotify)cw_declaration_free);
    g_autoptr(GBytes) replies = g_bytes_new_static(bytes, length);
    CwReply reply;

    if (!binary)
        binary = cw_binary_open("/proc/self/exe", NULL);

    CwPeer peer = { .binary = binary, .declarations = declarations };
    for (gsize offset = 0; cw_reply_next(replies, &offset, &reply);) {
        g_autoptr(GBytes) payload = g_bytes_new_static(reply.payload, reply.length);

        if (reply.status == CW_STATUS_OK)
            read_value(((const CwMessage *)messages->pdata[0])->shape, &reply);
        else if (reply.status == CW_STATUS_DIED && binary)
            g_free(cw_death_describe(&peer, payload));
        else
            cw_peer_read_greeting(&peer, reply.payload, reply.length);
    }
    return 0;
}
