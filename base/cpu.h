/* Which build of the kernels this processor can run. */
#ifndef GH_BASE_CPU_H
#define GH_BASE_CPU_H

#include "base/error.h"

/* Applies X to the name of each build in this program, narrowest first. The Makefile has the same lists. */
#if defined GH_ONLY_SIMD
#define GH_APPLY(X, name, simd) X(name, simd)
#define GH_EACH_SIMD(X, name) X(name, scalar) GH_APPLY(X, name, GH_ONLY_SIMD)
#elif defined __x86_64__
#define GH_EACH_SIMD(X, name) X(name, scalar) X(name, sse2) X(name, avx2) X(name, avx512)
#elif defined __aarch64__
#define GH_EACH_SIMD(X, name) X(name, scalar) X(name, neon)
#elif defined __wasm__
#define GH_EACH_SIMD(X, name) X(name, scalar) X(name, wasm128)
#else
#define GH_EACH_SIMD(X, name) X(name, scalar)
#endif

#define GH_SIMD_EXTERN(name, simd) extern const name##_type name##_##simd;
#define GH_SIMD_ADDRESS(name, simd) &name##_##simd,

/* Defines name_builds[], indexed by gh_simd_choose, of the constants KERNEL(name), whose type is name_type. */
#define GH_SIMD_TABLE(name)            \
    GH_EACH_SIMD(GH_SIMD_EXTERN, name) \
    static const name##_type *const name##_builds[] = {GH_EACH_SIMD(GH_SIMD_ADDRESS, name)}

/* Finds the named build, or for NULL or "auto" the widest that runs here. */
bool gh_simd_choose(const char *name, int *index, gh_error *err);
const char *gh_simd_name(int index);

#endif
