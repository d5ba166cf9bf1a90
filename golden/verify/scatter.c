/* The density, lean and colour of what is scattered. */
#include "golden/verify/scatter.h"

#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { STRIPS = 32 };

/* A step of more than this in the bare image is an edge, which may move. */
enum { EDGE = 24 };

typedef struct {
    double amount[STRIPS], total, color[3];
    double across[STRIPS], skew[STRIPS], energy; /* the structure tensor's xx - yy, 2 xy and trace */
} figures;

static int brightness(const gh_image *image, size_t index)
{
    return gh_pixel_of(image, index)[0] + gh_pixel_of(image, index)[1] + gh_pixel_of(image, index)[2];
}

static bool is_telling(const gh_scatter_images *images, size_t index)
{
    size_t row = (size_t)images->bare->width;
    int here = brightness(images->bare, index);
    const size_t around[] = {index - 1, index + 1, index - row, index + row};
    for (int i = 0; i < 4; i++)
        if (abs(brightness(images->bare, around[i]) - here) > 3 * EDGE)
            return false;
    return !(images->mask && images->mask[index]) &&
           brightness(images->whole, index) == brightness(images->counted, index);
}

/* The root keeps a few near drops from outweighing the many far ones. */
static float strength(const gh_image *bare, const gh_image *image, size_t index)
{
    return sqrtf((float)gh_max_int(abs(brightness(image, index) - brightness(bare, index)) - 3 * GH_SCATTER_NOISE, 0));
}

static void add_pixel(figures *to, const gh_image *bare, const gh_image *image, const float *strengths, int x, int y)
{
    size_t index = gh_index_at(bare, x, y);
    const float *at = strengths + index, *above = at - bare->width, *below = at + bare->width;
    /* Scharr's weights, which favour no direction. */
    double by_x = 10 * (at[1] - at[-1]) + 3 * (above[1] - above[-1] + below[1] - below[-1]),
           by_y = 10 * (*below - *above) + 3 * (below[-1] - above[-1] + below[1] - above[1]);
    int strip = x * STRIPS / bare->width;
    to->amount[strip] += *at;
    to->total += *at;
    to->across[strip] += by_x * by_x - by_y * by_y;
    to->skew[strip] += 2 * by_x * by_y;
    to->energy += by_x * by_x + by_y * by_y;
    for (int c = 0; c < 3 && *at > 0; c++)
        to->color[c] += abs(gh_pixel_of(image, index)[c] - gh_pixel_of(bare, index)[c]);
}

static figures measure(const gh_scatter_images *images, const gh_image *image, float *strengths)
{
    figures out = {0};
    for (size_t i = 0; i < gh_image_pixel_count(image); i++)
        strengths[i] = strength(images->bare, image, i);
    for (int y = 1; y < image->height - 1; y++)
        for (int x = 1; x < image->width - 1; x++)
            if (is_telling(images, gh_index_at(image, x, y)))
                add_pixel(&out, images->bare, image, strengths, x, y);
    return out;
}

static double sum_of(const double strips[STRIPS])
{
    double sum = 0;
    for (int i = 0; i < STRIPS; i++)
        sum += strips[i];
    return sum;
}

/* How far two scatterings' sums differ by chance: neighbouring strips are as good as two scatterings of one. */
static double chance_of(const double strips[STRIPS])
{
    double squares = 0;
    for (int i = 1; i < STRIPS; i++)
        squares += (strips[i] - strips[i - 1]) * (strips[i] - strips[i - 1]);
    return sqrt(squares);
}

static double coherence(const figures *of)
{
    double across = sum_of(of->across), skew = sum_of(of->skew);
    return sqrt(across * across + skew * skew) / gh_max(of->energy, 1);
}

static double lean_of(const figures *of)
{
    double across = sum_of(of->across), skew = -sum_of(of->skew), best = 0, most = -INFINITY;
    for (int quarters = -360; quarters < 360; quarters++) {
        double along = across * gh_cos(quarters / 2.0) + skew * gh_sin(quarters / 2.0);
        best = along > most ? quarters / 4.0 : best;
        most = gh_max(most, along);
    }
    return best;
}

