/* The numbers behind a picture, in words. */
#include "golden/gallery/gallery.h"

#include "ref/frame/frame.h"

enum { TIME, WEATHER, SUN, AMBIENT, FOG, WINDOWS, NIGHT_LIGHTS };
const char *const gh_fact_names[GH_FACTS] = {"Time", "Weather", "Sun", "Ambient", "Fog", "Lit windows", "Night lights"};

const char *gh_decimal(gh_arena *arena, double value, int most_places)
{
    double scale = 1;
    for (int i = 0; i < most_places; i++)
        scale *= 10;
    double units = round(fabs(value) * scale), whole = floor(units / scale), part = fmod(units, scale);
    int places = most_places;
    for (; places > 0 && fmod(part, 10) == 0; places--)
        part /= 10;
    const char *sign = value < 0 && units > 0 ? "-" : "";
    return places ? gh_phrase(arena, "%s%.0f.%0*.0f", sign, whole, places, part)
                  : gh_phrase(arena, "%s%.0f", sign, whole);
}

const char *gh_hex_color(gh_arena *arena, vec3s color, bool linear)
{
    unsigned rgb = 0;
    for (int i = 0; i < 3; i++) {
        double level = gh_clamp(color.raw[i], 0, 1);
        rgb = rgb << 8 | (unsigned)lround(255 * (linear ? gh_srgb_encode(level) : level));
    }
    return gh_phrase(arena, "#%06x", rgb);
}

static const char *time_in_words(gh_arena *arena, const gh_world *world, const gh_state *state)
{
    gh_grid_heading time = gh_time_heading(arena, (int)(lround(state->sky_time * GH_DAY_MINUTES) % GH_DAY_MINUTES));
    const char *group = world->sky.groups.count > 1 ? world->sky.groups.items[state->group].name : NULL;
    return gh_phrase(arena, "%s, day %lu%s%s", time.label, (unsigned long)state->clock.day, group ? ", sky: " : "",
                     gh_or_empty(group));
}

static const char *weather_in_words(gh_arena *arena, const gh_state *state)
{
    gh_weather_choice weather = state->forecast.current;
    if (weather.kind == GH_WEATHER_NONE)
        return "none";
    return gh_phrase(arena, "%s at %s, wind %s m/s", gh_weather_names[weather.kind],
                     gh_decimal(arena, weather.intensity, 2), gh_decimal(arena, glms_vec3_norm(state->wind), 1));
}

static const char *fog_in_words(gh_arena *arena, const gh_fog *fog)
{
    if (fog->mode == GH_FOG_NONE)
        return "none";
    if (fog->mode == GH_FOG_LINEAR)
        return gh_phrase(arena, "linear, %s to %s m", gh_decimal(arena, fog->start, 1), gh_decimal(arena, fog->end, 1));
    return gh_phrase(arena, "%s, density %s", gh_fog_mode_names[fog->mode], gh_decimal(arena, fog->density, 6));
}

static const char *percent(gh_arena *arena, double share)
{
    return gh_phrase(arena, "%ld\u00a0%%", lround(100 * share));
}

/* A frame has these too; the others are a scene's. */
static void tell_lighting(gh_arena *arena, const gh_lighting *light, bool linear, gh_fact facts[GH_FACTS])
{
    facts[SUN] =
        (gh_fact){gh_phrase(arena, "heading %s°, pitch %s°, brightness %s",
                            gh_decimal(arena, 360 * gh_fraction(light->sun_heading / 360), 1),
                            gh_decimal(arena, light->sun_pitch, 1), gh_decimal(arena, light->sun_brightness, 3)),
                  gh_hex_color(arena, light->sun_color, linear)};
    facts[AMBIENT] = (gh_fact){gh_phrase(arena, "brightness %s", gh_decimal(arena, light->ambient_brightness, 3)),
                               gh_hex_color(arena, light->ambient_color, linear)};
    facts[FOG] = (gh_fact){fog_in_words(arena, &light->fog), gh_hex_color(arena, light->fog.color, linear)};
}

void gh_find_facts(gh_arena *arena, const gh_shot *shot, gh_fact facts[GH_FACTS])
{
    const gh_world *world = &shot->scene->world;
    gh_script_step steps[GH_MOST_SCRIPT_STEPS];
    gh_state state = gh_state_of(shot, steps);
    facts[TIME] = (gh_fact){time_in_words(arena, world, &state), ""};
    facts[WEATHER] = (gh_fact){weather_in_words(arena, &state), ""};
    tell_lighting(arena, &state.lighting, world->linear, facts);
    facts[WINDOWS] = (gh_fact){gh_phrase(arena, "%s of homes, %s of shops", percent(arena, state.lit_shares.home),
                                         percent(arena, state.lit_shares.shop)),
                               ""};
    facts[NIGHT_LIGHTS] = (gh_fact){percent(arena, state.night_lights), ""};
}

void gh_find_frame_facts(gh_arena *arena, const gh_frame *frame, gh_fact facts[GH_FACTS])
{
    for (int i = 0; i < GH_FACTS; i++)
        facts[i] = (gh_fact){"", ""};
    tell_lighting(arena, &frame->lighting, frame->linear, facts);
}
