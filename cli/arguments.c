/* Not getopt_long: it accepts abbreviations, which a new option could then break. */
#include "cli/cli.h"

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/os/wildcards.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[64];
} full_name;

static full_name name_of(const command *chosen)
{
    full_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s", program_name, *chosen->name ? " " : "", chosen->name);
    return name;
}

static void print_help(const command *chosen)
{
    printf("%s.\n\nUsage: %s %s\n\n", chosen->summary, name_of(chosen).text, chosen->usage);
    for (int group = 0; group < MOST_OPTION_GROUPS && chosen->option_groups[group]; group++) {
        for (const option *each = chosen->option_groups[group]; each->name; each++) {
            int width = printf("  %s--%s %s", strcmp(each->name, "output") == 0 ? "-o, " : "", each->name,
                               each->value ? each->value : "");
            /* The man page and the completions find the help after two spaces. */
            printf("%*s  %s\n", width < 28 ? 28 - width : 0, "", each->help);
        }
    }
    printf("\nExample: %s %s\n", name_of(chosen).text, chosen->example);
}

static const option *find_option(const command *chosen, const char *word)
{
    const char *name = strcmp(word, "-o") == 0 ? "output" : word[1] == '-' ? word + 2 : "";
    size_t length = strcspn(name, "=");
    for (int group = 0; group < MOST_OPTION_GROUPS && chosen->option_groups[group]; group++)
        for (const option *each = chosen->option_groups[group]; each->name; each++)
            if (strlen(each->name) == length && strncmp(each->name, name, length) == 0)
                return each;
    return NULL;
}

/* Takes an option, and its value if that is the next word. Returns how many words it took, or 0 after an error. */
static int take_option(arguments *args, const char *word, const char *next)
{
    const option *found = find_option(args->command, word);
    const char *equals = strchr(word, '='), *value = equals ? equals + 1 : next;
    if (!found)
        complain("%s has no option %s; \"%s --help\" lists them",
                 *args->command->name ? args->command->name : program_name, word, name_of(args->command).text);
    else if (!found->value && equals)
        complain("--%s takes no value", found->name);
    else if (found->value && (!value || !*value || (!equals && strncmp(value, "--", 2) == 0)))
        complain("--%s needs a value: %s", found->name, found->value);
    else {
        args->settings[args->setting_count++] = (setting){found, found->value ? value : "true"};
        return found->value && !equals ? 2 : 1;
    }
    return 0;
}

/* `user` is the arguments, which own the copy. */
static bool add_operand(const char *word, void *user)
{
    arguments *args = user;
    const char **operands = realloc(args->operands, (args->operand_count + 2) * sizeof *operands);
    if (!operands)
        return false;
    args->operands = operands;
    char *copy = malloc(strlen(word) + 1);
    operands[args->operand_count] = copy ? memcpy(copy, word, strlen(word) + 1) : NULL;
    args->operand_count += copy != NULL;
    operands[args->operand_count] = NULL;
    return copy;
}

/* Windows' shells leave wildcards to the program. Expanding them everywhere lets one script serve every system. */
static bool add_operands(arguments *args, const char *word)
{
    size_t before = args->operand_count;
    bool is_pattern = strpbrk(word, "*?") && !gh_os_status_of(word, &(gh_os_status){0});
    if (is_pattern && !gh_wildcard_expand(word, add_operand, args))
        return false;
    return args->operand_count > before || add_operand(word, args);
}

static int parse_and_run(arguments *args, int count, char **words)
{
    const command *chosen = args->command;
    bool options_ended = false, understood = true;
    for (int i = 0, taken; i < count; i += taken) {
        taken = 1;
        if (options_ended || words[i][0] != '-' || !words[i][1] || (words[i][1] >= '0' && words[i][1] <= '9')) {
            if (!add_operands(args, words[i]))
                return complain("out of memory");
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
        } else if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            print_help(chosen);
            return EXIT_FINE;
        } else if (!(taken = take_option(args, words[i], i + 1 < count ? words[i + 1] : NULL))) {
            understood = false;
            taken = 1;
        }
    }
    if ((chosen->prepare && chosen->prepare(args) != EXIT_FINE) || !understood)
        return EXIT_BAD_INPUT;
    if (args->operand_count < chosen->fewest_operands)
        return complain("too few arguments; usage: %s %s", name_of(chosen).text, chosen->usage);
    if (args->operand_count > chosen->most_operands)
        return complain("unexpected argument \"%s\"; usage: %s %s", args->operands[chosen->most_operands],
                        name_of(chosen).text, chosen->usage);
    return chosen->run(args);
}

int run_command(const command *chosen, const char *program, int count, char **words)
{
    arguments args = {.command = chosen,
                      .program = program,
                      .operands = calloc(1, sizeof(const char *)),
                      .settings = calloc((size_t)count + 1, sizeof(setting))};
    int status = args.operands && args.settings ? parse_and_run(&args, count, words) : complain("out of memory");
    for (size_t i = 0; i < args.operand_count; i++)
        free((void *)(uintptr_t)args.operands[i]); /* NOLINT(performance-no-int-to-ptr): it only drops the const */
    free(args.operands);
    free(args.settings);
    return status;
}

const char *option_value(const arguments *args, const char *name)
{
    for (size_t i = args->setting_count; i-- > 0;)
        if (strcmp(args->settings[i].option->name, name) == 0)
            return args->settings[i].value;
    return NULL;
}

bool option_number(const arguments *args, const char *name, int lowest, int highest, int *out)
{
    const char *text = option_value(args, name);
    if (!text)
        return true;
    char *end;
    long value = strtol(text, &end, 10);
    if (*end || value < lowest || value > highest) {
        complain("--%s: is \"%s\"; expected a whole number from %d to %d", name, text, lowest, highest);
        return false;
    }
    *out = (int)value;
    return true;
}

bool option_real(const arguments *args, const char *name, double lowest, double highest, double *out)
{
    const char *text = option_value(args, name);
    if (!text)
        return true;
    char *end;
    *out = strtod(text, &end);
    if (!*end && *out >= lowest && *out <= highest)
        return true;
    complain("--%s: is \"%s\"; expected a number from %.10g to %.10g", name, text, lowest, highest);
    return false;
}

const char *split_setting(const setting *given, char key[LONGEST_KEY])
{
    bool by_key = strcmp(given->option->name, "set") == 0;
    const char *name = by_key ? given->value : given->option->name;
    size_t length = strcspn(name, "=");
    snprintf(key, LONGEST_KEY, "%.*s", (int)length, name);
    return !by_key ? given->value : name[length] ? name + length + 1 : "true";
}

const char *separator_after(const char *folder)
{
    return *gh_path_name(folder) ? "/" : "";
}

bool is_folder(const char *path)
{
    gh_os_status status;
    return gh_os_status_of(path, &status) && status.kind == GH_OS_FOLDER;
}

bool is_in_group(const option *found, const option *group)
{
    for (; group->name; group++)
        if (group == found)
            return true;
    return false;
}
