/* One or two JSON reports, parted by a form feed, which are merged and written in every format. */
#include "fuzz/fuzz.h"

#include "engine/merge.h"
#include "report/annotation.h"
#include "report/json.h"
#include "report/report.h"

static void write_all(CwResult *result)
{
    g_autoptr(GString) out = g_string_new(NULL);

    cw_result_finish(result);
    for (CwFormat format = CW_FORMAT_TEXT; format <= CW_FORMAT_TAP; format++)
        cw_report_write(out, result, format, &(CwStyle){ 0 });
    g_assert_true(g_utf8_validate(out->str, (gssize)out->len, NULL));
    g_assert_null(strstr(out->str, "\n::"));
    g_assert_null(strchr(out->str, '\033'));
    cw_annotations_write(out, result);
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize length)
{
    g_autofree char *text = g_strndup((const char *)bytes, length);
    g_auto(GStrv) texts = g_strsplit(text ? text : "", "\f", 2);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)cw_result_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (char **report = texts; *report; report++) {
        CwResult *part = cw_json_parse("report", *report, strlen(*report), NULL);

        if (part) {
            g_ptr_array_add(parts, part);
            g_ptr_array_add(names, part->command);
        }
    }

    g_autoptr(CwResult) result =
        parts->len > 0 ? cw_merge(parts, names, (const char *const[]){ NULL }, NULL) : NULL;

    if (result)
        write_all(result);
    return 0;
}
