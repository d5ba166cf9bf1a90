/* The pixels that a comparison ignores: the light parts of a mask image, and rectangles. */
#include "golden/run/run.h"

#include "base/loose_path.h"
#include "base/maths.h"
#include "image/image_load.h"

#include <string.h>

static bool apply_image(const char *path, const gh_image *like, uint8_t *mask, gh_error *err)
{
    gh_image *image = gh_image_load_still(path, err);
    if (!image)
        return false;
    bool fits = (image->width == like->width && image->height == like->height) ||
                gh_fail_in(err, path, "the mask is %dx%d, but the images are %dx%d", image->width, image->height,
                           like->width, like->height);
    for (size_t i = 0; fits && i < gh_image_pixel_count(image); i++) {
        unsigned any_color =
            gh_image_sample(image, 4 * i) | gh_image_sample(image, 4 * i + 1) | gh_image_sample(image, 4 * i + 2);
        mask[i] |= (any_color & gh_image_sample(image, 4 * i + 3)) >> 15 != 0;
    }
    gh_image_free(image);
    return fits;
}

/* In a folder of masks, an image's is the PNG of its own name, if there is one. */
static const char *mask_path(const char *mask, const char *name, gh_arena *arena)
{
    if (!mask || !gh_path_is_folder(mask))
        return mask;
    const char *path = gh_path_join_existing(arena, mask, gh_arena_format(arena, "%s.png", name));
    if (path && !gh_path_exists(path) && gh_is_image_name(name)) {
        const char *file = gh_arena_format(arena, "%.*s.png", (int)(gh_path_extension(name) - name), name);
        path = gh_path_join_existing(arena, mask, file);
    }
    return path && gh_path_exists(path) ? path : NULL;
}

static void apply_box(const gh_region *box, const gh_image *like, uint8_t *mask)
{
    int width = gh_min_int(box->width, like->width - box->x);
    for (int y = box->y; y < gh_min_int(box->y + box->height, like->height) && width > 0; y++)
        memset(mask + (size_t)y * (size_t)like->width + box->x, 1, (size_t)width);
}

bool gh_mask_for(const gh_run *run, const gh_pair *pair, gh_arena *arena, const uint8_t **mask, gh_error *err)
{
    const gh_options *options = &run->options;
    const gh_image *like = pair->expected;
    const char *paths[] = {mask_path(options->mask, pair->name, arena),
                           mask_path(options->profile.mask, pair->name, arena)};
    bool any = paths[0] || paths[1] || options->ignored.count || options->profile.boxes.count;
    uint8_t *made = any ? GH_NEW(arena, uint8_t, gh_image_pixel_count(like)) : NULL;
    *mask = made;
    if (!made)
        return !arena->exhausted || gh_fail_memory(err);
    for (size_t i = 0; i < GH_COUNT(paths); i++)
        if (paths[i] && !apply_image(paths[i], like, made, err))
            return false;
    GH_EACH (box, options->ignored)
        apply_box(box, like, made);
    GH_EACH (box, options->profile.boxes)
        apply_box(box, like, made);
    return true;
}
