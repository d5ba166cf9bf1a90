/* Some settings change the reference, and are believed if that brings it nearer to the image. The others only widen the
 * bounds, which would let small faults pass as well. They are tried last, and only while no fault explains the image.
 */
#include "golden/diagnose/settings.h"

#include "golden/diagnose/residual.h"
#include "ref/frame/fields.h"

#include <stdlib.h>

/* Of the error in the pixels that a setting changes, it must remove this much. */
#define LEAST_SHARE_REMOVED 0.2

/* A setting shows all over an image. One that clears fewer pixels than this more likely hides a small fault. */
enum { LEAST_PIXELS_CLEARED = 12 };

typedef struct {
    gh_retrial *retrial;
    const gh_verify_input *input; /* the retrial's, or its excerpt */
    const gh_verification *first; /* of that */
    bool is_smooth_bias;          /* of the whole image */
    gh_profile profile;
    gh_binned_frame *binned;
    const char *alternative;
} finder;

static bool has_texture(const gh_frame *frame, bool (*wanted)(const gh_texture *))
{
    for (const gh_frame_field *field = gh_draw_fields; field->key; field++) {
        for (int kind = 0; kind < GH_PASSES && field->kind == GH_AS_TEXTURE; kind++) {
            GH_EACH (draw, frame->passes[kind].draws) {
                const gh_texture *texture = *(const gh_texture *const *)((const char *)draw + field->offset);
                if (texture && (!wanted || wanted(texture)))
                    return true;
            }
        }
    }
    return false;
}

static bool has_srgb_mips(const gh_texture *texture)
{
    return gh_has_mips(texture) && texture->sampling.decode_srgb;
}

static bool shows_rain(const finder *self)
{
    gh_arena arena = {0};
    gh_own_rain rain;
    gh_mask_own_rain(&rain, self->first->reference, self->input->actual, self->input->frame->target.height, NULL,
                     &arena);
    gh_arena_free(&arena);
    return rain.streaks;
}

/* Whether the failing pixels fill whole areas, and are nearly all too dark or nearly all too bright. Coarse numbers and
 * compression do not err like that, but their wider bounds would hide a faint fault that does. */
static bool is_smooth_bias(const gh_comparison *c)
{
    int64_t sum = 0, size = 0;
    size_t surrounded = 0, width = (size_t)c->width;
    for (size_t i = width; i + width < gh_comparison_size(c); i++) {
        if (c->marks[i] != GH_MARK_FAILING)
            continue;
        for (size_t k = 4 * i; k < 4 * i + 3; k++) {
            sum += c->actual[k] - c->expected[k];
            size += abs(c->actual[k] - c->expected[k]);
        }
        surrounded += c->marks[i + 1] == GH_MARK_FAILING && c->marks[i + width] == GH_MARK_FAILING;
    }
    return 20 * llabs(sum) > 19 * size && 2 * surrounded > c->marked[GH_MARK_FAILING];
}

static bool can_matter(const finder *self, gh_convention setting)
{
    const gh_frame *frame = self->input->frame;
    if (self->profile.choice[setting])
        return false;
    switch (setting) {
    case GH_ANISOTROPY:
        return has_texture(frame, gh_takes_anisotropy);
    case GH_MIP_AVERAGING:
        return has_texture(frame, has_srgb_mips);
    case GH_COMPRESSION:
        return has_texture(frame, NULL) && !self->is_smooth_bias;
    case GH_GPU_CLASS:
    case GH_SHADER_PRECISION:
        return !self->is_smooth_bias;
    case GH_SHADOW_MAPS:
        return frame->shadows;
    case GH_SHADOW_ACNE:
        return gh_has_own_shadows(&self->first->variant.frame);
    case GH_CENTROID:
        return frame->target.samples > 1 || self->profile.choice[GH_SAMPLES];
    case GH_OWN_RAIN:
        return !(gh_frame_layers(frame) >> GH_LAYER_PRECIPITATION & 1) && shows_rain(self);
    default:
        return true;
    }
}

