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
    return callers;
}

static inline void gh_float_mode_leave(const fenv_t *callers)
{
    fesetenv(callers);
}

#endif
