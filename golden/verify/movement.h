/* The ways in which a picture, or a part of it, can move, and where each takes a point. */
#ifndef GH_VERIFY_MOVEMENT_H
#define GH_VERIFY_MOVEMENT_H

#include "golden/verify/variant.h"

typedef enum {
    GH_SHIFT,
    GH_ZOOM,
    GH_SQUEEZE,
    GH_ROLL,
    GH_TURN,
    GH_RISE,
    GH_STEP,
    GH_VIEW_MOVEMENTS, /* the rest move only a part of the frame */
    GH_SKY_TURN = GH_VIEW_MOVEMENTS,
    GH_SLIDE,
    GH_GROW,
    GH_MOVEMENTS
} gh_movement;

enum { GH_MOVEMENT_PARAMETERS = 3 };

static inline int gh_movement_parameter_count(gh_movement movement)
{
    static const int counts[GH_MOVEMENTS] = {
        [GH_SHIFT] = 2, [GH_ZOOM] = 1, [GH_SQUEEZE] = 2,  [GH_ROLL] = 1,  [GH_TURN] = 3,
        [GH_RISE] = 1,  [GH_STEP] = 3, [GH_SKY_TURN] = 1, [GH_SLIDE] = 3, [GH_GROW] = 1};
    return counts[movement];
}

/* Makes one of the first GH_VIEW_MOVEMENTS. Its parameters are in pixels, shares, degrees or metres. */
void gh_move_view(gh_frame_variant *variant, gh_movement movement, const double *parameter);

/* A point of the picture. */
typedef struct {
    double x, y;  /* from the centre */
    double depth; /* 1 / its view depth; 0 in the sky */
    vec3s origin; /* of its object */
} gh_landmark;

/* The pixels that it goes for a unit of one parameter, while that is small. */
vec2s gh_flow_of(gh_movement movement, int parameter, const gh_landmark *at, const gh_eye *eye);

#endif
