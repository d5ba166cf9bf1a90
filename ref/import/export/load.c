/* An export back into a frame: its camera, its lighting and its lights. */
#include "ref/import/export/loader.h"

#include "base/float_mode.h"
#include "ref/frame/shadow_aim.h"
#include "ref/import/export/placed_map.h"
#include "ref/import/model/limits.h"
#include "ref/import/target.h"

#include <string.h>

bool gh_is_export(const char *path)
{
    static const char suffix[] = "." GH_EXPORT_INDEX;
    const char *name = gh_path_name(path),
               *end = name + strlen(name) - gh_min_int((int)strlen(name), sizeof suffix - 1);
    return gh_path_is_folder(path) || strcmp(name, GH_EXPORT_INDEX) == 0 || strcmp(end, suffix) == 0;
}

static void read_output(gh_export_loader *self)
{
    gh_required(self->root, "size");
    gh_read_target(self->root, &self->frame->target);
    self->frame->linear = gh_read_choice(gh_member(self->root, "color_space"), gh_color_space_names, 0);
    gh_struct_from_json(&self->fields, gh_member(self->root, "tone_map"), gh_tone_fields, self->frame);
}

static bool is_near(vec3s a, vec3s b)
{
    return glms_vec3_distance(a, b) < 1e-5f;
}

static vec3s unit(gh_node node, vec3s v)
{
    float length = glms_vec3_norm(v);
    if (!(length > 1e-9f && isfinite(length)))
        gh_node_fail(node, "gives no direction");
    return fabsf(length - 1) < 1e-5f ? v : glms_vec3_divs(v, length);
}

/* An export also stores derived values, such as the right axis and the focal length, to keep their exact bits. Each is
 * used only while it agrees with the keys that it follows from. */
static void read_camera(gh_export_loader *self, gh_node node)
{
    gh_eye *eye = &self->frame->eye;
    gh_struct_from_json(&self->fields, node, gh_camera_fields, self->frame);
    eye->forward = unit(gh_member(node, "forward"), eye->forward);
    vec3s right = glms_vec3_cross(eye->forward, eye->up);
    if (!(glms_vec3_norm(right) > 1e-6f))
        gh_node_fail(node, "\"up\" must not be along \"forward\"");
    right = unit(node, right);
    vec3s up = glms_vec3_cross(right, eye->forward);
    eye->right = is_near(eye->right, right) ? eye->right : right;
    eye->up = is_near(eye->up, up) ? eye->up : up;

    double fov = gh_read_number(gh_required(node, "fov"), 60, 1e-3, 179.9);
    if (!(fabs(gh_field_of_view(self->frame) - fov) < 1e-6 * fov))
        eye->focal_length = gh_focal_length(self->frame->target.height, fov);
    if (eye->far <= eye->near)
        gh_node_fail(node, "\"far\" must be beyond \"near\"");
}

static void read_map(gh_export_loader *self, gh_node node, bool perspective, gh_shadow_map *map)
{
    gh_struct_from_json(&self->fields, node, gh_shadow_map_fields, map);
    if (map->width % GH_MAP_SIDE_STEP || map->height % GH_MAP_SIDE_STEP)
        gh_node_fail(node, "is %dx%d; expected multiples of %d", map->width, map->height, GH_MAP_SIDE_STEP);
    if (map->far <= map->near || (perspective && map->near < 1e-6f))
        gh_node_fail(node, "\"far\" must be beyond \"near\", which in a perspective map must be above 0");
    map->right = unit(gh_member(node, "right"), map->right);
    map->down = unit(gh_member(node, "down"), map->down);
    map->forward = unit(gh_member(node, "forward"), map->forward);
}

