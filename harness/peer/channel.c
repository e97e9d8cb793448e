#include "peer/channel.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1024 * 1024,
    READ_BYTES = 256 * 1024,
    KEPT_ERRORS = 2048,
    LINGER_MS = 2000,
};

enum { INPUT, OUTPUT, ERRORS, PIPES };

struct CwChannel {
    GPid child;
    int pipes[PIPES]; /* named as the child sees them; -1 once closed */
    GString *unsent, *received, *errors;
    gsize sent; /* of `unsent` */
};

static GSList *channels;

CwChannel *cw_channel_open(const char *const *argv, const char *const *environment,
                           const char *directory, GError **error)
{
    g_autofree CwChannel *channel = g_new0(CwChannel, 1);
    g_autoptr(GError) cause = NULL;

    if (!g_spawn_async_with_pipes(directory, (char **)argv, (char **)environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_CLOEXEC_PIPES,
                                  NULL, NULL, &channel->child, &channel->pipes[INPUT],
                                  &channel->pipes[OUTPUT], &channel->pipes[ERRORS], &cause)) {
        cw_fail(error, CW_ERROR_MACHINE, "%s", cause->message);
        return NULL;
    }
    for (int i = 0; i < PIPES; i++)
        fcntl(channel->pipes[i], F_SETFL, O_NONBLOCK);
    fcntl(channel->pipes[INPUT], F_SETPIPE_SZ, PIPE_BYTES);
    fcntl(channel->pipes[OUTPUT], F_SETPIPE_SZ, READ_BYTES);
    channel->unsent = g_string_new(NULL);
    channel->received = g_string_new(NULL);
    channel->errors = g_string_new(NULL);
    channels = g_slist_prepend(channels, channel);
    return g_steal_pointer(&channel);
}

static void close_pipe(CwChannel *channel, int which)
{
    if (channel->pipes[which] >= 0)
        close(channel->pipes[which]);
    channel->pipes[which] = -1;
}

/* Returns how much the pipe took. A closed one takes everything. */
static gsize write_some(CwChannel *channel, const char *bytes, gsize length)
{
    gssize count = write(channel->pipes[INPUT], bytes, length);

    if (count >= 0 || errno == EAGAIN || errno == EINTR)
        return (gsize)MAX(count, 0);
    close_pipe(channel, INPUT);
    return length;
}

void cw_channel_write(CwChannel *channel, const void *bytes, gsize length)
{
    gsize taken = channel->unsent->len == 0 && length > 0 ? write_some(channel, bytes, length) : 0;

    if (taken < length)
        g_string_append_len(channel->unsent, (const char *)bytes + taken, (gssize)(length - taken));
}

static void write_unsent(CwChannel *channel)
{
    channel->sent += write_some(channel, channel->unsent->str + channel->sent,
                                channel->unsent->len - channel->sent);
    if (channel->sent > channel->unsent->len / 2) {
        g_string_erase(channel->unsent, 0, (gssize)channel->sent);
        channel->sent = 0;
    }
}

static void read_some(CwChannel *channel, int which)
{
    GString *into = which == OUTPUT ? channel->received : channel->errors;
    gsize before = into->len;

    g_string_set_size(into, before + READ_BYTES);

    gssize count = read(channel->pipes[which], into->str + before, READ_BYTES);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        close_pipe(channel, which);
    g_string_truncate(into, before + (gsize)MAX(count, 0));
    if (which == ERRORS && into->len > KEPT_ERRORS)
        g_string_erase(into, 0, (gssize)(into->len - KEPT_ERRORS));
}

static void move_bytes(int timeout_ms)
{
    g_autofree struct pollfd *files =
        g_new0(struct pollfd, (gsize)PIPES * g_slist_length(channels));
    nfds_t count = 0;

    for (const GSList *link = channels; link; link = link->next) {
        const CwChannel *channel = link->data;

        files[count++] =
            (struct pollfd){ channel->unsent->len > 0 ? channel->pipes[INPUT] : -1, POLLOUT, 0 };
        files[count++] = (struct pollfd){ channel->pipes[OUTPUT], POLLIN, 0 };
        files[count++] = (struct pollfd){ channel->pipes[ERRORS], POLLIN, 0 };
    }
    if (poll(files, count, timeout_ms) <= 0)
        return;
    count = 0;
    for (const GSList *link = channels; link; link = link->next, count += PIPES) {
        if (files[count + INPUT].revents)
            write_unsent(link->data);
        if (files[count + ERRORS].revents)
            read_some(link->data, ERRORS);
        if (files[count + OUTPUT].revents)
            read_some(link->data, OUTPUT);
    }
}

gboolean cw_channel_wait(CwChannel *channel, gint64 deadline)
{
    gsize before = channel->received->len;

    while (channel->received->len == before) {
        gint64 left = deadline - g_get_monotonic_time();

        if (channel->pipes[OUTPUT] < 0 || (deadline != 0 && left <= 0))
            return FALSE;
        move_bytes(deadline == 0 ? -1 : (int)(left / 1000) + 1);
    }
    return TRUE;
}

const guint8 *cw_channel_peek(const CwChannel *channel, gsize *length)
{
    *length = channel->received->len;
    return (const guint8 *)channel->received->str;
}

GBytes *cw_channel_take(CwChannel *channel, gsize length)
{
    GBytes *bytes = g_bytes_new(channel->received->str, length);

    g_string_erase(channel->received, 0, (gssize)length);
    return bytes;
}

char *cw_channel_take_errors(CwChannel *channel)
{
    if (channel->pipes[ERRORS] >= 0)
        read_some(channel, ERRORS);

    char *text = g_utf8_make_valid(channel->errors->str, (gssize)channel->errors->len);
    g_string_truncate(channel->errors, 0);
    return g_strstrip(text);
}

void cw_channel_hang_up(CwChannel *channel)
{
    g_string_truncate(channel->unsent, 0);
    channel->sent = 0;
    close_pipe(channel, INPUT);
}

char *cw_channel_end(CwChannel *channel)
{
    gint64 deadline = g_get_monotonic_time() + LINGER_MS * G_TIME_SPAN_MILLISECOND;
    int status = 0;

    if (channel->child == 0)
        return g_strdup("has ended");
    cw_channel_hang_up(channel);
    while (cw_channel_wait(channel, deadline))
        g_string_truncate(channel->received, 0);
    while (waitpid(channel->child, &status, WNOHANG) == 0) {
        if (g_get_monotonic_time() > deadline)
            kill(channel->child, SIGKILL);
        g_usleep(200);
    }
    channel->child = 0;
    close_pipe(channel, OUTPUT);
    if (WIFSIGNALED(status))
        return g_strdup_printf("was ended by a signal (%s)", g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
}

void cw_channel_free(CwChannel *channel)
{
    g_free(cw_channel_end(channel));
    close_pipe(channel, ERRORS);
    channels = g_slist_remove(channels, channel);
    g_string_free(channel->unsent, TRUE);
    g_string_free(channel->received, TRUE);
    g_string_free(channel->errors, TRUE);
    g_free(channel);
}
