#include "golden/report/template.h"

#include <string.h>

/* The Makefile turns each file into a list of bytes that ends in 0. */
const unsigned char gh_page_style[] = {
#include "golden/report/page/style.css.inc"
};
const unsigned char gh_page_shared_script[] = {
#include "golden/report/page/shared.js.inc"
};

void gh_fill_template(gh_buffer *out, const unsigned char *html, const void *const *texts, size_t count)
{
    const char *rest = (const char *)html;
    for (size_t i = 0; i < count; i++) {
        const char *slot = strstr(rest, "{{");
        gh_buffer_add(out, rest, (size_t)(slot - rest));
        gh_buffer_text(out, texts[i]);
        rest = strstr(slot, "}}") + 2;
    }
    gh_buffer_text(out, rest);
}