static bool leans_wrongly(gh_scatter *out, const figures *ours, const figures *theirs)
{
    const double streaky = 0.3, least_degrees = 3;
    if (coherence(ours) < streaky)
        return false;
    out->expected_lean = lean_of(ours);
    out->lean = lean_of(theirs);
    double across = sum_of(ours->across), skew = sum_of(ours->skew), size = sqrt(across * across + skew * skew);
    double sideways[STRIPS], apart = fabs(out->lean - out->expected_lean);
    for (int i = 0; i < STRIPS; i++)
        sideways[i] = (ours->skew[i] * across - ours->across[i] * skew) / size;
    return gh_min(apart, 180 - apart) > least_degrees + 3 * (90 / GH_PI) * chance_of(sideways) / size;
}

static double color_share(const figures *of, int channel)
{
    return of->color[channel] / gh_max(of->color[0] + of->color[1] + of->color[2], 1);
}

static void compare(gh_scatter *out, const figures *ours, const figures *theirs, const char *name)
{
    const double least_share = 0.15, least_tint = 0.03;
    double chance = 3 * chance_of(ours->amount) / ours->total, widest = 1 + least_share + chance, tint = 0;
    for (int c = 0; c < 3; c++)
        tint = gh_max(tint, fabs(color_share(theirs, c) - color_share(ours, c)));
    out->measured = true;
    out->density = theirs->total / ours->total;
    bool leans = leans_wrongly(out, ours, theirs);
    char *text = out->complaint;
    size_t room = sizeof out->complaint;
    if (out->density < 0.1 && out->density < 1 / widest)
        snprintf(text, room, "the %s layer is missing", name);
    else if (leans)
        snprintf(text, room, "the %s falls the wrong way: it leans %.0f°, expected %.0f°", name, out->lean + 0,
                 out->expected_lean + 0);
    else if (tint > least_tint + chance / 8)
        snprintf(text, room,
                 "the %s has the wrong colour: %.0f:%.0f:%.0f of red, green and blue, expected %.0f:%.0f:%.0f", name,
                 100 * color_share(theirs, 0), 100 * color_share(theirs, 1), 100 * color_share(theirs, 2),
                 100 * color_share(ours, 0), 100 * color_share(ours, 1), 100 * color_share(ours, 2));
    else if (out->density < 1 / widest || out->density > widest)
        snprintf(text, room, "the %s is too %s: about %.0f %% of its density", name,
                 out->density < 1 ? "thin" : "thick", 100 * out->density);
}

static double share_in_place(const gh_scatter_images *images)
{
    double both = 0, ours = 0;
    for (size_t i = 0; i < gh_image_pixel_count(images->bare); i++) {
        int under = brightness(images->bare, i), change = brightness(images->counted, i) - under;
        both += change * (brightness(images->actual, i) - under);
        ours += change * change;
    }
    return both / gh_max(ours, 1);
}

const uint8_t *gh_scatter_study(gh_scatter *out, const gh_scatter_images *images, const char *name, gh_arena *arena)
{
    const double fewest_to_measure = 100;
    size_t size = gh_image_pixel_count(images->bare);
    uint8_t *mask = GH_NEW(arena, uint8_t, size);
    float *strengths = images->counted ? GH_NEW(arena, float, size) : NULL;
    *out = (gh_scatter){.lean = NAN, .expected_lean = NAN};
    if (!mask || (images->counted && !strengths))
        return NULL;
    gh_mask_scattered(images, mask);
    if (!gh_unmask_other_shapes(images, mask))
        return NULL;
    if (!images->counted)
        return mask;
    figures ours = measure(images, images->counted, strengths), theirs = measure(images, images->actual, strengths);
    out->in_place = share_in_place(images);
    if (ours.total > fewest_to_measure)
        compare(out, &ours, &theirs, name);
    return mask;
}
