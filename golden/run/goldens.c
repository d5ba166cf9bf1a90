#include "golden/run/goldens.h"

#include "base/text.h"
#include "golden/run/findings.h"
#include "golden/run/judge.h"

#include <stdlib.h>
#include <string.h>

/* One GPU draws differently under two APIs, so the API is part of a device's name. */
static const char *noted_device(gh_arena *arena, const gh_image *image)
{
    const char *device = gh_image_text(image, "Device"), *api = gh_image_text(image, "API");
    if (!device || !*device)
        return "";
    const char *name = gh_composed(arena, api && *api ? gh_arena_format(arena, "%s, %s", device, api) : device);
    return name ? name : "";
}

void gh_goldens_choose(gh_goldens *out, const gh_run *run, const gh_surveyed_shot *shot)
{
    *out = (gh_goldens){.device = ""};
    const char *noted = noted_device(&out->arena, shot->image);
    out->producer = gh_arena_format(&out->arena, GH_ENGINE_PRODUCER "%s%s", *noted ? ", running on " : "", noted);
    /* A scene's baseline is one picture for all devices, until --device gives it more. */
    bool by_device = !shot->shot && !shot->frame;
    GH_EACH (entry, shot->entries)
        by_device |= *entry->device != 0;
    out->device = run->options.device ? run->options.device : by_device ? noted : "";
    out->own = gh_entry_of_device(shot->entries, out->device);
    if (!out->own || out->own->outdated)
        return;
    /* A picture that is stored under no device still names its device in its producer. */
    out->same_device = *out->device || (*noted && out->producer && strcmp(out->producer, out->own->producer) == 0);
}

void gh_goldens_close(gh_goldens *goldens)
{
    GH_EACH (image, goldens->images)
        gh_image_free(*image);
    gh_arena_free(&goldens->arena);
}

/* `entry` is NULL for an image that no manifest lists. */
static bool add_image(gh_goldens *goldens, const gh_run *run, const gh_surveyed_shot *shot, const gh_entry *entry,
                      gh_error *err)
{
    gh_image *image = gh_image_load_still(goldens->path, err);
    if (!image)
        return false;
    if (gh_has_changed(entry, image))
        goldens->state = GH_GOLDENS_CHANGED;
    /* The oracle takes opaque 8-bit images. */
    bool for_oracle = shot->shot || shot->frame;
    if (for_oracle || run->options.ignore_alpha) {
        gh_image *read = image;
        image = gh_image_without_alpha(read, for_oracle ? GH_PIXELS_8 : read->format, err);
        gh_image_free(read);
    }
    if (image && !GH_PUSH(&goldens->arena, goldens->images, image)) {
        gh_image_free(image);
        return gh_fail_memory(err);
    }
    return image;
}

bool gh_goldens_load_file(gh_goldens *goldens, const gh_run *run, const gh_surveyed_shot *shot, const char *path,
                          gh_error *err)
{
    goldens->path = path;
    return add_image(goldens, run, shot, NULL, err);
}

static bool has_size_of(const gh_entry *entry, const gh_image *image)
{
    return entry->width == image->width && entry->height == image->height;
}

/* Devices may draw a shot at different sizes. If none has the capture's, any one picture shows that it is wrong. */
static bool applies(const gh_goldens *goldens, const gh_surveyed_shot *shot, const gh_entry *entry)
{
    if (goldens->same_device)
        return entry == goldens->own;
    bool any_fits = false;
    GH_EACH (other, shot->entries)
        any_fits |= !other->outdated && has_size_of(other, shot->image);
    return !entry->outdated && (any_fits ? has_size_of(entry, shot->image) : !goldens->images.count);
}

static uint64_t distance(const gh_image *a, const gh_image *b)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < 4 * gh_image_pixel_count(a); i++)
        sum += (unsigned)abs((int)gh_image_sample(a, i) - (int)gh_image_sample(b, i));
    return sum;
}

