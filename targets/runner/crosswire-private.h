/*
 * How the macros of crosswire.h reach the runner and the host. Nothing here is for adapters.
 *
 * Each macro puts one entry into a linker section. The runner calls the entry's function to have
 * it described; the host finds the same entry in the debug information, for the types that it
 * points to. A function, unlike a table, may use values that are only known at run time.
 */
#ifndef CROSSWIRE_PRIVATE_H
#define CROSSWIRE_PRIVATE_H

/* Types and member paths cannot stand in parentheses. NOLINTBEGIN(bugprone-macro-parentheses) */

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

enum cw_declared {
    CW_IS_MESSAGE,
    CW_IS_SETUP,
    CW_IS_WORKER_SETUP,
    CW_IS_FRAME,
    CW_IS_IDENTIFY,
    CW_IS_COUNT,
    CW_IS_LENGTH,
    CW_IS_TERMINATED,
    CW_IS_LIST,
    CW_IS_CASE,
    CW_IS_LIVE,
    CW_IS_AS,
    CW_IS_CONSTANTS,
    CW_IS_CONTAINER,
    CW_IS_BYTES,
    CW_IS_NETWORK_ORDER,
    CW_IS_HOST_ORDER,
    CW_IS_IGNORED,
    CW_IS_NATIVE,
    CW_IS_VOLATILE
};

enum cw_constant_class { CW_SIGNED_, CW_UNSIGNED_, CW_REAL_, CW_STRING_ };

typedef void (*cw_any_function)(void);

struct cw_declaration {
    enum cw_declared kind;
    const char *name;                         /* of a message, or a member's path */
    const char *other;                        /* the path of its count, tag or link */
    const char *spelling, *expanded_spelling; /* of a list of values */
    long long number;                         /* an id, a length, or the count that means absent */
    bool in_bytes;
    const void *context;
    cw_any_function first, second, release; /* encode and decode; get and set; or a hook */
    void (*construct)(void *);              /* for C++ types that need them */
    void (*destroy)(void *);
    enum cw_constant_class value_class;
    void *values;
    size_t value_count, value_size;
};

#ifdef __cplusplus
extern "C"
#endif
    void
    cw_declare_values(struct cw_declaration *declaration, const void *values, size_t count,
                      size_t size);

#define CW_UNSET_ LLONG_MIN
#define CW_UNIQUE_ __COUNTER__
#define CW_PASTE_(left, right) left##right
#define CW_NAME_(prefix, unique) CW_PASTE_(prefix, unique)
#define CW_QUOTE_(...) #__VA_ARGS__
#define CW_TEXT_(...) CW_QUOTE_(__VA_ARGS__)
#define CW_FIRST_(first, ...) first
#define CW_AT_(type, member) (((type *)0)->member)
#define CW_EXISTS_(type, member) (void)sizeof((void)CW_AT_(type, member), 0)

#ifdef __cplusplus
#include <new>
#include <type_traits>

template <typename T> void cw_set_lifetime(cw_declaration *declaration)
{
    if constexpr (!std::is_trivial_v<T> && std::is_default_constructible_v<T>) {
        declaration->construct = [](void *at) { new (at) T(); };
        declaration->destroy = [](void *at) { static_cast<T *>(at)->~T(); };
    }
}

template <typename T>
constexpr cw_constant_class cw_class_of = std::is_pointer_v<T>          ? CW_STRING_
                                          : std::is_floating_point_v<T> ? CW_REAL_
                                          : std::is_signed_v<T>         ? CW_SIGNED_
                                                                        : CW_UNSIGNED_;

template <typename T> auto cw_promote(T value)
{
    if constexpr (std::is_enum_v<T>)
        return +static_cast<std::underlying_type_t<T>>(value);
    else if constexpr (std::is_pointer_v<T>)
        return static_cast<const char *>(value);
    else
        return +value;
}

template <typename Member, typename... Given>
void cw_list_values(cw_declaration *declaration, Given... given)
{
    const Member values[] = { static_cast<Member>(cw_promote(given))... };

    declaration->value_class = cw_class_of<Member>;
    cw_declare_values(declaration, values, sizeof...(given), sizeof(Member));
}

template <typename S>
long cw_sequence_get(const S *sequence, typename S::value_type *elements, size_t capacity)
{
    size_t count = 0;

    for (const auto &element : *sequence)
        if (count++ < capacity)
            *elements++ = element;
    return static_cast<long>(count);
}

