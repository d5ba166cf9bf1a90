/* Each mirror is the frame once more, from under its plane: sharp for puddles, and in streaks for a wet road. */
#include "ref/shade/mirror_maps.h"

#include "base/cpu.h"
#include "ref/frame/weathering.h"

#include <stdlib.h>

GH_SIMD_TABLE(gh_kernels);

enum { ALIGNMENT = 64, STRIP = 32 };

/* The ground itself must not show in its mirror. */
#define CLEARANCE 0.03f

/* A rough wet surface spreads a reflection by these angles, in radians: far along the view, and hardly across it. */
#define SHORT_STREAK 0.012
#define LONG_STREAK 0.05
#define LONG_SHARE 0.6f

/* Lamps are many times brighter than a frame holds them, and it is that surplus which makes their streaks. */
#define SURPLUS_FROM 0.25f
#define SURPLUS_GAIN 3.5f

static vec3s mirrored(vec3s v, vec3s normal)
{
    return gh_along(v, normal, -2 * glms_vec3_dot(v, normal));
}

/* The picture is upside down, which keeps front faces in front. */
static gh_frame frame_in_mirror(const gh_frame *frame, int k)
{
    vec3s normal = frame->weathering->numbers.mirrors[k].normal;
    float height = frame->weathering->numbers.mirrors[k].offset;
    gh_frame under = *frame;
    under.weathering = NULL;
    under.linear = true; /* so that its values are stored as they are */
    under.eye.position = gh_along(frame->eye.position, normal, -2 * height);
    under.eye.right = mirrored(frame->eye.right, normal);
    under.eye.forward = mirrored(frame->eye.forward, normal);
    under.eye.up = glms_vec3_negate(mirrored(frame->eye.up, normal));
    under.eye.floor = glms_vec4(normal, -height - CLEARANCE);
    return under;
}

typedef struct {
    const gh_stage *stage;
    char *scratch;
    const gh_image *image;
    gh_map *maps;
    float kept[2];  /* how much of a streak is left after one row: the short one, and the long one */
    float *columns; /* each thread's */
    bool linear;
} mirror_job;

static void draw_tile(void *context, size_t tile, int worker)
{
    const mirror_job *self = context;
    const gh_kernels_type *kernels = gh_kernels_builds[self->stage->bins.simd];
    kernels->draw_tile(&self->stage->job, tile,
                       (gh_bench){self->scratch + (size_t)worker * kernels->scratch_size,
                                  self->stage->lights + (size_t)worker * self->stage->lights_per_worker});
}

/* Down and then up, which spreads each row evenly both ways. */
static void smear(float *rows, int count, float kept)
{
    for (size_t at = (size_t)4 * STRIP; at < (size_t)count * 4 * STRIP; at++)
        rows[at] += kept * (rows[at - (size_t)4 * STRIP] - rows[at]);
    for (size_t row = (size_t)count - 1; row-- > 0;)
        for (size_t at = row * 4 * STRIP; at < (row + 1) * 4 * STRIP; at++)
            rows[at] += kept * (rows[at + (size_t)4 * STRIP] - rows[at]);
}

static void fill_strip(void *context, size_t strip, int worker)
{
    const mirror_job *self = context;
    int width = self->maps->width, height = self->maps->height, left = (int)strip * STRIP;
    size_t floats = (size_t)height * 4 * STRIP;
    float *brief = self->columns + 2 * floats * (size_t)worker, *trailing = brief + floats;
    for (int y = 0; y < height; y++) {
        const float *row = gh_image_at(self->image, 0, height - 1 - y);
        for (int i = 0; i < STRIP; i++) {
            size_t x = (size_t)gh_min_int(left + i, width - 1), at = 4 * (size_t)(y * STRIP + i);
            const float *own = row + 4 * x, *before = x ? own - 4 : own, *after = (int)x + 1 < width ? own + 4 : own;
            float soft[4];
            for (int c = 0; c < 4; c++)
                soft[c] = 0.4f * own[c] + 0.3f * (before[c] + after[c]);
            float peak = (float)gh_max(gh_max(soft[0], soft[1]), soft[2]);
            peak = self->linear ? peak : peak * peak * peak * 0.6f;
            float gain = 1 + SURPLUS_GAIN * (float)gh_ramp(SURPLUS_FROM, 1.2, peak);
            for (size_t c = 0; c < 4; c++)
                brief[at + c] = trailing[at + c] = soft[c] * gain;
            if (left + i < width)
                self->maps[0].texels[y * width + left + i] = gh_map_light(own);
        }
    }
    smear(brief, height, self->kept[0]);
    smear(trailing, height, self->kept[1]);
    for (size_t at = 0; at < floats; at++)
        brief[at] += LONG_SHARE * (trailing[at] - brief[at]);
    for (int y = 0; y < height; y++)
        for (int i = 0; i < STRIP && left + i < width; i++)
            self->maps[1].texels[y * width + left + i] = gh_map_light(brief + 4 * (size_t)(y * STRIP + i));
}

static bool draw_mirror(const gh_frame *frame, int k, gh_stage *stage, gh_pool *pool, gh_error *err)
{
    gh_map *maps = &frame->weathering->maps[GH_MAP_MIRRORS + 2 * k];
    gh_mirror_window window = frame->weathering->windows[k];
    gh_frame under = frame_in_mirror(frame, k);
    int last_row = window.y + (maps->height - 1) * window.stride;
    gh_take take = {.frame = &under,
                    .lattice = {window.x,
                                frame->target.height - 1 - last_row,
                                window.stride,
                                {.width = maps->width, .height = maps->height, .samples = 1}}};
    gh_image *image = gh_stage_set(stage, &take, pool, err)
                          ? gh_image_allocate(maps->width, maps->height, GH_PIXELS_FLOAT, err)
                          : NULL;
    if (!image)
        return false;
    size_t threads = (size_t)gh_pool_threads(pool);
    double row_angle = window.stride / frame->eye.focal_length;
    mirror_job self = {stage,
                       aligned_alloc(ALIGNMENT, gh_kernels_builds[stage->bins.simd]->scratch_size * threads),
                       image,
                       maps,
                       {(float)gh_exp(-row_angle / SHORT_STREAK), (float)gh_exp(-row_angle / LONG_STREAK)},
                       GH_NEW(&stage->arena, float, threads * 2 * (size_t)maps->height * 4 * STRIP),
                       frame->linear};
    bool done = self.scratch && self.columns;
    if (done) {
        stage->job.image = image;
        gh_pool_run(pool, draw_tile, &self, gh_bins_tile_count(&stage->bins));
        gh_pool_run(pool, fill_strip, &self, (size_t)(maps->width + STRIP - 1) / STRIP);
    }
    free(self.scratch);
    gh_image_free(image);
    return done || gh_fail_memory(err);
}

bool gh_draw_mirror_maps(const gh_frame *frame, gh_stage *stage, gh_pool *pool, gh_error *err)
{
    if (!frame->weathering || frame->weathering->mirrors_drawn)
        return true;
    for (int k = 0; k < GH_MIRRORS && frame->weathering->maps[GH_MAP_MIRRORS + 2 * k].texels; k++)
        if (!draw_mirror(frame, k, stage, pool, err))
            return false;
    frame->weathering->mirrors_drawn = true;
    return true;
}
