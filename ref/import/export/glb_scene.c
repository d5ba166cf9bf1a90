/* The frame as a glTF scene, for stock loaders and viewers. */
#include "ref/import/export/glb.h"

#include <string.h>

/* Turns pairs of columns until they are square to each other, and `turn` with them: before = after * turn. */
static void remove_shear(mat4s *matrix, mat4s *turn)
{
    mat4s back = glms_mat4_identity();
    for (int step = 0; step < 24; step++) {
        int a = step % 3, b = (step + 1) % 3;
        vec3s x = glms_vec3(matrix->col[a]), y = glms_vec3(matrix->col[b]);
        double excess = (double)glms_vec3_norm2(x) - glms_vec3_norm2(y);
        double angle = gh_heading_of((excess < 0 ? -2.0 : 2.0) * glms_vec3_dot(x, y), fabs(excess)) / 2;
        float c = (float)gh_cos(angle), s = (float)gh_sin(angle);
        mat4s *const both[] = {matrix, &back};
        for (size_t i = 0; i < 2; i++) {
            vec4s first = both[i]->col[a], second = both[i]->col[b];
            both[i]->col[a] = glms_vec4_add(glms_vec4_scale(first, c), glms_vec4_scale(second, s));
            both[i]->col[b] = glms_vec4_sub(glms_vec4_scale(second, c), glms_vec4_scale(first, s));
        }
    }
    *turn = glms_mat4_transpose(back);
}

static bool is_sheared(const mat4s *matrix)
{
    for (int a = 0; a < 3; a++) {
        vec3s x = glms_vec3(matrix->col[a]), y = glms_vec3(matrix->col[(a + 1) % 3]);
        if (fabsf(glms_vec3_dot(x, y)) > 1e-6f * glms_vec3_norm(x) * glms_vec3_norm(y))
            return true;
    }
    return false;
}

/* The quaternion of three unit axes that are right-handed. */
static vec4s rotation_of(const vec3s axes[3])
{
    const vec3s x = axes[0], y = axes[1], z = axes[2];
    const vec4s rows[4] = {{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y}},
                           {{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z}},
                           {{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}},
                           {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i].raw[i] > rows[best].raw[best] ? i : best;
    return glms_vec4_clamp(glms_vec4_divs(rows[best], glms_vec4_norm(rows[best])), -1, 1);
}

/* As a translation, a rotation and a scale, which can hold even an axis of no length. */
static json_t *node_at(const mat4s *matrix, const char *name)
{
    vec3s axes[3], scale;
    for (int a = 0; a < 3; a++) {
        scale.raw[a] = glms_vec3_norm(glms_vec3(matrix->col[a]));
        axes[a] = scale.raw[a] > 0 ? glms_vec3_divs(glms_vec3(matrix->col[a]), scale.raw[a]) : glms_vec3_zero();
    }
    int least = scale.x < scale.y ? (scale.x < scale.z ? 0 : 2) : (scale.y < scale.z ? 1 : 2);
    vec3s square = glms_vec3_cross(axes[(least + 1) % 3], axes[(least + 2) % 3]);
    scale.raw[least] *= glms_vec3_dot(square, axes[least]) < 0 ? -1.0f : 1.0f;
    axes[least] = square;
    return json_pack("{sosososo}", "name", gh_json_string(name), "translation", gh_json_floats(matrix->raw[3], 3),
                     "rotation", gh_json_floats(rotation_of(axes).raw, 4), "scale", gh_json_floats(scale.raw, 3));
}

static void add_child(gh_glb *self, json_t **children, json_t *node)
{
    gh_json_append(children, json_integer(gh_glb_add(self, "nodes", node)));
}

/* A node cannot shear, but two can. The outer ones are returned, to be added once the instances have their numbers. */
static json_t *add_instances(gh_glb *self, json_t **children)
{
    const gh_description *described = self->frame->description;
    json_t *parents = json_array();
    GH_EACH (draw, described->draws) {
        size_t number = (size_t)(draw - described->draws.items);
        for (size_t i = 0; i < draw->instance_count; i++) {
            const gh_instance_info *instance = &described->instances.items[draw->first_instance + i];
            mat4s matrix, turn;
            memcpy(matrix.raw, instance->transform, sizeof matrix);
            if (number < described->passes[GH_PASS_SKY].draw_count)
                matrix.col[3] = glms_vec4_add(matrix.col[3], glms_vec4(self->frame->eye.position, 0));
            bool sheared = is_sheared(&matrix);
            if (sheared)
                remove_shear(&matrix, &turn);
            json_t *node = node_at(sheared ? &turn : &matrix, instance->name);
            gh_json_set(&node, "mesh", json_integer((json_int_t)number));
            json_t *parent = sheared ? node_at(&matrix, NULL) : NULL, *own = json_array();
            add_child(self, sheared ? &own : children, node);
            gh_json_set(&parent, "children", own);
            if (sheared)
                gh_json_append(&parents, parent);
        }
    }
    return parents;
}

