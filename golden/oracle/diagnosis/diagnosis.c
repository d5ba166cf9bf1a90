#include "golden/oracle/diagnosis/diagnosis.h"

bool gh_diagnose(gh_diagnosis *out, const gh_case *the_case, const gh_ruling *ruling, gh_error *err)
{
    (void)the_case, (void)err;
    *out = (gh_diagnosis){.count = 1};
    if (!gh_recognise(&ruling->comparison, out->causes))
        out->causes[0] = (gh_cause){"unknown", "no hypothesis explains it"};
    return true;
}
