#include "runner.h"

#include <sys/mman.h>

/* A multiple of every target's page, and wide enough that a stride does not step over it. */
enum { GUARD = 64 * 1024 };

void cw_rt_fence_grow(struct cw_rt_fence *fence, size_t size)
{
    if (fence->end)
        munmap(fence->end - fence->room, fence->room + GUARD);
    fence->room = (size + size / 4) / GUARD * GUARD + GUARD;

    uint8_t *start = mmap(NULL, fence->room + GUARD, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED || mprotect(start + fence->room, GUARD, PROT_NONE) != 0)
        cw_rt_give_up("map memory");
    fence->end = start + fence->room;
}

bool cw_rt_fence_hit(const struct cw_rt_fence *fence, const void *address)
{
    return fence->end && (uintptr_t)address - (uintptr_t)fence->end < GUARD;
}
