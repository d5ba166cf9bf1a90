#include "golden/diagnose/conventions.h"

/* The choices are the digits of a parameter, each in a base of its own. The conventions from this one on are settings,
 * which are found in other ways. */
#define DRAWN GH_PRECISION

static int base_of(gh_convention convention)
{
    int count = 0;
    while (gh_conventions[convention].choices[count])
        count++;
    return count;
}

static double unit_of(gh_convention convention)
{
    double unit = 1;
    for (gh_convention i = 0; i < convention; i++)
        unit *= base_of(i);
    return unit;
}

static int choice_in(double choices, gh_convention convention)
{
    return (int)fmod(floor(choices / unit_of(convention)), base_of(convention));
}

static double with_choice(double choices, gh_convention convention, int choice)
{
    return choices + (choice - choice_in(choices, convention)) * unit_of(convention);
}

static bool follow(gh_injection *m)
{
    for (gh_convention convention = 0; convention < DRAWN; convention++) {
        int choice = choice_in(m->parameter[0], convention);
        if (!choice)
            continue;
        gh_variant_follow(m->variant, convention, choice);
        gh_say(m, gh_conventions[convention].kind, "%s", gh_conventions[convention].meanings[choice]);
    }
    return true;
}

static bool follow_one(gh_injection *m)
{
    gh_injection own = *m;
    gh_convention convention = (gh_convention)((int)m->parameter[0] - 1);
    own.parameter = (const double[]){unit_of(convention)};
    return !m->variant->profile->choice[convention] && follow(&own);
}

const gh_cause_hypothesis gh_convention_hypotheses[] = {
    {.make = follow_one,
     .traits = GH_OF_SCENERY,
     .starts = {GH_FOG_DISTANCE + 1, GH_FOG_RAMP + 1, GH_FOG_ON_ADDED + 1, GH_LIGHT_RANGE + 1, GH_SPOT_CONE + 1,
                GH_GLOSS + 1}},
    {.make = follow_one, .starts = {GH_BLEND_SPACE + 1, GH_TONE_CURVE + 1}},
    {0},
};

static const gh_cause_hypothesis conventions_hypothesis = {.make = follow};

/* Lighting per vertex copies every mesh, which takes about 100 bytes a triangle. */
enum { MOST_TRIANGLES_TO_RELIGHT = 2000000 };

static size_t triangles_in(const gh_frame *frame)
{
    size_t count = 0;
    GH_EACH (draw, frame->passes[GH_PASS_OPAQUE].draws)
        count += draw->instance_count * draw->mesh->faces.count;
    return count;
}

static bool can_matter(const gh_sample_set *sample_set, gh_convention convention)
{
    const gh_frame *frame = sample_set->input->frame;
    gh_fog_mode fog = frame->lighting.fog.mode;
    if (sample_set->input->profile->choice[convention])
        return false;
    switch (convention) {
    case GH_SHADING_MODEL:
        return sample_set->replay->candidates.lit > 0.5;
    case GH_LIGHTING_RATE:
        return sample_set->replay->candidates.lit > 0.5 && triangles_in(frame) <= MOST_TRIANGLES_TO_RELIGHT;
    case GH_BRDF:
        return sample_set->replay->candidates.lit > 0.1;
    case GH_ENVIRONMENT_FILTER:
        return (frame->environment.map && !frame->environment.reflections_only) || frame->skybox.map;
    case GH_FOG_RAMP:
        return fog == GH_FOG_LINEAR;
    case GH_FOG_EXPONENTIAL:
        return fog == GH_FOG_EXP;
    case GH_FOG_DISTANCE:
    case GH_FOG_ON_ADDED:
    case GH_FOG_FACTOR:
        return gh_frame_has_fog(frame);
    case GH_LIGHT_RANGE:
    case GH_GLTF_LIGHTS:
    case GH_LIGHT_CAP:
    case GH_SPOT_CONE:
        return frame->lights.count;
    case GH_BLEND_SPACE:
        return frame->linear && !sample_set->input->profile->choice[GH_OTHER_BLEND_SPACE];
    default:
        return convention < GH_ENCODING || convention > GH_ACES_GAIN || frame->linear;
    }
}

static double loss_with(gh_fitter *fitter, double choices)
{
    gh_estimate estimate = {.hypothesis = &conventions_hypothesis, .parameter = {choices}};
    return choices == 0                ? fitter->unexplained
           : gh_try(fitter, &estimate) ? gh_loss_of(fitter, fitter->trial, 1)
                                       : INFINITY;
}

