/* Codecs that break their contract on one value, and one that never does. */
#include "../wire.h"

#include <signal.h>
#include <unistd.h>

#define UNRULY(name, misdeed)             \
    struct name {                         \
        uint8_t before;                   \
        uint32_t trigger;                 \
    };                                    \
    CODEC(name)                           \
    {                                     \
        BE(msg->before);                  \
        BE(msg->trigger);                 \
        if (msg->trigger == UINT32_MAX) { \
            misdeed;                      \
        }                                 \
    }

static void eat_memory(void)
{
    enum { BITE = 1 << 24 };

    for (;;) {
        void *volatile bite = malloc(BITE);

        if (!bite)
            abort();
        memset(bite, 1, BITE);
    }
}

static void spin(void)
{
    for (volatile int forever = 1; forever;) {
    }
}

static void __attribute__((noinline)) write_wildly(uint32_t address)
{
    *(volatile int *)(uintptr_t)(address / 2 / 4 * 4) = 0; /* NOLINT(performance-no-int-to-ptr) */
}

UNRULY(crashes, write_wildly(msg->trigger))
UNRULY(aborts, abort())
UNRULY(exits, exit(0))
UNRULY(is_killed, (void)raise(SIGKILL))
UNRULY(forks, wire->failed = fork() < 0)
UNRULY(overruns, if (wire->out) wire->out[wire->size] = 0)
UNRULY(boasts, wire->used = wire->size + 1)
UNRULY(spins, spin())
UNRULY(sleeps, sleep(1000))
UNRULY(eats, eat_memory())
UNRULY(behaves, (void)0)

/* The next decode dies of what this one leaves behind. */
struct taints {
    uint8_t before;
    uint32_t trigger;
};
CODEC(taints)
{
    static bool spoilt;

    if (spoilt)
        abort();
    BE(msg->before);
    BE(msg->trigger);
    spoilt = !wire->out && msg->trigger == 100;
}

struct always_hangs {
    uint32_t value;
};
CODEC(always_hangs)
{
    BE(msg->value);
    spin();
}

struct always_crashes {
    uint32_t value;
};
CODEC(always_crashes)
{
    BE(msg->value);
    abort();
}
