#include "runner.h"

enum { ALIGNMENT = 16, SLACK = 64, LEAST_CAPACITY = 64 * 1024 };

/* One call of an encoder or decoder, and what it leaves behind. */
struct call {
    const struct cw_rt_message *message;
    void *object;
    uint8_t *wire;
    size_t size;     /* the wire's length or capacity */
    size_t flexible; /* elements that the object has room for */
};

/* A decoded message may point into its wire, so the two are kept together. */
struct desk {
    struct cw_rt_fence wire, object;
};

static struct desk first_desk, second_desk;
static struct cw_rt_fence output;
static struct cw_rt_buffer answer;

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

static inline long call_encoder(void *argument)
{
    const struct call *call = argument;

    return ((long (*)(const void *, void *, size_t))call->message->declaration->first)(
        call->object, call->wire, call->size);
}

static inline long call_decoder(void *argument)
{
    const struct call *call = argument;

    return ((long (*)(void *, const void *, size_t))call->message->declaration->second)(
        call->object, call->wire, call->size);
}

CW_RT_INLINE long run(enum cw_phase phase, long (*function)(void *), struct call *call)
{
    cw_rt_shared->phase = phase;

    long result =
        cw_rt_stale_byte < 0 ? function(call) : cw_rt_call_over_stale_stack(function, call);
    if (result > 0 && (size_t)result > call->size)
        cw_rt_die(CW_DIED_LENGTH, 0);
    return result;
}

/* The wire is followed by zeros, so that a decoder that reads past it does so alike everywhere. */
CW_RT_INLINE uint8_t *copy_wire(struct desk *desk, const uint8_t *wire, size_t length)
{
    uint8_t *copy = cw_rt_fence_place(&desk->wire, aligned(length) + SLACK);
    const unsigned long zero = cw_rt_opaque(0);

    cw_rt_copy(copy, wire, length);
    _Pragma("GCC unroll 16") for (size_t at = 0; at < SLACK; at += CW_RT_WORD)
        cw_rt_set_word(copy + length + at, zero);
    return copy;
}

CW_RT_INLINE void discard(const struct call *call)
{
    if (call->message->declaration->destroy)
        call->message->declaration->destroy(call->object);
}

/* After a result that is not negative, release() the call. */
CW_RT_INLINE long decode(struct call *call, struct desk *desk, const uint8_t *wire, size_t length)
{
    const struct cw_declaration *declaration = call->message->declaration;
    const struct cw_rt_node *root = call->message->root;
    size_t size = root->size;

    if (!declaration->second)
        return cw_failed("%s has no decoder", declaration->name);
    if (root->kind == CW_NODE_STRUCT && root->stride > 0) {
        call->flexible = length + SLACK;
        size = aligned(size + call->flexible * root->stride);
    }
    call->object = cw_rt_fence_place(&desk->object, size);
    cw_rt_set(call->object, 0, size);
    call->wire = copy_wire(desk, wire, length);
    call->size = length;
    if (declaration->construct)
        declaration->construct(call->object);
    cw_rt_watched = (struct cw_rt_watch){ call->wire, length, &desk->object };

    long result = run(CW_PHASE_DECODE, call_decoder, call);
    if (result < 0)
        discard(call);
    cw_rt_shared->phase = CW_PHASE_READ;
    return result;
}

CW_RT_INLINE void release(const struct call *call)
{
    cw_rt_shared->phase = CW_PHASE_RELEASE;
    if (call->message->declaration->release)
        ((void (*)(void *))call->message->declaration->release)(call->object);
    discard(call);
}

/* How much room an encoder gets, and how much of it holds stale bytes. */
struct room {
    size_t capacity, filled;
};

CW_RT_INLINE struct room first_room(const struct cw_rt_message *message, size_t expected)
{
    size_t most = expected + message->root->size;

    return (struct room){ most < CW_MAX_MESSAGE / 4 ? aligned(LEAST_CAPACITY + 4 * most)
                                                    : CW_MAX_MESSAGE,
                          expected + SLACK };
}

CW_RT_INLINE long encode(struct call *call, const struct room *room)
{
    if (!call->message->declaration->first)
        return cw_failed("%s has no encoder", call->message->declaration->name);
    call->size = room->capacity;
    call->wire = cw_rt_fence_place(&output, room->capacity);
    cw_rt_set(call->wire, cw_rt_stale_byte < 0 ? 0 : (uint8_t)cw_rt_stale_byte,
              room->filled < room->capacity ? room->filled : room->capacity);
    cw_rt_watched = (struct cw_rt_watch){ call->wire, call->size, &output };
    return run(CW_PHASE_ENCODE, call_encoder, call);
}

/* Whether the encoder needs another try, which `room` is then ready for. */
CW_RT_INLINE bool widen(struct room *room, long result)
{
    if (result == CW_MORE && room->capacity < CW_MAX_MESSAGE) {
        room->capacity = room->capacity < CW_MAX_MESSAGE / 4 ? room->capacity * 4 : CW_MAX_MESSAGE;
        return true;
    }
    if (result < 0 || (size_t)result <= room->filled)
        return false;
    room->filled = (size_t)result + (size_t)result / 2;
    return true;
}

CW_RT_APART void reply_with(long result, const void *payload, size_t length)
{
    if (result < 0)
        cw_rt_reply_negative(result);
    else
        cw_rt_reply(CW_STATUS_OK, payload, length);
}

