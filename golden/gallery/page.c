/* The gallery's index.html. All of its content is here, so it reads without its script too. */
#include "golden/gallery/writer.h"

#include "golden/report/template.h"

#include <goldenhour/version.h>

static const unsigned char html[] = {
#include "golden/gallery/page/index.html.inc"
};
static const unsigned char style[] = {
#include "golden/gallery/page/gallery.css.inc"
};
static const unsigned char script[] = {
#include "golden/gallery/page/gallery.js.inc"
};

/* As an id and as a link's fragment. No scene's name can give one of the page's own ids. */
static void add_anchor(const gh_writer *self, const char *part)
{
    gh_buffer_text(self->out, "/");
    gh_add_url_part(self->out, self->album->name);
    gh_buffer_text(self->out, *part ? "/" : "");
    gh_add_url_part(self->out, part);
}

static void add_link(const gh_writer *self, const char *before, const char *name, const char *after)
{
    gh_buffer_text(self->out, before);
    gh_add_album_link(self, name, self->gallery->extension);
    gh_buffer_text(self->out, after);
}

static void add_image(const gh_writer *self, const gh_plate *plate, const char *description)
{
    add_link(self, "<img loading=\"lazy\" src=\"", plate->file, "\"");
    gh_buffer_format(self->out, " width=\"%d\" height=\"%d\" style=\"background: %s\"", plate->width, plate->height,
                     plate->sky_color);
    gh_add_between(self, " alt=\"", description, "\">");
}

static void add_figure(const gh_writer *self, const gh_plate *plate)
{
    gh_buffer *out = self->out;
    gh_buffer_text(out, "<figure id=\"");
    add_anchor(self, plate->name);
    if (plate->time)
        gh_buffer_format(out, "\" data-time=\"%s", plate->time);
    add_link(self, "\"><a href=\"", plate->file, "\">");
    add_image(self, plate, plate->title);
    gh_add_between(self, "</a><figcaption><bdi>", plate->label, "</bdi></figcaption>\n");
    gh_buffer_text(out, "<details><summary>Numbers</summary><dl>");
    for (int i = 0; i < GH_FACTS; i++) {
        const char *color = plate->facts[i].color;
        if (!*plate->facts[i].text)
            continue;
        gh_buffer_format(out, "<dt>%s</dt>", gh_fact_names[i]);
        gh_add_between(self, "<dd>", plate->facts[i].text, "");
        if (*color)
            gh_buffer_format(out, " <span class=\"swatch\" style=\"--color: %s\">%s</span>", color, color);
        gh_buffer_text(out, "</dd>");
    }
    gh_add_between(self, "</dl><code>", plate->command, "</code></details></figure>\n");
}

static void begin_section(const gh_writer *self, const char *name, const char *title)
{
    gh_buffer_format(self->out, "<section class=\"%s\" id=\"", name);
    add_anchor(self, name);
    gh_buffer_format(self->out, "\">\n<h3>%s</h3>\n", title);
}

static void add_cards(const gh_writer *self, const gh_plates *plates)
{
    gh_buffer_text(self->out, "<div class=\"cards\">\n");
    GH_EACH (plate, *plates)
        add_figure(self, plate);
    gh_buffer_text(self->out, "</div>\n");
}

/* The script knows a weather by this name, which is empty for one that the grid lacks. */
static const char *weather_name(const gh_album *album)
{
    return album->weather ? album->weather->name : "";
}

static void add_weather_buttons(const gh_writer *self)
{
    if (!self->album->in_weathers.count)
        return;
    gh_buffer_text(self->out, "<div class=\"controls weathers\" role=\"group\" aria-label=\"Weather\">");
    if (!self->album->weather)
        gh_buffer_text(self->out, "<button value=\"\">as given</button>");
    GH_EACH (weather, self->gallery->weathers)
        gh_buffer_format(self->out, "<button value=\"%s\">%s</button>", weather->name, weather->label);
    gh_buffer_text(self->out, "</div>\n");
}

/* Writes a part of the album for its own weather, and again for each other. */
static void add_in_each_weather(const gh_writer *self, void (*add_part)(const gh_writer *))
{
    for (size_t i = 0; i <= self->album->in_weathers.count; i++) {
        gh_writer part = *self;
        part.album = i ? &self->album->in_weathers.items[i - 1] : self->album;
        gh_buffer_format(self->out, "<div class=\"in-weather\" data-weather=\"%s\">", weather_name(part.album));
        if (i)
            gh_buffer_format(self->out, "<h4>Weather: %s</h4>\n", part.album->weather->label);
        add_part(&part);
        gh_buffer_text(self->out, "</div>\n");
    }
}

static void add_hours(const gh_writer *self)
{
    gh_buffer_text(self->out, "<div class=\"plots\">\n");
    for (int i = 0; i < GH_PLOTS; i++)
        gh_buffer_text(self->out, self->album->plots[i].svg);
    gh_buffer_text(self->out, "</div>\n");
    add_cards(self, &self->album->hours);
}

static void add_day(const gh_writer *self)
{
    begin_section(self, "day", "The day");
    gh_buffer_format(self->out,
                     "<div class=\"controls\"><button class=\"play\" title=\"Play the day (p)\">Play</button>"
                     "<output></output><input type=\"range\" aria-label=\"Time of day\" min=\"0\" max=\"%d\" "
                     "data-time=\"%s\"></div>\n",
                     GH_DAY_MINUTES, self->album->hours.items[self->album->first_hour].time);
    add_weather_buttons(self);
    add_in_each_weather(self, add_hours);
    gh_buffer_text(self->out, "</section>\n");
}

