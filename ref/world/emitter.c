#include "ref/world/emitter.h"

#include "base/hash.h"

/* Radians a second: a turn in about three seconds. */
#define TUMBLE_RATE 2.0

static double longest_life(const gh_emitter *emitter)
{
    return emitter->lifespan * (1 + emitter->lifespan_jitter);
}

static double birth_interval(const gh_emitter *emitter)
{
    return gh_max(emitter->interval, longest_life(emitter) / emitter->cap);
}

gh_births gh_emitter_births(const gh_emitter *emitter, double seconds)
{
    double interval = birth_interval(emitter);
    gh_births births = {(int64_t)floor((seconds - longest_life(emitter)) / interval) + 1,
                        (int64_t)floor(seconds / interval)};
    if (births.last - births.first >= emitter->cap)
        births.first = births.last - emitter->cap + 1;
    return births;
}

static vec3s jittered(gh_motion motion, uint32_t *stream)
{
    return gh_scaled(motion.vector, 1 + motion.jitter * gh_random_signed(stream));
}

static void add_tumble(gh_particle *particle, vec3s tumble, double degrees)
{
    vec3s across = gh_vec3(-tumble.y, tumble.x, 0);
    double sine = gh_sin(degrees), cosine = gh_cos(degrees);
    particle->position =
        gh_along(gh_along(particle->position, tumble, sine / TUMBLE_RATE), across, -cosine / TUMBLE_RATE);
    particle->velocity = gh_along(gh_along(particle->velocity, tumble, cosine), across, sine);
}

bool gh_particle_at(const gh_emitter *emitter, int64_t number, double seconds, vec3s wind, gh_particle *out)
{
    uint32_t stream = gh_hash3(emitter->seed, (uint32_t)number, (uint32_t)((uint64_t)number >> 32));
    if (gh_random(&stream) >= emitter->intensity)
        return false;
    double age = seconds - (double)number * birth_interval(emitter);
    double life = emitter->lifespan * (1 + emitter->lifespan_jitter * gh_random_signed(&stream));
    if (age < 0 || age >= life)
        return false;

    vec3s birthplace = emitter->position;
    for (int axis = 0; axis < 3; axis++)
        birthplace.raw[axis] +=
            (float)gh_mix(emitter->offset_min.raw[axis], emitter->offset_max.raw[axis], gh_random(&stream));
    /* Born upwind, so that the wind does not empty the space around the camera. */
    if (emitter->follows_camera)
        birthplace = gh_along(birthplace, wind, -emitter->wind * emitter->lifespan / 2);
    vec3s velocity = jittered(emitter->velocity, &stream);
    velocity = gh_along(glms_vec3_add(velocity, jittered(emitter->drift, &stream)), wind, emitter->wind);

    *out = (gh_particle){.position = gh_along(birthplace, velocity, age),
                         .velocity = velocity,
                         .size = gh_mix(emitter->size[0], emitter->size[1], age / life),
                         .opacity = 1 - gh_mix(emitter->transparency[0], emitter->transparency[1], age / life),
                         .accent = gh_random(&stream) < emitter->accent_share};
    if (glms_vec3_norm2(emitter->tumble.vector) > 0) {
        vec3s tumble = jittered(emitter->tumble, &stream);
        add_tumble(out, tumble, 360 * gh_random(&stream) + age * (TUMBLE_RATE * 180 / GH_PI));
    }
    return true;
}
