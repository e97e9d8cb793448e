/* A frame: its length, the header, the sender's credential, and the body. */
#include "rpc.h"

#include "src/common/forward.h"

#include <string.h>

enum { LENGTH_SIZE = 4, VERSION_AT = 4, VERSION_SIZE = 2, TYPE_AT = 8, TYPE_SIZE = 2 };
enum { IO_KEY_AT = 18, SMALLEST_FRAME = 24, LARGEST_FRAME = 1 << 30 };
enum { OLDEST_VERSION = 27 << 8, NEWEST_VERSION = 64 << 8 };

static uint32_t number_at(const void *wire, size_t offset, size_t size)
{
    const unsigned char *bytes = wire;
    uint32_t number = 0;

    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[offset + i];
    return number;
}

static bool starts_like_rpc(const void *wire)
{
    uint32_t length = number_at(wire, 0, LENGTH_SIZE);
    uint32_t version = number_at(wire, VERSION_AT, VERSION_SIZE);

    return length >= SMALLEST_FRAME - LENGTH_SIZE && length <= LARGEST_FRAME &&
           version >= OLDEST_VERSION && version <= NEWEST_VERSION && (version & 0xff) == 0;
}

static long frame(const void *bytes, size_t available)
{
    if (available >= VERSION_AT + VERSION_SIZE && !starts_like_rpc(bytes))
        return CW_FOREIGN;
    if (available < SMALLEST_FRAME)
        return CW_MORE;

    /* srun's standard I/O starts as an RPC does, but with a key that fills the rest of the frame.
     */
    uint32_t length = number_at(bytes, 0, LENGTH_SIZE);
    if (number_at(bytes, IO_KEY_AT, LENGTH_SIZE) == length - IO_KEY_AT)
        return CW_FOREIGN;
    return LENGTH_SIZE + (long)length;
}

CW_FRAME(frame);

static long refuse_version(uint32_t version)
{
    return cw_failed("this is traffic of another Slurm version: its protocol version is %u, and "
                     "this suite reads %u, that of Slurm 22.05",
                     version >> 8, SLURM_PROTOCOL_VERSION >> 8);
}

static long long identify(const void *wire, size_t length,
                          __attribute__((unused)) enum cw_direction direction,
                          __attribute__((unused)) struct cw_connection *connection)
{
    if (length < SMALLEST_FRAME || !starts_like_rpc(wire))
        return -1;

    uint32_t version = number_at(wire, VERSION_AT, VERSION_SIZE);
    if (version != SLURM_PROTOCOL_VERSION)
        return refuse_version(version);
    return number_at(wire, TYPE_AT, TYPE_SIZE);
}

CW_IDENTIFY(identify);

/* Slurm's own functions load one plug-in, and so would read only one kind of credential. */
static void pack_auth(const struct auth *auth, buf_t *buffer)
{
    pack32(auth->plugin, buffer);
    if (auth->plugin == AUTH_PLUGIN_NONE) {
        pack32(auth->uid, buffer);
        pack32(auth->gid, buffer);
    }
    packstr(auth->token, buffer);
    if (auth->plugin == AUTH_PLUGIN_JWT)
        packstr(auth->user, buffer);
}

static bool unpack_auth(struct auth *auth, buf_t *buffer)
{
    uint32_t size = 0;

    if (unpack32(&auth->plugin, buffer) != SLURM_SUCCESS)
        return false;
    if (auth->plugin == AUTH_PLUGIN_NONE && (unpack32(&auth->uid, buffer) != SLURM_SUCCESS ||
                                             unpack32(&auth->gid, buffer) != SLURM_SUCCESS))
        return false;
    return unpackmem_xmalloc(&auth->token, &size, buffer) == SLURM_SUCCESS &&
           (auth->plugin != AUTH_PLUGIN_JWT ||
            unpackmem_xmalloc(&auth->user, &size, buffer) == SLURM_SUCCESS);
}

CW_CONSTANTS(struct auth, plugin, AUTH_PLUGIN_NONE, AUTH_PLUGIN_MUNGE, AUTH_PLUGIN_JWT);
CW_VOLATILE(struct auth, token);

