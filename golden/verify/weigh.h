/* Holds an image against what correct GPUs could draw, pixel by pixel and area by area. */
#ifndef GH_ORACLE_WEIGH_H
#define GH_ORACLE_WEIGH_H

#include "golden/verify/allowance.h"
#include "golden/verify/response.h"
#include "ref/shade/renderer.h"

/* Why a pixel fails. */
typedef struct {
    int32_t item; /* that shows most there, or GH_NO_OWNER */
    uint8_t channel, low, high;
    bool on_average; /* the range is that of its area's trend, and alone it might have passed */
} gh_offence;

typedef struct {
    gh_renderer *renderer;
    const gh_stage *stage; /* doubtful */
    gh_allowance allowance;
    const gh_response *response; /* NULL unless the expected image is an engine's own, and only the widths are ours */
    const uint8_t *mask;         /* may be NULL */
} gh_scales;

/* Fills in a comparison that has its size and its opaque images. `offences` has room for every pixel, and is set for
 * those that fail. */
bool gh_weigh(const gh_scales *scales, gh_comparison *comparison, gh_offence *offences, gh_error *err);

#endif
