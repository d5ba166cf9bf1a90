#include "ref/shade/sky_reflections.h"

#include "base/cpu.h"
#include "ref/frame/builder.h"
#include "ref/shade/renderer.h"

enum { SIDE = 64, DOWNWARD_FACE = 3 };

#define GROUND_ALBEDO 0.18

/* The sine of the angle below the horizon by which the haze has given way to the ground. */
#define HAZE_DEPTH 0.15

/* In the world. The faces of an image are mirrored along X, and have Y up. */
static vec3s in_world(vec3s on_face)
{
    return gh_from_y_up(gh_vec3(-on_face.x, on_face.y, on_face.z));
}

static bool draw_face(gh_renderer *renderer, gh_frame *sky, int face, gh_image *strip, gh_error *err)
{
    gh_aim_eye(&sky->eye, in_world(gh_cube_axes[face][0]), glms_vec3_negate(in_world(gh_cube_axes[face][2])));
    gh_image *image = gh_frame_draw(renderer, sky, GH_PIXELS_FLOAT, err);
    if (image)
        memcpy(gh_image_at(strip, 0, face * SIDE), image->pixels,
               gh_image_pixel_count(image) * gh_image_pixel_size(image));
    gh_image_free(image);
    return image;
}

static void add_ground(const gh_lighting *lighting, gh_image *strip)
{
    vec3s light = gh_along(gh_scaled(lighting->ambient_color, lighting->ambient_brightness), lighting->sun_color,
                           lighting->sun_brightness * gh_max(gh_sin(lighting->sun_pitch), 0));
    vec3s ground = gh_scaled(light, GROUND_ALBEDO);
    for (int y = 0; y < strip->height; y++) {
        for (int x = 0; x < SIDE; x++) {
            vec3s way = gh_cube_direction(y / SIDE, SIDE, x + 0.5, y % SIDE + 0.5);
            if (way.y < 0)
                *(vec3s *)gh_image_at(strip, x, y) =
                    gh_between(lighting->fog.color, ground, gh_ramp(0, HAZE_DEPTH, -way.y / glms_vec3_norm(way)));
        }
    }
}

bool gh_reflect_sky(gh_frame *frame, int simd, gh_error *err)
{
    gh_frame sky = {.target = {.width = SIDE, .height = SIDE, .samples = 1},
                    .linear = true, /* so that its values are stored as they are */
                    .eye = {.position = frame->eye.position,
                            .focal_length = SIDE / 2.0,
                            .near = frame->eye.near,
                            .far = frame->eye.far},
                    .lighting = frame->lighting,
                    .background = frame->background,
                    .sky_far = frame->sky_far,
                    .sky_fogged = frame->sky_fogged,
                    .skybox = frame->skybox,
                    .passes[GH_PASS_SKY] = frame->passes[GH_PASS_SKY]};
    gh_renderer *renderer = gh_renderer_create(1, gh_simd_name(simd), err);
    gh_image *strip = renderer ? gh_image_allocate(SIDE, GH_CUBE_FACES * SIDE, GH_PIXELS_FLOAT, err) : NULL;
    bool done = strip;
    for (int face = 0; face < GH_CUBE_FACES && done; face++)
        done = face == DOWNWARD_FACE || draw_face(renderer, &sky, face, strip, err);
    if (done) {
        add_ground(&frame->lighting, strip);
        frame->environment = gh_plain_placed_map();
        frame->environment.reflections_only = true;
        frame->environment.map = gh_environment_map_create(&frame->arena, strip, (gh_map_options){0}, err);
    }
    gh_image_free(strip);
    gh_renderer_free(renderer);
    return done && frame->environment.map;
}
