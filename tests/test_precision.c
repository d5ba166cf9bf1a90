/* The classes of GPU, and what Godot and Direct3D 9 do, against pictures from closed forms. */
#include "tests/support/judging.h"

typedef double shader(int x, int y);

static gh_image *painted(shader *shade)
{
    gh_image *image = plain_image(64, 64, 0x000000ff);
    for (int i = 0; i < 64 * 64; i++)
        fill_box(image, i % 64, i / 64, 1, 1, 0x01010100u * (uint32_t)(255 * shade(i % 64, i / 64) + 0.5) + 255);
    return lifted(image, 40, 40, 1, 1, 1); /* some are of one shade, which would be called blank */
}

/* Black and white columns, each `period / 2` texels wide. */
static void save_stripes(int side, int period)
{
    gh_image *image = plain_image(side, side, 0x000000ff);
    for (int x = period / 2; x < side; x += period)
        fill_box(image, x, 0, period / 2, side, 0xffffffff);
    save(image, "stripes.png");
}

static gh_scene *striped_wall(const char *space)
{
    return load_scene(text_of("{" FRONT_VIEW ", " DARK_SKY ", 'color_space': '%s', 'objects': [{'mesh': %s,"
                              " 'material': {'unlit': true, 'texture': 'stripes.png'}}]}",
                              space, full_card(32)));
}

/* Two texels over 64 pixels: the white one's weight. */
static double weight_at(int x)
{
    return 1 - fabs(fmod((x + 0.5) / 32 + 1.5, 2) - 1);
}

static double with_4_bit_weights(int x, int y)
{
    (void)y;
    return floor(16 * weight_at(x)) / 16;
}

static double decoded_after_filtering(int x, int y)
{
    (void)y;
    return weight_at(x);
}

static void check_only_minimum_allows(const gh_scene *scene, const gh_image *image)
{
    json_t *result = judge(scene, "", image, "");
    assert_fails(result);
    assert_contains(text_at(result, "summary"), "(desktop class)");
    assert_fails(judge(scene, "", image, "gpu-class=mobile"));
    result = judge(scene, "", image, "gpu-class=minimum");
    assert_passes(result);
    assert_contains(text_at(result, "summary"), "(minimum class)");
    assert_string_equal(text_at(result, "gpu_class"), "minimum");
    assert_fails(judge(scene, "", lifted(image, 0, 0, 64, 32, -32), "gpu-class=minimum"));
}

TEST(weights_of_4_bits_need_the_minimum_class)
{
    save_stripes(2, 2);
    check_only_minimum_allows(striped_wall("display"), painted(with_4_bit_weights));
}

TEST(decoding_after_filtering_needs_the_minimum_class)
{
    save_stripes(2, 2);
    check_only_minimum_allows(striped_wall("linear"), painted(decoded_after_filtering));
}

TEST(the_option_outranks_the_profile_s_class)
{
    save_stripes(2, 2);
    gh_scene *scene = striped_wall("display");
    write_json("p.json", "{'gpu_class': 'minimum'}");
    assert_passes(judge(scene, "", painted(with_4_bit_weights), "profile=p.json"));
    assert_fails(judge(scene, "", painted(with_4_bit_weights), "gpu-class=desktop profile=p.json"));
    write_json("s.json", "{" FRONT_VIEW "}");
    assert_contains(assert_exit(2, "goldenhour judge s.json stripes.png --gpu-class mobil").err,
                    "did you mean \"mobile\"");
}

static double half_of_the_bytes(int x, int y)
{
    (void)x, (void)y;
    return 0.5;
}

TEST(godot_averages_mips_on_encoded_bytes)
{
    save_stripes(256, 2);
    gh_scene *scene = striped_wall("linear");
    assert_fails(judge(scene, "", painted(half_of_the_bytes), ""));
    assert_passes(judge(scene, "", painted(half_of_the_bytes), "profile=godot"));
    assert_fails(judge(scene, "", draw(scene, ""), "profile=godot"));
}

static double reinhard_of_godot_4_3(int x, int y)
{
    (void)x, (void)y;
    const double light = 0.5, white = 2;
    return encoded((white * light + light) / (light * white + white));
}

TEST(godot_had_another_reinhard_curve_before_4_4)
{
    gh_scene *scene = load_scene(text_of("{" FRONT_VIEW ", " DARK_SKY
                                         ", 'color_space': 'linear', 'tone_map': {'curve': 'reinhard', 'white': 2,"
                                         " 'exposure': 0.5}, 'objects': [{'mesh': %s, 'material': {'unlit': true}}]}",
                                         full_card(32)));
    assert_passes(judge(scene, "", painted(reinhard_of_godot_4_3), "profile=godot-4.3"));
    assert_fails(judge(scene, "", painted(reinhard_of_godot_4_3), "profile=godot"));
}

/* The light comes from behind the eye. */
static gh_scene *sunlit(const char *mesh, const char *material)
{
    return load_scene(text_of("{" FRONT_VIEW
                              ", 'sky': {'keyframes': [{'sun': {'heading': 180, 'pitch': 0, 'brightness':"
                              " 0.6}, 'ambient': {'brightness': 0.2}}]}, 'objects': [{'mesh': %s, 'material': {%s}}]}",
                              mesh, material));
}

static double stopped_at_one_before_the_texture(int x, int y)
{
    (void)x, (void)y;
    return fmin(0.2 + 0.6 + 0.8, 1) * 0.4;
}

static double by_ambient_alone(int x, int y)
{
    (void)x, (void)y;
    return 0.2;
}

TEST(direct3d_adds_emission_before_the_texture)
{
    save(plain_image(4, 4, 0x666666ff), "grey.png");
    gh_scene *scene = sunlit(full_card(32), "'texture': 'grey.png', 'emission': '#ccc'");
    assert_passes(judge(scene, "", painted(stopped_at_one_before_the_texture), "profile=direct3d"));
    assert_fails(judge(scene, "", draw(scene, ""), "profile=direct3d"));
}

TEST(direct3d_does_not_reverse_a_back_face_s_normal)
{
    gh_scene *scene = sunlit(card(64, 0, 0, 64, 32), "'double_sided': true");
    assert_passes(judge(scene, "", painted(by_ambient_alone), "profile=direct3d"));
    assert_fails(judge(scene, "", draw(scene, ""), "profile=direct3d"));
}
