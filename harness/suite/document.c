#include "suite/document.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"

#include <yaml.h>

#define DEEPEST 128

enum {
    /* Aliases of aliases grow exponentially, so a document may hold only this much more than its
       text does. */
    ALIAS_ALLOWANCE = 1 << 22,
    ALIAS_GROWTH = 32,
};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *file;
    GHashTable *anchors;
    gsize heaviest;
} Reader;

static CwYaml *read_node(Reader *reader, guint depth, GError **error);

static gboolean fail_here(const Reader *reader, GError **error, const char *text)
{
    return cw_fail(error, CW_ERROR_INPUT, "%s:%zu: %s", reader->file,
                   reader->event.start_mark.line + 1, text);
}

static gboolean advance(Reader *reader, GError **error)
{
    const yaml_parser_t *parser = &reader->parser;

    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return TRUE;
    if (parser->error == YAML_READER_ERROR)
        return cw_fail(error, CW_ERROR_INPUT,
                       "%s: not YAML text: %s at byte %zu\nhint: save the file as UTF-8",
                       reader->file, parser->problem, parser->problem_offset);

    g_autofree char *context =
        parser->context
            ? g_strdup_printf(" %s from line %zu", parser->context, parser->context_mark.line + 1)
            : g_strdup("");

    return cw_fail(error, CW_ERROR_INPUT,
                   "%s:%zu: not valid YAML: %s%s\n"
                   "hint: indent with spaces, and quote text that holds any of *&!{}[]:#",
                   reader->file, parser->problem_mark.line + 1, parser->problem, context);
}

static CwYaml *new_node(const Reader *reader, CwYamlType type)
{
    return cw_yaml_new(type, reader->file, (guint)reader->event.start_mark.line + 1);
}

static gboolean is_null(const char *text)
{
    return !*text || g_str_equal(text, "~") || g_ascii_strcasecmp(text, "null") == 0;
}

static CwYaml *read_scalar(const Reader *reader, GError **error)
{
    const char *tag = (const char *)reader->event.data.scalar.tag;
    const char *text = (const char *)reader->event.data.scalar.value;
    g_autoptr(CwYaml) node = new_node(reader, CW_YAML_TEXT);

    node->plain = !tag && reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    node->hex = g_strcmp0(tag, "!hex") == 0;
    node->length = reader->event.data.scalar.length;
    node->text = g_memdup2(text, node->length + 1);
    node->weight += node->length / 16;
    if (node->plain && is_null(text))
        node->type = CW_YAML_NULL;
    if (tag && !node->hex && !g_str_equal(tag, YAML_STR_TAG)) {
        cw_yaml_fail(node, error, "unknown tag '%s'\nhint: bytes are written as !hex \"00ff\"",
                     tag);
        return NULL;
    }
    return g_steal_pointer(&node);
}

static CwYaml *read_alias(const Reader *reader, GError **error)
{
    CwYaml *node = g_hash_table_lookup(reader->anchors, reader->event.data.alias.anchor);

    if (!node)
        fail_here(reader, error,
                  "this alias has no anchor before it\n"
                  "hint: quote text that starts with *");
    return node ? cw_yaml_ref(node) : NULL;
}

/* Takes `item`. */
static gboolean add_item(const Reader *reader, CwYaml *parent, CwYaml *item, GError **error)
{
    g_ptr_array_add(parent->items, item);
    parent->weight += item->weight;
    parent->height = MAX(parent->height, item->height + 1);
    if (parent->height > DEEPEST)
        return cw_yaml_fail(parent, error, "nested more than %d levels deep", DEEPEST);
    return parent->weight <= reader->heaviest ||
           cw_yaml_fail(parent, error, "aliases make the document too large");
}

static CwYaml *read_list(Reader *reader, guint depth, GError **error)
{
    g_autoptr(CwYaml) list = new_node(reader, CW_YAML_LIST);

    while (advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return g_steal_pointer(&list);

        CwYaml *item = read_node(reader, depth + 1, error);

        if (!item || !add_item(reader, list, item, error))
            break;
    }
    return NULL;
}

/* Adds the keys of the mappings under "<<" that `mapping` lacks. */
static gboolean merge(const Reader *reader, CwYaml *mapping, GHashTable *seen, CwYaml *sources,
                      GError **error)
{
    for (guint i = 0; i < cw_yaml_count(sources); i++) {
        const CwYaml *source = cw_yaml_item(sources, i);

        if (source->type != CW_YAML_MAPPING)
            return cw_yaml_fail_type(source, "<<", "a mapping", error);
        for (guint k = 0; k < source->keys->len; k++) {
            CwYaml *key = source->keys->pdata[k];

            if (!g_hash_table_insert(seen, key->text, key))
                continue;
            g_ptr_array_add(mapping->keys, cw_yaml_ref(key));
            if (!add_item(reader, mapping, cw_yaml_ref(source->items->pdata[k]), error))
                return FALSE;
        }
    }
    return TRUE;
}