static void add_camera(gh_glb *self, json_t **children)
{
    const gh_frame *frame = self->frame;
    const gh_eye *eye = &frame->eye;
    json_t *camera = json_pack(
        "{sss{sfsfsfsf}}", "type", "perspective", "perspective", "yfov", gh_field_of_view(frame) * (GH_PI / 180),
        "aspectRatio", (double)frame->target.width / frame->target.height, "znear", eye->near, "zfar", eye->far);
    mat4s placed = gh_basis(eye->right, eye->up, glms_vec3_negate(eye->forward), eye->position);
    json_t *node = node_at(&placed, "camera");
    gh_json_set(&node, "scale", json_null());
    gh_json_set(&node, "camera", json_integer(gh_glb_add(self, "cameras", camera)));
    add_child(self, children, node);
}

/* Lights shine along -Z. In glTF's units, a white surface is white under an intensity of pi. */
static void add_light(gh_glb *self, json_t **children, json_t **lights, const gh_light *light, const char *type)
{
    vec3s back = glms_vec3_eq(light->direction, 0) ? gh_vec3(0, 0, 1) : glms_vec3_negate(light->direction);
    vec3s right =
        glms_vec3_normalize(glms_vec3_cross(fabsf(back.y) < 0.9f ? gh_vec3(0, 1, 0) : gh_vec3(1, 0, 0), back));
    mat4s placed = gh_basis(right, glms_vec3_cross(back, right), back, light->position);
    json_t *node = node_at(&placed, light->name);
    json_t *use = json_pack("{sI}", "light", (json_int_t)json_array_size(*lights));
    gh_json_set(&node, "scale", json_null());
    gh_json_set(&node, "extensions", gh_glb_extension(self, "KHR_lights_punctual", use));
    add_child(self, children, node);

    float peak = (float)gh_max(glms_vec3_max(light->color), FLT_MIN);
    json_t *json = json_pack("{sssosf}", "type", type, "color",
                             gh_json_floats(glms_vec3_divs(light->color, peak).raw, 3), "intensity", GH_PI * peak);
    if (light->range > 0 && light->fade != GH_FADE_NONE)
        gh_json_set(&json, "range", gh_json_float(light->range));
    if (light->cos_inner > light->cos_outer) {
        double angles[2] = {light->cos_inner, light->cos_outer};
        for (int i = 0; i < 2; i++)
            angles[i] = gh_heading_of(sqrt(gh_max(1 - angles[i] * angles[i], 0)), angles[i]) * (GH_PI / 180);
        double outer = gh_clamp(angles[1], 1e-6, 1.57);
        gh_json_set(&json, "spot",
                    json_pack("{sfsf}", "innerConeAngle", gh_min(angles[0], 0.999 * outer), "outerConeAngle", outer));
    }
    gh_json_append(lights, json);
}

static void add_lights(gh_glb *self, json_t **children)
{
    const gh_lighting *lighting = &self->frame->lighting;
    const gh_light sun = {.name = "sun",
                          .color = gh_scaled(lighting->sun_color, lighting->sun_brightness),
                          .direction = glms_vec3_negate(gh_direction(lighting->sun_heading, lighting->sun_pitch))};
    json_t *lights = json_array();
    add_light(self, children, &lights, &sun, "directional");
    GH_EACH (light, self->frame->lights) {
        const gh_light distant = {.name = light->name, .color = light->color, .direction = light->direction};
        if (light->kind == GH_LIGHT_DIRECTIONAL)
            add_light(self, children, &lights, &distant, "directional");
        if (light->kind == GH_LIGHT_POINT)
            add_light(self, children, &lights, light, light->cos_inner > light->cos_outer ? "spot" : "point");
    }
    gh_json_set(&self->root, "extensions", json_pack("{s{so}}", "KHR_lights_punctual", "lights", lights));
}

void gh_glb_add_scene(gh_glb *self)
{
    json_t *z_up =
        json_pack("{sss[iiiiiiiiiiiiiiii]}", "name", "Z up", "matrix", 1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
    gh_glb_add(self, "nodes", json_incref(z_up));
    json_t *children = json_array(), *parents = add_instances(self, &children), *parent;
    size_t index;
    json_array_foreach (parents, index, parent)
        add_child(self, &children, json_incref(parent));
    add_camera(self, &children);
    add_lights(self, &children);
    gh_json_set(&z_up, "children", children);
    self->binary.arena->exhausted |= !parents || !z_up;
    json_decref(parents);
    json_decref(z_up);
    gh_json_set(&self->root, "scene", json_integer(gh_glb_add(self, "scenes", json_pack("{s[i]}", "nodes", 0))));
}
