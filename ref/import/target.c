#include "ref/import/target.h"

void gh_read_target(gh_node holder, gh_target *target)
{
    gh_node size = gh_member(holder, "size"), samples = gh_member(holder, "samples");
    if (size.value && json_array_size(size.value) != 2)
        gh_node_fail(size, "expected [width, height]");
    target->width = (int)gh_read_whole(gh_element(size, 0), target->width, 1, GH_MAX_IMAGE_SIDE);
    target->height = (int)gh_read_whole(gh_element(size, 1), target->height, 1, GH_MAX_IMAGE_SIDE);
    double count = gh_read_number(samples, target->samples, -1e12, 1e12);
    if (gh_is_sample_count(count))
        target->samples = (int)count;
    else
        gh_node_fail(samples, "is %.10g; expected 1, 2, 4 or 8", count);
}
