/* All that goes to standard error, and users' text for a terminal. */
#include "cli/cli.h"

#include "base/os/program.h"

#include <stdarg.h>
#include <string.h>

enum { BAR_WIDTH = 24, LABEL_WIDTH = 40 };

void print_plainly(FILE *to, const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool wide_control = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
        if (*c < ' ' || *c == 0x7f || wide_control)
            fputs("\xef\xbf\xbd", to);
        else
            fputc(*c, to);
        c += wide_control;
    }
}

int complain(const char *format, ...)
{
    clear_progress();
    fflush(stdout);
    char text[3 * LONGEST_PATH];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fprintf(stderr, "%s: ", program_name);
    print_plainly(stderr, text);
    fputc('\n', stderr);
    return EXIT_BAD_INPUT;
}

int report_error(const gh_error *err)
{
    if (err->line)
        return complain("%s:%d:%d: %s", err->file, err->line, err->column, err->message);
    return complain("%s%s%s", err->file, *err->file ? ": " : "", err->message);
}

int report_option_error(const char *name, const gh_error *err)
{
    return complain("--%s: %s%s%s", name, err->file, *err->file ? ": " : "", err->message);
}

int report_setting_error(const setting *given, const gh_error *err)
{
    char key[LONGEST_KEY];
    split_setting(given, key);
    return strcmp(given->option->name, "set") == 0 ? complain("--set %s: %s", key, err->message)
                                                   : report_option_error(key, err);
}

void show_progress(size_t done, size_t total, const char *label, void *user)
{
    (void)user;
    if (!gh_os_has_terminal() || total < 2)
        return;
    fflush(stdout);
    int filled = (int)(BAR_WIDTH * done / total);
    char shown[LABEL_WIDTH + 1];
    snprintf(shown, sizeof shown, "%s", label);
    fprintf(stderr, "\r\033[K[%-*.*s] %zu/%zu ", BAR_WIDTH, filled, "########################", done, total);
    print_plainly(stderr, shown);
    fflush(stderr);
}

void clear_progress(void)
{
    if (gh_os_has_terminal())
        fputs("\r\033[K", stderr);
    fflush(stderr);
}
