/* Gives the voxels of a MagicaVoxel model their terrains. */
#include "formats/maps/maps.h"
#include "formats/maps/vox.h"

/* Gives -1, with the error set, if no terrain is clearly the one meant. */
static int32_t terrain_of_index(const knit_map_reader *reader, const knit_voxels *voxels,
                                uint8_t index)
{
    const tkn_description *description = &reader->ruleset->description;
    bool by_color = false;
    for (size_t i = 0; voxels->has_palette && i < description->terrain_count; i++) {
        by_color |= description->terrains[i].has_color;
    }
    if (description->terrain_count == 1) {
        return 1;
    }
    int32_t id = by_color ? knit_terrain_of_color(reader, voxels->palette[index], false) : -1;
    if (id >= 0 || index <= description->terrain_count) {
        return id >= 0 ? id : index;
    }
    if (!by_color) {
        knit_set_error(reader->error, TKN_ERROR_INPUT,
                       "palette entry %d is no terrain's number, and there are no colours to go "
                       "by; %s has %zu terrains",
                       index, reader->ruleset->path, description->terrain_count);
    }
    return -1;
}

bool knit_read_vox_map(knit_map_reader *reader)
{
    if (reader->ruleset->grid.kind != TKN_GRID_CUBE) {
        return KNIT_BAD_INPUT(
            reader->error, "%s: voxels need rules with \"grid\": \"cube\", and %s is for a %s grid",
            reader->path, reader->ruleset->path, reader->ruleset->grid.name);
    }
    knit_arena scratch = {0};
    knit_voxels voxels;
    bool ok =
        knit_read_vox(reader->path, &scratch, &voxels, reader->error) &&
        knit_begin_plane(reader, (size_t)voxels.width, (size_t)voxels.height, (size_t)voxels.depth);
    int32_t ids[UINT8_MAX + 1] = {0};
    size_t slice = ok ? (size_t)voxels.width * (size_t)voxels.height : 0;
    for (size_t i = 0; ok && i < slice * (size_t)voxels.depth; i++) {
        uint8_t index = voxels.cells[i];
        ids[index] = index && !ids[index] ? terrain_of_index(reader, &voxels, index) : ids[index];
        ok = ids[index] >= 0;
        if (ok) {
            knit_set_value(reader, i, (tkn_terrain_id)ids[index]);
        } else {
            knit_error_prefix(reader->error, "%s: voxel %zu,%zu,%zu", reader->path,
                              i % (size_t)voxels.width, i % slice / (size_t)voxels.width,
                              i / slice);
        }
    }
    knit_arena_free(&scratch);
    return ok;
}
