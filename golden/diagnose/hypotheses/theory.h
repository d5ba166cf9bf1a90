/* A theory is one way in which an engine goes wrong; with a subject and with values for its knobs, it is a hypothesis.
 * Each is a function that makes the mistake in a draft and says what it did. */
#ifndef GH_THEORIES_THEORY_H
#define GH_THEORIES_THEORY_H

#include "golden/diagnose/hypotheses/subject.h"

enum { GH_MOST_KNOBS = 7, GH_MOST_STARTS = 7 };

typedef struct {
    gh_draft *draft;
    gh_frame *frame; /* the draft's */
    const gh_frame *original;
    gh_shot *shot; /* a copy to alter, for GH_RESHOOTS */
    const gh_subject *subject;
    const gh_suspects *suspects;
    const double *knob;                           /* all 0 for no mistake */
    double (*retouch)(double value, double knob); /* may be set: applied to the finished picture, from 0 to 1 */
    gh_cause *cause;                              /* NULL unless words are wanted */
} gh_mistake;

enum {
    GH_MOVES = 1,        /* triangles move, so they must be binned again */
    GH_RESHOOTS = 2,     /* it alters the shot, whose frame is then built anew */
    GH_OF_SUBJECT = 4,   /* it is tried on each subject */
    GH_OF_LIT = 8,       /* it is tried only if the failing pixels are lit */
    GH_OF_SCENERY = 16,  /* or only if they are not the sky's */
    GH_MAY_REPEAT = 32,  /* it may be one of several like it, so it need only explain its own place */
    GH_ALL_OR_NONE = 64, /* though it has no knobs, it cannot be made by halves */
    GH_ROUGH = 128,      /* the picture jumps as a knob turns, so slopes say nothing; `step` is a bold one */
    GH_DEAR = 256,       /* making it takes about as long as binning */
    GH_PATCHY = 512      /* an engine may make it in only some draws, which no subject need name */
};

typedef struct {
    bool (*make)(gh_mistake *mistake); /* false if there is nothing to make it in */
    unsigned traits;
    int knobs;
    double step; /* a small turn of any knob */
    /* Other places to start from than 0, for the first knob, which end at a 0. Without knobs, they are the variants. */
    double starts[GH_MOST_STARTS];
} gh_theory;

typedef struct {
    const gh_theory *theory;
    const gh_subject *subject;
    double knob[GH_MOST_KNOBS];
    double extent;  /* the share of the mistake's effect that the image shows */
    double score;   /* lower is better */
    bool in_places; /* it is only made where pixels fail */
} gh_guess;

/* Adds a guess to a list that has the lowest score first, and room for one more than `most`. */
void gh_rank_guess(gh_guess *guesses, size_t *count, size_t most, gh_guess guess);

/* Each ends with a zeroed one. */
extern const gh_theory gh_fog_theories[], gh_light_theories[], gh_shadow_theories[], gh_draw_theories[],
    gh_sky_theories[], gh_geometry_theories[], gh_weather_theories[], gh_texture_theories[], gh_texel_theories[],
    gh_view_theories[], gh_picture_theories[];

/* Words the cause, if that is wanted, and returns true. "@" in the format stands for the subject. */
GH_PRINTF(3) bool gh_say(const gh_mistake *mistake, const char *kind, const char *format, ...);

/* The kind for a fault of the subject: "sky" or "precipitation" if it lies wholly there, or else `usual`. */
const char *gh_kind_for(const gh_mistake *mistake, const char *usual);

/* Calls `alter` for each of the subject's draws, and returns whether any said that it had changed something. */
typedef bool gh_draw_alteration(const gh_mistake *mistake, gh_surface *surface, gh_quirks *quirks);
bool gh_alter_draws(const gh_mistake *mistake, gh_draw_alteration *alter);

typedef bool gh_instance_alteration(const gh_mistake *mistake, gh_instance *instance, bool *hidden);
bool gh_alter_instances(const gh_mistake *mistake, gh_instance_alteration *alter);

/* Moves each channel by its knob times the brightest one. */
vec3s gh_turned_color(vec3s color, const double knob[3]);

#endif
