/* A verification and its diagnosis, put into words and figures. */
#include "base/names.h"
#include "golden/run/findings.h"
#include "golden/run/judge.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 3 };

/* The failing pixels of one object in one layer. */
typedef struct {
    const char *layer, *object;
    size_t pixels, worst;
    int excess;
    int left, top, right, bottom; /* the last two are one past the pixels */
    int64_t change[3], distance;  /* sums of the differences in each channel, and of the largest in each pixel */
} failing_object;

static int excess_at(const gh_verification *verification, size_t index)
{
    gh_violation violation = verification->violations[index];
    int actual = verification->comparison.actual[4 * index + violation.channel];
    return gh_max_int(actual - violation.high, violation.low - actual);
}

static int by_name(const void *a, const void *b)
{
    const failing_object *first = a, *second = b;
    int order = strcmp(first->layer, second->layer);
    order = order ? order : strcmp(first->object, second->object);
    return order ? order : GH_ORDER(first->worst, second->worst);
}

static int by_size(const void *a, const void *b)
{
    int order = GH_ORDER(((const failing_object *)b)->pixels, ((const failing_object *)a)->pixels);
    return order ? order : by_name(a, b);
}

static void join(failing_object *to, failing_object part)
{
    if (!to->pixels || part.excess > to->excess) {
        to->worst = part.worst;
        to->excess = part.excess;
    }
    to->left = to->pixels ? gh_min_int(to->left, part.left) : part.left;
    to->top = to->pixels ? gh_min_int(to->top, part.top) : part.top;
    to->right = gh_max_int(to->right, part.right);
    to->bottom = gh_max_int(to->bottom, part.bottom);
    to->pixels += part.pixels;
    to->distance += part.distance;
    for (int c = 0; c < 3; c++)
        to->change[c] += part.change[c];
}

/* The largest first. `all` has room for every item and the background. */
static size_t list_failing_objects(const gh_verification *verification, failing_object *all)
{
    for (size_t i = 0, width = (size_t)verification->comparison.width;
         i < gh_comparison_size(&verification->comparison); i++) {
        if (verification->comparison.marks[i] != GH_MARK_FAILING)
            continue;
        int x = (int)(i % width), y = (int)(i / width);
        const uint8_t *is = verification->comparison.actual + 4 * i, *was = verification->comparison.expected + 4 * i;
        join(&all[verification->violations[i].item + 1],
             (failing_object){.pixels = 1,
                              .worst = i,
                              .excess = excess_at(verification, i),
                              .left = x,
                              .top = y,
                              .right = x + 1,
                              .bottom = y + 1,
                              .change = {is[0] - was[0], is[1] - was[1], is[2] - was[2]},
                              .distance = verification->comparison.difference[i]});
    }
    size_t items = 0, count = 0;
    for (size_t i = 0; i <= verification->binned->item_count; i++) {
        const gh_source *source = i ? gh_source_of(&verification->binned->job, i - 1) : NULL;
        all[i].layer = gh_layer_names[source ? source->draw->layer : GH_LAYER_SKY];
        all[i].object = !source ? "background" : source->instance->name ? source->instance->name : "";
        if (all[i].pixels)
            all[items++] = all[i];
    }
    gh_sort(all, items, sizeof *all, by_name);
    for (size_t i = 0; i < items; i++) {
        if (count && all[i].layer == all[count - 1].layer && strcmp(all[i].object, all[count - 1].object) == 0)
            join(&all[count - 1], all[i]);
        else
            all[count++] = all[i];
    }
    gh_sort(all, count, sizeof *all, by_size);
    return count;
}

static json_t *tell_failing_object(json_t **result, const gh_verification *verification, failing_object who)
{
    gh_violation violation = verification->violations[who.worst];
    const char *channel = GH_NAMES("red", "green", "blue")[violation.channel];
    size_t width = (size_t)verification->comparison.width;
    int x = (int)(who.worst % width), y = (int)(who.worst / width),
        actual = verification->comparison.actual[4 * who.worst + violation.channel];
    gh_result_add(result, "details", "object: %s%sin layer %s, %zu pixel%s; at (%d, %d) %s is %d, allowed %d to %d%s",
                  who.object, *who.object ? " " : "", who.layer, who.pixels, gh_plural((double)who.pixels), x, y,
                  channel, actual, violation.low, violation.high, violation.on_average ? " on average" : "");
    return json_pack("{ss so sI s[ii] ss si s[ii] sb s{si si si si}}", "layer", who.layer, "object",
                     gh_json_string(who.object), "pixels", (json_int_t)who.pixels, "at", x, y, "channel", channel,
                     "actual", actual, "allowed", violation.low, violation.high, "on_average", violation.on_average,
                     "bounds", "x", who.left, "y", who.top, "width", who.right - who.left, "height",
                     who.bottom - who.top);
}

