/* A shell's patterns, since Windows has neither fnmatch nor a shell that expands them. */
#ifndef GH_OS_WILDCARDS_H
#define GH_OS_WILDCARDS_H

#include <stdbool.h>

/* '*' stands for any text, '?' for one character, and "[a-z]" or "[!a-z]" for one of a set. A backslash makes the next
 * character plain. */
bool gh_wildcard_match(const char *pattern, const char *text);

/* Calls `found` with each existing path that a pattern matches, in bytewise order within each folder. A wildcard
 * matches neither a separator nor the dot that begins a name. False if memory ran out, or `found` returned false. */
bool gh_wildcard_expand(const char *pattern, bool (*found)(const char *path, void *user), void *user);

#endif
