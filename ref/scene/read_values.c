/* The small values that recur throughout a scene file. */
#include "ref/scene/loader.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

double gh_read_positive(gh_node node, double fallback)
{
    double value = gh_read_any(node, fallback);
    if (value >= FLT_MIN)
        return value;
    gh_node_fail(node, "is %.10g; expected more than 0", value);
    return fallback;
}

vec3s gh_read_vector_within(gh_node node, vec3s fallback, double lowest, double highest)
{
    double v[3] = {fallback.x, fallback.y, fallback.z};
    gh_read_numbers(node, 3, lowest, highest, v);
    return gh_vec3(v[0], v[1], v[2]);
}

static bool parse_hex_color(const char *text, double rgb[3])
{
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0, width = digits / 3;
    if ((digits != 3 && digits != 6) || text[digits + 1])
        return false;
    for (size_t i = 0; i < 3; i++)
        rgb[i] = (16 * gh_hex_digit(text[1 + i * width]) + gh_hex_digit(text[(i + 1) * width])) / 255.0;
    return true;
}

vec3s gh_read_color(const gh_loader *loader, gh_node node, vec3s fallback)
{
    double rgb[3] = {0};
    if (!node.value)
        return fallback;
    if (json_is_array(node.value))
        gh_read_numbers(node, 3, 0, 1, rgb);
    else if (!json_is_string(node.value))
        gh_node_fail(node, "is not a colour; expected \"#rrggbb\" or [r, g, b]");
    else if (!parse_hex_color(json_string_value(node.value), rgb))
        gh_node_fail(node, "\"%.100s\" is not a colour; expected \"#rrggbb\" or [r, g, b]",
                     json_string_value(node.value));
    return gh_working_color(gh_vec3(rgb[0], rgb[1], rgb[2]), loader->linear);
}

double gh_read_time(gh_node node, double fallback)
{
    if (!json_is_string(node.value))
        return gh_read_share(node, fallback);
    gh_error cause;
    if (!gh_daytime_parse(json_string_value(node.value), &fallback, &cause))
        gh_node_fail_with(node, &cause);
    return fallback;
}

void gh_read_weather_choice(gh_node node, gh_weather_choice *choice)
{
    gh_error cause;
    if (!gh_weather_parse(gh_read_text(node, "none"), choice, &cause))
        gh_node_fail_with(node, &cause);
}

void gh_refuse_keys(gh_node node, const char *const *keys, const char *message)
{
    for (; *keys; keys++)
        if (gh_member(node, *keys).value)
            gh_node_fail(gh_member(node, *keys), "%s", message);
}

const char *gh_kept_text(gh_loader *loader, const char *text)
{
    return text ? gh_arena_text(loader->arena, text, strlen(text)) : NULL;
}

gh_name_list gh_read_names(gh_loader *loader, gh_node node)
{
    gh_name_list names = {0};
    for (size_t i = 0; i < gh_read_one_or_list(node); i++) {
        gh_node element = gh_one_or_element(node, i);
        const char *name = gh_kept_text(loader, gh_composed(&loader->scratch, gh_read_text(element, "")));
        if (name && *name)
            GH_PUSH(loader->arena, names, name);
        else if (name)
            gh_node_fail(element, "is empty; expected a name");
    }
    return names;
}

const char *gh_read_name(gh_loader *loader, gh_node node, const char *list_name)
{
    const char *name = gh_read_text(gh_member(node, "name"), NULL);
    const char *kept =
        name ? gh_kept_text(loader, name) : gh_arena_format(loader->arena, "%s[%zu]", list_name, node.index);
    return kept ? kept : "";
}

const char *gh_read_path(gh_node node)
{
    const char *named = gh_read_text(node, NULL);
    if (!named)
        return NULL;
    const char *path = gh_asset_path(&node.document->arena, node.document->path, named);
    if (!path)
        gh_node_fail_memory(node);
    return path;
}
