/* Errors and memory for a program that may simply stop. */
#ifndef BACKENDS_SUPPORT_H
#define BACKENDS_SUPPORT_H

#include <goldenhour/goldenhour.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Each program defines it. */
extern const char program_name[];

/* These print "<program>: ..." and exit with 2. */
__attribute__((format(printf, 1, 2), noreturn)) void fail(const char *format, ...);
__attribute__((noreturn)) void fail_with(const gh_error *err);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);

/* A growing array; zero is the empty list. Release its items with free(). */
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Returns the items, with room for `needed` of them. What is new is zero. */
void *grow(void *items, size_t *capacity, size_t needed, size_t size);

#define RESERVE(list, more) \
    ((list).items = grow((list).items, &(list).capacity, (list).count + (more), sizeof *(list).items))
#define PUSH(list, ...) (RESERVE(list, 1), (list).items[(list).count] = (__VA_ARGS__), (list).count++)
#define EACH(each, list) \
    for (__typeof__ (&*(list).items)(each) = (list).items; (each) && (each) < (list).items + (list).count; (each)++)

#endif
