/* One target's layout of a C type, as its debug information gives it. */
#pragma once

#include <glib.h>

typedef enum {
    CW_TYPE_OTHER, /* a function, a complex number, a member pointer, ... */
    CW_TYPE_VOID,
    CW_TYPE_INTEGER,
    CW_TYPE_CHAR, /* plain char, whose sign is the target's choice */
    CW_TYPE_BOOL,
    CW_TYPE_ENUM,
    CW_TYPE_REAL,
    CW_TYPE_POINTER,
    CW_TYPE_ARRAY,
    CW_TYPE_STRUCT,
    CW_TYPE_UNION,
    CW_TYPE_TYPEDEF,
} CwTypeKind;

typedef struct CwType CwType;

typedef struct {
    const char *name; /* NULL for an anonymous struct or union, and for a base class */
    const CwType *type;
    guint64 bit_offset; /* from the start; counted from the top bit on big-endian targets */
    guint bit_size;     /* 0 unless a bit-field */
    const char *file;   /* or NULL */
    guint line;
} CwMember;

typedef struct {
    const char *name;
    guint64 value; /* sign-extended if the enum is signed */
} CwEnumerator;

/* Qualifiers are dropped. An array of several dimensions is an array of arrays. */
struct CwType {
    CwTypeKind kind;
    const char *name; /* as C spells it: "unsigned long", "struct job", "char *" */
    guint64 size;
    gboolean is_signed;
    gboolean incomplete;  /* a struct that is only declared; a flexible array */
    const CwType *target; /* of a pointer, array or typedef */
    guint64 length;       /* of an array */
    GArray *members;      /* of CwMember, in a struct or union */
    GArray *enumerators;  /* of CwEnumerator, in an enum */
    const char *file;     /* or NULL */
    guint line;
    guint64 unit; /* tells apart the translation units of a program */
};

/* The type behind any typedefs. */
const CwType *cw_type_resolve(const CwType *type);

/* Whether the type, or any typedef on the way to it, is spelled `name`. */
gboolean cw_type_is_named(const CwType *type, const char *name);

/* Whether two types of one program are the same, perhaps as seen from different source files. */
gboolean cw_type_same(const CwType *left, const CwType *right);

/*
 * The CwMember of a struct, with those of its bases and anonymous structs in place; likewise for a
 * union's anonymous unions. Free the array.
 */
GArray *cw_type_flat_members(const CwType *type);
