/* A table of pinned slots: one authored hour, weather and rig for each area of a game that runs no clock. */
#ifndef GH_WORLD_SLOTS_H
#define GH_WORLD_SLOTS_H

#include "ref/world/lightning.h"
#include "ref/world/rig.h"
#include "ref/world/weather.h"

enum { GH_STAGE_ID_SIZE = 64 };

typedef struct {
    const char *key, *name;
    double time;
    gh_weather_choice weather;
    double cloud;
    gh_lightning_style lightning;
    gh_rig rig;
} gh_slot;

typedef struct {
    bool exists;
    GH_LIST(gh_slot) rows;
    gh_slot fallback, city;
    gh_name_list city_stages, indoor_stages;
} gh_slot_table;

/* Why a row won, the strongest first. */
typedef enum { GH_BY_CITY, GH_BY_STAGE, GH_BY_VARIANT, GH_BY_AREA, GH_BY_DEFAULT } gh_slot_rule;
extern const char *const gh_slot_rule_names[];

typedef struct {
    const gh_slot *row; /* NULL without a stage */
    gh_slot_rule rule;
    bool indoor;
} gh_slot_match;

/* A row at 10:00 that keeps the bake, on top of a world's own rig. */
gh_slot gh_plain_slot(const gh_rig *base);

gh_slot_match gh_find_slot(const gh_slot_table *table, const char *stage);

#endif
