/* Haze over the clouds, behind whatever the fog hides.
 *
 * A cloud is farther off than any hill, so it cannot be clearer. Without the haze, a hill that is lost in fog would
 * stand out as a pale shape against the clouds. */
#include "ref/effects/composer.h"

/* Sectors go around the eye. Each row is one step of slope above the last. */
enum { SECTORS = 48, ROWS = 28 };
#define SLOPE_STEP 0.05

/* The haze fades over this many sectors beside a hill, and this many rows above it. */
#define FADING_SECTORS 6.0
#define FADING_ROWS 5.0

/* A thing keeps its own colour under less fog than this. */
#define LEAST_FOG 0.45

/* A box that spans less than this angle, in radians, counts as the middle of its top. */
#define SMALL_ANGLE 0.15f

typedef struct {
    const gh_composer *composer;
    float farthest[SECTORS][ROWS]; /* the distance of what reaches each row */
} skyline;

/* Sectors divide a diamond evenly, which needs no angles. */
static int sector_of(vec3s offset)
{
    float northness = offset.y / (fabsf(offset.x) + fabsf(offset.y));
    float turn = offset.x >= 0 ? 1 - northness : 3 + northness;
    return (int)(turn * (SECTORS / 4.0f) + 0.5f) % SECTORS;
}

static vec3s direction_of(int sector, double slope)
{
    double turn = 4.0 * sector / SECTORS, north = fabs(turn - 2) - 1;
    vec3s level = gh_unit_or_zero(gh_vec3((turn < 2 ? 1 : -1) * (1 - fabs(north)), north, 0));
    return gh_unit_or_zero(gh_vec3(level.x, level.y, slope));
}

static void add_point(skyline *self, vec3s point)
{
    const gh_eye *eye = &self->composer->frame->eye;
    vec3s offset = glms_vec3_sub(point, eye->position);
    float level = glms_vec2_norm(glms_vec2(offset)), distance = glms_vec3_norm(offset);
    if (!(offset.z > 0 && level > 0 && distance < eye->far))
        return;
    float *farthest = &self->farthest[sector_of(offset)][(int)gh_min(offset.z / level / SLOPE_STEP + 0.5, ROWS - 1)];
    *farthest = distance > *farthest ? distance : *farthest;
}

/* Returns whether the box is too large to stand for what is in it. */
static bool add_box(skyline *self, const mat4s *transform, gh_box local)
{
    const gh_frame *frame = self->composer->frame;
    gh_box box = gh_transform_box(transform, local);
    vec3s top = gh_box_centre(box);
    top.z = box.max.z;
    float distance = glms_vec3_distance(top, frame->eye.position), span = glms_vec3_norm(gh_box_size(box));
    if (top.z <= frame->eye.position.z || gh_fog_amount(&frame->lighting.fog, distance + span) < LEAST_FOG)
        return false;
    if (span > SMALL_ANGLE * distance)
        return true;
    add_point(self, top);
    return false;
}

static void add_mesh(skyline *self, const gh_mesh *mesh, const mat4s *transform)
{
    if (!mesh->faces.count || !add_box(self, transform, mesh->bounds))
        return;
    if (mesh->positions.count <= 8 * mesh->clusters.count) {
        GH_EACH (position, mesh->positions)
            add_point(self, gh_transform_point(transform, *position));
        return;
    }
    for (size_t cluster = 0; cluster < mesh->clusters.count; cluster++) {
        if (!add_box(self, transform, mesh->clusters.items[cluster]))
            continue;
        /* Faces share their vertices, so one from each is enough. */
        size_t face = cluster * GH_CLUSTER_TRIANGLES;
        for (size_t end = face + GH_CLUSTER_TRIANGLES; face < end && face < mesh->faces.count; face++)
            add_point(self,
                      gh_transform_point(transform, mesh->positions.items[mesh->faces.items[face].vertex[face % 3]]));
    }
}

/* How much of the clouds each cell's hills hide, there and above. */
static bool spread_upwards(const skyline *self, float haze[SECTORS][ROWS])
{
    bool any = false;
    for (int sector = 0; sector < SECTORS; sector++) {
        /* What lies along the horizon is already behind the overcast's own band of fog. */
        for (int row = 1; row < ROWS; row++) {
            double fog = gh_fog_amount(&self->composer->frame->lighting.fog, self->farthest[sector][row]);
            if (self->farthest[sector][row] <= 0 || fog <= LEAST_FOG)
                continue;
            any = true;
            for (int other = 0; other < ROWS; other++) {
                double own = fog * gh_smoothstep(LEAST_FOG, 0.85, fog) * gh_smoothstep(1 + FADING_ROWS, 0, other - row);
                haze[sector][other] = (float)gh_max(own, haze[sector][other]);
            }
        }
    }
    return any;
}

void gh_build_haze(gh_composer *composer)
{
    const gh_scene *scene = composer->scene;
    double overcast = gh_min(2 * composer->state.weather.cloud, 1);
    if (overcast <= 0 || composer->frame->lighting.fog.mode == GH_FOG_NONE || !gh_shows(composer, GH_LAYER_SKY))
        return;
    skyline self = {.composer = composer};
    GH_EACH (object, scene->objects)
        GH_EACH_PIECE (piece, scene, object->model)
            if (piece->material->surface.blend == GH_BLEND_OPAQUE)
                add_mesh(&self, piece->mesh, &object->transform);
    float haze[SECTORS][ROWS] = {0};
    if (!spread_upwards(&self, haze))
        return;
    gh_mesh dome = {0};
    for (int row = 0; row < ROWS; row++) {
        for (int sector = 0; sector < SECTORS; sector++) {
            double alpha = 0;
            for (int aside = -(int)FADING_SECTORS; aside <= (int)FADING_SECTORS; aside++)
                alpha = gh_max(haze[(sector + aside + SECTORS) % SECTORS][row] *
                                   gh_smoothstep(1 + FADING_SECTORS, 1, abs(aside)),
                               alpha);
            alpha *= overcast * gh_ramp(ROWS - 1, ROWS - 1 - FADING_ROWS, row);
            gh_mesh_add_vertex(composer->arena, &dome,
                               gh_scaled(direction_of(sector, row * SLOPE_STEP), GH_DOME_RADIUS), gh_vec2(0, 0),
                               glms_vec4(glms_vec3_one(), (float)alpha));
        }
    }
    gh_join_rings(composer->arena, &dome, SECTORS);
    /* Clear faces would cost as much to blend as any. */
    size_t kept = 0;
    for (size_t i = 0; i < dome.faces.count && !composer->arena->exhausted; i++) {
        const uint32_t *vertex = dome.faces.items[i].vertex;
        if (dome.colors.items[vertex[0]].a + dome.colors.items[vertex[1]].a + dome.colors.items[vertex[2]].a > 0)
            dome.faces.items[kept++] = dome.faces.items[i];
    }
    dome.faces.count = kept;
    gh_surface surface = gh_unlit_surface(GH_BLEND_ALPHA);
    surface.color = composer->frame->lighting.fog.color;
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, dome, &surface, "haze");
}
