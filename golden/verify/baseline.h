/* An image against an engine's own approved picture. The two pictures alone decide the verdict, since the engine may
 * draw much that the frame does not describe. The frame says where the ignored layers are, and which objects fail. */
#ifndef GH_VERIFY_BASELINE_H
#define GH_VERIFY_BASELINE_H

#include "golden/verify/verify.h"

/* Fills in the comparison and the violations of a verification that has its reference and its binned frame. */
bool gh_verify_by_baseline(gh_verification *verification, const gh_verify_input *input, gh_error *err);

/* How well the frame describes a pixel of the baseline, from 0 to 1; or 1 with no baseline. A highlight or a raindrop
 * that only the engine draws says nothing about which of the frame's parts has changed. */
float gh_described_share(const gh_verification *verification, size_t index);

#endif
