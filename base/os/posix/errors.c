/* Not features.h, under which glibc has another strerror_r. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "base/os/errors.h"

#include <stdio.h>
#include <string.h>

gh_os_reason gh_os_reason_for(int number)
{
    gh_os_reason reason;
    if (strerror_r(number, reason.text, sizeof reason.text) != 0)
        snprintf(reason.text, sizeof reason.text, "error %d", number);
    return reason;
}
