#include "backends/faults/fault.h"

#include <string.h>

shader compile_stage(char *text, const char *stage)
{
    (void)stage;
    return (shader){text, strlen(text)};
}
