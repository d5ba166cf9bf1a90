/* The oracle on PBR: what it passes, and how it names faults of materials and of the environment light. */
#include "tests/support/judging.h"

/* The scene of every material, as scene.json, with one change. */
static gh_scene *materials_with(const char *old, const char *with)
{
    const char *text = read_text(source_path("tests/scenes/every-material.json"));
    text = replaced(replaced(text, "../..", source_path(".")), "arch.obj", source_path("tests/scenes/arch.obj"));
    assert_contains(text, old);
    write_text("scene.json", replaced(text, old, with));
    return load_file("scene.json");
}

static json_t *judged_with(const char *old, const char *with)
{
    return judge(materials_with("agx", "agx"), "", draw(materials_with(old, with), ""), "");
}

TEST(faults_of_materials_are_named_and_measured)
{
    assert_near(number_after(cause_of(judged_with("\"roughness\": 0.6", "\"roughness\": 0.3"), "material"), "about "),
                50, 6);
    assert_contains(cause_of(judged_with("\"metallic\": 1", "\"metallic\": 0"), "material"), "metalness of");
    assert_contains(cause_of(judged_with("\"normal_scale\": 0.3", "\"normal_scale\": 0"), "material"),
                    "normal mapping");
    assert_contains(
        cause_of(judged_with("\"normal_scale\": 0.3", "\"normal_scale\": 0.3, \"flips_green\": true"), "material"),
        "green flipped");
}

TEST(faults_of_the_environment_light_are_named_and_measured)
{
    const char *detail = cause_of(judged_with("\"intensity\": 0.3", "\"intensity\": 0.6"), "environment");
    assert_near(number_after(detail, "about "), 200, 10);
}

TEST(render_with_a_profile_draws_what_that_profile_passes_and_another_fails)
{
    materials_with("agx", "agx");
    assert_exit(0, "goldenhour render scene.json --profile babylon -o babylon.png");
    assert_exit(0, "goldenhour judge scene.json babylon.png --profile babylon");
    assert_exit(1, "goldenhour judge scene.json babylon.png --profile three-standard");
    assert_exit(0, "goldenhour render scene.json --profile three-standard -o three.png");
    assert_exit(0, "goldenhour judge scene.json three.png --profile three-standard");
    assert_contains(assert_exit(2, "goldenhour render scene.json --profile babble -o x.png").err, "babble");
}
