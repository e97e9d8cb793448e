/*
 * What an adapter declares to crosswire. Field names, types and layouts come from the adapter's
 * debug information; these macros add only what C's types cannot say. docs/adapters.md has an
 * example of each.
 *
 * A `member` is a path such as `stamp.tv_sec`, `detail->code` or `rows[0].cells`, where any index
 * stands for every element. An annotation holds wherever its type is nested.
 */
#ifndef CROSSWIRE_H
#define CROSSWIRE_H

#include "crosswire-private.h"

/* Any other negative result of an adapter's function refuses the message. */
#define CW_MORE (LONG_MIN + 1)    /* more input, or more room, is needed */
#define CW_FOREIGN (LONG_MIN + 2) /* this traffic is not the protocol */
#define CW_FAILED (LONG_MIN + 3)  /* the adapter itself failed */

#ifdef __cplusplus
extern "C" {
#endif

/* Returns CW_FAILED, and gives the report a reason to show. */
long cw_failed(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The `.id` and `.context` of the message that is being encoded, decoded or released. */
long long cw_message_id(void);
const void *cw_message_context(void);

#ifdef __cplusplus
}
#endif

/*
 * CW_MESSAGE(name, type, encode, decode, options...)
 *
 *   long encode(const type *msg, void *wire, size_t capacity);  returns the bytes written
 *   long decode(type *msg, const void *wire, size_t length);    returns the bytes consumed
 *
 * Either may be NULL. The options, in this order in C++:
 *   .id       what identifies the message in traffic
 *   .release  void release(type *msg), which frees what a successful decode allocated
 *   .context  any pointer, for cw_message_context()
 */
#define CW_MESSAGE(name, type, ...) CW_MESSAGE_(CW_UNIQUE_, #name, type, type, __VA_ARGS__)

/* The same, for functions that many messages share: they take `msg` as a pointer to void. */
#define CW_SHARED_MESSAGE(name, type, ...) CW_MESSAGE_(CW_UNIQUE_, #name, type, void, __VA_ARGS__)

/*
 * CW_COUNT(type, member, count, options...)
 *
 * A pointer or array holds `count` elements, or bytes on `void *` and `char *`. For a ragged
 * array, count the rows and then each row: CW_COUNT(type, rows[0], row_lengths[0]).
 *   .absent  the count that stands for a null pointer
 *   .bytes   true where the count is in bytes although the elements are wider
 */
#define CW_COUNT(type, member, ...) CW_COUNT_(CW_UNIQUE_, type, member, __VA_ARGS__, )

/* A pointer to exactly `length` elements. */
#define CW_LENGTH(type, member, length) CW_MEMBER_(CW_UNIQUE_, CW_IS_LENGTH, type, member, length)

/* A pointer to elements that end at a null pointer or a zero, as `argv` does. */
#define CW_TERMINATED(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_TERMINATED, type, member, 0)

/* The head of a list whose elements are linked through their member `next`. */
#define CW_LIST(type, member, next) CW_LIST_(CW_UNIQUE_, type, member, next)

/* CW_CASE(type, member, tag, values...): this member of a union is live when `tag` has a value. */
#define CW_CASE(type, member, tag, ...) \
    CW_VALUES_(CW_UNIQUE_, CW_IS_CASE, type, member, tag, #__VA_ARGS__, __VA_ARGS__)

/* This member of a union is always the live one; the others are views of it. */
#define CW_LIVE(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_LIVE, type, member, 0)

/* The member really has type `as`: what a `void *` points to, say. */
#define CW_AS(type, member, as) CW_AS_(CW_UNIQUE_, type, member, as)

/* CW_CONSTANTS(type, member, values...): its only values, each evaluated on its own target. */
#define CW_CONSTANTS(type, member, ...) \
    CW_VALUES_(CW_UNIQUE_, CW_IS_CONSTANTS, type, member, member, #__VA_ARGS__, __VA_ARGS__)

/*
 * CW_CONTAINER(type, member, element, get, set, options...)
 *
 * An opaque member, seen as a list of `element`. Each function gets the member's address; M is
 * its type. A list of char is text, and a bitmap is a list of bool.
 *
 *   long get(M const *member, element *elements, size_t capacity);
 *       Returns how many elements there are, having copied at most `capacity`; -1 for none at all.
 *   long set(M *member, element *elements, size_t count);
 *       Builds the zeroed member. The elements live until it is released. Negative refuses.
 *   .release  void release(M *member), which frees what `set` allocated
 */
#define CW_CONTAINER(type, member, element, ...)                                                \
    CW_CONTAINER_(CW_UNIQUE_, type, CW_TEXT_(member), __typeof__(((type *)0)->member), element, \
                  __VA_ARGS__)

/* CW_CONTAINER_TYPE(type, element, get, set, options...): the same, for every member of `type`. */
#define CW_CONTAINER_TYPE(type, element, ...) \
    CW_CONTAINER_(CW_UNIQUE_, type, "", type, element, __VA_ARGS__)

#ifdef __cplusplus
/* Every member of this type is a standard sequence: std::string, std::vector<T>, std::list<T>. */
#define CW_SEQUENCE(type) \
    CW_CONTAINER_TYPE(type, type::value_type, cw_sequence_get<type>, cw_sequence_set<type>)
#endif

/* An array of char that holds bytes, not a string. */
#define CW_BYTES(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_BYTES, type, member, 0)

/* An integer that is kept in network order in memory; and one that is not, despite its type. */
#define CW_NETWORK_ORDER(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_NETWORK_ORDER, type, member, 0)
#define CW_HOST_ORDER(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_HOST_ORDER, type, member, 0)

/* The member never travels. It is left zero and is not compared. */
#define CW_IGNORE(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_IGNORED, type, member, 0)

/* The member's bytes may differ between targets by design. Its decoded value may not. */
#define CW_NATIVE(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_NATIVE, type, member, 0)

/* The member differs from run to run, so `crosswire diff` passes over it. */
#define CW_VOLATILE(type, member) CW_MEMBER_(CW_UNIQUE_, CW_IS_VOLATILE, type, member, 0)

/*
 * long setup(void), negative on failure. CW_SETUP runs it once, before workers are forked. A
 * library that starts threads needs CW_WORKER_SETUP, which runs it in each new worker.
 */
#define CW_SETUP(setup) CW_HOOK_(CW_UNIQUE_, CW_IS_SETUP, cw_setup_function, setup)
#define CW_WORKER_SETUP(setup) CW_HOOK_(CW_UNIQUE_, CW_IS_WORKER_SETUP, cw_setup_function, setup)

/*
 * long frame(const void *bytes, size_t available)
 *
 * Returns the length of the frame that starts at `bytes`, which may be more than is available;
 * or CW_MORE, CW_FOREIGN, or -1 where no frame starts.
 */
#define CW_FRAME(frame) CW_HOOK_(CW_UNIQUE_, CW_IS_FRAME, cw_frame_function, frame)

enum cw_direction { CW_TO_SERVER, CW_TO_CLIENT };

/* Zeroed when a connection begins, and the adapter's to use until it ends. */
struct cw_connection {
    unsigned long long state[512];
};

/*
 * long long identify(const void *wire, size_t length, enum cw_direction direction,
 *                    struct cw_connection *connection)
 *
 * Returns the `.id` of a frame; or CW_FOREIGN, or -1 where it cannot tell.
 */
#define CW_IDENTIFY(identify) CW_HOOK_(CW_UNIQUE_, CW_IS_IDENTIFY, cw_identify_function, identify)

typedef long (*cw_setup_function)(void);
typedef long (*cw_frame_function)(const void *, size_t);
typedef long long (*cw_identify_function)(const void *, size_t, enum cw_direction,
                                          struct cw_connection *);

#endif