/* The figures, the cause and the report are against the first image, and say most when that is the nearest. */
static void put_nearest_first(gh_goldens *goldens, const gh_path_list *paths, const gh_image *capture)
{
    gh_image **images = goldens->images.items;
    size_t nearest = 0;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; paths->count > 1 && capture->format != GH_PIXELS_FLOAT && i < paths->count; i++) {
        uint64_t apart = distance(images[i], capture);
        nearest = apart < least ? i : nearest;
        least = apart < least ? apart : least;
    }
    gh_image *first = images[nearest];
    images[nearest] = images[0];
    images[0] = first;
    goldens->path = paths->items[nearest];
}

/* A folder of images with no manifest serves too. */
static bool load_unlisted(gh_goldens *goldens, const gh_run *run, const gh_store *store, const gh_surveyed_shot *shot,
                          gh_error *err)
{
    const char *plain = gh_store_image_path(store, &goldens->arena, shot->name);
    const char *file = gh_golden_file(&goldens->arena, shot->name, goldens->device);
    goldens->path = file ? gh_store_image_path(store, &goldens->arena, file) : NULL;
    if (!plain || !goldens->path)
        return gh_fail_memory(err);
    if (!shot->entries.count && gh_path_exists(plain))
        return gh_goldens_load_file(goldens, run, shot, plain, err);
    goldens->state = GH_GOLDENS_NONE;
    return true;
}

bool gh_goldens_load(gh_goldens *goldens, const gh_run *run, const gh_store *store, const gh_surveyed_shot *shot,
                     gh_error *err)
{
    gh_path_list paths = {0};
    GH_EACH (entry, shot->entries) {
        if (!applies(goldens, shot, entry))
            continue;
        goldens->path = gh_store_image_path(store, &goldens->arena, entry->file);
        if (!goldens->path || !GH_PUSH(&goldens->arena, paths, goldens->path))
            return gh_fail_memory(err);
        if (!gh_path_exists(goldens->path))
            goldens->state = GH_GOLDENS_LOST;
        else if (!add_image(goldens, run, shot, entry, err))
            return false;
        if (goldens->state != GH_GOLDENS_READY)
            return true;
    }
    if (!paths.count)
        return load_unlisted(goldens, run, store, shot, err);
    put_nearest_first(goldens, &paths, shot->image);
    return true;
}

json_t *gh_changed_golden_failure(const char *name, const char *path)
{
    json_t *result = gh_result_make(name, GH_STATUS_FAILED,
                                    "its golden has changed since it was approved, and no longer matches the manifest");
    gh_result_add(&result, "details", "hint: restore %s, or approve the shot again", path);
    gh_json_set(&result, "causes", json_array());
    return result;
}

static json_t *without_goldens(const gh_run *run, const gh_surveyed_shot *shot, const gh_goldens *goldens,
                               gh_error *err)
{
    json_t *result;
    if (goldens->state == GH_GOLDENS_CHANGED)
        result = gh_changed_golden_failure(shot->name, goldens->path);
    else if (goldens->state == GH_GOLDENS_LOST)
        result =
            gh_result_make(shot->name, GH_STATUS_MISSING, "the golden is in the manifest, but its image is missing");
    else
        result = gh_result_make(shot->name, GH_STATUS_MISSING, "it is new: there is no %s yet",
                                run->has_no_scene ? "golden" : "baseline");
    if (goldens->state == GH_GOLDENS_NONE)
        gh_json_set(&result, "change", json_string("new"));
    gh_result_add_path(&result, run->has_no_scene ? "expected" : "baseline", goldens->path);
    gh_result_add_path(&result, "actual", shot->image_path);
    return gh_with_images(run, &(gh_pair){.name = shot->name, .actual = shot->image}, result, err);
}

/* The options' limits, where there are any, replace the usual ones. */
static gh_limits limits_for(const gh_run *run, const gh_goldens *goldens)
{
    gh_limits limits = run->options.limits;
    if (limits.tolerance_given)
        return limits;
    limits.tolerance_given = true;
    limits.gpu = !goldens->same_device;
    if (goldens->same_device && limits.max_difference < 0)
        limits.max_difference = GH_GPU_ROUNDING;
    return limits;
}

