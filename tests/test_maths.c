/* Our own functions against SLEEF's, and number parsing against the C library's. */
#include "tests/support/support.h"

#include "base/simd.h"
#include "base/text.h"

#ifdef _WIN32
/* No SLEEF is built for Windows. Its C library's long doubles have 11 bits to spare. */
#define Sleef_sinpi_u05(x) (double)sinl(acosl(-1) * (x))
#define Sleef_cospi_u05(x) (double)cosl(acosl(-1) * (x))
#define Sleef_exp_u10(x) (double)expl(x)
#define Sleef_exp2_u10(x) (double)exp2l(x)
#define Sleef_log_u10(x) (double)logl(x)
#define Sleef_log2_u10(x) (double)log2l(x)
#define Sleef_pow_u10(x, y) (double)powl(x, y)
#else
#include <sleef.h>
#endif

TEST(sine_and_cosine_match_sleef)
{
    uint32_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double degrees = 720 * gh_random_signed(&seed);
        assert_near(gh_sin(degrees), Sleef_sinpi_u05(degrees / 180), 2e-15);
        assert_near(gh_cos(degrees), Sleef_cospi_u05(degrees / 180), 2e-15);
    }
}

TEST(quarter_turns_are_exact)
{
    static const double sines[] = {0, 1, 0, -1};
    for (int turn = -8; turn <= 8; turn++) {
        assert_near(gh_sin(90.0 * turn), sines[(turn + 8) % 4], 0);
        assert_near(gh_cos(90.0 * turn), sines[(turn + 9) % 4], 0);
    }
}

TEST(exp_log_and_pow_match_sleef)
{
    uint32_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        double x = 40 * gh_random_signed(&seed), y = Sleef_exp_u10(x), power = 3 * gh_random_signed(&seed);
        assert_near(gh_exp(x) / y, 1, 1e-15);
        assert_near(gh_log(y), Sleef_log_u10(y), 2e-14);
        assert_near(gh_pow(y, power) / Sleef_pow_u10(y, power), 1, 1e-13);
    }
}

TEST(vector_exp2_and_log2_match_sleef)
{
    uint32_t seed = 3;
    for (int i = 0; i < 20000; i++) {
        float x = (float)(60 * gh_random_signed(&seed)), y = (float)Sleef_exp2_u10(x / 20);
        assert_near(vf_exp2(vf_splat(x))[0] / Sleef_exp2_u10(x), 1, 3e-7);
        assert_near(vf_log2(vf_splat(y))[0], Sleef_log2_u10(y), 4e-7);
    }
    assert_near(vf_log2(vf_splat(1))[0], 0, 0);
}

/* The expected values come from the JavaScript in docs/arithmetic.md. */
TEST(the_hash_matches_its_port_to_javascript)
{
    assert_int_equal(gh_hash3(0, 0, 0), 14768737u);
    assert_int_equal(gh_hash3(7, 42, 3), 374341918u);
    assert_int_equal(gh_hash3(1, 2, 4294967295u), 3542361759u);
}

TEST(numbers_parse_as_strtod_does)
{
    uint32_t seed = 4;
    double value;
    for (int i = 0; i < 5000; i++) {
        char text[64];
        snprintf(text, sizeof text, i % 2 ? "%.7f" : "%.9e", gh_random_signed(&seed) * pow(10, i % 9 - 3));
        assert_true(gh_parse_number(text, &value));
        assert_near(value, strtod(text, NULL), 0);
    }
    static const char *const wrong[] = {"", "-", ".", "1,5", "nan", "inf", "1e999", "0x10", "1e", "1 "};
    for (size_t i = 0; i < GH_COUNT(wrong); i++)
        assert_false(gh_parse_number(wrong[i], &value));
}
