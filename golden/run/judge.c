#include "golden/run/judge.h"

#include "base/float_mode.h"
#include "base/names.h"
#include "golden/run/findings.h"
#include "golden/run/process.h"
#include "golden/set/store.h"

#include <string.h>

/* The image itself if it will do; otherwise a copy, which *made then owns. Frames have no alpha, and many a
 * framebuffer is left with some. */
static const gh_image *as_opaque_bytes(const gh_image *image, gh_image **made, gh_error *err)
{
    if (image->format == GH_PIXELS_8 && gh_image_is_opaque(image))
        return image;
    *made = gh_image_allocate(image->width, image->height, GH_PIXELS_8, err);
    for (size_t i = 0; *made && i < 4 * gh_image_pixel_count(image); i++)
        ((uint8_t *)(*made)->pixels)[i] = (uint8_t)(i % 4 == 3 ? 255 : (gh_image_sample(image, i) + 128) / 257);
    return *made;
}

static void add_note(json_t **result, const gh_image *image, const char *key, const char *field)
{
    const char *note = gh_image_text(image, key);
    if (!note)
        return;
    gh_json_set(result, field, gh_json_string(note));
    gh_result_add(result, "details", "%s: %s", key, note);
}

static bool contains(const char *text, const char *part)
{
    char piece[256];
    size_t length = strlen(part);
    for (; length < sizeof piece && strlen(text) >= length; text++) {
        memcpy(piece, text, length);
        piece[length] = 0;
        if (gh_name_equal(piece, part))
            return true;
    }
    return false;
}

/* The failure of an image that is not from where it must be; or NULL. */
static json_t *wrong_source(const gh_capture_to_judge *capture, const char *key, const char *required, bool *wrong)
{
    const char *note = gh_image_text(capture->image, key);
    *wrong = required && !(note && contains(note, required));
    if (!*wrong)
        return NULL;
    return note ? gh_result_make(capture->name, GH_STATUS_FAILED, "its %s is \"%s\", but \"%s\" is required", key, note,
                                 required)
                : gh_result_make(capture->name, GH_STATUS_FAILED, "it does not record its %s, but \"%s\" is required",
                                 key, required);
}

/* The failure of an image that cannot be judged at all; or NULL. */
static json_t *refusal(const gh_options *options, const gh_capture_to_judge *capture, bool *refused)
{
    gh_target target = capture->target;
    const gh_image *image = capture->image;
    json_t *result = wrong_source(capture, "API", options->api, refused);
    if (!*refused)
        result = wrong_source(capture, "Device", options->device, refused);
    if (!*refused && (image->width != target.width || image->height != target.height)) {
        *refused = true;
        result = gh_size_failure(capture->name, target.width, target.height, image);
        if (capture->shot)
            gh_result_add(&result, "details", "hint: if that is meant, give --size %dx%d", image->width, image->height);
    }
    if (*refused)
        gh_json_set(&result, "causes", json_array());
    return result;
}

static bool offer_profile(const gh_run *run, const gh_diagnosis *diagnosis, json_t **result, gh_error *err)
{
    const char *path = run->options.write_profile;
    if (!diagnosis->has_profile)
        return true;
    if (!path) {
        gh_result_add(result, "details", "hint: if that is meant, --write-profile FILE saves it for --profile");
        return true;
    }
    gh_result_add_path(result, "written_profile", path);
    return gh_profile_save(&diagnosis->profile, path, err);
}

static bool verify_and_diagnose(gh_run *run, const gh_capture_to_judge *capture, const gh_verify_input *input,
                                json_t **result, gh_error *err)
{
    double start = gh_seconds_now();
    gh_verification verification;
    gh_diagnosis diagnosis = {0};
    bool done = gh_verify(&verification, input, err) && gh_diagnose(&diagnosis, input, &verification, err);
    if (done) {
        *result = gh_verification_findings(capture->name, &verification, &diagnosis);
        gh_json_set(result, "milliseconds", json_real(1000 * (gh_seconds_now() - start)));
        gh_pair pair = {.name = capture->name,
                        .expected = input->baseline ? input->baseline : verification.reference,
                        .actual = input->actual,
                        .picture_path = capture->picture_path,
                        .always_picture = run->results.single};
        done = offer_profile(run, &diagnosis, result, err) &&
               gh_draw_pictures(run, &pair, &verification.comparison, NULL, result, err);
    }
    gh_verification_free(&verification);
    return done;
}

static const gh_image *open_baseline(const char *path, gh_target target, gh_image *owned[2], gh_error *err)
{
    const gh_image *image = owned[0] = gh_image_load_still(path, err);
    if (image && (image->width != target.width || image->height != target.height)) {
        gh_error_set(err, GH_ERROR_INPUT, (gh_place){.file = path}, "the baseline is %dx%d, but the shot is %dx%d",
                     image->width, image->height, target.width, target.height);
        return NULL;
    }
    return image ? as_opaque_bytes(image, &owned[1], err) : NULL;
}

