/* Filling in a gh_error. The gh_fail macros are false, so that a function can return them. */
#ifndef GH_BASE_ERROR_H
#define GH_BASE_ERROR_H

#include <goldenhour/error.h>
#include <stdbool.h>
#include <stddef.h>

#define GH_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    const char *file; /* borrowed; may be NULL */
    int line, column; /* 1-based; 0 when unknown */
} gh_place;

GH_PRINTF(4) void gh_error_set(gh_error *err, gh_error_code code, gh_place at, const char *format, ...);

/* Reports errno as "cannot <action>: <reason>". */
void gh_error_set_errno(gh_error *err, const char *file, const char *action);

/* As "file:line:column: message", without the parts that it lacks. */
typedef struct {
    char text[sizeof(gh_error)];
} gh_error_line;
gh_error_line gh_error_spelled(const gh_error *err);

static inline bool gh_failed(void)
{
    return false;
}

#define gh_fail_at(err, at, ...) (gh_error_set(err, GH_ERROR_INPUT, at, __VA_ARGS__), gh_failed())
#define gh_fail_in(err, path, ...) gh_fail_at(err, ((gh_place){.file = (path)}), __VA_ARGS__)
#define gh_fail(err, ...) gh_fail_in(err, NULL, __VA_ARGS__)
#define gh_fail_errno(err, path, action) (gh_error_set_errno(err, path, action), gh_failed())
#define gh_fail_memory(err) (gh_error_set(err, GH_ERROR_MEMORY, (gh_place){0}, "out of memory"), gh_failed())

#endif