static void add_heading(gh_buffer *out, const char *scope, const gh_grid_heading *heading)
{
    gh_buffer_format(out, "<th scope=\"%s\">%s <small>%s</small></th>", scope, heading->label, heading->note);
}

static void add_grid(const gh_writer *self)
{
    gh_buffer *out = self->out;
    begin_section(self, "grid", "Times by weathers");
    add_link(
        self,
        "<p class=\"quiet\">Choose a picture for its numbers and its command. All of these are also on one <a href=\"",
        GH_SHEET_NAME, "\">contact sheet</a>.</p>\n<div class=\"wide\"><table><thead><tr><td></td>");
    GH_EACH (time, self->gallery->times)
        add_heading(out, "col", time);
    gh_buffer_text(out, "</tr></thead><tbody>\n");
    const gh_plate *plate = self->album->grid.items;
    GH_EACH (weather, self->gallery->weathers) {
        gh_buffer_format(out, "<tr data-weather=\"%s\">", weather->name);
        add_heading(out, "row", weather);
        for (size_t i = 0; i < self->gallery->times.count; i++) {
            gh_buffer_text(out, "<td>");
            add_figure(self, plate++);
            gh_buffer_text(out, "</td>");
        }
        gh_buffer_text(out, "</tr>\n");
    }
    gh_buffer_text(out, "</tbody></table></div>\n</section>\n");
}

static void add_layer_cards(const gh_writer *self)
{
    gh_buffer *out = self->out;
    gh_buffer_format(out, "<p class=\"quiet\">At %s, each layer alone, and the picture without it.",
                     self->gallery->time.label);
    bool any_absent = false;
    GH_EACH (layer, self->album->layers) {
        if (!layer->shows)
            gh_buffer_format(out, "%s%s", any_absent ? ", " : " Not in this picture: ", gh_layer_names[layer->layer]);
        any_absent |= !layer->shows;
    }
    gh_buffer_format(out, "%s</p>\n<div class=\"cards\">\n", any_absent ? "." : "");
    add_figure(self, &self->album->whole);
    GH_EACH (layer, self->album->layers) {
        for (int left_out = 0; left_out < 2 && layer->shows; left_out++) {
            gh_buffer_format(out, "<div data-way=\"%s\">", left_out ? "left-out" : "alone");
            add_figure(self, left_out ? &layer->left_out : &layer->alone);
            gh_buffer_text(out, "</div>");
        }
    }
    gh_buffer_text(out, "</div>\n");
}

static void add_layers(const gh_writer *self)
{
    begin_section(self, "layers", "Layers");
    add_weather_buttons(self);
    gh_buffer_text(self->out,
                   "<div class=\"controls ways\" role=\"group\" aria-label=\"How to show the layers\">"
                   "<button value=\"alone\">Alone</button><button value=\"left-out\">Left out</button></div>\n");
    add_in_each_weather(self, add_layer_cards);
    gh_buffer_text(self->out, "</section>\n");
}

static void add_album(const gh_writer *self)
{
    gh_buffer_text(self->out, "<article id=\"");
    add_anchor(self, "");
    gh_add_between(self, "\">\n<hgroup><h2><bdi>", self->album->name, "</bdi></h2>");
    gh_add_between(self, "<p class=\"quiet\"><bdi>", self->album->path, "</bdi>: ");
    gh_add_between(self, "", self->album->contents, "</p></hgroup>\n");
    if (!self->album->exports.count) {
        add_day(self);
        add_grid(self);
        add_layers(self);
    }
    begin_section(self, "shots", self->album->exports.count ? "The exports" : "The scene's shots");
    add_cards(self, &self->album->shots);
    gh_buffer_text(self->out, "</section>\n</article>\n");
}

static void add_contents(const gh_writer *self)
{
    static const char *const sections[][2] = {
        {"day", "The day"}, {"grid", "Times by weathers"}, {"layers", "Layers"}, {"shots", "Shots"}};
    gh_buffer_text(self->out, "<li><a href=\"#");
    add_anchor(self, "");
    gh_buffer_text(self->out, "\">");
    bool only_shots = self->album->exports.count;
    add_image(self, only_shots ? self->album->shots.items : &self->album->hours.items[self->album->first_hour], "");
    gh_add_between(self, "<bdi>", self->album->name, "</bdi></a><ol>");
    for (size_t i = only_shots ? GH_COUNT(sections) - 1 : 0; i < GH_COUNT(sections); i++) {
        gh_buffer_text(self->out, "<li><a href=\"#");
        add_anchor(self, sections[i][0]);
        gh_buffer_format(self->out, "\">%s</a></li>", sections[i][1]);
    }
    gh_buffer_text(self->out, "</ol></li>\n");
}

void gh_write_gallery_page(const gh_gallery *gallery, const gh_albums *albums, gh_buffer *out)
{
    gh_buffer title = {.arena = out->arena}, contents = title, articles = title;
    gh_escape_xml(&title, gallery->title);
    GH_EACH (album, *albums) {
        add_contents(&(gh_writer){&contents, gh_escape_xml, gallery, album});
        add_album(&(gh_writer){&articles, gh_escape_xml, gallery, album});
    }
    const void *const texts[] = {gh_buffer_string(&title),
                                 gh_page_style,
                                 style,
                                 gh_buffer_string(&title),
                                 GH_VERSION,
                                 gh_buffer_string(&contents),
                                 gh_buffer_string(&articles),
                                 gh_page_shared_script,
                                 script};
    gh_fill_template(out, html, texts, GH_COUNT(texts));
}
