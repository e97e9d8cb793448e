#include "containers.h"

#include "src/common/bitstring.h"

#include <string.h>

long list_get(List list, void *elements, size_t size, size_t capacity)
{
    if (list == NULL)
        return -1;

    ListIterator items = list_iterator_create(list);
    const void *item = NULL;
    for (size_t i = 0; i < capacity && (item = list_next(items)) != NULL; i++)
        memcpy((char *)elements + i * size, item, size);
    list_iterator_destroy(items);
    return list_count(list);
}

long list_set(List *list, void *elements, size_t size, size_t count)
{
    *list = list_create(NULL);
    for (size_t i = 0; i < count; i++)
        list_append(*list, (char *)elements + i * size);
    return 0;
}

void list_release(List *list)
{
    FREE_NULL_LIST(*list);
}

long strings_get(const List *list, char **strings, size_t capacity)
{
    if (*list == NULL)
        return -1;

    ListIterator items = list_iterator_create(*list);
    for (size_t i = 0; i < capacity && i < (size_t)list_count(*list); i++)
        strings[i] = list_next(items);
    list_iterator_destroy(items);
    return list_count(*list);
}

long strings_set(List *list, char **strings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strings[i] == NULL)
            return -1;
    }
    *list = list_create(NULL);
    for (size_t i = 0; i < count; i++)
        list_append(*list, strings[i]);
    return 0;
}

long array_get(const void *array, void *elements, size_t size, size_t capacity)
{
    if (array == NULL)
        return -1;

    size_t count = xsize((void *)array) / size;
    if (capacity > 0)
        memcpy(elements, array, MIN(count, capacity) * size);
    return (long)count;
}

void *array_new(const void *elements, size_t size, size_t count)
{
    return count > 0 ? memcpy(xcalloc(count, size), elements, count * size) : NULL;
}

static long bitmap_get(bitstr_t *const *bitmap, bool *bits, size_t capacity)
{
    if (*bitmap == NULL)
        return -1;
    for (bitoff_t i = 0; i < MIN(bit_size(*bitmap), (bitoff_t)capacity); i++)
        bits[i] = bit_test(*bitmap, i);
    return (long)bit_size(*bitmap);
}

static long bitmap_set(bitstr_t **bitmap, bool *bits, size_t count)
{
    *bitmap = count > 0 ? bit_alloc((bitoff_t)count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (bits[i])
            bit_set(*bitmap, (bitoff_t)i);
    }
    return 0;
}

static void bitmap_release(bitstr_t **bitmap)
{
    FREE_NULL_BITMAP(*bitmap);
}

CW_CONTAINER_TYPE(bitstr_t *, bool, bitmap_get, bitmap_set, .release = bitmap_release);

/* A decoder leaves a buffer to be read from its start, and an encoder wants it just written. */
static long buffer_get(buf_t *const *buffer, uint8_t *bytes, size_t capacity)
{
    if (*buffer == NULL)
        return -1;
    if (capacity > 0)
        memcpy(bytes, (*buffer)->head, MIN((*buffer)->size, capacity));
    return (long)(*buffer)->size;
}

static long buffer_set(buf_t **buffer, uint8_t *bytes, size_t count)
{
    *buffer = create_buf(array_new(bytes, 1, count), (uint32_t)count);
    (*buffer)->processed = (uint32_t)count;
    return 0;
}

static void buffer_release(buf_t **buffer)
{
    FREE_NULL_BUFFER(*buffer);
}

CW_CONTAINER_TYPE(buf_t *, uint8_t, buffer_get, buffer_set, .release = buffer_release);

static long buffers_get(const List *list, buf_t **buffers, size_t capacity)
{
    return strings_get(list, (char **)buffers, capacity);
}

static long buffers_set(List *list, buf_t **buffers, size_t count)
{
    return strings_set(list, (char **)buffers, count);
}

CW_CONTAINER(ctld_list_msg_t, my_list, buf_t *, buffers_get, buffers_set, .release = list_release);

/* Ranges of nodes as pairs of indexes, ended by -1. Only info responses have them. */
static long ranges_get(int32_t *const *ranges, int32_t *indexes, size_t capacity)
{
    size_t count = 0;

    if (*ranges == NULL)
        return -1;
    for (; (*ranges)[count] != -1; count++) {
        if (count < capacity)
            indexes[count] = (*ranges)[count];
    }
    return (long)count;
}

CW_CONTAINER(job_info_t, node_inx, int32_t, ranges_get, NULL);
CW_CONTAINER(job_info_t, exc_node_inx, int32_t, ranges_get, NULL);
CW_CONTAINER(job_info_t, req_node_inx, int32_t, ranges_get, NULL);
CW_CONTAINER(job_step_info_t, node_inx, int32_t, ranges_get, NULL);
CW_CONTAINER(partition_info_t, node_inx, int32_t, ranges_get, NULL);
CW_CONTAINER(reserve_info_t, node_inx, int32_t, ranges_get, NULL);