/* The reference by the profile as it now is; NULL on failure. */
static gh_image *draw(finder *self, bool like_actual)
{
    gh_frame_variant variant;
    gh_image *image = NULL;
    if (gh_variant_open(&variant, self->input->frame, &self->profile, self->retrial->err)) {
        variant.window = self->input->window;
        variant.pattern = self->first->variant.pattern;
        variant.anisotropy = self->first->variant.anisotropy;
        variant.in_other_space = self->first->variant.in_other_space;
        gh_variant_reset(&variant);
        gh_variant_hide(&variant, self->first->scattered);
        image = gh_variant_draw(&variant, self->input->renderer, self->binned, like_actual ? self->input->actual : NULL,
                                self->retrial->err);
    }
    gh_variant_close(&variant);
    self->retrial->failed |= !image;
    return image;
}

typedef struct {
    int64_t before, after;
} errors;

/* In the channels that `next` changes. A moved edge counts no more than a few levels do. */
static errors errors_of(const finder *self, const gh_image *now, const gh_image *next)
{
    const uint8_t *actual = self->input->actual->pixels, *before = now->pixels, *after = next->pixels;
    errors sum = {0};
    for (size_t i = 0; i < 4 * gh_image_pixel_count(now); i++) {
        if (before[i] == after[i] || self->first->comparison.marks[i / 4] == GH_MARK_MASKED)
            continue;
        sum.before += gh_min_int(abs(actual[i] - before[i]), 2 * GH_COVERAGE_LEVELS);
        sum.after += gh_min_int(abs(actual[i] - after[i]), 2 * GH_COVERAGE_LEVELS);
    }
    return sum;
}

/* If any choice of a setting plainly improves on `*reference`, this takes the best, and replaces the reference. */
static bool choose_by_picture(finder *self, gh_convention setting, gh_image **reference)
{
    int *choice = &self->profile.choice[setting], best = 0;
    int64_t most = 0;
    bool plain = false;
    gh_image *nearest = NULL;
    for (*choice = setting == GH_PRECISION ? GH_TARGET_R11G11B10 : 1;
         gh_conventions[setting].choices[*choice] && !self->retrial->failed; ++*choice) {
        if (setting == GH_PRECISION && *choice != GH_TARGET_R11G11B10 && !self->input->frame->linear)
            continue;
        gh_image *image = draw(self, self->profile.choice[GH_ANISOTROPY] || self->profile.choice[GH_SAMPLES]);
        errors sum = image ? errors_of(self, *reference, image) : (errors){0};
        int64_t removed = sum.before - sum.after;
        plain |= (double)removed > LEAST_SHARE_REMOVED * (double)sum.before;
        gh_image_free(removed > most ? nearest : image);
        if (removed > most) {
            nearest = image;
            most = removed;
            best = *choice;
        }
    }
    *choice = plain ? best : 0;
    gh_image_free(plain ? *reference : nearest);
    if (plain)
        *reference = nearest;
    return plain;
}

/* Returns how much of the image's error they remove, as a rival's gain is measured. */
static double add_drawn_settings(finder *self, bool *any)
{
    static const gh_convention drawn[] = {GH_MIP_AVERAGING, GH_ANISOTROPY, GH_SAMPLES, GH_PRECISION};
    gh_image *reference = draw(self, false);
    for (size_t i = 0; i < GH_COUNT(drawn) && !self->retrial->failed; i++)
        if (can_matter(self, drawn[i]))
            *any |= choose_by_picture(self, drawn[i], &reference);
    gh_residual residual = *any ? gh_residual_of(self->input, self->first, reference, 1) : (gh_residual){0};
    gh_image_free(reference);
    return residual.fine_gain;
}

static bool passes(finder *self)
{
    return gh_verify_again(self->retrial, &self->profile, NULL).passes;
}

