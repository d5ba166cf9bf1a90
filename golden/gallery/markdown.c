/* The gallery as one page of Markdown, for a wiki. */
#include "golden/gallery/writer.h"

enum { COLUMNS = 4 };

static void add_image(const gh_writer *self, const char *description, const char *name, const char *extension)
{
    gh_add_between(self, "![", description, "](");
    gh_add_album_link(self, name, extension);
    gh_buffer_text(self->out, ")");
}

static void add_rule(gh_buffer *out, size_t columns)
{
    gh_buffer_text(out, "\n|");
    for (size_t i = 0; i < columns; i++)
        gh_buffer_text(out, "---|");
}

static void add_numbers(const gh_writer *self, const gh_plates *plates)
{
    gh_buffer *out = self->out;
    gh_buffer_text(out, "\n\n<details><summary>Numbers and commands</summary>\n\n| Picture |");
    for (int i = 0; i < GH_FACTS; i++)
        gh_buffer_format(out, " %s |", gh_fact_names[i]);
    add_rule(out, GH_FACTS + 1);
    GH_EACH (plate, *plates) {
        gh_add_between(self, "\n| ", plate->title, " |");
        for (const gh_fact *fact = plate->facts; fact < plate->facts + GH_FACTS; fact++) {
            gh_add_between(self, " ", fact->text, "");
            gh_buffer_format(out, *fact->color ? ", `%s` |" : "%s |", fact->color);
        }
    }
    gh_buffer_text(out, "\n");
    /* Indented, since no text on one line can end such a block. */
    GH_EACH (plate, *plates) {
        gh_buffer_text(out, "\n    ");
        gh_escape_terminal(out, plate->command);
    }
    gh_buffer_text(out, "\n\n</details>\n");
}

/* A table for each row, whose header holds the labels. */
static void add_cards(const gh_writer *self, const gh_plates *plates)
{
    for (size_t first = 0; first < plates->count; first += COLUMNS) {
        const gh_plate *row = plates->items + first;
        size_t count = plates->count - first < COLUMNS ? plates->count - first : COLUMNS;
        gh_buffer_text(self->out, first ? "\n\n|" : "\n|");
        for (size_t i = 0; i < count; i++)
            gh_add_between(self, " ", row[i].label, " |");
        add_rule(self->out, count);
        gh_buffer_text(self->out, "\n|");
        for (size_t i = 0; i < count; i++) {
            add_image(self, row[i].title, row[i].name, self->gallery->extension);
            gh_buffer_text(self->out, "|");
        }
    }
    add_numbers(self, plates);
}

static void add_grid(const gh_writer *self)
{
    gh_buffer *out = self->out;
    gh_buffer_text(out, "\n### Times by weathers\n\nAll of these are also on one [contact sheet](");
    gh_add_album_link(self, GH_SHEET_NAME, self->gallery->extension);
    gh_buffer_text(out, ").\n\n| |");
    GH_EACH (time, self->gallery->times)
        gh_buffer_format(out, " %s%s%s |", time->label, *time->note ? ", " : "", time->note);
    add_rule(out, self->gallery->times.count + 1);
    const gh_plate *plate = self->album->grid.items;
    GH_EACH (weather, self->gallery->weathers) {
        gh_buffer_format(out, "\n| %s |", weather->label);
        for (size_t i = 0; i < self->gallery->times.count; i++, plate++) {
            add_image(self, plate->title, plate->name, self->gallery->extension);
            gh_buffer_text(out, "|");
        }
    }
    add_numbers(self, &self->album->grid);
}

static void add_album(const gh_writer *self)
{
    gh_buffer *out = self->out;
    const gh_album *album = self->album;
    gh_add_between(self, "\n## ", album->name, "\n\n");
    gh_add_between(self, "From ", album->path, ": ");
    gh_add_between(self, "", album->contents, ".\n");
    if (album->exports.count) {
        add_cards(self, &album->shots);
        return;
    }
    add_grid(self);

    gh_buffer_text(out, "\n### The day\n\n");
    for (int i = 0; i < GH_PLOTS; i++) {
        add_image(self, album->plots[i].title, album->plots[i].name, ".svg");
        gh_buffer_text(out, "\n");
    }
    add_cards(self, &album->hours);

    gh_plates layers = {0};
    GH_PUSH(out->arena, layers, album->whole);
    for (int left_out = 0; left_out < 2; left_out++)
        GH_EACH (layer, album->layers)
            if (layer->shows)
                GH_PUSH(out->arena, layers, left_out ? layer->left_out : layer->alone);
    gh_buffer_text(out, "\n### Layers\n");
    add_cards(self, &layers);

    gh_buffer_text(out, "\n### The scene's shots\n");
    add_cards(self, &album->shots);
}

void gh_write_gallery_markdown(const gh_gallery *gallery, const gh_albums *albums, gh_buffer *out)
{
    gh_add_between(&(gh_writer){out, gh_escape_markdown, gallery, NULL}, "# ", gallery->title, "\n");
    GH_EACH (album, *albums)
        add_album(&(gh_writer){out, gh_escape_markdown, gallery, album});
}