/* One convention at a time. A choice must earn its place, and keeps it only if it still does among the rest. */
static void improve(gh_fitter *fitter, double *choices, double *loss, bool dear_ones)
{
    for (gh_convention convention = 0; convention < DRAWN; convention++) {
        if (!can_matter(fitter->sample_set, convention) ||
            dear_ones != (convention == GH_LIGHTING_RATE || convention == GH_PIXEL_CENTRE))
            continue;
        for (int choice = 0, had = choice_in(*choices, convention); gh_conventions[convention].choices[choice];
             choice++) {
            /* This one only refines lighting per vertex, and is as dear to draw. */
            if (convention == GH_LIGHTING_RATE && choice == GH_LIGHT_FIXED_FUNCTION && !choice_in(*choices, convention))
                continue;
            double next = with_choice(*choices, convention, choice),
                   there = choice == had ? INFINITY : loss_with(fitter, next);
            if (choice > had ? there < 0.99 * *loss : there <= 1.005 * *loss) {
                *choices = next;
                *loss = there;
            }
        }
    }
}

static double choices_of(const gh_sample_set *sample_set, const gh_profile *profile)
{
    double choices = 0;
    for (gh_convention convention = 0; convention < DRAWN; convention++)
        choices =
            with_choice(choices, convention, can_matter(sample_set, convention) ? profile->choice[convention] : 0);
    return choices;
}

static double best_shipped(gh_fitter *close)
{
    double choices = 0, loss = close->unexplained;
    const gh_profile *shipped;
    for (size_t i = 0; (shipped = gh_shipped_profile(i)); i++) {
        double start = with_choice(choices_of(close->sample_set, shipped), GH_LIGHTING_RATE, 0),
               there = loss_with(close, start);
        choices = there < loss ? start : choices;
        loss = gh_min(loss, there);
    }
    return choices;
}

static bool is_promising(const gh_fitter *fitter, double loss)
{
    return loss < 0.98 * fitter->unexplained && fitter->unexplained - loss > 0.5 * (fitter->unexplained - fitter->best);
}

gh_estimate gh_estimate_conventions(gh_fitter *close, gh_fitter *fitter, double known, bool dear_ones)
{
    double choices = dear_ones ? known : best_shipped(close), loss = loss_with(close, choices);
    improve(close, &choices, &loss, dear_ones);
    loss = is_promising(close, loss) && choices != known ? loss_with(fitter, choices) : INFINITY;
    /* The worst place need not show every convention. */
    if (!dear_ones && is_promising(fitter, loss))
        improve(fitter, &choices, &loss, false);
    int count = 0;
    for (gh_convention convention = 0; convention < DRAWN; convention++)
        count += choice_in(choices, convention) != 0;
    return (gh_estimate){&conventions_hypothesis, .parameter = {choices}, .extent = 1,
                         .score = gh_priced(fitter, loss, gh_max(count - 1, 0) / 2)};
}

/* Five bits can only be widened to 32 values. */
static bool has_five_bits(const gh_comparison *c)
{
    bool seen[2][256] = {0};
    int counts[2] = {0};
    for (size_t i = 0; i < gh_comparison_size(c) && counts[0] <= 32; i++) {
        for (int which = 0; which < 2; which++) {
            bool *known = &seen[which][(which ? c->expected : c->actual)[4 * i + 2]];
            counts[which] += !*known;
            *known = true;
        }
    }
    return counts[0] <= 32 && counts[1] > 4 * counts[0] && counts[0] > 3;
}

/* Some of its values are then only 4 or 5 levels apart. */
static bool has_six_bits_of_green(const gh_comparison *c)
{
    bool seen[256] = {0}, close = false;
    for (size_t i = 0; i < gh_comparison_size(c); i++)
        seen[c->actual[4 * i + 1]] = true;
    for (int level = 0; level < 245; level++)
        close |= seen[level] && (seen[level + 4] || seen[level + 5]);
    return close;
}

/* The one whose absence would be felt most comes first. */
static void list_causes(gh_fitter *fitter, const gh_profile *profile, double choices, gh_diagnosis *out)
{
    double felt[GH_CONVENTIONS];
    for (gh_convention i = 0; i < GH_CONVENTIONS; i++)
        felt[i] = profile->choice[i] == fitter->sample_set->input->profile->choice[i] ? -1
                  : i < DRAWN ? loss_with(fitter, with_choice(choices, i, 0))
                              : 0;
    for (int listed = 0; listed < GH_CONVENTIONS; listed++) {
        gh_convention most = 0;
        for (gh_convention i = 1; i < GH_CONVENTIONS; i++)
            most = felt[i] > felt[most] ? i : most;
        if (felt[most] >= 0)
            gh_add_cause(out, gh_conventions[most].kind, gh_conventions[most].meanings[profile->choice[most]]);
        felt[most] = -1;
    }
}

