/* A scene's "surfaces" and a shot's "effects". */
#include "ref/scene/read_history.h"

#define AFTERMATH 600.0 /* how long a history runs on by default, after the last thing in it */

static const char *const effect_names[] = {
    "shelter", "wet",  "reflections",   "run_off", "snow", "deep_snow", "volumetric_fog",
    "clouds",  "sway", "exact_shelter", "all",     "none", NULL};

/* Each effect on the left needs the one on the right. */
static const unsigned needs[][2] = {{GH_EFFECT_REFLECTIONS | GH_EFFECT_RUN_OFF, GH_EFFECT_WET},
                                    {GH_EFFECT_DEEP_SNOW, GH_EFFECT_SNOW},
                                    {GH_EFFECT_EXACT_SHELTER, GH_EFFECT_SHELTER}};

static unsigned read_named(gh_node node)
{
    enum { ALL = GH_COUNT(effect_names) - 3, NONE };
    unsigned effects = 0;
    for (size_t i = 0; i < gh_read_one_or_list(node); i++) {
        int choice = gh_read_choice(gh_one_or_element(node, i), effect_names, NONE);
        effects |= choice == ALL ? GH_EFFECT_EXACT_SHELTER - 1u : choice == NONE ? 0 : 1u << choice;
    }
    return effects;
}

unsigned gh_read_effects(gh_node holder, unsigned fallback)
{
    gh_node named = gh_member(holder, "effects");
    unsigned effects = named.value ? read_named(named) : fallback,
             unwanted = read_named(gh_member(holder, "without_effects"));
    for (size_t i = 0; i < GH_COUNT(needs); i++) {
        effects |= effects & needs[i][0] ? needs[i][1] : 0;
        unwanted |= unwanted & needs[i][1] ? needs[i][0] : 0;
    }
    return effects & ~unwanted;
}

static void read_weather(gh_loader *loader, gh_node node)
{
    gh_history *history = &loader->scene->history;
    const char *text = gh_read_text(node, NULL);
    gh_weather_plan plan = {0};
    gh_error cause;
    if (text && !gh_script_parse(loader->arena, text, 0, 0, &plan, &cause))
        gh_node_fail_with(node, &cause);
    history->bolts = plan.bolts;
    history->weather = plan.script;
    history->weather_steps = plan.script_length;
    for (size_t i = 0; i < plan.script_length; i++) {
        double hold = isfinite(plan.script[i].hold) ? plan.script[i].hold : 0;
        history->length = gh_max(history->length, plan.script[i].at + plan.script[i].over + hold);
    }
}

void gh_read_history(gh_loader *loader, gh_node node)
{
    gh_history *history = &loader->scene->history;
    gh_read_object(node, GH_NAMES("effects", "history", "length", "snow_depth", "snowfall", "melting", "ring",
                                  "fog_patchiness", "shafts"));
    history->effects = gh_read_effects(node, GH_USUAL_EFFECTS);
    read_weather(loader, gh_member(node, "history"));
    gh_read_number(gh_member(node, "length"), 0, 0, GH_LONGEST_HISTORY); /* its default is known only at the end */
    history->snow_depth = gh_read_number(gh_member(node, "snow_depth"), -1, 0, 5);
    history->snowfall = gh_read_number(gh_member(node, "snowfall"), 0.002, 0, 0.1);
    history->melting = gh_read_number(gh_member(node, "melting"), 0.0005, 0, 0.1);
    history->patchiness = gh_read_share(gh_member(node, "fog_patchiness"), 0.5);
    history->shafts = gh_read_number(gh_member(node, "shafts"), 1, 0, 100);
    history->ring = gh_read_any(gh_member(node, "ring"), 128);
    if (history->ring != 128 && history->ring != 256)
        gh_node_fail(gh_member(node, "ring"), "is %.10g; expected 128 or 256", history->ring);
}

void gh_finish_history(gh_loader *loader, gh_node node)
{
    gh_history *history = &loader->scene->history;
    history->length = gh_read_number(gh_member(node, "length"), gh_min(history->length + AFTERMATH, GH_LONGEST_HISTORY),
                                     0, GH_LONGEST_HISTORY);
}
