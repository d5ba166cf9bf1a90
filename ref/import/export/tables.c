/* Every key of frame.json; docs/export.md has their meanings. */
#include "ref/import/export/fields.h"

#define AT(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)
#define FRAME(member) AT(gh_frame, member)
#define LIGHT(member) AT(gh_light, member)
#define SURFACE(member) AT(gh_draw, surface.member)
#define MAP(member) AT(gh_shadow_map, member), .required = true
#define ANY .lowest = -GH_VAST, .highest = GH_VAST
#define POSITIVE .lowest = 1 / GH_VAST, .highest = GH_VAST
#define UP_TO(most) .highest = (most)
#define OTHER(name)                            \
    {                                          \
        .key = (name), .spelling = GH_AS_OTHER \
    }

const gh_export_field gh_frame_fields[] = {OTHER("format"),
                                           OTHER("gltf"),
                                           OTHER("features"),
                                           OTHER("up"),
                                           OTHER("size"),
                                           OTHER("samples"),
                                           OTHER("color_space"),
                                           OTHER("tone_map"),
                                           {"background", GH_AS_FLOATS, FRAME(background), UP_TO(GH_VAST)},
                                           OTHER("camera"),
                                           OTHER("lighting"),
                                           OTHER("lights"),
                                           OTHER("shadows"),
                                           OTHER("weathering"),
                                           OTHER("textures"),
                                           OTHER("draws"),
                                           OTHER("images"),
                                           OTHER("extras"),
                                           {0}};

const gh_export_field gh_tone_fields[] = {
    {"curve", GH_AS_CHOICE, FRAME(tone_map.curve), .choices = gh_tone_curve_names},
    {"exposure", GH_AS_FLOATS, FRAME(tone_map.exposure), UP_TO(GH_VAST)},
    {"white", GH_AS_FLOATS, FRAME(tone_map.white), POSITIVE},
    {0}};

const gh_export_field gh_camera_fields[] = {{"position", GH_AS_VECTOR, FRAME(eye.position), ANY, .required = true},
                                            {"forward", GH_AS_VECTOR, FRAME(eye.forward), ANY, .required = true},
                                            {"up", GH_AS_VECTOR, FRAME(eye.up), ANY},
                                            {"right", GH_AS_VECTOR, FRAME(eye.right), ANY},
                                            OTHER("fov"),
                                            {"focal_length", GH_AS_DOUBLE, FRAME(eye.focal_length), POSITIVE},
                                            {"near", GH_AS_DOUBLE, FRAME(eye.near), POSITIVE},
                                            {"far", GH_AS_DOUBLE, FRAME(eye.far), POSITIVE},
                                            {"sky_far", GH_AS_DOUBLE, FRAME(sky_far), .lowest = 1, .highest = GH_VAST},
                                            OTHER("sky_near"),
                                            OTHER("view"),
                                            OTHER("projection"),
                                            {0}};

const gh_export_field gh_lighting_fields[] = {
    OTHER("sun_direction"),
    {"sun_heading", GH_AS_DOUBLE, FRAME(lighting.sun_heading), ANY},
    {"sun_pitch", GH_AS_DOUBLE, FRAME(lighting.sun_pitch), ANY},
    {"sun_color", GH_AS_FLOATS, FRAME(lighting.sun_color), UP_TO(GH_VAST)},
    {"sun_brightness", GH_AS_DOUBLE, FRAME(lighting.sun_brightness), UP_TO(GH_VAST)},
    {"ambient_color", GH_AS_FLOATS, FRAME(lighting.ambient_color), UP_TO(GH_VAST)},
    {"ambient_brightness", GH_AS_DOUBLE, FRAME(lighting.ambient_brightness), UP_TO(GH_VAST)},
    {"lightning_flash", GH_AS_FLOATS, FRAME(flash), UP_TO(GH_VAST)},
    {"fog_mode", GH_AS_CHOICE, FRAME(lighting.fog.mode), .choices = gh_fog_mode_names},
    {"fog_color", GH_AS_FLOATS, FRAME(lighting.fog.color), UP_TO(GH_VAST)},
    {"fog_start", GH_AS_DOUBLE, FRAME(lighting.fog.start), ANY},
    {"fog_end", GH_AS_DOUBLE, FRAME(lighting.fog.end), ANY},
    {"fog_density", GH_AS_DOUBLE, FRAME(lighting.fog.density), UP_TO(GH_VAST)},
    {"height_fog_level", GH_AS_FLOATS, FRAME(height_fog.level), ANY},
    {"height_fog_density", GH_AS_FLOATS, FRAME(height_fog.density), ANY},
    {"sky_fogged", GH_AS_BOOL, FRAME(sky_fogged)},
    {"sun_shadow", GH_AS_NUMBERED, FRAME(sun_shadow), UP_TO(1e6)},
    OTHER("block"),
    {0}};

