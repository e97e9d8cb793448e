/* PMIx's data types, as PMIx_Data_pack() and PMIx_Data_unpack() carry them. */
#include <crosswire.h>

#include <pmix.h>
#include <pmix_tool.h>

#include <stdlib.h>
#include <string.h>

static long setup(void)
{
    pmix_proc_t self;
    pmix_info_t alone;

    PMIx_Info_load(&alone, PMIX_TOOL_DO_NOT_CONNECT, NULL, PMIX_BOOL);

    pmix_status_t status = PMIx_tool_init(&self, &alone, 1);
    return status == PMIX_SUCCESS ? 0 : cw_failed("PMIx_tool_init: %s", PMIx_Error_string(status));
}

CW_SETUP(setup);

static pmix_data_type_t packed_type(void)
{
    return *(const pmix_data_type_t *)cw_message_context();
}

static long pack(const void *values, int32_t count, void *wire, size_t capacity)
{
    pmix_data_buffer_t buffer = { 0 };
    long result = -1;

    if (PMIx_Data_pack(NULL, &buffer, (void *)values, count, packed_type()) == PMIX_SUCCESS)
        result = buffer.bytes_used > capacity ? CW_MORE : (long)buffer.bytes_used;
    if (result > 0)
        memcpy(wire, buffer.base_ptr, buffer.bytes_used);
    free(buffer.base_ptr);
    return result;
}

static long unpack(void *values, int32_t *count, const void *wire, size_t length)
{
    char *start = (char *)wire;
    pmix_data_buffer_t buffer = { start, start + length, start, length, length };

    if (PMIx_Data_unpack(NULL, &buffer, values, count, packed_type()) != PMIX_SUCCESS)
        return -1;
    return buffer.unpack_ptr - start;
}

static long encode(const void *message, void *wire, size_t capacity)
{
    return pack(message, 1, wire, capacity);
}

static long decode(void *message, const void *wire, size_t length)
{
    return unpack(message, &(int32_t){ 1 }, wire, length);
}

#define OWNING_VALUE(name, c_type, pmix_type, releaser)                                     \
    static const pmix_data_type_t name##_type = pmix_type;                                  \
    struct name##_message {                                                                 \
        c_type value;                                                                       \
    };                                                                                      \
    CW_SHARED_MESSAGE(name, struct name##_message, encode, decode, .context = &name##_type, \
                      .release = (releaser))

#define VALUE(name, c_type, pmix_type) OWNING_VALUE(name, c_type, pmix_type, NULL)

static void release_string(void *message)
{
    free(*(char **)message);
}

VALUE(boolean, bool, PMIX_BOOL);
VALUE(byte, uint8_t, PMIX_BYTE);
VALUE(int8, int8_t, PMIX_INT8);
VALUE(int16, int16_t, PMIX_INT16);
VALUE(int32, int32_t, PMIX_INT32);
VALUE(int64, int64_t, PMIX_INT64);
VALUE(uint16, uint16_t, PMIX_UINT16);
VALUE(uint32, uint32_t, PMIX_UINT32);
VALUE(uint64, uint64_t, PMIX_UINT64);
VALUE(size, size_t, PMIX_SIZE);
VALUE(pid, pid_t, PMIX_PID);
VALUE(rank, pmix_rank_t, PMIX_PROC_RANK);
VALUE(real32, float, PMIX_FLOAT);
VALUE(real64, double, PMIX_DOUBLE);
VALUE(time, time_t, PMIX_TIME);
VALUE(timeval, struct timeval, PMIX_TIMEVAL);
OWNING_VALUE(string, char *, PMIX_STRING, release_string);

enum { ARRAY_LENGTH = 3 };

struct uint64_array {
    uint64_t values[ARRAY_LENGTH];
};

/* The array is packed as several values of one type. */
static long encode_array(const struct uint64_array *array, void *wire, size_t capacity)
{
    return pack(array->values, ARRAY_LENGTH, wire, capacity);
}

static long decode_array(struct uint64_array *array, const void *wire, size_t length)
{
    return unpack(array->values, &(int32_t){ ARRAY_LENGTH }, wire, length);
}

CW_MESSAGE(uint64_array, struct uint64_array, encode_array, decode_array, .context = &uint64_type);
