/* Mistakes in one draw or a set of them: what is drawn, where, in what order and with which state. */
#include "golden/oracle/diagnosis/theory.h"

static const gh_draw *first_draw(const gh_mistake *m)
{
    return &m->original->passes[m->subject->pass].draws.items[m->subject->draw];
}

static bool hide(const gh_mistake *m, gh_instance *instance, bool *hidden)
{
    (void)m, (void)instance;
    return *hidden = true;
}

static bool missing(gh_mistake *m)
{
    gh_layer layer = first_draw(m)->layer;
    gh_scope scope = m->subject->scope;
    bool lights = layer == GH_LAYER_LAMPS || layer == GH_LAYER_WINDOWS || layer == GH_LAYER_HEADLIGHTS;
    bool several = scope == GH_SCOPE_BLEND || scope == GH_SCOPE_PASS || scope == GH_SCOPE_TEXTURE ||
                   (scope == GH_SCOPE_DRAW && first_draw(m)->instance_count > 1) ||
                   (lights && (scope == GH_SCOPE_LAYER || scope == GH_SCOPE_OBJECT));
    return gh_alter_instances(m, hide) && gh_say(m, gh_kind_for(m, "missing"), "@ %s missing", several ? "are" : "is");
}

/* A change of a plain object's colour has no kind. */
static bool is_light_or_air(const gh_mistake *m)
{
    gh_scope scope = m->subject->scope;
    return first_draw(m)->layer != GH_LAYER_WORLD && scope > GH_SCOPE_SCENERY && scope != GH_SCOPE_NAME;
}

static bool brighten(const gh_mistake *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    for (int c = 0; c < 3; c++)
        instance->tint.raw[c] *= (float)gh_max(1 + m->knob[0], 0);
    return true;
}

static bool brightness(gh_mistake *m)
{
    return m->knob[0] > -0.98 && is_light_or_air(m) && gh_alter_instances(m, brighten) &&
           gh_say(m, gh_kind_for(m, "light"), "the brightness of @ is about %.0f %% of ours", 100 * (1 + m->knob[0]));
}

static bool tint(const gh_mistake *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    for (int c = 0; c < 3; c++)
        instance->tint.raw[c] *= (float)gh_max(1 + m->knob[c], 0);
    return true;
}

static bool color(gh_mistake *m)
{
    return gh_max(gh_max(m->knob[0], m->knob[1]), m->knob[2]) > -0.98 && is_light_or_air(m) &&
           m->subject->scope == GH_SCOPE_LAYER && gh_alter_instances(m, tint) &&
           gh_say(m, gh_kind_for(m, "light"), "the colour of @ is multiplied by about %.2f %.2f %.2f", 1 + m->knob[0],
                  1 + m->knob[1], 1 + m->knob[2]);
}

static bool fade(const gh_mistake *m, gh_surface *surface, gh_quirks *quirks)
{
    (void)quirks;
    if (surface->blend == GH_BLEND_ALPHA)
        surface->opacity *= (float)gh_max(1 + m->knob[0], 0);
    return surface->blend == GH_BLEND_ALPHA;
}

static bool opacity(gh_mistake *m)
{
    return gh_alter_draws(m, fade) &&
           gh_say(m, gh_kind_for(m, "blend"), "the opacity of @ is about %.0f %% of ours", 100 * (1 + m->knob[0]));
}

static bool set_blend(const gh_mistake *m, gh_surface *surface, gh_quirks *quirks)
{
    gh_blend blend = (gh_blend)(((int)m->knob[0] - 1) % 3);
    if (surface->blend == GH_BLEND_OPAQUE || surface->blend == blend)
        return false;
    /* The shader may still fog it for the blend that was meant. */
    bool hid = (surface->blend == GH_BLEND_ADD) != quirks->fog_swapped;
    quirks->fog_swapped = m->knob[0] <= 3 && hid != (blend == GH_BLEND_ADD);
    surface->blend = blend;
    return true;
}

