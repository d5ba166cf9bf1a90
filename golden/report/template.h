/* What the report's page and the gallery's share. */
#ifndef GH_GOLDEN_REPORT_TEMPLATE_H
#define GH_GOLDEN_REPORT_TEMPLATE_H

#include "base/buffer.h"

extern const unsigned char gh_page_style[], gh_page_shared_script[];

/* Copies the template, with each text in place of the next {{slot}}. The texts are not searched for slots. */
void gh_fill_template(gh_buffer *out, const unsigned char *html, const void *const *texts, size_t count);

#endif
