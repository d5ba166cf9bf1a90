/* Animations are compared frame by frame, each under the run's limits. The result shows one of the frames. */
#include "golden/run/diff.h"

#include "image/apng_read.h"

typedef struct {
    gh_apng files[2];
    gh_image *images[2];
    gh_error errors[2];
} decoding;

/* The first frame that fails, or else the one that differs most. */
typedef struct {
    gh_image *images[2];
    size_t frame, failures;
    json_int_t differing;
    bool blank; /* too little of that frame is visible to compare */
} outcome;

static void decode_one(void *context, size_t side, int worker)
{
    (void)worker;
    decoding *self = context;
    self->images[side] = gh_apng_next(&self->files[side], &self->errors[side]);
}

/* A frame may be clear in both animations, so long as some other frame is not. */
static bool is_blank(const json_t *result)
{
    return json_is_true(json_object_get(result, "too_little_compared"));
}

static gh_pair with_images(gh_pair pair, gh_image *const images[2])
{
    pair.expected = images[0];
    pair.actual = images[1];
    return pair;
}

/* Writes no picture, to a file or to the report. */
static json_t *examine_quietly(gh_run *run, gh_pair pair, gh_error *err)
{
    const char *report = run->options.report;
    run->options.report = pair.picture_path = NULL;
    json_t *result = gh_examine(run, &pair, err);
    run->options.report = report;
    return result;
}

static bool compare_next(gh_run *run, const gh_pair *pair, decoding *both, outcome *out, gh_error *err)
{
    size_t frame = both->files[0].next;
    gh_pool_run(gh_run_pool_at_hand(run), decode_one, both, 2);
    json_t *result = NULL;
    if (both->images[0] && both->images[1])
        result = examine_quietly(run, with_images(*pair, both->images), err);
    else
        *err = both->errors[both->images[0] != NULL];
    json_int_t differing = json_integer_value(json_object_get(result, "differing_pixels"));
    bool blank = is_blank(result), fails = !gh_result_passes(result) && !blank;
    bool says_more = !blank && (fails || out->blank || differing > out->differing);
    bool is_shown = !out->failures && (frame == 0 || says_more);
    for (int side = 0; side < 2; side++) {
        gh_image_free(is_shown ? out->images[side] : both->images[side]);
        out->images[side] = is_shown ? both->images[side] : out->images[side];
    }
    if (is_shown) {
        out->frame = frame;
        out->differing = differing;
        out->blank = blank;
    }
    out->failures += fails;
    bool done = result;
    json_decref(result);
    return done;
}

/* How the two differ other than in their pixels, or NULL. */
static const char *other_difference(gh_arena *arena, const gh_apng *a, const gh_apng *b)
{
    if (a->frames.count != b->frames.count)
        return gh_arena_format(arena, "the frame counts differ: expected %zu, actual %zu", a->frames.count,
                               b->frames.count);
    if (!a->default_image->animated || !b->default_image->animated)
        return NULL;
    for (size_t i = 0; i < a->frames.count; i++) {
        const gh_apng_frame *x = &a->frames.items[i], *y = &b->frames.items[i];
        if (x->delay_numerator * y->delay_denominator != y->delay_numerator * x->delay_denominator)
            return gh_arena_format(arena, "the timing differs: frame %zu lasts %u/%u s, expected %u/%u s", i,
                                   y->delay_numerator, y->delay_denominator, x->delay_numerator, x->delay_denominator);
    }
    if (a->plays != b->plays)
        return gh_arena_format(arena, "the timing differs: the play count is %u, expected %u (0 is for ever)", b->plays,
                               a->plays);
    return NULL;
}

static void set_summary(json_t **result, const char *summary)
{
    gh_json_set(result, "summary", summary ? gh_json_string(summary) : NULL);
}