static int last_choice(gh_convention setting)
{
    int choice = 1;
    while (gh_conventions[setting].choices[choice + 1])
        choice++;
    return choice;
}

/* The least telling come first. */
static const gh_convention widening[] = {GH_GPU_CLASS, GH_SHADOW_ACNE, GH_SHADER_PRECISION, GH_COMPRESSION,
                                         GH_CENTROID,  GH_SHADOW_MAPS, GH_DEPTH_BITS,       GH_OWN_RAIN};

/* Linear frames may go through these. */
static const gh_target_format coarse_targets[] = {GH_TARGET_SRGB8, GH_TARGET_R11G11B10};

/* Adds all that can matter, at their widest. */
static void widen(finder *self)
{
    for (size_t i = 0; i < GH_COUNT(widening); i++)
        if (can_matter(self, widening[i]))
            self->profile.choice[widening[i]] = last_choice(widening[i]);
}

/* Says whether the image passes with all of them. Two do not allow all that their other choices do: ETC's errors are
 * not all within ASTC's, and a large level's own shadow maps may be coarser than any that a profile can name. */
static bool add_all(finder *self)
{
    const gh_profile declared = self->profile;
    widen(self);
    gh_outcome outcome = gh_verify_again(self->retrial, &self->profile, NULL);
    if (outcome.passes || 4 * outcome.failing >= self->first->comparison.marked[GH_MARK_FAILING])
        return outcome.passes;
    const gh_profile widest = self->profile;
    if (widest.choice[GH_SHADOW_MAPS] != declared.choice[GH_SHADOW_MAPS]) {
        self->profile.choice[GH_SHADOW_MAPS] = declared.choice[GH_SHADOW_MAPS];
        if (passes(self))
            return true;
        self->profile = widest;
    }
    self->profile.choice[GH_COMPRESSION] = GH_COMPRESSED_ETC;
    return widest.choice[GH_COMPRESSION] != declared.choice[GH_COMPRESSION] && passes(self);
}

/* The leniency of a setting's narrowest choice that is enough alone, which goes into `choice`; or infinity. */
static double leniency_alone(const finder *self, gh_convention setting, int *choice)
{
    gh_profile profile = self->profile;
    for (*choice = 1; gh_conventions[setting].choices[*choice]; ++*choice) {
        uint64_t leniency;
        profile.choice[setting] = *choice;
        if (gh_verify_again(self->retrial, &profile, &leniency).passes)
            return (double)leniency;
    }
    return INFINITY;
}

/* Of those in `all` that are enough alone, it adds the one that forgives least. Coarse UVs and compression both disturb
 * textures, and seldom differ by much in that. Compression is far commoner, so it is named first in a near tie. */
static bool add_one(finder *self, const gh_profile *all)
{
    const double near_tie = 1.3;
    double leniency[GH_CONVENTIONS];
    int choices[GH_CONVENTIONS] = {0};
    gh_convention best = widening[0];
    for (size_t i = 0; i < GH_COUNT(widening); i++) {
        gh_convention setting = widening[i];
        bool is_open = self->profile.choice[setting] != all->choice[setting];
        leniency[setting] = is_open ? leniency_alone(self, setting, &choices[setting]) : INFINITY;
        best = leniency[setting] <= leniency[best] ? setting : best;
    }
    if (leniency[best] == INFINITY)
        return false;
    if ((best == GH_COMPRESSION || best == GH_SHADER_PRECISION) && choices[GH_SHADER_PRECISION] == GH_HALF_EVERYWHERE &&
        gh_max(leniency[GH_COMPRESSION], leniency[GH_SHADER_PRECISION]) <= near_tie * leniency[best]) {
        best = GH_COMPRESSION;
        self->alternative = gh_conventions[GH_SHADER_PRECISION].meanings[GH_HALF_EVERYWHERE];
    }
    self->profile.choice[best] = choices[best];
    return true;
}

