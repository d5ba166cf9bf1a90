#include "golden/diagnose/sky_heading.h"

#include "golden/diagnose/residual.h"
#include "golden/verify/pick.h"

enum { COLUMNS = 32, ROWS = 18, CELLS = COLUMNS * ROWS, FEWEST_PAIRS = 12 };

/* The middles of a grid's cells. */
typedef struct {
    const gh_comparison *comparison;
    const gh_eye *eye;
    bool is_sky[CELLS];
    vec3s rays[CELLS];
    size_t pixels[CELLS];
} survey;

static void take_survey(survey *self, const gh_verification *verification)
{
    const gh_comparison *c = self->comparison = &verification->comparison;
    const gh_eye *eye = self->eye = &verification->variant.frame.eye;
    for (int cell = 0; cell < CELLS; cell++) {
        int x = (2 * (cell % COLUMNS) + 1) * c->width / (2 * COLUMNS),
            y = (2 * (cell / COLUMNS) + 1) * c->height / (2 * ROWS);
        self->pixels[cell] = gh_comparison_index(c, x, y);
        self->is_sky[cell] =
            c->marks[self->pixels[cell]] != GH_MARK_MASKED && gh_depth_at(verification->binned, x, y) <= 0;
        self->rays[cell] = gh_along(gh_along(eye->forward, eye->right, (x + 0.5 - c->width / 2.0) / eye->focal_length),
                                    eye->up, (c->height / 2.0 - y - 0.5) / eye->focal_length);
    }
}

/* The expected pixel that a ray meets, or NULL if the sky is not seen there. */
static const uint8_t *sky_along(const survey *self, vec3s ray)
{
    const gh_comparison *c = self->comparison;
    double ahead = glms_vec3_dot(ray, self->eye->forward), scale = self->eye->focal_length / gh_max(ahead, 1e-6),
           x = c->width / 2.0 + scale * glms_vec3_dot(ray, self->eye->right),
           y = c->height / 2.0 - scale * glms_vec3_dot(ray, self->eye->up);
    if (!(ahead > 0 && x >= 0 && x < c->width && y >= 0 && y < c->height) ||
        !self->is_sky[(int)y * ROWS / c->height * COLUMNS + (int)x * COLUMNS / c->width])
        return NULL;
    return c->expected + 4 * gh_comparison_index(c, (int)x, (int)y);
}

/* The share of the error that a turn leaves. A few pairs may match by chance, so each sum starts above nothing. */
static double left_by(const survey *self, double degrees)
{
    const double chance = 12;
    double sine = gh_sin(degrees), cosine = gh_cos(degrees), before = chance, after = chance;
    int pairs = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        vec3s ray = self->rays[cell];
        const uint8_t *source =
            self->is_sky[cell]
                ? sky_along(self, gh_vec3(cosine * ray.x - sine * ray.y, sine * ray.x + cosine * ray.y, ray.z))
                : NULL;
        if (!source)
            continue;
        size_t pixel = self->pixels[cell];
        before += sqrt(self->comparison->difference[pixel]);
        after += sqrt(gh_farthest_apart(source, self->comparison->actual + 4 * pixel).levels);
        pairs++;
    }
    return pairs < FEWEST_PAIRS ? 1 : after / before;
}

typedef struct {
    double degrees, left;
} match;

static match best_near(const survey *self, match middle, double step, int steps_each_way)
{
    match best = middle;
    for (int i = -steps_each_way; i <= steps_each_way; i++) {
        match next = {middle.degrees + i * step, left_by(self, middle.degrees + i * step)};
        best = next.left < best.left ? next : best;
    }
    return best;
}

double gh_find_sky_heading(const gh_verification *verification)
{
    const double plainly_better = 0.75;
    survey self;
    take_survey(&self, verification);
    match best = best_near(&self, (match){0, plainly_better}, 0.5, 120);
    return best.degrees == 0 ? 0 : best_near(&self, best, 0.05, 10).degrees;
}
