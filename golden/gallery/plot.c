/* A day's numbers as SVG, which stands alone on a light page or a dark one. */
#include "golden/gallery/gallery.h"

/* Every five minutes, both midnights included. */
enum { SAMPLES = 289, MOST_CURVES = 3 };
enum { WIDTH = 300, HEIGHT = 176, LEFT = 38, RIGHT = 290, TOP = 32, BOTTOM = 154 };
enum { RIBBON_WIDTH = 1200, RIBBON_LEFT = 62, RIBBON_RIGHT = 1190, RIBBON_HEIGHT = 18, RIBBON_PITCH = 21 };

typedef enum { PITCH, SUN, AMBIENT, FOG_START, FOG_REACH, HOMES, SHOPS, LIGHTS, QUANTITIES } quantity;

typedef struct {
    double values[QUANTITIES]; /* not finite where there is none */
    vec3s colors[3];
} sample;

typedef struct {
    const char *name, *title;
    struct {
        const char *label, *color;
        quantity quantity;
    } curves[MOST_CURVES];
} chart;

#define AMBER "#e8932a"
#define BLUE "#5b8fe0"
#define ROSE "#d9609a"

static const chart charts[GH_PLOTS - 1] = {
    {"plot-sun", "Sun, in degrees", {{"pitch", AMBER, PITCH}}},
    {"plot-brightness", "Brightness", {{"sun", AMBER, SUN}, {"ambient", BLUE, AMBIENT}}},
    {"plot-fog", "Fog, in metres", {{"start", ROSE, FOG_START}, {"end", BLUE, FOG_REACH}}},
    {"plot-lit", "Lit, in %", {{"homes", AMBER, HOMES}, {"shops", ROSE, SHOPS}, {"night lights", BLUE, LIGHTS}}}};

static sample sample_at(const gh_shot *shot, int index)
{
    gh_moment moment = shot->moment;
    /* The day's end, and not the next one's start, which may have another sky. */
    moment.time = gh_min((double)index / (SAMPLES - 1), 1 - 1e-9);
    gh_state state = gh_state_at(&shot->scene->world, moment);
    const gh_lighting *light = &state.lighting;
    return (sample){{[PITCH] = light->sun_pitch,
                     [SUN] = light->sun_brightness,
                     [AMBIENT] = light->ambient_brightness,
                     [FOG_START] = light->fog.mode == GH_FOG_LINEAR ? light->fog.start : NAN,
                     [FOG_REACH] = gh_fog_reach(&light->fog),
                     [HOMES] = 100 * state.lit_shares.home,
                     [SHOPS] = 100 * state.lit_shares.shop,
                     [LIGHTS] = 100 * state.night_lights},
                    {light->sun_color, light->ambient_color, light->fog.color}};
}

typedef struct {
    double low, step;
    int steps;
} axis;