static json_t *result_of_frames(gh_run *run, const gh_pair *pair, size_t count, const outcome *found, gh_arena *arena,
                                gh_error *err)
{
    gh_pair shown = with_images(*pair, found->images);
    json_t *result = gh_examine(run, &shown, err);
    if (!result)
        return NULL;
    const char *summary = gh_result_text(result, "summary");
    set_summary(&result, found->failures || found->differing
                             ? gh_arena_format(arena, "frame %zu: %s", found->frame, summary)
                             : gh_arena_format(arena, "%s, in all %zu frames", summary, count));
    gh_json_set(&result, "frames", json_integer((json_int_t)count));
    gh_json_set(&result, "frame", json_integer((json_int_t)found->frame));
    gh_json_set(&result, "failing_frames", json_integer((json_int_t)found->failures));
    if (found->failures)
        gh_result_add(&result, "details", "frames: %zu of %zu fail; the first of them is frame %zu, counting from 0",
                      found->failures, count, found->frame);
    return gh_result_if(true, result, err);
}

/* A default image that is no frame is compared last. Takes over the result of the frames. */
static json_t *with_default_images(gh_run *run, const gh_pair *pair, json_t *result, gh_arena *arena, gh_error *err)
{
    json_t *trial = examine_quietly(run, *pair, err);
    bool examined = trial, agree = gh_result_passes(trial) || is_blank(trial);
    json_decref(trial);
    if (agree)
        return result;
    json_decref(result);
    result = examined ? gh_examine(run, pair, err) : NULL;
    if (!result)
        return NULL;
    set_summary(&result, gh_arena_format(arena, "the default image: %s", gh_result_text(result, "summary")));
    return gh_result_if(true, result, err);
}

/* Fails a result, and keeps what it said of the pixels as a detail. */
static json_t *failed_for(const char *reason, const gh_run *run, const gh_pair *pair, json_t *result, gh_error *err)
{
    bool passed = gh_result_passes(result);
    gh_result_add(&result, "details", "pixels: %s", gh_result_text(result, "summary"));
    set_summary(&result, reason);
    if (!passed)
        return gh_result_if(true, result, err);
    gh_json_set(&result, "status", json_string(gh_status_names[GH_STATUS_FAILED]));
    gh_json_set(&result, "pass", json_false());
    gh_result_add_path(&result, "expected", pair->expected_path);
    gh_result_add_path(&result, "actual", pair->actual_path);
    bool has_pictures = json_object_get(json_object_get(result, "images"), "difference");
    return has_pictures ? result : gh_with_images(run, pair, result, err);
}

static json_t *compare(gh_run *run, const gh_pair *pair, decoding *both, gh_arena *arena, gh_error *err)
{
    const gh_apng *a = &both->files[0], *b = &both->files[1];
    size_t count = a->frames.count < b->frames.count ? a->frames.count : b->frames.count;
    outcome found = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = compare_next(run, pair, both, &found, err);
    json_t *result = done ? result_of_frames(run, pair, count, &found, arena, err) : NULL;
    gh_image_free(found.images[0]);
    gh_image_free(found.images[1]);
    if (gh_result_passes(result) && (a->hides_default || b->hides_default))
        result = with_default_images(run, pair, result, arena, err);
    const char *reason = other_difference(arena, a, b);
    if (result && reason)
        result = failed_for(reason, run, pair, result, err);
    return gh_result_if(result && (!arena->exhausted || gh_fail_memory(err)), result, err);
}

json_t *gh_diff_animations(gh_run *run, const gh_pair *pair, gh_error *err)
{
    gh_arena arena = {0};
    decoding both = {0};
    json_t *result = NULL;
    if (gh_apng_open(&both.files[0], pair->expected_path, pair->expected, err) &&
        gh_apng_open(&both.files[1], pair->actual_path, pair->actual, err))
        result = compare(run, pair, &both, &arena, err);
    gh_apng_close(&both.files[0]);
    gh_apng_close(&both.files[1]);
    gh_arena_free(&arena);
    return result;
}
