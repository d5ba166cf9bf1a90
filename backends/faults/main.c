/* The command line of goldenhour-gl-faults and goldenhour-vk-faults. */
#include "backends/common/input.h"
#include "backends/common/picture.h"
#include "backends/faults/fault.h"
#include "backends/faults/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The build gives the real one. */
#ifndef PROGRAM_NAME
#define PROGRAM_NAME "goldenhour-gpu"
#endif

const char program_name[] = PROGRAM_NAME;

static const fault *const tables[] = {lighting_faults, pbr_faults,   rig_faults, weather_faults,
                                      drawing_faults,  image_faults, NULL};
static const fault none = {.name = "none"};

typedef struct {
    const fault *owner;
    shader_pair *shaders;
} compiled;

typedef struct {
    const arguments *args;
    gh_scene *scene;
    device *gpu;
    const fault *look; /* from --look or --also; every picture gets it */
    LIST(compiled) compiled;
} fault_run;

static const fault *find_in(const fault *table, const char *name, size_t length)
{
    while (table->name && (strlen(table->name) != length || strncmp(table->name, name, length) != 0))
        table++;
    return table->name ? table : NULL;
}

static const fault *parse_fault(const char *text, float *strength)
{
    size_t length = strcspn(text, ":");
    char *end = NULL;
    *strength = text[length] ? strtof(text + length + 1, &end) : 1;
    if ((end && *end) || !(*strength > 0 && *strength <= 1))
        fail("--fault: the strength in \"%s\" must be above 0, and at most 1", text);
    for (size_t i = 0; tables[i]; i++) {
        const fault *found = find_in(tables[i], text, length);
        if (found)
            return found;
    }
    if (strcmp(text, none.name) != 0)
        fail("--fault: there is no \"%.*s\"; --list names them", (int)length, text);
    return &none;
}

static const shader_pair *shaders_for(fault_run *self, const fault *chosen)
{
    const fault *owner = chosen->in_shader.old_text ? chosen : self->look;
    shader_settings settings = shader_settings_of(self->args);
    if (!owner->in_shader.old_text && !settings.centroid && !settings.half_shading)
        return &scene_shaders;
    EACH (known, self->compiled)
        if (known->owner == owner)
            return known->shaders;
    shader_pair *shaders = allocate(1, sizeof *shaders);
    *shaders = shaders_patched(self->look->in_shader, chosen->in_shader, settings);
    PUSH(self->compiled, (compiled){owner, shaders});
    return shaders;
}

static void draw(fault_run *self, const char *fault_text, const char *path)
{
    float strength;
    const fault *chosen = parse_fault(fault_text, &strength), *both[] = {self->look, chosen};
    gh_shot *shot = input_shot(self->args, self->scene, self->scene ? chosen_shot_name(self->args, self->scene) : NULL);
    for (size_t i = 0; i < 2; i++) {
        if (both[i]->in_shot && !shot)
            fail("--fault: \"%s\" changes the shot, so it needs a scene and not an export", both[i]->name);
        if (both[i]->in_shot)
            both[i]->in_shot(shot, strength);
    }
    gh_frame *frame = input_frame(self->args, shot);
    require_features(self->gpu, frame);
    plan source = plan_frame(frame);
    source.lighting.padding = strength; /* patched shaders read it as STRENGTH */
    apply_settings(self->args, &source);
    for (size_t i = 0; i < 2; i++)
        if (both[i]->in_plan)
            both[i]->in_plan(&(victim){&source, shot, strength});
    gh_image *image = take_picture(self->gpu, &source, shaders_for(self, chosen));
    for (size_t i = 0; i < 2; i++)
        if (both[i]->in_image)
            both[i]->in_image(image, strength);
    gh_error err;
    if (!gh_image_save(image, path, &err))
        fail_with(&err);
    if (puts(path) < 0 || fflush(stdout) != 0)
        fail("cannot write to standard output");
    gh_image_free(image);
    plan_free(&source);
    gh_frame_free(frame);
    gh_shot_free(shot);
}

static void draw_requests(fault_run *self)
{
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        char *space = strchr(line, ' ');
        if (!space)
            fail("expected a line of \"NAME[:STRENGTH] FILE\"");
        *space++ = '\0';
        space[strcspn(space, "\n")] = '\0';
        draw(self, line, space);
    }
}

static int list_faults(void)
{
    for (size_t i = 0; tables[i]; i++)
        for (const fault *each = tables[i]; each->name; each++)
            printf("%-24s %-14s %-7s %s\n", each->name, each->kind, each->one_size ? "whole" : "graded", each->summary);
    return 0;
}

static int run(const arguments *args)
{
    if (option_value(args, "list"))
        return list_faults();
    fault_run self = {.args = args};
    const char *fault_text = option_value(args, "fault"), *look = option_value(args, "look");
    const char *output = option_value(args, "output");
    self.look = look ? find_in(looks, look, strlen(look)) : &none;
    if (!self.look)
        fail("--look: is \"%s\"; expected \"toon\"", look);
    const char *also = option_value(args, "also");
    if (also && look)
        fail("give --also or --look, not both");
    if (also)
        self.look = parse_fault(also, &(float){0});
    if (!output || !args->operand_count)
        fail("usage: %s %s", program_name, args->command->usage);
    self.scene = input_scene(args);
    self.gpu = device_create(option_value(args, "validate"));
    if (strcmp(output, "-") == 0)
        draw_requests(&self);
    else
        draw(&self, fault_text ? fault_text : none.name, output);
    device_free(self.gpu);
    EACH (known, self.compiled) {
        shaders_free(known->shaders);
        free(known->shaders);
    }
    free(self.compiled.items);
    gh_scene_free(self.scene);
    return 0;
}

static const option options[] = {
    {"output", "FILE", "or -, to read lines of \"NAME[:STRENGTH] FILE\" and print each file's name once it is drawn"},
    {"list", NULL, "print the faults, and draw nothing"},
    {"fault", "NAME[:STRENGTH]", "one of those listed, from 0 to 1 (the default); or none"},
    {"also", "NAME", "a second fault, at the strength of the first"},
    {"look", "toon", "another engine's style, with a fault or without"},
    {0}};

static const command fault_command = {
    .name = "",
    .usage = "SCENE|EXPORT [OPTION...] -o FILE",
    .summary = "Draw one shot on a GPU, with a bug put in on purpose",
    .example = "scenes/avenue.json --shot storm --fault fog-end:0.2 -o bug.png",
    .most_operands = 1,
    .option_groups = {options, setting_options, device_options, shot_options, picture_options},
    .run = run};

int main(int count, char **words)
{
    return run_command(&fault_command, program_name, count - 1, words + 1);
}