/* Starts from all of them, so that most failures cost one verification. If no one will do alone, each in turn gets its
 * narrowest choice that will do among the rest. */
static bool add_widening_settings(finder *self)
{
    const gh_profile declared = self->profile;
    if (!add_all(self))
        return false;
    const gh_profile all = self->profile;
    self->profile = declared;
    if (add_one(self, &all))
        return true;
    self->profile = all;
    for (size_t i = 0; i < GH_COUNT(widening); i++) {
        int *choice = &self->profile.choice[widening[i]];
        *choice = declared.choice[widening[i]];
        while (*choice < all.choice[widening[i]] && !passes(self))
            ++*choice;
    }
    return true;
}

/* Drivers round into these targets, and average their samples, in ways of their own. So our picture of one need not be
 * any nearer to the image. */
static bool add_coarse_target(finder *self)
{
    if (self->profile.choice[GH_PRECISION] || !self->input->frame->linear)
        return false;
    for (size_t i = 0; i < GH_COUNT(coarse_targets); i++) {
        self->profile.choice[GH_PRECISION] = (int)coarse_targets[i];
        if (passes(self))
            return true;
    }
    self->profile.choice[GH_PRECISION] = GH_TARGET_USUAL;
    return false;
}

static bool find(finder *self, gh_rival rival)
{
    bool any = false;
    double gain = add_drawn_settings(self, &any);
    if (rival.is_sound && (!any || gain < rival.gain))
        return false;
    if (any && passes(self))
        return true;
    if (!any && self->first->comparison.marked[GH_MARK_FAILING] < LEAST_PIXELS_CLEARED)
        return false;
    return add_coarse_target(self) || add_widening_settings(self);
}

/* Whether any settings at all come near to passing the excerpt, which is the finder's input. */
static bool may_pass_excerpt(finder *self, gh_rival rival)
{
    bool any = false;
    add_drawn_settings(self, &any);
    if (rival.is_sound && !any)
        return false;
    int shadow_maps = self->profile.choice[GH_SHADOW_MAPS];
    widen(self);
    gh_profile with_our_maps = self->profile;
    with_our_maps.choice[GH_SHADOW_MAPS] = shadow_maps;
    if (shadow_maps != self->profile.choice[GH_SHADOW_MAPS] && !gh_excerpt_refutes(self->retrial, &with_our_maps))
        return true;
    bool may_be_coarse = !self->profile.choice[GH_PRECISION] && self->input->frame->linear;
    for (size_t i = 0; gh_excerpt_refutes(self->retrial, &self->profile); i++) {
        if (!may_be_coarse || i == GH_COUNT(coarse_targets))
            return false;
        self->profile.choice[GH_PRECISION] = (int)coarse_targets[i];
    }
    return true;
}

static bool is_worth_finding(finder on_excerpt, gh_rival rival)
{
    gh_retrial *retrial = on_excerpt.retrial;
    if (!retrial->excerpt_image)
        return true;
    gh_verification first;
    on_excerpt.input = &retrial->excerpt;
    on_excerpt.first = &first;
    retrial->failed |= !gh_verify(&first, on_excerpt.input, retrial->err);
    bool worth = !retrial->failed && may_pass_excerpt(&on_excerpt, rival);
    gh_verification_free(&first);
    return worth;
}

bool gh_find_settings(gh_retrial *retrial, gh_rival rival, gh_profile *profile, const char **alternative)
{
    finder self = {.retrial = retrial,
                   .input = retrial->input,
                   .first = retrial->first,
                   .is_smooth_bias = is_smooth_bias(&retrial->first->comparison),
                   .profile = *profile,
                   .binned = gh_binned_frame_create(retrial->err)};
    retrial->failed |= !self.binned;
    bool found = !retrial->failed && is_worth_finding(self, rival) && find(&self, rival);
    *alternative = self.alternative;
    if (found)
        *profile = self.profile;
    gh_binned_frame_free(self.binned);
    return found;
}