template <typename S>
long cw_sequence_set(S *sequence, typename S::value_type *elements, size_t count)
{
    sequence->assign(elements, elements + count);
    return 0;
}

#define CW_ASSERT_ static_assert
#define CW_DEFAULT_(value) = value
#define CW_PRESET_(member)
#define CW_LIFETIME_(type) cw_set_lifetime<type>(cw_declared_)
#define CW_REQUIRE_(function, type) (void)0
#define CW_STRICT_ _Pragma("GCC diagnostic ignored \"-Wnarrowing\"")
#define CW_LIST_VALUES_(member, ...) \
    cw_list_values<decltype(cw_promote(member))>(cw_declared_, __VA_ARGS__)
#else
#define CW_ASSERT_ _Static_assert
#define CW_DEFAULT_(value)
#define CW_PRESET_(member) .member = CW_UNSET_,
#define CW_LIFETIME_(type) (void)0
#define CW_REQUIRE_(function, type)                                         \
    _Static_assert(_Generic((function), type : 1, void * : 1, default : 0), \
                   CW_TEXT_(function) " has the wrong type: see crosswire.h")
#define CW_STRICT_                                        \
    _Pragma("GCC diagnostic ignored \"-Woverride-init\"") \
        _Pragma("GCC diagnostic error \"-Wincompatible-pointer-types\"")
/* The conditional promotes bit-fields, and makes pointers of arrays. */
#define CW_LIST_VALUES_(member, ...)                                                                 \
    const __typeof__(1 ? (member) : 0) cw_values_[] = { __VA_ARGS__ };                               \
    cw_declared_->value_class =                                                                    \
        _Generic(cw_values_[0], int                                                                \
                 : CW_SIGNED_, long                                                                \
                 : CW_SIGNED_, long long                                                           \
                 : CW_SIGNED_, float                                                               \
                 : CW_REAL_, double                                                                \
                 : CW_REAL_, long double                                                           \
                 : CW_REAL_, char *                                                                \
                 : CW_STRING_, const char *                                                        \
                 : CW_STRING_, default                                                             \
                 : CW_UNSIGNED_); \
    cw_declare_values(cw_declared_, cw_values_, sizeof cw_values_ / sizeof cw_values_[0],            \
                      sizeof cw_values_[0])
#endif

/* clang-format off */
#define CW_BEGIN_(unique, declared_kind, declared_name)                                            \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")                                        \
    CW_STRICT_                                                                                     \
    static void CW_NAME_(cw_describe_, unique)(struct cw_declaration *cw_declared_)                \
    {                                                                                              \
        cw_declared_->kind = declared_kind;                                                        \
        cw_declared_->name = declared_name;

#define CW_END_(unique, first_type, second_type)                                                   \
    }                                                                                              \
    _Pragma("GCC diagnostic pop")                                                                  \
    static const struct CW_NAME_(cw_entry_type_, unique) {                                         \
        void (*describe)(struct cw_declaration *);                                                 \
        __typeof__(first_type) *first;                                                             \
        __typeof__(second_type) *second;                                                           \
    } CW_NAME_(cw_entry_, unique)                                                                  \
        __attribute__((used, section("cw_entries"), aligned(sizeof(void *)))) =                    \
        { CW_NAME_(cw_describe_, unique), 0, 0 }

#define CW_MESSAGE_(unique, message, type, argument, encoder, ...)                                 \
    CW_BEGIN_(unique, CW_IS_MESSAGE, message)                                                      \
        typedef long (*cw_encoder_)(const argument *, void *, size_t);                             \
        typedef long (*cw_decoder_)(argument *, const void *, size_t);                             \
        CW_REQUIRE_(encoder, cw_encoder_);                                                         \
        CW_REQUIRE_(CW_FIRST_(__VA_ARGS__, ~), cw_decoder_);                                       \
        const struct {                                                                             \
            cw_encoder_ encode;                                                                    \
            cw_decoder_ decode;                                                                    \
            long long id CW_DEFAULT_(CW_UNSET_);                                                   \
            void (*release)(argument *);                                                           \
            const void *context;                                                                   \
        } cw_given_ = { CW_PRESET_(id) .encode = encoder, .decode = __VA_ARGS__ };                 \
        cw_declared_->first = (cw_any_function)cw_given_.encode;                                   \
        cw_declared_->second = (cw_any_function)cw_given_.decode;                                  \
        cw_declared_->release = (cw_any_function)cw_given_.release;                                \
        cw_declared_->number = cw_given_.id;                                                       \
        cw_declared_->context = cw_given_.context;                                                 \
        CW_LIFETIME_(type);                                                                        \
    CW_END_(unique, type, void)

