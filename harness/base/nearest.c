#include "base/nearest.h"

enum { LONGEST_NAME = 96, MOST_LISTED = 16 };

/* Edits that turn one into the other, where a swap of neighbours is one and case is free. */
static gsize distance(const char *a, const char *b)
{
    gsize rows = strnlen(a, LONGEST_NAME);
    gsize columns = strnlen(b, LONGEST_NAME);
    guint8 cost[LONGEST_NAME + 1][LONGEST_NAME + 1];

    for (gsize i = 0; i <= rows; i++) {
        for (gsize j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (guint8)(i + j);
                continue;
            }

            int differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best = MIN(cost[i - 1][j - 1] + differs, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);

            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (guint8)best;
        }
    }
    return cost[rows][columns];
}

static const char *nearest(const char *name, const char *const *names)
{
    const char *best = NULL;
    gsize least = strlen(name) / 3 + 2;

    for (; *names; names++) {
        gsize edits = distance(name, *names);

        if (edits < least && edits < strlen(name)) {
            least = edits;
            best = *names;
        }
    }
    return best;
}

char *cw_nearest_hint(const char *name, const char *const *names)
{
    const char *best = nearest(name, names);

    if (best)
        return g_strdup_printf("did you mean '%s'?", best);
    if (!names[0])
        return g_strdup("there is none to choose from");

    GString *hint = g_string_new("choose from ");

    for (guint i = 0; names[i] && i <= MOST_LISTED; i++)
        g_string_append_printf(hint, "%s%s", i ? ", " : "", i < MOST_LISTED ? names[i] : "...");
    return g_string_free(hint, FALSE);
}
