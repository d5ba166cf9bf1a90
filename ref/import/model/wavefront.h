/* What the readers of OBJ and MTL share: statements of words and numbers, one to a line. */
#ifndef GH_IMPORT_MODEL_WAVEFRONT_H
#define GH_IMPORT_MODEL_WAVEFRONT_H

#include "base/text.h"
#include "ref/import/model/model.h"

enum { GH_MOST_LINE_NUMBERS = 7 };

typedef struct {
    const char *path, *text, *cursor;
    gh_error *err;
} gh_lines;

#define gh_lines_fail(lines, ...)                                                                                    \
    gh_fail_at((lines)->err, gh_text_place((lines)->path, (lines)->text, (size_t)((lines)->cursor - (lines)->text)), \
               __VA_ARGS__)

/* Moves past blanks and joined line ends, and says whether the statement is over. */
bool gh_at_line_end(gh_lines *lines);
void gh_skip_line(gh_lines *lines);

/* Of the word at the cursor, up to what suits a message. */
int gh_word_length(const gh_lines *lines);

/* Moves past the next word and gives its index among the choices, or -1. */
int gh_line_keyword(gh_lines *lines, const char *const *choices);

/* Moves past the next word if that is a number, with either decimal mark. */
bool gh_line_number(gh_lines *lines, double *out);

/* Reads the rest of the statement, which must be `fewest` numbers or more. */
bool gh_line_numbers(gh_lines *lines, int fewest, double numbers[GH_MOST_LINE_NUMBERS], int *count);

/* The rest of the line, without blanks at its ends or quotes around it. NULL when out of memory. */
const char *gh_line_rest(gh_lines *lines, gh_arena *arena);

/* Defines those of the file's materials that the library has. `by_name` leads from a name to its gh_model_material. */
bool gh_mtl_read(gh_assets *assets, const char *path, const json_t *by_name, gh_error *err);

#endif
