#include "backends/common/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void take_option(options *self, const char *key, char *value)
{
    char *end;
    if (strcmp(key, "output") == 0) {
        self->output = value;
    } else if (strcmp(key, "shot") == 0) {
        self->shot = value;
    } else if (strcmp(key, "frames") == 0) {
        long frames = strtol(value, &end, 10);
        if (*end || frames < 1 || frames > 1000000)
            fail("--frames: is \"%s\"; expected a whole number from 1 to 1000000", value);
        self->frames = (int)frames;
    } else if (strcmp(key, "set") == 0) {
        if ((end = strchr(value, '=')))
            *end = '\0';
        PUSH(self->settings, (setting){value, end ? end + 1 : "true"});
    } else {
        PUSH(self->settings, (setting){key, value});
    }
    self->one_shot |= !strcmp(key, "shot") || !strcmp(key, "stage") || !strcmp(key, "time") ||
                      !strcmp(key, "minutes") || !strcmp(key, "ticks");
}

options options_parse(char **words, const char *help)
{
    options self = {0};
    for (char *word; (word = *words++);) {
        char *equals = strchr(word, '=');
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            fputs(help, stdout);
            exit(0);
        } else if (strcmp(word, "--validate") == 0) {
            self.validate = true;
        } else if (word[0] != '-' && !self.scene) {
            self.scene = word;
        } else if (strcmp(word, "-o") != 0 && strncmp(word, "--", 2) != 0) {
            fail("unexpected argument \"%s\"; --help lists the options", word);
        } else if (equals) {
            *equals = '\0';
            take_option(&self, word + 2, equals + 1);
        } else if (*words && **words) {
            take_option(&self, word[1] != '-' ? "output" : word + 2, *words++);
        } else {
            fail("%s needs a value", word);
        }
    }
    if (!self.scene)
        fail("name a scene; --help lists the options");
    return self;
}

const char *options_take(options *self, const char *key)
{
    const char *value = NULL;
    size_t kept = 0;
    EACH (given, self->settings) {
        if (strcmp(given->key, key) == 0)
            value = given->value;
        else
            self->settings.items[kept++] = *given;
    }
    self->settings.count = kept;
    return value;
}

gh_scene *open_scene(const options *self)
{
    if (gh_is_export(self->scene) && (self->one_shot || self->settings.count))
        fail("%s is an export, so its shot is settled; leave out --%s", self->scene,
             self->settings.count ? self->settings.items->key : "shot");
    if (gh_is_export(self->scene))
        return NULL;
    gh_error err;
    gh_scene *scene = gh_scene_load(self->scene, &err);
    if (!scene)
        fail_with(&err);
    for (size_t i = 0; gh_scene_warning(scene, i); i++)
        fprintf(stderr, "%s: warning: %s\n", program_name, gh_scene_warning(scene, i));
    return scene;
}

const char *first_shot_name(const options *self, const gh_scene *scene)
{
    return self->one_shot || !scene ? self->shot : gh_scene_shot_name(scene, 0);
}

gh_shot *open_shot(const options *self, const gh_scene *scene, const char *name)
{
    if (!scene)
        return NULL;
    gh_error err;
    gh_shot *shot = gh_shot_create(scene, name, &err);
    if (!shot)
        fail_with(&err);
    /* Entering a stage ends a preview, so that goes first wherever it was typed. */
    for (int stage = 1; stage >= 0; stage--)
        EACH (given, self->settings)
            if ((strcmp(given->key, "stage") == 0) == stage && !gh_shot_set(shot, given->key, given->value, &err))
                fail("--%s: %s", given->key, err.message);
    return shot;
}

gh_frame *open_frame(const options *self, const gh_shot *shot)
{
    gh_error err;
    gh_frame *frame = shot ? gh_frame_create(shot, &err) : gh_frame_load(self->scene, &err);
    if (!frame)
        fail_with(&err);
    return frame;
}
