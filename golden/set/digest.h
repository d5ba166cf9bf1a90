/* 128-bit XXH3 hashes, as 32 hexadecimal digits. */
#ifndef GH_GOLDEN_DIGEST_H
#define GH_GOLDEN_DIGEST_H

#include "image/image.h"

enum { GH_DIGEST_LENGTH = 32 };

typedef struct {
    char hex[GH_DIGEST_LENGTH + 1];
} gh_digest;

/* Of the samples and the size, and so the same however a file stores them. */
gh_digest gh_digest_pixels(const gh_image *image);

gh_digest gh_digest_bytes(const void *data, size_t size);
gh_digest gh_digest_text(const char *text);

/* The digest of a sequence: start from zero and fold in each text. */
gh_digest gh_digest_after(gh_digest before, const char *text);

/* Whether the text is a digest followed by just this suffix. */
bool gh_is_digest(const char *text, const char *suffix);

#endif
