/* A stable merge sort. qsort leaves equal items in an order that depends on the C library, and that order could change
 * a pixel. */
#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare; /* room for half of the items, or NULL if memory is short */
} sorting;

static void swap(char *a, char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char held = a[i];
        a[i] = b[i];
        b[i] = held;
    }
}

static void merge_slowly(const sorting *self, char *start, char *middle, const char *end)
{
    for (; middle < end; middle += self->size)
        for (char *item = middle; item > start && self->compare(item - self->size, item) > 0; item -= self->size)
            swap(item - self->size, item, self->size);
}

static void merge(const sorting *self, char *start, const char *middle, const char *end)
{
    const char *left = memcpy(self->spare, start, (size_t)(middle - start)), *right = middle;
    const char *left_end = left + (middle - start);
    for (char *out = start; left < left_end; out += self->size) {
        const char **first = right < end && self->compare(left, right) > 0 ? &right : &left;
        memcpy(out, *first, self->size);
        *first += self->size;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves the count */
static void sort(const sorting *self, char *items, size_t count)
{
    if (count < 2)
        return;
    char *middle = items + count / 2 * self->size, *end = items + count * self->size;
    sort(self, items, count / 2);
    sort(self, middle, count - count / 2);
    if (self->compare(middle - self->size, middle) <= 0)
        return;
    if (self->spare)
        merge(self, items, middle, end);
    else
        merge_slowly(self, items, middle, end);
}

void gh_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    sorting self = {.size = size, .compare = compare, .spare = malloc(count / 2 * size)};
    sort(&self, items, count);
    free(self.spare);
}
