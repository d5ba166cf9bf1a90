#include "cli/sequence.h"

#include "base/os/paths.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    const arguments *args;
    const char *output, *profile;
    bool to_folder;
    gh_pixel_format format;
    gh_renderer *renderer;
    sequence sequence;
} job;

static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (int)(dot - name) : (int)strlen(name);
}

static bool names_a_folder(const char *path)
{
    const char *name = gh_path_name(path);
    return !name[stem_length(name)] || is_folder(path);
}

static int draw_sequence(const job *self, const gh_scene *scene, const char *shot_name, const char *path)
{
    const sequence_job work = {.args = self->args,
                               .sequence = self->sequence,
                               .renderer = self->renderer,
                               .format = self->format,
                               .scene = scene,
                               .shot_name = shot_name};
    if (self->to_folder) {
        char before[LONGEST_PATH];
        int length = snprintf(before, sizeof before, "%.*s-", (int)(strlen(path) - strlen(".png")), path);
        int digits = self->sequence.frames > 10000 ? 5 : 4;
        return draw_numbered(&work,
                             (numbering){.before = before, .before_length = length, .digits = digits, .after = ".png"});
    }
    numbering names;
    return find_numbering(path, &names) ? draw_numbered(&work, names) : draw_animation(&work, path);
}

/* Takes the image, or reports why there is none. */
static int save(gh_image *image, const char *path, gh_error *err)
{
    bool saved = image && gh_image_save(image, path, err);
    gh_image_free(image);
    if (!saved)
        return report_error(err);
    clear_progress();
    puts(path);
    return EXIT_FINE;
}

static gh_image *draw_shot(const job *self, const gh_shot *shot, gh_error *err)
{
    if (!self->profile)
        return gh_render(self->renderer, shot, self->format, err);
    gh_frame *frame = gh_frame_create(shot, err);
    gh_image *image = frame ? gh_render_for_profile(self->renderer, frame, self->profile, self->format, err) : NULL;
    gh_frame_free(frame);
    return image;
}

static int draw(const job *self, const gh_scene *scene, const char *scene_path, const char *shot_name)
{
    char path[LONGEST_PATH];
    const char *name = gh_path_name(scene_path);
    int length = self->to_folder
                     ? snprintf(path, sizeof path, "%s%s%.*s/%s.png", self->output, separator_after(self->output),
                                stem_length(name), name, shot_name ? shot_name : "shot")
                     : snprintf(path, sizeof path, "%s", self->output);
    if (length >= LONGEST_PATH)
        return complain("%s: the path is too long", self->output);
    if (self->sequence.frames)
        return draw_sequence(self, scene, shot_name, path);
    gh_error err;
    if (!gh_image_may_save(path, gh_scene_files(scene), &err))
        return report_error(&err);
    gh_shot *shot = open_shot(self->args, scene, shot_name);
    if (!shot)
        return EXIT_BAD_INPUT;
    gh_image *image = draw_shot(self, shot, &err);
    gh_shot_free(shot);
    return save(image, path, &err);
}

static int draw_export(const job *self, const char *path)
{
    if (self->sequence.frames)
        return complain("%s: is an export, which is one instant; a sequence needs a scene", path);
    gh_frame *frame = open_export(self->args, path);
    if (!frame)
        return EXIT_BAD_INPUT;
    gh_error err;
    int status;
    if (self->to_folder)
        status = complain("%s: is an export, which is one picture; give -o a file", path);
    else if (!gh_image_may_save(self->output, gh_frame_files(frame), &err))
        status = report_error(&err);
    else
        status =
            save(gh_render_for_profile(self->renderer, frame, self->profile, self->format, &err), self->output, &err);
    gh_frame_free(frame);
    return status;
}

