#include "runner.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static bool greet(void)
{
    struct cw_rt_buffer buffer = { 0 };
    bool ready = cw_rt_set_up(CW_IS_SETUP);

    (void)fflush(NULL);
    (void)signal(SIGCHLD, SIG_DFL);
    cw_rt_put(&buffer, CW_GREETING, strlen(CW_GREETING));
    cw_rt_put_u32(&buffer, CW_PROTOCOL_VERSION);
    cw_rt_send(buffer.bytes, buffer.length);
    buffer.length = 0;
    if (ready) {
        cw_rt_describe(&buffer);
        cw_rt_reply(CW_STATUS_OK, buffer.bytes, buffer.length);
    } else {
        cw_rt_reply_negative(CW_FAILED);
    }
    cw_rt_flush();
    free(buffer.bytes);
    return ready;
}

static bool take_parcel(void)
{
    uint8_t header[2 * sizeof(uint32_t)];

    if (!cw_rt_receive(header, sizeof header))
        return false;

    uint32_t kind = cw_rt_u32_at(header);
    size_t length = cw_rt_u32_at(header + sizeof kind);
    uint8_t *payload = cw_rt_request_room(length);
    if (!cw_rt_receive(payload, length))
        return false;
    if (kind != CW_PARCEL_BATCH)
        cw_rt_stop_worker();
    if (kind == CW_PARCEL_TABLE)
        cw_rt_load_table(&(struct cw_rt_cursor){ payload, payload + length });
    else
        cw_rt_run_batch(length);
    return true;
}

int main(void)
{
    const struct rlimit no_core = { 0, 0 };

    setrlimit(RLIMIT_CORE, &no_core);
    cw_rt_shared = cw_rt_map_shared(sizeof *cw_rt_shared);
    cw_rt_collect_declarations();
    if (!greet())
        return EXIT_FAILURE;
    while (take_parcel()) {
    }
    cw_rt_stop_worker();
    return EXIT_SUCCESS;
}
