#include "ref/frame/fields.h"

#define AT(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)
#define FRAME(member) AT(gh_frame, member)
#define MAP(member) AT(gh_shadow_map, member), .required = true
#define LIGHT_ROW(type, name, fallback, ...) {#name, AT(gh_light, name), .kind = __VA_ARGS__},
#define SURFACE_ROW(type, name, fallback, ...) {#name, AT(gh_draw, surface.name), .kind = __VA_ARGS__},
#define INSTANCE_ROW(type, name, fallback, ...) {#name, AT(gh_instance, name), .kind = __VA_ARGS__},
#define SHADOW_ROW(type, name, fallback, ...) {#name, AT(gh_shadow, name), .kind = __VA_ARGS__},
#define MAP_ROW(type, name, fallback, ...) {#name, AT(gh_shadow_map, name), .kind = __VA_ARGS__},
#define PLACED_ROW(type, name, fallback, ...) {#name, AT(gh_placed_map, name), .kind = __VA_ARGS__},
#define OTHER(name)                        \
    {                                      \
        .key = (name), .kind = GH_AS_OTHER \
    }

static const char *const fog_mode_names[] = {GH_FOG_MODE_NAMES, NULL};

const gh_frame_field gh_frame_fields[] = {OTHER("format"),
                                          OTHER("gltf"),
                                          OTHER("features"),
                                          OTHER("up"),
                                          OTHER("size"),
                                          OTHER("samples"),
                                          OTHER("color_space"),
                                          OTHER("tone_map"),
                                          {"background", GH_AS_FLOATS, FRAME(background), GH_UP_TO(GH_VAST)},
                                          OTHER("camera"),
                                          OTHER("lighting"),
                                          OTHER("lights"),
                                          OTHER("shading"),
                                          OTHER("environment"),
                                          OTHER("skybox"),
                                          OTHER("shadows"),
                                          OTHER("casts_no_shadow"),
                                          OTHER("ignores_shadows"),
                                          OTHER("weathering"),
                                          OTHER("textures"),
                                          OTHER("draws"),
                                          OTHER("images"),
                                          OTHER("engine_values"),
                                          OTHER("extras"),
                                          {0}};

const gh_frame_field gh_tone_fields[] = {
    {"curve", GH_AS_CHOICE, FRAME(tone_map.curve), .choices = gh_tone_curve_names},
    {"exposure", GH_AS_FLOATS, FRAME(tone_map.exposure), GH_UP_TO(GH_VAST)},
    {"white", GH_AS_FLOATS, FRAME(tone_map.white), GH_POSITIVE},
    {"gamma", GH_AS_FLOATS, FRAME(tone_map.gamma), GH_UP_TO(10), .feature = "gamma", .format_2 = true},
    {0}};

const gh_frame_field gh_camera_fields[] = {{"position", GH_AS_VECTOR, FRAME(eye.position), GH_ANY, .required = true},
                                           {"forward", GH_AS_VECTOR, FRAME(eye.forward), GH_ANY, .required = true},
                                           {"up", GH_AS_VECTOR, FRAME(eye.up), GH_ANY},
                                           {"right", GH_AS_VECTOR, FRAME(eye.right), GH_ANY},
                                           OTHER("fov"),
                                           {"focal_length", GH_AS_DOUBLE, FRAME(eye.focal_length), GH_POSITIVE},
                                           {"near", GH_AS_DOUBLE, FRAME(eye.near), GH_POSITIVE},
                                           {"far", GH_AS_DOUBLE, FRAME(eye.far), GH_POSITIVE},
                                           {"sky_far", GH_AS_DOUBLE, FRAME(sky_far), .lowest = 1, .highest = GH_VAST},
                                           OTHER("sky_near"),
                                           OTHER("view"),
                                           OTHER("projection"),
                                           {0}};

