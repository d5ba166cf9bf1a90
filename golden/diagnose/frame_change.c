#include "golden/diagnose/frame_change.h"

#include "base/table.h"
#include "ref/import/export/field_json.h"

/* A whole number in a file may be a real one in memory, so the values' types do not count. */
/* NOLINTNEXTLINE(misc-no-recursion): a record is only as deep as today's. */
static bool is_equal(const json_t *now, const json_t *was)
{
    if (json_is_number(now) && json_is_number(was))
        return (float)json_number_value(now) == (float)json_number_value(was);
    if (!json_is_array(now) || json_array_size(now) != json_array_size(was))
        return json_equal(now, was);
    for (size_t i = 0; i < json_array_size(now); i++)
        if (!is_equal(json_array_get(now, i), json_array_get(was, i)))
            return false;
    return true;
}

/* The box on the screen follows from the rest. */
static const char *first_difference(json_t *now, json_t *was)
{
    const char *key;
    json_t *value;
    json_object_foreach (now, key, value)
        if (strcmp(key, "box") != 0 && !is_equal(value, json_object_get(was, key)))
            return key;
    json_object_foreach (was, key, value)
        if (!json_object_get(now, key))
            return key;
    return NULL;
}

gh_frame_changes gh_find_frame_changes(gh_frame_record *today, gh_node approved)
{
    gh_frame_changes changes = {0};
    json_t *new_names = json_object(); /* to their places in the list */
    GH_EACH (part, today->parts) {
        gh_frame_change change = {.part = part, .was = gh_member(approved, part->id)};
        change.key = change.was.value ? first_difference(part->values, change.was.value) : NULL;
        if (!change.was.value && part->kind == GH_PART_OBJECT)
            json_object_set_new_nocheck(new_names, part->name, json_integer((json_int_t)changes.count));
        /* A setting that the record lacks is one that a later release has added. */
        if (change.key || (!change.was.value && part->kind != GH_PART_SETTING))
            GH_PUSH(&today->arena, changes, change);
    }
    GH_EACH_MEMBER (was, approved) {
        if (json_object_get(today->by_id, was.key))
            continue;
        /* An object's id has its mesh's hash, so another mesh shows as one object gone and one come. */
        json_t *twin = json_object_get(new_names, gh_read_text(gh_member(was, "name"), ""));
        if (twin && (size_t)json_integer_value(twin) < changes.count && !today->arena.exhausted)
            changes.items[json_integer_value(twin)].has_other_mesh = true;
        else
            GH_PUSH(&today->arena, changes, (gh_frame_change){.was = was});
    }
    json_decref(new_names);
    return changes;
}

/* Sets the fields that a record can hold. Returns false if some other one has changed, such as a texture. */
static bool restore(void *object, const gh_frame_field *fields, size_t most, const void *defaults, gh_node was,
                    json_t *now)
{
    bool whole = true;
    for (const gh_frame_field *field = fields; field->key && field < fields + most; field++) {
        gh_node old = gh_member(was, field->key);
        void *at = (char *)object + field->offset;
        if (field->kind == GH_AS_OTHER || field->kind == GH_AS_TEXT ||
            (!old.value && !json_object_get(now, field->key)) || is_equal(json_object_get(now, field->key), old.value))
            continue;
        if (!old.value && defaults)
            memcpy(at, (const char *)defaults + field->offset, field->size);
        else if (field->kind == GH_AS_TEXTURE || field->kind == GH_AS_NUMBERED)
            whole = false;
        else if (old.value)
            gh_member_from_json(&(gh_struct_reader){0}, old, field, at);
    }
    return whole;
}

enum { ALL_FIELDS = 1000 };

static bool hash_differs(const gh_frame_change *change, const char *key)
{
    json_t *now = json_object_get(change->part->values, key), *was = json_object_get(change->was.value, key);
    return (now || was) && !is_equal(now, was);
}

static gh_undoing undo_in_object(gh_frame_variant *variant, const gh_frame_change *change)
{
    const gh_frame_part *part = change->part;
    gh_pass *pass = &variant->frame.passes[part->pass];
    gh_draw *draw = &pass->draws.items[part->index];
    gh_instance *first = &pass->instances.items[part->first_instance];
    const gh_draw plain = {.layer = draw->layer, .surface = gh_plain_surface()};
    const gh_instance plain_instance = gh_plain_instance();
    variant->instances_altered = true;
    if (hash_differs(change, "casts") ||
        (draw->surface.casts && (!change->was.value || hash_differs(change, "transform"))))
        gh_variant_redraw_shadows(variant);
    if (change->was.value && !hash_differs(change, "placement") &&
        restore(draw, gh_draw_fields, ALL_FIELDS, &plain, change->was, part->values) &&
        restore(first, gh_instance_fields, ALL_FIELDS, &plain_instance, change->was, part->values))
        return GH_UNDONE;
    for (size_t i = part->first_instance; i < draw->first_instance + draw->instance_count; i++) {
        const char *name = pass->instances.items[i].name;
        variant->hidden[part->pass][i] |= strcmp(name ? name : "", first->name ? first->name : "") == 0;
    }
    return change->was.value || change->has_other_mesh ? GH_LEFT_OUT : GH_UNDONE;
}

static gh_undoing undo_in_light(gh_frame_variant *variant, const gh_frame_change *change)
{
    const gh_light plain = gh_plain_light();
    if (!change->part) {
        gh_light lost = plain;
        restore(&lost, gh_light_fields, ALL_FIELDS, &plain, change->was, NULL);
        return gh_variant_add_light(variant, lost) ? GH_UNDONE : GH_ONLY_BOX;
    }
    gh_light *light = &variant->frame.lights.items[change->part->index];
    if (change->was.value && restore(light, gh_light_fields, ALL_FIELDS, &plain, change->was, change->part->values))
        return GH_UNDONE;
    light->color = light->ground_color = glms_vec3_zero();
    return change->was.value ? GH_LEFT_OUT : GH_UNDONE;
}

static gh_undoing undo_in_map(gh_placed_map *placed, const gh_frame_change *change)
{
    if (change->was.value && !hash_differs(change, "image") &&
        restore(placed, gh_placed_map_fields, ALL_FIELDS, NULL, change->was, change->part->values))
        return GH_UNDONE;
    placed->color = glms_vec3_zero();
    return GH_LEFT_OUT;
}

gh_undoing gh_undo_change(gh_frame_variant *variant, gh_frame *original, const gh_frame_change *change)
{
    const gh_frame_part *part = change->part;
    gh_frame *frame = &variant->frame;
    if (gh_changes_a_light(change))
        return undo_in_light(variant, change);
    if (!part || part->kind == GH_PART_ENGINE)
        return GH_ONLY_BOX;
    switch (part->kind) {
    case GH_PART_OBJECT:
        return undo_in_object(variant, change);
    case GH_PART_ENVIRONMENT:
        return undo_in_map(&frame->environment, change);
    case GH_PART_SKYBOX:
        return undo_in_map(&frame->skybox, change);
    case GH_PART_SHADOWS:
        frame->shadows = NULL;
        return GH_LEFT_OUT;
    case GH_PART_WEATHERING:
        frame->weathering = NULL;
        return GH_LEFT_OUT;
    default:
        break;
    }
    size_t count = part->kind == GH_PART_SETTING ? 1 : ALL_FIELDS;
    return restore(original, part->fields, count, NULL, change->was, part->values) ? GH_UNDONE : GH_ONLY_BOX;
}
