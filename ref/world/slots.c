#include "ref/world/slots.h"

#include "base/names.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

const char *const gh_slot_rule_names[] = {"city", "stage", "variant", "area", "default", NULL};

/* What a stage answers to, by rule: "s03b_ga1", "s03b" and "s03". */
typedef struct {
    char by[GH_BY_DEFAULT][GH_STAGE_ID_SIZE];
} stage_names;

static stage_names names_of(const char *stage)
{
    int variant = (int)strcspn(stage, "_- "), area = variant;
    while (area > 0 && !gh_is_digit(stage[area - 1]))
        area--;
    stage_names names = {0};
    snprintf(names.by[GH_BY_STAGE], GH_STAGE_ID_SIZE, "%s", stage);
    /* A variant without a letter after its number is the area itself. */
    snprintf(names.by[GH_BY_VARIANT], GH_STAGE_ID_SIZE, "%.*s", area && area < variant ? variant : 0, stage);
    snprintf(names.by[GH_BY_AREA], GH_STAGE_ID_SIZE, "%.*s", area ? area : variant, stage);
    return names;
}

static bool is_listed(const gh_name_list *keys, const stage_names *names)
{
    GH_EACH (key, *keys)
        for (int rule = GH_BY_STAGE; rule < GH_BY_DEFAULT; rule++)
            if (gh_name_equal(*key, names->by[rule]))
                return true;
    return false;
}

gh_slot gh_plain_slot(const gh_rig *base)
{
    gh_slot slot = {.key = "default", .time = 10.0 / 24, .rig = *base};
    slot.rig.keeps_bake = true;
    return slot;
}

gh_slot_match gh_find_slot(const gh_slot_table *table, const char *stage)
{
    if (!*stage || !table->exists)
        return (gh_slot_match){0};
    stage_names names = names_of(stage);
    bool indoor = is_listed(&table->indoor_stages, &names);
    if (is_listed(&table->city_stages, &names))
        return (gh_slot_match){&table->city, GH_BY_CITY, indoor};
    for (gh_slot_rule rule = GH_BY_STAGE; rule < GH_BY_DEFAULT; rule++)
        GH_EACH (row, table->rows)
            if (gh_name_equal(row->key, names.by[rule]))
                return (gh_slot_match){row, rule, indoor};
    return (gh_slot_match){&table->fallback, GH_BY_DEFAULT, indoor};
}
