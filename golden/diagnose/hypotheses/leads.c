#include "golden/diagnose/hypotheses/leads.h"

#include "golden/diagnose/hypotheses/movement.h"

/* An object that fills the picture looks the same whether it moves or grows, or the camera steps. */
static size_t from_step(const gh_estimate *estimate, const gh_frame *frame, const gh_candidates *candidates,
                        gh_estimate *out)
{
    const gh_subject *object = candidates->subjects, *end = object + candidates->count;
    while (object < end && (object->scope != GH_SCOPE_OBJECT || !gh_subject_is_solid(object, frame) || object->local))
        object++;
    if (object == end)
        return 0;
    vec3s step = gh_vec3(estimate->parameter[0], estimate->parameter[1], estimate->parameter[2]),
          origin = glms_vec3(frame->passes[object->pass].instances.items[object->instance].transform.col[3]),
          to_eye = glms_vec3_sub(frame->eye.position, origin);
    double nearer = 1 + glms_vec3_dot(step, to_eye) / gh_max(glms_vec3_norm2(to_eye), 1e-6);
    out[0] = (gh_estimate){&gh_movement_hypotheses[GH_SLIDE], object, .parameter = {-step.x, -step.y, -step.z}};
    out[1] = (gh_estimate){&gh_movement_hypotheses[GH_GROW], object, .parameter = {-gh_log(gh_max(nearer, 0.1))}};
    return 2;
}

size_t gh_find_leads(const gh_estimate *estimate, const gh_verify_input *input, const gh_candidates *candidates,
                     gh_estimate out[GH_MOST_LEADS])
{

    if (estimate->hypothesis == &gh_movement_hypotheses[GH_STEP])
        return from_step(estimate, input->frame, candidates, out);
    if (estimate->hypothesis->make != gh_scroll_uvs || !input->shot)
        return 0;
    *out = (gh_estimate){&gh_animation_clock, .parameter = {estimate->parameter[0] * input->shot->moment.seconds}};
    return 1;
}
