/* Linked with the whole of libgoldenhour-world.a and nothing else. */
#include <goldenhour/world.h>
#include <stdio.h>

static double stopped(void *user)
{
    (void)user;
    return 0;
}

int main(void)
{
    gh_world *world = gh_world_create(NULL);
    gh_environment *environment = gh_environment_create(world, stopped, NULL, NULL);
    gh_environment_synchronize(environment, 210, NULL);
    gh_fields *state = gh_environment_snapshot(environment, NULL);
    puts(gh_fields_find(state, "date.hour")->text);
    gh_fields_free(state);
    gh_environment_free(environment);
    gh_world_free(world);
    return 0;
}
