/*
 * A shape is a message's type with the adapter's annotations applied, merged over all peers by
 * member name. It is a tree: each node is one field, and says what its part of a value is.
 */
#pragma once

#include "protocol.h"
#include "value/value.h"

typedef enum {
    CW_SHAPE_OPAQUE,  /* ABSENT: not followed, for `reason` */
    CW_SHAPE_INTEGER, /* INTEGER, or CONSTANT where `by_place` */
    CW_SHAPE_REAL,    /* REAL */
    CW_SHAPE_BYTES,   /* BYTES or NULL */
    CW_SHAPE_BITMAP,  /* BYTES, from the lowest bit up: arrays of long whose lengths differ */
    CW_SHAPE_ADDRESS, /* BYTES, as in value/address.h */
    CW_SHAPE_STRUCT,  /* a LIST with an item for each child */
    CW_SHAPE_UNION,   /* the same, all ABSENT but the live one */
    CW_SHAPE_POINTER, /* a LIST of one, or NULL */
    CW_SHAPE_ARRAY,   /* a LIST, or NULL */
} CwShapeKind;

typedef enum {
    CW_FLAVOUR_PLAIN,
    CW_FLAVOUR_BOOL,
    CW_FLAVOUR_CHAR, /* an integer that is compared as bits, 0 to 255 */
    CW_FLAVOUR_ENUM,
    CW_FLAVOUR_TEXT, /* bytes that end at a NUL */
    CW_FLAVOUR_IP,   /* the 4 or 16 bytes of an in_addr or in6_addr */
} CwFlavour;

typedef enum { CW_ORDER_HOST, CW_ORDER_BIG, CW_ORDER_LITTLE } CwMemoryOrder;

/* How one peer keeps a field in memory. */
typedef struct {
    gboolean present;
    guint64 offset, size; /* in bytes, within the parent */
    guint bit_offset, bit_size;
    gboolean is_signed;
    guint64 length, stride; /* of elements */
    guint64 link;           /* the offset of a list's link, or a container's declaration */
    GArray *values;         /* of guint64: an integer's constants, or the absent count */
    GArray *tags;           /* of guint64: those that make a union's member live */
} CwPlacement;

typedef struct CwShape CwShape;
struct CwShape {
    CwShapeKind kind;
    CwFlavour flavour;
    guint index;   /* in preorder within the message */
    guint depth;   /* the steps in a CwPath to it */
    guint place;   /* among its parent's children */
    gboolean last; /* the last member of its struct */
    CwShape *parent;
    GPtrArray *children; /* members, or the one element of an array or pointer; may be empty */

    char *name;      /* NULL for the message, an element and an anonymous union */
    char *path;      /* "stamp.tv_sec"; an element shares its array's; "" for the message */
    char *type_name; /* as declared */
    char *owner;     /* the struct that declares it, and the path from there: for annotations */
    char *member;
    char *file; /* of the declaration, or NULL */
    guint line;

    guint bits;         /* of an integer or real, on the widest peer */
    gboolean is_signed; /* on any peer */
    CwMemoryOrder order;
    GStrv constants;    /* enumerators or CW_CONSTANTS as spelled, or NULL */
    gboolean by_place;  /* its constants are compared by place, not by number */
    GPtrArray *choices; /* of CwValue: CW_CONSTANTS of a real or a string, or NULL */

    enum cw_storage storage; /* of bytes and arrays */
    enum cw_extent extent;
    guint64 length;            /* if FIXED; else the most that fit, or 0 for no limit */
    enum cw_address_form form; /* of an address */
    char *control_path;        /* the count or tag, from the ancestor at `anchor_depth` */
    guint anchor_depth;
    CwShape *control;  /* that count or tag, or NULL */
    CwShape *controls; /* the first field whose count or tag this is, or NULL */
    gboolean nullable; /* a count can say that there is no list */
    gboolean in_bytes; /* the count is in bytes */
    gboolean always;   /* a union's member that is live without a tag */
    gboolean presumed; /* nothing says that this pointer is to one object or a string */

    gboolean stray_count; /* the encoder takes it for a count, though no annotation does */
    gboolean ignored;     /* CW_IGNORE */
    gboolean native;      /* CW_NATIVE, here or above */
    gboolean is_volatile; /* CW_VOLATILE, here or above */
    char *reason, *hint;  /* why it is opaque, and the annotation that would cover it, or NULL */

    gboolean uneven;         /* it is, or holds, an integer whose range differs between peers */
    gboolean has_unfollowed; /* it holds something opaque, which an encoder finds null */

    guint peer_count;
    CwPlacement *placements; /* one for each peer */
};

CwShape *cw_shape_new(CwShapeKind kind, CwShape *parent, guint peer_count);
void cw_shape_free(CwShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwShape, cw_shape_free)

/* The shape of item `place` of a value of this shape. */
CwShape *cw_shape_item(const CwShape *shape, gsize place);
CwShape *cw_shape_at(const CwShape *shape, const CwPath *path);

/* The child called `name`, or NULL. It does not look into anonymous unions. */
CwShape *cw_shape_member(const CwShape *shape, const char *name);

/* Every node in preorder, the root first. Free the array. */
GPtrArray *cw_shape_nodes(const CwShape *shape);

/* The flexible array that ends a struct, or NULL. */
CwShape *cw_shape_flexible(const CwShape *shape);

/* Whether `shape` is `ancestor` or lies within it. */
gboolean cw_shape_within(const CwShape *shape, const CwShape *ancestor);

/* Whether a pointer, array or bytes can be CW_VALUE_NULL. */
gboolean cw_shape_can_be_null(const CwShape *shape);

/* The width of an integer or real on a peer, in bits. */
guint cw_shape_bits_on(const CwShape *shape, guint peer);

/* Its width on the narrowest peer. */
guint cw_shape_narrowest(const CwShape *shape);

/* The `values` of its first peer's placement. */
const GArray *cw_shape_values(const CwShape *shape);

/* The number that an INTEGER or CONSTANT is on a peer. */
guint64 cw_shape_number(const CwShape *shape, guint peer, const CwValue *value);

/* The value that is `number` on a peer: a CONSTANT where the shape lists it. */
CwValue *cw_shape_integer(const CwShape *shape, guint peer, guint64 number);

/* What is left of `number` once it is stored in a peer's member. */
guint64 cw_shape_held(const CwShape *shape, guint peer, guint64 number);

/* The first peer that has the field. */
guint cw_shape_first_peer(const CwShape *shape);

/* Stops following a field. Takes `reason` and `hint`. */
void cw_shape_make_opaque(CwShape *shape, char *reason, char *hint);
