#include "backends/common/input.h"

#include <stdlib.h>

const option device_options[] = {{"validate", NULL, "fail on anything that the API's validation objects to"}, {0}};

/* cli/ has printed why a result is NULL. Like fail(), this must not wait for a driver's threads. */
static void *or_exit(void *opened)
{
    if (!opened)
        _Exit(EXIT_BAD_INPUT);
    return opened;
}

gh_scene *input_scene(const arguments *args)
{
    return gh_is_export(args->operands[0]) ? NULL : or_exit(open_scene(args->operands[0]));
}

gh_shot *input_shot(const arguments *args, const gh_scene *scene, const char *name)
{
    return scene ? or_exit(open_shot(args, scene, name)) : NULL;
}

gh_frame *input_frame(const arguments *args, const gh_shot *shot)
{
    if (!shot)
        return or_exit(open_export(args, args->operands[0]));
    gh_error err;
    gh_frame *frame = gh_frame_create(shot, &err);
    if (!frame)
        fail_with(&err);
    return frame;
}
