/* A change to a frame, in words. */
#include "base/maths.h"
#include "golden/diagnose/frame_change.h"
#include "ref/import/export/field_json.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    char text[64];
} phrase;

static GH_PRINTF(2) gh_cause say(const char *kind, const char *format, ...)
{
    gh_cause cause = {.kind = kind};
    va_list values;
    va_start(values, format);
    vsnprintf(cause.detail, sizeof cause.detail, format, values);
    va_end(values);
    return cause;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static phrase spaced(const char *key)
{
    phrase out;
    snprintf(out.text, sizeof out.text, "%s", key);
    for (char *c = out.text; *c; c++)
        *c = (char)(*c == '_' ? ' ' : *c);
    return out;
}

static phrase value_in_words(const json_t *value)
{
    phrase out = {"the default"};
    if (json_is_string(value) || json_is_boolean(value))
        return spaced(json_is_string(value) ? json_string_value(value) : json_is_true(value) ? "on" : "off");
    if (json_is_number(value))
        snprintf(out.text, sizeof out.text, "%.4g", json_number_value(value));
    for (size_t i = 0, used = 0; i < json_array_size(value) && i < 4; i++, used = strlen(out.text))
        snprintf(out.text + used, sizeof out.text - used, "%s%.3g", i ? " " : "",
                 json_number_value(json_array_get(value, i)));
    return out;
}

/* A record leaves out the values that are the defaults. */
static phrase member_in_words(const gh_frame_part *part, const json_t *values, const char *key)
{
    const gh_light light = gh_plain_light();
    const gh_draw draw = {.surface = gh_plain_surface()};
    const char *plain = part->kind == GH_PART_LIGHT ? (const char *)&light : (const char *)&draw;
    const gh_frame_field *field = part->fields;
    while (field && field->key && strcmp(field->key, key) != 0)
        field++;
    if (json_object_get(values, key) || !field || !field->key || part->kind < GH_PART_LIGHT)
        return value_in_words(json_object_get(values, key));
    json_t *fallback = gh_field_to_json(NULL, field, plain + field->offset);
    phrase out = json_is_null(fallback) ? spaced("off") : value_in_words(fallback);
    json_decref(fallback);
    return out;
}

static double degrees_between(vec3s a, vec3s b)
{
    return gh_heading_of(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
}

static vec3s vector_at(const json_t *values, const char *key, size_t first, float fallback)
{
    const json_t *list = json_object_get(values, key);
    vec3s out = gh_vec3(fallback, fallback, fallback);
    for (size_t i = 0; list && i < 3; i++)
        out.raw[i] = (float)json_number_value(json_array_get(list, first + i));
    return out;
}

static double field_of_view(const gh_frame *frame, const json_t *camera)
{
    return 2 * gh_heading_of(frame->target.height / 2.0, json_number_value(json_object_get(camera, "focal_length")));
}

/* Each of these has no kind if the plain words will do. */
static gh_cause of_camera(const gh_frame *frame, const char *key, const json_t *now, const json_t *was)
{
    vec3s is = vector_at(now, key, 0, 0), before = vector_at(was, key, 0, 0);
    if (strcmp(key, "position") == 0)
        return say("camera", "the camera has moved by %.3g m", glms_vec3_distance(is, before));
    if (strcmp(key, "focal_length") == 0)
        return say("camera", "the field of view is %.1f°, was %.1f°", field_of_view(frame, now),
                   field_of_view(frame, was));
    if (json_is_array(json_object_get(now, key)))
        return say("camera", "the camera has turned by %.2f°", degrees_between(is, before));
    return (gh_cause){0};
}

static phrase hue_in_words(vec3s color)
{
    phrase out;
    color = gh_scaled(color, 1 / gh_max(glms_vec3_max(color), 1e-30));
    snprintf(out.text, sizeof out.text, "%.2g %.2g %.2g", color.x, color.y, color.z);
    return out;
}

/* A frame has a light's colour times its intensity. Its axes may not be the engine's, so no coordinate is given. */
static gh_cause of_light(const char *name, const char *key, const json_t *now, const json_t *was)
{
    if (strcmp(key, "position") == 0)
        return say("light", "%s has moved by %.3g m", name,
                   glms_vec3_distance(vector_at(now, key, 0, 0), vector_at(was, key, 0, 0)));
    if (strcmp(key, "direction") == 0)
        return say("light", "%s has turned by %.1f°", name,
                   degrees_between(vector_at(now, key, 0, 0), vector_at(was, key, 0, 0)));
    if (strcmp(key, "color") != 0)
        return (gh_cause){0};
    vec3s is = vector_at(now, key, 0, 1), before = vector_at(was, key, 0, 1);
    double strength = glms_vec3_max(is), earlier = glms_vec3_max(before);
    if (glms_vec3_distance(gh_scaled(is, earlier), gh_scaled(before, strength)) > 1e-3 * strength * earlier)
        return say("light", "%s: color is %s, was %s", name, hue_in_words(is).text, hue_in_words(before).text);
    double own = json_number_value(json_object_get(now, "engine_intensity"));
    double own_earlier = json_number_value(json_object_get(was, "engine_intensity"));
    if ((float)own != (float)own_earlier)
        return say("light", "%s: intensity is %.4g, was %.4g", name, own, own_earlier);
    if (own != 0)
        return say("light", "%s: its color is %.3g times as bright", name, strength / gh_max(earlier, 1e-30));
    return say("light", "%s: intensity is %.4g, was %.4g", name, strength, earlier);
}

static gh_cause of_map(const char *kind, const char *name, const char *key, const json_t *now, const json_t *was)
{
    vec3s is = vector_at(now, key, 0, 1), before = vector_at(was, key, 0, 1);
    if (strcmp(key, "color") == 0 && glms_vec3_eq_all(is) && glms_vec3_eq_all(before))
        return say(kind, "%s: intensity is %.4g, was %.4g", name, is.x, before.x);
    if (strcmp(key, "transform") != 0)
        return (gh_cause){0};
    double turn = 0;
    for (size_t column = 0; column < 12; column += 4)
        turn = gh_max(turn, degrees_between(vector_at(now, key, column, 0), vector_at(was, key, column, 0)));
    return say(kind, "%s has turned by %.1f°", name, turn);
}

static gh_cause of_object(const char *name, const char *key, const json_t *now, const json_t *was)
{
    enum { TRANSLATION = 12 };
    double moved =
        glms_vec3_distance(vector_at(now, "transform", TRANSLATION, 0), vector_at(was, "transform", TRANSLATION, 0));
    json_int_t count = json_integer_value(json_object_get(now, "instances")),
               earlier = json_integer_value(json_object_get(was, "instances"));
    if (count != earlier)
        return say(count < earlier ? "missing" : "geometry", "%s has %d instance%s, had %d", name,
                   gh_max_int((int)count, 1), count ? "s" : "", gh_max_int((int)earlier, 1));
    if (strcmp(key, "placement") == 0)
        return say("geometry", "%s: its instances have other places or tints", name);
    if (strcmp(key, "transform") == 0)
        return moved > 0 ? say("geometry", "%s has moved by %.3g m", name, moved)
                         : say("geometry", "%s is turned or scaled", name);
    if (strcmp(key, "casts") == 0 && !(json_object_get(now, key) && json_object_get(was, key)))
        return say("light", "%s %s a shadow", name, json_object_get(now, key) ? "now casts" : "no longer casts");
    if (strstr(key, "texture"))
        return say("texture", "%s: its %s %s", name, spaced(key).text,
                   !json_object_get(now, key)   ? "is missing"
                   : !json_object_get(was, key) ? "is new"
                                                : "has another image or sampler");
    return (gh_cause){0};
}

static const char *kind_of_setting(const char *key)
{
    if (strstr(key, "fog"))
        return "fog";
    if (starts_with(key, "sun") || starts_with(key, "ambient"))
        return starts_with(key, "sun") ? "sun" : "ambient";
    return starts_with(key, "background") ? "sky" : starts_with(key, "lightning") ? "light" : "gamma";
}

gh_cause gh_change_in_words(const gh_frame *frame, const gh_frame_change *change)
{
    static const char *const kinds[] = {
        [GH_PART_CAMERA] = "camera",   [GH_PART_ENVIRONMENT] = "ambient", [GH_PART_SKYBOX] = "sky",
        [GH_PART_SHADOWS] = "light",   [GH_PART_WEATHERING] = "material", [GH_PART_LIGHT] = "light",
        [GH_PART_OBJECT] = "material", [GH_PART_ENGINE] = "engine"};
    const gh_frame_part *part = change->part;
    const char *key = change->key;
    if (!part)
        return say(gh_changes_a_light(change) ? "light" : "missing", "%s %s missing",
                   gh_read_text(gh_member(change->was, "name"), change->was.key),
                   starts_with(change->was.key, "the shadows") ? "are" : "is");
    if (!key)
        return say(part->kind == GH_PART_OBJECT ? "geometry" : kinds[part->kind], "%s %s", part->name,
                   change->has_other_mesh          ? "has another mesh"
                   : part->kind == GH_PART_SHADOWS ? "are new"
                                                   : "is new");
    if (part->kind == GH_PART_ENGINE)
        return say("engine", "%s: %s is %s, was %s", part->name, key,
                   value_in_words(json_object_get(part->values, key)).text,
                   value_in_words(json_object_get(change->was.value, key)).text);
    if (strcmp(key, "setup") == 0 || strcmp(key, "image") == 0)
        return say(kinds[part->kind], "%s: the %s has changed", part->name, key);
    const json_t *now = part->values, *was = change->was.value;
    gh_cause cause = part->kind == GH_PART_CAMERA    ? of_camera(frame, key, now, was)
                     : part->kind == GH_PART_LIGHT   ? of_light(part->name, key, now, was)
                     : part->kind == GH_PART_OBJECT  ? of_object(part->name, key, now, was)
                     : part->kind == GH_PART_SETTING ? (gh_cause){0}
                                                     : of_map(kinds[part->kind], part->name, key, now, was);
    if (cause.kind)
        return cause;
    phrase is = member_in_words(part, now, key), before = member_in_words(part, was, key);
    if (part->kind != GH_PART_SETTING)
        return say(kinds[part->kind], "%s: %s is %s, was %s", part->name, spaced(key).text, is.text, before.text);
    bool in_metres = strcmp(key, "fog_start") == 0 || strcmp(key, "fog_end") == 0;
    return say(kind_of_setting(key), "%s is %s%s, was %s", spaced(key).text, is.text, in_metres ? " m" : "",
               before.text);
}
