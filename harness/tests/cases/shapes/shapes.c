/* Each shape of member. -DFAULTY copies every `deep` number in host order. */
#include "../wire.h"

#ifdef FAULTY
#define DEEP RAW
#else
#define DEEP BE
#endif

#define EACH(index, count) for (size_t index = 0; (index) < (count) && !wire->failed; (index)++)

typedef uint32_t first_t;
typedef first_t second_t;
typedef const second_t *pointer_t;

struct __attribute__((packed)) packed {
    uint8_t kind;
    uint64_t wide : 40;
    int16_t small : 5;
    uint32_t deep;
    bool flag;
};
CODEC(packed)
{
    uint32_t deep = msg->deep;

    BE(msg->kind);
    msg->wide = number(wire, msg->wide, 5, true) & 0xffffffffff;
    msg->small = (int16_t)((int8_t)number(wire, (uint8_t)(msg->small * 8), 1, true) / 8);
    DEEP(deep);
    msg->deep = deep;
    BE(msg->flag);
}

struct anonymous {
    struct {
        uint8_t first;
        struct {
            second_t deep;
        };
    };
    uint16_t grid[2][3];
    char names[2][5];
};
CODEC(anonymous)
{
    BE(msg->first);
    DEEP(msg->deep);
    EACH(i, 6)
    BE(msg->grid[i / 3][i % 3]);
    RAW(msg->names);
}

struct flexible {
    uint8_t count;
    struct {
        uint16_t deep;
        uint8_t other;
    } items[];
};
CODEC(flexible)
{
    BE(msg->count);
    wire->failed |= msg->count > wire->size;
    EACH(i, msg->count)
    {
        DEEP(msg->items[i].deep);
        BE(msg->items[i].other);
    }
}
CW_COUNT(struct flexible, items, count);

struct ragged {
    uint8_t rows;
    uint8_t *lengths;
    uint32_t **deep;
};
CODEC(ragged)
{
    BE(msg->rows);
    ROOM(msg->lengths, msg->rows);
    ROOM(msg->deep, msg->rows);
    EACH(i, msg->rows)
    {
        BE(msg->lengths[i]);
        ROOM(msg->deep[i], msg->lengths[i]);
        EACH(j, msg->lengths[i])
        DEEP(msg->deep[i][j]);
    }
}
CW_COUNT(struct ragged, lengths, rows);
CW_COUNT(struct ragged, deep, rows);
CW_COUNT(struct ragged, deep[0], lengths[0]);

enum kind { KIND_PING = 1, KIND_DATA, KIND_ECHO, KIND_NOTE };
struct tagged {
    enum kind kind;
    union {
        struct {
            uint16_t sequence;
        } ping;
        struct {
            uint8_t channel;
            uint64_t deep;
        } data;
        char *note;
    } body;
    uint8_t after;
};
CODEC(tagged)
{
    BE_AS(msg->kind, 1);
    if (msg->kind == KIND_DATA) {
        BE(msg->body.data.channel);
        DEEP(msg->body.data.deep);
    } else if (msg->kind == KIND_NOTE) {
        string(wire, &msg->body.note, 2);
    } else {
        BE(msg->body.ping.sequence);
    }
    BE(msg->after);
}
CW_CASE(struct tagged, body.ping, kind, KIND_PING, KIND_ECHO);
CW_CASE(struct tagged, body.data, kind, KIND_DATA);
CW_CASE(struct tagged, body.note, kind, KIND_NOTE);

struct overlay {
    union {
        uint32_t deep;
        uint8_t bytes[4];
    };
};
CODEC(overlay)
{
    DEEP(msg->deep);
}
CW_LIVE(struct overlay, deep);

struct link {
    struct link *next;
    uint32_t deep;
};
struct twin {
    uint16_t value;
    struct {
        struct twin *previous, *next;
    } chain;
};
struct linked {
    struct link *head;
    struct twin *twins;
};
CODEC(linked)
{
    for (struct link **link = &msg->head; number(wire, *link != NULL, 1, true) && ROOM(*link, 1);
         link = &(*link)->next)
        DEEP((*link)->deep);
    for (struct twin **twin = &msg->twins; number(wire, *twin != NULL, 1, true) && ROOM(*twin, 1);
         twin = &(*twin)->chain.next)
        BE((*twin)->value);
}
CW_LIST(struct linked, twins, chain.next);
CW_IGNORE(struct twin, chain.previous);

