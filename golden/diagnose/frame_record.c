#include "golden/diagnose/frame_record.h"

#include "base/json_write.h"
#include "base/table.h"
#include "golden/set/digest.h"
#include "ref/frame/weathering.h"
#include "ref/import/export/field_json.h"

#include <stdio.h>
#include <string.h>

/* Hexadecimal digits. A hash only has to tell two versions of one thing apart. */
enum { HASH_LENGTH = 8 };

typedef struct {
    gh_frame_record *record;
    const gh_frame *frame;
    json_t *hashes; /* of meshes and textures, by their addresses */
} recorder;

static gh_digest folded(gh_digest before, const void *data, size_t size)
{
    return size ? gh_digest_after(before, gh_digest_bytes(data, size).hex) : before;
}

#define FOLDED_LIST(before, list) folded(before, (list).items, (list).count * sizeof *(list).items)

static json_t *hash_json(gh_digest digest)
{
    return json_stringn(digest.hex, HASH_LENGTH);
}

static gh_digest digest_mesh(const void *of)
{
    const gh_mesh *mesh = of;
    gh_digest sum = FOLDED_LIST(FOLDED_LIST(gh_digest_text(""), mesh->positions), mesh->faces);
    sum = FOLDED_LIST(FOLDED_LIST(sum, mesh->uvs), mesh->second_uvs);
    return FOLDED_LIST(FOLDED_LIST(FOLDED_LIST(sum, mesh->normals), mesh->tangents), mesh->colors);
}

static gh_digest digest_texture(const void *of)
{
    const gh_texture *texture = of;
    const gh_texture_level *level = texture->levels;
    const gh_sampling *sampling = &texture->sampling;
    const int settings[] = {(int)sampling->filter.mag, (int)sampling->filter.min, (int)sampling->filter.mip,
                            (int)sampling->wrap_u,     (int)sampling->wrap_v,     level->width};
    gh_digest sum = folded(folded(gh_digest_text(""), settings, sizeof settings), &texture->view, sizeof texture->view);
    return folded(sum, level->texels, (size_t)(level->width + 2) * (size_t)(level->height + 2) * sizeof *level->texels);
}

/* A level's draws share their meshes and textures, so each is hashed once. */
static const char *hash_of(recorder *self, const void *thing, gh_digest (*digest)(const void *))
{
    char address[32];
    snprintf(address, sizeof address, "%p", thing);
    const char *hash = gh_table_find(self->hashes, address);
    if (hash)
        return hash;
    hash = gh_arena_text(&self->record->arena, digest(thing).hex, HASH_LENGTH);
    gh_table_add(&self->record->arena, self->hashes, address, hash);
    return hash ? hash : "";
}

/* A shadow's number changes when another light gains or loses one, so only whether there is one is kept. */
static json_t *value_of(recorder *self, const gh_frame_field *field, const void *object)
{
    const void *at = (const char *)object + field->offset;
    if (field->kind == GH_AS_NUMBERED)
        return json_boolean(*(const size_t *)at);
    if (field->kind == GH_AS_TEXTURE)
        return json_string(hash_of(self, *(const gh_texture *const *)at, digest_texture));
    return gh_field_to_json(self->frame, field, at);
}

static void add_values(recorder *self, json_t **to, const gh_frame_field *fields, const void *object,
                       const void *defaults)
{
    for (; fields->key; fields++)
        if (fields->kind != GH_AS_OTHER && fields->kind != GH_AS_TEXT &&
            (!defaults || gh_field_differs(fields, object, defaults)))
            gh_json_set(to, fields->key, value_of(self, fields, object));
}

/* Things that share an id are told apart by their order. */
static void add_part(recorder *self, gh_frame_part part)
{
    gh_frame_record *record = self->record;
    const char *id = part.id;
    for (int copy = 2; part.id && json_object_get(record->by_id, part.id); copy++)
        part.id = gh_arena_format(&record->arena, "%s #%d", id, copy);
    if (json_object_set_new_nocheck(record->by_id, part.id, part.values) == 0)
        GH_PUSH(&record->arena, record->parts, part);
    else
        record->arena.exhausted = true;
}

static void add_settings(recorder *self, const gh_frame_field *fields)
{
    for (; fields->key; fields++) {
        if (fields->kind == GH_AS_OTHER)
            continue;
        gh_frame_part part = {
            .kind = GH_PART_SETTING, .id = fields->key, .name = fields->key, .fields = fields, .values = json_object()};
        gh_json_set(&part.values, fields->key, value_of(self, fields, self->frame));
        add_part(self, part);
    }
}

static void add_map(recorder *self, gh_part_kind kind, const char *name, const gh_placed_map *placed)
{
    gh_image *image = placed->map ? gh_environment_map_image(placed->map, NULL) : NULL;
    self->record->arena.exhausted |= placed->map && !image;
    if (!image)
        return;
    gh_frame_part part = {
        .kind = kind, .id = name, .name = name, .fields = gh_placed_map_fields, .values = json_object()};
    add_values(self, &part.values, part.fields, placed, NULL);
    gh_json_set(&part.values, "image", hash_json(gh_digest_pixels(image)));
    add_part(self, part);
    gh_image_free(image);
}

