/*
 * What the runner's files share. The runner is linked into users' code, so it needs only libc,
 * keeps its names under cw_rt_, and decides nothing: it does what the host's requests say.
 */
#ifndef CROSSWIRE_RUNNER_H
#define CROSSWIRE_RUNNER_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "bytes.h"
#include "crosswire.h"
#include "protocol.h"

#include <endian.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(hidden)

/* buffer.c: bytes in the protocol's order. Running out of memory ends the process. */

struct cw_rt_buffer {
    uint8_t *bytes;
    size_t length, room;
};

struct cw_rt_cursor {
    const uint8_t *at, *end;
};

_Noreturn void cw_rt_give_up(const char *what);
void *cw_rt_allocate(size_t size);
void cw_rt_put(struct cw_rt_buffer *buffer, const void *bytes, size_t length);
void cw_rt_put_u32(struct cw_rt_buffer *buffer, uint32_t number);
void cw_rt_put_word(struct cw_rt_buffer *buffer, uint64_t word);
void cw_rt_put_text(struct cw_rt_buffer *buffer, const char *text);
const uint8_t *cw_rt_take(struct cw_rt_cursor *cursor, uint64_t length);
uint32_t cw_rt_take_u32(struct cw_rt_cursor *cursor);
uint64_t cw_rt_take_word(struct cw_rt_cursor *cursor);

static inline uint32_t cw_rt_u32_at(const uint8_t *at)
{
    uint32_t number = 0;

    memcpy(&number, at, sizeof number);
    return le32toh(number);
}

static inline uint64_t cw_rt_word_at(const uint8_t *at)
{
    uint64_t word = 0;

    memcpy(&word, at, sizeof word);
    return le64toh(word);
}

/* channel.c: the way to the host, out of reach of what the codec prints or reads. */

enum { CW_RT_REPLY_ROOM = 256 * 1024, CW_RT_FRAMES = 24 };

/* What a worker leaves for its supervisor, who reports its death. */
struct cw_rt_shared {
    volatile size_t next; /* the offset of the request in hand */
    volatile uint32_t phase, manner, code, site, detail;
    volatile bool explained; /* the last four are set */
    int frame_count;
    void *frames[CW_RT_FRAMES];
    size_t reply_length;
    uint8_t replies[CW_RT_REPLY_ROOM];
};

extern struct cw_rt_shared *cw_rt_shared;
extern int cw_rt_input;

void *cw_rt_map_shared(size_t size);
bool cw_rt_receive(void *bytes, size_t length);
void cw_rt_send(const void *bytes, size_t length);
void cw_rt_reply_slowly(enum cw_status status, const void *payload, size_t length);
void cw_rt_flush(void);
void cw_rt_show_output(bool shown);

CW_RT_INLINE void cw_rt_reply(enum cw_status status, const void *payload, size_t length)
{
    struct cw_rt_shared *shared = cw_rt_shared;
    uint8_t *at = shared->replies + shared->reply_length;
    const uint64_t header = htole64(status | (uint64_t)length << 32);

    shared->phase = CW_PHASE_RUNNER;
    if (sizeof header + length > CW_RT_REPLY_ROOM - shared->reply_length) {
        cw_rt_reply_slowly(status, payload, length);
        return;
    }
    memcpy(at, &header, sizeof header);
    cw_rt_copy(at + sizeof header, payload, length);
    shared->reply_length += sizeof header + length;
}

/* declarations.c: what the adapter's macros say. */

extern struct cw_declaration *cw_rt_declarations;
extern const struct cw_declaration *cw_rt_current; /* the message in hand */
extern char cw_rt_reason[512];                     /* from cw_failed() */

void cw_rt_collect_declarations(void);
void cw_rt_describe(struct cw_rt_buffer *buffer);
cw_any_function cw_rt_hook(enum cw_declared kind);
bool cw_rt_set_up(enum cw_declared kind);

/* table.c: the host's description of this build's structs. */

struct cw_rt_node {
    uint32_t kind, flags, offset, size, bit_offset, bit_size;
    uint32_t storage, extent, length, stride, link, value_count;
    struct cw_rt_node *parent, *child, *sibling, *control, *anchor;
    uint32_t plain_size; /* of an integer that is read as it lies, with no extension; else 0 */
    uint64_t *values;
    const uint8_t *at; /* while it is being read: where it is, and the element in hand */
    size_t index;
    bool seen; /* for a node that a message may lack: an element, a target, a union's member */
};

