/* Building JSON with json-c. Each function that is given a value takes it. */
#pragma once

#include <glib.h>
#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

json_object *cw_json_texts(const char *const *texts, gsize count);

/* Each adds `key` to an object; the last two return the new, empty value. */
void cw_json_set_text(json_object *object, const char *key, const char *text);
void cw_json_set_number(json_object *object, const char *key, guint64 number);
json_object *cw_json_set_object(json_object *object, const char *key);
json_object *cw_json_set_array(json_object *object, const char *key);

/* Appends an empty object to an array, and returns it. */
json_object *cw_json_push_object(json_object *array);

/* Appends the indented text of `document`, which stays the caller's, and a newline. */
void cw_json_print(GString *out, json_object *document);