static gh_digest digest_fields(gh_digest sum, const gh_frame_field *fields, const void *object)
{
    for (; fields->key; fields++)
        sum = folded(sum, (const char *)object + fields->offset, fields->size);
    return sum;
}

static void add_hash(recorder *self, gh_part_kind kind, const char *name, gh_digest sum)
{
    add_part(self, (gh_frame_part){
                       .kind = kind, .id = name, .name = name, .values = json_pack("{so}", "setup", hash_json(sum))});
}

static void add_shadows(recorder *self, const gh_shadows *shadows)
{
    gh_digest sum = gh_digest_text("");
    GH_EACH (shadow, shadows->list) {
        sum = digest_fields(sum, gh_shadow_fields, shadow);
        for (size_t i = 0; i < shadow->map_count; i++)
            sum = digest_fields(sum, gh_shadow_map_fields, &shadow->maps[i]);
    }
    add_hash(self, GH_PART_SHADOWS, "the shadows", sum);
}

/* The mirrors' maps are drawn from the rest. */
static void add_weathering(recorder *self, const gh_weathering *weathering)
{
    gh_digest sum = gh_digest_bytes(&weathering->numbers, sizeof weathering->numbers);
    for (const gh_map *map = weathering->maps; map < weathering->maps + GH_MAP_MIRRORS; map++)
        if (map->texels)
            sum = folded(sum, map->texels, (size_t)map->width * (size_t)map->height * sizeof *map->texels);
    add_hash(self, GH_PART_WEATHERING, "the weather on surfaces", sum);
}

static void add_light(recorder *self, size_t index)
{
    const gh_light *light = &self->frame->lights.items[index], plain = gh_plain_light();
    const char *name = light->name && *light->name ? light->name : "an unnamed light";
    gh_frame_part part = {.kind = GH_PART_LIGHT,
                          .id = gh_arena_format(&self->record->arena, "light/%s", name),
                          .name = name,
                          .fields = gh_light_fields,
                          .values = json_pack("{so}", "name", gh_json_string(name)),
                          .index = index};
    add_values(self, &part.values, part.fields, light, &plain);
    add_part(self, part);
}

/* The instances of one draw that have one name. */
typedef struct {
    const char *name;
    size_t first, count;
    gh_digest placement;
    gh_box on_screen;
} object;

/* In pixels. A box that reaches behind the eye may cover anything. */
static gh_box with_instance(gh_box box, const gh_frame *frame, gh_pass_kind pass, const gh_mesh *mesh,
                            const gh_instance *instance)
{
    const gh_eye *eye = &frame->eye;
    for (int corner = 0; corner < 8; corner++) {
        vec3s local = gh_vec3((corner & 1 ? mesh->bounds.max : mesh->bounds.min).x,
                              (corner & 2 ? mesh->bounds.max : mesh->bounds.min).y,
                              (corner & 4 ? mesh->bounds.max : mesh->bounds.min).z);
        vec3s point = glms_mat4_mulv3(instance->transform, local, 1);
        point = pass == GH_PASS_SKY ? point : glms_vec3_sub(point, eye->position);
        double depth = gh_max(glms_vec3_dot(point, eye->forward), 1e-6), scale = eye->focal_length / depth;
        double x = frame->target.width / 2.0 + scale * glms_vec3_dot(point, eye->right);
        double y = frame->target.height / 2.0 - scale * glms_vec3_dot(point, eye->up);
        box = gh_box_with(box, gh_vec3(gh_clamp(x, 0, frame->target.width), gh_clamp(y, 0, frame->target.height), 0));
    }
    return box;
}

static void add_object(recorder *self, gh_pass_kind pass, const gh_draw *draw, const object *found)
{
    const gh_draw plain = {.layer = draw->layer, .surface = gh_plain_surface()};
    const gh_instance plain_instance = gh_plain_instance();
    const char *name = *found->name ? found->name : "an unnamed object", *layer = gh_layer_names[draw->layer];
    gh_arena *arena = &self->record->arena;
    gh_frame_part part = {.kind = GH_PART_OBJECT,
                          .id = gh_arena_format(arena, "%s/%s %s", layer, name, hash_of(self, draw->mesh, digest_mesh)),
                          .name = draw->layer == GH_LAYER_WORLD ? name : gh_arena_format(arena, "%s (%s)", name, layer),
                          .fields = gh_draw_fields,
                          .index = (size_t)(draw - self->frame->passes[pass].draws.items),
                          .pass = pass,
                          .first_instance = found->first};
    gh_box box = found->on_screen;
    part.values = json_pack("{so s[iiii]}", "name", gh_json_string(part.name ? part.name : ""), "box", (int)box.min.x,
                            (int)box.min.y, (int)box.max.x, (int)box.max.y);
    add_values(self, &part.values, gh_draw_fields, draw, &plain);
    if (found->count == 1) {
        add_values(self, &part.values, gh_instance_fields, &self->frame->passes[pass].instances.items[found->first],
                   &plain_instance);
    } else {
        gh_json_set(&part.values, "instances", json_integer((json_int_t)found->count));
        gh_json_set(&part.values, "placement", hash_json(found->placement));
    }
    add_part(self, part);
}