/* It holds 0 and every value, in at most five steps of 1, 2 or 5 times a power of ten. */
static axis axis_for(const chart *self, const sample *day)
{
    double low = 0, high = 0, step = 0.001;
    for (int curve = 0; curve < MOST_CURVES && self->curves[curve].label; curve++) {
        for (int i = 0; i < SAMPLES; i++) {
            double value = day[i].values[self->curves[curve].quantity];
            low = isfinite(value) ? gh_min(value, low) : low;
            high = isfinite(value) ? gh_max(value, high) : high;
        }
    }
    high = high > low ? high : 1;
    const double epsilon = 1e-6;
    for (int i = 0; ceil(high / step - epsilon) - floor(low / step + epsilon) > 5; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    double first = floor(low / step + epsilon);
    return (axis){first * step, step, gh_max_int((int)(ceil(high / step - epsilon) - first), 1)};
}

/* The page's script moves a cursor over the rectangle of class "span". */
static void begin(gh_buffer *out, const char *title, int width, int height)
{
    gh_buffer_format(out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" height=\"%d\" "
                     "role=\"img\" aria-label=\"%s, over a day\" color=\"#85828a\" fill=\"currentColor\" "
                     "font-family=\"system-ui, sans-serif\" font-size=\"11\">\n",
                     width, height, width, height, title);
}

static void end(gh_buffer *out, int left, int right, int top, int bottom, int hours_apart)
{
    for (int hour = 0; hour <= 24; hour += hours_apart)
        gh_buffer_format(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%02d</text>",
                         left + (right - left) * hour / 24, bottom + 15, hour);
    gh_buffer_format(out, "\n<rect class=\"span\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\"/></svg>\n",
                     left, top, right - left, bottom - top);
}

static void add_scale(gh_buffer *out, gh_arena *scratch, axis scale)
{
    for (int i = 0; i <= scale.steps; i++) {
        const char *y = gh_decimal(scratch, gh_mix(BOTTOM, TOP, (double)i / scale.steps), 1);
        double value = scale.low + i * scale.step;
        bool thousands = scale.step >= 1000 && value != 0;
        gh_buffer_format(out,
                         "<path d=\"M%d %sH%d\" stroke=\"currentColor\" opacity=\"0.22\"/>"
                         "<text x=\"%d\" y=\"%s\" dy=\"4\" text-anchor=\"end\">%s%s</text>\n",
                         LEFT, y, RIGHT, LEFT - 6, y, gh_decimal(scratch, thousands ? value / 1000 : value, 3),
                         thousands ? "k" : "");
    }
}

static void add_curve(gh_buffer *out, gh_arena *scratch, const sample *day, quantity which, axis scale)
{
    bool drawing = false;
    for (int i = 0; i < SAMPLES; i++) {
        double share = (day[i].values[which] - scale.low) / (scale.step * scale.steps);
        if (isfinite(share))
            gh_buffer_format(out, "%c%s %s", drawing ? 'L' : 'M',
                             gh_decimal(scratch, gh_mix(LEFT, RIGHT, (double)i / (SAMPLES - 1)), 1),
                             gh_decimal(scratch, gh_mix(BOTTOM, TOP, share), 1));
        drawing = isfinite(share);
    }
}

static void add_chart(gh_buffer *out, gh_arena *scratch, const chart *self, const sample *day)
{
    axis scale = axis_for(self, day);
    begin(out, self->title, WIDTH, HEIGHT);
    gh_buffer_format(out, "<text y=\"15\" font-weight=\"600\" font-size=\"12\">%s</text>\n", self->title);
    add_scale(out, scratch, scale);
    gh_buffer legend = {.arena = scratch};
    for (int i = 0; i < MOST_CURVES && self->curves[i].label; i++) {
        gh_buffer_format(out,
                         "<path data-curve=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\" "
                         "stroke-linejoin=\"round\" d=\"",
                         self->curves[i].label, self->curves[i].color);
        add_curve(out, scratch, day, self->curves[i].quantity, scale);
        gh_buffer_text(out, "\"/>\n");
        gh_buffer_format(&legend, "<tspan dx=\"9\" fill=\"%s\">%s</tspan>", self->curves[i].color,
                         self->curves[i].label);
    }
    gh_buffer_format(out, "<text x=\"%d\" y=\"15\" text-anchor=\"end\">%s</text>\n", RIGHT, gh_buffer_string(&legend));
    end(out, LEFT, RIGHT, TOP, BOTTOM, 6);
}

static void add_ribbons(gh_buffer *out, gh_arena *scratch, const sample *day, bool linear)
{
    static const char *const names[] = {"sun", "ambient", "fog"};
    const int bottom = 2 * RIBBON_PITCH + RIBBON_HEIGHT;
    begin(out, "Colours", RIBBON_WIDTH, bottom + 20);
    for (int row = 0; row < 3; row++) {
        gh_buffer_format(out, "<text y=\"%d\">%s</text><g shape-rendering=\"crispEdges\">", row * RIBBON_PITCH + 13,
                         names[row]);
        /* Each reaches to the end, under the next, which leaves no seams. */
        for (int i = 0; i < SAMPLES - 1; i += 2) {
            int x = RIBBON_LEFT + (RIBBON_RIGHT - RIBBON_LEFT) * i / (SAMPLES - 1);
            gh_buffer_format(out, "<path d=\"M%d %dH%dv%dH%dz\" fill=\"%s\"/>", x, row * RIBBON_PITCH, RIBBON_RIGHT,
                             RIBBON_HEIGHT, x, gh_hex_color(scratch, day[i + 1].colors[row], linear));
        }
        gh_buffer_text(out, "</g>\n");
    }
    end(out, RIBBON_LEFT, RIBBON_RIGHT, 0, bottom, 2);
}

void gh_plot_day(gh_arena *arena, const gh_shot *shot, gh_plot plots[GH_PLOTS])
{
    gh_arena scratch = {0};
    sample *day = GH_NEW(&scratch, sample, SAMPLES);
    for (int i = 0; day && i < SAMPLES; i++)
        day[i] = sample_at(shot, i);
    for (int i = 0; day && i < GH_PLOTS; i++) {
        gh_buffer svg = {.arena = arena};
        if (i == 0)
            add_ribbons(&svg, &scratch, day, shot->scene->world.linear);
        else
            add_chart(&svg, &scratch, &charts[i - 1], day);
        plots[i] = (gh_plot){i ? charts[i - 1].name : "plot-colours", i ? charts[i - 1].title : "Colours",
                             gh_buffer_string(&svg)};
    }
    gh_scratch_free(&scratch, arena);
}