static void add_failing_objects(json_t **result, const gh_verification *verification, const failing_object *all,
                                size_t count)
{
    json_t *objects = all ? json_array() : NULL;
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        gh_json_append(&objects, tell_failing_object(result, verification, all[i]));
    if (count > MOST_NAMED)
        gh_result_add(result, "details", "object: %zu more", count - MOST_NAMED);
    gh_json_set(result, "objects", objects);
}

/* Adds such words as "; wall is darker by 14 levels", if they fit. */
static void describe_change(gh_cause *cause, const failing_object *who)
{
    double pixels = (double)who->pixels, distance = (double)who->distance / pixels;
    double red = (double)who->change[0] / pixels, green = (double)who->change[1] / pixels,
           blue = (double)who->change[2] / pixels;
    double lowest = gh_min(gh_min(red, green), blue), highest = gh_max(gh_max(red, green), blue);
    double largest = gh_max(-lowest, highest), mean = (red + green + blue) / 3;
    char how[64], words[sizeof cause->detail];
    if (largest < distance / 2)
        snprintf(how, sizeof how, "differs both ways, by %.0f levels", distance);
    else if (highest - lowest > largest / 2)
        snprintf(how, sizeof how, "is tinted by %+.0f %+.0f %+.0f levels", red, green, blue);
    else
        snprintf(how, sizeof how, "is %s by %.0f levels", mean > 0 ? "brighter" : "darker", fabs(mean));
    int length =
        snprintf(words, sizeof words, "%s; %s %s", cause->detail, *who->object ? who->object : who->layer, how);
    if (length > 0 && (size_t)length < sizeof words)
        memcpy(cause->detail, words, sizeof words);
}

static void add_unexplained(json_t **result, const gh_diagnosis *diagnosis)
{
    if (!diagnosis->knows_unexplained)
        return;
    gh_json_set(result, "unexplained_pixels", json_integer((json_int_t)diagnosis->unexplained));
    if (diagnosis->unexplained)
        gh_result_add(result, "details", "unexplained: %zu pixel%s would fail even so", diagnosis->unexplained,
                      gh_plural((double)diagnosis->unexplained));
}

static void add_diagnosis(json_t **result, const gh_judgement *judgement, const failing_object *objects, size_t count)
{
    const gh_diagnosis *diagnosis = &judgement->diagnosis;
    gh_diagnosis all = {0};
    if (judgement->blank)
        gh_add_cause(&all, "blank", GH_BLANK_CAUSE);
    if (judgement->transparent)
        gh_add_cause(&all, "alpha",
                     "the capture is not opaque; if the engine's alpha means nothing, give --ignore-alpha, or "
                     "\"ignore_alpha\": true in its profile");
    if (judgement->not_finite)
        gh_add_cause(&all, "nan", "a shader has written NaN or infinity");
    for (size_t i = 0; i < diagnosis->count; i++)
        gh_add_cause(&all, diagnosis->causes[i].kind, diagnosis->causes[i].detail);
    for (size_t i = 0; gh_is_unknown(&all) && i < count && i < MOST_NAMED; i++)
        describe_change(all.causes, &objects[i]);
    gh_add_causes(result, all.causes, all.count);
    add_unexplained(result, diagnosis);
    if (!diagnosis->has_profile)
        return;
    json_t *suggested = gh_profile_json(&diagnosis->profile, NULL);
    gh_json_set(result, "suggested_profile", suggested);
    if (diagnosis->shipped) {
        gh_json_set(result, "matching_profile", json_string(diagnosis->shipped));
        gh_result_add(result, "details", "hint: it passes with --profile %s", diagnosis->shipped);
    }
}

static void add_statistics(json_t **result, const gh_scatter *scatter)
{
    if (!scatter->measured)
        return;
    gh_json_set(result, "statistics",
                json_pack("{so so so}", "density", gh_json_number(scatter->density), "lean",
                          gh_json_number(scatter->lean), "expected_lean", gh_json_number(scatter->expected_lean)));
}

