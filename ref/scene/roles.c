#include "ref/scene/roles.h"

#include "base/pattern.h"

#include <string.h>

enum { MOST_PATTERNS = 256, LONGEST_PATTERN = 100 };

const char *const gh_role_names[] = {"headlight", "taillight", "bulb",   "dark_window", "shop_window", "window",
                                     "water",     "asphalt",   "wall",   "lamp",        "trailer",     "two_wheeler",
                                     "bicycle",   "car",       "parked", NULL};

#define NOT_GLASS                                                                                               \
    "!frame", "!frames", "!sill", "!trim", "!shutter*", "!curtain", "!curtains", "!blind*", "!wood*", "!clasp", \
        "!handle", "!bottle*", "!wine"
#define NOT_VEHICLE                                                                                               \
    "!wheel*", "!tire*", "!tyre*", "!door*", "!seat*", "!stop", "!station", "!park", "!garage", "!wash", "!shop", \
        "!sign", "!lane", "!rack", "!group", "!shelter"

/* docs/content.md lists these. */
static const char *const *const usual[GH_ROLES] = {
    [GH_ROLE_HEADLIGHT] = GH_NAMES("headlight*", "headlamp*", "front light*", "light* front"),
    [GH_ROLE_TAILLIGHT] =
        GH_NAMES("taillight*", "taillamp*", "brake light*", "rear light*", "back light*", "light* back", "light* rear"),
    [GH_ROLE_BULB] = GH_NAMES("bulb", "bulbs", "lightbulb", "lamp* glass", "lamp* light", "lamp* glow", "lamp* emiss*",
                              "lantern* glass", "street light* glass"),
    [GH_ROLE_DARK_WINDOW] = GH_NAMES("dark glass", "dark window*", "glass dark", "window* dark", "tinted glass",
                                     "windshield", "windscreen", "car glass", "car window*", NOT_GLASS),
    [GH_ROLE_SHOP_WINDOW] =
        GH_NAMES("shop* glass", "shop* window*", "glass shop*", "window* shop*", "store* glass", "store* window*",
                 "glass store*", "window* store*", "shopfront", "storefront", NOT_GLASS),
    [GH_ROLE_WINDOW] = GH_NAMES("window", "windows", "windowpane", "glass", "glazing", "pane", "panes", NOT_GLASS),
    [GH_ROLE_WATER] = GH_NAMES("water", "lake", "pond", "river", "sea", "ocean", "!bottle*", "!tower", "!tank",
                               "!pipe*", "!pump", "!mill", "!wheel", "!bed", "!bank", "!floor", "!rock*", "!stone*",
                               "!sand", "!shell*", "!weed", "!plant*", "!lily", "!melon", "!fall", "!house", "!wall*"),
    [GH_ROLE_ASPHALT] = GH_NAMES("asphalt", "tarmac", "road", "roads", "roadway", "highway", "!sign*", "!barrier*",
                                 "!cone*", "!lamp*", "!light*", "!dirt"),
    [GH_ROLE_WALL] = GH_NAMES("wall*", "house", "building", "facade", "roof", "door", "brick*", "frame*", "wood*"),
    [GH_ROLE_LAMP] = GH_NAMES("lamp", "lamppost", "streetlamp", "streetlight", "lightpole", "lightpost", "lantern",
                              "!traffic", "!desk", "!table", "!floor", "!ceiling", "!group"),
    [GH_ROLE_TRAILER] = GH_NAMES("trailer", "caravan", NOT_VEHICLE),
    [GH_ROLE_TWO_WHEELER] = GH_NAMES("motorcycle", "motorbike", "scooter", "moped", NOT_VEHICLE),
    [GH_ROLE_BICYCLE] = GH_NAMES("bicycle", "bike", NOT_VEHICLE),
    [GH_ROLE_CAR] = GH_NAMES("car", "vehicle", "sedan", "hatchback", "coupe", "suv", "jeep", "pickup truck", "taxi",
                             "van", "truck", "lorry", "bus", "police", "ambulance", "firetruck", "tractor", "!officer",
                             "!man", "!woman", "!driver", NOT_VEHICLE),
    [GH_ROLE_PARKED] = GH_NAMES("parked", "wreck*", "abandoned", "burnt", "destroyed")};

gh_role_patterns gh_usual_role_patterns(void)
{
    gh_role_patterns roles;
    memcpy(roles.patterns, usual, sizeof usual);
    return roles;
}

/* "..." stands for the patterns that the role had. */
static const char *const *read_patterns(gh_node node, const char *const *before)
{
    GH_LIST(const char *) patterns = {0};
    gh_arena *arena = &node.document->arena;
    for (size_t i = 0; i < gh_read_one_or_list(node); i++) {
        const char *pattern = gh_read_text(gh_one_or_element(node, i), "");
        if (strcmp(pattern, "...") != 0)
            GH_PUSH(arena, patterns, pattern);
        else
            for (const char *const *kept = before; *kept; kept++)
                GH_PUSH(arena, patterns, *kept);
        if (patterns.count > MOST_PATTERNS || strlen(pattern) > LONGEST_PATTERN)
            gh_node_fail(node, "is past the limit of %d patterns of %d bytes", MOST_PATTERNS, LONGEST_PATTERN);
    }
    if (!GH_PUSH(arena, patterns, NULL) || arena->exhausted)
        gh_node_fail_memory(node);
    return node.document->failed ? before : patterns.items;
}

void gh_read_role_patterns(gh_node node, gh_role_patterns *roles)
{
    gh_read_object(node, gh_role_names);
    for (int role = 0; role < GH_ROLES; role++)
        if (gh_member(node, gh_role_names[role]).value)
            roles->patterns[role] = read_patterns(gh_member(node, gh_role_names[role]), roles->patterns[role]);
}

static bool any_matches(const gh_words *words, const char *const *patterns, bool ruling_out)
{
    for (; *patterns; patterns++)
        if ((**patterns == '!') == ruling_out && gh_words_match(words, *patterns + ruling_out))
            return true;
    return false;
}

gh_role_set gh_roles_of(const gh_role_patterns *roles, const char *name)
{
    gh_words words;
    gh_words_of(name, &words);
    gh_role_set set = 0;
    for (int role = 0; words.length && role < GH_ROLES; role++)
        if (any_matches(&words, roles->patterns[role], false) && !any_matches(&words, roles->patterns[role], true))
            set |= GH_ROLE_BIT(role);
    return set;
}

gh_role gh_role_among(gh_role_set set, gh_role first, gh_role last)
{
    for (gh_role role = first; role <= last; role++)
        if (set & GH_ROLE_BIT(role))
            return role;
    return GH_ROLES;
}
