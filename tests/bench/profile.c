/* profile SCENE SHOT THREADS FRAMES [KEY VALUE]...: where the time of a warm frame goes, as JSON for stages.py.
 *
 * The library carries no instruments. A timer samples the program counter of the calling thread, and the linker routes
 * the library's calls of gh_pool_run through a stopwatch here, which runs every job on that thread. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it is how to name the program counter */
#include "base/pool.h"

#include <goldenhour/render.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <ucontext.h>

enum { MOST_SAMPLES = 1 << 18, NANOSECONDS_APART = 250000 };

/* A signal handler and a wrapped function take no context of ours. */
static struct {
    uintptr_t samples[MOST_SAMPLES];
    volatile size_t sample_count;
    double in_jobs;   /* seconds in the jobs of outermost rounds */
    double avoidable; /* seconds that enough threads would save */
    int depth;
} record; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
extern const char __executable_start[];

void __wrap_gh_pool_run(gh_pool *pool, gh_job *job, void *context, size_t count);

/* With enough threads, a round would last as long as its slowest job. */
void __wrap_gh_pool_run(gh_pool *pool, gh_job *job, void *context, size_t count)
{
    (void)pool;
    double start = now(), last = start, saved_before = record.avoidable, slowest = 0;
    record.depth += count > 1;
    for (size_t number = 0; number < count; number++) {
        record.avoidable = 0;
        job(context, number, 0);
        double end = now(), least = end - last - record.avoidable;
        slowest = least > slowest ? least : slowest;
        last = end;
    }
    record.depth -= count > 1;
    record.avoidable = saved_before + (last - start - slowest);
    record.in_jobs += count > 1 && record.depth == 0 ? last - start : 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void take_sample(int signal, siginfo_t *about, void *interrupted)
{
    (void)signal, (void)about;
    const mcontext_t *machine = &((const ucontext_t *)interrupted)->uc_mcontext;
#if defined __x86_64__
    uintptr_t counter = (uintptr_t)machine->gregs[REG_RIP];
#elif defined __aarch64__
    uintptr_t counter = machine->pc;
#else
    uintptr_t counter = 0;
#endif
    if (record.sample_count < MOST_SAMPLES)
        record.samples[record.sample_count++] = counter - (uintptr_t)__executable_start;
}

static bool start_sampling(timer_t *timer)
{
    struct sigaction action = {.sa_sigaction = take_sample, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGPROF};
    struct itimerspec pace = {{0, NANOSECONDS_APART}, {0, NANOSECONDS_APART}};
    return !sigaction(SIGPROF, &action, NULL) && !timer_create(CLOCK_MONOTONIC, &event, timer) &&
           !timer_settime(*timer, 0, &pace, NULL);
}

/* Each step waits for the last and takes one cycle on every processor of today. Virtual machines hide the counters. */
static double cycles_per_second(void)
{
    enum { STEPS = 1 << 20, TRIES = 20 };
    double best = 0;
    for (int try = 0; try < TRIES; try++) {
        unsigned chain = 1, other = 3;
        double start = now();
#pragma GCC unroll 16
        for (int step = 0; step < STEPS; step++) {
            chain ^= other;
            __asm__ volatile("" : "+r"(chain), "+r"(other));
        }
        double rate = STEPS / (now() - start);
        best = rate > best ? rate : best;
    }
    return best;
}

static bool draw(gh_renderer *renderer, const gh_shot *shot, long frames, gh_error *err)
{
    for (long frame = 0; frame < frames; frame++) {
        gh_image *image = gh_render(renderer, shot, GH_PIXELS_8, err);
        if (!image)
            return false;
        gh_image_free(image);
    }
    return true;
}

static bool measure(gh_renderer *renderer, const gh_shot *shot, long frames, gh_error *err)
{
    printf("{\"cycles_per_second\": %.0f, \"frames\": [", cycles_per_second());
    for (long frame = -2; frame < frames; frame++) {
        record.in_jobs = record.avoidable = 0;
        double start = now();
        if (!draw(renderer, shot, 1, err))
            return false;
        double whole = now() - start;
        if (frame >= 0)
            printf("%s{\"whole\": %.6f, \"serial\": %.6f, \"critical\": %.6f}", frame ? ", " : "", whole,
                   whole - record.in_jobs, whole - record.avoidable);
    }
    timer_t timer;
    if (!start_sampling(&timer))
        return gh_fail_errno(err, NULL, "start a timer");
    bool drawn = draw(renderer, shot, frames, err);
    timer_delete(timer);
    printf("], \"samples\": [");
    for (size_t i = 0; i < record.sample_count; i++)
        printf("%s%ju", i ? "," : "", (uintmax_t)record.samples[i]);
    puts("]}");
    return drawn;
}

int main(int count, char **words)
{
    if (count < 5 || count % 2 == 0) {
        fputs("usage: profile SCENE SHOT THREADS FRAMES [KEY VALUE]...\n", stderr);
        return 2;
    }
    gh_error err;
    gh_renderer *renderer = gh_renderer_create((int)strtol(words[3], NULL, 10), NULL, &err);
    gh_scene *scene = renderer ? gh_scene_load(words[1], &err) : NULL;
    gh_shot *shot = scene ? gh_shot_create(scene, words[2], &err) : NULL;
    bool fine = shot;
    for (int i = 5; i < count && fine; i += 2)
        fine = gh_shot_set(shot, words[i], words[i + 1], &err);
    long frames = strtol(words[4], NULL, 10);
    fine = fine && measure(renderer, shot, frames > 0 ? frames : 1, &err);
    if (!fine)
        fprintf(stderr, "profile: %s\n", err.message);
    gh_shot_free(shot);
    gh_scene_free(scene);
    gh_renderer_free(renderer);
    return fine ? 0 : 2;
}
