#include "base/cpu.h"

#include "base/arena.h"
#include "base/names.h"

#include <string.h>

#define QUOTED(name, simd) #simd,
static const char *const built[] = {GH_EACH_SIMD(QUOTED, )};

static bool runs_here(const char *name)
{
#if defined __x86_64__ && !defined GH_EMULATE_AVX512
    if (strcmp(name, "avx512") == 0)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
#endif
#if defined __x86_64__
    if (strcmp(name, "avx2") == 0)
        return __builtin_cpu_supports("avx2");
#endif
    (void)name;
    return true;
}

bool gh_simd_choose(const char *name, int *index, gh_error *err)
{
    static const char *const known[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "wasm128", NULL};
    int wanted = 0;
    if (name && !gh_name_choose(name, known, &wanted, err))
        return false;
    for (int i = (int)GH_COUNT(built) - 1; i >= 0; i--) {
        if (runs_here(built[i]) && (wanted == 0 || strcmp(built[i], known[wanted]) == 0)) {
            *index = i;
            return true;
        }
    }
    return gh_fail(err, "this processor cannot run %s", known[wanted]);
}

const char *gh_simd_name(int index)
{
    return built[index];
}