struct tree {
    uint16_t deep;
    uint8_t count;
    struct tree *children;
};
CODEC(tree)
{
    DEEP(msg->deep);
    BE(msg->count);
    ROOM(msg->children, msg->count);
    EACH(i, msg->count)
    code_tree(wire, &msg->children[i]);
}
CW_COUNT(struct tree, children, count);

enum { NO_LIST = 0xffff };
struct buffers {
    uint16_t size;
    void *blob;
    char **arguments;
    char digest[4];
    void *typed;
    pointer_t pair;
};
CODEC(buffers)
{
    size_t count = 0;

    BE(msg->size);
    if (msg->size != NO_LIST && (msg->blob = room(wire, msg->blob, msg->size, 1)))
        raw(wire, msg->blob, msg->size);
    while (msg->arguments && msg->arguments[count])
        count++;
    count = (size_t)number(wire, count, 2, true);
    ROOM(msg->arguments, count);
    EACH(i, count)
    string(wire, &msg->arguments[i], 2);
    RAW(msg->digest);
    if (number(wire, msg->typed != NULL, 1, true) && (msg->typed = room(wire, msg->typed, 1, 4)))
        DEEP(*(uint32_t *)msg->typed);
    if (number(wire, msg->pair != NULL, 1, true) &&
        (msg->pair = room(wire, (void *)msg->pair, 2, 4)))
        EACH(i, 2)
    BE(((uint32_t *)msg->pair)[i]);
}
CW_COUNT(struct buffers, blob, size, .absent = NO_LIST);
CW_TERMINATED(struct buffers, arguments);
CW_BYTES(struct buffers, digest);
CW_AS(struct buffers, typed, uint32_t *);
CW_LENGTH(struct buffers, pair, 2);

/* Opaque to the message: its first word is the count, and the numbers follow. */
typedef struct handle *bag_t;

static long get_bag(const bag_t *bag, uint32_t *elements, size_t capacity)
{
    const uint32_t *words = (const uint32_t *)*bag;

    for (size_t i = 0; words && i < words[0] && i < capacity; i++)
        elements[i] = words[i + 1];
    return words ? (long)words[0] : -1;
}

static long set_bag(bag_t *bag, uint32_t *elements, size_t count)
{
    uint32_t *words = calloc(count + 1, sizeof *words);

    words[0] = (uint32_t)count;
    memcpy(words + 1, elements, count * sizeof *words);
    *bag = (bag_t)words;
    return 0;
}

static void free_bag(bag_t *bag)
{
    free(*bag);
}

CW_CONTAINER_TYPE(bag_t, uint32_t, get_bag, set_bag, .release = free_bag);

static long get_mask(const uint64_t *mask, bool *bits, size_t capacity)
{
    for (size_t i = 0; i < capacity && i < 64; i++)
        bits[i] = *mask >> i & 1;
    return 64;
}

static long set_mask(uint64_t *mask, bool *bits, size_t count)
{
    for (size_t i = 0; i < count && i < 64; i++)
        *mask |= (uint64_t)bits[i] << i;
    return 0;
}

static bool is_set_up;

static long set_up(void)
{
    is_set_up = true;
    return 0;
}

CW_SETUP(set_up);

struct contained {
    bag_t deep;
    uint64_t mask;
};
CODEC(contained, .context = "context")
{
    uint32_t count = (uint32_t)number(wire, msg->deep ? *(uint32_t *)msg->deep : 0, 2, true);
    uint32_t *words = room(wire, msg->deep, count, sizeof *words);

    wire->failed |= !is_set_up || strcmp(cw_message_context(), "context") != 0;
    msg->deep = (bag_t)words;
    if (words)
        words[0] = count;
    EACH(i, count)
    DEEP(words[i + 1]);
    BE(msg->mask);
}
CW_CONTAINER(struct contained, mask, bool, get_mask, set_mask);

struct one_way {
    uint32_t deep;
};

static long write_only(const void *msg, void *bytes, size_t capacity)
{
    struct wire *wire = &(struct wire){ bytes, NULL, 0, capacity, false };

    DEEP(((struct one_way *)msg)->deep);
    return (long)wire->used;
}

static long read_only(struct one_way *msg, const void *bytes, size_t length)
{
    struct wire *wire = &(struct wire){ NULL, bytes, 0, length, false };

    DEEP(msg->deep);
    return wire->failed ? -1 : (long)wire->used;
}

CW_SHARED_MESSAGE(only_sent, struct one_way, write_only, NULL);
CW_MESSAGE(only_received, struct one_way, NULL, read_only);
