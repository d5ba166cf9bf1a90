/* Not faults, but the settings that engines ship with, for proving that a profile can declare each. */
#ifndef BACKENDS_SETTINGS_H
#define BACKENDS_SETTINGS_H

#include "backends/common/input.h"
#include "backends/faults/fault.h"

extern const option setting_options[];

void apply_settings(const arguments *args, plan *source);

/* The settings that need a change in the shaders' text. */
shader_settings shader_settings_of(const arguments *args);

#endif
