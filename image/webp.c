#include "image/webp.h"

#include "optional.h"

bool gh_has_webp(void)
{
    return GH_HAS_WEBP;
}

#if GH_HAS_WEBP
#include <webp/decode.h>
#include <webp/encode.h>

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

static int on_write(const uint8_t *data, size_t size, const WebPPicture *picture)
{
    gh_buffer *out = picture->custom_ptr;
    gh_buffer_add(out, data, size);
    return !out->arena->exhausted;
}

bool gh_webp_encode(const gh_image *image, gh_buffer *out, gh_error *err)
{
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION)
        return gh_fail(err, "WebP holds at most %d pixels a side; choose PNG", WEBP_MAX_DIMENSION);
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return gh_fail(err, "libwebp is not the version that goldenhour was built with");
    config.lossless = config.exact = 1;
    /* The next efforts up save 2 % for half as much time again. */
    config.method = 2;
    config.quality = 50;
    picture.use_argb = 1;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = on_write;
    picture.custom_ptr = out;
    bool done = WebPPictureImportRGBA(&picture, image->pixels, 4 * image->width) && WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return done || gh_fail_memory(err);
}
#else
gh_image *gh_webp_decode(gh_bytes file, gh_error *err)
{
    (void)file;
    gh_fail(err, "is a WebP image, and this goldenhour was built without libwebp; install libwebp-dev and build it "
                 "again, or save the image as PNG");
    return NULL;
}

bool gh_webp_encode(const gh_image *image, gh_buffer *out, gh_error *err)
{
    (void)image;
    (void)out;
    return gh_fail(err, "this goldenhour was built without libwebp, so it cannot write WebP; choose PNG");
}
#endif
