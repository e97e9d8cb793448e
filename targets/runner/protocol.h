/*
 * What the host and a runner say to each other over the runner's standard input and output.
 * Every number is little-endian: a u32, or a u64 called a word. A text is a u32 length and bytes.
 *
 * The runner begins, perhaps after noise from a login shell or a library:
 *
 *     CW_GREETING, u32 CW_PROTOCOL_VERSION, and a reply whose payload describes the adapter
 *
 * That payload is u32 each of: big-endian, char is signed, sizeof long, sizeof time_t, the
 * alignment of a 64-bit member, sizeof long double, its digits, and the count of declarations. A
 * declaration is u32 kind, u32 cw_declaration_flag, a word of number, four texts (name, other and
 * both spellings), u32 class and u32 count of its values, and each value as a word or a text.
 *
 * Then the host sends parcels: u32 kind, u32 length, payload. A table gets no answer. A batch
 * holds requests (u32 operation and flags, u32 message, u32 length, payload), and each gets one
 * reply (u32 status, u32 length, payload), in order.
 *
 * Values travel flat: words and bytes in the order of the table's nodes, alike for all targets.
 *
 *     integer            word; with constants: 1 + its place, or 0 and then the word
 *     real               a word with the bits of a double; for a long double, a second for the rest
 *     bytes, address     length, bytes
 *     array              length, elements
 *     pointer, message   0 for null, else 1 + the flexible elements to allocate; what it points to
 *     struct             its members
 *     union              1 + the place of the live member, or 0; that member
 */
#ifndef CROSSWIRE_PROTOCOL_H
#define CROSSWIRE_PROTOCOL_H

#include <stdint.h>

#define CW_GREETING "\177crosswire runner\n"

enum {
    CW_PROTOCOL_VERSION = 1,
    CW_REQUEST_HEADER = 12,
    CW_REPLY_HEADER = 8,
    CW_MAX_MESSAGE = 1 << 29, /* bytes, on the wire or flat */
};

/* Lengths with a meaning of their own. */
#define CW_FLAT_NULL UINT64_MAX
#define CW_FLAT_UNREADABLE (UINT64_MAX - 1) /* the decoder left a wild pointer or count */

#define CW_NO_NODE UINT32_MAX

enum cw_declaration_flag {
    CW_HAS_FIRST = 1 << 0,
    CW_HAS_SECOND = 1 << 1,
    CW_COUNTS_BYTES = 1 << 2,
};

enum cw_parcel {
    CW_PARCEL_TABLE,       /* u32 timeout in ms, u32 count, nodes; u32 count, messages */
    CW_PARCEL_BATCH,       /* requests */
    CW_PARCEL_FRESH_BATCH, /* requests for a worker that has run nothing else */
};

enum cw_operation {
    CW_OP_ENCODE,   /* flat value -> wire */
    CW_OP_DECODE,   /* wire -> word bytes consumed, flat value */
    CW_OP_RECODE,   /* wire -> the wire that the decoded message encodes to */
    CW_OP_DIGEST,   /* wire -> words: consumed, digest of the value, digest of the new wire */
    CW_OP_MEASURE,  /* bytes -> word bytes consumed */
    CW_OP_FRAME,    /* bytes -> a word for each frame in turn; the last may pass the end */
    CW_OP_IDENTIFY, /* word connection, wire -> word id. `message` is the direction */
    CW_OP_FORGET,   /* word connection -> nothing */
    CW_OP_SEEN,     /* nothing -> a byte for each node: whether a decoded message has had it */
    CW_OP_COUNT,
    CW_OP_MASK = 0xff,
};

enum cw_request_flag {
    CW_FILL_ZERO = 1 << 8,  /* stack, heap, holes and output are zero beforehand */
    CW_FILL_NOISE = 1 << 9, /* or they are not */
    CW_GUARD = 1 << 10,     /* reading past an object whose size is only presumed faults */
    CW_TRACE = 1 << 11,     /* a death comes with a backtrace */
    CW_BY_VALUE = 1 << 12,  /* digest what the new wire decodes to, not its bytes */
    CW_ASIDE = 1 << 14,     /* an experiment: its deaths do not end the turn of real cases */
    CW_SALVAGE = 1 << 13,   /* a refusal counts as a decode of all, with what was read until then */
};

/* In place of the second digest. */
enum cw_digest { CW_DIGEST_REFUSED, CW_DIGEST_UNCHANGED };

enum cw_status {
    CW_STATUS_OK,
    CW_STATUS_REFUSED,
    CW_STATUS_MORE,
    CW_STATUS_FOREIGN,
    CW_STATUS_FAILED,  /* the payload is the reason */
    CW_STATUS_DIED,    /* the payload is a death */
    CW_STATUS_SKIPPED, /* this message has hung or died too often */
};

/*
 * A death: u32 each of manner, phase, code, site and detail. Then u32 count and the frames of the
 * stack: the library's name as a text (empty for the program), a word of offset, and the symbol.
 */
