#include "golden/run/judge.h"

#include "base/float_mode.h"
#include "base/names.h"
#include "base/os/system.h"
#include "base/text.h"
#include "golden/run/findings.h"
#include "golden/verify/ranges.h"
#include "ref/effects/compose.h"

#include <string.h>

/* A cleared target is one colour, but for dithering. A reference within GPU rounding of one colour is flat too. */
enum { BLANK_SPREAD = 1, FLAT_SPREAD = 4 };

/* A fixed-point blender may leave an opaque pixel a level short. */
enum { LEAST_OPAQUE = 254 * 257 };

bool gh_is_blank(const gh_image *image, const gh_image *reference, const uint8_t *mask)
{
    return gh_image_spread(image, mask, BLANK_SPREAD) <= BLANK_SPREAD &&
           (!reference || gh_image_spread(reference, mask, FLAT_SPREAD) > FLAT_SPREAD);
}

size_t gh_count_transparent(const gh_run *run, const gh_image *image, const uint8_t *mask)
{
    size_t count = 0;
    bool floats = image->format == GH_PIXELS_FLOAT;
    if (gh_run_profile(run).ignore_alpha || (!floats && gh_image_is_opaque(image)))
        return 0;
    for (size_t i = 0; i < gh_image_pixel_count(image); i++) {
        double alpha = floats ? 65535.0 * ((const float *)image->pixels)[4 * i + 3] : gh_image_sample(image, 4 * i + 3);
        count += alpha < LEAST_OPAQUE && !(mask && mask[i]);
    }
    return count;
}

/* A tone map would hide these, as black or white. */
static size_t count_not_finite(const gh_image *image, const uint8_t *mask)
{
    size_t count = 0;
    for (size_t i = 0; image->format == GH_PIXELS_FLOAT && i < gh_image_pixel_count(image); i++) {
        const float *pixel = (const float *)image->pixels + 4 * i;
        count += !(isfinite(pixel[0]) && isfinite(pixel[1]) && isfinite(pixel[2])) && !(mask && mask[i]);
    }
    return count;
}

/* Applies the tone curve that the reference will have. */
static gh_image *tone_mapped(const gh_verify_input *input, const gh_image *light, gh_error *err)
{
    gh_frame_variant variant;
    gh_image *image = NULL;
    if (gh_variant_open(&variant, input->frame, input->profile, err))
        image = gh_tone_mapped(input->renderer, &variant.frame, light, err);
    gh_variant_close(&variant);
    return image;
}

/* The image itself if it will do; otherwise a copy, which *made then owns. */
static const gh_image *as_opaque_bytes(const gh_image *image, gh_image **made, gh_error *err)
{
    if (image->format == GH_PIXELS_8 && gh_image_is_opaque(image))
        return image;
    return *made = gh_image_without_alpha(image, GH_PIXELS_8, err);
}

static void add_note(json_t **result, const gh_image *image, const char *key, const char *field)
{
    const char *note = gh_image_text(image, key);
    if (!note)
        return;
    gh_json_set(result, field, gh_json_string(note));
    gh_result_add(result, "details", "%s: %s", key, note);
}