static void add_draw(recorder *self, gh_pass_kind pass, const gh_draw *draw)
{
    gh_arena scratch = {0};
    json_t *by_name = json_object();
    object *objects = GH_NEW(&scratch, object, draw->instance_count);
    size_t count = 0;
    for (size_t i = draw->first_instance; objects && i < draw->first_instance + draw->instance_count; i++) {
        const gh_instance *instance = &self->frame->passes[pass].instances.items[i];
        const char *name = instance->name ? instance->name : "";
        object *found = gh_table_find(by_name, name);
        if (!found) {
            found = &objects[count++];
            *found = (object){.name = name, .first = i, .placement = gh_digest_text(""), .on_screen = gh_box_empty()};
            gh_table_add(&scratch, by_name, name, found);
        }
        found->count++;
        found->placement = folded(folded(found->placement, &instance->transform, sizeof instance->transform),
                                  &instance->tint, sizeof instance->tint);
        found->on_screen = with_instance(found->on_screen, self->frame, pass, draw->mesh, instance);
    }
    for (size_t i = 0; i < count; i++)
        add_object(self, pass, draw, &objects[i]);
    json_decref(by_name);
    gh_scratch_free(&scratch, &self->record->arena);
}

static void add_engine_values(recorder *self, const char *text)
{
    gh_arena *arena = &self->record->arena;
    json_t *things = json_loads(text, JSON_ALLOW_NUL, NULL), *values;
    const char *name;
    json_object_foreach (things, name, values) {
        /* A record keeps these two keys for itself. */
        json_object_del(values, "box");
        json_object_set_new(values, "name", gh_json_string(name));
        add_part(self, (gh_frame_part){.kind = GH_PART_ENGINE,
                                       .id = gh_arena_format(arena, "engine/%s", name),
                                       .name = gh_arena_format(arena, "%s", name),
                                       .values = json_incref(values)});
    }
    json_decref(things);
}

bool gh_record_frame(gh_frame_record *out, const gh_frame *frame, gh_error *err)
{
    *out = (gh_frame_record){.by_id = json_object()};
    recorder self = {.record = out, .frame = frame, .hashes = json_object()};
    gh_frame_part camera = {.kind = GH_PART_CAMERA,
                            .id = "the camera",
                            .name = "the camera",
                            .fields = gh_camera_fields,
                            .values = json_object()};
    add_values(&self, &camera.values, camera.fields, frame, NULL);
    add_part(&self, camera);
    add_settings(&self, gh_frame_fields);
    add_settings(&self, gh_tone_fields);
    add_settings(&self, gh_lighting_fields);
    add_map(&self, GH_PART_ENVIRONMENT, "the environment light", &frame->environment);
    add_map(&self, GH_PART_SKYBOX, "the skybox", &frame->skybox);
    if (frame->shadows)
        add_shadows(&self, frame->shadows);
    if (frame->weathering)
        add_weathering(&self, frame->weathering);
    for (size_t i = 0; i < frame->lights.count; i++)
        add_light(&self, i);
    for (gh_pass_kind pass = 0; pass < GH_PASSES; pass++)
        GH_EACH (draw, frame->passes[pass].draws)
            add_draw(&self, pass, draw);
    if (frame->engine_values)
        add_engine_values(&self, frame->engine_values);
    json_decref(self.hashes);
    return !out->arena.exhausted || gh_fail_memory(err);
}

void gh_frame_record_close(gh_frame_record *record)
{
    json_decref(record->by_id);
    gh_arena_free(&record->arena);
}

bool gh_note_frame(gh_image *image, const gh_frame *frame, gh_error *err)
{
    gh_frame_record record;
    bool done = gh_record_frame(&record, frame, err);
    if (done) {
        gh_buffer text = {.arena = &record.arena};
        json_t *whole = json_pack("{si sO}", "format", GH_RECORD_FORMAT, "parts", record.by_id);
        gh_json_add_exactly(&text, whole, 2);
        const char *note = gh_buffer_string(&text);
        if (!whole || record.arena.exhausted)
            done = gh_fail_memory(err);
        else if (strlen(note) <= GH_LONGEST_IMAGE_TEXT)
            done = gh_image_set_text(image, GH_RECORD_NOTE, note, err);
        json_decref(whole);
    }
    gh_frame_record_close(&record);
    return done;
}
