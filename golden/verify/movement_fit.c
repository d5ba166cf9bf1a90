/* The motion that best explains some coverage changes. */
#include "golden/verify/coverage_changes.h"

#include "base/solve.h"

/* A parameter must earn this many times the odds. */
#define ODDS_PER_PARAMETER 4.0

/* What a unit of each parameter carries a coverage change's edge by. */
typedef struct {
    double by[GH_MOVEMENT_PARAMETERS], distance;
} lever;

static lever lever_of(const gh_coverage_change *change, const gh_fitted_movement *motion, const gh_eye *eye)
{
    lever out = {.distance = change->distance};
    if (motion->moves && !motion->moves(motion->context, change->item))
        return out;
    for (int k = 0; k < gh_movement_parameter_count(motion->movement); k++)
        out.by[k] = glms_vec2_dot(gh_flow_of(motion->movement, k, &change->at, eye), change->way);
    return out;
}

static double carried_by(const lever *on, const double *parameter)
{
    return on->by[0] * parameter[0] + on->by[1] * parameter[1] + on->by[2] * parameter[2];
}

bool gh_carries(const gh_fitted_movement *motion, const gh_coverage_change *change, const gh_eye *eye)
{
    lever on = lever_of(change, motion, eye);
    return carried_by(&on, motion->parameter) > 0.7 * change->distance;
}

typedef struct {
    lever levers[GH_MOST_COVERAGE_CHANGES], holds[GH_MOST_HOLDS];
    size_t count, hold_count;
    double parameter[GH_MOVEMENT_PARAMETERS], odds; /* the best so far */
    /* An object's move along the line of sight hardly shows, so a fit would take any amount of it. It is held back. */
    bool is_slide;
} fitting;

/* A sample that an edge has passed is equally likely anywhere on its way. Half of the coverage changes may be noise,
 * whose samples lie anywhere within reach. A hold that is passed may be noise too. */
static bool try_parameters(fitting *self, const double parameter[GH_MOVEMENT_PARAMETERS])
{
    double odds = 1;
    for (const lever *on = self->levers; on < self->levers + self->count; on++) {
        double carried = gh_max(carried_by(on, parameter), 0), blur = 1.0 / GH_SUBPIXELS + 0.1 * carried;
        odds *= 0.5 + GH_EDGE_REACH * gh_clamp(0.5 + (carried - on->distance) / blur, 0, 1) / (carried + blur);
    }
    for (const lever *on = self->holds; on < self->holds + self->hold_count; on++)
        odds *= 1 - 0.9 * gh_clamp(0.5 + (carried_by(on, parameter) - on->distance) * GH_SUBPIXELS, 0, 1);
    if (odds <= self->odds)
        return false;
    self->odds = odds;
    for (int k = 0; k < GH_MOVEMENT_PARAMETERS; k++)
        self->parameter[k] = parameter[k];
    return true;
}

/* By least squares over the nearer samples, which an edge has passed by their distance again, on average. */
static void try_start(fitting *self, int parameter_count, double farthest)
{
    gh_equations equations = {0};
    for (const lever *on = self->levers; on < self->levers + self->count; on++)
        for (int a = 0; a < parameter_count && on->distance < farthest; a++)
            for (int b = 0; b <= parameter_count; b++)
                equations.row[a][b] += on->by[a] * (b < parameter_count ? on->by[b] : 2 * on->distance);
    double parameter[GH_MOVEMENT_PARAMETERS] = {0}, trace = 0;
    for (int k = 0; k < parameter_count; k++)
        trace += equations.row[k][k];
    for (int k = 0; k < parameter_count && self->is_slide; k++)
        equations.row[k][k] += 0.03 * trace;
    gh_solve(equations, parameter_count, parameter);
    for (int eighths = 2; eighths <= 14; eighths += 3)
        try_parameters(self,
                       (double[]){parameter[0] * eighths / 8, parameter[1] * eighths / 8, parameter[2] * eighths / 8});
}

static bool try_step(fitting *self, int k, double step)
{
    double parameter[GH_MOVEMENT_PARAMETERS];
    for (int i = 0; i < GH_MOVEMENT_PARAMETERS; i++)
        parameter[i] = i == k ? self->parameter[i] + step : self->parameter[i];
    return try_parameters(self, parameter);
}

static void polish(fitting *self, int parameter_count)
{
    double carried = 0, leverage[GH_MOVEMENT_PARAMETERS] = {0};
    for (const lever *on = self->levers; on < self->levers + self->count; on++) {
        carried += fabs(carried_by(on, self->parameter));
        for (int k = 0; k < parameter_count; k++)
            leverage[k] += fabs(on->by[k]);
    }
    double most = gh_max(gh_max(leverage[0], leverage[1]), leverage[2]);
    for (int k = 0; k < parameter_count && self->is_slide; k++)
        leverage[k] = most;
    for (int round = 0; round < 8; round++) {
        for (int k = 0; k < parameter_count; k++) {
            double step = leverage[k] > 0 ? 0.4 / (1 << round / 2) * carried / leverage[k] : 0;
            if (!try_step(self, k, step))
                try_step(self, k, -step);
        }
    }
}

double gh_fit_movement(gh_fitted_movement *motion, const gh_coverage_changes *changes, const gh_eye *eye)
{
    static const double starts[] = {GH_EDGE_REACH / 32, GH_EDGE_REACH / 10, GH_EDGE_REACH / 3, GH_EDGE_REACH};
    int parameter_count = gh_movement_parameter_count(motion->movement);
    fitting self = {.is_slide = motion->movement == GH_SLIDE};
    for (size_t i = 0; i < changes->count; i++) {
        lever on = self.levers[self.count] = lever_of(&changes->items[i], motion, eye);
        self.count += on.by[0] != 0 || on.by[1] != 0 || on.by[2] != 0;
    }
    for (; self.hold_count < changes->hold_count; self.hold_count++)
        self.holds[self.hold_count] = lever_of(&changes->holds[self.hold_count], motion, eye);
    for (size_t i = 0; i < GH_COUNT(starts); i++)
        try_start(&self, parameter_count, starts[i]);
    polish(&self, parameter_count);
    memcpy(motion->parameter, self.parameter, sizeof motion->parameter);
    /* One object has few edges to show for itself, so its price ends at even odds. */
    double odds = self.odds;
    for (int k = 0; k < parameter_count && !(motion->moves && odds <= 1); k++)
        odds /= ODDS_PER_PARAMETER;
    return odds;
}
