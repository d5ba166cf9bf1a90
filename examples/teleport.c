/* A headless host that logs in to one scene, teleports to another, and captures each only at its reveal.
 *
 *     teleport FIRST.json SECOND.json FIRST.png SECOND.png
 *
 * A cell is the index of a scene. Loading takes several frames, as it does in a game, and a picture taken during them
 * would show the place that the player has left. */
#include <goldenhour/goldenhour.h>
#include <stdio.h>

enum { FRAMES_TO_LOAD = 6 };

/* Darktide on the second day. */
#define SERVER_TICKS 4400.0

typedef struct {
    char **scene_paths, **image_paths;
    int frame;
    gh_scene *scene; /* where the player is */
    gh_scene *next;  /* reserved, and loading */
    int ready_at;
    gh_error err;
} host;

/* A frame a second: slow enough to bring the wait cue. */
static double now(void *user)
{
    return ((const host *)user)->frame;
}

static bool on_event(gh_transit *transit, gh_transit_event event, gh_reveal reveal, void *user)
{
    static const char *const said[] = {"pause and load", "resume", "release", "please wait"};
    host *self = user;
    (void)transit;
    printf("frame %d: cell %u: %s\n", self->frame, reveal.cell, said[event]);
    if (event == GH_EVENT_BEGIN) {
        self->next = gh_scene_load(self->scene_paths[reveal.cell], &self->err);
        self->ready_at = self->frame + FRAMES_TO_LOAD;
    } else if (event == GH_EVENT_RELEASE) {
        gh_scene_free(self->next); /* still held only if the teleport was superseded */
        self->next = NULL;
    }
    return true;
}

static bool capture(host *self, gh_renderer *renderer, const char *path)
{
    gh_environment *environment = gh_environment_create(gh_scene_world(self->scene), now, self, &self->err);
    gh_shot *shot = environment ? gh_shot_create(self->scene, NULL, &self->err) : NULL;
    bool timed = shot && gh_environment_synchronize(environment, SERVER_TICKS + self->frame, &self->err) &&
                 gh_shot_follow(shot, environment, &self->err);
    gh_image *image = timed ? gh_render(renderer, shot, GH_PIXELS_8, &self->err) : NULL;
    bool saved = image && gh_image_save(image, path, &self->err);
    gh_image_free(image);
    gh_shot_free(shot);
    gh_environment_free(environment);
    if (saved)
        printf("frame %d: captured %s\n", self->frame, path);
    return saved;
}

/* One step of the handshake a frame. False when there is no picture to be had. */
static bool run_frame(host *self, gh_transit *transit, gh_renderer *renderer)
{
    gh_reveal reveal = gh_transit_current_reveal(transit);
    gh_transit_update(transit);
    switch (gh_transit_current_phase(transit)) {
    case GH_TRANSIT_LOADING:
        if (self->frame >= self->ready_at)
            gh_transit_ready(transit, reveal, self->next ? GH_READY_ALL : GH_READY_UNLOADABLE);
        return true;
    case GH_TRANSIT_READY:
        gh_scene_free(self->scene);
        self->scene = self->next;
        self->next = NULL;
        return gh_transit_materialized(transit, reveal);
    case GH_TRANSIT_MATERIALIZED:
        return gh_transit_visible(transit, reveal);
    case GH_TRANSIT_VISIBLE:
        return self->scene && capture(self, renderer, self->image_paths[reveal.cell]) &&
               gh_transit_complete(transit, reveal);
    default:
        return true;
    }
}

static bool run_until_complete(host *self, gh_transit *transit, gh_renderer *renderer)
{
    for (; gh_transit_current_phase(transit) != GH_TRANSIT_COMPLETE; self->frame++)
        if (!run_frame(self, transit, renderer))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: teleport FIRST.json SECOND.json FIRST.png SECOND.png\n", stderr);
        return 2;
    }
    host self = {.scene_paths = argv + 1, .image_paths = argv + 3};
    gh_renderer *renderer = gh_renderer_create(0, NULL, &self.err);
    gh_transit *transit = renderer ? gh_transit_create(NULL, on_event, now, &self, &self.err) : NULL;
    /* The server's two messages for the teleport arrive out of order, as they may. */
    bool done = transit && gh_transit_login(transit, 0) && run_until_complete(&self, transit, renderer) &&
                gh_transit_destination(transit, 1, 1) && gh_transit_notice(transit, 1) &&
                run_until_complete(&self, transit, renderer);
    if (!done)
        fprintf(stderr, "teleport: %s: %s\n", self.err.file, self.err.message);
    if (transit)
        gh_transit_reset(transit);
    gh_transit_free(transit);
    gh_renderer_free(renderer);
    gh_scene_free(self.scene);
    return done ? 0 : 2;
}