static bool blend_mode(gh_mistake *m)
{
    static const char *const modes[] = {"off", "by alpha, not additive,", "additive, not by alpha,"};
    return (m->knob[0] <= 3 || m->suspects->scenery > 0.3) && gh_alter_draws(m, set_blend) &&
           gh_say(m, "blend", "blending is %s for @", modes[((int)m->knob[0] - 1) % 3]);
}

static bool misuse_alpha(const gh_mistake *m, gh_surface *surface, gh_quirks *quirks)
{
    quirks->alpha_use = (gh_alpha_use)m->knob[0];
    return surface->blend != GH_BLEND_OPAQUE;
}

static bool premultiplied(gh_mistake *m)
{
    return gh_alter_draws(m, misuse_alpha) &&
           gh_say(m, "premultiplied", "the colour of @ is %s",
                  m->knob[0] == GH_ALPHA_TWICE ? "multiplied by alpha twice" : "not multiplied by alpha");
}

static bool misuse_depth(const gh_mistake *m, gh_surface *surface, gh_quirks *quirks)
{
    if (surface->blend != GH_BLEND_OPAQUE)
        *(m->knob[0] == 1 ? &quirks->writes_depth : &quirks->ignores_depth) = true;
    return surface->blend != GH_BLEND_OPAQUE;
}

/* What such a draw spoils is another's, so it is tried whatever lies under the failure. */
static bool depth_state(gh_mistake *m)
{
    gh_subject blended = {.scope = GH_SCOPE_PASS, .pass = GH_PASS_BLENDED};
    gh_mistake own = *m;
    own.subject = &blended;
    return gh_alter_draws(&own, misuse_depth) &&
           gh_say(m, "blend", "blended draws %s", m->knob[0] == 1 ? "write depth" : "do not test depth");
}

static bool depth_write(gh_mistake *m)
{
    return m->subject->pass == GH_PASS_BLENDED && m->subject->scope == GH_SCOPE_LAYER &&
           gh_alter_draws(m, misuse_depth) && gh_say(m, "blend", "depth is written by @");
}

static void swap(void *a, void *b, size_t size)
{
    for (unsigned char *p = a, *q = b; size; size--, p++, q++) {
        unsigned char held = *p;
        *p = *q;
        *q = held;
    }
}

/* Instances are drawn in the order of their list. */
static bool reverse(const gh_mistake *m, gh_pass_kind kind, size_t first, size_t end)
{
    gh_pass *pass = &m->frame->passes[kind];
    if (end > pass->draws.count || end < first + 2)
        return false;
    gh_draw *draws = pass->draws.items;
    size_t low = draws[first].first_instance, high = draws[end - 1].first_instance + draws[end - 1].instance_count;
    for (size_t i = low, j = high - 1; i < j; i++, j--) {
        swap(&pass->instances.items[i], &pass->instances.items[j], sizeof(gh_instance));
        swap(&m->draft->hidden[kind][i], &m->draft->hidden[kind][j], sizeof(bool));
    }
    for (size_t i = first; i < end; i++)
        draws[i].first_instance = low + high - draws[i].first_instance - draws[i].instance_count;
    return true;
}

static bool sky_reversed(gh_mistake *m)
{
    size_t first = (size_t)m->knob[0] - 1;
    return m->suspects->scenery < 0.4 && reverse(m, GH_PASS_SKY, first, m->frame->passes[GH_PASS_SKY].draws.count) &&
           gh_say(m, "sky", "the sky's objects are drawn in reverse order");
}

static bool sky_swapped(gh_mistake *m)
{
    size_t draw = m->subject->draw;
    return m->subject->pass == GH_PASS_SKY && m->subject->scope >= GH_SCOPE_DRAW &&
           reverse(m, GH_PASS_SKY, draw, draw + 2) && gh_say(m, "sky", "@ is drawn over what should follow it");
}

