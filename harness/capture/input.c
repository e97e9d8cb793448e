#include "capture/input.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { BUFFER_SIZE = 64 * 1024, IDLE_MILLISECONDS = 100, GZIP_WINDOW = 16 + MAX_WBITS };

#define PAUSE_INTERVAL G_TIME_SPAN_SECOND

static const guint8 gzip_magic[] = { 0x1f, 0x8b };

/* gzread() would do, except that on a pipe it waits until its whole buffer is full. */
struct CwInput {
    int fd;
    gboolean regular;
    guint64 size, position;
    void (*idle)(gpointer data);
    gpointer data;
    gint64 next_pause;
    const char *failure;

    gboolean gzip, inside_member;
    z_stream raw; /* its input side holds what was read ahead, compressed or not */
    guint8 magic[CW_INPUT_MAGIC_SIZE];
    gsize magic_length, magic_given;
    guint8 raw_buffer[BUFFER_SIZE];
    char stdio_buffer[BUFFER_SIZE];
};

static gsize read_fd(CwInput *input, guint8 *into, gsize capacity)
{
    struct pollfd wait = { .fd = input->fd, .events = POLLIN };
    ssize_t count;

    /* A busy link never falls silent, so a pause is also made every so often. */
    if (!input->regular &&
        (poll(&wait, 1, IDLE_MILLISECONDS) == 0 || g_get_monotonic_time() > input->next_pause)) {
        input->idle(input->data);
        poll(&wait, 1, -1);
        input->next_pause = g_get_monotonic_time() + PAUSE_INTERVAL;
    }
    do
        count = read(input->fd, into, capacity);
    while (count < 0 && errno == EINTR);
    if (count < 0) {
        input->failure = g_strerror(errno);
        return 0;
    }
    input->position += (gsize)count;
    return (gsize)count;
}

static gsize read_plain(CwInput *input, guint8 *into, gsize capacity)
{
    gsize count = MIN(capacity, input->raw.avail_in);

    if (count == 0)
        return read_fd(input, into, capacity);
    memcpy(into, input->raw.next_in, count);
    input->raw.next_in += count;
    input->raw.avail_in -= (uInt)count;
    return count;
}

static gsize read_gzip(CwInput *input, guint8 *into, gsize capacity)
{
    z_stream *raw = &input->raw;
    const uInt room = (uInt)MIN(capacity, BUFFER_SIZE);

    raw->next_out = into;
    raw->avail_out = room;
    while (raw->avail_out == room && !input->failure) {
        /* Tapes and tar pad a file with zeros, which gzip passes over too. */
        for (; !input->inside_member && raw->avail_in > 0 && *raw->next_in == 0; raw->avail_in--)
            raw->next_in++;
        input->inside_member |= raw->avail_in > 0;

        int status = inflate(raw, Z_NO_FLUSH);
        if (status == Z_STREAM_END) {
            input->inside_member = FALSE;
            inflateReset(raw);
        } else if (status == Z_BUF_ERROR) {
            raw->next_in = input->raw_buffer;
            raw->avail_in = (uInt)read_fd(input, input->raw_buffer, BUFFER_SIZE);
            if (raw->avail_in == 0 && !input->inside_member)
                break;
            if (raw->avail_in == 0)
                input->failure = "the gzip data is cut short";
        } else if (status != Z_OK) {
            input->failure = "the gzip data is damaged";
        }
    }
    return room - raw->avail_out;
}

static gsize read_some(CwInput *input, guint8 *into, gsize capacity)
{
    return input->gzip ? read_gzip(input, into, capacity) : read_plain(input, into, capacity);
}

static void detect_gzip(CwInput *input)
{
    z_stream *raw = &input->raw;
    gsize count = 1;

    raw->next_in = input->raw_buffer;
    while (raw->avail_in < sizeof gzip_magic && count > 0) {
        count = read_fd(input, input->raw_buffer + raw->avail_in, BUFFER_SIZE - raw->avail_in);
        raw->avail_in += (uInt)count;
    }
    input->gzip = memcmp(input->raw_buffer, gzip_magic, sizeof gzip_magic) == 0 &&
                  inflateInit2(raw, GZIP_WINDOW) == Z_OK;
}

CwInput *cw_input_open(const char *path, void (*idle)(gpointer data), gpointer data, GError **error)
{
    gboolean standard = g_str_equal(path, "-");
    struct stat status;

    if (standard && isatty(STDIN_FILENO)) {
        cw_fail(error, CW_ERROR_USAGE,
                "standard input is a terminal, not a capture\n"
                "hint: pipe one in, as in `tcpdump -U -w - | crosswire streams -`");
        return NULL;
    }
    int fd = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        cw_fail(error, CW_ERROR_INPUT, "cannot open %s: %s\nhint: name a pcap or pcapng file", path,
                g_strerror(errno));
        return NULL;
    }

    CwInput *input = g_new0(CwInput, 1);
    input->fd = fd;
    input->regular = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    input->size = input->regular ? (guint64)status.st_size : 0;
    input->next_pause = g_get_monotonic_time() + PAUSE_INTERVAL;
    input->idle = idle;
    input->data = data;
    detect_gzip(input);
    return input;
}

void cw_input_free(CwInput *input)
{
    if (input->gzip)
        inflateEnd(&input->raw);
    close(input->fd);
    g_free(input);
}

gsize cw_input_peek_magic(CwInput *input, guint8 magic[CW_INPUT_MAGIC_SIZE])
{
    gsize count = 1;

    while (input->magic_length < CW_INPUT_MAGIC_SIZE && count > 0) {
        count = read_some(input, input->magic + input->magic_length,
                          CW_INPUT_MAGIC_SIZE - input->magic_length);
        input->magic_length += count;
    }
    memcpy(magic, input->magic, CW_INPUT_MAGIC_SIZE);
    return input->magic_length;
}

static ssize_t read_for_stdio(void *cookie, char *into, size_t capacity)
{
    CwInput *input = cookie;
    gsize count = MIN(capacity, input->magic_length - input->magic_given);

    if (count == 0)
        return (ssize_t)read_some(input, (guint8 *)into, capacity);
    memcpy(into, input->magic + input->magic_given, count);
    input->magic_given += count;
    return (ssize_t)count;
}

FILE *cw_input_open_stdio(CwInput *input)
{
    FILE *stream = fopencookie(input, "r", (cookie_io_functions_t){ .read = read_for_stdio });

    if (!stream || setvbuf(stream, input->stdio_buffer, _IOFBF, BUFFER_SIZE) != 0)
        g_error("out of memory");
    __fsetlocking(stream, FSETLOCKING_BYCALLER);
    return stream;
}

const char *cw_input_failure(const CwInput *input)
{
    return input->failure;
}

double cw_input_progress(const CwInput *input)
{
    return input->size ? MIN(1.0, (double)input->position / (double)input->size) : -1.0;
}
