#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MS = 50,
    SETUP_MS = 60 * 1000,
    BYTES_PER_MS = 1000, /* a large message gets more time, */
    GROWTH = 32,         /* and this many times its size in more memory */
    MEMORY_MIB = 2048,
    RETIRE_MIB = 512, /* a worker that has leaked this much is replaced between batches */
    FIRST_PRIVATE_FILE = 200,
};

static pid_t worker;
static int line; /* to the worker, which is sent a batch's length and says when it is done */
static uint8_t *requests;
static size_t request_room;

static size_t request_length(size_t offset)
{
    return cw_rt_u32_at(requests + offset + 2 * sizeof(uint32_t));
}

_Noreturn static void work(int supervisor)
{
    struct cw_rt_shared *shared = cw_rt_shared;
    size_t length = 0;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(cw_rt_input);
    cw_rt_show_output(false);
    shared->phase = CW_PHASE_SETUP;

    bool ready = cw_rt_set_up(CW_IS_WORKER_SETUP);
    cw_rt_catch_faults();
    shared->phase = CW_PHASE_RUNNER;
    while (recv(supervisor, &length, sizeof length, MSG_WAITALL) == sizeof length) {
        for (size_t next = shared->next; next < length; shared->next = next) {
            const uint8_t *request = requests + next;

            if (ready)
                cw_rt_serve(cw_rt_u32_at(request), cw_rt_u32_at(request + sizeof(uint32_t)),
                            request + CW_REQUEST_HEADER, request_length(next));
            else
                cw_rt_reply_negative(CW_FAILED);
            next += CW_REQUEST_HEADER + request_length(next);
        }
        cw_rt_flush();
        send(supervisor, "", 1, MSG_NOSIGNAL);
    }
    _exit(EXIT_SUCCESS);
}

static void start_worker(void)
{
    struct cw_rt_shared *shared = cw_rt_shared;
    int ends[2];

    shared->explained = false;
    shared->phase = CW_PHASE_RUNNER;
    shared->site = CW_SITE_UNKNOWN;
    shared->detail = 0;
    shared->frame_count = 0;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        cw_rt_give_up("make a socket");
    worker = fork();
    if (worker < 0)
        cw_rt_give_up("fork");
    if (worker == 0) {
        int hidden = fcntl(ends[1], F_DUPFD_CLOEXEC, FIRST_PRIVATE_FILE);

        close(ends[0]);
        close(ends[1]);
        work(hidden);
    }
    close(ends[1]);
    line = ends[0];
}

/* Returns the worker's status. */
static int bury_worker(void)
{
    int status = 0;

    kill(worker, SIGKILL);
    while (waitpid(worker, &status, 0) < 0 && errno == EINTR) {
    }
    close(line);
    worker = 0;
    return status;
}

void cw_rt_stop_worker(void)
{
    if (worker)
        bury_worker();
}

uint8_t *cw_rt_request_room(size_t length)
{
    if (!requests || length > request_room) {
        cw_rt_stop_worker();
        if (requests)
            munmap(requests, request_room);
        request_room = length + (size_t)4 * CW_RT_REPLY_ROOM;
        requests = cw_rt_map_shared(request_room);
    }
    return requests;
}

static size_t worker_mib(void)
{
    char text[64] = "";

    (void)snprintf(text, sizeof text, "/proc/%ld/statm", (long)worker);

    int file = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';

    /* The second number is the resident pages. An emulator's pages are the host's, not ours. */
    const char *resident = strchr(text, ' ');
    return resident ? strtoul(resident, NULL, 10) / 256 : 0;
}

static bool condemn(enum cw_manner manner, uint32_t code)
{
    if (!cw_rt_shared->explained) {
        cw_rt_shared->manner = manner;
        cw_rt_shared->code = code;
        cw_rt_shared->explained = true;
    }
    return false;
}

/* Whether the worker finished its batch. Ticks are counted, so that being stopped is no hang. */
static bool watch_worker(size_t length)
{
    const struct cw_rt_shared *shared = cw_rt_shared;
    size_t watched = SIZE_MAX;
    size_t waited_ms = 0;

    for (;;) {
        struct pollfd files[] = { { line, POLLIN, 0 }, { cw_rt_input, 0, 0 } };
        char done = 0;

        if (poll(files, 2, TICK_MS) < 0)
            continue;
        if (files[0].revents)
            return recv(line, &done, 1, 0) == 1;
        if (files[1].revents) {
            bury_worker();
            _exit(EXIT_FAILURE);
        }

        size_t next = shared->next;
        size_t size = next < length ? request_length(next) : 0;
        uint32_t phase = shared->phase;
        uint32_t most_mib = (uint32_t)(MEMORY_MIB + (size >> 20) * GROWTH);
        waited_ms = next == watched && phase != CW_PHASE_RUNNER ? waited_ms + TICK_MS : 0;
        watched = next;
        if (waited_ms >=
            cw_rt_table.timeout_ms + size / BYTES_PER_MS + (phase == CW_PHASE_SETUP ? SETUP_MS : 0))
            return condemn(CW_DIED_HANG, 0);
        if (worker_mib() > most_mib)
            return condemn(CW_DIED_MEMORY, most_mib);
    }
}

/* Answers the request that the worker died on. Two hangs, or many deaths, end a message's turn. */
static void report_death(size_t length)
{
    static struct cw_rt_buffer death;
    struct cw_rt_shared *shared = cw_rt_shared;
    int status = bury_worker();

    if (WIFSIGNALED(status))
        condemn(CW_DIED_SIGNAL, cw_rt_signal_place(WTERMSIG(status)));
    else
        condemn(CW_DIED_EXIT, (uint32_t)WEXITSTATUS(status));
    if (shared->next >= length)
        return;

    uint32_t operation = cw_rt_u32_at(requests + shared->next);
    uint32_t code = operation & CW_OP_MASK;
    uint32_t message = cw_rt_u32_at(requests + shared->next + sizeof operation);
    bool slow = shared->manner == CW_DIED_HANG || shared->manner == CW_DIED_MEMORY;
    for (int aside = 0; aside < 2 && code < CW_OP_FRAME && message < cw_rt_table.message_count;
         aside++) {
        /* Experiments on a case that has hung would hang too. */
        if (aside == ((operation & CW_ASIDE) != 0) || (aside && slow))
            cw_rt_table.messages[message].strikes[aside][code] += slow ? CW_RT_MAX_STRIKES / 2 : 1;
    }

    death.length = 0;
    cw_rt_describe_death(&death);
    cw_rt_reply(CW_STATUS_DIED, death.bytes, death.length);
    shared->next += CW_REQUEST_HEADER + request_length(shared->next);
}

void cw_rt_run_batch(size_t length)
{
    cw_rt_shared->next = 0;
    while (cw_rt_shared->next < length) {
        if (!worker)
            start_worker();
        if (send(line, &length, sizeof length, MSG_NOSIGNAL) < 0 || !watch_worker(length))
            report_death(length);
        else if (worker_mib() > RETIRE_MIB)
            bury_worker();
    }
    cw_rt_flush();
}
