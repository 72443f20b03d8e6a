#include "formats/maps/maps.h"

bool knit_begin_plane(knit_map_reader *reader, size_t width, size_t height, size_t depth)
{
    if (width == 0 || height == 0) {
        return KNIT_BAD_INPUT(reader->error, "%s: the map has no cells", reader->path);
    }
    if (width > KNIT_MAX_MAP_CELLS / height / depth) {
        return KNIT_BAD_INPUT(reader->error, "%s: the map is %zux%zu; the limit is %d cells",
                              reader->path, width, height * depth, KNIT_MAX_MAP_CELLS);
    }
    bool wide = reader->ruleset->description.terrain_count > UINT8_MAX;
    reader->values = knit_alloc(&reader->arena, width * height * depth, wide ? 2 : 1);
    reader->plane = (tkn_plane){.values = wide ? NULL : reader->values,
                                .wide_values = wide ? reader->values : NULL,
                                .width = (int32_t)width,
                                .height = (int32_t)height,
                                .depth = (int32_t)depth};
    return reader->values || KNIT_NO_MEMORY(reader->error);
}

tkn_status tkn_terrain_map_fix_transitions(tkn_terrain_map *map, const tkn_ruleset *ruleset,
                                           uint32_t plane, const tkn_reporter *reporter,
                                           tkn_error *error)
{
    if (!knit_check_size(map, sizeof *map, "tkn_terrain_map", error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_plane values = map ? map->plane : (tkn_plane){0};
    tkn_terrain_edit edit = {.plane = plane,
                             .values = (uint8_t *)values.values,
                             .wide_values = (uint16_t *)values.wide_values,
                             .width = values.width,
                             .height = values.height,
                             .depth = values.depth,
                             .mesh = map ? map->mesh : NULL};
    size_t changed = 0;
    tkn_status status = tkn_fix_transitions(tkn_ruleset_rules(ruleset), &edit, &changed, error);
    if (map && status == TKN_OK) {
        knit_note(reporter, "%s: put in-between terrain in %zu place%s%s", map->path, changed,
                  changed == 1 ? "" : "s",
                  changed ? ""
                          : "; it goes only between the colours of a Wang set that share no tile");
    }
    return status;
}