/* One that makes each of the choices that were found, and whose others change nothing here. */
static const gh_profile *shipped_like(gh_fitter *fitter, double choices, double loss)
{
    const gh_profile *shipped;
    for (size_t i = 0; choices != 0 && (shipped = gh_shipped_profile(i)); i++) {
        int shared = 0, count = 0;
        for (gh_convention convention = 0; convention < DRAWN; convention++) {
            count += choice_in(choices, convention) != 0;
            shared += shipped->choice[convention] && shipped->choice[convention] == choice_in(choices, convention);
        }
        if (count > 1 && shared == count && loss_with(fitter, choices_of(fitter->sample_set, shipped)) < 1.02 * loss)
            return shipped;
    }
    return NULL;
}

/* Returns whether the image passes once its rain and particles are judged by statistics, which the profile then asks
 * for. */
static bool try_scattering(gh_retrial *retrial, gh_profile *profile, gh_diagnosis *out)
{
    unsigned drawn = 0;
    GH_EACH (draw, retrial->input->frame->passes[GH_PASS_BLENDED].draws)
        drawn |= GH_SCATTERED_LAYERS & 1u << draw->layer;
    if (retrial->input->baseline || !(drawn & ~retrial->first->scattered))
        return false;
    profile->statistical |= drawn & ~profile->ignored;
    gh_outcome result = gh_verify_again(retrial, profile, NULL);
    /* With our own pieces all in place, it is something else that has been taken for more of them. */
    if (20 * result.failing > retrial->first->comparison.marked[GH_MARK_FAILING] || !result.scatter.measured ||
        fabs(result.scatter.in_place - 1) <= 0.04)
        return false;
    gh_add_cause(out, "precipitation",
                 *result.scatter.complaint ? result.scatter.complaint
                 : result.scatter.in_place > 0.7
                     ? "some of the precipitation or particles are missing or out of place"
                     : "the precipitation or particles lie elsewhere, but have the right density, lean and colour");
    return result.passes;
}

static gh_profile with_choices(gh_profile profile, double choices)
{
    for (gh_convention convention = 0; convention < DRAWN; convention++)
        profile.choice[convention] += choice_in(choices, convention);
    return profile;
}

void gh_try_conventions(gh_fitter *fitter, gh_retrial *retrial, const gh_estimate *conventions, bool may_scatter,
                        gh_diagnosis *out)
{
    const gh_comparison *first = &retrial->first->comparison;
    double choices = conventions ? conventions->parameter[0] : 0;
    gh_profile profile = with_choices(*retrial->input->profile, choices);
    bool coarse = !profile.choice[GH_PRECISION] && has_five_bits(first) && has_six_bits_of_green(first);
    if (coarse)
        profile.choice[GH_PRECISION] = GH_TARGET_RGB565;
    gh_outcome result = coarse || choices != 0 ? gh_verify_again(retrial, &profile, NULL) : (gh_outcome){0};
    if (coarse && !result.passes && !profile.choice[GH_DITHERING]) {
        profile.choice[GH_DITHERING] = 1;
        result = gh_verify_again(retrial, &profile, NULL);
    }
    if (!result.passes && !(may_scatter && try_scattering(retrial, &profile, out)))
        return;
    list_causes(fitter, &profile, choices, out);
    out->has_profile = true;
    out->profile = profile;
    /* No shipped profile has a coarse target, or excuses a layer. */
    if (coarse || !result.passes || result.scattered || retrial->input->profile->name)
        return;
    const gh_profile *shipped = shipped_like(fitter, choices, loss_with(fitter, choices));
    out->shipped = shipped && gh_verify_again(retrial, shipped, NULL).passes ? shipped->name : NULL;
}

void gh_try_settings(gh_fitter *fitter, gh_retrial *retrial, const gh_estimate *conventions, gh_rival rival,
                     gh_diagnosis *out)
{
    double choices = conventions ? conventions->parameter[0] : 0;
    gh_profile profile = with_choices(*retrial->input->profile, choices);
    const char *alternative;
    if (!gh_find_settings(retrial, rival, &profile, &alternative))
        return;
    list_causes(fitter, &profile, choices, out);
    out->has_profile = true;
    out->profile = profile;
    if (alternative)
        gh_offer_alternative(&out->causes[out->count - 1], alternative);
}
