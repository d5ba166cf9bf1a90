#include "ref/world/moment.h"

#include "base/names.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

/* False at the end of the step. */
static bool next_word(const char **cursor, char word[LONGEST_WORD])
{
    *cursor += strspn(*cursor, " \t\n");
    size_t length = strcspn(*cursor, " \t\n,;");
    snprintf(word, LONGEST_WORD, "%.*s", (int)length, *cursor);
    *cursor += length;
    return length;
}

static bool parse_step(const char **cursor, gh_script_step *step, gh_error *err)
{
    double *const values[] = {&step->at, &step->over, &step->hold};
    char word[LONGEST_WORD], number[LONGEST_WORD];
    next_word(cursor, word);
    if (!gh_weather_parse(word, &step->weather, err))
        return false;
    for (int which; next_word(cursor, word);) {
        if (!gh_name_choose(word, GH_NAMES("at", "over", "hold"), &which, err))
            return false;
        next_word(cursor, number);
        if (!gh_parse_number(number, values[which]) || *values[which] < 0 || *values[which] > GH_MOST_MINUTES)
            return gh_fail(err, "\"%s\" is followed by \"%s\"; expected game minutes, 0 or more", word, number);
    }
    return true;
}

bool gh_script_parse(gh_arena *arena, const char *text, double usual_blend, gh_weather_plan *plan, gh_error *err)
{
    GH_LIST(gh_script_step) steps = {0};
    if (gh_name_equal(text, "none"))
        text = "";
    for (double latest = 0; *(text += strspn(text, " \t\n,;"));) {
        gh_script_step step = {.over = usual_blend, .hold = INFINITY};
        gh_error cause;
        if (!parse_step(&text, &step, &cause))
            return gh_fail(err, "step %zu: %s", steps.count + 1, cause.message);
        if (step.at < latest)
            return gh_fail(err, "step %zu is at %.10g, before the one ahead of it", steps.count + 1, step.at);
        if (steps.count == GH_MOST_SCRIPT_STEPS)
            return gh_fail(err, "a script may have at most %d steps", GH_MOST_SCRIPT_STEPS);
        if (!GH_PUSH(arena, steps, step))
            return gh_fail_memory(err);
        latest = step.at;
    }
    plan->script = steps.items;
    plan->script_length = steps.count;
    return true;
}
