#include "runner.h"

enum { FENCES = 256 };

/* What undoes one step of filling. */
struct cleanup {
    void (*undo)(void *);
    void *object;
};

static struct cw_rt_buffer cleanups;
static struct cw_rt_fence fences[FENCES];
static size_t fences_used;

static struct {
    struct cw_rt_cursor flat;
    bool guard;
    long refusal;
} job;

static void defer(void (*undo)(void *), void *object)
{
    const struct cleanup cleanup = { undo, object };

    if (undo)
        cw_rt_put(&cleanups, &cleanup, sizeof cleanup);
}

void cw_rt_unfill(void)
{
    while (cleanups.length > 0) {
        struct cleanup cleanup;

        cleanups.length -= sizeof cleanup;
        memcpy(&cleanup, cleanups.bytes + cleanups.length, sizeof cleanup);
        cleanup.undo(cleanup.object);
    }
    fences_used = 0;
}

uint32_t cw_rt_overrun_node(const void *address)
{
    for (size_t i = 0; i < fences_used; i++)
        if (cw_rt_fence_hit(&fences[i], address))
            return fences[i].node;
    return CW_NO_NODE;
}

/* Memory for what `node` points to. Whatever filling leaves of it is a hole, and so is stale. */
static uint8_t *allocate(const struct cw_rt_node *node, size_t size, bool exact)
{
    uint8_t *memory = NULL;

    if (exact && job.guard && node->flags & CW_NODE_PRESUMED && fences_used < FENCES) {
        fences[fences_used].node = (uint32_t)(node - cw_rt_table.nodes);
        memory = cw_rt_fence_place(&fences[fences_used++], size);
    } else {
        memory = cw_rt_allocate(size);
        defer(free, memory);
    }
    return memset(memory, cw_rt_stale_byte < 0 ? 0 : cw_rt_stale_byte, size);
}

static void store_pointer(uint8_t *at, const void *pointer)
{
    memcpy(at, (const void *)&pointer, sizeof pointer);
}

static double as_double(uint64_t bits)
{
    double real = 0;

    memcpy(&real, &bits, sizeof real);
    return real;
}

/* A NaN is moved as bits, since what a conversion makes of one is the processor's choice. */
static void fill_real(const struct cw_rt_node *node, uint8_t *at)
{
    volatile union {
        uint32_t single_bits;
        uint64_t double_bits;
        float single;
        long double wide;
        uint8_t bytes[sizeof(long double)];
    } slot = { .bytes = { 0 } };
    uint64_t bits = cw_rt_take_word(&job.flat);
    double high = as_double(bits);
    double low = node->flags & CW_NODE_WIDE ? as_double(cw_rt_take_word(&job.flat)) : 0;

    if (node->size == sizeof(double))
        slot.double_bits = bits;
    else if (node->size != sizeof(float))
        slot.wide = low == 0 ? (long double)high : (long double)high + low;
    else if (__builtin_isnan(high))
        slot.single_bits = (uint32_t)(bits >> 63 << 31 | (bits >> 29 & 0x7fffffff));
    else
        slot.single = (float)high;
    for (size_t i = 0; at && i < node->size; i++)
        at[i] = slot.bytes[i];
}

static void fill_integer(const struct cw_rt_node *node, uint8_t *at)
{
    uint64_t number = cw_rt_take_word(&job.flat);

    if (node->flags & CW_NODE_PLACES) {
        if (number == 0)
            number = cw_rt_take_word(&job.flat);
        else
            number = number <= node->value_count ? node->values[number - 1] : 0;
    }
    if (at)
        cw_rt_store(node, at, number);
}

static void fill_bitmap(const struct cw_rt_node *node, uint8_t *at, const uint8_t *bytes,
                        size_t length)
{
    size_t mirror = BYTE_ORDER == BIG_ENDIAN ? node->stride - 1 : 0;

    memset(at, 0, node->size);
    for (size_t i = 0; i < length && i < node->size; i++)
        at[i ^ mirror] = bytes[i];
}

static void fill(const struct cw_rt_node *node, uint8_t *at, bool constructed);

/* Where the elements of a list go, other than a linked one. */
static uint8_t *make_room(const struct cw_rt_node *node, uint8_t *at, size_t count)
{
    size_t size = count * node->stride;
    size_t end = node->extent == CW_ENDED ? node->stride : 0;
    uint8_t *elements = at;

    if (node->storage == CW_INLINE) {
        end = node->size - size;
    } else if (node->storage == CW_CONTAINED) {
        const struct cw_declaration *container = &cw_rt_declarations[node->link];

        end = node->stride;
        elements = allocate(node, size + end, false);
        for (size_t i = 0; container->construct && i < count; i++) {
            container->construct(elements + i * node->stride);
            defer(container->destroy, elements + i * node->stride);
        }
    } else if (node->storage == CW_POINTED) {
        bool needed = size + end > 0 || node->flags & CW_NODE_NULLABLE;

        /* Counted characters are often taken for a string as well. */
        end += needed && node->kind == CW_NODE_BYTES && node->extent == CW_COUNTED;
        elements = needed ? allocate(node, size + end, node->extent == CW_ENDED) : NULL;
        store_pointer(at, elements);
    }
    if (elements && end > 0)
        memset(elements + size, 0, end);
    return elements;
}

