#include "capture/census.h"
#include "support/test.h"

#include <json.h>
#include <stdio.h>

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *sorted_text(GPtrArray *lines)
{
    g_ptr_array_sort(lines, compare_lines);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static void add_line(gpointer lines, const CwStreamSummary *summary)
{
    g_autofree char *name =
        cw_ends_name(summary->transport, &summary->source, &summary->destination);

    g_ptr_array_add(lines, g_strdup_printf("%s %" G_GUINT64_FORMAT " %s", name, summary->bytes,
                                           summary->sha256));
}

static const char *member(const json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

static char *expected_text(const json_object *streams)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < json_object_array_length(streams); i++) {
        const json_object *stream = json_object_array_get_idx(streams, i);
        g_ptr_array_add(lines, g_strdup_printf("%s %s > %s %s %s", member(stream, "transport"),
                                               member(stream, "src"), member(stream, "dst"),
                                               member(stream, "bytes"), member(stream, "sha256")));
    }
    return sorted_text(lines);
}

static void check_capture(const char *folder, const char *name, const json_object *expected)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(CwLosses) losses = cw_losses_new(name);

    ck_assert_msg(
        cw_census_take(path, &(CwCensusRequest){ TRUE, add_line, lines, NULL }, losses, NULL), "%s",
        name);

    g_auto(GStrv) lost = cw_losses_describe(losses);
    if (json_object_is_type(expected, json_type_array)) {
        g_autofree char *found = sorted_text(lines);
        g_autofree char *wanted = expected_text(expected);
        ck_assert_msg(g_str_equal(found, wanted), "%s has the streams\n%.1500s", name, found);
        ck_assert_msg(!lost[0], "%s", lost[0]);
    } else if (member(expected, "incomplete")) {
        ck_assert_msg(lost[0], "%s passes for complete", name);
    }
}

START_TEST(agrees_with_other_parsers_on_public_captures)
{
    g_autofree char *folder =
        g_build_filename(g_getenv("CROSSWIRE_SOURCE"), "../shared/captures/public", NULL);
    g_autofree char *path = g_build_filename(folder, "expected.json", NULL);

    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_print("skipped: there is no %s\n", path);
        return;
    }

    json_object *files = json_object_from_file(path);
    ck_assert_int_gt(json_object_object_length(files), 0);
    for (struct json_object_iterator at = json_object_iter_begin(files),
                                     end = json_object_iter_end(files);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at))
        check_capture(folder, json_object_iter_peek_name(&at), json_object_iter_peek_value(&at));
    json_object_put(files);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, agrees_with_other_parsers_on_public_captures);
}
