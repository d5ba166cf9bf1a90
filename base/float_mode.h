/* Game engines often flush denormals or change the rounding mode. Entry points that compute set the default mode and
 * put the caller's back; threads started in between inherit the default. */
#ifndef GH_BASE_FLOAT_MODE_H
#define GH_BASE_FLOAT_MODE_H

#include <fenv.h>

static inline fenv_t gh_float_mode_enter(void)
{
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
#if defined(__MINGW32__) && defined(__x86_64__)
    /* mingw-w64 resets only the x87 unit. This is SSE's default: round to nearest, and mask every exception. */
    __builtin_ia32_ldmxcsr(0x1f80);
#endif
    return callers;
}

static inline void gh_float_mode_leave(const fenv_t *callers)
{
    fesetenv(callers);
}

#endif
