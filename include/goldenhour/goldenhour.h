/* goldenhour: a reference renderer for sky, day/night and weather. This header includes the whole API. */
#ifndef GOLDENHOUR_H
#define GOLDENHOUR_H

#include <goldenhour/error.h>
#include <goldenhour/frame.h>
#include <goldenhour/gallery.h>
#include <goldenhour/golden.h>
#include <goldenhour/image.h>
#include <goldenhour/import.h>
#include <goldenhour/render.h>
#include <goldenhour/sequence.h>
#include <goldenhour/transit.h>
#include <goldenhour/version.h>
#include <goldenhour/world.h>

#endif