enum cw_manner {
    CW_DIED_SIGNAL,  /* code: the signal, as a cw_signal */
    CW_DIED_EXIT,    /* code: the status */
    CW_DIED_HANG,    /* no answer in time */
    CW_DIED_MEMORY,  /* code: the limit in MiB */
    CW_DIED_FORK,    /* the codec forked */
    CW_DIED_OVERRUN, /* it wrote past its buffer */
    CW_DIED_LENGTH,  /* it returned more than it was given */
};

enum cw_phase {
    CW_PHASE_RUNNER,
    CW_PHASE_SETUP,
    CW_PHASE_ENCODE,
    CW_PHASE_DECODE,
    CW_PHASE_READ,
    CW_PHASE_RELEASE,
};

/* Where a faulting address lies. */
enum cw_site {
    CW_SITE_UNKNOWN,
    CW_SITE_NULL,
    CW_SITE_WIRE,  /* detail: the offset */
    CW_SITE_GUARD, /* detail: the node whose object was overrun */
};

/* Signal numbers differ between targets, so they travel as places in this list. */
/* clang-format off */
#define CW_SIGNALS(X)                                                                              \
    X(SIGSEGV) X(SIGBUS) X(SIGILL) X(SIGFPE) X(SIGABRT) X(SIGTRAP) X(SIGSYS) X(SIGKILL)            \
    X(SIGTERM) X(SIGALRM) X(SIGPIPE) X(SIGINT) X(SIGHUP) X(SIGQUIT) X(SIGUSR1) X(SIGUSR2)
/* clang-format on */

enum cw_node_kind {
    CW_NODE_OPAQUE, /* zeroed, and not part of the value */
    CW_NODE_INTEGER,
    CW_NODE_REAL,
    CW_NODE_BYTES,
    CW_NODE_BITMAP, /* words of `stride` bytes, as bytes from the lowest bit up */
    CW_NODE_ADDRESS,
    CW_NODE_STRUCT,
    CW_NODE_UNION,
    CW_NODE_POINTER,
    CW_NODE_ARRAY,
};

/* Where the elements of bytes or an array lie, and what ends them. */
enum cw_storage { CW_INLINE, CW_FLEXIBLE, CW_POINTED, CW_LINKED, CW_CONTAINED };
enum cw_extent { CW_FIXED, CW_COUNTED, CW_ENDED };

enum cw_node_flag {
    CW_NODE_SIGNED = 1 << 0,
    CW_NODE_BIG = 1 << 1,      /* big-endian in memory on every target */
    CW_NODE_LITTLE = 1 << 2,   /* likewise */
    CW_NODE_PLACES = 1 << 3,   /* an integer that travels as its place in `values` */
    CW_NODE_WIDE = 1 << 4,     /* a real that travels as two doubles */
    CW_NODE_MISSING = 1 << 5,  /* this build has no such member */
    CW_NODE_NULLABLE = 1 << 6, /* the count in `values` means null */
    CW_NODE_IN_BYTES = 1 << 7, /* the count is in bytes */
    CW_NODE_ALWAYS = 1 << 8,   /* the member after this node is live without a tag */
    CW_NODE_PRESUMED = 1 << 9, /* the size of what it points to is a guess */
};

/* The first byte of an address; then u16 family, and the rest as noted, all big-endian. */
enum cw_address_form {
    CW_ADDRESS_ANY,   /* nothing more; in a node, "as the family says" */
    CW_ADDRESS_INET,  /* u16 port, 4 bytes */
    CW_ADDRESS_INET6, /* u16 port, 16 bytes, u32 flow, u32 scope */
    CW_ADDRESS_UNIX,  /* the path */
};

/* A message is u32 root node and u32 declaration, or CW_NO_NODE twice where a build lacks it. */

/*
 * A node is these u32 in order, then a word for each of its values. Each member of a union comes
 * just after an opaque node, linked to nothing, whose values are the tags that make it live.
 */
enum cw_node_field {
    CW_F_KIND,
    CW_F_FLAGS,
    CW_F_PARENT,
    CW_F_CHILD,   /* the first; the element of an array or pointer */
    CW_F_SIBLING, /* the next */
    CW_F_OFFSET,  /* in its parent */
    CW_F_SIZE,
    CW_F_BIT_OFFSET, /* from `offset`, in the target's own order of bits */
    CW_F_BIT_SIZE,   /* 0 unless a bit-field */
    CW_F_STORAGE,    /* or the form of an address */
    CW_F_EXTENT,
    CW_F_LENGTH,  /* the most elements that it holds */
    CW_F_STRIDE,  /* of its elements, or of the flexible array that ends a struct */
    CW_F_LINK,    /* the offset of a list's link, or the declaration of a container */
    CW_F_CONTROL, /* the node of its count or tag */
    CW_F_ANCHOR,  /* the nearest ancestor of that and of this node */
    CW_F_VALUES,  /* how many: constants, tags, or the absent count */
    CW_F_COUNT,
};

#endif
