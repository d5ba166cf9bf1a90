/* Faults in one draw or a set of them: what is drawn, in what order and with which state. */
#include "golden/diagnose/hypotheses/hypothesis.h"

static bool hide(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)m, (void)instance;
    return *hidden = true;
}

static bool missing(gh_injection *m)
{
    gh_layer layer = gh_subject_draw(m->subject, m->original)->layer;
    gh_scope scope = m->subject->scope;
    bool lights = layer == GH_LAYER_LAMPS || layer == GH_LAYER_WINDOWS || layer == GH_LAYER_HEADLIGHTS;
    bool several = scope == GH_SCOPE_BLEND || scope == GH_SCOPE_PASS || scope == GH_SCOPE_TEXTURE ||
                   (scope == GH_SCOPE_DRAW && gh_subject_draw(m->subject, m->original)->instance_count > 1) ||
                   (layer == GH_LAYER_PARTICLES && scope == GH_SCOPE_LAYER) ||
                   (lights && (scope == GH_SCOPE_LAYER || scope == GH_SCOPE_OBJECT));
    return gh_alter_instances(m, hide) && gh_say(m, gh_kind_for(m, "missing"), "@ %s missing", several ? "are" : "is");
}

static bool thinned(gh_injection *m)
{
    return m->subject->scope == GH_SCOPE_LAYER &&
           GH_SCATTERED_LAYERS >> gh_subject_draw(m->subject, m->original)->layer & 1 && missing(m);
}

/* A change of a plain object's colour has no kind. */
static bool is_light_or_air(const gh_injection *m)
{
    gh_scope scope = m->subject->scope;
    return gh_subject_draw(m->subject, m->original)->layer != GH_LAYER_WORLD && scope > GH_SCOPE_SCENERY &&
           scope != GH_SCOPE_NAME;
}

static bool brighten(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    for (int c = 0; c < 3; c++)
        instance->tint.raw[c] *= (float)gh_max(1 + m->parameter[0], 0);
    return true;
}

static bool brightness(gh_injection *m)
{
    return m->parameter[0] > -0.98 && is_light_or_air(m) && gh_alter_instances(m, brighten) &&
           gh_say(m, gh_kind_for(m, "light"), "the brightness of @ is about %.0f %% of ours",
                  100 * (1 + m->parameter[0]));
}

static bool tint(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    for (int c = 0; c < 3; c++)
        instance->tint.raw[c] *= (float)gh_max(1 + m->parameter[c], 0);
    return true;
}

static bool color(gh_injection *m)
{
    return gh_max(gh_max(m->parameter[0], m->parameter[1]), m->parameter[2]) > -0.98 && is_light_or_air(m) &&
           m->subject->scope == GH_SCOPE_LAYER && gh_alter_instances(m, tint) &&
           gh_say(m, gh_kind_for(m, "light"), "the colour of @ is multiplied by about %.2f %.2f %.2f",
                  1 + m->parameter[0], 1 + m->parameter[1], 1 + m->parameter[2]);
}

static bool fade(const gh_injection *m, gh_surface *surface)
{
    if (surface->blend == GH_BLEND_ALPHA)
        surface->opacity *= (float)gh_max(1 + m->parameter[0], 0);
    return surface->blend == GH_BLEND_ALPHA;
}

static bool opacity(gh_injection *m)
{
    return gh_alter_draws(m, fade) &&
           gh_say(m, gh_kind_for(m, "blend"), "the opacity of @ is about %.0f %% of ours", 100 * (1 + m->parameter[0]));
}

static bool set_blend(const gh_injection *m, gh_surface *surface)
{
    gh_blend blend = (gh_blend)(((int)m->parameter[0] - 1) % 3);
    if (surface->blend == GH_BLEND_OPAQUE || surface->blend == blend)
        return false;
    /* The shader may still fog it for the blend that was meant. */
    gh_fog_rule meant = gh_fades_to_black(surface) ? GH_FOG_TO_BLACK : GH_FOG_TO_COLOR;
    if (surface->fog != GH_FOG_NEVER)
        surface->fog = m->parameter[0] <= 3 ? meant : GH_FOG_BY_BLEND;
    surface->blend = blend;
    return true;
}

