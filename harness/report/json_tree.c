#include "report/json_tree.h"

/* Valid UTF-8, or JSON's null for NULL. */
static json_object *new_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

    return valid ? json_object_new_string(valid) : NULL;
}

json_object *cw_json_texts(const char *const *texts, gsize count)
{
    json_object *array = json_object_new_array();

    for (gsize i = 0; i < count; i++)
        json_object_array_add(array, new_text(texts[i]));
    return array;
}

static json_object *set(json_object *object, const char *key, json_object *value)
{
    g_autofree char *valid = g_utf8_make_valid(key, -1);

    json_object_object_add(object, valid, value);
    return value;
}

void cw_json_set_text(json_object *object, const char *key, const char *text)
{
    set(object, key, new_text(text));
}

void cw_json_set_number(json_object *object, const char *key, guint64 number)
{
    set(object, key, json_object_new_uint64(number));
}

json_object *cw_json_set_object(json_object *object, const char *key)
{
    return set(object, key, json_object_new_object());
}

json_object *cw_json_set_array(json_object *object, const char *key)
{
    return set(object, key, json_object_new_array());
}

json_object *cw_json_push_object(json_object *array)
{
    json_object *object = json_object_new_object();

    json_object_array_add(array, object);
    return object;
}

void cw_json_print(GString *out, json_object *document)
{
    int flags = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    g_autoptr(GString) text = g_string_new(json_object_to_json_string_ext(document, flags));

    /* GitHub's runner takes "##[" anywhere in a log line for a command. */
    g_string_replace(text, "##[", "#\\u0023[", 0);
    g_string_append_printf(out, "%s\n", text->str);
}