static bool judge_frame(gh_run *run, const gh_capture_to_judge *capture, const gh_frame *frame, json_t **result,
                        gh_error *err)
{
    gh_arena arena = {0};
    gh_image *owned[3] = {0};
    gh_profile profile = gh_run_profile(run);
    gh_verify_input input = {.renderer = run->renderer, .frame = frame, .shot = capture->shot, .profile = &profile};
    bool done =
        (input.actual = as_opaque_bytes(capture->image, &owned[0], err)) &&
        (!capture->baseline_path ||
         (input.baseline = open_baseline(capture->baseline_path, capture->target, &owned[1], err))) &&
        gh_mask_for(run, &(gh_pair){.name = capture->name, .expected = capture->image}, &arena, &input.mask, err) &&
        verify_and_diagnose(run, capture, &input, result, err);
    if (done && profile.name)
        gh_result_add_path(result, "profile", profile.name);
    if (done && !gh_image_is_opaque(capture->image))
        gh_result_add(result, "warnings", "it is not opaque; only red, green and blue were judged");
    for (size_t i = 0; i < 3; i++)
        gh_image_free(owned[i]);
    gh_arena_free(&arena);
    return done;
}

json_t *gh_judge(gh_run *run, const gh_capture_to_judge *capture, gh_error *err)
{
    bool refused;
    json_t *result = refusal(&run->options, capture, &refused);
    fenv_t callers = gh_float_mode_enter();
    gh_frame built = {0};
    gh_renderer *renderer = refused ? NULL : gh_run_renderer(run, err);
    bool done = refused || (renderer && (!capture->shot || gh_frame_build_for(renderer, &built, capture->shot, err)) &&
                            judge_frame(run, capture, capture->shot ? &built : capture->frame, &result, err));
    gh_frame_free(&built);
    gh_float_mode_leave(&callers);
    add_note(&result, capture->image, "API", "api");
    add_note(&result, capture->image, "Device", "device");
    gh_result_add_path(&result, "baseline", capture->baseline_path);
    gh_result_add_path(&result, "actual", capture->image_path);
    if (done && refused)
        return gh_with_images(run, &(gh_pair){.name = capture->name, .actual = capture->image}, result, err);
    return gh_result_if(done, result, err);
}

/* --golden names an image, or a golden set that has one for the shot. */
static bool find_baseline(gh_run *run, gh_capture_to_judge *capture, gh_error *err)
{
    const char *folder = capture->baseline_path = run->options.baseline;
    if (!folder || !gh_path_is_folder(folder))
        return true;
    const gh_shot *shot = capture->shot;
    if (!shot || !shot->name)
        return gh_fail_in(err, folder, "is a golden set, which only has named shots; give the baseline's own file");
    const char *stem = gh_path_stem(&run->arena, shot->scene->path);
    const char *name = stem ? gh_path_join(&run->arena, stem, shot->name) : NULL;
    gh_store store;
    bool done =
        gh_store_open(&store, folder, false, err) &&
        ((name && (capture->baseline_path = gh_store_image_path(&store, &run->arena, name))) || gh_fail_memory(err));
    gh_store_close(&store);
    return done;
}

static bool judge_and_record(gh_run *run, gh_capture_to_judge capture, gh_error *err)
{
    if (!gh_image_check_still(capture.image, capture.name, err))
        return false;
    if (!gh_run_takes(run, capture.name))
        return true;
    run->results.command = "judge";
    run->results.single = !run->results.records.count;
    capture.picture_path = run->options.output;
    if (capture.picture_path && gh_paths_are_same(capture.picture_path, capture.name))
        return gh_fail_in(err, capture.picture_path, "is the image being judged; choose another output");
    if (capture.picture_path && run->options.baseline && gh_paths_are_same(capture.picture_path, run->options.baseline))
        return gh_fail_in(err, capture.picture_path, "is the baseline; choose another output");
    json_t *result = find_baseline(run, &capture, err) ? gh_judge(run, &capture, err) : NULL;
    return result && gh_run_record(run, result, err);
}

bool gh_run_judge(gh_run *run, const char *name, const gh_shot *shot, const gh_image *image, gh_error *err)
{
    return judge_and_record(
        run, (gh_capture_to_judge){.name = name, .shot = shot, .target = shot->target, .image = image}, err);
}

bool gh_run_judge_frame(gh_run *run, const char *name, const gh_frame *frame, const gh_image *image, gh_error *err)
{
    return judge_and_record(
        run, (gh_capture_to_judge){.name = name, .frame = frame, .target = frame->target, .image = image}, err);
}
