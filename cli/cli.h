/* The command line: arguments in, text out. All the work happens behind the public API. */
#ifndef GH_CLI_H
#define GH_CLI_H

#include <goldenhour/goldenhour.h>
#include <stdio.h>

enum { EXIT_FINE = 0, EXIT_DIFFERENT = 1, EXIT_BAD_INPUT = 2 };

typedef struct {
    const char *name;  /* without dashes; NULL ends a list */
    const char *value; /* its placeholder in the help; NULL for a switch */
    const char *help;
} option;

typedef struct {
    const option *option;
    const char *value; /* "true" for a switch */
} setting;

/* Each program defines it. NOLINTNEXTLINE(readability-redundant-declaration): the back ends declare it too */
extern const char program_name[];

typedef struct command command;

typedef struct {
    const command *command;
    const char *program; /* as it was called */
    const char **operands;
    setting *settings;
    size_t operand_count, setting_count;
} arguments;

enum { MOST_OPTION_GROUPS = 14, LONGEST_KEY = 64, LONGEST_PATH = 4096 };

/* A program that has only one command, as the back ends do, gives it an empty name. */
struct command {
    const char *name, *usage, *summary, *example;
    size_t fewest_operands, most_operands;
    const option *option_groups[MOST_OPTION_GROUPS];
    int (*run)(const arguments *args);
    int (*prepare)(const arguments *args); /* may be NULL; it is called first, even if the arguments are wrong */
};

extern const command render_command, bench_command, state_command, sky_command, calendar_command, info_command;
extern const command diff_command, check_command, approve_command, merge_command, judge_command;
extern const command export_command, gallery_command, import_dat_command, init_command;

/* Parses what follows the command's name, and runs it or prints its help. */
int run_command(const command *chosen, const char *program, int count, char **words);

/* The last value given, or NULL. */
const char *option_value(const arguments *args, const char *name);

/* These leave *out as it is when the option is absent. False after printing why not. */
bool option_number(const arguments *args, const char *name, int lowest, int highest, int *out);
bool option_real(const arguments *args, const char *name, double lowest, double highest, double *out);

/* The option's name and value, or the two halves of --set KEY=VALUE. Returns the value. */
const char *split_setting(const setting *given, char key[LONGEST_KEY]);

bool is_in_group(const option *found, const option *group);

/* These print "<program>: ..." to standard error and return EXIT_BAD_INPUT. */
__attribute__((format(printf, 1, 2))) int complain(const char *format, ...);
int report_error(const gh_error *err);
int report_option_error(const char *name, const gh_error *err);
int report_setting_error(const setting *given, const gh_error *err);

/* With U+FFFD for each control character, so that a name in a file cannot command the terminal. */
void print_plainly(FILE *to, const char *text);

/* A bar on standard error, if that is a terminal. Clear it before printing anything else. */
gh_progress_handler show_progress;
void clear_progress(void);

/* What joins a folder to a name in it. */
const char *separator_after(const char *folder);
bool is_folder(const char *path);

/* Options that several commands share, and what they make. The functions return NULL after printing why. */
extern const option shot_options[], picture_options[], renderer_options[], json_option[];
gh_scene *open_scene(const char *path);
gh_scene *open_scene_for(const char *path, const char *profile);
gh_renderer *open_renderer(const arguments *args);

/* Whether it is one of shot_options or picture_options. */
bool shapes_the_shot(const option *given);

/* Refuses the options that would change a shot, since an export is fixed. */
gh_frame *open_export(const arguments *args, const char *path);

/* Whether the options ask for one shot, by its name or by a time. */
bool asks_for_one_shot(const arguments *args);

/* `name` may be NULL for a new shot. */
gh_shot *open_shot(const arguments *args, const gh_scene *scene, const char *name);

/* The shot that a command works on when it needs just one: --shot, a new one for --time, or else the first. */
const char *chosen_shot_name(const arguments *args, const gh_scene *scene);

/* As "path value" lines, or as JSON. False when out of memory. */
bool print_fields(const gh_fields *fields, bool json, bool one_line);
void print_csv_row(const gh_fields *fields, bool header);

#endif
