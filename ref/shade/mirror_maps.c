/* Each mirror is the frame once more, from under its plane. */
#include "ref/shade/mirror_maps.h"

#include "base/cpu.h"

GH_SIMD_TABLE(gh_streak_kernel);

/* The ground itself must not show in its mirror. */
#define CLEARANCE 0.03f

/* A rough wet surface spreads a reflection by these angles, in radians: far along the view, and hardly across it. */
#define SHORT_STREAK 0.012
#define LONG_STREAK 0.05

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

/* The same marks on the same surfaces, for an eye that has moved. It has no mirrors of its own, and no shafts. */
static gh_weathering marks_from(const gh_weathering *weathering, vec3s moved)
{
    gh_weathering marks = *weathering;
    for (int map = GH_MAP_AIR; map < GH_MAPS; map++)
        marks.maps[map] = (gh_map){0};
    marks.mirrors_drawn = true;
    gh_weathering_numbers *numbers = &marks.numbers;
    vec2s level = glms_vec2(moved), along_fall = glms_vec2_sub(level, glms_vec2_scale(numbers->lean, moved.z));
    for (int k = 0; k < GH_CASCADES; k++)
        numbers->cascades[k].origin =
            glms_vec2_add(numbers->cascades[k].origin, glms_vec2_scale(along_fall, numbers->cascades[k].scale));
    numbers->shelter_low -= moved.z;
    numbers->ground_origin = glms_vec2_add(numbers->ground_origin, glms_vec2_scale(level, numbers->ground_scale));
    numbers->ground_low -= moved.z;
    numbers->pattern_origin.x += moved.x * GH_PATTERN_COS + moved.y * GH_PATTERN_SIN;
    numbers->pattern_origin.y += moved.y * GH_PATTERN_COS - moved.x * GH_PATTERN_SIN;
    numbers->detail_origin = gh_along(numbers->detail_origin, moved, GH_DETAIL_SCALE);
    return marks;
}

typedef struct {
    const gh_streak_kernel_type *kernel;
    gh_streak_job streaks;
    float *strips; /* each thread's */
    size_t strip_floats;
} mirror_job;

static void fill_strip(void *context, size_t strip, int worker)
{
    const mirror_job *self = context;
    self->kernel->fill_strip(&self->streaks, (int)strip * GH_STRIP, self->strips + (size_t)worker * self->strip_floats);
}

static bool draw_mirror(gh_renderer *renderer, const gh_frame *frame, int k, gh_binned_frame *binned, gh_error *err)
{
    gh_map *maps = &frame->weathering->maps[GH_MAP_MIRRORS + 2 * k];
    gh_mirror_window window = frame->weathering->windows[k];
    gh_frame under = frame_in_mirror(frame, k);
    /* Green hills in the water under white ones would show. Dry walls in it under wet ones do not, and cost less. */
    gh_weathering marks = marks_from(frame->weathering, glms_vec3_sub(under.eye.position, frame->eye.position));
    if (marks.numbers.snow > 0)
        under.weathering = &marks;
    int last_row = window.y + (maps->height - 1) * window.stride;
    gh_render_params params = {.frame = &under,
                               .lattice = {window.x,
                                           frame->target.height - 1 - last_row,
                                           window.stride,
                                           {.width = maps->width, .height = maps->height, .samples = 1}}};
    gh_image *image = gh_bin_frame(renderer, binned, &params, err)
                          ? gh_image_allocate(maps->width, maps->height, GH_PIXELS_FLOAT, err)
                          : NULL;
    if (!image)
        return false;
    gh_pool *pool = gh_renderer_pool(renderer);
    size_t threads = (size_t)gh_pool_threads(pool), strip_floats = (size_t)maps->height * GH_STRIP * 4 * 2;
    double row_angle = window.stride / frame->eye.focal_length;
    mirror_job self = {gh_streak_kernel_builds[gh_renderer_kernels(renderer)],
                       {image,
                        maps,
                        {(float)gh_exp(-row_angle / SHORT_STREAK), (float)gh_exp(-row_angle / LONG_STREAK)},
                        frame->linear},
                       GH_NEW(&binned->arena, float, threads *strip_floats),
                       strip_floats};
    if (self.strips) {
        gh_draw_binned(renderer, binned, image);
        gh_pool_run(pool, fill_strip, &self, (size_t)(maps->width + GH_STRIP - 1) / GH_STRIP);
    }
    gh_image_free(image);
    return self.strips || gh_fail_memory(err);
}

bool gh_draw_mirror_maps(gh_renderer *renderer, const gh_frame *frame, gh_binned_frame *binned, gh_error *err)
{
    if (!frame->weathering || frame->weathering->mirrors_drawn)
        return true;
    for (int k = 0; k < GH_MIRRORS && frame->weathering->maps[GH_MAP_MIRRORS + 2 * k].texels; k++)
        if (!draw_mirror(renderer, frame, k, binned, err))
            return false;
    frame->weathering->mirrors_drawn = true;
    return true;
}
