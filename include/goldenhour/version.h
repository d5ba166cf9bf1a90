/* The macros tell of the headers that a program was built with, and the functions of the library that it runs with. */
#ifndef GOLDENHOUR_VERSION_H
#define GOLDENHOUR_VERSION_H

#include <goldenhour/api.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GH_VERSION "0.1.0"

/* Raised by any release that changes the pixels of an unchanged scene. */
#define GH_ARITHMETIC_REVISION 2

GH_API const char *gh_version(void);
GH_API int gh_arithmetic_revision(void);

#ifdef __cplusplus
}
#endif
#endif
