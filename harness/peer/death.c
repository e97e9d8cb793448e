#include "peer/death.h"

#include "peer/cursor.h"

static CwDeath read_death(CwCursor *cursor)
{
    CwDeath death = { 0 };

    death.manner = (enum cw_manner)cw_cursor_u32(cursor);
    death.phase = (enum cw_phase)cw_cursor_u32(cursor);
    death.code = cw_cursor_u32(cursor);
    death.site = (enum cw_site)cw_cursor_u32(cursor);
    death.detail = cw_cursor_u32(cursor);
    return death;
}

CwDeath cw_death_read(const guint8 *payload, gsize length)
{
    CwCursor cursor = cw_cursor(payload, length);

    return read_death(&cursor);
}

/* " in " the innermost frame that is neither the C library's nor the runner's; or "". */
static char *describe_place(CwPeer *peer, CwCursor *cursor)
{
    guint32 count = cw_cursor_u32(cursor);
    guint64 counter = 0;

    for (guint32 i = 0; i < count && !cursor->overrun; i++) {
        g_autofree char *path = cw_cursor_text(cursor);
        guint64 offset = cw_cursor_word(cursor);
        g_autofree char *symbol = cw_cursor_text(cursor);
        g_autofree char *library = g_path_get_basename(path);

        /* The first frame is the program counter; the others are return addresses. */
        counter = i == 0 ? offset : counter;
        if (path[0] == '\0') {
            g_autofree char *place = cw_binary_describe(peer->binary, offset - (offset != counter));

            if (place)
                return g_strconcat(" in ", place, NULL);
        } else if (g_str_has_prefix(library, "lib") && !g_str_has_prefix(library, "libc.") &&
                   !g_str_has_prefix(library, "libgcc_s.") &&
                   !g_str_has_prefix(library, "libstdc++.")) {
            return symbol[0] != '\0'
                       ? g_strdup_printf(" in %s (%s)", symbol, library)
                       : g_strdup_printf(" in %s+%#" G_GINT64_MODIFIER "x", library, offset);
        }
    }
    return g_strdup("");
}

char *cw_death_describe(CwPeer *peer, const guint8 *payload, gsize length)
{
#define NAME(signal) #signal,
    static const char *const signals[] = { CW_SIGNALS(NAME) "a signal" };
    CwCursor cursor = cw_cursor(payload, length);
    CwDeath death = read_death(&cursor);
    g_autofree char *place = describe_place(peer, &cursor);

    switch (death.manner) {
    case CW_DIED_SIGNAL:
        return g_strdup_printf("dies of %s%s%s",
                               signals[MIN(death.code, G_N_ELEMENTS(signals) - 1)], place,
                               death.phase == CW_PHASE_RELEASE ? " while releasing it" : "");
    case CW_DIED_EXIT:
        return g_strdup_printf("calls exit(%u)", death.code);
    case CW_DIED_HANG:
        return g_strdup("does not answer");
    case CW_DIED_MEMORY:
        return g_strdup_printf("takes more than %u MiB of memory", death.code);
    case CW_DIED_FORK:
        return g_strdup("forks");
    case CW_DIED_OVERRUN:
        return g_strdup_printf("runs past the end of its %s%s",
                               death.phase == CW_PHASE_ENCODE ? "buffer" : "struct", place);
    default:
        return g_strdup("returns a length beyond its buffer");
    }
}
