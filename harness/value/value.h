/*
 * A value is an immutable, counted tree that belongs to no architecture. It has no names: a shape
 * (type/shape.h) says what each part is.
 */
#pragma once

#include <glib.h>

typedef enum {
    CW_VALUE_ABSENT,     /* left out of a vector, not followed, or not in this build */
    CW_VALUE_NULL,       /* a null pointer, string or list */
    CW_VALUE_UNREADABLE, /* a decoder left a wild pointer or count */
    CW_VALUE_INTEGER,    /* `bits`, sign-extended if its shape is signed */
    CW_VALUE_CONSTANT,   /* `bits` is a place in its shape's constants */
    CW_VALUE_REAL,       /* `high` + `low`; `low` is what a long double holds beyond a double */
    CW_VALUE_BYTES,      /* bytes, text, a bitmap or an address; a NUL follows them */
    CW_VALUE_LIST,       /* a struct's or union's members, an array's elements, or one pointee */
} CwValueKind;

typedef struct CwValue CwValue;
struct CwValue {
    CwValueKind kind;
    gsize length; /* of `bytes` or `items` */
    union {
        guint64 bits;
        struct {
            double high, low;
        };
        const guint8 *bytes;
        CwValue **items;
    };
};

enum { CW_MAX_DEPTH = 48 };

/* The way from a value to one of its parts: a place in `items` at each level. */
typedef struct {
    guint depth;
    guint32 steps[CW_MAX_DEPTH];
} CwPath;

/* For the three kinds that hold nothing. */
CwValue *cw_value_new(CwValueKind kind);
CwValue *cw_value_new_integer(guint64 bits);
CwValue *cw_value_new_constant(guint place);
CwValue *cw_value_new_real(double high, double low);
CwValue *cw_value_new_bytes(const void *bytes, gsize length);
/* The caller sets every item, handing over a reference, before anything else sees the list. */
CwValue *cw_value_new_list(gsize length);

CwValue *cw_value_ref(const CwValue *value);
void cw_value_unref(CwValue *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwValue, cw_value_unref)

/* An array that owns values. */
GPtrArray *cw_value_array_new(void);

/* Bit for bit. compare/difference.h has the comparison that knows what may differ. */
gboolean cw_value_equal(const CwValue *left, const CwValue *right);

/* The part at `path`, or NULL where the value has none. */
const CwValue *cw_value_at(const CwValue *value, const CwPath *path);

/* A new value with `part` at `path`, which must exist. All else is shared. */
CwValue *cw_value_with(const CwValue *value, const CwPath *path, const CwValue *part);

/* Replaces *value likewise, and takes `part`. */
void cw_value_set(CwValue **value, const CwPath *path, CwValue *part);

gboolean cw_path_equal(const CwPath *left, const CwPath *right);
gboolean cw_path_has_prefix(const CwPath *path, const CwPath *prefix);
