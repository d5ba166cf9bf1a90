/* The command line of goldenhour-gl-faults and goldenhour-vk-faults. */
#include "backends/common/options.h"
#include "backends/common/picture.h"
#include "backends/faults/fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The build gives the real one. */
#ifndef PROGRAM_NAME
#define PROGRAM_NAME "goldenhour-gpu"
#endif

const char program_name[] = PROGRAM_NAME;

static const char help[] =
    "Draw one shot on a GPU, with a bug put in on purpose.\n\n"
    "Usage: " PROGRAM_NAME " SCENE [OPTION...] -o FILE\n"
    "       " PROGRAM_NAME " --list\n\n"
    "  --fault NAME[:STRENGTH]   one of those listed, from 0 to 1 (the default); or none\n"
    "  --look toon               another engine's style, with a fault or without\n"
    "  -o -                      read lines of \"NAME[:STRENGTH] FILE\", and print each file's name once it is drawn\n"
    "  --shot NAME, --size WxH, --time T, ...   as for \"goldenhour render\"\n";

static const fault *const tables[] = {lighting_faults, rig_faults, weather_faults, drawing_faults, image_faults, NULL};
static const fault none = {.name = "none"};

typedef struct {
    const fault *owner;
    shader_pair *shaders;
} compiled;

typedef struct {
    options options;
    gh_scene *scene;
    device *gpu;
    const fault *look;
    LIST(compiled) compiled;
} studio;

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
    for (size_t i = 0; tables[i]; i++)
        if (find_in(tables[i], text, length))
            return find_in(tables[i], text, length);
    if (strcmp(text, none.name) != 0)
        fail("--fault: there is no \"%.*s\"; --list names them", (int)length, text);
    return &none;
}

static const shader_pair *shaders_for(studio *self, const fault *chosen)
{
    const fault *owner = chosen->in_shader.old_text ? chosen : self->look;
    if (!owner->in_shader.old_text)
        return &scene_shaders;
    EACH (known, self->compiled)
        if (known->owner == owner)
            return known->shaders;
    shader_pair *shaders = allocate(1, sizeof *shaders);
    *shaders = shaders_patched(self->look->in_shader, chosen->in_shader);
    PUSH(self->compiled, (compiled){owner, shaders});
    return shaders;
}

static void draw(studio *self, const char *fault_text, const char *path)
{
    float strength;
    const fault *chosen = parse_fault(fault_text, &strength), *both[] = {self->look, chosen};
    gh_shot *shot = open_shot(&self->options, self->scene, first_shot_name(&self->options, self->scene));
    if (chosen->in_shot && !shot)
        fail("--fault: \"%s\" changes the shot, so it needs a scene and not an export", chosen->name);
    if (chosen->in_shot)
        chosen->in_shot(shot, strength);
    gh_frame *frame = open_frame(&self->options, shot);
    require_features(self->gpu, frame);
    plan source = plan_frame(frame);
    source.lighting.padding = strength;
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

static void draw_requests(studio *self)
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

int main(int count, char **words)
{
    if (count == 2 && strcmp(words[1], "--list") == 0)
        return list_faults();
    studio self = {.options = options_parse(words + (count > 0), help)};
    const char *fault_text = options_take(&self.options, "fault"), *look = options_take(&self.options, "look");
    if (!(self.look = look ? find_in(looks, look, strlen(look)) : &none))
        fail("--look: is \"%s\"; expected \"toon\"", look);
    if (!self.options.output)
        fail("usage: %s SCENE [OPTION...] -o FILE", program_name);
    self.scene = open_scene(&self.options);
    self.gpu = device_create(self.options.validate);
    if (strcmp(self.options.output, "-") == 0)
        draw_requests(&self);
    else
        draw(&self, fault_text ? fault_text : none.name, self.options.output);
    device_free(self.gpu);
    EACH (known, self.compiled) {
        shaders_free(known->shaders);
        free(known->shaders);
    }
    free(self.compiled.items);
    free(self.options.settings.items);
    gh_scene_free(self.scene);
    return 0;
}
