/* A file of vectors. Whatever is read must be written so that it reads again, and be safe to edit.
 */
#include "fuzz/fuzz.h"

#include "suite/document.h"
#include "suite/fields.h"
#include "suite/list_file.h"
#include "suite/vector.h"
#include "support/sample_message.h"

static void rewrite(const CwVector *vector)
{
    g_autoptr(GString) text = g_string_new("fields:");

    cw_fields_write(text, vector->value, vector->message->shape, 0, 0);

    g_autoptr(CwYaml) document = cw_document_parse("again", text->str, text->len, NULL);

    g_assert_nonnull(document);

    g_autoptr(CwValue) again =
        cw_fields_read(cw_yaml_get(document, "fields"), vector->message->shape, 0, NULL);

    g_assert_nonnull(again);
}

static void edit(const guint8 *bytes, gsize length)
{
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)length);
    g_autoptr(CwListFile) file = cw_list_file_parse("vectors", text, "vectors", "vectors:\n", NULL);

    if (!file)
        return;
    for (guint i = 0; i < cw_yaml_count(cw_list_file_items(file)); i += 2) {
        g_free(cw_list_file_item_text(file, i));
        cw_list_file_remove(file, i, i % 4 == 0);
    }
    cw_list_file_append(file, "name: new\nwire: ''\n");

    g_autoptr(GString) edited = cw_list_file_text(file, NULL);

    g_assert_true(!edited || strstr(edited->str, "name: new"));
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize length)
{
    g_autoptr(GPtrArray) messages = cw_sample_messages();
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_with_free_func((GDestroyNotify)cw_vector_free);
    g_autoptr(CwYaml) document = cw_document_parse("vectors", (const char *)bytes, length, NULL);

    if (!document)
        return 0;
    cw_vectors_read(document, messages, 0, vectors, NULL);
    for (guint i = 0; i < vectors->len; i++)
        if (((const CwVector *)vectors->pdata[i])->value)
            rewrite(vectors->pdata[i]);
    edit(bytes, length);
    return 0;
}
