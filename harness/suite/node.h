/* A YAML document as a tree that remembers its lines, and checked ways to read from it. */
#pragma once

#include <glib.h>

typedef enum { CW_NODE_NULL, CW_NODE_TEXT, CW_NODE_LIST, CW_NODE_MAPPING } CwNodeType;

/* Reference-counted, since an alias shares its anchor's node. */
typedef struct CwNode {
    CwNodeType type;
    const char *file; /* interned */
    guint line;
    gboolean plain;   /* text that was written with no quotes and no tag */
    gboolean hex;     /* text tagged !hex */
    char *text;       /* ends with NUL, but may also hold one */
    gsize length;     /* of `text` */
    GPtrArray *items; /* a list's items, or a mapping's values */
    GPtrArray *keys;  /* a mapping's keys: distinct text nodes */
    gsize weight;     /* how much it holds, with aliases written out */
} CwNode;

CwNode *cw_node_new(CwNodeType type, const char *file, guint line);
CwNode *cw_node_ref(CwNode *node);
void cw_node_unref(CwNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwNode, cw_node_unref)

/* Sets an input error that starts with the node's file and line, and returns FALSE. */
gboolean cw_node_fail(const CwNode *node, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Fails with "unknown WHAT 'text'", and a hint that gives the nearest of `names`. */
gboolean cw_node_fail_unknown(const CwNode *node, const char *what, const char *const *names,
                              GError **error);

/* The value under `key`, which may be a null node; NULL if the key is not there. */
CwNode *cw_node_find(const CwNode *mapping, const char *key);

/* The same, but a key with no value counts as left out. */
CwNode *cw_node_get(const CwNode *mapping, const char *key);

/* A list's items; none for NULL or a null node; any other node is a list of itself alone. */
guint cw_node_count(const CwNode *node);
CwNode *cw_node_item(CwNode *node, guint index);

/*
 * Each of these fails if the node is anything else, calling it `what`. Given a NULL node they
 * succeed and leave the result as it is, so a default is set beforehand.
 */
gboolean cw_node_mapping(const CwNode *node, const char *what, const char *const *keys,
                         GError **error);
gboolean cw_node_text(const CwNode *node, const char *what, const char **text, GError **error);
gboolean cw_node_choice(const CwNode *node, const char *what, const char *const *names,
                        guint *index, GError **error);
gboolean cw_node_boolean(const CwNode *node, const char *what, gboolean *value, GError **error);
gboolean cw_node_unsigned(const CwNode *node, const char *what, guint64 min, guint64 max,
                          guint64 *value, GError **error);
gboolean cw_node_signed(const CwNode *node, const char *what, gint64 *value, GError **error);

/* Reads text as hex digits, tagged or not. */
gboolean cw_node_hex(const CwNode *node, const char *what, GBytes **bytes, GError **error);

/* Reads text as it stands, or as hex digits if it is tagged !hex. */
gboolean cw_node_bytes(const CwNode *node, const char *what, GBytes **bytes, GError **error);

/* Checks the `format` key of a file's top mapping. */
gboolean cw_node_check_format(const CwNode *document, GError **error);
