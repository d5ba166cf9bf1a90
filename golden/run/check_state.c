/* An engine's dump against our own state at each of its times, to find a bug in its logic with no image at all. */
#include "golden/run/run.h"

#include "base/names.h"
#include "base/text.h"
#include "golden/state/dump.h"
#include "ref/scene/scene.h"
#include "ref/world/fields.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    gh_dump dump;
    double epsilon;
    size_t compared, differing_rows;
    json_t *failure; /* the first row that differs */
} checking;

/* A heading that is the same but for case, and for '_', '-' or ' ' in place of '.'. */
static bool names_field(const char *heading, const char *name)
{
    char dotless[2][96];
    for (int side = 0; side < 2; side++) {
        snprintf(dotless[side], sizeof *dotless, "%s", side ? name : heading);
        for (char *c = dotless[side]; (c = strchr(c, '.'));)
            *c = '_';
    }
    return gh_name_equal(dotless[0], dotless[1]);
}

static const gh_cell *find_cell(const gh_row *row, const char *name)
{
    GH_EACH (cell, row->cells)
        if (gh_name_equal(cell->name, name))
            return cell;
    return NULL;
}

/* The clock that the row names, or else the finest that it has. NULL if it has none, and the shot's then stays. */
static const char *clock_of(const gh_row *row)
{
    const gh_cell *named = find_cell(row, "clock");
    int kind = named && named->text ? gh_name_index(named->text, gh_clock_names) : -1;
    if (kind >= 0 && find_cell(row, gh_clock_names[kind]))
        return gh_clock_names[kind];
    for (kind = GH_CLOCK_TICKS; kind >= 0; kind--)
        if (find_cell(row, gh_clock_names[kind]))
            return gh_clock_names[kind];
    return NULL;
}

static bool is_input(const char *name, const char *clock)
{
    return gh_name_index(name, GH_NAMES("clock", "seconds", "seed", "climate")) >= 0 ||
           (clock && (gh_name_equal(name, clock) || (strcmp(clock, "time") == 0 && gh_name_equal(name, "day"))));
}

/* A time of day may also be written as on a clock. */
static bool read_number(const gh_dump *dump, const gh_row *row, const gh_cell *cell, double *out, gh_error *err)
{
    bool is_time = names_field(cell->name, "time") || names_field(cell->name, "shown_time");
    if (is_time && cell->text && strchr(cell->text, ':') && gh_daytime_parse(cell->text, out, NULL))
        return true;
    return gh_cell_number(dump, row, cell, out, err);
}

static bool apply_inputs(const gh_dump *dump, const gh_row *row, gh_shot *shot, gh_error *err)
{
    const char *clock = clock_of(row);
    if (!clock && !find_cell(row, "seconds"))
        return gh_fail_at(err, gh_dump_place(dump, row->line), "has no time; expected ticks, minutes, time or seconds");
    if (clock)
        shot->moment.skip = 0;
    GH_EACH (cell, row->cells) {
        if (!is_input(cell->name, clock) || gh_name_equal(cell->name, "clock"))
            continue;
        gh_setting value = {.text = gh_name_equal(cell->name, "climate") ? cell->text : NULL};
        gh_error cause;
        if (!value.text && !read_number(dump, row, cell, &value.number, err))
            return false;
        if (!gh_moment_set(&shot->moment, &shot->scene->world, NULL, cell->name, value, &cause))
            return gh_fail_at(err, gh_dump_place(dump, row->line), "%s: %s", cell->name, cause.message);
    }
    return true;
}

static bool find_field(const gh_dump *dump, const gh_row *row, const gh_fields *state, const char *heading,
                       const gh_field **out, gh_error *err)
{
    if ((*out = gh_fields_find(state, heading)))
        return true;
    gh_suggestion suggestion = {.wrong = heading};
    GH_EACH (field, state->list) {
        *out = field;
        if (names_field(heading, field->name))
            return true;
    }
    GH_EACH (field, state->list)
        gh_suggestion_offer(&suggestion, field->name);
    gh_error cause;
    gh_suggestion_report(&suggestion, "field", &cause);
    return gh_fail_at(err, gh_dump_place(dump, row->line), "%s", cause.message);
}

static bool is_near(const gh_field *ours, double theirs, double epsilon)
{
    double apart = fabs(theirs - ours->number);
    if (strstr(ours->name, "heading") || strstr(ours->name, "bearing"))
        apart = fabs(remainder(apart, 360));
    /* A clock's error does not grow with its reading. */
    bool is_clock = strstr(ours->name, ".seconds") || gh_name_index(ours->name, gh_clock_names) >= 0;
    return apart <= (ours->type != GH_FIELD_REAL ? 0 : is_clock ? epsilon : epsilon * gh_max(fabs(ours->number), 1));
}

