/* Each of our parsers, run on any bytes. They write their input into the current folder. */
#ifndef GH_TESTS_FUZZ_PARSERS_H
#define GH_TESTS_FUZZ_PARSERS_H

#include "base/file.h"

typedef struct {
    const char *name; /* also that of its folder in inputs/ */
    bool (*accepts)(gh_arena *arena, gh_bytes input, gh_error *err);
    bool names_files;
} parser;

/* Up to one with no name. */
extern const parser parsers[];

/* Writes the files that inputs may name. */
bool prepare_parsers(gh_error *err);

#endif