const gh_export_field gh_light_fields[] = {{"name", GH_AS_TEXT, LIGHT(name)},
                                           {"position", GH_AS_VECTOR, LIGHT(position), ANY, .required = true},
                                           {"color", GH_AS_FLOATS, LIGHT(color), UP_TO(FLT_MAX)},
                                           {"range", GH_AS_FLOATS, LIGHT(range), POSITIVE, .required = true},
                                           {"falloff", GH_AS_FLOATS, LIGHT(falloff), UP_TO(16)},
                                           {"direction", GH_AS_VECTOR, LIGHT(direction), ANY},
                                           {"cos_outer", GH_AS_FLOATS, LIGHT(cos_outer), .lowest = -1, .highest = 2},
                                           {"cos_inner", GH_AS_FLOATS, LIGHT(cos_inner), .lowest = -1, .highest = 2},
                                           {"actors_only", GH_AS_BOOL, LIGHT(actors_only)},
                                           {"stage_only", GH_AS_BOOL, LIGHT(stage_only)},
                                           {"shadow", GH_AS_NUMBERED, LIGHT(shadow), UP_TO(1e6)},
                                           {0}};

const gh_export_field gh_shadow_fields[] = {
    {"casters", GH_AS_INT, AT(gh_shadow, casters), .lowest = 1, .highest = 255, .required = true},
    {"perspective", GH_AS_BOOL, AT(gh_shadow, perspective)},
    {"normal_bias", GH_AS_FLOATS, AT(gh_shadow, normal_bias), UP_TO(1000)},
    {"depth_bias", GH_AS_FLOATS, AT(gh_shadow, depth_bias), UP_TO(1000)},
    OTHER("maps"),
    {0}};

const gh_export_field gh_shadow_map_fields[] = {
    {"width", GH_AS_INT, MAP(width), .lowest = GH_MAP_SIDE_STEP, .highest = GH_MAX_IMAGE_SIDE},
    {"height", GH_AS_INT, MAP(height), .lowest = GH_MAP_SIDE_STEP, .highest = GH_MAX_IMAGE_SIDE},
    {"origin", GH_AS_VECTOR, MAP(origin), ANY},
    {"right", GH_AS_VECTOR, MAP(right), ANY},
    {"down", GH_AS_VECTOR, MAP(down), ANY},
    {"forward", GH_AS_VECTOR, MAP(forward), ANY},
    {"scale", GH_AS_FLOATS, MAP(scale), POSITIVE},
    {"center", GH_AS_FLOATS, MAP(centre), ANY},
    {"near", GH_AS_FLOATS, MAP(near), UP_TO(GH_VAST)},
    {"far", GH_AS_FLOATS, MAP(far), POSITIVE},
    {0}};

const gh_export_field gh_draw_fields[] = {OTHER("pass"),
                                          {"layer", GH_AS_CHOICE, AT(gh_draw, layer), .choices = gh_layer_names},
                                          OTHER("mesh"),
                                          OTHER("primitive"),
                                          {"blend", GH_AS_CHOICE, SURFACE(blend), .choices = gh_blend_names},
                                          {"color", GH_AS_FLOATS, SURFACE(color), UP_TO(FLT_MAX)},
                                          {"opacity", GH_AS_FLOATS, SURFACE(opacity), UP_TO(GH_VAST)},
                                          OTHER("texture"),
                                          {"uv_offset", GH_AS_FLOATS, SURFACE(uv_offset), ANY},
                                          {"emission", GH_AS_FLOATS, SURFACE(emission), UP_TO(FLT_MAX)},
                                          OTHER("emission_texture"),
                                          {"gloss", GH_AS_FLOATS, SURFACE(gloss), UP_TO(GH_VAST)},
                                          {"ceiling", GH_AS_FLOATS, SURFACE(ceiling), UP_TO(FLT_MAX)},
                                          {"cutoff", GH_AS_FLOATS, SURFACE(cutoff), UP_TO(GH_VAST)},
                                          {"unlit", GH_AS_BOOL, SURFACE(unlit)},
                                          {"double_sided", GH_AS_BOOL, SURFACE(double_sided)},
                                          {"actor", GH_AS_BOOL, SURFACE(actor)},
                                          {"catcher", GH_AS_BOOL, SURFACE(catcher)},
                                          {"casts", GH_AS_INT, SURFACE(casts), UP_TO(255)},
                                          {"weathering", GH_AS_FLOATS, SURFACE(weathering), UP_TO(2)},
                                          OTHER("instances"),
                                          {0}};

const gh_export_field gh_instance_fields[] = {{"name", GH_AS_TEXT, AT(gh_instance, name)},
                                              OTHER("node"),
                                              {"transform", GH_AS_MATRIX, AT(gh_instance, transform), ANY},
                                              {"tint", GH_AS_FLOATS, AT(gh_instance, tint), UP_TO(FLT_MAX)},
                                              {0}};
