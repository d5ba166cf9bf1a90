/* Lengths are in km. As in Bruneton (2017) and Hillaire (2020), one table holds the sun's transmittance and another
 * the light that has been scattered already. Ours keeps that light's direction, as spherical harmonics to the second
 * order, since at twilight nearly all of it comes from one side. */
#include "ref/world/atmosphere.h"

#include <string.h>

/* Light at 445, 505, 555 and 620 nm. Lanes never interact, so every CPU gives the same bits. */
typedef float spectrum __attribute__((vector_size(16), aligned(4)));

enum { GREEN = 2 };

#define RADIUS 6360.0
#define TOP 100.0
#define AIR_SCALE_HEIGHT 8.0
#define AEROSOL_SCALE_HEIGHT 2.5
#define OZONE_PEAK 25.0
#define OZONE_HALF_WIDTH 15.0

/* The aerosol's phase function is two Henyey-Greenstein lobes: a broad one, and the aureole. */
#define AEROSOL_ALBEDO 0.8f
#define BROAD_G 0.63
#define AUREOLE_G 0.89
#define AUREOLE_SHARE 0.25
#define MEAN_G (BROAD_G + AUREOLE_SHARE * (AUREOLE_G - BROAD_G))

enum { DIRECT_ROWS = 32, DIRECT_COLUMNS = 48, DIRECT_STEPS = 24 };
enum { FIELD_ROWS = 12, FIELD_COLUMNS = 32, HARMONICS = 5 };
enum { SKYWARD_RAYS = 8, FIELD_RAYS = SKYWARD_RAYS + 3, FIELD_AZIMUTHS = 5, FIELD_STEPS = 16, VIEW_STEPS = 32 };

/* The field's rows end at this height. Its columns crowd around a sun at the first sine, and end at the second. */
#define FIELD_TOP 64.0
#define TWILIGHT_SINE (-0.07f)
#define NIGHT_SINE (-0.34f)

const gh_atmosphere_desc gh_earth_atmosphere = {.air = 1, .aerosol_depth = 0.085, .ozone = 300, .ground_albedo = 0.06};

/* The scattered light at one height, under one sun. Twilight fades exponentially, and an eighth root makes that nearly
 * straight between two entries. */
typedef struct {
    spectrum root;                 /* of the mean over all directions */
    spectrum harmonics[HARMONICS]; /* as shares of the mean */
} field_entry;

struct gh_atmosphere {
    spectrum air, aerosol, ozone; /* extinction where each is densest */
    float ground_albedo;
    spectrum direct[DIRECT_ROWS][DIRECT_COLUMNS]; /* this and on_ground hold eighth roots */
    spectrum on_ground[FIELD_COLUMNS];
    field_entry field[FIELD_COLUMNS][FIELD_ROWS];
};

/* A cubic through the four samples, times a 5778 K sun, integrated against the CIE 1931 observer. */
static vec3s to_rgb(spectrum light)
{
    static const spectrum weights[3] = {{0.046f, -0.2522f, 0.0421f, 1.2739f},
                                        {-0.0902f, 0.3725f, 0.7228f, -0.0288f},
                                        {0.9332f, 0.0253f, -0.0038f, -0.0418f}};
    vec3s rgb;
    for (int c = 0; c < 3; c++) {
        spectrum parts = light * weights[c];
        rgb.raw[c] = (float)gh_max(parts[0] + parts[1] + parts[2] + parts[3], 0);
    }
    return rgb;
}

static spectrum fourth_power(spectrum x)
{
    return (x * x) * (x * x);
}

static spectrum eighth_power(spectrum x)
{
    return fourth_power(x * x);
}

