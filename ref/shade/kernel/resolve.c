/* From a canvas's samples to colours for the display. */
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/tone.h"

/* Keeps the curves' squares finite. */
#define BRIGHTEST_EXPOSED 1e9f

/* In pairs, so that equal samples give back that very value, split or not. */
void STAGE(gh_average_samples)(gh_canvas *canvas, int vector)
{
    real3(*color)[TILE_VECTORS] = canvas->color;
    for (int apart = 1; apart < canvas->samples; apart *= 2)
        for (int sample = 0; sample < canvas->samples; sample += 2 * apart)
            color[sample][vector] = real3_add(color[sample][vector], color[sample + apart][vector]);
    color[0][vector] = real3_scale(color[0][vector], real_constant(1 / (float)canvas->samples));
}

void STAGE(gh_tone_map)(real3 *colors, int count, gh_tone_map map)
{
    for (int v = 0; v < count; v++) {
        real3 color = real3_clamp(real3_scale(colors[v], real_constant(map.exposure)), 0, BRIGHTEST_EXPOSED);
        for (int c = 0; c < 3 && map.curve == GH_TONE_REINHARD; c++)
            color.c[c] = REAL_RISING(color.c[c], map.scales_white
                                                     ? real_times(tone_reinhard(color.c[c], 1e9f), 1 + 1 / map.white)
                                                     : tone_reinhard(color.c[c], map.white));
        for (int c = 0; c < 3 && map.curve == GH_TONE_FILMIC; c++)
            color.c[c] = REAL_RISING(color.c[c], tone_filmic(color.c[c], map.white));
        for (int c = 0; c < 3 && map.curve == GH_TONE_CINEON; c++)
            color.c[c] = REAL_RISING(color.c[c], tone_cineon(color.c[c]));
        for (int c = 0; c < 3 && map.curve == GH_TONE_EXPONENTIAL; c++)
            color.c[c] = tone_exponential(color.c[c]);
        if (map.curve == GH_TONE_AGX)
            color = tone_agx(color);
        if (map.curve == GH_TONE_NEUTRAL)
            color = tone_neutral(color);
        colors[v] = real3_clamp(map.curve == GH_TONE_ACES ? tone_aces(color) : color, 0, 1);
    }
    for (int v = 0; v < count; v++)
        for (int c = 0; c < 3; c++)
            colors[v].c[c] = display_encode(colors[v].c[c], map.gamma);
}
