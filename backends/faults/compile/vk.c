/* SPIR-V at run time, from the compiler that the build uses. */
#include "backends/faults/fault.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

shader compile_stage(char *text, const char *stage)
{
    /* Nameless files, so that none can be left behind. */
    FILE *source = tmpfile(), *binary = tmpfile();
    if (!source || !binary || fprintf(source, "#version 450\n%s", text) < 0 || fseek(source, 0, SEEK_SET) != 0)
        fail("cannot write a temporary file");
    free(text);
    char words[][32] = {"glslangValidator", "--quiet", "-V", "--stdin", "-S", "", "-o", ""};
    snprintf(words[5], sizeof *words, "%s", stage);
    snprintf(words[7], sizeof *words, "/dev/fd/%d", fileno(binary));
    char *arguments[COUNT(words) + 1] = {0};
    for (size_t i = 0; i < COUNT(words); i++)
        arguments[i] = words[i];

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(source), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    pid_t child;
    int status;
    if (posix_spawnp(&child, *arguments, &files, NULL, arguments, environ) != 0 || waitpid(child, &status, 0) < 0 ||
        status != 0)
        fail("glslangValidator is missing, or a shader does not compile");
    posix_spawn_file_actions_destroy(&files);

    long size = fseek(binary, 0, SEEK_END) == 0 ? ftell(binary) : -1;
    void *code = allocate(size > 0 ? (size_t)size : 0, 1);
    if (size <= 0 || pread(fileno(binary), code, (size_t)size, 0) != size)
        fail("cannot read what glslangValidator wrote");
    fclose(source);
    fclose(binary);
    return (shader){code, (size_t)size};
}
