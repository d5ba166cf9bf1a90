#include "golden/diagnose/hypotheses/hypothesis.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool gh_say(const gh_injection *injection, const char *kind, const char *format, ...)
{
    gh_cause *cause = injection->cause;
    if (!cause)
        return true;
    char words[sizeof cause->detail - GH_LONGEST_SUBJECT], subject[GH_LONGEST_SUBJECT] = "";
    va_list values;
    va_start(values, format);
    vsnprintf(words, sizeof words, format, values);
    va_end(values);
    char *mark = strchr(format, '@') ? strchr(words, '@') : NULL;
    if (mark) {
        *mark = 0;
        gh_subject_name(injection->subject, injection->original, subject);
    }
    cause->kind = kind;
    snprintf(cause->detail, sizeof cause->detail, "%s%s", words, subject);
    size_t length = strlen(cause->detail);
    snprintf(cause->detail + length, sizeof cause->detail - length, "%s", mark ? mark + 1 : "");
    return true;
}

const char *gh_kind_for(const gh_injection *injection, const char *usual)
{
    const gh_subject *subject = injection->subject;
    if (subject->pass == GH_PASS_SKY && subject->scope == GH_SCOPE_BLEND && injection->candidates->scenery < 0.1)
        return "sky";
    if (!injection->cause || !gh_subject_keeps_to_layer(subject, injection->original))
        return usual;
    gh_layer layer = injection->original->passes[subject->pass].draws.items[subject->draw].layer;
    return layer == GH_LAYER_SKY ? "sky" : layer == GH_LAYER_PRECIPITATION ? "precipitation" : usual;
}

bool gh_alter_draws(const gh_injection *injection, gh_draw_alteration *alter)
{
    bool any = false;
    for (gh_pass_kind pass = 0; pass < GH_PASSES; pass++)
        for (size_t i = 0; i < injection->frame->passes[pass].draws.count; i++)
            if (gh_subject_has_draw(injection->subject, injection->original, pass, i))
                any |= alter(injection, &injection->frame->passes[pass].draws.items[i].surface);
    return any;
}

bool gh_alter_instances(const gh_injection *injection, gh_instance_alteration *alter)
{
    bool any = false;
    injection->variant->instances_altered = true;
    for (gh_pass_kind kind = 0; kind < GH_PASSES; kind++) {
        gh_pass *pass = &injection->frame->passes[kind];
        GH_EACH (draw, pass->draws)
            for (size_t i = draw->first_instance; i < draw->first_instance + draw->instance_count; i++)
                if (gh_subject_has(injection->subject, injection->original, kind, (size_t)(draw - pass->draws.items),
                                   i))
                    any |= alter(injection, &pass->instances.items[i], &injection->variant->hidden[kind][i]);
    }
    return any;
}

vec3s gh_turned_color(vec3s color, const double parameter[3])
{
    double scale = gh_max(glms_vec3_max(color), 0.01);
    for (int c = 0; c < 3; c++)
        color.raw[c] = (float)gh_max(color.raw[c] + parameter[c] * scale, 0);
    return color;
}

void gh_rank_estimate(gh_estimate *estimates, size_t *count, size_t most, gh_estimate estimate)
{
    size_t at = *count;
    for (; at > 0 && estimates[at - 1].score > estimate.score; at--)
        estimates[at] = estimates[at - 1];
    estimates[at] = estimate;
    *count += *count < most;
}
