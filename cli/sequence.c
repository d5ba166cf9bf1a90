/* render, for a shot as time passes. */
#include "cli/sequence.h"

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/os/wildcards.h"

#include <math.h>
#include <string.h>

enum { MOST_FRAMES = 100000, USUAL_SECONDS = 4, USUAL_RATE = 24 };

const option sequence_options[] = {{"duration", "SECONDS", "draw a sequence this long; default: 4, with --hours"},
                                   {"frames", "N", "or one of this many frames"},
                                   {"fps", "F", "its frames a second; default: 24"},
                                   {"hours", "H", "the game hours that pass in it, for a time-lapse"},
                                   {0}};

int read_sequence(const arguments *args, sequence *out)
{
    *out = (sequence){.rate = USUAL_RATE};
    bool timed = option_value(args, "duration"), counted = option_value(args, "frames");
    if (!timed && !counted && !option_value(args, "hours"))
        return option_value(args, "fps") ? complain("--fps needs --duration, --frames or --hours") : EXIT_FINE;
    if (timed && counted)
        return complain("give --duration or --frames, not both");
    double seconds = USUAL_SECONDS;
    if (!option_real(args, "fps", 0.01, 240, &out->rate) || !option_real(args, "hours", 0, 1e6, &out->hours) ||
        !option_real(args, "duration", 0.001, floor(MOST_FRAMES / out->rate), &seconds))
        return EXIT_BAD_INPUT;
    out->frames = seconds * out->rate < 1 ? 1 : (int)lround(seconds * out->rate);
    return option_number(args, "frames", 1, MOST_FRAMES, &out->frames) ? EXIT_FINE : EXIT_BAD_INPUT;
}

bool find_numbering(const char *path, numbering *out)
{
    for (const char *at = gh_path_name(path); (at = strchr(at, '%')); at++) {
        bool padded = at[1] == '0' && at[2] >= '1' && at[2] <= '9';
        if (at[padded ? 3 : 1] == 'd') {
            *out = (numbering){.before = path,
                               .before_length = (int)(at - path),
                               .digits = padded ? at[2] - '0' : 1,
                               .after = at + (padded ? 4 : 2)};
            return true;
        }
    }
    return false;
}

bool names_an_animation(const char *path)
{
    return gh_wildcard_match("*.[pP][nN][gG]", path) || gh_wildcard_match("*.[aA][pP][nN][gG]", path);
}

/* NULL after printing why. */
static gh_shot *open_frame(const sequence_job *job, int index)
{
    const sequence *times = &job->sequence;
    gh_error err;
    gh_shot *shot = open_shot(job->args, job->scene, job->shot_name);
    if (!shot || gh_shot_advance(shot, index / times->rate, index * times->hours / times->frames, &err))
        return shot;
    complain("frame %d: %s", index, err.message);
    gh_shot_free(shot);
    return NULL;
}

/* So that a clock that runs out is found before anything is drawn. */
static bool can_finish(const sequence_job *job)
{
    gh_shot *last = open_frame(job, job->sequence.frames - 1);
    bool possible = last;
    gh_shot_free(last);
    return possible;
}

/* Each frame's shot takes over the weather's state from the one before, and then its place in *latest. */
static gh_image *draw_frame(const sequence_job *job, int index, gh_shot **latest)
{
    show_progress((size_t)index, (size_t)job->sequence.frames, "frames", NULL);
    gh_error err;
    gh_shot *shot = open_frame(job, index);
    bool carried = shot && gh_shot_carry(shot, *latest, &err);
    gh_shot_free(*latest);
    *latest = shot;
    gh_image *image = carried ? gh_render(job->renderer, shot, job->format, &err) : NULL;
    if (shot && !image)
        report_error(&err);
    return image;
}

static bool name_frame(numbering names, int index, char path[LONGEST_PATH])
{
    return snprintf(path, LONGEST_PATH, "%.*s%0*d%s", names.before_length, names.before, names.digits, index,
                    names.after) < LONGEST_PATH;
}

static int save_numbered(const sequence_job *job, numbering names, gh_shot **latest)
{
    char path[LONGEST_PATH];
    if (!name_frame(names, job->sequence.frames, path))
        return complain("%s: the path is too long", names.before);
    if (!can_finish(job))
        return EXIT_BAD_INPUT;
    if (gh_os_status_of(path, &(gh_os_status){0}))
        complain("warning: %s is left from a longer sequence", path);
    for (int i = 0; i < job->sequence.frames; i++) {
        gh_image *image = draw_frame(job, i, latest);
        if (!image)
            return EXIT_BAD_INPUT;
        gh_error err;
        name_frame(names, i, path);
        bool saved = gh_image_may_save(path, gh_scene_files(job->scene), &err) && gh_image_save(image, path, &err);
        gh_image_free(image);
        if (!saved)
            return report_error(&err);
        clear_progress();
        puts(path);
    }
    return EXIT_FINE;
}

int draw_numbered(const sequence_job *job, numbering names)
{
    gh_shot *latest = NULL;
    int status = save_numbered(job, names, &latest);
    gh_shot_free(latest);
    return status;
}

static int fill_and_save(const sequence_job *job, gh_animation *animation, const char *path, gh_shot **latest)
{
    gh_error err;
    for (int i = 0; i < job->sequence.frames; i++) {
        gh_image *image = draw_frame(job, i, latest);
        if (!image)
            return EXIT_BAD_INPUT;
        bool added = gh_animation_add(animation, image, &err);
        gh_image_free(image);
        if (!added)
            return complain("%s: %s", path, err.message);
    }
    if (!gh_animation_save(animation, path, &err))
        return report_error(&err);
    clear_progress();
    puts(path);
    return EXIT_FINE;
}

int draw_animation(const sequence_job *job, const char *path)
{
    if (!can_finish(job))
        return EXIT_BAD_INPUT;
    gh_error err;
    if (!gh_image_may_save(path, gh_scene_files(job->scene), &err))
        return report_error(&err);
    gh_animation *animation = gh_animation_create(job->sequence.rate, &err);
    gh_shot *latest = NULL;
    int status = animation ? fill_and_save(job, animation, path, &latest) : report_error(&err);
    gh_shot_free(latest);
    gh_animation_free(animation);
    return status;
}
