/* What a profile can declare, and what the shipped ones do. docs/profiles.md gives their sources. */
#include "golden/verify/profile.h"

const gh_convention_info gh_conventions[GH_CONVENTIONS] = {
    [GH_FOG_DISTANCE] = {"fog_distance", {"radial", "depth"}, {"", "fog uses view depth, not distance"}, "fog"},
    [GH_FOG_RAMP] = {"fog_ramp", {"straight", "smoothstep"}, {"", "linear fog follows a smoothstep"}, "fog"},
    [GH_FOG_EXPONENTIAL] = {"fog_exp", {"exp", "exp2"}, {"", "exp fog is drawn as exp2"}, "fog"},
    [GH_FOG_ON_ADDED] = {"fog_on_additive", {"fades", "tints"}, {"", "additive draws add the fog's colour"}, "fog"},
    [GH_LIGHT_RANGE] = {"light_range", {"window", "hard"}, {"", "lights stop at their range without fading"}, "light"},
    [GH_SPOT_CONE] = {"spot_cone",
                      {"squared", "straight", "smoothstep", "rim"},
                      {"", "spotlights fade along a straight ramp", "spotlights fade by a smoothstep",
                       "spotlights have no inner cone"},
                      "light"},
    [GH_LIGHTING_RATE] = {"lighting", {"pixel", "vertex"}, {"", "lighting is per vertex"}, "light"},
    [GH_GLOSS] = {"gloss", {"on", "off"}, {"", "surfaces have no gloss"}, "light"},
    [GH_BLEND_SPACE] = {"blend_space",
                        {"scene", "display", "display_before_fog"},
                        {"", "blending is done on display values", "fog and blending are done on display values"},
                        "gamma"},
    [GH_TONE_CURVE] = {"tone_curve",
                       {"scene", "none", "reinhard", "filmic", "aces"},
                       {"", "there is no tone curve", "the tone curve is Reinhard's", "the tone curve is filmic",
                        "the tone curve is ACES"},
                       "gamma"},
    [GH_WHITE_POINT] = {"white_point", {"on", "off"}, {"", "the tone curve has no white point"}, "gamma"},
    [GH_PIXEL_CENTRE] = {"pixel_center",
                         {"half", "whole"},
                         {"", "it is offset by half a pixel right and down"},
                         "offset"},
    [GH_PRECISION] = {"precision",
                      {"usual", "rgb565", "r11g11b10"},
                      {"", "the target has 5, 6 and 5 bits", "the target has 11-, 11- and 10-bit floats"},
                      "channels"},
    [GH_DITHERING] = {"dithering", {"off", "on"}, {"", "it is dithered"}, "channels"}};

const gh_profile *gh_shipped_profile(size_t index)
{
    static const gh_profile shipped[] = {
        {.name = "three",
         .choice = {[GH_FOG_DISTANCE] = 1,
                    [GH_FOG_RAMP] = 1,
                    [GH_FOG_EXPONENTIAL] = 1,
                    [GH_FOG_ON_ADDED] = 1,
                    [GH_SPOT_CONE] = GH_CONE_SMOOTH,
                    [GH_GLOSS] = 1,
                    [GH_WHITE_POINT] = 1}},
        {.name = "godot",
         .choice = {[GH_FOG_RAMP] = 1, [GH_FOG_ON_ADDED] = 1, [GH_SPOT_CONE] = GH_CONE_RIM, [GH_GLOSS] = 1}},
        {.name = "direct3d",
         .choice = {[GH_FOG_DISTANCE] = 1,
                    [GH_LIGHT_RANGE] = 1,
                    [GH_SPOT_CONE] = GH_CONE_STRAIGHT,
                    [GH_LIGHTING_RATE] = 1,
                    [GH_GLOSS] = 1,
                    [GH_BLEND_SPACE] = GH_ENCODE_BEFORE_FOG}}};
    return index < GH_COUNT(shipped) ? &shipped[index] : NULL;
}
