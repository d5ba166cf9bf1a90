/* glTF's cameras and punctual lights. */
#include "ref/import/model/gltf.h"

#include "base/number.h"

#include <string.h>

/* A light with no range ends where it is this faint. */
#define FAINTEST 0.001

#define DEGREES (180 / GH_PI)

static const char *name_of(gh_gltf *self, const gh_gltf_node *node, gh_node item, const char *kind)
{
    const char *name = gh_gltf_name(self, node->json, NULL);
    return *name ? name : gh_gltf_name(self, item, kind);
}

static void add_camera(gh_gltf *self, const gh_gltf_node *node, gh_node json, const mat4s *transform)
{
    if (gh_read_choice(gh_required(json, "type"), GH_NAMES("perspective", "orthographic"), 0)) {
        gh_warn(self->assets, self->file->path, "orthographic cameras are left out");
        return;
    }
    gh_node lens = gh_required(json, "perspective");
    gh_model_camera camera = {.name = name_of(self, node, json, "camera"), .transform = *transform};
    camera.fov = gh_clamp(DEGREES * gh_read_number(gh_required(lens, "yfov"), 1, 0, FLT_MAX), 0.001, 179);
    camera.near = gh_read_number(gh_member(lens, "znear"), 0.1, 0, 1e20);
    camera.far = gh_read_number(gh_member(lens, "zfar"), 0, camera.near, FLT_MAX);
    camera.aspect = gh_read_number(gh_member(lens, "aspectRatio"), 0, 0, 1e6);
    GH_PUSH(self->assets->arena, self->file->cameras, camera);
}

/* Since 3.4, Blender's exporter multiplies by this unless its lighting mode is "Unitless", and its own pictures divide
 * it out again. */
#define LUMENS_PER_WATT 683

static bool is_from_recent_blender(const gh_gltf *self)
{
    static const char blender[] = "Blender I/O v";
    const char *generator = json_string_value(gh_member(gh_member(self->root, "asset"), "generator").value);
    const char *version = generator ? strstr(generator, blender) : NULL;
    double number = 0;
    if (version) {
        version += sizeof blender - 1;
        gh_scan_number(&version, &number);
    }
    return number >= 3.4;
}

/* Up to 5, which stands for any number that nobody typed. */
static int significant_digits(double x)
{
    x /= gh_pow(10, floor(gh_log(x) / gh_log(10)));
    int digits = 1;
    for (; digits < 5 && fabs(x - floor(x + 0.5)) > 2e-7 * x; digits++)
        x *= 10;
    return digits;
}

/* The file does not say which mode wrote it. But artists type round numbers of watts, and only one mode gives those
 * back. Failing that, the mode is the one in which the brightest light is of a likely strength. */
static bool is_in_lumens(gh_node lights)
{
    int votes = 0;
    bool any_bright = false;
    for (size_t i = 0; i < gh_read_list(lights); i++) {
        const char *type = json_string_value(gh_member(gh_element(lights, i), "type").value);
        bool is_sun = type && strcmp(type, "directional") == 0;
        double intensity = json_number_value(gh_member(gh_element(lights, i), "intensity").value);
        double watts = is_sun ? intensity : intensity * 4 * GH_PI;
        if (!(watts > 1e-9 && watts < 1e15))
            continue;
        votes += significant_digits(watts) - significant_digits(watts / LUMENS_PER_WATT);
        any_bright |= watts > (is_sun ? 50 : 5000);
    }
    return votes ? votes > 0 : any_bright;
}

static double candelas_per_unit(gh_gltf *self)
{
    gh_node lights = gh_member(gh_gltf_extension(self->root, "KHR_lights_punctual"), "lights");
    if (self->candelas_per_unit == 0)
        self->candelas_per_unit = GH_PI * (is_from_recent_blender(self) && is_in_lumens(lights) ? LUMENS_PER_WATT : 1);
    return self->candelas_per_unit;
}

static void add_light(gh_gltf *self, const gh_gltf_node *node, gh_node json, const mat4s *transform)
{
    enum { POINT, SPOT, DIRECTIONAL };
    int type = gh_read_choice(gh_required(json, "type"), GH_NAMES("point", "spot", "directional"), POINT);
    double color[3] = {1, 1, 1};
    gh_read_numbers(gh_member(json, "color"), 3, 0, 1000, color);
    double energy = gh_read_number(gh_member(json, "intensity"), 1, 0, 1e12) / candelas_per_unit(self);
    double range = gh_read_number(gh_member(json, "range"), 0, 0, FLT_MAX);
    gh_light light = {.name = name_of(self, node, json, "light"),
                      .position = glms_vec3(transform->col[3]),
                      .color = gh_from_linear(self->assets, gh_scaled(gh_vec3(color[0], color[1], color[2]), energy)),
                      .range = (float)gh_max(range > 0 ? range : sqrt(energy / FAINTEST), 1e-6),
                      .falloff = self->assets->linear ? 2 : 2 / 2.2f,
                      .fade = self->assets->shading == GH_SHADING_PBR ? GH_FADE_GLTF : GH_FADE_DEFAULT};
    if (type != POINT)
        light.direction = gh_unit_or_zero(glms_vec3_negate(glms_vec3(transform->col[2])));
    if (type == SPOT) {
        gh_node cone = gh_member(json, "spot");
        double outer = DEGREES * gh_read_number(gh_member(cone, "outerConeAngle"), GH_PI / 4, 0, 3.15);
        double inner = DEGREES * gh_read_number(gh_member(cone, "innerConeAngle"), 0, 0, 3.15);
        light.cos_outer = (float)gh_min(gh_cos(outer), 0.999);
        light.cos_inner = (float)gh_max(gh_cos(inner), light.cos_outer + 0.001);
    }
    GH_PUSH(self->assets->arena, self->file->lights, (gh_model_light){light, type == DIRECTIONAL});
}

void gh_gltf_add_fittings(gh_gltf *self, const gh_gltf_node *node, const mat4s *transform)
{
    static const char lights[] = "KHR_lights_punctual";
    gh_node camera = gh_gltf_item(self, "cameras", gh_member(node->json, "camera"));
    gh_node light = gh_gltf_item_of(gh_member(gh_gltf_extension(self->root, lights), "lights"),
                                    gh_member(gh_gltf_extension(node->json, lights), "light"));
    if (camera.value)
        add_camera(self, node, camera, transform);
    if (light.value)
        add_light(self, node, light, transform);
}
