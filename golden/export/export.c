/* Writes an export's folder, and draws its depth and id images. */
#include "ref/import/export/export.h"
#include "ref/import/export/placed_map.h"

#include "base/file.h"
#include "base/float_mode.h"
#include "base/overwrite.h"
#include "image/png.h"
#include "ref/frame/weathering.h"
#include "ref/shade/renderer.h"

/* The opaque pass alone, with one sample for each pixel. Each instance is black, and emits its id as a colour. */
static gh_frame painted_by_id(const gh_frame *frame, gh_arena *arena)
{
    uint8_t white[4] = {255, 255, 255, 255};
    const gh_texture *everywhere = gh_texture_create(arena, &(gh_image){.width = 1, .height = 1, .pixels = white},
                                                     (gh_sampling){.filter = gh_filters_of(GH_FILTER_NEAREST)});
    const gh_pass *pass = &frame->passes[GH_PASS_OPAQUE];
    const gh_draw_info *info = gh_frame_draw_at(frame, frame->description->passes[GH_PASS_OPAQUE].first_draw);
    gh_frame painted = {.target = {.width = frame->target.width, .height = frame->target.height, .samples = 1},
                        .eye = frame->eye,
                        .sky_far = frame->sky_far};
    gh_pass *to = &painted.passes[GH_PASS_OPAQUE];
    GH_EACH (draw, pass->draws) {
        gh_surface surface = gh_surface_outline(&draw->surface);
        surface.color = glms_vec3_zero();
        surface.double_sided = draw->surface.double_sided;
        surface.emission_texture = everywhere;
        for (size_t i = 0; i < draw->instance_count; i++) {
            size_t id = GH_FIRST_INSTANCE_NODE + info->first_instance + i, at = to->instances.count;
            surface.emission = gh_vec3((uint8_t)(id >> 16) / 255.0, (uint8_t)(id >> 8) / 255.0, (uint8_t)id / 255.0);
            GH_PUSH(arena, to->instances, pass->instances.items[draw->first_instance + i]);
            GH_PUSH(arena, to->draws,
                    (gh_draw){.layer = draw->layer,
                              .mesh = draw->mesh,
                              .surface = surface,
                              .first_instance = at,
                              .instance_count = 1});
        }
        info++;
    }
    return painted;
}

static bool add_ids(gh_renderer *renderer, const gh_frame *painted, gh_buffer *out, gh_error *err)
{
    gh_image *image = gh_frame_draw(renderer, painted, GH_PIXELS_8, err);
    bool done = image && gh_png_encode(image, GH_PNG_FAST, out, err);
    gh_image_free(image);
    return done;
}

/* In linear fog, a black surface's colour is its distance. */
static bool add_depth(gh_renderer *renderer, gh_frame painted, gh_buffer *out, gh_error *err)
{
    const gh_eye *eye = &painted.eye;
    int width = painted.target.width, height = painted.target.height;
    double reach = eye->far * (1 + (width + height) / eye->focal_length);
    GH_EACH (draw, painted.passes[GH_PASS_OPAQUE].draws)
        draw->surface.emission = glms_vec3_zero();
    painted.linear = true;
    painted.tone_map = (gh_tone_map){.exposure = 1, .white = 1};
    painted.lighting.fog = (gh_fog){.mode = GH_FOG_LINEAR, .end = reach, .color = {{1, 1, 1}}};
    gh_image *image = gh_frame_draw(renderer, &painted, GH_PIXELS_FLOAT, err);
    if (!image)
        return false;
    gh_buffer_format(out, "Pf\n%d %d\n-1.0\n", width, height);
    for (int y = height - 1; y >= 0; y--) {
        for (int x = 0; x < width; x++) {
            double across = (x + 0.5 - width / 2.0) / eye->focal_length,
                   down = (y + 0.5 - height / 2.0) / eye->focal_length;
            float depth = (float)(*(float *)gh_image_at(image, x, y) * reach / sqrt(1 + across * across + down * down));
            gh_add_words(out, &depth, 1);
        }
    }
    gh_image_free(image);
    return true;
}

/* Leaves the name as it is if there is no map. */
static bool add_map(const gh_environment_map *map, const char *stem, gh_buffer *out, const char **name, gh_error *err)
{
    const char *extension = map ? gh_encode_environment_map(map, out, err) : NULL;
    if (extension)
        *name = gh_arena_format(out->arena, "%s%s", stem, extension);
    return !map || (extension && (*name || gh_fail_memory(err)));
}

static bool write_all(const gh_frame *frame, const char *folder, unsigned images, gh_renderer *renderer,
                      gh_arena *arena, gh_error *err)
{
    /* The index goes last, once all that it names is there. */
    enum { MODEL, IDS, DEPTH, ENVIRONMENT, SKYBOX, INDEX, FILES };
    const char *names[FILES] = {GH_EXPORT_MODEL, GH_EXPORT_IDS_FILE, GH_EXPORT_DEPTH_FILE, [INDEX] = GH_EXPORT_INDEX};
    gh_buffer files[FILES];
    for (int i = 0; i < FILES; i++)
        files[i] = (gh_buffer){.arena = arena};
    const gh_environment_map *environment = frame->environment.map, *skybox = frame->skybox.map;
    if (!add_map(environment, "environment", &files[ENVIRONMENT], &names[ENVIRONMENT], err) ||
        !add_map(skybox == environment ? NULL : skybox, "skybox", &files[SKYBOX], &names[SKYBOX], err))
        return false;
    gh_frame painted = images ? painted_by_id(frame, arena) : *frame;
    if (arena->exhausted)
        return gh_fail_memory(err);
    if (!gh_write_frame_glb(frame, &files[MODEL], err) ||
        (images & GH_EXPORT_IDS && !add_ids(renderer, &painted, &files[IDS], err)) ||
        (images & GH_EXPORT_DEPTH && !add_depth(renderer, painted, &files[DEPTH], err)))
        return false;
    gh_write_frame_json(frame, images, &names[ENVIRONMENT], &files[INDEX]);
    const char *paths[FILES];
    for (int i = 0; i < FILES; i++) {
        gh_file_kind kind = i == MODEL ? GH_FILE_EXPORT_MODEL : i == INDEX ? GH_FILE_EXPORT_INDEX : GH_FILE_IMAGE;
        paths[i] = names[i] ? gh_path_join(arena, folder, names[i]) : NULL;
        if (files[i].bytes.count && !gh_may_write(paths[i], kind, frame->files, err))
            return false;
    }
    for (int i = 0; i < FILES; i++)
        if (files[i].bytes.count && !gh_file_write_buffer(paths[i], &files[i], GH_WRITE_QUICK, err))
            return false;
    return true;
}

bool gh_frame_export(const gh_frame *frame, const char *folder, unsigned images, gh_renderer *renderer, gh_error *err)
{
    if (!*folder || (images && !renderer))
        return gh_fail(err, *folder ? "an export's images need a renderer" : "the export's folder has no name");
    if (frame->weathering && frame->weathering->exact)
        return gh_fail(err, "\"exact_shelter\" casts rays into the scene, which an export lacks; use \"shelter\"");
    fenv_t callers = gh_float_mode_enter();
    gh_arena arena = {0};
    bool done = write_all(frame, folder, images, renderer, &arena, err);
    gh_arena_free(&arena);
    gh_float_mode_leave(&callers);
    return done;
}
