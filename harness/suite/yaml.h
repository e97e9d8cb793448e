/* A YAML document as a tree that remembers its lines, and checked ways to read from it. */
#pragma once

#include <glib.h>

typedef enum { CW_YAML_NULL, CW_YAML_TEXT, CW_YAML_LIST, CW_YAML_MAPPING } CwYamlType;

/* Reference-counted, since an alias shares its anchor's node. */
typedef struct CwYaml {
    CwYamlType type;
    const char *file; /* interned */
    guint line;
    gboolean plain;   /* text that was written with no quotes and no tag */
    gboolean hex;     /* text tagged !hex */
    char *text;       /* ends with NUL, but may also hold one */
    gsize length;     /* of `text` */
    GPtrArray *items; /* a list's items, or a mapping's values */
    GPtrArray *keys;  /* a mapping's keys: distinct text nodes */
    gsize weight;     /* how much it holds, with aliases written out */
    guint height;     /* the levels below it */
} CwYaml;

CwYaml *cw_yaml_new(CwYamlType type, const char *file, guint line);
CwYaml *cw_yaml_ref(CwYaml *node);
void cw_yaml_unref(CwYaml *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwYaml, cw_yaml_unref)

/* Sets an input error that starts with the node's file and line, and returns FALSE. */
gboolean cw_yaml_fail(const CwYaml *node, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Fails with "WHAT: 'text' WHY". A long text is cut short. */
gboolean cw_yaml_fail_value(const CwYaml *node, const char *what, const char *why, GError **error);

/* Fails with "WHAT must be EXPECTED, but is a list", or whatever else it is. */
gboolean cw_yaml_fail_type(const CwYaml *node, const char *what, const char *expected,
                           GError **error);

/* Fails with "unknown WHAT 'text'", and a hint that gives the nearest of `names`. */
gboolean cw_yaml_fail_unknown(const CwYaml *node, const char *what, const char *const *names,
                              GError **error);

/* The value under `key`, which may be a null node; NULL if the key is not there. */
CwYaml *cw_yaml_find(const CwYaml *mapping, const char *key);

/* The same, but a key with no value counts as left out. */
CwYaml *cw_yaml_get(const CwYaml *mapping, const char *key);

/* A list's items; none for NULL or a null node; any other node is a list of itself alone. */
guint cw_yaml_count(const CwYaml *node);
CwYaml *cw_yaml_item(CwYaml *node, guint index);

/*
 * Each of these fails if the node is anything else, calling it `what`. Given a NULL node they
 * succeed and leave the result as it is, so a default is set beforehand.
 */
gboolean cw_yaml_mapping(const CwYaml *node, const char *what, const char *const *keys,
                         GError **error);
gboolean cw_yaml_text(const CwYaml *node, const char *what, const char **text, GError **error);
gboolean cw_yaml_choice(const CwYaml *node, const char *what, const char *const *names,
                        guint *index, GError **error);
gboolean cw_yaml_boolean(const CwYaml *node, const char *what, gboolean *value, GError **error);
gboolean cw_yaml_unsigned(const CwYaml *node, const char *what, guint64 min, guint64 max,
                          guint64 *value, GError **error);
gboolean cw_yaml_signed(const CwYaml *node, const char *what, gint64 *value, GError **error);

/* Reads text, or a list of texts, as hex digits, tagged or not. */
gboolean cw_yaml_hex(const CwYaml *node, const char *what, GBytes **bytes, GError **error);

/* Reads text as it stands, or as hex digits if it is tagged !hex. */
gboolean cw_yaml_bytes(const CwYaml *node, const char *what, GBytes **bytes, GError **error);

/* Checks the `format` key of a file's top mapping. */
gboolean cw_yaml_check_format(const CwYaml *document, GError **error);
