#ifndef GOLDENHOUR_VERSION_H
#define GOLDENHOUR_VERSION_H

#define GH_VERSION "0.1.0"

/* Raised by any release that changes the pixels of an unchanged scene. */
#define GH_ARITHMETIC_REVISION 1

#endif
