/* What the commands that work through a gh_run share. */
#ifndef GH_CLI_RUN_H
#define GH_CLI_RUN_H

#include "cli/cli.h"

typedef bool work(gh_run *run, const arguments *args, const void *context, gh_error *err);

/* Gives a new run the options, performs the work, prints the results as they come, and returns the exit status. */
int run_work(const arguments *args, work *perform, const void *context);

/* Clears what an earlier run left in the outputs that the arguments name, and returns an exit status. */
int clear_outputs(const arguments *args);

/* Compares a shot's state with the dump that --against names, prints the result, and returns the exit status. */
int check_state(const arguments *args, const gh_shot *shot);

extern const option mask_options[], profile_options[], oracle_options[], output_options[];

#endif