struct cw_rt_message {
    struct cw_rt_node *root;
    const struct cw_declaration *declaration;
    unsigned strikes[2][CW_OP_COUNT]; /* for hangs and deaths: of cases, and of asides */
};

struct cw_rt_table {
    uint32_t timeout_ms, node_count, message_count;
    struct cw_rt_node *nodes;
    struct cw_rt_message *messages;
};

extern struct cw_rt_table cw_rt_table;

void cw_rt_load_table(struct cw_rt_cursor *cursor);
void cw_rt_reply_seen(void);

/* scalar.c: integers and addresses in this target's memory. */

uint64_t cw_rt_load_odd(const struct cw_rt_node *node, const uint8_t *at);
void cw_rt_store(const struct cw_rt_node *node, uint8_t *at, uint64_t number);

enum { CW_RT_ADDRESS_ROOM = 128 };
size_t cw_rt_load_address(const struct cw_rt_node *node, const uint8_t *at, uint8_t *flat);
void cw_rt_store_address(const struct cw_rt_node *node, uint8_t *at, const uint8_t *flat,
                         size_t length);

/* fence.c: memory that ends at a page which cannot be touched. */

struct cw_rt_fence {
    uint8_t *end;
    size_t room;
    uint32_t node; /* whose object it holds, or CW_NO_NODE */
};

void cw_rt_fence_grow(struct cw_rt_fence *fence, size_t size);

/* The last `size` bytes before the fence. What was placed there earlier may be gone. */
CW_RT_INLINE uint8_t *cw_rt_fence_place(struct cw_rt_fence *fence, size_t size)
{
    if (size >= fence->room)
        cw_rt_fence_grow(fence, size);
    return fence->end - size;
}
bool cw_rt_fence_hit(const struct cw_rt_fence *fence, const void *address);

/* fill.c: a flat value into a struct. */

/* NULL if a container refused; *result is then what it returned. Always call cw_rt_unfill(). */
void *cw_rt_fill(const struct cw_rt_message *message, struct cw_rt_cursor flat, uint32_t flags,
                 long *result);
void cw_rt_unfill(void);
uint32_t cw_rt_overrun_node(const void *address);

/* read.c: a struct into a flat value, or only into its digest. */

extern sigjmp_buf *cw_rt_recovery; /* where a fault leads while a wild pointer is followed */

void cw_rt_read(struct cw_rt_node *root, const void *object, size_t flexible,
                struct cw_rt_buffer *into);
uint64_t cw_rt_digest(struct cw_rt_node *root, const void *object, size_t flexible);
uint64_t cw_rt_digest_bytes(const uint8_t *bytes, size_t length);

/* stale.c: known contents for memory that a codec has not written. */

extern int cw_rt_stale_byte; /* negative while memory is left as it is */

extern bool cw_rt_salvaging; /* nothing is freed, so that a decoder's clean-up leaves its work */

void cw_rt_choose_stale(uint32_t flags);
long cw_rt_call_over_stale_stack(long (*call)(void *), void *argument);

/* fault.c: deaths. */

/* The bytes in the codec's hands, and the fence that it must not pass. */
extern struct cw_rt_watch {
    const uint8_t *bytes;
    size_t length;
    const struct cw_rt_fence *fence;
} cw_rt_watched;

void cw_rt_catch_faults(void);
void cw_rt_trace(bool wanted);

_Noreturn void cw_rt_die(enum cw_manner manner, uint32_t code);
uint32_t cw_rt_signal_place(int number);
void cw_rt_describe_death(struct cw_rt_buffer *buffer);

/* operation.c: one request. */

void cw_rt_serve(uint32_t operation, uint32_t message, const uint8_t *payload, size_t length);

/* traffic.c: the requests that concern frames and connections. */

void cw_rt_cut_frames(const uint8_t *bytes, size_t length);
void cw_rt_identify(uint64_t connection, uint32_t direction, const uint8_t *wire, size_t length);
void cw_rt_forget(uint64_t connection);
void cw_rt_reply_negative(long long result);

/* supervisor.c: keeps a worker running, and answers for it when it dies. */

enum { CW_RT_MAX_STRIKES = 500 };

uint8_t *cw_rt_request_room(size_t length);
void cw_rt_run_batch(size_t length);
void cw_rt_stop_worker(void);

#pragma GCC visibility pop

#endif
