#include "runner.h"

enum { SHORT_TEXT = 64 }; /* bytes that are counted without a call */

sigjmp_buf *cw_rt_recovery;

static struct cw_rt_buffer *flat; /* NULL while only the digest is wanted */
static size_t flexible_room;      /* elements that the message's own flexible array can hold */

CW_RT_INLINE uint64_t mix(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ sum >> 32;
}

CW_RT_INLINE uint64_t mix_bytes(uint64_t sum, const uint8_t *bytes, size_t length)
{
    uint64_t rest = 0;

    for (; length >= sizeof rest; bytes += sizeof rest, length -= sizeof rest)
        sum = mix(sum, cw_rt_word_at(bytes));
    while (length-- > 0)
        rest = rest << 8 | bytes[length];
    return mix(sum, rest);
}

uint64_t cw_rt_digest_bytes(const uint8_t *bytes, size_t length)
{
    return mix_bytes(mix(1, length), bytes, length);
}

/* The digest so far is passed from call to call, so that it stays in a register. */
CW_RT_INLINE uint64_t emit(uint64_t sum, uint64_t word)
{
    if (flat)
        cw_rt_put_word(flat, word);
    return mix(sum, word);
}

CW_RT_INLINE uint64_t emit_bytes(uint64_t sum, const uint8_t *bytes, size_t length)
{
    sum = emit(sum, length);
    if (!flat)
        return mix_bytes(sum, bytes, length);
    /* A wild length should fault before room is made for it. */
    if (length > 0)
        (void)*(const volatile uint8_t *)(bytes + length - 1);
    cw_rt_put(flat, bytes, length);
    return sum;
}

#define LOAD(type, at)                      \
    do {                                    \
        type number;                        \
        memcpy(&number, at, sizeof number); \
        return (uint64_t)number;            \
    } while (0)

CW_RT_INLINE uint64_t load_u16(const uint8_t *at)
{
    LOAD(uint16_t, at);
}

CW_RT_INLINE uint64_t load_u32(const uint8_t *at)
{
    LOAD(uint32_t, at);
}

CW_RT_INLINE uint64_t load_u64(const uint8_t *at)
{
    LOAD(uint64_t, at);
}

CW_RT_INLINE uint64_t load(const struct cw_rt_node *node, const uint8_t *at)
{
    bool is_signed = node->flags & CW_NODE_SIGNED;

    if (node->bit_size || node->flags & (CW_NODE_BIG | CW_NODE_LITTLE))
        return cw_rt_load_odd(node, at);
    if (node->size == sizeof(uint32_t)) {
        if (is_signed)
            LOAD(int32_t, at);
        return load_u32(at);
    }
    if (node->size == sizeof(uint64_t))
        return load_u64(at);
    if (node->size == sizeof(uint16_t) && !is_signed)
        return load_u16(at);
    return cw_rt_load_odd(node, at);
}

static const uint8_t *load_pointer(const uint8_t *at)
{
    const uint8_t *pointer = NULL;

    memcpy((void *)&pointer, at, sizeof pointer);
    return pointer;
}

CW_RT_INLINE uint64_t read_integer(uint64_t sum, const struct cw_rt_node *node, const uint8_t *at)
{
    uint64_t number = load(node, at);

    if (node->flags & CW_NODE_PLACES) {
        for (uint32_t place = 0; place < node->value_count; place++)
            if (node->values[place] == number)
                return emit(sum, place + 1);
        sum = emit(sum, 0);
    }
    return emit(sum, number);
}

static uint64_t emit_double(uint64_t sum, double real)
{
    uint64_t bits = 0;

    memcpy(&bits, &real, sizeof bits);
    return emit(sum, bits);
}

static uint64_t read_real(uint64_t sum, const struct cw_rt_node *node, const uint8_t *at)
{
    union {
        float single;
        double real;
        long double wide;
    } slot;
    double high = 0;
    double low = 0;

    memcpy(&slot, at, node->size);
    if (node->size == sizeof(float)) {
        high = slot.single;
    } else if (node->size == sizeof(double)) {
        high = slot.real;
    } else {
        volatile double rounded = (double)slot.wide;

        high = rounded;
        low = __builtin_isfinite(high) ? (double)(slot.wide - high) : 0;
    }
    sum = emit_double(sum, high);
    return node->flags & CW_NODE_WIDE ? emit_double(sum, low) : sum;
}

static uint64_t read_bitmap(uint64_t sum, const struct cw_rt_node *node, const uint8_t *at)
{
    size_t mirror = BYTE_ORDER == BIG_ENDIAN ? node->stride - 1 : 0;
    uint8_t *bytes = cw_rt_allocate(node->length);

    for (size_t i = 0; i < node->length; i++)
        bytes[i] = at[i ^ mirror];
    sum = emit_bytes(sum, bytes, node->length);
    free(bytes);
    return sum;
}

static unsigned arrays_between(const struct cw_rt_node *node, const struct cw_rt_node *anchor)
{
    unsigned count = 0;

    for (; node != anchor; node = node->parent)
        count += node->kind == CW_NODE_ARRAY;
    return count;
}

