#include "suite/recording.h"

#include "suite/list_file.h"

#define BLANK                                                                                  \
    "# Written by 'crosswire record'. It leaves alone every comment, and any vector that you " \
    "add\n"                                                                                    \
    "# or edit.\nformat: 1\nvectors:\n"

enum { DIGEST_DIGITS = 8 };

static char *seal(const char *origin, const char *body)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, body, -1);

    return g_strdup_printf("%s-%.*s", origin, DIGEST_DIGITS, digest);
}

CwRecorded *cw_recorded_new(const char *origin, const char *message, GBytes *wire, const char *body)
{
    CwRecorded *recorded = g_new(CwRecorded, 1);

    *recorded = (CwRecorded){ seal(origin, body), g_strdup(message),
                              wire ? g_bytes_ref(wire) : NULL, g_strdup(body) };
    return recorded;
}

void cw_recorded_free(CwRecorded *recorded)
{
    g_free(recorded->name);
    g_free(recorded->message);
    g_bytes_unref(recorded->wire);
    g_free(recorded->body);
    g_free(recorded);
}

void cw_recording_free(CwRecording *recording)
{
    if (recording->text)
        g_string_free(recording->text, TRUE);
    g_string_free(recording->changes, TRUE);
    g_free(recording);
}

static gboolean is_sealed(const char *text, const char *origin)
{
    const char *body = strchr(text, '\n') + 1;
    g_autofree char *name = seal(origin, body);
    g_autofree char *whole = g_strconcat("name: ", name, "\n", body, NULL);

    return g_str_equal(text, whole);
}

static const char *text_under(const CwYaml *item, const char *key)
{
    const CwYaml *node = cw_yaml_get(item, key);

    return node && node->text ? node->text : "";
}

/* What the new vectors are, for look-up. */
typedef struct {
    GHashTable *names;     /* CwRecorded by name; NULL once the file is known to have it */
    GHashTable *generated; /* messages */
    GHashTable *captured;  /* wires */
} Index;

static Index new_index(const GPtrArray *vectors)
{
    Index index = { g_hash_table_new(g_str_hash, g_str_equal),
                    g_hash_table_new(g_str_hash, g_str_equal),
                    g_hash_table_new(g_bytes_hash, g_bytes_equal) };

    for (guint i = 0; i < vectors->len; i++) {
        CwRecorded *vector = vectors->pdata[i];

        g_hash_table_insert(index.names, vector->name, vector);
        if (g_str_has_prefix(vector->name, CW_GENERATED))
            g_hash_table_add(index.generated, vector->message);
        else if (vector->wire)
            g_hash_table_add(index.captured, vector->wire);
    }
    return index;
}

static void clear_index(Index *index)
{
    g_hash_table_unref(index->names);
    g_hash_table_unref(index->generated);
    g_hash_table_unref(index->captured);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, clear_index)

static gboolean is_superseded(const Index *index, const CwYaml *item, const char *text)
{
    g_autoptr(GBytes) wire = NULL;

    if (is_sealed(text, CW_GENERATED))
        return g_hash_table_contains(index->generated, text_under(item, "message"));
    return is_sealed(text, CW_CAPTURED) &&
           cw_yaml_hex(cw_yaml_get(item, "wire"), "wire", &wire, NULL) && wire &&
           g_hash_table_contains(index->captured, wire);
}

static void note_change(GString *changes, char mark, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (guint i = 0; lines[i] && lines[i + 1]; i++)
        g_string_append_printf(changes, "%c %s\n", mark, lines[i]);
}

static void sift(CwRecording *recording, CwListFile *file, const Index *index)
{
    CwYaml *items = cw_list_file_items(file);

    for (guint i = 0; i < cw_yaml_count(items); i++) {
        const CwYaml *item = cw_yaml_item(items, i);
        g_autofree char *text = cw_list_file_item_text(file, i);
        gpointer name = NULL;

        if (g_hash_table_lookup_extended(index->names, text_under(item, "name"), &name, NULL)) {
            g_hash_table_insert(index->names, name, NULL);
        } else if (is_superseded(index, item, text)) {
            cw_list_file_remove(file, i, FALSE);
            note_change(recording->changes, '-', text);
            recording->removed++;
        }
    }
    recording->kept = cw_yaml_count(items) - recording->removed;
}

CwRecording *cw_recording_plan(const char *path, const GPtrArray *vectors, GError **error)
{
    g_autoptr(CwListFile) file = cw_list_file_open(path, "vectors", BLANK, error);

    if (!file)
        return NULL;

    g_autoptr(CwRecording) recording = g_new0(CwRecording, 1);
    g_auto(Index) index = new_index(vectors);

    recording->changes = g_string_new(NULL);
    sift(recording, file, &index);
    for (guint i = 0; i < vectors->len; i++) {
        const CwRecorded *vector = vectors->pdata[i];

        if (g_hash_table_lookup(index.names, vector->name) != vector)
            continue;

        g_autofree char *text = g_strconcat("name: ", vector->name, "\n", vector->body, NULL);

        cw_list_file_append(file, text);
        note_change(recording->changes, '+', text);
        recording->added++;
    }
    recording->text = cw_list_file_text(file, error);
    return recording->text ? g_steal_pointer(&recording) : NULL;
}