static void hand_to_container(const struct cw_rt_node *node, uint8_t *at, void *elements,
                              size_t count)
{
    const struct cw_declaration *container = &cw_rt_declarations[node->link];
    long (*set)(void *, void *, size_t) = (long (*)(void *, void *, size_t))container->second;
    long result = set ? set(at, elements, count) : -1;

    if (result < 0)
        job.refusal = result;
    else
        defer((void (*)(void *))container->release, at);
}

static void fill_linked(const struct cw_rt_node *node, uint8_t *link, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t *element = allocate(node, node->stride, false);

        fill(node->child, element, false);
        store_pointer(link, element);
        link = element + node->link;
    }
    store_pointer(link, NULL);
}

static void fill_list(const struct cw_rt_node *node, uint8_t *at, bool constructed)
{
    uint64_t length = cw_rt_take_word(&job.flat);
    size_t count = length == CW_FLAT_NULL ? 0 : (size_t)length;
    size_t kept = node->storage == CW_INLINE && count > node->length ? node->length : count;
    uint8_t *elements = NULL;

    if (at && node->storage != CW_INLINE && node->storage != CW_FLEXIBLE && !constructed)
        memset(at, 0, node->size);
    if (length == CW_FLAT_NULL)
        return;
    if (at && node->storage == CW_LINKED) {
        fill_linked(node, at, count);
        return;
    }
    if (at)
        elements = make_room(node, at, kept);
    if (node->storage != CW_INLINE)
        constructed =
            at && node->storage == CW_CONTAINED && cw_rt_declarations[node->link].construct;

    if (node->kind == CW_NODE_BYTES) {
        const uint8_t *bytes = cw_rt_take(&job.flat, count);

        if (elements)
            memcpy(elements, bytes, kept);
    } else {
        for (size_t i = 0; i < count; i++)
            fill(node->child, elements && i < kept ? elements + i * node->stride : NULL,
                 constructed);
    }
    if (at && node->storage == CW_CONTAINED)
        hand_to_container(node, at, elements, count);
}

/* A new object of `target`'s type, with room for its flexible array; or NULL. */
static uint8_t *make_object(const struct cw_rt_node *owner, const struct cw_rt_node *target,
                            bool wanted, bool *present)
{
    uint64_t mark = cw_rt_take_word(&job.flat);
    bool flexible = target->kind == CW_NODE_STRUCT && target->stride > 0;

    *present = mark != 0;
    if (!*present || !wanted)
        return NULL;
    return allocate(owner, target->size + (flexible ? (size_t)mark * target->stride : 0),
                    !flexible);
}

static void fill_pointer(const struct cw_rt_node *node, uint8_t *at)
{
    bool present = false;
    uint8_t *object = make_object(node, node->child, at != NULL, &present);

    if (present)
        fill(node->child, object, false);
    if (at)
        store_pointer(at, object);
}

static void fill_union(const struct cw_rt_node *node, uint8_t *at)
{
    uint64_t mark = cw_rt_take_word(&job.flat);
    const struct cw_rt_node *member = mark ? node->child : NULL;

    if (at)
        memset(at, 0, node->size);
    while (member && --mark > 0)
        member = member->sibling;
    if (member)
        fill(member, at ? at + member->offset : NULL, false);
}

/*
 * With no `at`, only steps over the value. In an object that C++ has `constructed`, what the
 * value does not cover stays as it is.
 */
static void fill(const struct cw_rt_node *node, uint8_t *at, bool constructed)
{
    if (node->flags & CW_NODE_MISSING)
        at = NULL;

    switch (node->kind) {
    case CW_NODE_INTEGER:
        fill_integer(node, at);
        break;
    case CW_NODE_REAL:
        fill_real(node, at);
        break;
    case CW_NODE_BYTES:
    case CW_NODE_ARRAY:
        fill_list(node, at, constructed);
        break;
    case CW_NODE_BITMAP:
    case CW_NODE_ADDRESS: {
        size_t length = (size_t)cw_rt_take_word(&job.flat);
        const uint8_t *bytes = cw_rt_take(&job.flat, length);

        if (at)
            (node->kind == CW_NODE_BITMAP ? fill_bitmap : cw_rt_store_address)(node, at, bytes,
                                                                               length);
        break;
    }
    case CW_NODE_STRUCT:
        for (const struct cw_rt_node *member = node->child; member; member = member->sibling)
            fill(member, at ? at + member->offset : NULL, constructed);
        break;
    case CW_NODE_UNION:
        fill_union(node, at);
        break;
    case CW_NODE_POINTER:
        fill_pointer(node, at);
        break;
    default:
        if (at && node->bit_size)
            cw_rt_store(node, at, 0);
        else if (at && !constructed)
            memset(at, 0, node->size);
    }
}

void *cw_rt_fill(const struct cw_rt_message *message, struct cw_rt_cursor flat, uint32_t flags,
                 long *result)
{
    const struct cw_declaration *declaration = message->declaration;
    bool present = false;

    job.flat = flat;
    job.guard = (flags & CW_GUARD) != 0;
    job.refusal = 0;

    uint8_t *object = make_object(message->root, message->root, true, &present);
    if (declaration->construct) {
        declaration->construct(object);
        defer(declaration->destroy, object);
    }
    fill(message->root, object, declaration->construct != NULL);
    *result = job.refusal;
    return job.refusal < 0 ? NULL : object;
}
