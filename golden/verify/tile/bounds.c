/* The bounds of some pixels, about the reference or about a baseline. */
#include "golden/verify/tile/tile_check.h"

/* An engine's own shading may be this much steeper than its tone curve alone would make it. */
#define STEEPER 1.25f

/* The range of one channel over a pixel of the expected image and its neighbours. */
static void neighbourhood(const tile_check *self, int slot, int channel, float *low, float *high)
{
    const gh_comparison *comparison = self->owner->comparison;
    int x = self->area.left + slot % GH_TILE_WIDTH, y = self->area.top + slot / GH_TILE_WIDTH, least = 255, most = 0;
    for (int v = gh_max_int(y - 1, 0); v <= gh_min_int(y + 1, comparison->height - 1); v++) {
        for (int u = gh_max_int(x - 1, 0); u <= gh_min_int(x + 1, comparison->width - 1); u++) {
            int value = comparison->expected[4 * gh_comparison_index(comparison, u, v) + (size_t)channel];
            least = gh_min_int(least, value);
            most = gh_max_int(most, value);
        }
    }
    *low = (float)least;
    *high = (float)most;
}

bool gh_is_like_neighbours(const tile_check *self, int slot)
{
    for (int c = 0; c < 3; c++) {
        float low, high, actual = (float)actual_at(self, slot, c);
        neighbourhood(self, slot, c, &low, &high);
        if (actual < low - QUIET || actual > high + QUIET)
            return false;
    }
    return true;
}

/* Both images may be anywhere within our bounds, so they may differ by the whole width, either way. Where that is an
 * edge's, the engine's own contrast counts too. */
static void recentre(const tile_check *self, const gh_tile_pixels *wanted, gh_tile_bounds *bounds)
{
    const float edge_width = 8;
    const gh_response *response = self->owner->verifier->response;
    for (int y = 0; y < GH_TILE_HEIGHT; y++) {
        EACH_BIT (x, wanted->row[y]) {
            for (int c = 0, slot = y * GH_TILE_WIDTH + (int)x; c < 3; c++) {
                float *low = &bounds->low[c][slot], *high = &bounds->high[c][slot];
                float centre = self->owner->comparison->expected[4 * index_of(self, slot) + (size_t)c], least = centre,
                      most = centre;
                float theirs = gh_respond(response, (size_t)c, *high) - gh_respond(response, (size_t)c, *low),
                      width = STEEPER * (float)gh_max(theirs, *high - *low);
                if (width > edge_width) {
                    neighbourhood(self, slot, c, &least, &most);
                    width *= STEEPER;
                }
                *low = (float)gh_min(centre - width, least);
                *high = (float)gh_max(centre + width, most);
            }
        }
    }
}

void gh_bound_pixels(const tile_check *self, const gh_precision *precision, const gh_tile_pixels *wanted,
                     gh_tile_bounds *out)
{
    const gh_verifier *verifier = self->owner->verifier;
    if (is_empty(wanted))
        return;
    gh_bound_binned(verifier->renderer, verifier->binned, self->tile, self->worker, precision, wanted, out);
    if (verifier->response)
        recentre(self, wanted, out);
}
