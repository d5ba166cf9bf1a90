/* The "weathering" of frame.json. */
#include "ref/import/export/loader.h"

#include "base/json_write.h"
#include "ref/frame/atlas.h"

json_t *gh_weathering_json(const gh_frame *frame)
{
    const gh_weathering_info *info = gh_frame_weathering(frame);
    if (!info)
        return json_null();
    json_t *json = json_object(), *numbers = json_array(), *maps = json_array();
    for (size_t row = 0; row < GH_COUNT(info->numbers); row++)
        gh_json_append(&numbers, gh_json_floats(info->numbers[row], 4));
    for (size_t k = 0; k < GH_COUNT(info->maps); k++)
        gh_json_append(&maps, json_pack("[iii]", info->maps[k][0], info->maps[k][1], info->maps[k][2]));
    gh_json_set(&json, "texture", json_integer((json_int_t)info->texture));
    gh_json_set(&json, "numbers", numbers);
    gh_json_set(&json, "maps", maps);
    return json;
}

void gh_load_weathering(gh_export_loader *self, gh_node node)
{
    if (!gh_read_object(node, GH_NAMES("texture", "numbers", "maps")))
        return;
    gh_weathering_info info = {0};
    gh_node numbers = gh_required(node, "numbers"), maps = gh_required(node, "maps");
    if (gh_read_list(numbers) != GH_COUNT(info.numbers) || gh_read_list(maps) != GH_COUNT(info.maps))
        gh_node_fail(node, "expected %zu rows of \"numbers\" and %zu \"maps\"", GH_COUNT(info.numbers),
                     GH_COUNT(info.maps));
    if (self->fields.y_up)
        gh_node_fail(node, "needs \"up\": \"z\"");
    for (size_t row = 0; row < gh_read_list(numbers); row++) {
        double values[4] = {0};
        gh_read_numbers(gh_element(numbers, row), 4, -GH_VAST, GH_VAST, values);
        for (int k = 0; k < 4; k++)
            info.numbers[row][k] = (float)values[k];
    }
    for (size_t row = 0; row < gh_read_list(maps); row++) {
        double values[3] = {0};
        gh_read_numbers(gh_element(maps, row), 3, 0, INT32_MAX, values);
        for (int k = 0; k < 3; k++)
            info.maps[row][k] = (int32_t)values[k];
    }
    const gh_texture *atlas = gh_load_texture(self, gh_required(node, "texture"), false);
    gh_weathering *weathering = atlas && !node.document->failed ? GH_NEW(&self->frame->arena, gh_weathering, 1) : NULL;
    const char *wrong = weathering ? gh_unpack_weathering(&self->frame->arena, &info, atlas, weathering) : NULL;
    if (wrong)
        gh_node_fail(node, "%s", wrong);
    self->frame->weathering = weathering;
}