/*
 * Where `node` is, for the field `user` that it counts or tags. Each array on the way to it is
 * entered at the index of the matching array on the way to `user`.
 */
static const uint8_t *locate(const struct cw_rt_node *node, const struct cw_rt_node *user)
{
    if (node == user->anchor)
        return node->at;

    const struct cw_rt_node *parent = node->parent;
    const uint8_t *at = locate(parent, user);
    if (at && (parent->kind == CW_NODE_POINTER || parent->storage == CW_POINTED))
        at = load_pointer(at);
    if (!at || parent->kind != CW_NODE_ARRAY)
        return at ? at + node->offset : NULL;

    const struct cw_rt_node *match = user->parent;
    unsigned rank = arrays_between(parent, user->anchor);
    while (match->kind != CW_NODE_ARRAY || arrays_between(match, user->anchor) != rank)
        match = match->parent;
    return at + match->index * parent->stride;
}

static uint64_t load_control(const struct cw_rt_node *node)
{
    const uint8_t *at = locate(node->control, node);

    return at ? load(node->control, at) : 0;
}

static uint64_t read_node(uint64_t sum, struct cw_rt_node *node, const uint8_t *at);

CW_RT_INLINE uint64_t read_part(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    if (node->plain_size == sizeof(uint32_t))
        return emit(sum, load_u32(at));
    if (node->plain_size == sizeof(uint64_t))
        return emit(sum, load_u64(at));
    if (node->plain_size == sizeof(uint16_t))
        return emit(sum, load_u16(at));
    return node->flags & CW_NODE_MISSING ? sum : read_node(sum, node, at);
}

CW_RT_INLINE uint64_t read_elements(uint64_t sum, struct cw_rt_node *node, const uint8_t *elements,
                                    size_t count)
{
    if (node->kind == CW_NODE_BYTES)
        return emit_bytes(sum, elements, count);
    sum = emit(sum, count);
    node->child->seen |= count > 0;
    if (!flat && node->child->plain_size == sizeof(uint32_t)) {
        for (const uint8_t *end = elements + count * node->stride; elements < end;
             elements += node->stride)
            sum = mix(sum, load_u32(elements));
        return sum;
    }
    for (size_t i = 0; i < count; i++) {
        node->index = i;
        sum = read_part(sum, node->child, elements + i * node->stride);
    }
    return sum;
}

CW_RT_INLINE size_t count_until_zero(const struct cw_rt_node *node, const uint8_t *elements,
                                     size_t limit)
{
    static const uint8_t zero[sizeof(uint64_t)];
    size_t width = node->stride < sizeof zero ? node->stride : sizeof zero;
    size_t count = 0;

    if (node->stride == 1) {
        const size_t in_line = limit < SHORT_TEXT ? limit : SHORT_TEXT;

#pragma GCC unroll 4
        while (count < in_line && cw_rt_opaque(elements[count]) != 0)
            count++;
        return count < SHORT_TEXT ? count : strnlen((const char *)elements, limit);
    }
    while (count < limit && memcmp(elements + count * node->stride, zero, width) != 0)
        count++;
    return count;
}

CW_RT_APART uint64_t read_linked(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    const uint8_t *first = load_pointer(at);
    const uint8_t *element = first;
    size_t count = 0;

    /* A ring ends where it began. */
    for (; element && (count == 0 || element != first);
         element = load_pointer(element + node->link))
        if (++count > CW_MAX_MESSAGE / 16)
            return emit(sum, CW_FLAT_UNREADABLE);
    sum = emit(sum, count);
    node->child->seen |= count > 0;
    element = first;
    for (size_t i = 0; i < count; i++, element = load_pointer(element + node->link)) {
        node->index = i;
        sum = read_part(sum, node->child, element);
    }
    return sum;
}

CW_RT_APART uint64_t read_contained(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    const struct cw_declaration *container = &cw_rt_declarations[node->link];
    long (*get)(const void *, void *, size_t) =
        (long (*)(const void *, void *, size_t))container->first;
    long result = get ? get(at, NULL, 0) : -1;
    size_t count = (size_t)result;

    if (result < 0)
        return emit(sum, CW_FLAT_NULL);
    if (count > CW_MAX_MESSAGE / node->stride)
        return emit(sum, CW_FLAT_UNREADABLE);

    uint8_t *elements = cw_rt_allocate(count * node->stride);
    for (size_t i = 0; container->construct && i < count; i++)
        container->construct(elements + i * node->stride);
    get(at, elements, count);
    sum = read_elements(sum, node, elements, count);
    for (size_t i = 0; container->destroy && i < count; i++)
        container->destroy(elements + i * node->stride);
    free(elements);
    return sum;
}

CW_RT_INLINE size_t most_elements(const struct cw_rt_node *node)
{
    if (node->storage == CW_INLINE)
        return node->length;
    for (const struct cw_rt_node *above = node; node->storage == CW_FLEXIBLE;
         above = above->parent) {
        if (!above->parent)
            return flexible_room;
        if (above->parent->kind != CW_NODE_STRUCT)
            break;
    }
    return node->stride > 1 ? CW_MAX_MESSAGE / node->stride : CW_MAX_MESSAGE;
}