static bool blend_mode(gh_injection *m)
{
    static const char *const modes[] = {"off", "by alpha, not additive,", "additive, not by alpha,"};
    return (m->parameter[0] <= 3 || m->candidates->scenery > 0.3) && gh_alter_draws(m, set_blend) &&
           gh_say(m, "blend", "blending is %s for @", modes[((int)m->parameter[0] - 1) % 3]);
}

enum { ALPHA_TWICE = 1, ALPHA_NEVER };

static bool misuse_alpha(const gh_injection *m, gh_surface *surface)
{
    surface->premultiplies = m->parameter[0] == ALPHA_TWICE;
    surface->blends_premultiplied = m->parameter[0] == ALPHA_NEVER;
    return surface->blend != GH_BLEND_OPAQUE;
}

static bool premultiplied(gh_injection *m)
{
    return gh_alter_draws(m, misuse_alpha) &&
           gh_say(m, "premultiplied", "the colour of @ is %s",
                  m->parameter[0] == ALPHA_TWICE ? "multiplied by alpha twice" : "not multiplied by alpha");
}

static bool misuse_depth(const gh_injection *m, gh_surface *surface)
{
    if (surface->blend != GH_BLEND_OPAQUE)
        *(m->parameter[0] == 1 ? &surface->writes_depth : &surface->ignores_depth) = true;
    return surface->blend != GH_BLEND_OPAQUE;
}

/* What such a draw spoils is another's, so it is tried whatever lies under the failure. */
static bool depth_state(gh_injection *m)
{
    gh_subject blended = {.scope = GH_SCOPE_PASS, .pass = GH_PASS_BLENDED};
    gh_injection own = *m;
    own.subject = &blended;
    return gh_alter_draws(&own, misuse_depth) &&
           gh_say(m, "blend", "blended draws %s", m->parameter[0] == 1 ? "write depth" : "do not test depth");
}

static bool depth_write(gh_injection *m)
{
    return m->subject->pass == GH_PASS_BLENDED && m->subject->scope == GH_SCOPE_LAYER &&
           gh_alter_draws(m, misuse_depth) && gh_say(m, "blend", "depth is written by @");
}

static bool blended_reversed(gh_injection *m)
{
    return gh_variant_reverse(m->variant, GH_PASS_BLENDED, 0, m->frame->passes[GH_PASS_BLENDED].draws.count) &&
           gh_say(m, "blend", "blended draws are drawn in reverse order");
}

const gh_cause_hypothesis gh_lost_caster = {.make = missing, .traits = GH_OF_SUBJECT | GH_ALL_OR_NONE};

const gh_cause_hypothesis gh_draw_hypotheses[] = {
    {.make = missing, .traits = GH_OF_SUBJECT | GH_MAY_REPEAT | GH_ALL_OR_NONE | GH_RECASTS},
    {.make = thinned, .traits = GH_OF_SUBJECT | GH_PATCHY | GH_ALL_OR_NONE},
    {.make = brightness, .traits = GH_OF_SUBJECT, .parameter_count = 1, .step = -0.1},
    {.make = color, .traits = GH_OF_SUBJECT, .parameter_count = 3, .step = -0.1},
    {.make = opacity, .traits = GH_OF_SUBJECT, .parameter_count = 1, .step = -0.1},
    {.make = blend_mode, .traits = GH_OF_SUBJECT | GH_PATCHY | GH_MAY_REPEAT, .starts = {1, 2, 3, 5, 6}},
    {.make = premultiplied, .traits = GH_OF_SUBJECT, .starts = {ALPHA_TWICE, ALPHA_NEVER}},
    {.make = depth_state, .traits = GH_PATCHY | GH_ALL_OR_NONE | GH_MAY_REPEAT, .starts = {1, 2}},
    {.make = depth_write, .traits = GH_OF_SUBJECT | GH_ALL_OR_NONE, .starts = {1}},
    {.make = blended_reversed, .traits = GH_MOVES},
    {0},
};
