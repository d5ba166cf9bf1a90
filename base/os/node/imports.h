/* The functions of library.js. One that fails returns minus an errno. Text comes back as an address from malloc. */
#ifndef GH_OS_NODE_IMPORTS_H
#define GH_OS_NODE_IMPORTS_H

#include "base/os/files.h"

/* Of the path, or of the descriptor if the path is NULL. It fills in the numbers, and returns the kind. */
int gh_node_status(const char *path, int descriptor, gh_os_status *out);
int gh_node_is_link(const char *path);
int gh_node_open(const char *path, gh_os_access access);
int gh_node_open_locked(const char *path, bool shared, bool created);
int gh_node_close(int descriptor);
/* A negative offset means the file's own position. */
int gh_node_read(int descriptor, double offset, void *data, size_t size);
int gh_node_write(int descriptor, const void *data, size_t size);
int gh_node_sync(int descriptor);
int gh_node_rename(const char *from, const char *to);
int gh_node_remove(const char *path);
int gh_node_make_folder(const char *path);
int gh_node_remove_folder(const char *path);
int gh_node_make_unique_folder(char *path);
intptr_t gh_node_list(const char *folder);
intptr_t gh_node_real_path(const char *path);
intptr_t gh_node_temporary_folder(void);

bool gh_node_is_windows(void);
int gh_node_processors(void);
int gh_node_process_number(void);
intptr_t gh_node_environment(const char *name);
bool gh_node_is_terminal(int descriptor);
void gh_node_exit(int status);

typedef struct {
    enum { GH_NODE_RUNNING, GH_NODE_NOT_STARTED, GH_NODE_EXITED, GH_NODE_SIGNALLED, GH_NODE_TIMED_OUT } how;
    int number; /* an errno, an exit status or a signal */
} gh_node_outcome;

/* On Windows it takes the whole line, and elsewhere the words after the program. The other is NULL. */
int gh_node_spawn(const char *program, const char *const *words, const char *line, const char *log, double seconds,
                  gh_node_outcome *outcome);
void gh_node_await(gh_node_outcome *outcome);

static inline bool gh_node_succeeded(intptr_t result)
{
    if (result < 0)
        errno = (int)-result;
    return result >= 0;
}

static inline char *gh_node_text(intptr_t result)
{
    return gh_node_succeeded(result) ? (char *)result : NULL; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
