#include "runner.h"

#include <alloca.h>
#include <dlfcn.h>
#include <malloc.h>

enum {
    NOISE = 0xa5,
    STACK = 16 * 1024,
    MARGIN = 512,           /* more than the frames of the two functions below */
    MOST_HEAP = 256 * 1024, /* of one block, since a misread length can ask for gigabytes */
};

int cw_rt_stale_byte = -1;
bool cw_rt_salvaging;

void cw_rt_choose_stale(uint32_t flags)
{
    cw_rt_salvaging = (flags & CW_SALVAGE) != 0;
    cw_rt_stale_byte = -1;
    if (flags & (CW_FILL_ZERO | CW_FILL_NOISE))
        cw_rt_stale_byte = flags & CW_FILL_NOISE ? NOISE : 0;
}

__attribute__((noinline)) static void fill_stack(void)
{
    uint8_t stack[STACK];

    memset(stack, cw_rt_stale_byte, sizeof stack);
    __asm__ volatile("" : : "r"(stack) : "memory");
}

/* Keeps the codec's frame clear of the registers that fill_stack() saved. */
__attribute__((noinline)) static long call_lower(long (*call)(void *), void *argument)
{
    /* Addresses that the codec leaves on its stack then differ between the fills as well. */
    void *margin = alloca(cw_rt_stale_byte == 0 ? MARGIN : 2 * MARGIN);
    long result = call(argument);

    __asm__ volatile("" : : "r"(margin) : "memory");
    return result;
}

long cw_rt_call_over_stale_stack(long (*call)(void *), void *argument)
{
    fill_stack();
    return call_lower(call, argument);
}

/*
 * glibc's own M_PERTURB passes over its thread cache, where most small blocks come from. These
 * are weak, so that a codec's own allocator and a static libc take their place.
 */

static void *fill_block(uint8_t *block, size_t from, size_t size)
{
    if (block && size > from)
        memset(block + from, cw_rt_stale_byte, size - from < MOST_HEAP ? size - from : MOST_HEAP);
    return block;
}

__attribute__((weak, visibility("default"))) void *malloc(size_t size)
{
    static void *(*next)(size_t);

    if (!next)
        *(void **)&next = dlsym(RTLD_NEXT, "malloc");
    return cw_rt_stale_byte < 0 ? next(size) : fill_block(next(size), 0, size);
}

__attribute__((weak, visibility("default"))) void *realloc(void *ptr, size_t size)
{
    static void *(*next)(void *, size_t);

    if (!next)
        *(void **)&next = dlsym(RTLD_NEXT, "realloc");
    if (cw_rt_stale_byte < 0)
        return next(ptr, size);

    size_t kept = ptr ? malloc_usable_size(ptr) : 0;
    return fill_block(next(ptr, size), kept, size);
}

__attribute__((weak, visibility("default"))) void free(void *ptr)
{
    static void (*next)(void *);
    static volatile bool looking;

    /* dlsym() frees the text of its last error, such as a sanitizer's start-up leaves. */
    if (!next && !looking) {
        looking = true;
        *(void **)&next = dlsym(RTLD_NEXT, "free");
    }
    if (next && !cw_rt_salvaging)
        next(ptr);
}
