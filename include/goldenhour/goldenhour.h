/* goldenhour: a reference renderer for sky, day/night and weather. This header includes the whole API.
 *
 * - A function that can fail takes a gh_error last, and returns false or NULL.
 * - gh_X_create and gh_X_load make a handle, and gh_X_free, which accepts NULL, ends it. Handles share nothing unless
 *   they say so, so threads may each use their own.
 * - A handler gets its `user` pointer last.
 * - Settings are a key and a text, spelled as on the command line.
 * - A struct that the library hands out by pointer may gain members at its end, so never step through them as an array.
 *   An enumeration may gain values, and none ever changes. */
#ifndef GOLDENHOUR_H
#define GOLDENHOUR_H

#include <goldenhour/builder.h>
#include <goldenhour/error.h>
#include <goldenhour/frame.h>
#include <goldenhour/gallery.h>
#include <goldenhour/golden.h>
#include <goldenhour/image.h>
#include <goldenhour/import.h>
#include <goldenhour/modes.h>
#include <goldenhour/render.h>
#include <goldenhour/sequence.h>
#include <goldenhour/sky.h>
#include <goldenhour/transit.h>
#include <goldenhour/version.h>
#include <goldenhour/world.h>

#endif