static void read_shadows(gh_export_loader *self, gh_node list)
{
    gh_frame *frame = self->frame;
    double texels = 0;
    frame->shadows = gh_read_list(list) ? GH_NEW(&frame->arena, gh_shadows, 1) : NULL;
    for (size_t i = 0; frame->shadows && i < gh_read_list(list); i++) {
        gh_shadow shadow = {.casters = GH_EVERY_CASTER};
        gh_struct_from_json(&self->fields, gh_element(list, i), gh_shadow_fields, &shadow);
        gh_node maps = gh_member(gh_element(list, i), "maps");
        shadow.own |= !gh_read_list(maps);
        if (gh_read_list(maps) > GH_MOST_MAPS)
            gh_node_fail(maps, "has %zu; expected up to %d", gh_read_list(maps), GH_MOST_MAPS);
        for (; shadow.map_count < gh_read_list(maps); shadow.map_count++) {
            gh_shadow_map *map = &shadow.maps[shadow.map_count];
            read_map(self, gh_element(maps, shadow.map_count), shadow.perspective, map);
            if ((texels += (double)map->width * map->height) > GH_MOST_TEXELS)
                gh_node_fail(maps, "takes the shadow maps past the limit of %d texels", GH_MOST_TEXELS);
        }
        GH_PUSH(&frame->arena, frame->shadows->list, shadow);
    }
}

static void check_shadow(const gh_export_loader *self, gh_node index)
{
    if (!json_is_boolean(index.value))
        gh_gltf_item_of(gh_member(self->root, "shadows"), index);
}

static void read_lighting(gh_export_loader *self, gh_node node)
{
    static const gh_frame_field direction[] = {
        {"sun_direction", GH_AS_VECTOR, .size = sizeof(vec3s), .lowest = -1e9, .highest = 1e9}};
    gh_lighting *lighting = &self->frame->lighting;
    gh_struct_from_json(&self->fields, node, gh_lighting_fields, self->frame);
    check_shadow(self, gh_member(node, "sun_shadow"));
    gh_node given = gh_member(node, direction->key);
    vec3s to_sun;
    if (given.value) {
        gh_member_from_json(&self->fields, given, direction, &to_sun);
        to_sun = unit(given, to_sun);
    }
    if (given.value && !is_near(to_sun, gh_direction(lighting->sun_heading, lighting->sun_pitch)))
        gh_set_sun_direction(lighting, to_sun);
    if (!gh_member(self->root, "background").value)
        self->frame->background = lighting->fog.color;
}

static void read_lights(gh_export_loader *self, gh_node list)
{
    if (gh_read_list(list) > GH_MOST_LIGHTS)
        gh_node_fail(list, "has more than the limit of %d lights", GH_MOST_LIGHTS);
    for (size_t i = 0; i < gh_read_list(list); i++) {
        gh_light light = gh_plain_light();
        gh_struct_from_json(&self->fields, gh_element(list, i), gh_light_fields, &light);
        check_shadow(self, gh_member(gh_element(list, i), "shadow"));
        if (light.kind == GH_LIGHT_POINT)
            gh_required(gh_element(list, i), "position");
        if (light.kind == GH_LIGHT_POINT && light.fade != GH_FADE_NONE)
            gh_required(gh_element(list, i), "range");
        if (light.kind == GH_LIGHT_HEMISPHERIC && glms_vec3_eq(light.direction, 0))
            light.direction = gh_vec3(0, 0, -1);
        else if (light.cos_inner > light.cos_outer || light.kind != GH_LIGHT_POINT)
            light.direction = unit(gh_required(gh_element(list, i), "direction"), light.direction);
        GH_PUSH(&self->frame->arena, self->frame->lights, light);
    }
}

static void read_engine_values(gh_export_loader *self, gh_node things)
{
    if (!gh_read_object(things, NULL))
        return;
    GH_EACH_MEMBER (thing, things) {
        gh_read_object(thing, NULL);
        GH_EACH_MEMBER (member, thing) {
            for (size_t i = 0; i < json_array_size(member.value); i++)
                gh_read_number(gh_element(member, i), 0, -DBL_MAX, DBL_MAX);
            if (json_is_object(member.value))
                gh_node_fail(member, "expected a number, a list of numbers, a text, true or false");
        }
    }
    gh_buffer text = {.arena = &self->frame->arena};
    gh_json_add_exactly(&text, things.value, 0);
    self->frame->engine_values = gh_buffer_string(&text);
}

static void check_feature(gh_node node)
{
    const char *name = gh_read_text(node, "");
    if (!gh_is_frame_feature(name))
        gh_node_fail(node, "this goldenhour cannot draw \"%.100s\"; upgrade goldenhour", name);
    if (gh_name_equal(name, "exact_shelter"))
        gh_node_fail(node, "casts rays into a scene, which an export lacks; export it with \"shelter\"");
}

