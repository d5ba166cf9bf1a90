#include "golden/set/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static gh_digest digest(const void *data, size_t size, uint64_t seed)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(data, size, seed);
    gh_digest out;
    snprintf(out.hex, sizeof out.hex, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return out;
}

gh_digest gh_digest_pixels(const gh_image *image)
{
    return digest(image->pixels, gh_image_pixel_count(image) * gh_image_pixel_size(image),
                  (uint64_t)image->width << 32 | (uint64_t)image->height);
}

gh_digest gh_digest_bytes(const void *data, size_t size)
{
    return digest(data, size, 0);
}

gh_digest gh_digest_text(const char *text)
{
    return digest(text, strlen(text), 0);
}

gh_digest gh_digest_after(gh_digest before, const char *text)
{
    return digest(text, strlen(text), XXH3_64bits(before.hex, GH_DIGEST_LENGTH));
}

bool gh_is_digest(const char *text, const char *suffix)
{
    return strspn(text, "0123456789abcdef") == GH_DIGEST_LENGTH && strcmp(text + GH_DIGEST_LENGTH, suffix) == 0;
}
