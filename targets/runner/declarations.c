#include "runner.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

/* As CW_END_ lays it out. The linker marks both ends of the section, if there is one. */
struct entry {
    void (*describe)(struct cw_declaration *);
    const void *types[2];
};
extern const struct entry first_entry[] __asm__("__start_cw_entries") __attribute__((weak));
extern const struct entry end_of_entries[] __asm__("__stop_cw_entries") __attribute__((weak));

struct cw_declaration *cw_rt_declarations;
const struct cw_declaration *cw_rt_current;
char cw_rt_reason[512];
static size_t declaration_count;

long cw_failed(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(cw_rt_reason, sizeof cw_rt_reason, format, arguments);
    va_end(arguments);
    return CW_FAILED;
}

long long cw_message_id(void)
{
    return cw_rt_current ? cw_rt_current->number : CW_UNSET_;
}

const void *cw_message_context(void)
{
    return cw_rt_current ? cw_rt_current->context : NULL;
}

void cw_declare_values(struct cw_declaration *declaration, const void *values, size_t count,
                       size_t size)
{
    declaration->values = memcpy(cw_rt_allocate(count * size), values, count * size);
    declaration->value_count = count;
    declaration->value_size = size;
}

void cw_rt_collect_declarations(void)
{
    declaration_count = ((uintptr_t)end_of_entries - (uintptr_t)first_entry) / sizeof(struct entry);
    cw_rt_declarations = cw_rt_allocate(declaration_count * sizeof *cw_rt_declarations);
    for (size_t i = 0; i < declaration_count; i++)
        first_entry[i].describe(&cw_rt_declarations[i]);
}

cw_any_function cw_rt_hook(enum cw_declared kind)
{
    for (size_t i = 0; i < declaration_count; i++)
        if (cw_rt_declarations[i].kind == kind)
            return cw_rt_declarations[i].first;
    return NULL;
}

bool cw_rt_set_up(enum cw_declared kind)
{
    for (size_t i = 0; i < declaration_count; i++) {
        const struct cw_declaration *hook = &cw_rt_declarations[i];

        if (hook->kind != kind || !hook->first || ((cw_setup_function)hook->first)() >= 0)
            continue;
        if (cw_rt_reason[0] == '\0')
            cw_failed("%s() failed", hook->name);
        return false;
    }
    return true;
}

static void put_value(struct cw_rt_buffer *buffer, const struct cw_declaration *list, size_t place)
{
    union {
        int32_t i32;
        uint32_t u32;
        uint64_t u64;
        float single;
        double real;
        long double wide;
        const char *text;
    } value;
    size_t size = list->value_size;

    memset(&value, 0, sizeof value);
    memcpy(&value, (const uint8_t *)list->values + place * size, size);
    if (list->value_class == CW_STRING_) {
        cw_rt_put_text(buffer, value.text);
        return;
    }
    if (list->value_class == CW_REAL_ && size != sizeof value.real)
        value.real = size == sizeof value.single ? (double)value.single : (double)value.wide;
    else if (size == sizeof value.u32)
        value.u64 = list->value_class == CW_SIGNED_ ? (uint64_t)value.i32 : value.u32;
    cw_rt_put_word(buffer, value.u64);
}

static void put_declaration(struct cw_rt_buffer *buffer, const struct cw_declaration *declaration)
{
    cw_rt_put_u32(buffer, declaration->kind);
    cw_rt_put_u32(buffer, (declaration->first ? CW_HAS_FIRST : 0U) |
                              (declaration->second ? CW_HAS_SECOND : 0U) |
                              (declaration->in_bytes ? CW_COUNTS_BYTES : 0U));
    cw_rt_put_word(buffer, (uint64_t)declaration->number);
    cw_rt_put_text(buffer, declaration->name);
    cw_rt_put_text(buffer, declaration->other);
    cw_rt_put_text(buffer, declaration->spelling);
    cw_rt_put_text(buffer, declaration->expanded_spelling);
    cw_rt_put_u32(buffer, declaration->value_class);
    cw_rt_put_u32(buffer, (uint32_t)declaration->value_count);
    for (size_t i = 0; i < declaration->value_count; i++)
        put_value(buffer, declaration, i);
}

void cw_rt_describe(struct cw_rt_buffer *buffer)
{
    struct aligned {
        char first;
        uint64_t second;
    };
    const size_t traits[] = {
        BYTE_ORDER == BIG_ENDIAN,         CHAR_MIN < 0,        sizeof(long),  sizeof(time_t),
        offsetof(struct aligned, second), sizeof(long double), LDBL_MANT_DIG, declaration_count,
    };

    for (size_t i = 0; i < sizeof traits / sizeof traits[0]; i++)
        cw_rt_put_u32(buffer, (uint32_t)traits[i]);
    for (size_t i = 0; i < declaration_count; i++)
        put_declaration(buffer, &cw_rt_declarations[i]);
}
