#include "golden/gallery/writer.h"

#include "base/number.h"

#include <string.h>

void gh_add_between(const gh_writer *self, const char *before, const char *text, const char *after)
{
    gh_buffer_text(self->out, before);
    self->escape(self->out, text);
    gh_buffer_text(self->out, after);
}

void gh_add_url_part(gh_buffer *out, const char *text)
{
    for (; *text; text++) {
        int folded = *text | 0x20;
        if (gh_is_digit(*text) || (folded >= 'a' && folded <= 'z') || strchr("-._", *text))
            gh_buffer_add(out, text, 1);
        else
            gh_buffer_format(out, "%%%02X", (unsigned char)*text);
    }
}

void gh_add_album_link(const gh_writer *self, const char *name, const char *extension)
{
    gh_buffer *out = self->out;
    gh_buffer_text(out, "images/");
    gh_add_url_part(out, self->album->name);
    gh_buffer_text(out, "/");
    gh_add_url_part(out, name);
    gh_buffer_text(out, extension);
}
