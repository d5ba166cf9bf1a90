#include "golden/diagnose/hypotheses/leads.h"

#include "golden/diagnose/hypotheses/movement.h"

/* An object that fills the picture looks the same whether it moves or grows, or the camera steps. */
static size_t from_step(const gh_guess *guess, const gh_frame *frame, const gh_suspects *suspects, gh_guess *out)
{
    const gh_subject *object = suspects->subjects, *end = object + suspects->count;
    while (object < end && (object->scope != GH_SCOPE_OBJECT || !gh_subject_is_solid(object, frame) || object->local))
        object++;
    if (object == end)
        return 0;
    vec3s step = gh_vec3(guess->knob[0], guess->knob[1], guess->knob[2]),
          origin = glms_vec3(frame->passes[object->pass].instances.items[object->instance].transform.col[3]),
          to_eye = glms_vec3_sub(frame->eye.position, origin);
    double nearer = 1 + glms_vec3_dot(step, to_eye) / gh_max(glms_vec3_norm2(to_eye), 1e-6);
    out[0] = (gh_guess){&gh_movement_theories[GH_SLIDE], object, .knob = {-step.x, -step.y, -step.z}};
    out[1] = (gh_guess){&gh_movement_theories[GH_GROW], object, .knob = {-gh_log(gh_max(nearer, 0.1))}};
    return 2;
}

size_t gh_find_leads(const gh_guess *guess, const gh_case *the_case, const gh_suspects *suspects,
                     gh_guess out[GH_MOST_LEADS])
{

    if (guess->theory == &gh_movement_theories[GH_STEP])
        return from_step(guess, the_case->frame, suspects, out);
    if (guess->theory->make != gh_scroll_uvs || !the_case->shot)
        return 0;
    *out = (gh_guess){&gh_animation_clock, .knob = {guess->knob[0] * the_case->shot->moment.seconds}};
    return 1;
}
