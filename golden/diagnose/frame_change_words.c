/* A change to a frame, in words. */
#include "base/maths.h"
#include "golden/diagnose/frame_change.h"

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
        return say("camera", "the camera has turned by %.2f°",
                   gh_heading_of(glms_vec3_norm(glms_vec3_cross(is, before)), glms_vec3_dot(is, before)));
    return (gh_cause){0};
}

/* A frame has a light's colour times its intensity. */
static gh_cause of_light(const char *name, const char *key, const json_t *now, const json_t *was)
{
    vec3s is = vector_at(now, "color", 0, 1), before = vector_at(was, "color", 0, 1);
    float strength = glms_vec3_max(is), earlier = glms_vec3_max(before);
    bool same_hue =
        glms_vec3_distance(gh_scaled(is, earlier), gh_scaled(before, strength)) <= 1e-3 * strength * earlier;
    if (strcmp(key, "color") == 0 && same_hue)
        return say("light", "%s: intensity is %.4g, was %.4g", name, strength, earlier);
    return (gh_cause){0};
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
        [GH_PART_CAMERA] = "camera",  [GH_PART_ENVIRONMENT] = "ambient", [GH_PART_SKYBOX] = "sky",
        [GH_PART_SHADOWS] = "light",  [GH_PART_WEATHERING] = "material", [GH_PART_LIGHT] = "light",
        [GH_PART_OBJECT] = "material"};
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
    if (strcmp(key, "setup") == 0 || strcmp(key, "image") == 0)
        return say(kinds[part->kind], "%s: the %s has changed", part->name, key);
    const json_t *now = part->values, *was = change->was.value;
    gh_cause cause = part->kind == GH_PART_CAMERA   ? of_camera(frame, key, now, was)
                     : part->kind == GH_PART_LIGHT  ? of_light(part->name, key, now, was)
                     : part->kind == GH_PART_OBJECT ? of_object(part->name, key, now, was)
                                                    : (gh_cause){0};
    if (cause.kind)
        return cause;
    phrase is = value_in_words(json_object_get(now, key)), before = value_in_words(json_object_get(was, key));
    if (part->kind != GH_PART_SETTING)
        return say(kinds[part->kind], "%s: %s is %s, was %s", part->name, spaced(key).text, is.text, before.text);
    bool in_metres = strcmp(key, "fog_start") == 0 || strcmp(key, "fog_end") == 0;
    return say(kind_of_setting(key), "%s is %s%s, was %s", spaced(key).text, is.text, in_metres ? " m" : "",
               before.text);
}