static bool blended_reversed(gh_mistake *m)
{
    return reverse(m, GH_PASS_BLENDED, 0, m->frame->passes[GH_PASS_BLENDED].draws.count) &&
           gh_say(m, "blend", "blended draws are drawn in reverse order");
}

static bool turn(const gh_mistake *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    mat4s turning = glms_mat4_mul(gh_turn(GH_AXIS_X, m->knob[1]), gh_turn(GH_AXIS_Y, m->knob[2]));
    instance->transform = glms_mat4_mul(glms_mat4_mul(gh_turn(GH_AXIS_Z, -m->knob[0]), turning), instance->transform);
    return true;
}

static bool is_sky(const gh_mistake *m)
{
    return m->subject->pass == GH_PASS_SKY &&
           (m->subject->scope == GH_SCOPE_LAYER || m->subject->scope == GH_SCOPE_OBJECT);
}

static bool sky_heading(gh_mistake *m)
{
    return is_sky(m) && m->subject->scope == GH_SCOPE_LAYER && gh_alter_instances(m, turn) &&
           gh_say(m, "sky", "@ is turned by about %.1f°", m->knob[0]);
}

static bool sky_turned(gh_mistake *m)
{
    return is_sky(m) && m->subject->scope == GH_SCOPE_OBJECT && gh_alter_instances(m, turn) &&
           gh_say(m, "sky", "@ is about %.1f° out of place",
                  sqrt(m->knob[0] * m->knob[0] + m->knob[1] * m->knob[1] + m->knob[2] * m->knob[2]));
}

static bool leave_behind(const gh_mistake *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    instance->transform.col[3] = glms_vec4_sub(instance->transform.col[3], glms_vec4(m->frame->eye.position, 0));
    return true;
}

static bool sky_left_behind(gh_mistake *m)
{
    return is_sky(m) && m->subject->scope == GH_SCOPE_LAYER && gh_alter_instances(m, leave_behind) &&
           gh_say(m, "sky", "the sky does not follow the eye");
}

/* The knobs are in pixels at the worst place. */
static vec3s displacement(const gh_mistake *m)
{
    double distance = gh_max(glms_vec3_distance(m->suspects->place, m->frame->eye.position), 1);
    return gh_scaled(gh_vec3(m->knob[0], m->knob[1], m->knob[2]), distance / m->frame->eye.focal_length);
}

static bool displace(const gh_mistake *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    instance->transform.col[3] = glms_vec4_add(instance->transform.col[3], glms_vec4(displacement(m), 0));
    return true;
}

static bool is_solid_object(const gh_mistake *m)
{
    return m->subject->pass == GH_PASS_OPAQUE &&
           (m->subject->scope == GH_SCOPE_OBJECT || m->subject->scope == GH_SCOPE_NAME);
}

static bool moved(gh_mistake *m)
{
    vec3s by = displacement(m);
    return m->subject->pass != GH_PASS_SKY && m->subject->scope == GH_SCOPE_OBJECT &&
           !(GH_SCATTERED_LAYERS >> first_draw(m)->layer & 1) && gh_alter_instances(m, displace) &&
           gh_say(m, "geometry", "the place of @ is off by about %.2f %.2f %.2f m", by.x, by.y, by.z);
}

static bool enlarge(const gh_mistake *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    for (int axis = 0; axis < 3; axis++)
        instance->transform.col[axis] = glms_vec4_scale(instance->transform.col[axis], (float)gh_exp(m->knob[0]));
    return true;
}

static bool scaled(gh_mistake *m)
{
    return is_solid_object(m) && gh_alter_instances(m, enlarge) &&
           gh_say(m, "geometry", "the size of @ is about %.0f %% of ours", 100 * gh_exp(m->knob[0]));
}

