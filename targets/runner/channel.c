#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FIRST_PRIVATE_FILE = 200 };

struct cw_rt_shared *cw_rt_shared;
int cw_rt_input;
static int output, diagnostics, nowhere;

/* Before the adapter's own constructors, which may print or read. */
__attribute__((constructor(101))) static void hide_channel(void)
{
    cw_rt_input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, FIRST_PRIVATE_FILE);
    output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, FIRST_PRIVATE_FILE);
    diagnostics = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, FIRST_PRIVATE_FILE);
    nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nowhere, STDIN_FILENO);
    cw_rt_show_output(true);
}

void cw_rt_show_output(bool shown)
{
    dup2(shown ? diagnostics : nowhere, STDOUT_FILENO);
    dup2(shown ? diagnostics : nowhere, STDERR_FILENO);
}

void *cw_rt_map_shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED)
        cw_rt_give_up("map memory");
    return memory;
}

bool cw_rt_receive(void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = read(cw_rt_input, (uint8_t *)bytes + done, length - done);

        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}

void cw_rt_send(const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = write(output, (const uint8_t *)bytes + done, length - done);

        if (count > 0)
            done += (size_t)count;
        else if (errno != EINTR)
            _exit(EXIT_FAILURE);
    }
}

void cw_rt_flush(void)
{
    cw_rt_send(cw_rt_shared->replies, cw_rt_shared->reply_length);
    cw_rt_shared->reply_length = 0;
}

void cw_rt_reply_slowly(enum cw_status status, const void *payload, size_t length)
{
    const uint32_t header[] = { htole32(status), htole32((uint32_t)length) };

    cw_rt_flush();
    cw_rt_send(header, sizeof header);
    cw_rt_send(payload, length);
}