const gh_frame_field gh_lighting_fields[] = {
    OTHER("sun_direction"),
    {"sun_heading", GH_AS_DOUBLE, FRAME(lighting.sun_heading), GH_ANY},
    {"sun_pitch", GH_AS_DOUBLE, FRAME(lighting.sun_pitch), GH_ANY},
    {"sun_color", GH_AS_FLOATS, FRAME(lighting.sun_color), GH_UP_TO(GH_VAST)},
    {"sun_brightness", GH_AS_DOUBLE, FRAME(lighting.sun_brightness), GH_UP_TO(GH_VAST)},
    {"ambient_color", GH_AS_FLOATS, FRAME(lighting.ambient_color), GH_UP_TO(GH_VAST)},
    {"ambient_brightness", GH_AS_DOUBLE, FRAME(lighting.ambient_brightness), GH_UP_TO(GH_VAST)},
    {"lightning_flash", GH_AS_FLOATS, FRAME(flash), GH_UP_TO(GH_VAST)},
    {"fog_mode", GH_AS_CHOICE, FRAME(lighting.fog.mode), .choices = fog_mode_names},
    {"fog_color", GH_AS_FLOATS, FRAME(lighting.fog.color), GH_UP_TO(GH_VAST)},
    {"fog_start", GH_AS_DOUBLE, FRAME(lighting.fog.start), GH_ANY},
    {"fog_end", GH_AS_DOUBLE, FRAME(lighting.fog.end), GH_ANY},
    {"fog_density", GH_AS_DOUBLE, FRAME(lighting.fog.density), GH_UP_TO(GH_VAST)},
    {"height_fog_level", GH_AS_FLOATS, FRAME(height_fog.level), GH_ANY},
    {"height_fog_density", GH_AS_FLOATS, FRAME(height_fog.density), GH_ANY},
    {"sky_fogged", GH_AS_BOOL, FRAME(sky_fogged)},
    {"sun_shadow", GH_AS_NUMBERED, FRAME(sun_shadow), GH_UP_TO(1e6)},
    OTHER("block"),
    {0}};

/* clang-format off */
const gh_frame_field gh_light_fields[] = {
    GH_LIGHT_FIELDS(LIGHT_ROW)
    {"shadow", GH_AS_NUMBERED, AT(gh_light, shadow), GH_UP_TO(1e6)},
    {"engine_intensity", GH_AS_FLOATS, AT(gh_light, engine_intensity), GH_ANY, .format_2 = true},
    {0}};

const gh_frame_field gh_shadow_fields[] = {
    GH_SHADOW_FIELDS(SHADOW_ROW)
    GH_OWN_SHADOW_FIELDS(SHADOW_ROW)
    OTHER("maps"),
    {0}};

const gh_frame_field gh_shadow_map_fields[] = {
    GH_SHADOW_MAP_FIELDS(MAP_ROW)
    {"center", GH_AS_FLOATS, MAP(centre), GH_ANY},
    {"near", GH_AS_FLOATS, MAP(near), GH_UP_TO(GH_VAST)},
    {"far", GH_AS_FLOATS, MAP(far), GH_POSITIVE},
    {0}};

const gh_frame_field gh_draw_fields[] = {
    OTHER("pass"),
    {"layer", GH_AS_CHOICE, AT(gh_draw, layer), .choices = gh_layer_names},
    OTHER("mesh"),
    OTHER("primitive"),
    GH_SURFACE_FIELDS(SURFACE_ROW) /* NOLINT(bugprone-sizeof-expression): some fields are pointers. */
    OTHER("instances"),
    {0}};

const gh_frame_field gh_instance_fields[] = {GH_INSTANCE_FIELDS(INSTANCE_ROW) OTHER("node"), {0}};

const gh_frame_field gh_placed_map_fields[] = {
    OTHER("image"), OTHER("size"), OTHER("unfiltered"), OTHER("intensity"), GH_ENVIRONMENT_FIELDS(PLACED_ROW) {0}};

const gh_frame_field gh_texture_view_fields[] = {
    OTHER("srgb"),
    {"uv_set", GH_AS_INT, AT(gh_texture_view, uv_set), GH_UP_TO(1), .feature = "texture_views", .format_2 = true},
    {"uv_transform", GH_AS_FLOATS, AT(gh_texture_view, uv_transform), GH_ANY, .feature = "texture_views",
     .format_2 = true},
    {"gamma", GH_AS_FLOATS, AT(gh_texture_view, gamma), GH_UP_TO(10), .feature = "texture_views", .format_2 = true},
    {0}};
/* clang-format on */

static bool check_number(const gh_frame_field *field, double value, double highest, gh_error *err)
{
    if (value >= field->lowest && value <= highest)
        return true;
    return gh_fail(err, "%s has %g; expected %g to %g", field->key, value, field->lowest, highest);
}

static bool check_field(const gh_frame_field *field, const void *at, gh_error *err)
{
    if (field->kind == GH_AS_DOUBLE)
        return check_number(field, *(const double *)at, field->highest, err);
    if (field->kind == GH_AS_INT)
        return check_number(field, *(const int *)at, field->highest, err);
    if (field->kind == GH_AS_CHOICE) {
        int choices = 0;
        while (field->choices[choices])
            choices++;
        return check_number(field, *(const int *)at, choices - 1, err);
    }
    for (size_t i = 0; field->kind <= GH_AS_MATRIX && i < field->size / sizeof(float); i++)
        if (!check_number(field, ((const float *)at)[i], field->highest, err))
            return false;
    return true;
}

bool gh_check_fields(const gh_frame_field *fields, const void *object, gh_error *err)
{
    for (; fields->key; fields++)
        if (!check_field(fields, (const char *)object + fields->offset, err))
            return false;
    return true;
}