/* Such as "; 12 % masked, 3 % too loosely bounded to fail". */
static const char *unchecked_in_words(gh_arena *arena, gh_unchecked unchecked)
{
    const double shares[] = {unchecked.masked, unchecked.ignored, unchecked.loose};
    static const char *const words[] = {"masked", "ignored", "too loosely bounded to fail"};
    gh_buffer text = {.arena = arena};
    for (size_t i = 0; i < GH_COUNT(shares); i++) {
        if (shares[i] <= 0)
            continue;
        gh_buffer_text(&text, text.bytes.count ? ", " : "; ");
        gh_buffer_format(&text, "%s%.0f %% %s", shares[i] < 0.005 ? "under " : "", gh_max(100 * shares[i], 1),
                         words[i]);
    }
    return text.bytes.count ? gh_buffer_string(&text) : "; nothing masked, ignored or loosely bounded";
}

static const char *class_of(const gh_judgement *judgement)
{
    return gh_conventions[GH_GPU_CLASS].choices[judgement->verification.variant.profile->choice[GH_GPU_CLASS]];
}

/* NULL if it passes. */
static const char *reason_to_fail(gh_arena *arena, const gh_capture_to_judge *capture, const gh_judgement *judgement)
{
    const gh_comparison *c = &judgement->verification.comparison;
    size_t failing = c->marked[GH_MARK_FAILING], size = gh_comparison_size(c);
    if (judgement->blank)
        return "it is blank";
    if (judgement->transparent)
        return gh_arena_format(arena, "%zu of its %zu pixels are transparent where the reference is opaque",
                               judgement->transparent, size);
    if (judgement->not_finite)
        return gh_arena_format(arena, "%zu of its %zu pixels are not finite", judgement->not_finite, size);
    if (failing && capture->baseline)
        return gh_arena_format(arena, "%zu of its %zu pixels differ from the baseline by more than %s", failing, size,
                               capture->baseline->same_device ? "rounding" : "correct GPUs do");
    if (failing)
        return gh_arena_format(arena, "no correct GPU would draw %zu of its %zu pixels (%s class)", failing, size,
                               class_of(judgement));
    if (*judgement->verification.scatter.complaint)
        return "a layer's statistics are wrong";
    if (gh_unchecked_total(judgement->unchecked) >= GH_NEARLY_ALL)
        return "next to nothing was judged";
    if (judgement->absent_layers && !capture->one_of_many)
        return gh_arena_format(arena, "the options name the layer %s, which is not in this frame",
                               gh_layer_names[__builtin_ctz(judgement->absent_layers)]);
    return NULL;
}

static json_t *verdict_of(const gh_capture_to_judge *capture, const gh_judgement *judgement)
{
    const gh_comparison *c = &judgement->verification.comparison;
    gh_arena arena = {0};
    const char *reason = reason_to_fail(&arena, capture, judgement);
    const char *unchecked = unchecked_in_words(&arena, judgement->unchecked);
    json_t *result;
    if (arena.exhausted)
        result = NULL;
    else if (reason)
        result = gh_result_make(capture->name, GH_STATUS_FAILED, "%s%s", reason, unchecked);
    else if (!c->differing)
        result = gh_result_make(capture->name, GH_STATUS_PASSED, "identical to the %s%s%s",
                                capture->baseline ? "baseline" : "reference",
                                c->marked[GH_MARK_MASKED] ? " where it was judged" : "", unchecked);
    else
        result = gh_result_make(capture->name, GH_STATUS_PASSED,
                                "a correct GPU could draw this (%s class); %zu pixel%s, by up to %d level%s%s",
                                class_of(judgement), c->differing, c->differing == 1 ? " differs" : "s differ",
                                c->max_difference, gh_plural(c->max_difference), unchecked);
    gh_arena_free(&arena);
    return result;
}

json_t *gh_judgement_findings(const gh_capture_to_judge *capture, const gh_judgement *judgement)
{
    const gh_verification *verification = &judgement->verification;
    gh_unchecked unchecked = judgement->unchecked;
    json_t *result = verdict_of(capture, judgement);
    gh_add_figures(&result, &verification->comparison);
    gh_json_set(
        &result, "unchecked",
        json_pack("{sf sf sf}", "masked", unchecked.masked, "ignored", unchecked.ignored, "loose", unchecked.loose));
    gh_json_set(&result, "gpu_class", json_string(class_of(judgement)));
    gh_arena arena = {0};
    failing_object *objects = GH_NEW(&arena, failing_object, verification->binned->item_count + 1);
    size_t count =
        objects && verification->comparison.marked[GH_MARK_FAILING] ? list_failing_objects(verification, objects) : 0;
    add_diagnosis(&result, judgement, objects, count);
    add_failing_objects(&result, verification, objects, count);
    gh_arena_free(&arena);
    gh_tell_gpu_rules(&result, &verification->comparison);
    gh_tell_regions(&result, &verification->comparison);
    add_statistics(&result, &verification->scatter);
    return result;
}
