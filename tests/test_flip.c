/* FLIP against values from NVIDIA's tool, and against a plain model in doubles. */
#include "tests/support/comparing.h"
#include "tests/support/stage.h"

static const double to_xyz[3][3] = {{10135552 / 24577794.0, 8788810 / 24577794.0, 4435075 / 24577794.0},
                                    {2613072 / 12288897.0, 8788810 / 12288897.0, 887015 / 12288897.0},
                                    {1425312 / 73733382.0, 8788810 / 73733382.0, 70074185 / 73733382.0}};
static const double to_rgb[3][3] = {{3.241003275, -1.537398934, -0.498615861},
                                    {-0.969224334, 1.875930071, 0.041554224},
                                    {0.055639423, -0.204011202, 1.057148933}};
static const double white[3] = {0.950428545, 1, 1.088900371};

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* (A, Cx, Cz), with the edge pixel beyond the image. */
static void opponents(const gh_image *image, int x, int y, double out[3])
{
    double rgb[3], xyz[3];
    for (int c = 0; c < 3; c++)
        rgb[c] = decoded(
            channel_at(image, (int)gh_clamp(x, 0, image->width - 1), (int)gh_clamp(y, 0, image->height - 1), c) /
            255.0);
    for (int c = 0; c < 3; c++)
        xyz[c] = dot(to_xyz[c], rgb) / white[c];
    memcpy(out, (double[]){116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])}, 3 * sizeof *out);
}

static void blurred_lab(const gh_image *image, int x, int y, double ppd, double lab[3])
{
    int radius = (int)ceil(3 * ppd * sqrt(0.04 / (2 * GH_PI * GH_PI)));
    double sum[3] = {0}, total[3] = {0}, here[3], rgb[3], f[3];
    for (int j = -radius; j <= radius; j++) {
        for (int i = -radius; i <= radius; i++) {
            double e = -GH_PI * GH_PI * (i * i + j * j) / (ppd * ppd);
            const double weights[] = {exp(e / 0.0047), exp(e / 0.0053),
                                      34.1 * sqrt(GH_PI / 0.04) * exp(e / 0.04) +
                                          13.5 * sqrt(GH_PI / 0.025) * exp(e / 0.025)};
            opponents(image, x + i, y + j, here);
            for (int c = 0; c < 3; c++) {
                sum[c] += weights[c] * here[c];
                total[c] += weights[c];
            }
        }
    }
    double luminance = (sum[0] / total[0] + 16) / 116;
    const double xyz[] = {(luminance + sum[1] / total[1] / 500) * white[0], luminance,
                          (luminance - sum[2] / total[2] / 200) * white[2]};
    for (int c = 0; c < 3; c++)
        rgb[c] = gh_clamp(dot(to_rgb[c], xyz), 0, 1);
    for (int c = 0; c < 3; c++) {
        double t = dot(to_xyz[c], rgb) / white[c], d = 6 / 29.0;
        f[c] = t > d * d * d ? cbrt(t) : t / (3 * d * d) + 4 / 29.0;
    }
    lab[0] = 116 * f[1] - 16;
    lab[1] = lab[0] * 5 * (f[0] - f[1]);
    lab[2] = lab[0] * 2 * (f[1] - f[2]);
}

/* Order 1 finds edges and order 2 points. */
static double feature(const gh_image *image, int x, int y, double ppd, int order)
{
    double sigma = 0.041 * ppd, g[64] = {0}, d[64] = {0}, g_sum = 0, d_sums[2] = {0}, across = 0, down = 0, here[3];
    int radius = (int)ceil(3 * sigma);
    for (int i = -radius; i <= radius; i++) {
        g_sum += g[i + radius] = exp(-i * i / (2 * sigma * sigma));
        d[i + radius] = (order == 1 ? -i : i * i / (sigma * sigma) - 1) * g[i + radius];
        d_sums[d[i + radius] > 0] += fabs(d[i + radius]);
    }
    for (int j = 0; j <= 2 * radius; j++) {
        for (int i = 0; i <= 2 * radius; i++) {
            opponents(image, x + i - radius, y + j - radius, here);
            across += (here[0] + 16) / 116 * d[i] / d_sums[d[i] > 0] * g[j] / g_sum;
            down += (here[0] + 16) / 116 * d[j] / d_sums[d[j] > 0] * g[i] / g_sum;
        }
    }
    return hypot(across, down);
}

static double model_error(const gh_image *a, const gh_image *b, int x, int y, double ppd)
{
    double p[3], q[3], most = 41.276098, knee = 0.4 * most, features = 0;
    blurred_lab(a, x, y, ppd, p);
    blurred_lab(b, x, y, ppd, q);
    double d = pow(fabs(p[0] - q[0]) + hypot(p[1] - q[1], p[2] - q[2]), 0.7);
    for (int order = 1; order <= 2; order++)
        features = fmax(features, fabs(feature(a, x, y, ppd, order) - feature(b, x, y, ppd, order)));
    return pow(d < knee ? 0.95 * d / knee : 0.95 + 0.05 * (d - knee) / (most - knee), 1 - sqrt(features / sqrt(2)));
}

TEST(it_matches_the_model_across_tile_borders)
{
    static const int cases[][3] = {{140, 6, 22}, {5, 135, 30}, {12, 9, 67}};
    for (uint32_t i = 0; i < GH_COUNT(cases); i++) {
        gh_image *a = busy_image(cases[i][0], cases[i][1], i), *b = busy_image(cases[i][0], cases[i][1], i + 9);
        double sum = 0, most = 0;
        for (int k = 0; k < a->width * a->height; k++) {
            double error = model_error(a, b, k % a->width, k / a->width, cases[i][2]);
            sum += error;
            most = fmax(most, error);
        }
        json_t *result = compare(a, b, text_of("flip=true ppd=%d", cases[i][2]));
        assert_near(number_at(result, "flip.mean"), sum / (a->width * a->height), 2e-5);
        assert_near(number_at(result, "flip.max"), most, 2e-5);
    }
}

TEST(it_matches_nvidias_tool_on_flat_colours_with_no_drift)
{
    assert_near(number_at(compare(plain_image(640, 360, 0x646464ff), plain_image(640, 360, 0x6e6e6eff), "flip=true"),
                          "flip.mean"),
                0.153475, 2e-5);
    assert_near(
        number_at(compare(plain_image(16, 16, 0x000000ff), plain_image(16, 16, 0xffffffff), "flip=true"), "flip.mean"),
        0.967388, 2e-5);
    assert_near(
        number_at(compare(plain_image(16, 16, 0xff9800ff), plain_image(16, 16, 0xff9900ff), "flip=true"), "flip.mean"),
        0.0415, 1e-4);
}

TEST(it_is_zero_where_equal_symmetric_and_the_same_at_every_width)
{
    gh_image *a = busy_image(300, 150, 1), *b = copy_of(a);
    assert_near(number_at(compare(a, b, "flip=true"), "flip.max"), 0, 0);
    fill_box(b, 125, 125, 2, 2, 0xff00ffff); /* its blur reaches into three more tiles */
    json_t *usual = field(compare(a, b, "flip=true"), "flip");
    assert_true(json_equal(usual, field(compare(b, a, "flip=true simd=scalar threads=1"), "flip")));
    double sum = 0;
    for (int k = 0; k < 22 * 22; k++)
        sum += model_error(a, b, 115 + k % 22, 115 + k / 22, 67.020643);
    assert_near(number_at(usual, "mean") * 300 * 150, sum, 0.02);
}