static int draw_scene(const job *self, const char *path)
{
    gh_scene *scene = open_scene_for(path, self->profile);
    if (!scene)
        return EXIT_BAD_INPUT;
    size_t count = gh_scene_shot_count(scene);
    bool chosen = asks_for_one_shot(self->args);
    int status = EXIT_FINE;
    bool all = !chosen && self->to_folder && !self->sequence.frames;
    if (!all) {
        status = draw(self, scene, path, chosen_shot_name(self->args, scene));
        if (status == EXIT_FINE && !chosen && count > 1)
            complain("drew \"%s\", the first of %zu shots; choose with --shot%s", gh_scene_shot_name(scene, 0), count,
                     self->sequence.frames ? "" : ", or give a folder to draw all");
    }
    for (size_t i = 0; all && i < count && status == EXIT_FINE; i++) {
        show_progress(i, count, gh_scene_shot_name(scene, i), NULL);
        status = draw(self, scene, path, gh_scene_shot_name(scene, i));
    }
    gh_scene_free(scene);
    return status;
}

static int check_stems(const arguments *args)
{
    for (size_t i = 0; i < args->operand_count; i++) {
        for (size_t j = 0; j < i; j++) {
            const char *a = gh_path_name(args->operands[j]), *b = gh_path_name(args->operands[i]);
            if (stem_length(a) == stem_length(b) && strncmp(a, b, (size_t)stem_length(a)) == 0)
                return complain("%s and %s have the same name, so their images would overwrite each other",
                                args->operands[j], args->operands[i]);
        }
    }
    return EXIT_FINE;
}

static int choose_output(job *self)
{
    gh_error err;
    self->output = option_value(self->args, "output");
    if (!self->output)
        return complain("render needs -o FILE or -o DIR");
    self->to_folder = names_a_folder(self->output);
    numbering names;
    bool animated = self->sequence.frames && !self->to_folder && !find_numbering(self->output, &names);
    if (animated && !names_an_animation(self->output))
        return complain("%s: a sequence goes to an animated .png, a folder, or a name with %%04d in it", self->output);
    if (!self->to_folder && !animated && !gh_image_format_for(self->output, &self->format, &err))
        return complain("%s: %s, or in / for a folder", err.file, err.message);
    if (!self->to_folder && self->args->operand_count > 1)
        return complain("%s is one file, but there are %zu scenes; give a folder", self->output,
                        self->args->operand_count);
    const char *depth = option_value(self->args, "depth");
    if (depth && strcmp(depth, "16") == 0)
        self->format = GH_PIXELS_16;
    else if (depth && strcmp(depth, "8") != 0)
        return complain("--depth: is \"%s\"; expected 8 or 16", depth);
    return check_stems(self->args);
}

static int run(const arguments *args)
{
    job self = {.args = args, .profile = option_value(args, "profile"), .format = GH_PIXELS_8};
    int status = read_sequence(args, &self.sequence);
    if (status == EXIT_FINE && self.profile && self.sequence.frames)
        status = complain("--profile draws one instant; leave it out of a sequence");
    if (status == EXIT_FINE)
        status = choose_output(&self);
    if (status == EXIT_FINE && !(self.renderer = open_renderer(args)))
        status = EXIT_BAD_INPUT;
    for (size_t i = 0; i < args->operand_count && status == EXIT_FINE; i++)
        status = (gh_is_export(args->operands[i]) ? draw_export : draw_scene)(&self, args->operands[i]);
    gh_renderer_free(self.renderer);
    return status;
}

static const option options[] = {
    {"output", "FILE|DIR", "a .png, .tga, .bmp, .jpg, .webp or .hdr file; or DIR/<scene>/<shot>.png"},
    {"profile", "NAME|FILE", "draw the reference that judge uses with this profile"},
    {"depth", "8|16", "bits in each channel of a PNG"},
    {0}};

const command render_command = {
    .name = "render",
    .usage = "SCENE...|EXPORT -o FILE|DIR [OPTION...]",
    .summary = "Draw one shot to a file, all of them to a folder, or a sequence",
    .example = "scenes/avenue.json --time 21:00 --weather rain -o rain.png",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = {options, shot_options, picture_options, sequence_options, renderer_options},
    .run = run};
