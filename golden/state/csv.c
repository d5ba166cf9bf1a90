/* CSV as spreadsheets save it: any of three separators, quotes, titles above the header, and empty rows and columns. */
#include "golden/state/dump.h"

#include "base/names.h"

#include <string.h>

typedef struct {
    const char *cursor;
    char separator;
    int line;
    char *out; /* where the next cell's text goes */
} reader;

typedef GH_LIST(const char *) record;

static size_t space_at(const char *c, char separator)
{
    if (strncmp(c, "\xc2\xa0", 2) == 0)
        return 2;
    return *c == ' ' || (*c == '\t' && separator != '\t');
}

static void trim_end(const char *start, char **end)
{
    while (*end > start && (strchr(" \t", (*end)[-1]) || (*end - start >= 2 && strncmp(*end - 2, "\xc2\xa0", 2) == 0)))
        *end -= strchr(" \t", (*end)[-1]) ? 1 : 2;
}

/* NULL for a quote that never closes. */
static const char *read_cell(reader *self)
{
    const char *c = self->cursor;
    char *start = self->out, *end = start;
    while (space_at(c, self->separator))
        c += space_at(c, self->separator);
    if (*c == '"') {
        for (c++; *c != '"' || *++c == '"'; c++) {
            if (!*c)
                return NULL;
            self->line += *c == '\n';
            *end++ = *c;
        }
    }
    while (*c && *c != '\n' && *c != self->separator)
        *end++ = *c++;
    trim_end(start, &end);
    *end = 0;
    self->cursor = c;
    self->out = end + 1;
    while (space_at(start, 0))
        start += space_at(start, 0);
    return start + (*start == '\''); /* a spreadsheet's mark for a cell of text */
}

static bool read_record(gh_arena *arena, reader *self, record *cells)
{
    cells->count = 0;
    for (bool more = true; more; self->cursor += *self->cursor != 0) {
        const char *cell = read_cell(self);
        if (!cell || !GH_PUSH(arena, *cells, cell))
            return false;
        more = *self->cursor == self->separator;
    }
    self->line++;
    return true;
}

static bool is_header(const record *cells)
{
    bool has_clock = false;
    size_t named = 0;
    GH_EACH (cell, *cells) {
        has_clock |= gh_name_index(*cell, GH_NAMES("ticks", "minutes", "time", "seconds")) >= 0;
        named += **cell != 0;
    }
    return has_clock && named > 1;
}

/* The header is the first row that names a clock and something else, under whichever separator finds one. */
static bool find_header(gh_arena *arena, const char *text, char *room, reader *self, record *header)
{
    enum { MOST_TITLE_ROWS = 100 };
    for (const char *separator = ",;\t|"; *separator; separator++) {
        *self = (reader){.cursor = text, .separator = *separator, .line = 1, .out = room};
        for (int row = 0; row < MOST_TITLE_ROWS && *self->cursor && read_record(arena, self, header); row++)
            if (is_header(header))
                return true;
    }
    return false;
}

static bool add_row(gh_arena *arena, const record *header, const record *cells, int line, gh_dump *dump, gh_error *err)
{
    gh_row row = {.line = line};
    bool repeats_header = true;
    for (size_t i = 0; i < cells->count; i++) {
        const char *name = i < header->count ? header->items[i] : "", *text = cells->items[i];
        if (*text && !*name)
            return gh_fail_at(err, gh_dump_place(dump, line), "cell %zu, \"%.60s\", is under no heading", i + 1, text);
        repeats_header = repeats_header && strcmp(name, text) == 0;
        if (*text)
            GH_PUSH(arena, row.cells, (gh_cell){.name = name, .text = text});
    }
    size_t width = header->count;
    while (!*header->items[width - 1])
        width--;
    if (row.cells.count && cells->count < width)
        return gh_fail_at(err, gh_dump_place(dump, line), "has %zu cells; the header has %zu", cells->count, width);
    if (row.cells.count && !repeats_header)
        GH_PUSH(arena, dump->rows, row);
    return true;
}

bool gh_dump_from_csv(gh_arena *arena, const char *text, gh_dump *dump, gh_error *err)
{
    reader self;
    record header = {0}, cells = {0};
    char *room = GH_NEW(arena, char, strlen(text) + 2);
    if (!room)
        return gh_fail_memory(err);
    if (!find_header(arena, text, room, &self, &header))
        return gh_fail_in(err, dump->path,
                          "has no header; expected a row of names with ticks, minutes, time or seconds among them");
    while (*self.cursor && !arena->exhausted) {
        int line = self.line;
        if (*self.cursor == '#') {
            self.cursor += strcspn(self.cursor, "\n");
            continue;
        }
        if (!read_record(arena, &self, &cells) && !arena->exhausted)
            return gh_fail_at(err, gh_dump_place(dump, line), "a quote is never closed");
        if (!arena->exhausted && !add_row(arena, &header, &cells, line, dump, err))
            return false;
    }
    dump->decimal_mark = gh_guess_decimal_mark(dump);
    return !arena->exhausted || gh_fail_memory(err);
}
