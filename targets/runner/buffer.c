#include "runner.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

void cw_rt_give_up(const char *what)
{
    int cause = errno;

    cw_rt_show_output(true);
    (void)fprintf(stderr, "the runner cannot %s: %s\n", what, strerror(cause));
    _exit(EXIT_FAILURE);
}

void *cw_rt_allocate(size_t size)
{
    void *memory = calloc(1, size + (size == 0));

    if (!memory)
        cw_rt_give_up("allocate memory");
    return memory;
}

void cw_rt_put(struct cw_rt_buffer *buffer, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    if (length > buffer->room - buffer->length) {
        buffer->room += buffer->room + length + 256;
        buffer->bytes = realloc(buffer->bytes, buffer->room);
        if (!buffer->bytes)
            cw_rt_give_up("allocate memory");
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

void cw_rt_put_u32(struct cw_rt_buffer *buffer, uint32_t number)
{
    number = htole32(number);
    cw_rt_put(buffer, &number, sizeof number);
}

void cw_rt_put_word(struct cw_rt_buffer *buffer, uint64_t word)
{
    word = htole64(word);
    cw_rt_put(buffer, &word, sizeof word);
}

void cw_rt_put_text(struct cw_rt_buffer *buffer, const char *text)
{
    size_t length = text ? strlen(text) : 0;

    cw_rt_put_u32(buffer, (uint32_t)length);
    cw_rt_put(buffer, text, length);
}

const uint8_t *cw_rt_take(struct cw_rt_cursor *cursor, uint64_t length)
{
    const uint8_t *bytes = cursor->at;

    if (length > (size_t)(cursor->end - bytes)) {
        errno = EPROTO;
        cw_rt_give_up("read a request");
    }
    cursor->at += length;
    return bytes;
}

uint32_t cw_rt_take_u32(struct cw_rt_cursor *cursor)
{
    return cw_rt_u32_at(cw_rt_take(cursor, sizeof(uint32_t)));
}

uint64_t cw_rt_take_word(struct cw_rt_cursor *cursor)
{
    return cw_rt_word_at(cw_rt_take(cursor, sizeof(uint64_t)));
}
