/* Reads a weather script. */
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

/* What follows the word "bolt": X Y Z, and then perhaps "at" and the seconds. */
static bool parse_bolt(const char **cursor, double now, gh_bolts *bolts, gh_error *err)
{
    if (bolts->count == GH_MOST_BOLTS)
        return gh_fail(err, "a script may have at most %d bolts", GH_MOST_BOLTS);
    gh_bolt *bolt = &bolts->items[bolts->count++];
    char word[LONGEST_WORD];
    for (int axis = 0; axis < 3; axis++) {
        next_word(cursor, word);
        if (!gh_parse_number(word, &bolt->place[axis]) || fabs(bolt->place[axis]) > GH_FARTHEST_PLACE)
            return gh_fail(err, "the bolt's %c is \"%s\"; expected \"bolt X Y Z\", in metres", "XYZ"[axis], word);
    }
    bolt->seconds = now;
    for (int which; next_word(cursor, word);) {
        if (!gh_name_choose(word, GH_NAMES("at"), &which, err))
            return false;
        next_word(cursor, word);
        if (!gh_parse_number(word, &bolt->seconds) || fabs(bolt->seconds) > GH_MOST_SECONDS)
            return gh_fail(err, "\"at\" is followed by \"%s\"; expected seconds of the animation clock", word);
    }
    return true;
}

/* Moves past the word only if it is "bolt". */
static bool starts_bolt(const char **cursor)
{
    char word[LONGEST_WORD];
    const char *after = *cursor;
    next_word(&after, word);
    if (!gh_name_equal(word, "bolt"))
        return false;
    *cursor = after;
    return true;
}

bool gh_script_parse(gh_arena *arena, const char *text, double usual_blend, double now, gh_weather_plan *plan,
                     gh_error *err)
{
    GH_LIST(gh_script_step) steps = {0};
    gh_bolts bolts = {0};
    if (gh_name_equal(text, "none"))
        text = "";
    for (double latest = 0; *(text += strspn(text, " \t\n,;"));) {
        size_t number = steps.count + bolts.count + 1;
        gh_script_step step = {.over = usual_blend, .hold = INFINITY};
        gh_error cause;
        bool is_bolt = starts_bolt(&text);
        if (is_bolt ? !parse_bolt(&text, now, &bolts, &cause) : !parse_step(&text, &step, &cause))
            return gh_fail(err, "step %zu: %s", number, cause.message);
        if (is_bolt)
            continue;
        if (step.at < latest)
            return gh_fail(err, "step %zu is at %.10g, before the one ahead of it", number, step.at);
        if (steps.count == GH_MOST_SCRIPT_STEPS)
            return gh_fail(err, "a script may have at most %d steps", GH_MOST_SCRIPT_STEPS);
        if (!GH_PUSH(arena, steps, step))
            return gh_fail_memory(err);
        latest = step.at;
    }
    plan->bolts = bolts;
    if (bolts.count && !steps.count)
        return true;
    plan->script = steps.items;
    plan->script_length = steps.count;
    return true;
}
