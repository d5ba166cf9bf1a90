/* An engine's dump of its state: rows of named cells, from CSV, JSON Lines or JSON. */
#ifndef GH_GOLDEN_DUMP_H
#define GH_GOLDEN_DUMP_H

#include "base/arena.h"

typedef struct {
    const char *name;
    const char *text; /* as written; NULL for a JSON number */
    double number;
} gh_cell;

/* Empty cells are left out. */
typedef struct {
    int line;
    GH_LIST(gh_cell) cells;
} gh_row;

typedef struct {
    const char *path;
    GH_LIST(gh_row) rows;
    char decimal_mark; /* '.' or ','; 0 when the file gives no sign of it */
} gh_dump;

static inline gh_place gh_dump_place(const gh_dump *dump, int line)
{
    return (gh_place){.file = dump->path, .line = line, .column = 1};
}

bool gh_dump_is_json(const char *text);

/* The JSON reader changes the text. */
bool gh_dump_from_csv(gh_arena *arena, const char *text, gh_dump *dump, gh_error *err);
bool gh_dump_from_json(gh_arena *arena, char *text, gh_dump *dump, gh_error *err);

/* Works out the decimal mark from the first cell that can be read with only one of the two. */
char gh_guess_decimal_mark(const gh_dump *dump);

/* A number as spreadsheets write it: with either decimal mark, grouped thousands, or a percent sign. */
bool gh_cell_number(const gh_dump *dump, const gh_row *row, const gh_cell *cell, double *out, gh_error *err);

#endif
