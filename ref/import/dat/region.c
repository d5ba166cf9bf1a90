/* The Region record: the calendar's parameters, and the day groups with their objects and keyframes. */
#include "ref/import/dat/importer.h"

#include "base/json_write.h"
#include "base/number.h"
#include "ref/import/model/limits.h"
#include "ref/world/parameters.h"

enum { REGION = 0x13000000, LAND_SIZE = 1056, HAS_SKY = 0x10, MOST_GROUPS = 1000 };
enum { OVER_LAND = 1, HIDES_IN_FOG = 2, WEATHER = 4, FOLLOWS_HEIGHT = 8 };

#define WEATHER_DROP 120

typedef struct {
    double begin, end, begin_angle, end_angle, scroll[2];
    uint32_t id, properties;
} sky_object;

typedef struct {
    bool listed;
    uint32_t id;
    double heading, transparency, luminosity, max_brightness;
} replacement;

/* Every digit is written, since the clock multiplies any error in these. */
static void write_parameter(gh_importer *self, gh_buffer *out, const char *name, double value)
{
    gh_world_parameters tried = gh_default_parameters;
    gh_error cause;
    if (!gh_parameters_set(&tried, name, value, &cause)) {
        gh_warn(&self->assets, self->dat.path, "its %s is left out: %s", name, cause.message);
        return;
    }
    gh_buffer_format(out, "%s\"%s\": %s", out->bytes.count ? ", " : "", name,
                     gh_number_spelled(value, DBL_DECIMAL_DIG).text);
}

static void read_calendar(gh_importer *self, gh_record *record, gh_buffer *parameters)
{
    write_parameter(self, parameters, "zero_time", gh_record_f64(record));
    write_parameter(self, parameters, "zero_year", gh_record_u32(record));
    write_parameter(self, parameters, "day_length", gh_record_f32(record));
    uint32_t days = gh_record_u32(record);
    write_parameter(self, parameters, "days_per_month", gh_max(floor(days / 12.0), 1));
    if (days % 12)
        write_parameter(self, parameters, "days_per_year", days);
    gh_record_text(record, &self->arena);
    /* The hours, the weekdays and the seasons: each has some numbers and then a name. */
    static const size_t numbers[] = {8, 0, 4};
    for (size_t list = 0; list < GH_COUNT(numbers); list++) {
        for (size_t left = gh_record_count(record, numbers[list] + 2); left > 0; left--) {
            gh_arena scratch = {0};
            gh_record_bytes(record, numbers[list]);
            gh_record_text(record, &scratch);
            gh_arena_free(&scratch);
        }
    }
}

/* A window that reaches outside the day is cut to it, with its arc. */
static void keep_within_day(sky_object *o)
{
    double begin = gh_clamp(o->begin, 0, 1), end = gh_clamp(o->end, 0, 1), from = o->begin_angle, to = o->end_angle;
    if (begin == o->begin && end == o->end)
        return;
    if (begin < end) {
        o->begin_angle = gh_mix(from, to, (begin - o->begin) / (o->end - o->begin));
        o->end_angle = gh_mix(from, to, (end - o->begin) / (o->end - o->begin));
    }
    bool never = o->begin != o->end && begin >= end;
    o->begin = never ? 1 : begin;
    o->end = never ? 0 : end;
}

static sky_object read_object(gh_record *record)
{
    sky_object o;
    double *const numbers[] = {&o.begin, &o.end, &o.begin_angle, &o.end_angle, &o.scroll[0], &o.scroll[1]};
    for (size_t i = 0; i < GH_COUNT(numbers); i++)
        *numbers[i] = gh_record_f32(record);
    o.id = gh_record_u32(record);
    gh_record_u32(record); /* the client plays a Setup's own script, and never this one */
    o.properties = gh_record_u32(record);
    keep_within_day(&o);
    return o;
}

static const gh_dat_mesh *mesh_for(gh_importer *self, const sky_object *object, uint32_t id)
{
    return gh_import_mesh(self, id, (object->properties & (WEATHER | FOLLOWS_HEIGHT)) == WEATHER ? WEATHER_DROP : 0);
}

static void write_unless_zero(gh_buffer *out, const char *before, double value)
{
    if (value != 0)
        gh_write_number(out, before, value);
}