void gh_tell_notes(json_t **result, const gh_image *image)
{
    add_note(result, image, "API", "api");
    add_note(result, image, "Device", "device");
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
static json_t *wrong_source(const char *name, const gh_image *image, const char *key, const char *required, bool *wrong)
{
    const char *note = gh_image_text(image, key);
    *wrong = required && !(note && contains(note, required));
    if (!*wrong)
        return NULL;
    return note
               ? gh_result_make(name, GH_STATUS_FAILED, "its %s is \"%s\", but \"%s\" is required", key, note, required)
               : gh_result_make(name, GH_STATUS_FAILED, "it does not record its %s, but \"%s\" is required", key,
                                required);
}

json_t *gh_source_refusal(const gh_options *options, const char *name, const gh_image *image, bool *refused)
{
    json_t *result = wrong_source(name, image, "API", options->required_api, refused);
    return *refused ? result : wrong_source(name, image, "Device", options->required_device, refused);
}

/* The failure of an image that cannot be judged at all; or NULL. */
static json_t *refusal(const gh_options *options, const gh_capture_to_judge *capture, bool *refused)
{
    gh_target target = capture->target;
    const gh_image *image = capture->image;
    json_t *result = gh_source_refusal(options, capture->name, image, refused);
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
    return gh_run_may_write(run, path, GH_FILE_ANY, err) && gh_profile_save(&diagnosis->profile, path, err);
}

static bool make_judgement(gh_run *run, const gh_capture_to_judge *capture, const gh_verify_input *input,
                           gh_judgement *out, gh_error *err)
{
    if (!gh_verify(&out->verification, input, err) ||
        !gh_measure_unchecked(&out->unchecked, input, &out->verification, err))
        return false;
    unsigned layers = gh_frame_layers(input->frame);
    run->layers_met |= layers;
    out->absent_layers = gh_named_layers(run) & ~layers;
    out->transparent = gh_count_transparent(run, capture->image, input->mask);
    out->not_finite = count_not_finite(capture->image, input->mask);
    out->blank = gh_is_blank(input->actual, out->verification.reference, input->mask);
    if (out->blank || capture->verdict_only || run->options.no_diagnosis)
        return true;
    return gh_diagnose(&out->diagnosis, input, &out->verification, &run->last_cause, err);
}

static bool verify_and_diagnose(gh_run *run, const gh_capture_to_judge *capture, const gh_verify_input *input,
                                json_t **result, gh_error *err)
{
    double start = gh_seconds_now();
    gh_judgement judgement = {0};
    bool done = make_judgement(run, capture, input, &judgement, err);
    if (done) {
        *result = gh_judgement_findings(capture, &judgement);
        gh_json_set(result, "milliseconds", json_real(1000 * (gh_seconds_now() - start)));
    }
    if (done && !capture->verdict_only) {
        gh_pair pair = {.name = capture->name,
                        .expected = input->baseline ? input->baseline : judgement.verification.reference,
                        .actual = input->actual,
                        .expected_path = capture->baseline ? capture->baseline->path : NULL,
                        .actual_path = capture->image_path,
                        .picture_path = capture->picture_path,
                        .always_picture = run->results.single};
        done = offer_profile(run, &judgement.diagnosis, result, err) &&
               (!gh_report_shows(run, &judgement.verification.comparison, *result) ||
                gh_find_ranges(&judgement.verification, input->renderer, err)) &&
               gh_draw_pictures(run, &pair, &judgement.verification.comparison, NULL, result, err);
    }
    gh_verification_free(&judgement.verification);
    return done;
}

static bool take_baseline(const gh_capture_to_judge *capture, gh_verify_input *input, gh_error *err)
{
    const gh_goldens *goldens = capture->baseline;
    if (!goldens)
        return true;
    input->baseline = goldens->images.items[0];
    input->other_baselines = (const gh_image *const *)goldens->images.items + 1;
    input->other_baseline_count = goldens->images.count - 1;
    input->same_device = goldens->same_device;
    gh_target target = capture->target;
    if (input->baseline->width != target.width || input->baseline->height != target.height)
        return gh_fail_in(err, goldens->path, "the baseline is %dx%d, but the shot is %dx%d", input->baseline->width,
                          input->baseline->height, target.width, target.height);
    return true;
}

static bool judge_frame(gh_run *run, const gh_capture_to_judge *capture, const gh_frame *frame, json_t **result,
                        gh_error *err)
{
    gh_arena arena = {0};
    gh_image *owned = NULL;
    gh_profile profile = gh_run_profile(run);
    gh_verify_input input = {.renderer = run->renderer, .frame = frame, .shot = capture->shot, .profile = &profile};
    if (capture->image->format == GH_PIXELS_FLOAT)
        input.actual = owned = tone_mapped(&input, capture->image, err);
    else
        input.actual = as_opaque_bytes(capture->image, &owned, err);
    gh_pair pair = {.name = capture->name, .expected = capture->image};
    bool done = input.actual && take_baseline(capture, &input, err) &&
                gh_mask_for(run, &pair, &arena, &input.mask, err) &&
                verify_and_diagnose(run, capture, &input, result, err);
    if (done && profile.name)
        gh_result_add_path(result, "profile", profile.name);
    gh_image_free(owned);
    gh_arena_free(&arena);
    return done;
}

static bool judge_shot_or_frame(gh_run *run, const gh_capture_to_judge *capture, json_t **result, gh_error *err)
{
    if (!gh_run_renderer(run, err))
        return false;
    if (!capture->shot)
        return judge_frame(run, capture, capture->frame, result, err);
    gh_frame built = {0};
    bool done = gh_compose_frame_for(run->renderer, &built, capture->shot, err) &&
                judge_frame(run, capture, &built, result, err);
    gh_frame_free(&built);
    return done;
}

json_t *gh_judge(gh_run *run, const gh_capture_to_judge *capture, gh_error *err)
{
    bool refused;
    json_t *result = refusal(&run->options, capture, &refused);
    fenv_t callers = gh_float_mode_enter();
    bool done = refused || judge_shot_or_frame(run, capture, &result, err);
    gh_float_mode_leave(&callers);
    gh_tell_notes(&result, capture->image);
    gh_result_add_path(&result, "baseline", capture->baseline ? capture->baseline->path : NULL);
    gh_result_add_path(&result, "actual", capture->image_path);
    if (!refused)
        return gh_result_if(done, result, err);
    /* A report cannot hold floating-point pixels. */
    const gh_image *shown = capture->image->format == GH_PIXELS_FLOAT ? NULL : capture->image;
    return gh_with_images(run, &(gh_pair){.name = capture->name, .actual = shown}, result, err);
}

/* The name that check would give the shot or the export; or NULL if it has none. */
static const char *golden_name(gh_arena *arena, const gh_capture_to_judge *capture)
{
    const gh_shot *shot = capture->shot;
    gh_shot_source source = {0};
    if (shot && shot->name) {
        source = gh_shot_source_at(arena, shot->scene->path);
        source.shot = gh_composed(arena, shot->name);
    }
    for (const char *const *file = shot ? NULL : capture->frame->files; file && *file; file++)
        if (gh_is_export(*file))
            source = gh_shot_source_at(arena, *file);
    return source.group && source.shot ? gh_path_join(arena, source.group, source.shot) : NULL;
}

/* --golden names an image, or a golden set that has one for the shot. */
static bool load_baseline(gh_run *run, gh_store *store, gh_surveyed_shot *shot, gh_goldens *goldens, gh_error *err)
{
    const char *path = run->options.baseline;
    if (!gh_path_is_folder(path))
        return gh_goldens_load_file(goldens, run, shot, path, err);
    if (!shot->name)
        return gh_fail_in(err, path, "is a golden set, which only has named shots; give the baseline's own file");
    if (!gh_store_open(store, path, false, err))
        return false;
    shot->entries = gh_manifest_find(&store->manifest, shot->name);
    gh_goldens_choose(goldens, run, shot);
    if (!gh_goldens_load(goldens, run, store, shot, err))
        return false;
    return goldens->state == GH_GOLDENS_READY || goldens->state == GH_GOLDENS_CHANGED ||
           gh_fail_in(err, goldens->path, "is not there; approve --from stores a baseline");
}

static json_t *judge_by_baseline(gh_run *run, gh_capture_to_judge capture, gh_error *err)
{
    gh_surveyed_shot shot = {.name = golden_name(&run->arena, &capture),
                             .shot = capture.shot,
                             .frame = capture.frame,
                             .image = capture.image};
    gh_store store = {0};
    gh_goldens goldens = {.device = ""};
    capture.baseline = &goldens;
    json_t *result = NULL;
    if (load_baseline(run, &store, &shot, &goldens, err))
        result = goldens.state == GH_GOLDENS_READY
                     ? gh_judge(run, &capture, err)
                     : gh_result_if(true, gh_changed_golden_failure(capture.name, goldens.path), err);
    if (result) {
        gh_tell_device(&goldens, &result);
        result = gh_result_if(true, result, err);
    }
    gh_goldens_close(&goldens);
    gh_store_close(&store);
    return result;
}

static bool judge_and_record(gh_run *run, gh_capture_to_judge capture, gh_error *err)
{
    if (capture.image->format != GH_PIXELS_FLOAT && !gh_image_check_still(capture.image, capture.name, err))
        return false;
    if (!run->results.records.count)
        gh_run_add_inputs(run, capture.shot ? capture.shot->scene->files : capture.frame->files);
    if (!gh_run_begin(run, &capture.name, 1, err))
        return false;
    if (!gh_run_takes(run, capture.name))
        return true;
    run->results.command = "judge";
    run->results.single = !run->results.records.count;
    capture.picture_path = run->options.output;
    if (capture.picture_path && !gh_run_may_write(run, capture.picture_path, GH_FILE_IMAGE, err))
        return false;
    json_t *result = run->options.baseline ? judge_by_baseline(run, capture, err) : gh_judge(run, &capture, err);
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
