#include "golden/run/findings.h"

#include "base/maths.h"

#include <stdio.h>

gh_tolerance gh_tolerance_of(const gh_limits *limits)
{
    bool given = limits->max_difference >= 0;
    gh_tolerance tolerance = {.gpu = limits->gpu,
                              .max_difference = given         ? (int)limits->max_difference
                                                : limits->gpu ? GH_GPU_ROUNDING
                                                              : 0,
                              .fixed = given};
    /* A limit on FLIP alone takes the place of the exact comparison, except for the alpha that FLIP cannot see. */
    tolerance.alpha_only = limits->max_flip >= 0 && !limits->tolerance_given && !given && limits->max_pixels < 0 &&
                           limits->max_percent < 0;
    return tolerance;
}

static size_t compared_pixels(const gh_comparison *comparison)
{
    return gh_comparison_size(comparison) - comparison->marked[GH_MARK_MASKED];
}

static double allowed_pixels(const gh_comparison *comparison, const gh_limits *limits)
{
    return limits->max_percent >= 0 ? floor((double)compared_pixels(comparison) * limits->max_percent / 100)
                                    : gh_max(limits->max_pixels, 0);
}

/* A pass means nothing when this share of the image, or more, was masked or invisible. */
enum { NEARLY_ALL_PERCENT = 99 };

static bool is_nearly_all(const gh_comparison *c, size_t pixels)
{
    return 100 * (uint64_t)pixels >= NEARLY_ALL_PERCENT * (uint64_t)gh_comparison_size(c);
}

/* Rounded down, so that a share which may pass is never told as one that may not. */
static double percent_of(const gh_comparison *c, size_t pixels)
{
    double percent = 100.0 * (double)pixels / (double)gh_comparison_size(c);
    return percent < 1 ? percent : floor(10 * percent) / 10;
}

typedef struct {
    char text[96];
} phrase;

/* The end of every summary; empty when the whole image was compared. */
static phrase left_out(const gh_comparison *c)
{
    phrase out = {""};
    size_t masked = c->marked[GH_MARK_MASKED];
    if (masked && c->invisible)
        snprintf(out.text, sizeof out.text, "; %.3g %% of the image is masked, and %.3g %% invisible",
                 percent_of(c, masked), percent_of(c, c->invisible));
    else if (masked || c->invisible)
        snprintf(out.text, sizeof out.text, "; %.3g %% of the image is %s", percent_of(c, masked + c->invisible),
                 masked ? "masked" : "invisible");
    return out;
}

static json_t *too_little_compared(const char *name, const gh_comparison *c)
{
    bool nothing = c->invisible == compared_pixels(c);
    const char *hint = c->invisible ? " (alpha 0 in both); --ignore-alpha declares that alpha means nothing" : "";
    json_t *result = gh_result_make(name, GH_STATUS_FAILED, "%s was compared%s%s",
                                    nothing ? "nothing" : "almost nothing", left_out(c).text, hint);
    gh_json_set(&result, "too_little_compared", json_true());
    return result;
}

static json_t *verdict_of(const char *name, const gh_comparison *c, const gh_flip_errors *flip, const gh_limits *limits)
{
    size_t failing = c->marked[GH_MARK_FAILING], compared = compared_pixels(c);
    int most = c->max_difference, worst = c->difference[gh_comparison_index(c, c->max_x, c->max_y)];
    phrase rest = left_out(c);
    if ((double)failing > allowed_pixels(c, limits))
        return gh_result_make(name, GH_STATUS_FAILED, "%zu of %zu pixels (%.3g %%) differ%s, by up to %d level%s%s",
                              failing, compared, 100.0 * (double)failing / (double)compared,
                              failing < c->differing ? " beyond the limits" : "", worst, gh_plural(worst), rest.text);
    if (flip && limits->max_flip >= 0 && flip->mean > limits->max_flip)
        return gh_result_make(name, GH_STATUS_FAILED, "the mean FLIP error is %.6f, over the limit of %g%s", flip->mean,
                              limits->max_flip, rest.text);
    if (is_nearly_all(c, c->marked[GH_MARK_MASKED] + c->invisible))
        return too_little_compared(name, c);
    if (c->differing)
        return gh_result_make(name, GH_STATUS_PASSED, "within the limits: %zu pixel%s differ%s, by up to %d level%s%s",
                              c->differing, gh_plural((double)c->differing), c->differing == 1 ? "s" : "", most,
                              gh_plural(most), rest.text);
    return gh_result_make(name, GH_STATUS_PASSED, "identical%s%s", c->marked[GH_MARK_MASKED] ? " outside the mask" : "",
                          rest.text);
}

static json_t *region_json(gh_region region)
{
    return json_pack("{si si si si sI}", "x", region.x, "y", region.y, "width", region.width, "height", region.height,
                     "pixels", (json_int_t)region.pixels);
}

void gh_add_figures(json_t **result, const gh_comparison *c)
{
    gh_json_set(result, "size", json_pack("[ii]", c->width, c->height));
    gh_json_set(result, "differing_pixels", json_integer((json_int_t)c->differing));
    gh_json_set(result, "failing_pixels", json_integer((json_int_t)c->marked[GH_MARK_FAILING]));
    gh_json_set(result, "masked_pixels", json_integer((json_int_t)c->marked[GH_MARK_MASKED]));
    gh_json_set(result, "max_difference", json_integer(c->max_difference));
    gh_json_set(result, "mean_difference", json_real(c->mean_difference));
    if (c->differing)
        gh_json_set(result, "max_at", json_pack("[ii]", c->max_x, c->max_y));
    if (!c->region_count)
        return;
    json_t *regions = json_array();
    for (size_t i = 0; i < c->region_count && i < GH_MOST_REGIONS; i++)
        gh_json_append(&regions, region_json(c->regions[i]));
    gh_json_set(result, "bounds", region_json(c->bounds));
    gh_json_set(result, "regions", regions);
}