static const gh_mesh *turned_inside_out(gh_arena *arena, const gh_mesh *mesh)
{
    gh_mesh *copy = GH_NEW(arena, gh_mesh, 1);
    gh_face *faces = GH_NEW(arena, gh_face, mesh->faces.count);
    if (!copy || !faces)
        return mesh;
    for (size_t i = 0; i < mesh->faces.count; i++) {
        const uint32_t *corner = mesh->faces.items[i].corner;
        faces[i] = (gh_face){{corner[0], corner[2], corner[1]}};
    }
    *copy = *mesh;
    copy->faces.items = faces;
    return copy;
}

static bool winding(gh_mistake *m)
{
    bool any = false;
    gh_pass *pass = &m->frame->passes[GH_PASS_OPAQUE];
    GH_EACH (draw, pass->draws) {
        if (draw->surface.double_sided || !(is_solid_object(m) || m->subject->scope == GH_SCOPE_LAYER) ||
            !gh_subject_has_draw(m->subject, m->original, GH_PASS_OPAQUE, (size_t)(draw - pass->draws.items)))
            continue;
        draw->mesh = turned_inside_out(&m->draft->scratch, draw->mesh);
        any = true;
    }
    return any && gh_say(m, "geometry", "the front faces of @ are culled, not the back ones");
}

static bool cull_backs(const gh_mistake *m, gh_surface *surface, gh_quirks *quirks)
{
    (void)quirks;
    bool was = surface->double_sided;
    surface->double_sided = m->knob[0] == 2;
    return was != surface->double_sided;
}

static bool culling(gh_mistake *m)
{
    return gh_alter_draws(m, cull_backs) && gh_say(m, "geometry", "back faces are %s",
                                                   m->knob[0] == 2 ? "never culled" : "culled on two-sided draws too");
}

const gh_theory gh_draw_theories[] = {{missing, GH_OF_SUBJECT | GH_MAY_REPEAT | GH_ALL_OR_NONE, 0, 0, {0}},
                                      {brightness, GH_OF_SUBJECT, 1, -0.1, {0}},
                                      {color, GH_OF_SUBJECT, 3, -0.1, {0}},
                                      {opacity, GH_OF_SUBJECT, 1, -0.1, {0}},
                                      {blend_mode, GH_OF_SUBJECT | GH_MAY_REPEAT, 0, 0, {1, 2, 3, 5, 6}},
                                      {premultiplied, GH_OF_SUBJECT, 0, 0, {GH_ALPHA_TWICE, GH_ALPHA_NEVER}},
                                      {depth_state, GH_ALL_OR_NONE | GH_MAY_REPEAT, 0, 0, {1, 2}},
                                      {depth_write, GH_OF_SUBJECT | GH_ALL_OR_NONE, 0, 0, {1}},
                                      {sky_reversed, GH_MOVES, 0, 0, {1, 2}},
                                      {sky_swapped, GH_OF_SUBJECT | GH_MOVES, 0, 0, {0}},
                                      {blended_reversed, GH_MOVES, 0, 0, {0}},
                                      {sky_heading, GH_OF_SUBJECT | GH_MOVES, 1, 0.3, {0}},
                                      {sky_turned, GH_OF_SUBJECT | GH_MOVES, 3, 0.3, {0}},
                                      {sky_left_behind, GH_OF_SUBJECT | GH_MOVES, 0, 0, {0}},
                                      {moved, GH_OF_SUBJECT | GH_MOVES | GH_ROUGH | GH_MAY_REPEAT, 3, 2, {0}},
                                      {scaled, GH_OF_SUBJECT | GH_MOVES | GH_ROUGH | GH_MAY_REPEAT, 1, 0.08, {0}},
                                      {winding, GH_OF_SUBJECT | GH_MAY_REPEAT | GH_MOVES | GH_ALL_OR_NONE, 0, 0, {0}},
                                      {culling, GH_MOVES | GH_ALL_OR_NONE, 0, 0, {1, 2}},
                                      {0}};
