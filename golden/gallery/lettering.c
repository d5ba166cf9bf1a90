#include "golden/gallery/lettering.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

/* A glyph is points of two digits, x then y, with y from 0 at the top to 8 on the baseline. The pen goes straight from
 * each to the next, bends towards one that follows '~', and is lifted at a space. */
/* clang-format off */
static const char *const glyphs[128] = {
    ['A'] = "083068 1656", ['B'] = "080030~5052~543404 34~6466~683808", ['C'] = "61~5030~0004~0838~5867",
    ['D'] = "000828~6864~602000", ['E'] = "50000858 0444", ['F'] = "500008 0444", ['G'] = "61~5030~0004~0838~686444",
    ['H'] = "0008 6068 0464", ['I'] = "0008", ['J'] = "4046~4828~0806", ['K'] = "0008 5005 2358", ['L'] = "000858",
    ['M'] = "0800468088", ['N'] = "08006860", ['O'] = "30~0004~0838~6864~6030", ['P'] = "080030~6062~653505",
    ['Q'] = "30~0004~0838~6864~6030 4668", ['R'] = "080030~6062~643404 3468",
    ['S'] = "61~5030~0002~0434~6466~6838~1807", ['T'] = "0060 3038", ['U'] = "0005~0838~686560", ['V'] = "003860",
    ['W'] = "0028416880", ['X'] = "0068 6008", ['Y'] = "003460 3438", ['Z'] = "00600868",
    ['0'] = "30~0004~0838~6864~6030", ['1'] = "022028", ['2'] = "01~1030~5052~53350858",
    ['3'] = "01~1020~5052~5424~5456~5828~1807", ['4'] = "48400666", ['5'] = "50100424~5456~5828~1807",
    ['6'] = "5040~0005~0838~6866~6333~1305", ['7'] = "005018", ['8'] = "34~1412~1030~5052~5434~0406~0838~6866~6434",
    ['9'] = "1828~6863~6030~0002~0535~5563", ['.'] = "0808", [','] = "1709", [':'] = "0303 0707", ['-'] = "0434",
    ['_'] = "0959", ['\''] = "0002", ['('] = "20~0409", [')'] = "00~2429", ['/'] = "0940", ['+'] = "0464 3137",
    ['!'] = "0005 0808", [' '] = ""};
/* clang-format on */
#define UNKNOWN "0141470701"

/* U+00C0 to U+00FF. */
static const char unaccented[] = "AAAAAAACEEEEIIIIDNOOOOOXOUUUUYPSAAAAAAACEEEEIIIIDNOOOOO/OUUUUYPY";

#define CAP_HEIGHT 8.0
#define GAP 2.7
#define PEN_RADIUS 0.56
enum { BEND_PIECES = 8 };

typedef struct {
    double x, y;
} point;

static const char *next_glyph(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = gh_utf8_length(*text);
    *text += length ? length : 1;
    int letter = length == 1 ? bytes[0] : length == 2 && bytes[0] == 0xc3 ? unaccented[bytes[1] & 63] : 0;
    const char *glyph = glyphs[letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter];
    return glyph ? glyph : UNKNOWN;
}

static point next_point(const char **glyph)
{
    *glyph += 2;
    return (point){(*glyph)[-2] - '0', (*glyph)[-1] - '0'};
}

static double glyph_width(const char *glyph)
{
    double width = *glyph ? 0 : 2;
    while (*(glyph += strspn(glyph, " ~")))
        width = gh_max(next_point(&glyph).x, width);
    return width;
}

static point between(point a, point b, double weight)
{
    return (point){gh_mix(a.x, b.x, weight), gh_mix(a.y, b.y, weight)};
}

static double distance_to_line(point p, point a, point b)
{
    double dx = b.x - a.x, dy = b.y - a.y, length = dx * dx + dy * dy;
    point nearest = between(a, b, length > 0 ? gh_clamp(((p.x - a.x) * dx + (p.y - a.y) * dy) / length, 0, 1) : 0);
    double distance = sqrt((p.x - nearest.x) * (p.x - nearest.x) + (p.y - nearest.y) * (p.y - nearest.y));
    /* A dot needs more ink than a stroke to be seen. */
    return length > 0 ? distance : distance - PEN_RADIUS / 2;
}

static double distance_to_bend(point p, point from, point towards, point to)
{
    double distance = INFINITY;
    point last = from;
    for (int i = 1; i <= BEND_PIECES; i++) {
        double t = (double)i / BEND_PIECES;
        point next = between(between(from, towards, t), between(towards, to, t), t);
        distance = gh_min(distance_to_line(p, last, next), distance);
        last = next;
    }
    return distance;
}

static double distance_to_glyph(point p, const char *glyph)
{
    double distance = INFINITY;
    while (*(glyph += *glyph == ' ')) {
        for (point from = next_point(&glyph), to; *glyph && *glyph != ' '; from = to) {
            bool bends = *glyph == '~';
            glyph += bends;
            point towards = next_point(&glyph);
            to = bends ? next_point(&glyph) : towards;
            distance = gh_min(bends ? distance_to_bend(p, from, towards, to) : distance_to_line(p, from, to), distance);
        }
    }
    return distance;
}

static void draw_glyph(gh_image *image, point corner, const char *glyph, gh_pen pen)
{
    double scale = pen.height / CAP_HEIGHT;
    int right = (int)gh_min(corner.x + (glyph_width(glyph) + 2) * scale, image->width),
        bottom = (int)gh_min(corner.y + (CAP_HEIGHT + 3) * scale, image->height);
    for (int y = (int)gh_max(corner.y - 2 * scale, 0); y < bottom; y++) {
        for (int x = (int)gh_max(corner.x - 2 * scale, 0); x < right; x++) {
            point p = {(x + 0.5 - corner.x) / scale, (y + 0.5 - corner.y) / scale};
            double ink = gh_clamp((PEN_RADIUS - distance_to_glyph(p, glyph)) * scale + 0.5, 0, 1);
            uint8_t *pixel = gh_image_at(image, x, y);
            for (int c = 0; c < 3; c++)
                pixel[c] = (uint8_t)lround(gh_mix(pixel[c], pen.color[c], ink));
        }
    }
}

double gh_lettering_width(const char *text, double height)
{
    double width = 0;
    while (*text)
        width += glyph_width(next_glyph(&text)) + GAP;
    return gh_max(width - GAP, 0) * height / CAP_HEIGHT;
}

void gh_letter(gh_image *image, double x, double y, const char *text, gh_pen pen)
{
    while (*text && x < image->width) {
        const char *glyph = next_glyph(&text);
        draw_glyph(image, (point){x, y}, glyph, pen);
        x += (glyph_width(glyph) + GAP) * pen.height / CAP_HEIGHT;
    }
}
