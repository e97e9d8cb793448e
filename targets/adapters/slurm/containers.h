/* Slurm's opaque containers, as lists that crosswire can fill and compare. */
#pragma once

#include "rpc.h"

long list_get(List list, void *elements, size_t size, size_t capacity);
long list_set(List *list, void *elements, size_t size, size_t count);
void list_release(List *list);
long strings_get(const List *list, char **strings, size_t capacity);
long strings_set(List *list, char **strings, size_t count);
long array_get(const void *array, void *elements, size_t size, size_t capacity);
void *array_new(const void *elements, size_t size, size_t count);

#define PASTE(left, right) left##right
#define NAMED(prefix, line) PASTE(prefix, line)
#define MEMBER_TYPE(type, member) __typeof__(((type *)0)->member)

/* A List of `element`. Some are declared as void *. */
#define LIST_OF(type, member, element)                                                \
    static long NAMED(get_, __LINE__)(MEMBER_TYPE(type, member) const *list,          \
                                      __typeof__(element) *elements, size_t capacity) \
    {                                                                                 \
        return list_get(*list, elements, sizeof *elements, capacity);                 \
    }                                                                                 \
    static long NAMED(set_, __LINE__)(MEMBER_TYPE(type, member) * list,               \
                                      __typeof__(element) *elements, size_t count)    \
    {                                                                                 \
        List made = NULL;                                                             \
        long result = list_set(&made, elements, sizeof *elements, count);             \
        *list = made;                                                                 \
        return result;                                                                \
    }                                                                                 \
    static void NAMED(release_, __LINE__)(MEMBER_TYPE(type, member) * list)           \
    {                                                                                 \
        list_release(&(List){ *list });                                               \
    }                                                                                 \
    CW_CONTAINER(type, member, element, NAMED(get_, __LINE__), NAMED(set_, __LINE__), \
                 .release = NAMED(release_, __LINE__))

#define LIST_OF_STRINGS(type, member) \
    CW_CONTAINER(type, member, char *, strings_get, strings_set, .release = list_release)

/* An array with no count beside it. Slurm's allocator knows its size. */
#define ARRAY_LENGTH(array) ((array) != NULL ? xsize(array) / sizeof *(array) : 0)
#define ARRAY_OF(type, member, element)                                               \
    static long NAMED(get_, __LINE__)(__typeof__(element) *const *array,              \
                                      __typeof__(element) *elements, size_t capacity) \
    {                                                                                 \
        return array_get(*array, elements, sizeof *elements, capacity);               \
    }                                                                                 \
    static long NAMED(set_, __LINE__)(__typeof__(element) * * array,                  \
                                      __typeof__(element) *elements, size_t count)    \
    {                                                                                 \
        *array = array_new(elements, sizeof *elements, count);                        \
        return 0;                                                                     \
    }                                                                                 \
    static void NAMED(release_, __LINE__)(__typeof__(element) * * array)              \
    {                                                                                 \
        xfree(*array);                                                                \
    }                                                                                 \
    CW_CONTAINER(type, member, element, NAMED(get_, __LINE__), NAMED(set_, __LINE__), \
                 .release = NAMED(release_, __LINE__))

/* nested.c: another node's reply, which an agent passes on in its own header. */
struct returned {
    uint16_t type;
    uint32_t err;
    char *node_name;
    union {
        return_code_msg_t rc;
        ping_slurmd_resp_msg_t ping;
        acct_gather_node_resp_msg_t energy;
        job_step_stat_t stat;
        job_step_pids_t pids;
        reattach_tasks_response_msg_t reattach;
        bool failed;
    } data;
};

long returned_get(const List *list, struct returned *replies, size_t capacity);
long returned_set(List *list, struct returned *replies, size_t count);
