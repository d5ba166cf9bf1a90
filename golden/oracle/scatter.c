#include "golden/oracle/scatter.h"

#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHADES = 16, CELL = 32, STRIPS = 32 };

/* A change of more than this is a piece's; a step of more than that in the bare image is an edge, which may move. */
enum { NOISE = 1, EDGE = 24 };

/* The most that the layers change a channel, by the shade that they lie over. */
typedef struct {
    int up[3][SHADES], down[3][SHADES];
} reach;

static const uint8_t *pixel(const gh_image *image, size_t index)
{
    return (const uint8_t *)image->pixels + 4 * index;
}

/* What lightens one shade lightens every darker one at least as much, and the other way about. Another scattering may
 * pile its pieces higher than ours. */
static reach reach_of(const gh_scatter_images *images)
{
    reach out = {0};
    for (size_t i = 0; i < gh_image_pixel_count(images->bare); i++) {
        for (int c = 0; c < 3; c++) {
            int under = pixel(images->bare, i)[c], change = pixel(images->whole, i)[c] - under;
            int *most = &(change > 0 ? out.up : out.down)[c][under * SHADES / 256];
            *most = gh_max_int(*most, 2 * abs(change));
        }
    }
    reach seen = out;
    for (int c = 0; c < 3; c++) {
        for (int shade = 0; shade < SHADES; shade++) {
            for (int other = 0; other < SHADES; other++) {
                int fading = 2 * 256 / SHADES;
                out.up[c][shade] =
                    gh_max_int(out.up[c][shade], seen.up[c][other] - fading * gh_max_int(shade - other, 0));
                out.down[c][shade] =
                    gh_max_int(out.down[c][shade], seen.down[c][other] - fading * gh_max_int(other - shade, 0));
            }
        }
    }
    return out;
}

/* The largest change that the layers could have made to a pixel, or 0 if they could not have made all of it. */
static int touch(const reach *layers, const uint8_t *bare, const uint8_t *actual)
{
    int most = 0;
    for (int c = 0; c < 3; c++) {
        int change = actual[c] - bare[c], limit = (change > 0 ? layers->up : layers->down)[c][bare[c] * SHADES / 256];
        if (abs(change) > limit + 2 * NOISE)
            return 0;
        most = gh_max_int(most, gh_min_int(abs(change), limit));
    }
    return most;
}

typedef struct {
    int left, top, right, bottom; /* the last two are past it */
} cell;

static cell cell_at(const gh_image *image, int left, int top)
{
    /* A sliver at the border joins its neighbour's pixels, so that one piece cannot fill it. */
    int right = gh_min_int(left + CELL, image->width), bottom = gh_min_int(top + CELL, image->height);
    return (cell){gh_max_int(right - CELL, 0), gh_max_int(bottom - CELL, 0), right, bottom};
}

static size_t index_at(const gh_image *image, int x, int y)
{
    return (size_t)y * (size_t)image->width + (size_t)x;
}

static double touched_share(const reach *layers, const gh_image *bare, const gh_image *image, cell area)
{
    int touched = 0;
    for (int y = area.top; y < area.bottom; y++)
        for (size_t i = index_at(bare, area.left, y); i < index_at(bare, area.right, y); i++)
            touched += touch(layers, pixel(bare, i), pixel(image, i)) > NOISE;
    return (double)touched / ((area.right - area.left) * (area.bottom - area.top));
}

/* Pieces leave gaps. A cell with far fewer than any of ours has is changed by something else, and keeps its pixels. */
static void mask_touched(const reach *layers, const gh_scatter_images *images, uint8_t *mask)
{
    const gh_image *bare = images->bare;
    double fullest = 0;
    for (int top = 0; top < bare->height; top += CELL)
        for (int left = 0; left < bare->width; left += CELL)
            fullest = gh_max(fullest, touched_share(layers, bare, images->whole, cell_at(bare, left, top)));
    for (int top = 0; top < bare->height; top += CELL) {
        for (int left = 0; left < bare->width; left += CELL) {
            cell area = cell_at(bare, left, top);
            if (touched_share(layers, bare, images->actual, area) > gh_mix(fullest, 1, 0.75))
                continue;
            for (int y = top; y < area.bottom; y++)
                for (size_t i = index_at(bare, left, y); i < index_at(bare, area.right, y); i++)
                    mask[i] = touch(layers, pixel(bare, i), pixel(images->actual, i)) > 0;
        }
    }
    for (size_t i = 0; images->mask && i < gh_image_pixel_count(bare); i++)
        mask[i] |= images->mask[i];
}

typedef struct {
    double amount[STRIPS], total, color[3];
    double across[STRIPS], skew[STRIPS], energy; /* the structure tensor's xx - yy, 2 xy and trace */
} figures;

static int brightness(const gh_image *image, size_t index)
{
    return pixel(image, index)[0] + pixel(image, index)[1] + pixel(image, index)[2];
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
    return sqrtf((float)gh_max_int(abs(brightness(image, index) - brightness(bare, index)) - 3 * NOISE, 0));
}

static void add_pixel(figures *to, const gh_image *bare, const gh_image *image, const float *strengths, int x, int y)
{
    size_t index = index_at(bare, x, y);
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
        to->color[c] += abs(pixel(image, index)[c] - pixel(bare, index)[c]);
}

static figures measure(const gh_scatter_images *images, const gh_image *image, float *strengths)
{
    figures out = {0};
    for (size_t i = 0; i < gh_image_pixel_count(image); i++)
        strengths[i] = strength(images->bare, image, i);
    for (int y = 1; y < image->height - 1; y++)
        for (int x = 1; x < image->width - 1; x++)
            if (is_telling(images, index_at(image, x, y)))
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
    reach layers = reach_of(images);
    mask_touched(&layers, images, mask);
    if (!images->counted)
        return mask;
    figures ours = measure(images, images->counted, strengths), theirs = measure(images, images->actual, strengths);
    out->in_place = share_in_place(images);
    if (ours.total > fewest_to_measure)
        compare(out, &ours, &theirs, name);
    return mask;
}
