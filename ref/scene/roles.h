/* What the names in a model file say that its materials and nodes are. */
#ifndef GH_SCENE_ROLES_H
#define GH_SCENE_ROLES_H

#include "base/json.h"

/* Where a name has several, the earlier wins. */
typedef enum {
    GH_ROLE_HEADLIGHT,
    GH_ROLE_TAILLIGHT,
    GH_ROLE_BULB,
    GH_ROLE_DARK_WINDOW,
    GH_ROLE_SHOP_WINDOW,
    GH_ROLE_WINDOW,
    GH_ROLE_WATER,
    GH_ROLE_ASPHALT,
    GH_ROLE_WALL, /* stops a wall from being treated as glass because its node is called "Window" */
    GH_ROLE_LAMP,
    GH_ROLE_TRAILER,
    GH_ROLE_TWO_WHEELER,
    GH_ROLE_BICYCLE,
    GH_ROLE_CAR,
    GH_ROLE_PARKED,
    GH_ROLES
} gh_role;
extern const char *const gh_role_names[GH_ROLES + 1];

typedef unsigned gh_role_set;
#define GH_ROLE_BIT(role) (1u << (role))

/* The first of the set from `first` to `last`, or GH_ROLES. */
gh_role gh_role_among(gh_role_set set, gh_role first, gh_role last);

/* For each role, patterns up to a NULL. One that begins with '!' rules a name out. */
typedef struct {
    const char *const *patterns[GH_ROLES];
} gh_role_patterns;

gh_role_patterns gh_usual_role_patterns(void);

/* Applies a scene's "roles". The patterns live as long as the document. */
void gh_read_role_patterns(gh_node node, gh_role_patterns *roles);

gh_role_set gh_roles_of(const gh_role_patterns *roles, const char *name);

#endif
