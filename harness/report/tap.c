#include "report/formats.h"

#include "report/checklist.h"
#include "report/escape.h"

static void write_item(GString *out, const CwItem *item, guint number)
{
    /* "#" ends a test's name, and meson's reader knows no escape for it. */
    g_autofree char *name = g_strdelimit(cw_escape(item->name), "#", '_');
    g_auto(GStrv) lines = g_strsplit(item->details->str, "\n", -1);

    g_string_append_printf(out, "%s %u - %s", item->state >= CW_ITEM_FAILED ? "not ok" : "ok",
                           number, name);
    if (item->state == CW_ITEM_SKIPPED)
        g_string_append_printf(out, " # SKIP %s", item->headline);
    g_string_append_c(out, '\n');
    for (char **line = lines; *line; line++)
        if (**line)
            g_string_append_printf(out, "# %s\n", *line);
}

void cw_tap_write(GString *out, const CwResult *result, const CwStyle *style G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) items = cw_checklist_new(result);

    g_string_append_printf(out, "TAP version 13\n1..%u\n", items->len);
    for (guint i = 0; i < items->len; i++)
        write_item(out, items->pdata[i], i + 1);
}
