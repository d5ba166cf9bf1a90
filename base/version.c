#include <goldenhour/version.h>

const char *gh_version(void)
{
    return GH_VERSION;
}

int gh_arithmetic_revision(void)
{
    return GH_ARITHMETIC_REVISION;
}