static CwYaml *read_key(Reader *reader, guint depth, GHashTable *seen, GError **error)
{
    g_autoptr(CwYaml) key = read_node(reader, depth, error);

    if (!key)
        return NULL;
    if (!key->text) {
        cw_yaml_fail_type(key, "a key", "a name", error);
        return NULL;
    }

    const CwYaml *earlier = g_hash_table_lookup(seen, key->text);

    if (earlier) {
        cw_yaml_fail(key, error, "'%s' is given twice\nhint: it is also on line %u", key->text,
                     earlier->line);
        return NULL;
    }
    g_hash_table_insert(seen, key->text, key);
    return g_steal_pointer(&key);
}

static CwYaml *read_mapping(Reader *reader, guint depth, GError **error)
{
    g_autoptr(CwYaml) mapping = new_node(reader, CW_YAML_MAPPING);
    g_autoptr(CwYaml) merge_key = NULL;
    g_autoptr(CwYaml) merged = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    while (advance(reader, error)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return merge(reader, mapping, seen, merged, error) ? g_steal_pointer(&mapping) : NULL;

        g_autoptr(CwYaml) key = read_key(reader, depth + 1, seen, error);
        CwYaml *value = key && advance(reader, error) ? read_node(reader, depth + 1, error) : NULL;

        if (!value)
            break;
        if (key->plain && g_str_equal(key->text, "<<")) {
            merge_key = g_steal_pointer(&key);
            merged = value;
            continue;
        }
        g_ptr_array_add(mapping->keys, g_steal_pointer(&key));
        if (!add_item(reader, mapping, value, error))
            break;
    }
    return NULL;
}

static CwYaml *read_node(Reader *reader, guint depth, GError **error)
{
    const yaml_event_t *event = &reader->event;
    g_autofree char *anchor = NULL;
    CwYaml *node = NULL;

    if (depth > DEEPEST) {
        fail_here(reader, error, "nested more than " G_STRINGIFY(DEEPEST) " levels deep");
    } else if (event->type == YAML_ALIAS_EVENT) {
        node = read_alias(reader, error);
    } else if (event->type == YAML_SCALAR_EVENT) {
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        node = read_scalar(reader, error);
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        anchor = g_strdup((const char *)event->data.mapping_start.anchor);
        node = read_mapping(reader, depth, error);
    } else if (g_strcmp0((const char *)event->data.sequence_start.tag, "!hex") == 0) {
        fail_here(reader, error, "!hex takes text, not a list\nhint: write it as !hex \"00ff\"");
    } else {
        anchor = g_strdup((const char *)event->data.sequence_start.anchor);
        node = read_list(reader, depth, error);
    }
    if (node && anchor)
        g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), cw_yaml_ref(node));
    return node;
}

/* Empty documents, as a stray "---" leaves, are passed over. */
static CwYaml *read_stream(Reader *reader, GError **error)
{
    g_autoptr(CwYaml) document = cw_yaml_new(CW_YAML_NULL, reader->file, 1);

    while (advance(reader, error)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return g_steal_pointer(&document);
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;

        g_autoptr(CwYaml) node = advance(reader, error) ? read_node(reader, 0, error) : NULL;

        if (!node)
            break;
        if (node->type == CW_YAML_NULL)
            continue;
        if (document->type != CW_YAML_NULL) {
            cw_yaml_fail(node, error, "a second document starts here\nhint: keep one in each file");
            break;
        }
        cw_yaml_unref(document);
        document = g_steal_pointer(&node);
    }
    return NULL;
}

CwYaml *cw_document_parse(const char *name, const char *text, gsize length, GError **error)
{
    Reader reader = {
        .file = g_intern_string(name),
        .anchors =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cw_yaml_unref),
        .heaviest = ALIAS_ALLOWANCE + length * ALIAS_GROWTH,
    };

    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const guchar *)text, length);

    CwYaml *document = read_stream(&reader, error);

    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    g_hash_table_unref(reader.anchors);
    return document;
}

CwYaml *cw_document_load(const char *path, GError **error)
{
    g_autoptr(GString) text = cw_file_read(path, error);
    g_autofree char *name = cw_path_for_display(path);

    return text ? cw_document_parse(name, text->str, text->len, error) : NULL;
}
