#include "ref/effects/accumulation/shelter.h"

#define FINEST_TEXEL (1.0 / 32)
#define STEEPEST_LEAN 1.7320508075688772 /* the tangent of 60 degrees */
#define REMAP_DEGREES 2.5

/* The map is centred on the ground that the eye is likely to be over. */
#define EYE_HEIGHT 1.5

vec2s gh_lean_of(const gh_weather *weather)
{
    double speed = weather->snow > gh_wet_fall(weather) ? GH_SNOW_SPEED : GH_RAIN_SPEED;
    double x = weather->wind.x, y = weather->wind.y;
    double fall = gh_max(speed - weather->wind.z, gh_max(sqrt(x * x + y * y) / STEEPEST_LEAN, 1e-3));
    return gh_vec2(-x / fall, -y / fall);
}

vec3s gh_rise_of(vec2s lean)
{
    return gh_scaled(gh_vec3(lean.x, lean.y, 1), 1 / sqrt(1.0 + lean.x * lean.x + lean.y * lean.y));
}

bool gh_lean_has_moved(vec2s mapped, vec2s lean)
{
    return glms_vec3_dot(gh_rise_of(mapped), gh_rise_of(lean)) < gh_cos(REMAP_DEGREES);
}

typedef struct {
    gh_shelter *shelter;
    gh_pool *pool;
    bool stale[GH_CASCADES];
} mapping;

static void map_cascade(void *context, size_t job, int worker)
{
    (void)worker;
    const mapping *self = context;
    size_t k = GH_CASCADES - 1 - job; /* the slowest first */
    if (self->stale[k])
        gh_trace_heights(self->shelter->bvh, &self->shelter->grids[k], self->shelter->lean, self->shelter->heights[k],
                         self->pool);
}

bool gh_shelter_map(gh_shelter *shelter, gh_arena *arena, vec2s lean, vec3s eye, vec3s ahead, gh_pool *pool)
{
    mapping self = {.shelter = shelter, .pool = pool};
    double height = eye.z - EYE_HEIGHT;
    for (int k = 0; k < GH_CASCADES; k++) {
        double texel = FINEST_TEXEL * (1 << 2 * k), side = texel * GH_SHELTER_SIZE;
        vec3s centre = gh_along(eye, ahead, side / 4);
        gh_grid grid =
            gh_grid_around(centre.x - lean.x * height, centre.y - lean.y * height, GH_SHELTER_SIZE, texel, side / 16);
        self.stale[k] = !shelter->heights[k] || !glms_vec2_eqv(lean, shelter->lean) || grid.x != shelter->grids[k].x ||
                        grid.y != shelter->grids[k].y;
        shelter->grids[k] = grid;
        /* A kernel's look-up reads four texels of a row at once. */
        if (!shelter->heights[k])
            shelter->heights[k] = GH_NEW(arena, float, gh_grid_count(&grid) + 2);
        if (!shelter->heights[k])
            return false;
    }
    shelter->lean = lean;
    gh_pool_run(pool, map_cascade, &self, GH_CASCADES);
    return true;
}

/* The finest cascade that has the point's line, and where; -1 for none. */
static int locate(const gh_shelter *shelter, vec3s point, double *x, double *y)
{
    double east = point.x - (double)shelter->lean.x * point.z, north = point.y - (double)shelter->lean.y * point.z;
    double per_metre = 1 / FINEST_TEXEL;
    for (int k = 0; k < GH_CASCADES && shelter->heights[k]; k++) {
        const gh_grid *grid = &shelter->grids[k];
        *x = east * per_metre - grid->x;
        *y = north * per_metre - grid->y;
        if (*x >= 0 && *y >= 0 && *x < GH_SHELTER_SIZE - 1 && *y < GH_SHELTER_SIZE - 1)
            return k;
        per_metre /= 4;
    }
    return -1;
}

double gh_openness(const gh_shelter *shelter, vec3s point, double tolerance)
{
    if (shelter->exact) {
        point.z += (float)GH_SHELTER_CLEARANCE;
        return !gh_bvh_blocks(shelter->bvh, point, gh_rise_of(shelter->lean));
    }
    double x, y;
    int k = locate(shelter, point, &x, &y);
    if (k < 0)
        return 1;
    int i = (int)x, j = (int)y;
    const float *near = shelter->heights[k] + gh_grid_index(&shelter->grids[k], i, j), *far = near + GH_SHELTER_SIZE;
    double z = point.z + GH_SHELTER_CLEARANCE + tolerance * shelter->grids[k].cell;
    return gh_mix(gh_mix(z > near[0], z > near[1], x - i), gh_mix(z > far[0], z > far[1], x - i), y - j);
}

bool gh_landing(const gh_shelter *shelter, vec3s point, vec3s *out)
{
    double x, y;
    int k = locate(shelter, point, &x, &y);
    if (k < 0)
        return false;
    float z = shelter->heights[k][gh_grid_index(&shelter->grids[k], (int)(x + 0.5), (int)(y + 0.5))];
    *out = gh_along(point, gh_vec3(shelter->lean.x, shelter->lean.y, 1), z - point.z);
    return z > GH_VOID;
}

double gh_roofed_share(const gh_bvh *bvh, vec3s point)
{
    enum { AROUND = 8 };
    int blocked = AROUND * gh_bvh_blocks(bvh, point, gh_vec3(0, 0, 1));
    for (int i = 0; i < AROUND; i++)
        blocked += gh_bvh_blocks(bvh, point, gh_direction(360.0 * i / AROUND, 60));
    return blocked / (2.0 * AROUND);
}
