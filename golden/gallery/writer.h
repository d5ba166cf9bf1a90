/* What the gallery's page and its Markdown are both written with. */
#ifndef GH_GOLDEN_GALLERY_WRITER_H
#define GH_GOLDEN_GALLERY_WRITER_H

#include "golden/gallery/gallery.h"
#include "golden/report/escape.h"

typedef struct {
    gh_buffer *out;
    void (*escape)(gh_buffer *out, const char *text);
    const gh_gallery *gallery;
    const gh_album *album;
} gh_writer;

/* A user's text between two pieces of markup. */
void gh_add_between(const gh_writer *self, const char *before, const char *text, const char *after);

/* Percent-encoded, so that they need no other escaping in HTML or Markdown. */
void gh_add_url_part(gh_buffer *out, const char *text);
void gh_add_album_link(const gh_writer *self, const char *name, const char *extension);

#endif
