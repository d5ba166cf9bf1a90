#include "cli/run.h"

typedef struct {
    gh_scene *scene;
    gh_shot *shot;
    gh_frame *frame;
    gh_image *image;
} inputs;

static bool judge(gh_run *run, const arguments *args, const void *context, gh_error *err)
{
    const inputs *given = context;
    return given->frame ? gh_run_judge_frame(run, args->operands[1], given->frame, given->image, err)
                        : gh_run_judge(run, args->operands[1], given->shot, given->image, err);
}

/* False after printing why not. */
static bool open_subject(const arguments *args, inputs *given)
{
    const char *path = args->operands[0];
    if (gh_is_export(path)) {
        given->frame = open_export(args, path);
        return given->frame;
    }
    given->scene = open_scene_for(path, option_value(args, "profile"));
    if (!given->scene)
        return false;
    given->shot = open_shot(args, given->scene, chosen_shot_name(args, given->scene));
    return given->shot;
}

static int run_judge(const arguments *args)
{
    if (option_value(args, "golden") && !option_value(args, "baseline"))
        return complain("--golden needs --baseline: the oracle alone uses no golden");
    if (option_value(args, "device") && !option_value(args, "baseline"))
        return complain("--device chooses among a baseline's pictures, so it needs --baseline");
    gh_error err;
    inputs given = {0};
    int status = EXIT_BAD_INPUT;
    if (open_subject(args, &given)) {
        given.image = gh_image_load(args->operands[1], &err);
        status = given.image ? run_work(args, judge, &given) : report_error(&err);
    }
    gh_image_free(given.image);
    gh_frame_free(given.frame);
    gh_shot_free(given.shot);
    gh_scene_free(given.scene);
    return status;
}

static const option judge_options[] = {
    {"output", "FILE", "draw the tolerated and the failing pixels"},
    {"golden", "DIR|FILE", "for --baseline: the golden set, or the one image; default: golden/images"},
    {"device", "NAME", "for --baseline: the device that drew the image"},
    {"write-profile", "FILE", "if it fails only by convention, save the profile that explains it"},
    {0}};

const command judge_command = {.name = "judge",
                               .usage = "SCENE|EXPORT IMAGE [OPTION...]",
                               .summary = "Say whether a correct GPU could have drawn an image",
                               .example = "scenes/avenue.json screenshot.png --shot gloaming --report report",
                               .fewest_operands = 2,
                               .most_operands = 2,
                               .option_groups = {judge_options, profile_options, oracle_options, mask_options,
                                                 shot_options, picture_options, output_options, json_option,
                                                 renderer_options},
                               .run = run_judge,
                               .prepare = clear_outputs};
