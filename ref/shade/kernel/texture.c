/* A batch's texels, exactly. */
#include "ref/shade/kernel/fragments.h"

_Static_assert(sizeof(gh_texel_values) == sizeof(gh_texels), "a real is one vector");

void STAGE(gh_read_texture)(const gh_tile_work *work, const gh_texture *texture, gh_texel_values *out)
{
    int degree = gh_is_anisotropic(work, texture) ? work->job->frame->conventions.anisotropy : 1;
    if (degree > 1)
        KERNEL(gh_sample_anisotropic)(texture, &work->batch.lookups, work->batch.count, degree, (gh_texels *)out);
    else
        KERNEL(gh_sample)(texture, &work->batch.lookups, work->batch.count, (gh_texels *)out);
}
