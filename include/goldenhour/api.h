/* GH_API marks the functions that the shared library exports. */
#ifndef GOLDENHOUR_API_H
#define GOLDENHOUR_API_H

/* On Windows, a program that uses the DLL may define GH_SHARED, which saves a jump in each call. The DLL's own list of
 * exports is made from these marks, so that the same objects can serve the static library. */
#if defined _WIN32 && defined GH_SHARED
#define GH_API __declspec(dllimport)
#elif defined __GNUC__ && !defined _WIN32
#define GH_API __attribute__((visibility("default")))
#else
#define GH_API
#endif

#endif
