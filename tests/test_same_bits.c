/* One build draws the same bits at every width, on any number of threads. .ci/same-bits compares builds. */
#include "tests/support/support.h"

#include <fenv.h>
#include <pthread.h>

/* Floats, which show a difference that 8 bits would round away. */
static gh_image *render_with(const gh_shot *shot, int threads, const char *simd, gh_pixel_format format)
{
    gh_renderer *renderer = gh_renderer_create(threads, simd, NULL);
    gh_image *image = renderer ? gh_render(renderer, shot, format, NULL) : NULL;
    gh_renderer_free(renderer);
    return image;
}

static void assert_same_everywhere(const gh_shot *shot, gh_pixel_format format)
{
    static const char *const widths[] = {"sse2", "avx2", "avx512", "neon", "auto"};
    gh_image *scalar = keep_image(render_with(shot, 1, "scalar", format));
    for (int i = 0; i < (int)GH_COUNT(widths); i++) {
        gh_image *wide = render_with(shot, 1 + 2 * i, widths[i], format);
        if (wide || strcmp(widths[i], "auto") == 0)
            assert_true(same_image(keep_image(wide), scalar));
    }
}

TEST(every_width_and_thread_count_agrees)
{
    gh_scene *avenue = load_file(source_path("scenes/avenue.json")),
             *highlands = load_file(source_path("scenes/highlands.json"));
    assert_same_everywhere(shot_of(avenue, "size=203x117 time=23:00 weather=storm seconds=43.8"), GH_PIXELS_FLOAT);
    assert_same_everywhere(shot_of(avenue, "size=130x67 time=20:00 samples=1"), GH_PIXELS_16);
    assert_same_everywhere(shot_of(highlands, "size=161x90 time=06:00 weather=snow:0.3"), GH_PIXELS_FLOAT);
}

TEST(the_physical_sky_agrees_too)
{
    gh_scene *scene = load_file(source_path("tests/scenes/every-sky.json"));
    assert_same_everywhere(shot_of(scene, ""), GH_PIXELS_FLOAT);
}

TEST(shadows_agree_too)
{
    gh_scene *scene = load_file(source_path("tests/scenes/every-shadow.json"));
    assert_same_everywhere(shot_of(scene, "stage=lit"), GH_PIXELS_FLOAT);
    assert_same_everywhere(shot_of(scene, "stage=baked samples=4"), GH_PIXELS_FLOAT);
}

TEST(pbr_agrees_too)
{
    assert_same_everywhere(shot_of(load_file(source_path("tests/scenes/every-material.json")), ""), GH_PIXELS_FLOAT);
}

TEST(a_renderer_keeps_nothing_from_the_frame_before)
{
    gh_scene *scene = load_file(source_path("scenes/highlands.json"));
    gh_renderer *renderer = gh_renderer_create(3, NULL, NULL);
    keep_image(gh_render(renderer, shot_of(scene, "size=300x200 weather=storm"), GH_PIXELS_8, NULL));
    gh_image *second = keep_image(gh_render(renderer, shot_of(scene, "size=90x50 samples=1"), GH_PIXELS_8, NULL));
    gh_renderer_free(renderer);
    assert_true(same_image(second, draw(scene, "size=90x50 samples=1")));
}

TEST(the_callers_rounding_mode_changes_nothing_and_is_kept)
{
    gh_image *usual = draw_as(load_file(source_path("scenes/highlands.json")), "size=96x54", GH_PIXELS_FLOAT);
    fesetround(FE_UPWARD);
    gh_image *upward = draw_as(load_file(source_path("scenes/highlands.json")), "size=96x54", GH_PIXELS_FLOAT);
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(mode, FE_UPWARD);
    assert_true(same_image(upward, usual));
}

static void *render_on_thread(void *shot)
{
    return render_with(shot, 2, NULL, GH_PIXELS_8);
}

TEST(two_threads_may_draw_one_scene)
{
    gh_shot *shot = shot_of(load_file(source_path("scenes/highlands.json")), "size=96x54 weather=rain");
    pthread_t other;
    void *theirs;
    assert_int_equal(pthread_create(&other, NULL, render_on_thread, shot), 0);
    gh_image *ours = keep_image(render_on_thread(shot));
    pthread_join(other, &theirs);
    assert_true(same_image(keep_image(theirs), ours));
}
