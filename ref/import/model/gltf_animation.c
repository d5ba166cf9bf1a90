/* One instant of a glTF animation. Before its first key and after its last, a channel holds still. */
#include "ref/import/model/gltf.h"

#include <string.h>

typedef enum { LINEAR, STEP, CUBIC } interpolation;

typedef struct {
    gh_gltf_accessor values;
    interpolation kind;
    size_t per_key;   /* elements in one value: several for morph weights */
    size_t key, next; /* the keys on each side of the instant */
    double weight, span;
} sample;

static double time_of(const gh_gltf_accessor *times, size_t key)
{
    double time = 0;
    gh_gltf_element(times, key, &time);
    return time;
}

static void find_keys(const gh_gltf_accessor *times, double seconds, sample *out)
{
    size_t after = times->count;
    while (out->key + 1 < after) {
        size_t middle = out->key + (after - out->key) / 2;
        if (time_of(times, middle) <= (float)seconds)
            out->key = middle;
        else
            after = middle;
    }
    out->next = out->key + (out->key + 1 < times->count);
    out->span = time_of(times, out->next) - time_of(times, out->key);
    if (out->span > 0 && out->kind != STEP)
        out->weight = gh_clamp((seconds - time_of(times, out->key)) / out->span, 0, 1);
}

/* A cubic key holds a tangent in, a value and a tangent out: `slot` is -1, 0 or 1. */
static void fetch(const sample *at, size_t key, int slot, size_t item, double out[4])
{
    size_t group = at->kind == CUBIC ? 3 * key + (size_t)(slot + 1) : key;
    gh_gltf_element(&at->values, group * at->per_key + item, out);
}

static void normalise(double q[4])
{
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4 && length > 0; i++)
        q[i] /= length;
}

/* Along the shorter arc at an even rate. Halving the arc again and again needs no arccosine. */
static void turn_between(double a[4], double b[4], double weight)
{
    bool far_side = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0;
    for (int i = 0; i < 4 && far_side; i++)
        b[i] = -b[i];
    normalise(a);
    normalise(b);
    for (int halving = 0; halving < 32; halving++) {
        bool later = weight >= 0.5;
        double *moved = later ? a : b;
        for (int i = 0; i < 4; i++)
            moved[i] = a[i] + b[i];
        normalise(moved);
        weight = 2 * weight - later;
    }
}

static void value_at(const sample *at, size_t item, double *out)
{
    double a[4] = {0}, b[4] = {0}, leaving[4] = {0}, arriving[4] = {0}, t = at->weight;
    fetch(at, at->key, 0, item, a);
    fetch(at, at->next, 0, item, b);
    if (at->kind == CUBIC) {
        fetch(at, at->key, 1, item, leaving);
        fetch(at, at->next, -1, item, arriving);
        for (int i = 0; i < 4; i++)
            a[i] = gh_mix(a[i], b[i], t * t * (3 - 2 * t)) +
                   at->span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
    } else if (at->values.width == 4) {
        turn_between(a, b, t);
    } else {
        for (int i = 0; i < 4; i++)
            a[i] = gh_mix(a[i], b[i], t);
    }
    memcpy(out, a, at->values.width * sizeof *out);
}

static void apply_channel(gh_gltf *self, gh_node animation, gh_node channel)
{
    enum { TRANSLATION, ROTATION, SCALE, WEIGHTS, MOST_WEIGHTS = 65536 };
    static const size_t widths[] = {3, 4, 3, 1};
    gh_node target = gh_required(channel, "target"), json = gh_gltf_item(self, "nodes", gh_member(target, "node"));
    int path = gh_name_index(gh_read_text(gh_required(target, "path"), ""),
                             GH_NAMES("translation", "rotation", "scale", "weights"));
    if (!json.value || path < 0)
        return; /* an extension's, which has had its warning */
    gh_node sampler = gh_gltf_item_of(gh_member(animation, "samplers"), gh_required(channel, "sampler"));
    gh_gltf_accessor times = gh_gltf_accessor_at(self, gh_required(sampler, "input"), 1, 1);
    sample at = {.values = gh_gltf_accessor_at(self, gh_required(sampler, "output"), widths[path], widths[path])};
    at.kind = (interpolation)gh_read_choice(gh_member(sampler, "interpolation"),
                                            GH_NAMES("LINEAR", "STEP", "CUBICSPLINE"), LINEAR);
    size_t groups = times.count * (at.kind == CUBIC ? 3 : 1);
    at.per_key = groups && at.values.count % groups == 0 ? at.values.count / groups : 0;
    if (at.per_key < 1 || at.per_key > (path == WEIGHTS ? MOST_WEIGHTS : 1))
        gh_node_fail(sampler, "has %zu values, which do not fit its %zu times", at.values.count, times.count);
    if (gh_gltf_failed(self))
        return;
    self->file->animation_seconds = gh_max(time_of(&times, times.count - 1), self->file->animation_seconds);
    find_keys(&times, self->options->seconds, &at);
    gh_gltf_node *node = &self->nodes[json.index];
    if (path == WEIGHTS) {
        node->weights = GH_NEW(&self->scratch, double, at.per_key);
        node->weight_count = node->weights ? at.per_key : 0;
    }
    double *const places[] = {node->translation, node->rotation, node->scale, node->weights};
    for (size_t i = 0; places[path] && i < at.per_key; i++)
        value_at(&at, i, places[path] + i);
}

static size_t chosen_animation(gh_gltf *self)
{
    const gh_model_options *options = self->options;
    size_t count = self->file->animations.count;
    if (!options->animation) {
        if (options->animation_index >= count)
            gh_node_fail(self->root, "has no animation %zu; it has %zu, counted from 0", options->animation_index,
                         count);
        return options->animation_index;
    }
    gh_suggestion suggestion = {.wrong = options->animation};
    size_t alike = count;
    for (size_t i = 0; i < count; i++) {
        const char *name = self->file->animations.items[i];
        if (strcmp(name, options->animation) == 0)
            return i;
        alike = gh_name_equal(name, options->animation) ? i : alike;
        gh_suggestion_offer(&suggestion, name);
    }
    if (alike == count)
        gh_node_fail_unknown(self->root, "animation", &suggestion);
    return alike;
}

void gh_gltf_animate(gh_gltf *self)
{
    gh_node animations = gh_member(self->root, "animations");
    for (size_t i = 0; i < gh_read_list(animations); i++)
        GH_PUSH(self->assets->arena, self->file->animations,
                gh_gltf_name(self, gh_element(animations, i), "animation"));
    if (!self->options->posed || gh_gltf_failed(self))
        return;
    gh_node animation = gh_element(animations, chosen_animation(self)), channels = gh_required(animation, "channels");
    for (size_t i = 0; i < gh_read_list(channels); i++)
        apply_channel(self, animation, gh_element(channels, i));
}
