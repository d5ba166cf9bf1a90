/* Builds a frame and draws it. test_architecture.py links it with no scene, clock or weather. */
#include <goldenhour/builder.h>
#include <stdio.h>

int main(void)
{
    gh_frame *frame = gh_frame_end(gh_frame_begin(&(gh_frame_desc){.width = 1, .height = 1, .background = {1}}), NULL);
    gh_renderer *renderer = gh_renderer_create(1, NULL, NULL);
    gh_image *image = gh_render_frame(renderer, frame, GH_PIXELS_8, NULL);
    printf("%d\n", *(unsigned char *)gh_image_pixels(image));
    gh_image_free(image);
    gh_renderer_free(renderer);
    gh_frame_free(frame);
}