static json_t *blank_failure(const gh_run *run, const gh_pair *pair, gh_error *err)
{
    json_t *result = gh_result_make(pair->name, GH_STATUS_FAILED, "it is blank");
    gh_cause cause = {.kind = "blank", .detail = GH_BLANK_CAUSE};
    gh_json_set(&result, "size", json_pack("[ii]", pair->actual->width, pair->actual->height));
    gh_add_causes(&result, &cause, 1);
    gh_result_add_path(&result, "expected", pair->expected_path);
    gh_result_add_path(&result, "actual", pair->actual_path);
    return gh_with_images(run, pair, result, err);
}

static json_t *compare_screenshot(gh_run *run, const gh_pair *pair, gh_error *err)
{
    const gh_image *golden = pair->expected, *capture = pair->actual;
    if (golden->width != capture->width || golden->height != capture->height)
        return gh_examine(run, pair, err);
    gh_arena arena = {0};
    const uint8_t *mask;
    json_t *result = NULL;
    if (gh_run_pool(run, err) && gh_mask_for(run, pair, &arena, &mask, err))
        result = gh_is_blank(capture, golden, mask) ? blank_failure(run, pair, err) : gh_examine(run, pair, err);
    gh_arena_free(&arena);
    return result;
}

static json_t *hold_screenshot(gh_run *run, const gh_surveyed_shot *shot, const gh_goldens *goldens,
                               const char *picture_path, gh_error *err)
{
    gh_limits limits = limits_for(run, goldens);
    gh_pair pair = {.name = shot->name,
                    .expected = goldens->images.items[0],
                    .actual = shot->image,
                    .expected_path = goldens->path,
                    .actual_path = shot->image_path,
                    .picture_path = picture_path,
                    .limits = &limits,
                    .others = (const gh_image *const *)goldens->images.items + 1,
                    .other_count = goldens->images.count - 1};
    bool refused;
    json_t *result = gh_source_refusal(&run->options, shot->name, shot->image, &refused);
    result = refused ? gh_with_images(run, &pair, result, err) : compare_screenshot(run, &pair, err);
    if (!result)
        return NULL;
    gh_tell_notes(&result, shot->image);
    if (!shot->entries.count)
        gh_result_add(&result, "warnings", "%s is not in the manifest; approve adds it", goldens->path);
    return gh_result_if(true, result, err);
}

json_t *gh_hold_capture(gh_run *run, const gh_surveyed_shot *shot, const gh_goldens *goldens, const char *picture_path,
                        gh_error *err)
{
    if (goldens && goldens->state != GH_GOLDENS_READY)
        return without_goldens(run, shot, goldens, err);
    if (goldens && !shot->source)
        return hold_screenshot(run, shot, goldens, picture_path, err);
    gh_capture_to_judge capture = {.name = shot->name,
                                   .shot = shot->shot,
                                   .frame = shot->frame,
                                   .target = shot->target,
                                   .image = shot->image,
                                   .image_path = shot->image_path,
                                   .picture_path = picture_path,
                                   .baseline = goldens,
                                   .one_of_many = true,
                                   .verdict_only = !picture_path};
    return gh_judge(run, &capture, err);
}

void gh_tell_device(const gh_goldens *goldens, json_t **result)
{
    if (!*goldens->device)
        return;
    gh_json_set(result, "device", gh_json_string(goldens->device));
    if (goldens->state != GH_GOLDENS_READY)
        return;
    const char *standing = goldens->same_device ? "known" : goldens->own ? "outdated" : "new";
    gh_json_set(result, "device_status", json_string(standing));
    if (goldens->same_device && gh_result_fails(*result))
        gh_result_add(result, "details", "held to: the picture that %s itself drew", goldens->device);
    else if (!goldens->same_device)
        gh_result_add(result, "details", "held to: other devices' pictures, since %s has %s", goldens->device,
                      goldens->own ? "only an outdated one" : "none");
}