/* SLURMDBD_CONNECTION is left out, since pack_header() then switches to an older version. */
CW_CONSTANTS(struct rpc_header, flags, 0, SLURM_GLOBAL_AUTH_KEY, SLURM_MSG_KEEP_BUFFER,
             USE_BCAST_NETWORK, CTLD_QUEUE_PROCESSING);
CW_IGNORE(forward_t, init);

static void pack_frame(const struct rpc *rpc, buf_t *body, buf_t *buffer)
{
    header_t header = {
        .version = SLURM_PROTOCOL_VERSION,
        .flags = rpc->header.flags,
        .msg_type = (uint16_t)cw_message_id(),
        .body_length = get_buf_offset(body),
        .forward = rpc->header.forward,
        .ret_cnt = rpc->returned != NULL ? (uint16_t)list_count(rpc->returned) : 0,
        .ret_list = rpc->returned,
        .orig_addr = rpc->header.orig_addr,
    };

    pack32(0, buffer);
    pack_header(&header, buffer);
    pack_auth(&rpc->header.auth, buffer);
    packbuf(body, buffer);

    uint32_t end = get_buf_offset(buffer);
    set_buf_offset(buffer, 0);
    pack32(end - LENGTH_SIZE, buffer);
    set_buf_offset(buffer, end);
}

long rpc_encode(const void *message, void *wire, size_t capacity)
{
    const struct rpc *rpc = message;
    buf_t *body = init_buf(BUF_SIZE);
    buf_t *buffer = init_buf(BUF_SIZE);
    long length = -1;

    if (body_pack((uint16_t)cw_message_id(), rpc->body, body) == SLURM_SUCCESS) {
        pack_frame(rpc, body, buffer);
        length = get_buf_offset(buffer) > capacity ? CW_MORE : (long)get_buf_offset(buffer);
    }
    if (length > 0)
        memcpy(wire, get_buf_data(buffer), (size_t)length);
    free_buf(body);
    free_buf(buffer);
    return length;
}

static bool unpack_frame(struct rpc *rpc, buf_t *buffer)
{
    header_t header;

    if (unpack_header(&header, buffer) != SLURM_SUCCESS)
        return false;
    rpc->header.flags = header.flags;
    rpc->header.forward = header.forward;
    rpc->header.orig_addr = header.orig_addr;
    rpc->returned = header.ret_list;
    return header.version == SLURM_PROTOCOL_VERSION && header.msg_type == cw_message_id() &&
           unpack_auth(&rpc->header.auth, buffer) && header.body_length == remaining_buf(buffer) &&
           body_unpack(header.msg_type, &rpc->body, buffer) == SLURM_SUCCESS;
}

long rpc_decode(void *message, const void *wire, size_t length)
{
    if (length < SMALLEST_FRAME || number_at(wire, 0, LENGTH_SIZE) != length - LENGTH_SIZE)
        return -1;

    /* As in a daemon, the buffer starts after the length: its alignment matters on ARM. */
    buf_t *buffer = init_buf((uint32_t)(length - LENGTH_SIZE));
    memcpy(get_buf_data(buffer), (const char *)wire + LENGTH_SIZE, size_buf(buffer));

    long result = unpack_frame(message, buffer) ? LENGTH_SIZE + (long)get_buf_offset(buffer) : -1;
    free_buf(buffer);
    if (setup_lost_gres())
        result = cw_failed("this message has a generic resource that is not in GresTypes: set "
                           "CROSSWIRE_SLURM_CONF to the cluster's slurm.conf");
    if (result < 0)
        rpc_release(message);
    return result;
}

void rpc_release(void *message)
{
    struct rpc *rpc = message;

    destroy_forward(&rpc->header.forward);
    xfree(rpc->header.auth.token);
    xfree(rpc->header.auth.user);
    FREE_NULL_LIST(rpc->returned);
    if (rpc->body != NULL)
        body_free((uint16_t)cw_message_id(), rpc->body);
}