static void read_settings(gh_export_loader *self)
{
    gh_node root = self->root, features = gh_member(root, "features");
    gh_read_object(root, NULL);
    gh_document_check_format(root.document, GH_EXPORT_FORMAT);
    for (size_t i = 0; i < gh_read_list(features); i++)
        check_feature(gh_element(features, i));
    gh_read_text(gh_required(root, "gltf"), NULL);
    self->fields.y_up = gh_read_choice(gh_member(root, "up"), GH_NAMES("z", "y"), 0);
    gh_struct_from_json(&self->fields, root, gh_frame_fields, self->frame);
    read_output(self);
    read_camera(self, gh_required(root, "camera"));
    read_shadows(self, gh_member(root, "shadows"));
    read_lighting(self, gh_member(root, "lighting"));
    read_lights(self, gh_member(root, "lights"));
    read_engine_values(self, gh_member(root, "engine_values"));
}

static void read_surroundings(gh_export_loader *self)
{
    gh_frame *frame = self->frame;
    frame->environment =
        gh_read_placed_map(&self->assets, gh_member(self->root, "environment"), self->fields.y_up, NULL);
    frame->skybox =
        gh_read_placed_map(&self->assets, gh_member(self->root, "skybox"), self->fields.y_up, &frame->environment);
}

static bool read_model(gh_export_loader *self, gh_error *err)
{
    gh_document *document = self->root.document;
    gh_node named = gh_member(self->root, "gltf"), draws = gh_member(self->root, "draws");
    gh_warnings warnings = {0};
    const gh_model_options options = {0};
    gh_model_file file = {.path = gh_asset_path(&document->arena, document->path, gh_read_text(named, ""))};
    if (!file.path)
        return gh_fail_memory(err);
    self->assets = gh_assets_open(&self->frame->arena, &warnings);
    self->assets.linear = self->frame->linear;
    self->assets.shading = gh_read_shading(gh_member(self->root, "shading"), GH_SHADING_DEFAULT);
    self->assets.reads_pbr = self->assets.shading != GH_SHADING_LAMBERT;
    self->gltf = (gh_gltf){.assets = &self->assets, .options = &options, .file = &file};
    if (gh_gltf_open(&self->gltf, err)) {
        document->peer = &self->gltf.document;
        self->gltf.document.peer = document;
        read_surroundings(self);
        if (draws.value)
            gh_load_draws(self, draws);
        else
            gh_load_gltf_scene(self);
        gh_frame_show_skybox(self->frame);
        document->peer = NULL;
    }
    gh_path_list_add(&self->frame->arena, &self->assets.files, document->path);
    self->frame->files = self->assets.files.items;
    gh_assets_close(&self->assets);
    return gh_gltf_close(&self->gltf);
}

static bool load(gh_frame *frame, const char *path, gh_error *err)
{
    const char *index = gh_path_is_folder(path) ? gh_path_join(&frame->arena, path, GH_EXPORT_INDEX) : path;
    if (!index)
        return gh_fail_memory(err);
    if (index != path && !gh_path_exists(index))
        return gh_fail_in(err, path, "is a folder with no " GH_EXPORT_INDEX "; expected a scene or an export");
    gh_document document;
    bool done = gh_document_open(&document, index, err);
    if (done) {
        gh_export_loader self = {.frame = frame, .fields.arena = &frame->arena, .root = gh_document_root(&document)};
        self.fields.load_texture = gh_load_texture;
        self.fields.context = &self;
        read_settings(&self);
        done = !document.failed && read_model(&self, err);
        gh_error cause;
        if (done && !frame->arena.exhausted && !gh_aim_own_shadows(frame, &cause))
            done = gh_fail_in(err, index, "%.800s", cause.message);
    }
    gh_document_close(&document);
    return frame->arena.exhausted ? gh_fail_memory(err) : done;
}

gh_frame *gh_frame_load(const char *path, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_frame frame = gh_empty_frame(), *published = NULL;
    if (load(&frame, path, err))
        published = gh_frame_publish(&frame, err);
    else
        gh_frame_free(&frame);
    gh_float_mode_leave(&callers);
    return published;
}
