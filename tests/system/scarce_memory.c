/* Preloaded, this fails allocation number FAIL_AT. With FAIL_AT=0 it prints how many there were. For glibc only. */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static atomic_long made; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static long failing(void)
{
    const char *number = getenv("FAIL_AT");
    return number ? strtol(number, NULL, 10) : -1;
}

static bool fails(void)
{
    if (++made != failing())
        return false;
    errno = ENOMEM;
    return true;
}

/* Spares what may be Jansson's token buffer, which base/json_parse.c protects only from a real shortage. */
void *malloc(size_t size)
{
    return (size < 32 || size & (size - 1)) && fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return fails() ? NULL : __libc_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */

__attribute__((destructor)) static void report(void)
{
    if (failing() == 0)
        fprintf(stderr, "allocations: %ld\n", (long)made);
}
