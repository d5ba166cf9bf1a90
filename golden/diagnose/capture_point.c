#include "golden/diagnose/capture_point.h"

typedef enum { SOFTENED, GLOW, VIGNETTE, GRADED, EFFECTS } effect;

static float value_at(const gh_comparison *c, int x, int y, size_t channel)
{
    x = gh_min_int(gh_max_int(x, 0), c->width - 1);
    y = gh_min_int(gh_max_int(y, 0), c->height - 1);
    return c->expected[4 * gh_comparison_index(c, x, y) + channel];
}

/* What is bright near a pixel, from three rings of taps. */
static float glow_at(const gh_comparison *c, int x, int y, size_t channel)
{
    static const int ring[8][2] = {{7, 0}, {5, 5}, {0, 7}, {-5, 5}, {-7, 0}, {-5, -5}, {0, -7}, {5, -5}};
    const float bright = 150;
    float sum = 0;
    for (int size = 1; size <= 3; size++) {
        int reach = size * gh_max_int(c->height, 360) / 180;
        for (int k = 0; k < 8; k++)
            sum +=
                (float)gh_max(value_at(c, x + ring[k][0] * reach / 7, y + ring[k][1] * reach / 7, channel) - bright, 0);
    }
    return sum / 24;
}

static float change_by(effect which, const gh_comparison *c, size_t pixel, size_t channel)
{
    int x = (int)(pixel % (size_t)c->width), y = (int)(pixel / (size_t)c->width);
    float own = value_at(c, x, y, channel), across = (float)x / (float)c->width - 0.5f,
          down = (float)y / (float)c->height - 0.5f;
    if (which == SOFTENED)
        return (value_at(c, x - 1, y, channel) + value_at(c, x + 1, y, channel) + value_at(c, x, y - 1, channel) +
                value_at(c, x, y + 1, channel)) /
                   4 -
               own;
    return which == GLOW ? glow_at(c, x, y, channel) : which == VIGNETTE ? -own * (across * across + down * down) : own;
}

gh_post_process gh_find_post_process(gh_fitter *fitter)
{
    static const char *const names[EFFECTS][2] = {{"sharpened", "blurred or anti-aliased"},
                                                  {"", "bloomed"},
                                                  {"", "darkened towards the corners"},
                                                  {"dimmed", "brightened"}};
    const gh_sample_set *sample_set = fitter->sample_set;
    gh_post_process best = {.score = fitter->unexplained};
    const gh_comparison *c = &sample_set->verification->comparison;
    /* A pass over the whole picture shows across it. A failure in one place is a light's or an object's. */
    if (2 * c->bounds.width < c->width)
        return best;
    for (effect which = 0; which < EFFECTS; which++) {
        for (size_t i = 0; i < fitter->count; i++)
            fitter->trial[i] = change_by(which, c, sample_set->pixel[i / 3], i % 3);
        double extent, loss = gh_fit_extent(fitter, fitter->trial, *names[which][0] ? -8 : 0, 8, &extent);
        double score = gh_priced(fitter, loss, 2);
        if (score < best.score)
            best = (gh_post_process){names[which][extent > 0], score, which == VIGNETTE};
    }
    if (best.score > 0.85 * fitter->unexplained)
        best.effect = NULL;
    return best;
}