CW_RT_INLINE uint64_t read_list(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    if (node->storage == CW_LINKED)
        return read_linked(sum, node, at);
    if (node->storage == CW_CONTAINED)
        return read_contained(sum, node, at);

    const uint8_t *elements = node->storage == CW_POINTED ? load_pointer(at) : at;
    uint64_t count = node->length;
    if (node->extent == CW_COUNTED) {
        count = load_control(node);
        if (node->flags & CW_NODE_NULLABLE && count == node->values[0])
            return emit(sum, CW_FLAT_NULL);
        if (node->flags & CW_NODE_IN_BYTES)
            count /= node->stride;
        if (count == 0)
            return read_elements(sum, node, elements, 0);
        if (elements && count > most_elements(node))
            return emit(sum, CW_FLAT_UNREADABLE);
    }
    if (!elements)
        return emit(sum, CW_FLAT_NULL);
    if (node->extent == CW_ENDED && node->storage == CW_INLINE) {
        /* What follows the NUL is kept, so that a decoded message encodes as it came. */
        while (count > 0 && elements[count - 1] == 0)
            count--;
    } else if (node->extent == CW_ENDED) {
        count = count_until_zero(node, elements, most_elements(node));
    }
    return read_elements(sum, node, elements, (size_t)count);
}

static uint64_t read_pointer(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    const uint8_t *object = load_pointer(at);

    sum = emit(sum, object != NULL);
    node->child->seen |= object != NULL;
    return object ? read_part(sum, node->child, object) : sum;
}

/* Reads through a pointer that the decoder set. A digest has no need to go on if it is wild. */
static uint64_t read_warily(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    sigjmp_buf here;
    sigjmp_buf *const outer = cw_rt_recovery;
    const size_t length = flat->length;

    cw_rt_recovery = &here;
    if (sigsetjmp(here, 0) == 0) {
        (node->kind == CW_NODE_POINTER ? read_pointer : read_list)(0, node, at);
    } else {
        flat->length = length;
        emit(0, CW_FLAT_UNREADABLE);
    }
    cw_rt_recovery = outer;
    return sum;
}

static uint64_t read_union(uint64_t sum, const struct cw_rt_node *node, const uint8_t *at)
{
    uint64_t tag = node->control ? load_control(node) : 0;
    uint64_t place = 1;

    /* A member's tags are the values of an opaque node just before it. */
    for (struct cw_rt_node *member = node->child; member; member = member->sibling, place++) {
        const struct cw_rt_node *tags = member - 1;
        bool live = (tags->flags & CW_NODE_ALWAYS) != 0;

        for (uint32_t i = 0; i < tags->value_count; i++)
            live = live || tags->values[i] == tag;
        member->seen |= live;
        if (live)
            return read_part(emit(sum, place), member, at + member->offset);
    }
    return emit(sum, 0);
}

/* A list is read in line, so that a flat struct costs one call. */
CW_RT_HOT static uint64_t read_struct(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    node->at = at;
    for (struct cw_rt_node *member = node->child; member; member = member->sibling) {
        if (member->plain_size || flat || member->flags & CW_NODE_MISSING ||
            (member->kind != CW_NODE_BYTES && member->kind != CW_NODE_ARRAY)) {
            sum = read_part(sum, member, at + member->offset);
        } else {
            member->at = at + member->offset;
            sum = read_list(sum, member, member->at);
        }
    }
    return sum;
}

CW_RT_APART uint64_t read_node(uint64_t sum, struct cw_rt_node *node, const uint8_t *at)
{
    uint8_t address[CW_RT_ADDRESS_ROOM];

    node->at = at;
    switch (node->kind) {
    case CW_NODE_INTEGER:
        return read_integer(sum, node, at);
    case CW_NODE_STRUCT:
        return read_struct(sum, node, at);
    case CW_NODE_BYTES:
    case CW_NODE_ARRAY:
        return flat ? read_warily(sum, node, at) : read_list(sum, node, at);
    case CW_NODE_POINTER:
        return flat ? read_warily(sum, node, at) : read_pointer(sum, node, at);
    case CW_NODE_REAL:
        return read_real(sum, node, at);
    case CW_NODE_BITMAP:
        return read_bitmap(sum, node, at);
    case CW_NODE_ADDRESS:
        return emit_bytes(sum, address, cw_rt_load_address(node, at, address));
    case CW_NODE_UNION:
        return read_union(sum, node, at);
    default:
        return sum;
    }
}

uint64_t cw_rt_digest(struct cw_rt_node *root, const void *object, size_t flexible)
{
    flexible_room = flexible;
    return root->kind == CW_NODE_STRUCT ? read_struct(emit(1, 1), root, object)
                                        : read_part(emit(1, 1), root, object);
}

void cw_rt_read(struct cw_rt_node *root, const void *object, size_t flexible,
                struct cw_rt_buffer *into)
{
    flat = into;
    cw_rt_digest(root, object, flexible);
    flat = NULL;
}
