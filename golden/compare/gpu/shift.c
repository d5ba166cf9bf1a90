/* Finds whether much of the picture has moved, by a vote among its squares. */
#include "golden/compare/gpu/gpu.h"
#include "golden/compare/gpu/limits.h"

/* The squares that can show movement along one axis. */
typedef struct {
    size_t squares, moved, oblique; /* the last are among the moved */
    int lines;       /* the columns of squares for the first axis, or the rows for the second, that have a moved one */
    size_t forwards; /* of the moved squares, those that went right or down */
} tally;

static tally tally_of(const gh_gpu *self, int axis)
{
    tally found = {0};
    int lines = axis ? self->motion_rows : self->motion_columns,
        length = axis ? self->motion_columns : self->motion_rows;
    for (int line = 0; line < lines; line++) {
        size_t before = found.moved;
        for (int i = 0; i < length; i++) {
            gh_gpu_motion motion = self->motions[axis ? line * length + i : i * lines + line];
            if (!motion.known[axis])
                continue;
            found.squares++;
            bool moved = fabsf(motion.pixels[axis]) > GH_GPU_MOVED_PIXELS;
            found.moved += moved;
            found.oblique += moved && motion.oblique;
            found.forwards += moved && motion.pixels[axis] > 0;
        }
        found.lines += found.moved > before;
    }
    return found;
}

void gh_gpu_judge_shift(gh_gpu *self)
{
    gh_shift *shift = &self->comparison->shift;
    for (int axis = 0; axis < 2; axis++) {
        tally found = tally_of(self, axis);
        bool widespread = found.lines >= GH_GPU_MOVED_LINES || found.oblique >= GH_GPU_MOVED_OBLIQUE;
        bool shifted = widespread && (double)found.moved > GH_GPU_MOVED_SHARE * (double)found.squares;
        if (!shifted)
            continue;
        /* A zoom or a turn moves its squares both ways, and is no offset. */
        size_t most = found.squares * 3 / 4;
        *(axis ? &shift->down : &shift->right) = (found.forwards > most) - (found.moved - found.forwards > most);
        if (found.moved < shift->moved)
            continue;
        shift->squares = found.squares;
        shift->moved = found.moved;
    }
}
