/* The camera of a scene that has none, and the subject that it frames. */
#include "ref/scene/loader.h"

#define FOV 40.0
#define ASPECT (16.0 / 9)

enum { BINS = 512 };

/* A face is level, or a gentle slope, above this cosine. */
#define LEVEL 0.8f

/* This share of the upright area may be left out on each side, so that one far signpost does not widen the view. */
#define OUTLIERS 0.02

/* A subject that spans more than this share of the whole is framed with all the rest. */
#define WIDEST_SUBJECT 0.45

typedef struct {
    gh_box whole;
    double ground;                /* the height of the most level area */
    double level_area[BINS];      /* by height */
    double upright_area[2][BINS]; /* above the ground, by X and by Y */
    gh_box window, subject;       /* the subject is what stands within the window */
} survey;

typedef void face_visitor(survey *self, gh_box bounds, double area, bool level);

static void visit_faces(const gh_scene *scene, survey *self, face_visitor *visit)
{
    GH_EACH (object, scene->objects) {
        GH_EACH_PIECE (piece, scene, object->model) {
            GH_EACH (face, piece->mesh->faces) {
                vec3s p[3];
                for (int k = 0; k < 3; k++)
                    p[k] = gh_transform_point(&object->transform, piece->mesh->positions.items[face->vertex[k]]);
                vec3s normal = gh_face_normal(p[0], p[1], p[2]);
                float area = glms_vec3_norm(normal) / 2;
                if (area > 0 && isfinite(area))
                    visit(self, gh_box_with(gh_box_with((gh_box){p[0], p[0]}, p[1]), p[2]), area,
                          fabsf(normal.z) > 2 * LEVEL * area);
            }
        }
    }
}

static int bin_of(const survey *self, int axis, double at)
{
    return (int)gh_min(BINS * gh_ramp(self->whole.min.raw[axis], self->whole.max.raw[axis], at), BINS - 1);
}

static double bin_start(const survey *self, int axis, int bin)
{
    return gh_mix(self->whole.min.raw[axis], self->whole.max.raw[axis], (double)bin / BINS);
}

static void add_level_area(survey *self, gh_box bounds, double area, bool level)
{
    if (level)
        self->level_area[bin_of(self, 2, bounds.max.z)] += area;
}

/* The sides of a slab of ground do not stand on it, and neither does a long kerb or a rim around it. */
static bool stands(const survey *self, gh_box bounds, bool level)
{
    vec3s size = gh_box_size(bounds), whole = gh_box_size(self->whole);
    bool spans_all = gh_max(size.x, size.y) > WIDEST_SUBJECT * gh_max(whole.x, whole.y);
    return !level && !spans_all && bounds.max.z > self->ground;
}

static void add_upright_area(survey *self, gh_box bounds, double area, bool level)
{
    for (int axis = 0; axis < 2 && stands(self, bounds, level); axis++)
        self->upright_area[axis][bin_of(self, axis, gh_box_centre(bounds).raw[axis])] += area;
}

static void add_to_subject(survey *self, gh_box bounds, double area, bool level)
{
    (void)area;
    vec3s centre = gh_box_centre(bounds);
    if (stands(self, bounds, level) && gh_boxes_meet(&self->window, &(gh_box){centre, centre}))
        self->subject = gh_box_union(self->subject, bounds);
}

/* The bin at which a share of the total is passed. */
static int quantile(const double bins[BINS], double share)
{
    double total = 0, passed = 0;
    for (int i = 0; i < BINS; i++)
        total += bins[i];
    for (int i = 0; i < BINS - 1; i++) {
        passed += bins[i];
        if (passed > share * total)
            return i;
    }
    return BINS - 1;
}

/* The window holds most of the upright area, with a margin for the rest of whatever stands at its rim. */
static void place_window(survey *self)
{
    self->window = self->whole;
    for (int axis = 0; axis < 2; axis++) {
        double low = bin_start(self, axis, quantile(self->upright_area[axis], OUTLIERS));
        double high = bin_start(self, axis, quantile(self->upright_area[axis], 1 - OUTLIERS) + 1);
        self->window.min.raw[axis] = (float)(low - (high - low) / 4);
        self->window.max.raw[axis] = (float)(high + (high - low) / 4);
    }
}

gh_box gh_usable_bounds(const gh_scene *scene)
{
    gh_box bounds = gh_objects_bounds(scene, 0, scene->objects.count, glms_mat4_identity());
    bool usable = gh_box_has_points(bounds) && glms_vec3_max(glms_vec3_abs(bounds.min)) < 1e15f &&
                  glms_vec3_max(glms_vec3_abs(bounds.max)) < 1e15f;
    return usable ? bounds : (gh_box){{{-1, -1, 0}}, {{1, 1, 1}}};
}

gh_box gh_subject_bounds(const gh_scene *scene)
{
    survey self = {.whole = gh_usable_bounds(scene), .subject = gh_box_empty()};
    vec3s size = gh_box_size(self.whole);
    double width = gh_max(size.x, size.y);
    /* Only what is much wider than it is tall can be mostly ground. */
    if (!(size.z < gh_min(size.x, size.y) / 2))
        return self.whole;
    visit_faces(scene, &self, add_level_area);
    self.ground = bin_start(&self, 2, quantile(self.level_area, 0.6) + 1);
    if (self.ground - self.whole.min.z > 0.1 * width)
        return self.whole;
    visit_faces(scene, &self, add_upright_area);
    place_window(&self);
    visit_faces(scene, &self, add_to_subject);
    vec3s own = gh_box_size(self.subject);
    if (!gh_box_has_points(self.subject) || gh_max(own.x, own.y) > WIDEST_SUBJECT * width)
        return self.whole;
    return self.subject;
}

/* From the front and a little to the right: square on to what is flat like a sign, and higher over what is low. */
gh_camera gh_overview_camera(gh_box subject)
{
    vec3s size = gh_box_size(subject), centre = gh_box_centre(subject);
    double radius = gh_max(glms_vec3_norm(size) / 2, gh_max(1e-4, 1e-4 * glms_vec3_norm(centre)));
    double depth = gh_ramp(0.1, 0.5, size.y / gh_max(size.x, 1e-9)), low = 1 - gh_ramp(0, 0.2, size.z / (2 * radius));
    vec3s back = gh_direction(180 - 32 * depth, gh_mix(5, 10, depth) + 6 * low);
    vec3s right = glms_vec3_normalize(glms_vec3_cross(gh_vec3(0, 0, 1), back)), up = glms_vec3_cross(back, right);
    double slope = 0.88 * gh_sin(FOV / 2) / gh_cos(FOV / 2), distance = 1.2 * radius;
    for (int i = 0; i < 8; i++) {
        vec3s corner = glms_vec3_sub(gh_box_corner(subject, i), centre);
        double off_axis = gh_max(fabsf(glms_vec3_dot(corner, right)) / ASPECT, fabsf(glms_vec3_dot(corner, up)));
        distance = gh_max(glms_vec3_dot(corner, back) + off_axis / slope, distance);
    }
    return (gh_camera){.name = "overview",
                       .position = gh_along(centre, back, distance),
                       .look_at = centre,
                       .fov = FOV,
                       .near = radius / 20,
                       .far = gh_max(1000, 50 * distance),
                       .aspect = ASPECT};
}
