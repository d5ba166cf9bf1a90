/* glTF's BRDF as its appendix gives it, in doubles and with none of the renderer's code, and cards to hold it to. */
#ifndef GH_TESTS_BRDF_H
#define GH_TESTS_BRDF_H

#include "tests/support/stage.h"

typedef struct {
    double x, y, z;
} way;

static inline double cosine_between(way a, way b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline way way_of(double x, double y, double z)
{
    double length = sqrt(x * x + y * y + z * z);
    return (way){x / length, y / length, z / length};
}

/* From what pixel (x, y) of FRONT_VIEW sees, to the camera. */
static inline way view_at(int x, int y)
{
    return way_of((31.5 - x) / 32, -1, (y - 31.5) / 32);
}

#define CARD_NORMAL ((way){0, -1, 0})

/* One channel of a material. `head_on` is the reflectance of what is not metal, and `specular` scales its Fresnel term.
 */
typedef struct {
    double base, metallic, roughness, head_on, specular;
} substance;

/* Times pi and N . L, as our lights have it. */
static inline double reflected(substance s, way normal, way view, way light)
{
    way half = way_of(view.x + light.x, view.y + light.y, view.z + light.z);
    double nl = cosine_between(normal, light), nv = cosine_between(normal, view), nh = cosine_between(normal, half);
    if (nl <= 0)
        return 0;
    double a2 = pow(s.roughness, 4), weight = pow(1 - cosine_between(view, half), 5);
    double distribution = a2 / (GH_PI * pow(nh * nh * (a2 - 1) + 1, 2));
    double visibility = 0.5 / (nl * sqrt(a2 + (1 - a2) * nv * nv) + nv * sqrt(a2 + (1 - a2) * nl * nl));
    double lobe = distribution * visibility, fresnel = s.specular * (s.head_on + (1 - s.head_on) * weight);
    double dielectric = (1 - fresnel) * s.base / GH_PI + fresnel * lobe;
    double metal = (s.base + (1 - s.base) * weight) * lobe;
    return GH_PI * nl * (dielectric + (metal - dielectric) * s.metallic);
}

/* A card that fills FRONT_VIEW at 32 m, in linear light. `rest` has more keys of the scene, each after a comma. */
static inline const char *card_scene(const char *material, const char *rest)
{
    return text_of("{" FRONT_VIEW ", " DARK_SKY ", 'color_space': 'linear', "
                   "'objects': [{'name': 'card', 'mesh': %s, 'material': {%s}}]%s}",
                   full_card(32), material, rest);
}

static inline gh_image *light_on_card(const char *material, const char *rest)
{
    return draw_as(load_scene(card_scene(material, rest)), "", GH_PIXELS_FLOAT);
}

static inline double light_at(const gh_image *image, int x, int y, int channel)
{
    return ((const float *)gh_image_at(image, x, y))[channel];
}

static inline const char *light_from(way to_light)
{
    return text_of(", 'lights': [{'kind': 'directional', 'direction': [%.9g, %.9g, %.9g]}]", -to_light.x, -to_light.y,
                   -to_light.z);
}

#endif
