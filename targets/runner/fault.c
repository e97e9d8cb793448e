#include "runner.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

enum { NULL_PAGES = 64 * 1024, HANDLER_STACK = 256 * 1024 };

extern const char program_start[] __asm__("__executable_start");
extern const char program_end[] __asm__("etext");

static bool tracing;
struct cw_rt_watch cw_rt_watched;

uint32_t cw_rt_signal_place(int number)
{
#define NUMBER(name) name,
    static const int numbers[] = { CW_SIGNALS(NUMBER) };
    uint32_t place = 0;

    while (place < sizeof numbers / sizeof numbers[0] && numbers[place] != number)
        place++;
    return place;
}

/* An unwinder stops short of code without tables, as Debian's armhf libraries are. */
static uintptr_t program_counter(const ucontext_t *context)
{
#if defined __x86_64__
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined __i386__
    return (uintptr_t)context->uc_mcontext.gregs[REG_EIP];
#elif defined __arm__
    return context->uc_mcontext.arm_pc;
#elif defined __aarch64__ || defined __mips__
    return (uintptr_t)context->uc_mcontext.pc;
#elif defined __sparc__ && defined __arch64__
    return ((const struct sigcontext *)context)->sigc_regs.tpc;
#else
    (void)context;
    return 0;
#endif
}

static void explain(enum cw_manner manner, uint32_t code)
{
    cw_rt_shared->manner = manner;
    cw_rt_shared->code = code;
    cw_rt_shared->explained = true;
}

void cw_rt_die(enum cw_manner manner, uint32_t code)
{
    explain(manner, code);
    _exit(EXIT_FAILURE);
}

static void place_address(const void *address)
{
    struct cw_rt_shared *shared = cw_rt_shared;
    uintptr_t offset = (uintptr_t)address - (uintptr_t)cw_rt_watched.bytes;
    uint32_t node = cw_rt_overrun_node(address);

    if (cw_rt_watched.fence && cw_rt_fence_hit(cw_rt_watched.fence, address)) {
        shared->manner = CW_DIED_OVERRUN;
    } else if (node != CW_NO_NODE) {
        shared->site = CW_SITE_GUARD;
        shared->detail = node;
    } else if (offset < cw_rt_watched.length) {
        shared->site = CW_SITE_WIRE;
        shared->detail = (uint32_t)offset;
    } else if ((uintptr_t)address < NULL_PAGES && shared->code == cw_rt_signal_place(SIGSEGV)) {
        shared->site = CW_SITE_NULL;
    }
}

static void on_signal(int number, siginfo_t *information, void *context)
{
    struct cw_rt_shared *shared = cw_rt_shared;
    bool has_address = (number == SIGSEGV || number == SIGBUS) && information->si_code > 0;

    if (has_address && cw_rt_recovery)
        siglongjmp(*cw_rt_recovery, 1);
    if (shared->explained)
        _exit(EXIT_FAILURE);
    explain(CW_DIED_SIGNAL, cw_rt_signal_place(number));
    if (has_address && information->si_code != SI_KERNEL)
        place_address(information->si_addr);
    shared->frames[0] = (void *)program_counter(context); /* NOLINT(performance-no-int-to-ptr) */
    shared->frame_count = 1;
    if (tracing)
        shared->frame_count += backtrace(shared->frames + 1, CW_RT_FRAMES - 1);
    _exit(EXIT_FAILURE);
}

/* The copy ends at once, so that it neither answers nor stays behind. */
static void after_fork(void)
{
    if (cw_rt_shared->phase != CW_PHASE_SETUP)
        cw_rt_die(CW_DIED_FORK, 0);
}

void cw_rt_catch_faults(void)
{
    static const int fatal[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS };
    static struct cw_rt_fence room;
    const stack_t stack = { .ss_sp = cw_rt_fence_place(&room, HANDLER_STACK),
                            .ss_size = HANDLER_STACK };
    const struct sigaction action = { .sa_sigaction = on_signal,
                                      .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };

    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++)
        sigaction(fatal[i], &action, NULL);
    pthread_atfork(NULL, after_fork, after_fork);
}

void cw_rt_trace(bool wanted)
{
    void *frame = NULL;

    if (wanted == tracing)
        return;
    tracing = wanted;

    /* The first call loads the unwinder, which a signal handler must not. */
    backtrace(&frame, 1);
}

static void describe_frame(struct cw_rt_buffer *buffer, const char *address)
{
    Dl_info library = { .dli_fname = "", .dli_fbase = (void *)program_start };

    if ((address < program_start || address >= program_end) && !dladdr(address, &library))
        library = (Dl_info){ .dli_fname = "?" };
    cw_rt_put_text(buffer, library.dli_fname);
    cw_rt_put_word(buffer, (uintptr_t)address - (uintptr_t)library.dli_fbase);
    cw_rt_put_text(buffer, library.dli_sname);
}

void cw_rt_describe_death(struct cw_rt_buffer *buffer)
{
    const struct cw_rt_shared *shared = cw_rt_shared;

    cw_rt_put_u32(buffer, shared->manner);
    cw_rt_put_u32(buffer, shared->phase);
    cw_rt_put_u32(buffer, shared->code);
    cw_rt_put_u32(buffer, shared->site);
    cw_rt_put_u32(buffer, shared->detail);
    cw_rt_put_u32(buffer, (uint32_t)shared->frame_count);
    for (int i = 0; i < shared->frame_count; i++)
        describe_frame(buffer, shared->frames[i]);
}
