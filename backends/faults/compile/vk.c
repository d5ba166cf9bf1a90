/* SPIR-V at run time, from the compiler that the build uses. */
#include "backends/faults/fault.h"

#include "base/os/files.h"
#include "base/os/process.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST = 4096, SECONDS = 600 };

static bool write_source(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool whole = fprintf(file, "#version 450\n%s", text) >= 0;
    return fclose(file) == 0 && whole;
}

/* The size is 0 if the file cannot be read. */
static shader read_file(const char *path)
{
    gh_os_status status = {0};
    gh_os_status_of(path, &status);
    void *bytes = allocate((size_t)status.size + 1, 1);
    size_t size = 0;
    FILE *file = fopen(path, "rb");
    if (file) {
        size = fread(bytes, 1, (size_t)status.size, file);
        fclose(file);
    }
    return (shader){bytes, size};
}

shader compile_stage(char *text, const char *stage)
{
    char *temporary = gh_os_temporary_folder(), folder[LONGEST];
    snprintf(folder, sizeof folder, "%s/goldenhour-XXXXXX", temporary ? temporary : ".");
    free(temporary);
    if (!gh_os_make_unique_folder(folder))
        fail("cannot make a temporary folder");
    char source[2 * LONGEST], binary[2 * LONGEST], log[2 * LONGEST];
    snprintf(source, sizeof source, "%s/shader.%s", folder, stage);
    snprintf(binary, sizeof binary, "%s/shader.spv", folder);
    snprintf(log, sizeof log, "%s/log", folder);
    const char *words[] = {"glslangValidator", "-V", source, "-o", binary, NULL};
    gh_process_end end;
    bool compiled =
        write_source(source, text) && gh_os_process_run(words, log, SECONDS, &end) && end.ending == GH_ENDED_WELL;
    shader result = read_file(compiled ? binary : log);
    free(text);
    gh_os_remove(source);
    gh_os_remove(binary);
    gh_os_remove(log);
    gh_os_remove_folder(folder);
    if (!compiled || !result.size)
        fail("glslangValidator is missing, or a shader does not compile: %s", (const char *)result.code);
    return result;
}
