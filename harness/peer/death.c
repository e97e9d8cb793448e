#include "peer/death.h"

#include "peer/cursor.h"

static const char *signal_name(guint32 place)
{
#define NAME(signal) #signal,
    static const char *const names[] = { CW_SIGNALS(NAME) "a signal" };

    return names[MIN(place, G_N_ELEMENTS(names) - 1)];
}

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

CwDeath cw_death_read(GBytes *payload)
{
    CwCursor cursor = cw_cursor(g_bytes_get_data(payload, NULL), g_bytes_get_size(payload));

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

char *cw_death_describe(CwPeer *peer, GBytes *payload)
{
    CwCursor cursor = cw_cursor(g_bytes_get_data(payload, NULL), g_bytes_get_size(payload));
    CwDeath death = read_death(&cursor);
    g_autofree char *place = describe_place(peer, &cursor);

    switch (death.manner) {
    case CW_DIED_SIGNAL:
        return g_strdup_printf("dies of %s%s%s", signal_name(death.code), place,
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

gboolean cw_death_is_misaligned(GBytes *payload)
{
    CwDeath death = cw_death_read(payload);

    return death.manner == CW_DIED_SIGNAL && g_str_equal(signal_name(death.code), "SIGBUS");
}

gboolean cw_death_is_slow(GBytes *payload)
{
    enum cw_manner manner = cw_death_read(payload).manner;

    return manner == CW_DIED_HANG || manner == CW_DIED_MEMORY;
}
