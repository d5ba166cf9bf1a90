#include "image/webp.h"

#include "optional.h"

#if GH_HAS_WEBP
#include <webp/decode.h>

gh_image *gh_webp_decode(gh_bytes file, gh_error *err)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data, file.size, &features) != VP8_STATUS_OK) {
        gh_fail(err, "is a damaged WebP image: its header cannot be read");
        return NULL;
    }
    if (features.has_animation) {
        gh_fail(err, "is an animated WebP image; expected a still one, or an animated PNG");
        return NULL;
    }
    gh_image *image = gh_image_allocate(features.width, features.height, GH_PIXELS_8, err);
    if (!image ||
        WebPDecodeRGBAInto(file.data, file.size, image->pixels, 4 * gh_image_pixel_count(image), 4 * image->width))
        return image;
    gh_fail(err, "is a damaged WebP image: its pixels are cut off or cannot be decoded");
    gh_image_free(image);
    return NULL;
}
#else
gh_image *gh_webp_decode(gh_bytes file, gh_error *err)
{
    (void)file;
    gh_fail(err, "is a WebP image, and this goldenhour was built without libwebp; install libwebp-dev and build it "
                 "again, or save the image as PNG");
    return NULL;
}
#endif
