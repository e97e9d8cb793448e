#include "engine/skeleton.h"

static const CwType *innermost(const CwType *type)
{
    type = cw_type_resolve(type);
    return type->kind == CW_TYPE_ARRAY || type->kind == CW_TYPE_POINTER ? innermost(type->target)
                                                                        : type;
}

/* Adds the types of a record's members to `parts`, and those within its tagless members. */
static void collect_parts(const CwType *record, GHashTable *parts)
{
    g_autoptr(GArray) members = cw_type_flat_members(record);

    for (guint i = 0; i < members->len; i++) {
        const CwType *type = innermost(g_array_index(members, CwMember, i).type);

        if (type != record && g_hash_table_add(parts, (gpointer)type) &&
            cw_catalog_is_record(type) && g_str_has_suffix(type->name, "{...}"))
            collect_parts(type, parts);
    }
}

/* The integer member whose name best suggests that it counts `list`, or NULL. */
static const char *likely_count(const GArray *members, guint list)
{
    const char *name = g_array_index(members, CwMember, list).name;
    g_autofree char *stem = g_strndup(name, MAX(strlen(name), 2) - 1);
    const char *neighbour = NULL;

    for (guint i = 0; i < members->len; i++) {
        const CwMember *member = &g_array_index(members, CwMember, i);

        if (!member->name || cw_type_resolve(member->type)->kind != CW_TYPE_INTEGER ||
            !g_regex_match_simple("count|cnt|len|num|size|^n", member->name, G_REGEX_CASELESS, 0))
            continue;
        if (strstr(member->name, stem))
            return member->name;
        if (i + 1 == list || (i == list + 1 && !neighbour))
            neighbour = member->name;
    }
    return neighbour;
}

/* Guesses stay comments: a wrong one would change what is checked. */
static void write_suggestions(GString *out, const char *name, const CwType *record)
{
    g_autoptr(GArray) members = cw_type_flat_members(record);

    for (guint i = 0; i < members->len; i++) {
        const CwMember *member = &g_array_index(members, CwMember, i);
        const CwType *type = cw_type_resolve(member->type);
        gboolean is_pointer = type->kind == CW_TYPE_POINTER;
        gboolean is_string = is_pointer && cw_type_resolve(type->target)->kind == CW_TYPE_CHAR;
        gboolean is_list =
            !is_string && (is_pointer || (type->kind == CW_TYPE_ARRAY && type->incomplete));
        const char *count = is_list && member->name ? likely_count(members, i) : NULL;

        if (count && innermost(type) != record)
            g_string_append_printf(out, "/* CW_COUNT(%s, %s, %s); */\n", name, member->name, count);
        for (guint k = 0; type->kind == CW_TYPE_UNION && type->members && k < type->members->len;
             k++) {
            const char *choice = g_array_index(type->members, CwMember, k).name;

            if (choice)
                g_string_append_printf(out, "/* CW_CASE(%s, %s%s%s, TAG_MEMBER, TAG_VALUE); */\n",
                                       name, member->name ? member->name : "",
                                       member->name ? "." : "", choice);
        }
    }
}

static void write_message(GString *out, const char *type)
{
    g_autoptr(GString) text = g_string_new(
        "\nstatic long adapt_encode_$name(const $type *msg, void *wire, size_t capacity)\n{\n"
        "    (void)msg, (void)wire, (void)capacity;\n"
        "    return cw_failed(NOT_WRITTEN);\n}\n"
        "\nstatic long adapt_decode_$name($type *msg, const void *wire, size_t length)\n{\n"
        "    (void)msg, (void)wire, (void)length;\n"
        "    return cw_failed(NOT_WRITTEN);\n}\n"
        "\nCW_MESSAGE($name, $type, adapt_encode_$name, adapt_decode_$name);\n");

    g_string_replace(text, "$name", strchr(type, ' ') ? strchr(type, ' ') + 1 : type, 0);
    g_string_replace(text, "$type", type, 0);
    g_string_append(out, text->str);
}

/* Debug information names a C++ type without its namespace, so the header's own are opened. */
static void open_namespaces(GString *out, const char *header)
{
    g_autoptr(GRegex) opening =
        g_regex_new("^\\s*namespace\\s+([\\w:]+)\\s*\\{", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *text = NULL;

    if (!g_file_get_contents(header, &text, NULL, NULL))
        return;
    for (g_regex_match(opening, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);

        g_string_append_printf(out, "using namespace %s;\n", name);
    }
}

static void write_preamble(GString *out, const GPtrArray *headers)
{
    g_string_append(
        out,
        "/*\n"
        " * Make each function call your codec. An encoder returns the bytes that it wrote, a "
        "decoder\n"
        " * the bytes that it consumed, and either returns -1 to refuse a message. Delete the "
        "messages\n"
        " * that never travel. Annotations in comments are guesses: enable those that are right.\n"
        " */\n#include <crosswire.h>\n\n");
    for (guint i = 0; i < headers->len; i++) {
        g_autofree char *name = g_path_get_basename(headers->pdata[i]);

        g_string_append_printf(out, "#include \"%s\"\n", name);
        open_namespaces(out, headers->pdata[i]);
    }
    g_string_append(out, "\n#define NOT_WRITTEN \"the adapter does not call your codec yet\"\n");
}

GString *cw_skeleton_new(const CwCatalog *catalog, const GPtrArray *headers, gboolean outermost)
{
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    GString *out = g_string_new(NULL);
    guint whole_count = 0;

    for (guint i = 0; outermost && i < catalog->names->len; i++)
        collect_parts(cw_type_resolve(cw_catalog_type(catalog, 0, catalog->names->pdata[i])),
                      parts);
    for (guint i = 0; i < catalog->names->len; i++)
        whole_count += !g_hash_table_contains(
            parts, cw_type_resolve(cw_catalog_type(catalog, 0, catalog->names->pdata[i])));
    write_preamble(out, headers);
    for (guint i = 0; i < catalog->names->len; i++) {
        const char *name = catalog->names->pdata[i];
        const CwType *record = cw_type_resolve(cw_catalog_type(catalog, 0, name));

        if (strchr(name, '<'))
            continue;
        if (whole_count > 0 && g_hash_table_contains(parts, record))
            g_string_append_printf(out, "\n/* %s is checked within the messages that hold it. */\n",
                                   name);
        else
            write_message(out, name);
        write_suggestions(out, name, record);
    }
    return out;
}