#define CW_CONTAINER_(unique, type, path, container, element, getter, ...)                         \
    CW_BEGIN_(unique, CW_IS_CONTAINER, path)                                                       \
        typedef __typeof__(container) cw_container_;                                               \
        typedef __typeof__(element) cw_element_;                                                   \
        const struct {                                                                             \
            long (*get)(const cw_container_ *, cw_element_ *, size_t);                             \
            long (*set)(cw_container_ *, cw_element_ *, size_t);                                   \
            void (*release)(cw_container_ *);                                                      \
        } cw_given_ = { .get = getter, .set = __VA_ARGS__ };                                       \
        cw_declared_->first = (cw_any_function)cw_given_.get;                                      \
        cw_declared_->second = (cw_any_function)cw_given_.set;                                     \
        cw_declared_->release = (cw_any_function)cw_given_.release;                                \
        CW_LIFETIME_(cw_element_);                                                                 \
    CW_END_(unique, type, element)

#define CW_COUNT_(unique, type, member, ...) CW_COUNT_OPTIONS_(unique, type, member, __VA_ARGS__)
#define CW_COUNT_OPTIONS_(unique, type, member, count, ...)                                        \
    CW_BEGIN_(unique, CW_IS_COUNT, CW_TEXT_(member))                                               \
        const struct {                                                                             \
            const char *cw_path_;                                                                  \
            long long absent CW_DEFAULT_(CW_UNSET_);                                               \
            bool bytes;                                                                            \
        } cw_given_ = { CW_PRESET_(absent) .cw_path_ = CW_TEXT_(count), __VA_ARGS__ };             \
        CW_EXISTS_(type, member);                                                                  \
        CW_EXISTS_(type, count);                                                                   \
        cw_declared_->other = cw_given_.cw_path_;                                                  \
        cw_declared_->number = cw_given_.absent;                                                   \
        cw_declared_->in_bytes = cw_given_.bytes;                                                  \
    CW_END_(unique, type, void)

#define CW_MEMBER_(unique, declared_kind, type, member, value)                                     \
    CW_BEGIN_(unique, declared_kind, CW_TEXT_(member))                                             \
        CW_EXISTS_(type, member);                                                                  \
        cw_declared_->number = (long long)(value);                                                 \
    CW_END_(unique, type, void)

#define CW_LIST_(unique, type, member, next)                                                       \
    CW_BEGIN_(unique, CW_IS_LIST, CW_TEXT_(member))                                                \
        CW_EXISTS_(type, member->next);                                                            \
        cw_declared_->other = CW_TEXT_(next);                                                      \
    CW_END_(unique, type, void)

#define CW_AS_(unique, type, member, as)                                                           \
    CW_BEGIN_(unique, CW_IS_AS, CW_TEXT_(member))                                                  \
        CW_ASSERT_(sizeof(as) <= sizeof CW_AT_(type, member), "CW_AS: too large for the member");  \
    CW_END_(unique, type, as)

#define CW_VALUES_(unique, declared_kind, type, member, holder, text, ...)                         \
    CW_BEGIN_(unique, declared_kind, CW_TEXT_(member))                                             \
        CW_LIST_VALUES_(CW_AT_(type, holder), __VA_ARGS__);                                        \
        CW_EXISTS_(type, member);                                                                  \
        cw_declared_->other = CW_TEXT_(holder);                                                    \
        cw_declared_->spelling = text;                                                             \
        cw_declared_->expanded_spelling = CW_TEXT_(__VA_ARGS__);                                   \
    CW_END_(unique, type, void)

#define CW_HOOK_(unique, declared_kind, function_type, function)                                   \
    CW_BEGIN_(unique, declared_kind, CW_TEXT_(function))                                           \
        CW_REQUIRE_(function, function_type);                                                      \
        const function_type cw_given_ = function;                                                  \
        cw_declared_->first = (cw_any_function)cw_given_;                                          \
    CW_END_(unique, void, void)
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