/* `theirs` gets the cell as a number, where ours is one. */
static bool compare_cell(const checking *self, const gh_row *row, const gh_cell *cell, const gh_field *ours, bool *same,
                         double *theirs, gh_error *err)
{
    bool says_none = cell->text && gh_name_index(cell->text, GH_NAMES("null", "nan", "-", "n/a", "#n/a", "na")) >= 0;
    *theirs = cell->text ? NAN : cell->number;
    if (ours->type == GH_FIELD_NONE || ours->type == GH_FIELD_TEXT) {
        /* An engine has the fog's mode as the number in its lighting block. */
        double mode = strcmp(ours->name, "fog.mode") == 0 ? (double)gh_name_index(ours->text, gh_fog_mode_names) : NAN,
               number = *theirs;
        if (cell->text)
            gh_parse_number(cell->text, &number);
        *same = number == mode ||
                (ours->type == GH_FIELD_NONE ? says_none : cell->text && gh_name_equal(cell->text, ours->text));
        return true;
    }
    if (!says_none && !read_number(&self->dump, row, cell, theirs, err))
        return false;
    *same = is_near(ours, *theirs, self->epsilon);
    return true;
}

static void describe_time(const gh_row *row, const gh_fields *state, char text[160])
{
    const char *clock = clock_of(row);
    int used = clock ? snprintf(text, 80, "%s %.13g", clock, gh_fields_find(state, clock)->number) : 0;
    if (clock && strcmp(clock, "time") == 0 && find_cell(row, "day"))
        used += snprintf(text + used, 30, " of day %.0f", gh_fields_find(state, "day")->number);
    double seconds = gh_fields_find(state, "seconds")->number;
    if (!clock || seconds != 0)
        snprintf(text + used, 50, "%sseconds %.13g", used ? ", " : "", seconds);
}

static json_t *value_json(const char *text, double number)
{
    return isnan(number) ? gh_json_string(text && *text ? text : NULL) : gh_json_number(number);
}

static json_t *make_failure(const checking *self, const gh_row *row, const gh_fields *state, const gh_field *ours,
                            const gh_cell *cell, double theirs)
{
    char when[160], expected[96], actual[96];
    describe_time(row, state, when);
    snprintf(expected, sizeof expected, "%.10g", ours->number);
    snprintf(actual, sizeof actual, "%.10g", theirs);
    json_t *result = gh_result_make(self->dump.path, GH_STATUS_FAILED, "%s differs first at %s: it is %s, expected %s",
                                    ours->name, when, cell->text ? cell->text : actual,
                                    ours->type == GH_FIELD_NONE   ? "nothing"
                                    : ours->type == GH_FIELD_TEXT ? ours->text
                                                                  : expected);
    const char *clock = clock_of(row) ? clock_of(row) : "seconds";
    gh_json_set(&result, "field", json_string(ours->name));
    gh_json_set(&result, "at", json_pack("{sf}", clock, gh_fields_find(state, clock)->number));
    gh_json_set(&result, "expected_value", value_json(ours->text, ours->number));
    gh_json_set(&result, "actual_value", value_json(cell->text, theirs));
    if (row->line) {
        gh_json_set(&result, "line", json_integer(row->line));
        gh_result_add(&result, "details", "where: line %d", row->line);
    }
    return result;
}

/* "First" is in our order of fields, which puts causes before their effects. */
static bool check_cells(checking *self, const gh_row *row, const gh_fields *state, gh_error *err)
{
    const gh_field *first = NULL, *ours;
    const gh_cell *first_cell = NULL;
    const char *clock = clock_of(row);
    double first_value = 0, theirs;
    GH_EACH (cell, row->cells) {
        bool same;
        if (is_input(cell->name, clock))
            continue;
        if (!find_field(&self->dump, row, state, cell->name, &ours, err) ||
            !compare_cell(self, row, cell, ours, &same, &theirs, err))
            return false;
        self->compared++;
        if (!same && (!first || ours < first)) {
            first = ours;
            first_cell = cell;
            first_value = theirs;
        }
    }
    if (first && self->differing_rows++ == 0)
        self->failure = make_failure(self, row, state, first, first_cell, first_value);
    return true;
}

static bool check_rows(checking *self, const gh_shot *shot, gh_error *err)
{
    GH_EACH (row, self->dump.rows) {
        gh_shot at_row = *shot;
        gh_fields *state = apply_inputs(&self->dump, row, &at_row, err) ? gh_shot_state(&at_row, err) : NULL;
        bool done = state && check_cells(self, row, state, err);
        gh_fields_free(state);
        if (!done)
            return false;
    }
    return self->compared || gh_fail_in(err, self->dump.path, "has no values to compare");
}

bool gh_run_check_state(gh_run *run, const gh_shot *shot, const char *dump, gh_error *err)
{
    gh_arena arena = {0};
    checking self = {.dump = {.path = dump}, .epsilon = run->options.epsilon};
    char *text;
    run->results.command = "state";
    run->results.single = true;
    bool done = gh_text_read(&arena, dump, &text, err) &&
                (gh_dump_is_json(text) ? gh_dump_from_json(&arena, text, &self.dump, err)
                                       : gh_dump_from_csv(&arena, text, &self.dump, err)) &&
                check_rows(&self, shot, err);
    gh_arena_free(&arena);
    if (!done) {
        json_decref(self.failure);
        return false;
    }
    run->results.total++;
    json_t *result = self.failure;
    if (self.differing_rows)
        gh_result_add(&result, "details", "rows: %zu of %zu differ, by more than a relative %g", self.differing_rows,
                      self.dump.rows.count, self.epsilon);
    else
        result = gh_result_make(dump, GH_STATUS_PASSED, "all %zu values agree, in %zu rows", self.compared,
                                self.dump.rows.count);
    return gh_run_record(run, result, err);
}