void gh_add_causes(json_t **result, const gh_cause *causes, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        gh_json_append(&list, json_pack("{ss so}", "kind", causes[i].kind, "detail", gh_json_string(causes[i].detail)));
        gh_result_add(result, "details", "%s: %s", i ? "also" : "cause", causes[i].detail);
    }
    gh_json_set(result, "causes", list);
}

void gh_tell_regions(json_t **result, const gh_comparison *c)
{
    for (size_t i = 0; i < c->region_count && i < GH_MOST_REGIONS; i++) {
        const gh_region *r = &c->regions[i];
        gh_result_add(result, "details", "where: %dx%d at (%d, %d), %zu pixel%s", r->width, r->height, r->x, r->y,
                      r->pixels, gh_plural((double)r->pixels));
    }
    if (c->region_count > GH_MOST_REGIONS)
        gh_result_add(result, "details", "where: %zu places in all, within %dx%d at (%d, %d)", c->region_count,
                      c->bounds.width, c->bounds.height, c->bounds.x, c->bounds.y);
}

static void tell_places(json_t **result, const gh_comparison *c)
{
    gh_tell_regions(result, c);
    const uint8_t *a = c->expected + 4 * gh_comparison_index(c, c->max_x, c->max_y), *b = c->actual + (a - c->expected);
    if (c->differing)
        gh_result_add(result, "details", "worst: (%d, %d) is RGBA %d %d %d %d, expected %d %d %d %d", c->max_x,
                      c->max_y, b[0], b[1], b[2], b[3], a[0], a[1], a[2], a[3]);
}

void gh_tell_gpu_rules(json_t **result, const gh_comparison *c)
{
    size_t outliers = c->failing_by[GH_GPU_OUTLIER], biased = c->failing_by[GH_GPU_BIAS];
    if (c->failing_by[GH_GPU_SHIFT])
        gh_result_add(result, "details", "why: the picture has moved, in %zu of the %zu squares that can show it",
                      c->shift.moved, c->shift.squares);
    if (biased)
        gh_result_add(result, "details", "why: %zu pixel%s in an area that is too bright or too dark on average",
                      biased, biased == 1 ? " is" : "s are");
    if (outliers)
        gh_result_add(result, "details", "why: at %zu pixel%s, one picture has a colour that the other lacks nearby",
                      outliers, gh_plural((double)outliers));
}

static void add_limits(json_t **result, const gh_comparison *c, const gh_limits *limits, bool failed)
{
    gh_tolerance tolerance = gh_tolerance_of(limits);
    double allowed = allowed_pixels(c, limits);
    const char *kind = tolerance.gpu                                                     ? "gpu"
                       : tolerance.max_difference || allowed > 0 || tolerance.alpha_only ? "explicit"
                                                                                         : "exact";
    gh_json_set(result, "limits",
                json_pack("{ss so sI so}", "tolerance", kind, "max_difference",
                          tolerance.alpha_only ? json_null() : json_integer(tolerance.max_difference), "max_pixels",
                          (json_int_t)gh_min(allowed, 1e15), "max_flip",
                          limits->max_flip >= 0 ? json_real(limits->max_flip) : json_null()));
    if (!failed)
        return;
    const char *gpu = tolerance.gpu ? ", or what correct GPUs vary by at the pictures' contrast" : "";
    char flip[64] = "";
    if (limits->max_flip >= 0)
        snprintf(flip, sizeof flip, "; mean FLIP up to %g", limits->max_flip);
    gh_result_add(result, "details", "limits: %s (%s up to %d level%s%s; %.0f pixel%s may exceed that%s)", kind,
                  tolerance.alpha_only ? "alpha" : "a difference of", tolerance.max_difference,
                  gh_plural(tolerance.max_difference), gpu, allowed, gh_plural(allowed), flip);
}

json_t *gh_findings(const char *name, const gh_comparison *comparison, const gh_flip_errors *flip,
                    const gh_limits *limits)
{
    json_t *result = verdict_of(name, comparison, flip, limits);
    bool failed = gh_result_fails(result);
    gh_add_figures(&result, comparison);
    gh_json_set(&result, "invisible_pixels", json_integer((json_int_t)comparison->invisible));
    gh_cause cause;
    gh_add_causes(&result, &cause, failed && comparison->differing && gh_recognise(comparison, &cause));
    if (failed) {
        gh_tell_gpu_rules(&result, comparison);
        tell_places(&result, comparison);
    }
    if (flip) {
        gh_json_set(&result, "flip", json_pack("{sf sf sf}", "mean", flip->mean, "max", flip->max, "ppd", limits->ppd));
        gh_result_add(&result, "details", "FLIP: mean %.6f, max %.6f, at %.4g pixels per degree", flip->mean, flip->max,
                      limits->ppd);
    }
    if (failed && comparison->marked[GH_MARK_MASKED])
        gh_result_add(&result, "details", "masked: %zu pixels", comparison->marked[GH_MARK_MASKED]);
    add_limits(&result, comparison, limits, failed);
    return result;
}

json_t *gh_size_failure(const char *name, int width, int height, const gh_image *actual)
{
    json_t *result = gh_result_make(name, GH_STATUS_FAILED, "the sizes differ: expected %dx%d, actual %dx%d", width,
                                    height, actual->width, actual->height);
    gh_json_set(&result, "size", json_pack("[ii]", width, height));
    gh_json_set(&result, "actual_size", json_pack("[ii]", actual->width, actual->height));
    gh_json_set(&result, "causes", json_array());
    return result;
}
