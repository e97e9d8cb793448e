#include "cli/console.h"

#include "report/escape.h"
#include "report/pen.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

void cw_console_error(const char *text)
{
    g_autoptr(GString) out = g_string_new("crosswire: ");

    cw_console_progress(NULL);
    cw_pen_labelled(&(CwPen){ out, cw_pen_wants_colour(STDERR_FILENO) }, 0, CW_INK_RED, "error",
                    text);
    (void)fputs(out->str, stderr);
}

void cw_console_progress(const char *text)
{
    static gboolean is_shown;
    struct winsize size = { 0 };

    if ((!text && !is_shown) || ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 ||
        g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return;

    g_autofree char *line = cw_escape(text);

    /* A line that wraps could not be taken away again. */
    (void)fprintf(stderr, "\r\033[K%.*s", size.ws_col > 0 ? size.ws_col - 1 : 79, line);
    is_shown = text != NULL;
}

void cw_console_print(const GString *text)
{
    cw_console_progress(NULL);
    (void)fwrite(text->str, 1, text->len, stdout);
}

gboolean cw_console_flush(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return TRUE;
    if (errno != EPIPE) {
        g_autofree char *text =
            g_strdup_printf("cannot write to standard output: %s", g_strerror(errno));

        cw_console_error(text);
    }
    return FALSE;
}