static spectrum square_root(spectrum x)
{
    return (spectrum){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

/* The floor keeps products of these clear of subnormal numbers, which are slow. */
static spectrum fourth_root(spectrum x)
{
    for (int i = 0; i < 4; i++)
        x[i] = x[i] > 1e-20f ? x[i] : 1e-20f;
    return square_root(square_root(x));
}

static spectrum eighth_root(spectrum x)
{
    return square_root(fourth_root(x));
}

/* exp(-depth), within 1 % up to a depth of 5. It levels out at 1e-8, to stay clear of subnormal numbers too. */
static spectrum decay(spectrum depth)
{
    spectrum x = depth * 0.125f;
    for (int i = 0; i < 4; i++)
        x[i] = x[i] < 2.4f ? x[i] : 2.4f;
    return eighth_power(1 / (1 + x * (1 + x * (0.5f + x * (1 / 6.0f + x * (1 / 24.0f))))));
}

static spectrum mix(spectrum a, spectrum b, float weight)
{
    return a + (b - a) * weight;
}

/* A place between two entries of a table. */
typedef struct {
    int index;
    float weight;
} between;

static between between_entries(float share, int count)
{
    float at = (share < 0 ? 0 : share > 1 ? 1 : share) * (float)(count - 1);
    int index = gh_min_int((int)at, count - 2);
    return (between){index, at - (float)index};
}

static float squeezed(float sine)
{
    return (sine - TWILIGHT_SINE) / (fabsf(sine - TWILIGHT_SINE) + 0.3f);
}

static between field_column(float sine)
{
    return between_entries((squeezed(1) - squeezed(sine)) * (1 / (squeezed(1) - squeezed(NIGHT_SINE))), FIELD_COLUMNS);
}

static double sine_of_column(int column)
{
    double x = gh_mix(squeezed(1), squeezed(NIGHT_SINE), column / (FIELD_COLUMNS - 1.0));
    return gh_min(TWILIGHT_SINE + 0.3 * x / (1 - fabs(x)), 1);
}

static double cosine_of(double sine)
{
    return sqrt(gh_max(1 - sine * sine, 0));
}

static double horizon_sine(double height)
{
    return -cosine_of(RADIUS / (RADIUS + height));
}

/* A height, as the tables are read at it. */
typedef struct {
    between direct_row, field_row;
    float horizon, per_sine;
} level;

static level level_at(double height)
{
    double horizon = horizon_sine(height);
    return (level){.direct_row = between_entries((float)sqrt(height / TOP), DIRECT_ROWS),
                   .field_row = between_entries((float)sqrt(height / FIELD_TOP), FIELD_ROWS),
                   .horizon = (float)horizon,
                   .per_sine = (float)(1 / (1 - horizon))};
}

static inline spectrum direct_at(const gh_atmosphere *self, const level *at, float sine)
{
    if (sine <= at->horizon)
        return (spectrum){0};
    between column = between_entries(sqrtf((sine - at->horizon) * at->per_sine), DIRECT_COLUMNS);
    const spectrum *low = &self->direct[at->direct_row.index][column.index];
    const spectrum *high = &self->direct[at->direct_row.index + 1][column.index];
    return eighth_power(
        mix(mix(low[0], low[1], column.weight), mix(high[0], high[1], column.weight), at->direct_row.weight));
}

static spectrum on_ground_at(const gh_atmosphere *self, float sine)
{
    between column = field_column(sine);
    return eighth_power(mix(self->on_ground[column.index], self->on_ground[column.index + 1], column.weight));
}

/* A straight path from a height to the ground or to space. Its steps are shortest where the air is densest. */
typedef struct {
    double radius, sine, length, lowest;
    bool meets_ground;
} path;

static path path_from(double height, double sine)
{
    path out = {.radius = RADIUS + height, .sine = sine, .meets_ground = sine < horizon_sine(height)};
    double nearest = -out.radius * sine, miss_squared = out.radius * out.radius - nearest * nearest;
    double end = out.meets_ground ? RADIUS : RADIUS + TOP;
    double half_chord = sqrt(gh_max(end * end - miss_squared, 0));
    out.length = gh_max(out.meets_ground ? nearest - half_chord : nearest + half_chord, 0);
    out.lowest = gh_clamp(nearest, 0, out.length);
    return out;
}

static double distance_along(const path *way, double share)
{
    double root = gh_mix(-sqrt(way->lowest), sqrt(way->length - way->lowest), share);
    return way->lowest + root * fabs(root);
}

static double radius_along(const path *way, double distance)
{
    return gh_max(sqrt(way->radius * way->radius + distance * (distance + 2 * way->radius * way->sine)), RADIUS);
}

/* The optical depths of one step of a path. */
typedef struct {
    double distance, radius; /* of its air's centre of mass */
    spectrum air, aerosol, total;
} slab;

static slab slab_of(const gh_atmosphere *self, const path *way, int step, int steps)
{
    double from = distance_along(way, (double)step / steps), to = distance_along(way, (step + 1.0) / steps);
    /* The densities come from Gauss's two points, as one would underrate an exponential. */
    double heights[2];
    float ozone = 0, half = (float)((to - from) / 2);
    for (int i = 0; i < 2; i++) {
        heights[i] = radius_along(way, gh_mix(from, to, i ? 0.7887 : 0.2113)) - RADIUS;
        ozone += (float)gh_max(1 - fabs(heights[i] - OZONE_PEAK) / OZONE_HALF_WIDTH, 0);
    }
    spectrum density =
        decay((spectrum){(float)(heights[0] / AIR_SCALE_HEIGHT), (float)(heights[1] / AIR_SCALE_HEIGHT),
                         (float)(heights[0] / AEROSOL_SCALE_HEIGHT), (float)(heights[1] / AEROSOL_SCALE_HEIGHT)});
    double lean = (density[1] - density[0]) / (density[1] + density[0]);
    slab out = {.distance = gh_mix(from, to, 0.5 + 0.2887 * lean)};
    out.radius = radius_along(way, out.distance);
    out.air = self->air * (half * (density[0] + density[1]));
    out.aerosol = self->aerosol * (half * (density[2] + density[3]));
    out.total = out.air + out.aerosol + self->ozone * (half * ozone);
    return out;
}

static void fill_direct(gh_atmosphere *self)
{
    for (int row = 0; row < DIRECT_ROWS; row++) {
        double up = row / (DIRECT_ROWS - 1.0), height = TOP * up * up;
        for (int column = 0; column < DIRECT_COLUMNS; column++) {
            double across = column / (DIRECT_COLUMNS - 1.0);
            path way = path_from(height, gh_mix(horizon_sine(height), 1, across * across));
            spectrum depth = {0};
            for (int step = 0; step < DIRECT_STEPS; step++)
                depth += slab_of(self, &way, step, DIRECT_STEPS).total;
            self->direct[row][column] = fourth_root(decay(depth / 2));
        }
    }
}

/* All of a step that does not depend on the sun. */
typedef struct {
    spectrum air, aerosol; /* the share of the light there that each scatters, and that then arrives */
    level at;
    float ahead, up; /* the vertical there, in the axes of the ray's start */
    float sine;      /* of the ray's pitch there */
} ray_step;

typedef struct {
    float sine, cosine;
    spectrum from_ground; /* the luminance that arrives for each lux on the ground at its end */
    int count;
    ray_step steps[VIEW_STEPS];
} ray;

static void trace(const gh_atmosphere *self, double height, double sine, int count, ray *out)
{
    path way = path_from(height, sine);
    spectrum clear = {1, 1, 1, 1};
    out->sine = (float)sine;
    out->cosine = (float)cosine_of(sine);
    out->count = count;
    for (int i = 0; i < count; i++) {
        slab part = slab_of(self, &way, i, count);
        /* Simpson's rule for the mean transmittance, which keeps its precision in the thinnest air. */
        spectrum half = decay(part.total / 2), seen = clear * (1 + 4 * half + half * half) / 6;
        out->steps[i] = (ray_step){.air = seen * part.air,
                                   .aerosol = seen * part.aerosol * AEROSOL_ALBEDO,
                                   .at = level_at(part.radius - RADIUS),
                                   .ahead = (float)(part.distance * out->cosine / part.radius),
                                   .up = (float)((way.radius + part.distance * sine) / part.radius),
                                   .sine = (float)((way.radius * sine + part.distance) / part.radius)};
        clear = clear * half * half + 1e-9f;
    }
    out->from_ground = clear * (way.meets_ground ? self->ground_albedo / (float)GH_PI : 0);
}

/* Z is up, and X is level and towards the sun. The first two harmonics are of order 1, and the rest of order 2. */
static inline void harmonics_at(float x, float z, float out[HARMONICS])
{
    out[0] = x;
    out[1] = z;
    out[2] = 1.5f * z * z - 0.5f;
    out[3] = 1.7320508f * x * z;
    out[4] = 0.8660254f * (2 * x * x + z * z - 1);
}

/* Aerosols scatter too sharply for two orders, which would send twilight's glow backwards. The orders above those are
 * taken from a Henyey-Greenstein lobe with the light's first order: (x, z), which has `along` in the ray's direction.
 */
static inline float higher_orders(float x, float z, float along)
{
    float g_squared = (float)(MEAN_G * MEAN_G) * (x * x + z * z), g_cosine = (float)MEAN_G * along;
    float spread = 1 + g_squared - 2 * g_cosine;
    return (1 - g_squared) / (spread * sqrtf(spread)) - 1 - 3 * g_cosine - 7.5f * g_cosine * g_cosine +
           2.5f * g_squared;
}

/* Multiple scattering: the light that has been scattered already, and that this step scatters along its ray. */
static inline spectrum scattered_again(const gh_atmosphere *self, const ray_step *step, float sun_sine, float to_sun)
{
    float weights[HARMONICS], level_squared = 1 - sun_sine * sun_sine;
    harmonics_at((to_sun - step->sine * sun_sine) / sqrtf(level_squared > 1e-4f ? level_squared : 1e-4f), step->sine,
                 weights);
    between column = field_column(sun_sine), row = step->at.field_row;
    const field_entry *a = &self->field[column.index][row.index], *b = &self->field[column.index + 1][row.index];
    spectrum mean =
        eighth_power(mix(mix(a[0].root, a[1].root, row.weight), mix(b[0].root, b[1].root, row.weight), column.weight));
    /* The light's direction changes little with height, so the nearer row serves. */
    a += row.weight > 0.5f;
    b += row.weight > 0.5f;
    spectrum orders[2] = {{0}, {0}}, harmonics[HARMONICS];
    for (int i = 0; i < HARMONICS; i++) {
        harmonics[i] = mix(a->harmonics[i], b->harmonics[i], column.weight);
        orders[i >= 2] += harmonics[i] * weights[i];
    }
    spectrum by_air = 1 + 0.5f * orders[1];
    spectrum by_aerosol = 1 + (float)(3 * MEAN_G) * orders[0] + (float)(5 * MEAN_G * MEAN_G) * orders[1];
    by_aerosol += higher_orders(harmonics[0][GREEN], harmonics[1][GREEN], orders[0][GREEN]);
    return mean * (step->air * by_air + step->aerosol * by_aerosol);
}

typedef struct {
    spectrum air, aerosol; /* scattered once, before their phase functions */
    spectrum rest;
} gathered;

/* `ahead` and `up` are the parts of the direction to the sun along the ray's heading and the vertical. */
static gathered gather(const gh_atmosphere *self, const ray *along, float ahead, float up)
{
    gathered sum = {.rest = {0}};
    float to_sun = ahead * along->cosine + up * along->sine, sun_sine = up;
    for (const ray_step *step = along->steps; step < along->steps + along->count; step++) {
        sun_sine = ahead * step->ahead + up * step->up;
        spectrum direct = direct_at(self, &step->at, sun_sine);
        sum.air += step->air * direct;
        sum.aerosol += step->aerosol * direct;
        sum.rest += scattered_again(self, step, sun_sine, to_sun);
    }
    if (along->from_ground[0] > 0) {
        spectrum direct = direct_at(self, &(level){.per_sine = 1}, sun_sine);
        sum.rest += along->from_ground * (direct * sun_sine + on_ground_at(self, sun_sine));
    }
    return sum;
}

static float rayleigh_phase(double cosine)
{
    return (float)(3 / (16 * GH_PI) * (1 + cosine * cosine));
}

static float lobe(double g, double cosine)
{
    double spread = 1 + g * g - 2 * g * cosine;
    return (float)((1 - g * g) / (4 * GH_PI) / (spread * sqrt(spread)));
}

/* The rays along which one row of the field gathers its light, each with its share of the sphere. */
typedef struct {
    ray rays[FIELD_RAYS];
    float shares[FIELD_RAYS];
} ray_fan;

/* Gauss-Legendre rules above and below the horizon. The upper one is bent towards the horizon's bright band. */
static void trace_fan(const gh_atmosphere *self, double height, ray_fan *fan)
{
    static const double rule[FIELD_RAYS][2] = {{0.019855, 0.050614}, {0.101667, 0.111191}, {0.237234, 0.156853},
                                               {0.408283, 0.181342}, {0.591717, 0.181342}, {0.762766, 0.156853},
                                               {0.898333, 0.111191}, {0.980145, 0.050614}, {0.112702, 0.277778},
                                               {0.5, 0.444444},      {0.887298, 0.277778}};
    double horizon = horizon_sine(height);
    for (int i = 0; i < FIELD_RAYS; i++) {
        double at = rule[i][0], pole = i < SKYWARD_RAYS ? 1 : -1;
        fan->shares[i] = (float)(fabs(pole - horizon) * at * rule[i][1]);
        trace(self, height, gh_mix(horizon, pole, at * at), FIELD_STEPS, &fan->rays[i]);
    }
}

static void fill_entry(gh_atmosphere *self, const ray_fan *fan, int column, int row)
{
    static const float azimuth_cosines[FIELD_AZIMUTHS] = {0.9510565f, 0.5877853f, 0, -0.5877853f, -0.9510565f};
    float up = (float)sine_of_column(column), level_part = (float)cosine_of(up);
    spectrum mean = {0}, downward = {0}, sums[HARMONICS] = {{0}};
    for (int i = 0; i < FIELD_RAYS * FIELD_AZIMUTHS; i++) {
        const ray *along = &fan->rays[i / FIELD_AZIMUTHS];
        float azimuth = azimuth_cosines[i % FIELD_AZIMUTHS], weights[HARMONICS];
        float to_sun = level_part * azimuth * along->cosine + up * along->sine;
        gathered parts = gather(self, along, level_part * azimuth, up);
        /* These few rays would miss the aureole, so one lobe stands in for both. */
        spectrum light = parts.air * rayleigh_phase(to_sun) + parts.aerosol * lobe(MEAN_G, to_sun) + parts.rest;
        light *= fan->shares[i / FIELD_AZIMUTHS] / FIELD_AZIMUTHS;
        harmonics_at(azimuth * along->cosine, along->sine, weights);
        mean += light;
        downward += light * (along->sine > 0 ? along->sine : 0);
        for (int k = 0; k < HARMONICS; k++)
            sums[k] += light * weights[k];
    }
    field_entry *entry = &self->field[column][row];
    entry->root = eighth_root(mean);
    for (int k = 0; k < HARMONICS; k++)
        entry->harmonics[k] = sums[k] / eighth_power(entry->root);
    if (row == 0)
        self->on_ground[column] = eighth_root(downward * (float)(4 * GH_PI));
}

/* Guesses every column after this one, by carrying on its fall from the one before. */
static void extrapolate_field(gh_atmosphere *self, int column)
{
    for (int row = 0; row < FIELD_ROWS; row++) {
        spectrum fall = self->field[column][row].root / self->field[gh_max_int(column - 1, 0)][row].root;
        for (int i = 0; i < 4; i++)
            fall[i] = (float)gh_clamp(fall[i], 0.5, 1);
        for (int next = column + 1; next < FIELD_COLUMNS; next++) {
            self->field[next][row] = self->field[next - 1][row];
            self->field[next][row].root = self->field[next][row].root * fall + 1e-3f;
            if (row == 0)
                self->on_ground[next] = self->on_ground[next - 1] * fall + 1e-3f;
        }
    }
}

/* Light flows from the day side to the night side. So one Gauss-Seidel sweep in that order, from a good guess at each
 * column, gathers every order of scattering. Only the first columns have no such guess. */
static void fill_field(gh_atmosphere *self, ray_fan fans[FIELD_ROWS])
{
    for (int row = 0; row < FIELD_ROWS; row++) {
        double up = row / (FIELD_ROWS - 1.0);
        trace_fan(self, FIELD_TOP * up * up, &fans[row]);
    }
    for (int column = 0; column < FIELD_COLUMNS; column++) {
        for (int pass = gh_max_int(4 - 2 * column, 1); pass > 0; pass--) {
            for (int row = FIELD_ROWS - 1; row >= 0; row--)
                fill_entry(self, &fans[row], column, row);
            extrapolate_field(self, column);
        }
    }
}

const gh_atmosphere *gh_atmosphere_create(gh_arena *arena, gh_atmosphere_desc desc)
{
    /* Rayleigh's optical depth; an Angstrom exponent of 0.8; and the Chappuis band's depth for 1000 Dobson units. */
    static const spectrum air = {0.2337f, 0.1400f, 0.0955f, 0.0610f}, aerosol = {1.185f, 1.071f, 0.993f, 0.909f},
                          ozone = {0.0042f, 0.0398f, 0.0940f, 0.1081f};
    gh_arena scratch = {0};
    gh_atmosphere *self = GH_NEW(arena, gh_atmosphere, 1);
    ray_fan *fans = GH_NEW(&scratch, ray_fan, FIELD_ROWS);
    if (self && fans) {
        self->air = air * (float)(desc.air / AIR_SCALE_HEIGHT);
        self->aerosol = aerosol * (float)(desc.aerosol_depth / AEROSOL_SCALE_HEIGHT);
        self->ozone = ozone * (float)(desc.ozone / 1000 / OZONE_HALF_WIDTH);
        self->ground_albedo = (float)desc.ground_albedo;
        fill_direct(self);
        fill_field(self, fans);
    }
    gh_scratch_free(&scratch, arena);
    return fans ? self : NULL;
}

double gh_horizon_dip(double height)
{
    return gh_heading_of(-horizon_sine(height), RADIUS / (RADIUS + height));
}

vec3s gh_direct_light(const gh_atmosphere *atmosphere, double height, double sine)
{
    level at = level_at(height);
    return to_rgb(direct_at(atmosphere, &at, (float)sine));
}

/* The table ends where twilight is far fainter than the night's own glow, and this factor fades out the rest. */
static float until_night(double sine)
{
    return (float)gh_ramp(NIGHT_SINE - 0.04, NIGHT_SINE, sine);
}

vec3s gh_sky_illuminance(const gh_atmosphere *atmosphere, double sine)
{
    return to_rgb(on_ground_at(atmosphere, (float)sine) * until_night(sine));
}

double gh_ground_albedo(const gh_atmosphere *atmosphere)
{
    return atmosphere->ground_albedo;
}

double gh_ground_extinction(const gh_atmosphere *atmosphere)
{
    return (atmosphere->air[GREEN] + atmosphere->aerosol[GREEN]) / 1000;
}

gh_sky_ring gh_sky_ring_at(const gh_atmosphere *atmosphere, double view_sine, double light_sine)
{
    static const float cosines[GH_RING_NODES] = {1,           0.9238795f,  0.7071068f,  0.3826834f, 0,
                                                 -0.3826834f, -0.7071068f, -0.9238795f, -1};
    gh_sky_ring ring = {.level = cosine_of(view_sine) * cosine_of(light_sine), .upright = view_sine * light_sine};
    float share = until_night(light_sine);
    if (share <= 0)
        return ring;
    ray along;
    trace(atmosphere, 0, gh_max(view_sine, 0), VIEW_STEPS, &along);
    for (int i = 0; i < GH_RING_NODES; i++) {
        gathered sum = gather(atmosphere, &along, (float)cosine_of(light_sine) * cosines[i], (float)light_sine);
        const spectrum roots[3] = {fourth_root(sum.air * share), fourth_root(sum.aerosol * share),
                                   fourth_root(sum.rest * share)};
        memcpy(ring.parts[i], roots, sizeof roots);
    }
    return ring;
}

gh_azimuth gh_azimuth_of(double degrees)
{
    return (gh_azimuth){360 * fabs(gh_fraction(degrees / 360 + 0.5) - 0.5), gh_cos(degrees)};
}

/* A Catmull-Rom spline through the nodes, which are mirrored at both ends. */
vec3s gh_ring_luminance(const gh_sky_ring *ring, gh_azimuth azimuth)
{
    between at = between_entries((float)(azimuth.degrees / 180), GH_RING_NODES);
    const int nodes[4] = {at.index ? at.index - 1 : 1, at.index, at.index + 1,
                          at.index + 2 < GH_RING_NODES ? at.index + 2 : at.index};
    float t = at.weight, u = 1 - t;
    const float weights[4] = {-0.5f * t * u * u, u + t * u * (1 - 1.5f * t), t + t * u * (1 - 1.5f * u),
                              -0.5f * t * t * u};
    spectrum sums[3] = {{0}};
    for (int k = 0; k < 4; k++) {
        spectrum roots[3];
        memcpy(roots, ring->parts[nodes[k]], sizeof roots);
        for (int part = 0; part < 3; part++)
            sums[part] += roots[part] * weights[k];
    }
    double to_light = ring->level * azimuth.cosine + ring->upright;
    float by_aerosol = (float)gh_mix(lobe(BROAD_G, to_light), lobe(AUREOLE_G, to_light), AUREOLE_SHARE);
    return to_rgb(fourth_power(sums[0]) * rayleigh_phase(to_light) + fourth_power(sums[1]) * by_aerosol +
                  fourth_power(sums[2]));
}
