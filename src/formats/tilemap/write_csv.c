#include "formats/io/paths.h"
#include "formats/tilemap/tile_map.h"

static bool write_grid(knit_writer *writer, const char *path, const knit_tile_grid *grid)
{
    knit_output output;
    if (!knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    bool ok = true;
    knit_object object;
    if (grid->tiles) {
        ok = knit_print_grid(writer, &output, grid, grid->window.width, grid->window.height,
                             KNIT_AS_FLIPPED, "\n");
    }
    knit_print(&output, "%s\n", grid->tiles ? "" : "tile,x,y");
    for (size_t cursor = 0; knit_next_object(writer, grid, &cursor, &object);) {
        knit_print(&output, "%u,%lld,%lld\n", object.tile - 1, (long long)object.x,
                   (long long)(object.y - object.height));
    }
    return knit_output_close(&output, ok, writer->error);
}

bool knit_write_csv(knit_writer *writer, const char *path)
{
    const tkn_tile_map *map = writer->map;
    bool ok = true;
    for (size_t i = 0; ok && i < map->grid_count; i++) {
        const char *own = map->grid_count == 1
                              ? path
                              : knit_path_beside(&writer->outputs.arena, path, map->grids[i].name,
                                                 knit_extension(path));
        ok = own ? write_grid(writer, own, &map->grids[i]) : KNIT_NO_MEMORY(writer->error);
    }
    /* The numbers mean nothing without any sheet that had to be assembled. */
    knit_sheet_file *sheets = NULL;
    size_t count = 0;
    return ok && knit_list_sheet_files(writer, path, &sheets, &count);
}