static void write_object(gh_buffer *out, const sky_object *o, const gh_dat_mesh *mesh, const char *emitter)
{
    gh_buffer_format(out, "%s\n          {\"name\": \"0x%08X\", \"mesh\": %s", out->bytes.count ? "," : "", o->id,
                     mesh->json);
    write_unless_zero(out, ", \"begin\": ", o->begin);
    write_unless_zero(out, ", \"end\": ", o->end);
    write_unless_zero(out, ", \"begin_angle\": ", o->begin_angle);
    write_unless_zero(out, ", \"end_angle\": ", o->end_angle);
    if (o->scroll[0] != 0 || o->scroll[1] != 0) {
        gh_write_number(out, ", \"scroll\": [", gh_clamp(o->scroll[0], -1e6, 1e6));
        gh_write_number(out, ", ", gh_clamp(o->scroll[1], -1e6, 1e6));
        gh_buffer_text(out, "]");
    }
    if (o->properties & HIDES_IN_FOG)
        gh_buffer_text(out, ", \"hides_in_fog\": true");
    if (o->properties & (OVER_LAND | WEATHER))
        gh_buffer_text(out, ", \"weather\": true");
    if (o->properties & WEATHER)
        gh_buffer_text(out, o->properties & FOLLOWS_HEIGHT ? ", \"follows_camera\": true" : ", \"keeps_height\": true");
    gh_buffer_format(out, "%s%s}", emitter ? ", \"emitter\": " : "", emitter ? emitter : "");
}

/* An object has one emitter, so any more go on empty objects after the rest, whose numbers stay as they are. */
static void write_objects(gh_importer *self, gh_buffer *out, const sky_object *objects, size_t count)
{
    gh_buffer own = {.arena = &self->arena}, extra = own;
    for (size_t i = 0, total = count; i < count && gh_import_is_sound(self); i++) {
        const gh_dat_mesh *mesh = mesh_for(self, &objects[i], objects[i].id);
        gh_dat_emitters emitters = gh_import_emitters(self, mesh->script);
        write_object(&own, &objects[i], mesh, emitters.count ? emitters.items[0] : NULL);
        for (size_t k = 1; k < emitters.count && total++ < GH_MOST_SKY_ITEMS; k++)
            write_object(&extra, &objects[i], gh_import_mesh(self, 0, 0), emitters.items[k]);
    }
    gh_buffer_format(out, ",\n        \"objects\": [%s%s%s\n        ]", gh_buffer_string(&own),
                     extra.bytes.count ? "," : "", gh_buffer_string(&extra));
}

static void write_light(gh_buffer *out, gh_record *record, double brightness)
{
    gh_buffer_format(out, "\"color\": \"#%06x\"", gh_record_u32(record) & 0xffffff);
    gh_write_number(out, ", \"brightness\": ", gh_clamp(brightness, 0, 1e9));
}

static void write_lighting(gh_buffer *out, gh_record *record)
{
    double brightness = gh_record_f32(record);
    gh_write_number(out, ", \"sun\": {\"heading\": ", gh_record_f32(record));
    gh_write_number(out, ", \"pitch\": ", gh_record_f32(record));
    gh_buffer_text(out, ", ");
    write_light(out, record, brightness);
    gh_buffer_text(out, "}, \"ambient\": {");
    write_light(out, record, gh_record_f32(record));
    double start = gh_clamp(gh_record_f32(record), -1e9, 1e9), end = gh_record_f32(record);
    uint32_t color = gh_record_u32(record) & 0xffffff;
    gh_buffer_format(out, "}, \"fog\": {\"mode\": \"%s\"", gh_record_u32(record) ? "linear" : "none");
    gh_write_number(out, ", \"start\": ", start);
    gh_write_number(out, ", \"end\": ", gh_max(end, start + 1e-3 + fabs(start) * 1e-5));
    gh_buffer_format(out, ", \"color\": \"#%06x\"}", color);
}

/* Where one object is listed twice, what the later entry sets wins. */
static void read_replacement(gh_importer *self, gh_record *record, replacement *by_object, size_t count)
{
    size_t index = gh_record_u32(record);
    replacement unused = {0}, *to = index < count ? &by_object[index] : &unused;
    if (index >= count)
        gh_warn(&self->assets, self->dat.path, "a keyframe changes an object that its group lacks");
    uint32_t id = gh_record_u32(record);
    double heading = gh_record_f32(record), transparency = gh_record_f32(record) / 100.0;
    double luminosity = gh_record_f32(record) / 100.0, max_brightness = gh_record_f32(record) / 100.0;
    *to = (replacement){.listed = true,
                        .id = id ? id : to->id,
                        .heading = heading != 0 ? heading : to->heading,
                        .transparency = transparency >= 0 || !to->listed ? transparency : to->transparency,
                        .luminosity = luminosity > 0 ? luminosity : to->luminosity,
                        .max_brightness = max_brightness > 0 ? max_brightness : to->max_brightness};
}

