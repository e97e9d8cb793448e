/* ONC RPC over TCP, through libtirpc and the routines that rpcgen makes from probe.x. */
#include <crosswire.h>

#include "../cursor.h"
#include "probe.h"

enum { WORD = 4, REPLY_BIT = 0x100 };
#define LAST_FRAGMENT 0x80000000U

struct sample_message {
    uint32_t xid;
    probe_sample body;
};

struct hosts_message {
    uint32_t xid;
    probe_hosts body;
};

/* Like every XDR routine, this serves both directions. */
static bool_t code_message(XDR *xdr, uint32_t *xid, xdrproc_t code_body, void *body)
{
    uint32_t procedure = (uint32_t)cw_message_id() & ~(uint32_t)REPLY_BIT;
    char credential[2 * MAX_AUTH_BYTES];
    struct rpc_msg header = { .rm_xid = *xid };
    bool_t done = FALSE;

    if (cw_message_id() & REPLY_BIT) {
        header.rm_direction = REPLY;
        header.acpted_rply.ar_verf.oa_base = credential;
        header.acpted_rply.ar_results.proc = code_body;
        header.acpted_rply.ar_results.where = body;
        done = xdr_replymsg(xdr, &header) && header.rm_reply.rp_stat == MSG_ACCEPTED &&
               header.acpted_rply.ar_stat == SUCCESS;
    } else {
        header.rm_call = (struct call_body){ RPC_MSG_VERSION,
                                             PROBE_PROGRAM,
                                             PROBE_VERSION,
                                             procedure,
                                             { .oa_base = credential },
                                             { .oa_base = credential + MAX_AUTH_BYTES } };
        done = xdr_callmsg(xdr, &header) && header.rm_call.cb_proc == procedure &&
               code_body(xdr, body);
    }
    *xid = header.rm_xid;
    return done;
}

static long encode(uint32_t xid, xdrproc_t code_body, const void *body, void *wire, size_t capacity)
{
    struct writer mark = { .start = wire, .capacity = capacity };
    XDR xdr;

    if (capacity < WORD)
        return CW_MORE;
    xdrmem_create(&xdr, (char *)wire + WORD, (u_int)(capacity - WORD), XDR_ENCODE);
    if (!code_message(&xdr, &xid, code_body, (void *)body))
        return -1;
    put_number(&mark, LAST_FRAGMENT | xdr_getpos(&xdr), WORD);
    return WORD + (long)xdr_getpos(&xdr);
}

static long decode(uint32_t *xid, xdrproc_t code_body, void *body, const void *wire, size_t length)
{
    XDR xdr;

    if (length < WORD)
        return CW_MORE;
    xdrmem_create(&xdr, (char *)wire + WORD, (u_int)(length - WORD), XDR_DECODE);
    if (code_message(&xdr, xid, code_body, body))
        return WORD + (long)xdr_getpos(&xdr);
    xdr_free(code_body, body);
    return -1;
}

#define CODEC(name, routine)                                                                     \
    static long encode_##name(const struct name##_message *message, void *wire, size_t capacity) \
    {                                                                                            \
        return encode(message->xid, (xdrproc_t)(routine), &message->body, wire, capacity);       \
    }                                                                                            \
    static long decode_##name(struct name##_message *message, const void *wire, size_t length)   \
    {                                                                                            \
        return decode(&message->xid, (xdrproc_t)(routine), &message->body, wire, length);        \
    }                                                                                            \
    static void release_##name(struct name##_message *message)                                   \
    {                                                                                            \
        xdr_free((xdrproc_t)(routine), &message->body);                                          \
    }

CODEC(sample, xdr_probe_sample)
CODEC(hosts, xdr_probe_hosts)

/* A reply does not name its procedure, so each call's is kept under its xid. */
static long long identify(const void *wire, size_t length,
                          __attribute__((unused)) enum cw_direction direction,
                          struct cw_connection *connection)
{
    struct reader in = { .start = wire, .length = length };

    get_number(&in, WORD);

    uint64_t xid = get_number(&in, WORD);
    unsigned long long *call = &connection->state[xid % (sizeof connection->state / sizeof *call)];
    if (get_number(&in, WORD) == REPLY)
        return *call >> 32 == xid ? (long long)((uint32_t)*call | REPLY_BIT) : -1;
    get_number(&in, WORD);
    if (get_number(&in, WORD) != PROBE_PROGRAM || get_number(&in, WORD) != PROBE_VERSION)
        return CW_FOREIGN;
    *call = xid << 32 | get_number(&in, WORD);
    return in.failed ? -1 : (long long)(uint32_t)*call;
}

CW_IDENTIFY(identify);

CW_MESSAGE(report_call, struct sample_message, encode_sample, decode_sample, .id = PROBE_REPORT,
           .release = release_sample);
CW_MESSAGE(report_reply, struct hosts_message, encode_hosts, decode_hosts,
           .id = PROBE_REPORT | REPLY_BIT, .release = release_hosts);
CW_MESSAGE(query_call, struct hosts_message, encode_hosts, decode_hosts, .id = PROBE_QUERY,
           .release = release_hosts);
CW_MESSAGE(query_reply, struct sample_message, encode_sample, decode_sample,
           .id = PROBE_QUERY | REPLY_BIT, .release = release_sample);

CW_VOLATILE(struct sample_message, xid);
CW_VOLATILE(struct hosts_message, xid);
CW_COUNT(probe_sample, token.token_val, token.token_len);
CW_COUNT(probe_sample, counters.counters_val, counters.counters_len);
CW_CONSTANTS(probe_sample, online, FALSE, TRUE);
CW_CASE(probe_detail, probe_detail_u.load, kind, PROBE_LOAD);
CW_CASE(probe_detail, probe_detail_u.note, kind, PROBE_NOTE);
CW_LIST(probe_hosts, first, next);
