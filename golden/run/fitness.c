/* The captures that approve refuses, since they show an accident and not the shot. */
#include "golden/run/approval.h"
#include "golden/run/judge.h"

/* Whether the colour under alpha 0 varies. A cleared background is one colour, and a picture is not. */
static bool hides_a_picture(const gh_image *image)
{
    const size_t none = SIZE_MAX;
    size_t first = none;
    for (size_t i = 0; i < 4 * gh_image_pixel_count(image); i += 4) {
        if (gh_image_sample(image, i + 3))
            continue;
        first = first == none ? i : first;
        for (size_t c = 0; c < 3; c++)
            if (gh_image_sample(image, i + c) != gh_image_sample(image, first + c))
                return true;
    }
    return false;
}

static bool is_nearly_all_unseen(const gh_run *run, const gh_image *image, const uint8_t *mask)
{
    size_t unseen = 0, size = gh_image_pixel_count(image);
    for (size_t i = 0; i < size; i++)
        unseen += (mask && mask[i]) || (!run->options.ignore_alpha && !gh_image_sample(image, 4 * i + 3));
    return (double)unseen >= GH_NEARLY_ALL * (double)size;
}

/* With no scene, only the last golden can say what a shot is meant to be like, and --replace overrules it. */
static bool check_screenshot(const gh_run *run, const gh_surveyed_shot *shot, const gh_image *golden,
                             const uint8_t *mask, gh_error *err)
{
    const gh_image *image = shot->image;
    if (is_nearly_all_unseen(run, image, mask))
        return gh_fail_in(err, shot->image_path,
                          "is nearly all transparent or masked, so nothing could be compared; if the engine's alpha "
                          "means nothing, give --ignore-alpha");
    if (run->options.replace)
        return true;
    bool newly_clear = golden && !gh_count_transparent(run, golden, NULL);
    if (gh_count_transparent(run, image, mask) &&
        (newly_clear || (hides_a_picture(image) && !(golden && hides_a_picture(golden)))))
        return gh_fail_in(
            err, shot->image_path,
            "is not opaque; if the engine's alpha means nothing, give --ignore-alpha, and if it is meant, "
            "--replace");
    bool fits = golden && golden->width == image->width && golden->height == image->height;
    if (gh_is_blank(image, fits ? golden : NULL, mask))
        return gh_fail_in(err, shot->image_path,
                          "is blank, one colour all over; capture it again, or give --replace if that is meant");
    return true;
}

static bool check_baseline(gh_run *run, const gh_surveyed_shot *shot, const uint8_t *mask, gh_error *err)
{
    const gh_image *image = shot->image;
    if (gh_count_transparent(run, image, mask))
        return gh_fail_in(err, shot->image_path,
                          "is not opaque; if the engine's alpha means nothing, give --ignore-alpha");
    if (!gh_is_blank(image, NULL, mask))
        return true;
    gh_image *reference = gh_draw_surveyed(run, shot, err);
    if (!reference)
        return false;
    bool blank = gh_is_blank(image, reference, mask);
    gh_image_free(reference);
    return !blank ||
           gh_fail_in(err, shot->image_path, "is blank, one colour all over, and the shot is not; capture it again");
}

bool gh_check_capture(gh_run *run, const gh_surveyed_shot *shot, const gh_goldens *goldens, gh_error *err)
{
    const gh_image *image = shot->image;
    if (shot->source && (image->width != shot->target.width || image->height != shot->target.height))
        return gh_fail_in(err, shot->image_path, "is %dx%d, but the shot is %dx%d%s", image->width, image->height,
                          shot->target.width, shot->target.height, shot->shot ? "; if that is meant, give --size" : "");
    const gh_image *golden =
        goldens->state == GH_GOLDENS_READY && goldens->images.count ? goldens->images.items[0] : NULL;
    gh_arena arena = {0};
    const uint8_t *mask;
    bool fit = gh_mask_for(run, &(gh_pair){.name = shot->name, .expected = image}, &arena, &mask, err) &&
               (shot->source ? check_baseline(run, shot, mask, err) : check_screenshot(run, shot, golden, mask, err));
    gh_arena_free(&arena);
    return fit;
}