static void write_replacements(gh_importer *self, gh_buffer *out, gh_record *record, const sky_object *objects,
                               size_t count)
{
    gh_arena scratch = {0};
    size_t listed = gh_record_count(record, 24), written = 0;
    replacement *by_object = listed ? GH_NEW(&scratch, replacement, count) : NULL;
    for (size_t i = 0; by_object && i < listed; i++)
        read_replacement(self, record, by_object, count);
    for (size_t i = 0; by_object && i < count; i++) {
        const replacement *r = &by_object[i];
        if (!r->listed)
            continue;
        gh_buffer_format(out, "%s{\"object\": %zu", written++ ? ", " : ",\n           \"replace\": [", i);
        if (r->id)
            gh_buffer_format(out, ", \"mesh\": %s", mesh_for(self, &objects[i], r->id)->json);
        write_unless_zero(out, ", \"heading\": ", r->heading);
        if (r->transparency >= 0)
            gh_write_number(out, ", \"transparency\": ", gh_min(r->transparency, 1));
        write_unless_zero(out, ", \"luminosity\": ", gh_min(r->luminosity, 1e9));
        write_unless_zero(out, ", \"max_brightness\": ", gh_min(r->max_brightness, 1));
        gh_buffer_text(out, "}");
    }
    gh_buffer_text(out, written ? "]" : "");
    gh_scratch_free(&scratch, &self->arena);
}

static size_t count_within(gh_record *record, size_t item_size, size_t most, const char *what)
{
    size_t count = gh_record_count(record, item_size);
    if (count > most)
        gh_record_fail(record, "is past the limit of %zu %s", most, what);
    return count > most ? 0 : count;
}

static void write_group(gh_importer *self, gh_buffer *out, gh_record *record)
{
    gh_write_number(out, "\n      {\n        \"weight\": ", gh_clamp(gh_record_f32(record), 0, 1e9));
    json_t *name = gh_json_string(gh_record_text(record, &self->arena));
    gh_buffer_text(out, ",\n        \"name\": ");
    gh_json_add_line(out, name);
    json_decref(name);
    size_t count = count_within(record, 36, GH_MOST_SKY_ITEMS, "objects in a day group");
    sky_object *objects = GH_NEW(&self->arena, sky_object, count);
    if (!objects)
        return;
    for (size_t i = 0; i < count; i++)
        objects[i] = read_object(record);
    write_objects(self, out, objects, count);
    size_t keyframes = count_within(record, 48, GH_MOST_SKY_ITEMS, "keyframes in a day group");
    for (size_t i = 0; i < keyframes && gh_import_is_sound(self); i++) {
        gh_buffer_text(out, i ? "," : ",\n        \"keyframes\": [");
        gh_write_number(out, "\n          {\"begin\": ", gh_clamp(gh_record_f32(record), 0, 1));
        write_lighting(out, record);
        write_replacements(self, out, record, objects, count);
        gh_buffer_text(out, "}");
    }
    gh_buffer_text(out, keyframes ? "\n        ]\n      }" : "\n      }");
}

void gh_import_region(gh_importer *self, gh_buffer *out)
{
    gh_record record;
    gh_buffer parameters = {.arena = &self->arena};
    if (!gh_dat_record(&self->dat, &self->arena, REGION, &record))
        gh_dat_fail(&self->dat, "has no Region (record 0x%08X); the sky is in client_portal.dat", REGION);
    gh_record_bytes(&record, 12);
    gh_record_text(&record, &self->arena);
    gh_record_bytes(&record, LAND_SIZE);
    read_calendar(self, &record, &parameters);
    if (!(gh_record_u32(&record) & HAS_SKY))
        gh_record_fail(&record, "the Region has no sky");
    write_parameter(self, &parameters, "tick_size", gh_record_f64(&record));
    write_parameter(self, &parameters, "light_tick_size", gh_record_f64(&record));
    size_t groups = count_within(&record, 14, MOST_GROUPS, "day groups");
    if (!groups)
        gh_record_fail(&record, "the sky has no day groups");
    gh_buffer_format(out, "  \"figures\": {%s},\n  \"sky\": {\n    \"rules\": \"retail\",\n    \"groups\": [",
                     gh_buffer_string(&parameters));
    for (size_t i = 0; i < groups && gh_import_is_sound(self); i++) {
        gh_buffer_text(out, i ? "," : "");
        write_group(self, out, &record);
    }
    gh_buffer_text(out, "\n    ]\n  }");
}
