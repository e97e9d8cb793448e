/* A YAML file that holds one list under a key, edited as text so that its comments stay. */
#pragma once

#include "suite/yaml.h"

typedef struct CwListFile CwListFile;

/* Reads the file at `path`; if there is none, `blank` stands for its text. */
CwListFile *cw_list_file_open(const char *path, const char *key, const char *blank, GError **error);

/* The same for a text, which it may change. Errors call the file `name`. */
CwListFile *cw_list_file_parse(const char *name, GString *text, const char *key, const char *blank,
                               GError **error);
void cw_list_file_free(CwListFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwListFile, cw_list_file_free)

/* The list as it was read, or NULL. */
CwYaml *cw_list_file_items(const CwListFile *file);

/* An item's lines with no dash and no indent, less the comments and blank lines that end it. */
char *cw_list_file_item_text(const CwListFile *file, guint index);

/* With `keep_comments`, the item's lines that are only a comment stay. */
void cw_list_file_remove(CwListFile *file, guint index, gboolean keep_comments);

/* `text` is an item's lines with no dash and no indent. */
void cw_list_file_append(CwListFile *file, const char *text);

/* The edited text, which has been read back to make sure of it. */
GString *cw_list_file_text(const CwListFile *file, GError **error);
