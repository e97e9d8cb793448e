#include "cli/listing.h"

#include "base/error.h"
#include "cli/console.h"
#include "report/json.h"
#include "report/json_tree.h"

#include <stdio.h>

static void start(CwListing *listing)
{
    listing->out = g_string_new(NULL);
    if (listing->json)
        g_string_printf(listing->out, "{\"format\": %d, \"%s\": [", CW_JSON_FORMAT, listing->key);
}

GString *cw_listing_begin_entry(CwListing *listing)
{
    if (!listing->out)
        start(listing);
    if (listing->json)
        g_string_append(listing->out, listing->count > 0 ? ",\n  " : "\n  ");
    listing->count++;
    return listing->out;
}

gboolean cw_listing_end_entry(CwListing *listing)
{
    cw_console_print(listing->out);
    g_string_truncate(listing->out, 0);
    return !ferror(stdout);
}

gboolean cw_listing_end(CwListing *listing, const char *const *problems, GError **error)
{
    guint count = g_strv_length((char **)problems);

    if (!listing->out)
        start(listing);
    if (listing->json) {
        g_autoptr(json_object) texts = cw_json_texts(problems, count);
        g_string_append_printf(
            listing->out, "\n], \"complete\": %s, \"problems\": %s}\n",
            count == 0 ? "true" : "false",
            json_object_to_json_string_ext(texts, JSON_C_TO_STRING_NOSLASHESCAPE));
    }
    cw_listing_end_entry(listing);
    g_string_free(g_steal_pointer(&listing->out), TRUE);
    if (count == 0)
        return TRUE;
    (void)fflush(stdout);
    for (guint i = 0; i + 1 < count; i++)
        cw_console_error(problems[i]);
    return cw_fail(error, CW_ERROR_INPUT, "%s", problems[count - 1]);
}