CW_RT_APART void serve_encode(const struct cw_rt_message *message, uint32_t flags,
                              const uint8_t *flat, size_t length)
{
    struct call call = { .message = message };
    struct room room = first_room(message, length + message->root->size);
    long result = 0;

    do {
        cw_rt_shared->phase = CW_PHASE_ENCODE;
        call.object =
            cw_rt_fill(message, (struct cw_rt_cursor){ flat, flat + length }, flags, &result);
        if (call.object)
            result = encode(&call, &room);
        cw_rt_unfill();
    } while (widen(&room, result));
    reply_with(result, call.wire, (size_t)result);
}

CW_RT_APART void serve_decode(const struct cw_rt_message *message, bool with_value,
                              const uint8_t *wire, size_t length)
{
    struct call call = { .message = message };
    long result = decode(&call, &first_desk, wire, length);

    bool salvaged =
        result < 0 && result != CW_FAILED && cw_rt_salvaging && !message->declaration->destroy;

    answer.length = 0;
    if (result >= 0 || salvaged) {
        result = cw_rt_salvaging ? (long)length : result;
        cw_rt_put_word(&answer, (uint64_t)result);
        if (with_value)
            cw_rt_read(message->root, call.object, call.flexible, &answer);
        if (!salvaged)
            release(&call);
    }
    reply_with(result, answer.bytes, answer.length);
}

CW_RT_APART uint64_t digest_again(const struct cw_rt_message *message, const uint8_t *wire,
                                  size_t length)
{
    struct call call = { .message = message };

    if (decode(&call, &second_desk, wire, length) < 0)
        return CW_DIGEST_REFUSED;

    uint64_t digest = cw_rt_digest(message->root, call.object, call.flexible);
    release(&call);
    return digest;
}

/* Decodes, and encodes what was decoded. An encoder may change it, so each try starts afresh. */
CW_RT_INLINE void serve_recode(const struct cw_rt_message *message, uint32_t operation,
                               const uint8_t *wire, size_t length)
{
    bool digests = (operation & CW_OP_MASK) == CW_OP_DIGEST;
    struct room room = first_room(message, length);
    struct call decoding = { .message = message };
    struct call encoding = { .message = message };
    uint64_t value = 0;
    uint64_t again = CW_DIGEST_REFUSED;
    long consumed = 0;
    long written = -1;

    room.filled = length; /* a longer encoding is rare here, and gets a second try */

    do {
        consumed = decode(&decoding, &first_desk, wire, length);
        if (consumed < 0) {
            cw_rt_reply_negative(consumed);
            return;
        }
        if (digests)
            value = cw_rt_digest(message->root, decoding.object, decoding.flexible);
        encoding.object = decoding.object;
        if (message->declaration->first)
            written = encode(&encoding, &room);
        release(&decoding);
    } while (widen(&room, written));

    if (!digests || written == CW_FAILED) {
        reply_with(written, encoding.wire, (size_t)written);
        return;
    }
    if (written == consumed && cw_rt_equal(encoding.wire, wire, (size_t)written))
        again = operation & CW_BY_VALUE ? value : CW_DIGEST_UNCHANGED;
    else if (written >= 0 && operation & CW_BY_VALUE)
        again = digest_again(message, encoding.wire, (size_t)written);
    else if (written >= 0)
        again = cw_rt_digest_bytes(encoding.wire, (size_t)written);

    const uint64_t words[] = { htole64((uint64_t)consumed), htole64(value), htole64(again) };
    cw_rt_reply(CW_STATUS_OK, words, sizeof words);
}

CW_RT_INLINE void serve_message(uint32_t operation, uint32_t index, const uint8_t *payload,
                                size_t length)
{
    uint32_t code = operation & CW_OP_MASK;

    if (index >= cw_rt_table.message_count || !cw_rt_table.messages[index].root) {
        cw_rt_reply_negative(cw_failed("this build has no such message"));
        return;
    }

    const struct cw_rt_message *message = &cw_rt_table.messages[index];
    cw_rt_current = message->declaration;
    if (message->strikes[(operation & CW_ASIDE) != 0][code] >= CW_RT_MAX_STRIKES &&
        !(operation & CW_TRACE))
        cw_rt_reply(CW_STATUS_SKIPPED, NULL, 0);
    else if (code == CW_OP_DIGEST || code == CW_OP_RECODE)
        serve_recode(message, operation, payload, length);
    else if (code == CW_OP_ENCODE)
        serve_encode(message, operation, payload, length);
    else
        serve_decode(message, code == CW_OP_DECODE, payload, length);
}

CW_RT_HOT void cw_rt_serve(uint32_t operation, uint32_t message, const uint8_t *payload,
                           size_t length)
{
    static uint32_t flags;
    struct cw_rt_cursor keyed = { payload, payload + length };

    if (operation >> 8 != flags) {
        flags = operation >> 8;
        cw_rt_trace((operation & CW_TRACE) != 0);
        cw_rt_choose_stale(operation);
    }
    cw_rt_reason[0] = '\0';
    switch (operation & CW_OP_MASK) {
    case CW_OP_FRAME:
        cw_rt_cut_frames(copy_wire(&first_desk, payload, length), length);
        break;
    case CW_OP_IDENTIFY: {
        uint64_t connection = cw_rt_take_word(&keyed);

        length -= sizeof connection;
        cw_rt_identify(connection, message, copy_wire(&first_desk, keyed.at, length), length);
        break;
    }
    case CW_OP_FORGET:
        cw_rt_forget(cw_rt_take_word(&keyed));
        break;
    case CW_OP_SEEN:
        cw_rt_reply_seen();
        break;
    default:
        serve_message(operation, message, payload, length);
    }
}
