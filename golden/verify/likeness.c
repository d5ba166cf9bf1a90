#include "golden/verify/likeness.h"

#include "golden/verify/drivers.h"
#include "ref/shade/renderer.h"

#include <stdlib.h>

typedef struct {
    gh_renderer *renderer;
    gh_binned_frame *binned;
    gh_frame_variant *variant;
    const gh_image *like;
    gh_image *scratch;
} trial;

/* How far apart two rows of RGBA pixels are. */
typedef uint64_t row_distance(const uint8_t *a, const uint8_t *b, int width);

/* By the steps between neighbours, so that a fault of colour hardly counts. */
static uint64_t distance_in_detail(const uint8_t *a, const uint8_t *b, int width)
{
    uint64_t sum = 0;
    for (int i = 0; i < 4 * (width - 1); i++)
        sum += (unsigned)abs(a[i + 4] - a[i] - (b[i + 4] - b[i]));
    return sum;
}

/* Rounding does not count, and a moved edge counts no more than 16 levels do. */
static uint64_t distance_in_color(const uint8_t *a, const uint8_t *b, int width)
{
    uint64_t sum = 0;
    for (int i = 0; i < 4 * width; i++)
        sum += (unsigned)gh_min_int(gh_max_int(abs(a[i] - b[i]) - 1, 0), 16);
    return sum;
}

size_t gh_tile_step(const gh_binned_frame *binned)
{
    size_t tiles = gh_bins_tile_count(&binned->bins), step = tiles > 400 ? 13 : tiles > 60 ? 7 : 1;
    return step + (size_t)(binned->bins.columns % (int)step == 0 && step > 1);
}

/* Draws every `step`th tile as the variant now is, and measures how far those are from the image. */
static uint64_t distance_of(const trial *self, size_t step, row_distance *distance)
{
    const gh_bins *bins = &self->binned->bins;
    gh_draw_binned_tiles(self->renderer, self->binned, step, self->scratch);
    uint64_t sum = 0;
    for (size_t tile = 0; tile < gh_bins_tile_count(bins); tile += step) {
        gh_rectangle area = gh_tile_rectangle(bins, tile);
        for (int y = area.top; y <= area.bottom; y++)
            sum += distance(gh_image_at(self->scratch, area.left, y), gh_image_at(self->like, area.left, y),
                            area.right - area.left + 1);
    }
    return sum;
}

/* The bounds allow every degree. The nearest one leaves fewer pixels to bound, and less noise around a fault. */
static void choose_anisotropy(const trial *self)
{
    gh_frame_variant *variant = self->variant;
    uint64_t least = UINT64_MAX;
    for (int degree = 1; degree <= 16; degree *= 4) {
        variant->frame.conventions.anisotropy = variant->lit.conventions.anisotropy = degree;
        uint64_t apart = distance_of(self, gh_tile_step(self->binned), distance_in_detail);
        variant->anisotropy = apart < least ? degree : variant->anisotropy;
        least = apart < least ? apart : least;
    }
    variant->frame.conventions.anisotropy = variant->lit.conventions.anisotropy = variant->anisotropy;
}

/* All patterns reach the same pixels, so the bins serve each. */
static void choose_pattern(const trial *self)
{
    const gh_sample_pattern *best = NULL, **drawn = &self->binned->bins.target.pattern;
    uint64_t least = UINT64_MAX;
    /* The first two tries find which way up the rows run, and the others find the driver. */
    for (int i = 0; i <= GH_DRIVERS; i++) {
        int rows_up = i < 2 ? i : best == gh_driver_with(best)->patterns[1];
        *drawn = gh_drivers[gh_max_int(i - 1, 0)].patterns[rows_up];
        uint64_t apart = distance_of(self, gh_tile_step(self->binned), distance_in_detail);
        best = apart < least ? *drawn : best;
        least = apart < least ? apart : least;
    }
    *drawn = self->variant->frame.target.pattern = self->variant->pattern = best;
}

/* An engine may have the tone curve in its materials, or in a pass of its own. */
static void choose_blend_space(const trial *self)
{
    uint64_t apart[2];
    for (int other = 0; other < 2; other++) {
        self->variant->in_other_space = other;
        gh_variant_reset(self->variant);
        apart[other] = distance_of(self, gh_tile_step(self->binned), distance_in_color);
    }
    self->variant->in_other_space = apart[1] < apart[0];
    gh_variant_reset(self->variant);
}

/* Babylon.js prefilters a cube with anisotropy on, and llvmpipe's filter then blurs it. */
static void choose_cubes(const trial *self)
{
    uint64_t apart[2];
    for (int soft = 0; soft < 2; soft++) {
        self->variant->frame.conventions.soft_cubes = soft;
        apart[soft] = distance_of(self, 1, distance_in_detail);
    }
    self->variant->frame.conventions.soft_cubes = self->variant->soft_cubes = apart[1] < apart[0];
}

static void match_gpu_choices(const trial *self)
{
    const gh_frame_variant *variant = self->variant;
    const gh_frame *frame = &variant->frame;
    if (frame->conventions.anisotropy)
        choose_anisotropy(self);
    if (frame->target.samples > 1)
        choose_pattern(self);
    if (variant->per_vertex)
        return;
    if (variant->profile->choice[GH_OTHER_BLEND_SPACE] && variant->original->linear)
        choose_blend_space(self);
    if (frame->conventions.environment == GH_AS_BABYLON && frame->conventions.anisotropy &&
        (frame->environment.map || frame->skybox.map))
        choose_cubes(self);
}

gh_image *gh_variant_draw(gh_frame_variant *variant, gh_renderer *renderer, gh_binned_frame *binned,
                          const gh_image *like, gh_error *err)
{
    gh_render_params params;
    if (!gh_variant_params(variant, false, &params, err) || !gh_bin_frame(renderer, binned, &params, err))
        return NULL;
    gh_image *image = gh_image_allocate(params.lattice.target.width, params.lattice.target.height, GH_PIXELS_8, err);
    if (!image)
        return NULL;
    if (like)
        match_gpu_choices(&(trial){renderer, binned, variant, like, image});
    gh_draw_binned(renderer, binned, image);
    return image;
}
