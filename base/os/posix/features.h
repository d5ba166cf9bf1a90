/* Include this first. Strict C11 hides POSIX, and each system hides its own additions, such as flock. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */
