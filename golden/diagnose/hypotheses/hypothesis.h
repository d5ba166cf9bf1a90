/* A hypothesis is one way in which an engine goes wrong. It is a function that makes the fault in a variant of the
 * frame and says what it did. An estimate is a hypothesis together with a subject and values for its parameters. */
#ifndef GH_DIAGNOSE_HYPOTHESES_HYPOTHESIS_H
#define GH_DIAGNOSE_HYPOTHESES_HYPOTHESIS_H

#include "base/solve.h"
#include "golden/diagnose/hypotheses/subject.h"
#include "ref/scene/scene.h"

enum { GH_MOST_PARAMETERS = GH_MOST_UNKNOWNS, GH_MOST_STARTS = 7 };

typedef struct {
    gh_frame_variant *variant;
    gh_frame *frame; /* the variant's */
    const gh_frame *original;
    gh_shot *shot; /* a copy to alter, for GH_RESHOOTS */
    const gh_subject *subject;
    const gh_candidates *candidates;
    const double *parameter;                           /* all 0 for no fault */
    double (*retouch)(double value, double parameter); /* may be set: applied to the finished picture, from 0 to 1 */
    gh_cause *cause;                                   /* NULL unless words are wanted */
} gh_injection;

enum {
    GH_MOVES = 1,        /* triangles move, so they must be binned again */
    GH_RESHOOTS = 2,     /* it alters the shot, whose frame is then built anew */
    GH_OF_SUBJECT = 4,   /* it is tried on each subject */
    GH_OF_LIT = 8,       /* it is tried only if the failing pixels are lit */
    GH_OF_SCENERY = 16,  /* or only if they are not the sky's */
    GH_MAY_REPEAT = 32,  /* it may be one of several like it, so it need only explain its own place */
    GH_ALL_OR_NONE = 64, /* though it has no parameters, it cannot be made by halves */
    GH_ROUGH = 128,      /* the picture jumps as a parameter changes, so slopes say nothing; `step` is large */
    GH_DEAR = 256,       /* making it takes about as long as binning */
    GH_PATCHY = 512,     /* an engine may make it in only some draws, which no subject need name */
    GH_RECASTS = 1024    /* it moves or hides its subject, whose shadow may follow */
};

typedef struct {
    bool (*make)(gh_injection *injection); /* false if there is nothing to make it in */
    unsigned traits;
    int parameter_count;
    double step; /* a small change in any parameter */
    /* A fit starts the first parameter from 0 and from each of these; a 0 ends the list. A hypothesis that has no
     * parameters is made once with each of these values, to choose among its forms. */
    double starts[GH_MOST_STARTS];
} gh_cause_hypothesis;

typedef struct {
    const gh_cause_hypothesis *hypothesis;
    const gh_subject *subject;
    double parameter[GH_MOST_PARAMETERS];
    double extent;    /* the share of the fault's effect that the image shows */
    double score;     /* lower is better */
    bool in_places;   /* it is only made where pixels fail */
    bool with_shadow; /* the subject's shadow follows it; only a whole picture shows that */
} gh_estimate;

/* Adds an estimate to a list that has the lowest score first, and room for one more than `most`. */
void gh_rank_estimate(gh_estimate *estimates, size_t *count, size_t most, gh_estimate estimate);

/* Each ends with a zeroed one. */
extern const gh_cause_hypothesis gh_fog_hypotheses[], gh_light_hypotheses[], gh_shadow_hypotheses[],
    gh_draw_hypotheses[], gh_sky_hypotheses[], gh_geometry_hypotheses[], gh_weather_hypotheses[],
    gh_texture_hypotheses[], gh_texel_hypotheses[], gh_view_hypotheses[], gh_picture_hypotheses[],
    gh_material_hypotheses[];

/* An object that is missing, and its shadow with it. */
extern const gh_cause_hypothesis gh_lost_caster;

/* Words the cause, if that is wanted, and returns true. "@" in the format stands for the subject. */
GH_PRINTF(3) bool gh_say(const gh_injection *injection, const char *kind, const char *format, ...);

/* The kind for a fault of the subject: "sky" or "precipitation" if it lies wholly there, or else `usual`. */
const char *gh_kind_for(const gh_injection *injection, const char *usual);

/* Calls `alter` for each of the subject's draws, and returns whether any said that it had changed something. */
typedef bool gh_draw_alteration(const gh_injection *injection, gh_surface *surface);
bool gh_alter_draws(const gh_injection *injection, gh_draw_alteration *alter);

typedef bool gh_instance_alteration(const gh_injection *injection, gh_instance *instance, bool *hidden);
bool gh_alter_instances(const gh_injection *injection, gh_instance_alteration *alter);

/* Moves each channel by its parameter times the brightest one. */
vec3s gh_turned_color(vec3s color, const double parameter[3]);

#endif
