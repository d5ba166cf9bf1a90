/* The report's index.html: the files of golden/report/page/ and the results, in one piece. */
#include "golden/report/results.h"
#include "golden/report/template.h"

#include <string.h>

/* The Makefile turns each file into a list of bytes that ends in 0. */
static const unsigned char html[] = {
#include "golden/report/page/index.html.inc"
};
static const unsigned char style[] = {
#include "golden/report/page/report.css.inc"
};
static const unsigned char pack_script[] = {
#include "golden/report/page/pack.js.inc"
};
static const unsigned char pictures_script[] = {
#include "golden/report/page/pictures.js.inc"
};
static const unsigned char loupe_script[] = {
#include "golden/report/page/loupe.js.inc"
};
static const unsigned char viewer_script[] = {
#include "golden/report/page/viewer.js.inc"
};
static const unsigned char approval_script[] = {
#include "golden/report/page/approval.js.inc"
};
static const unsigned char report_script[] = {
#include "golden/report/page/report.js.inc"
};

/* With no '<' left in it, no name can end the script element. */
static void add_results(const gh_results *results, gh_buffer *out)
{
    gh_arena scratch = {0};
    gh_buffer json = {.arena = &scratch};
    gh_write_json(results, &json);
    for (const char *c = gh_buffer_string(&json); *c;) {
        size_t plain = strcspn(c, "<>&");
        gh_buffer_add(out, c, plain);
        c += plain;
        if (*c)
            gh_buffer_format(out, "\\u%04x", (unsigned)*c++);
    }
    gh_scratch_free(&scratch, out->arena);
}

void gh_write_page(const gh_results *results, gh_buffer *out)
{
    gh_buffer json = {.arena = out->arena};
    add_results(results, &json);
    const void *const texts[] = {
        gh_page_style,   style,        gh_buffer_string(&json), gh_page_shared_script, pack_script,
        pictures_script, loupe_script, viewer_script,           approval_script,       report_script};
    gh_fill_template(out, html, texts, GH_COUNT(texts));
}
