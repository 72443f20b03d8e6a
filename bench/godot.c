/* Times Godot 3's autotiler on the same map, in a project made for the run. */
#include "bench.h"

#include <stdlib.h>

static const char script_start[] = "extends SceneTree\n"
                                   "func _init():\n"
                                   "\tvar tiles = TileSet.new()\n"
                                   "\ttiles.create_tile(0)\n"
                                   "\ttiles.tile_set_tile_mode(0, TileSet.AUTO_TILE)\n";

static const char script_map[] = "\tvar map = TileMap.new()\n"
                                 "\tmap.tile_set = tiles\n"
                                 "\tvar file = File.new()\n"
                                 "\tfile.open('res://terrain', File.READ)\n"
                                 "\tvar terrain = file.get_buffer(size * size)\n"
                                 "\tfor i in size * size:\n"
                                 "\t\tif terrain[i]:\n"
                                 "\t\t\tmap.set_cell(i % size, i / size, 0)\n"
                                 "\tvar start = OS.get_ticks_usec()\n"
                                 "\tmap.update_bitmask_region()\n"
                                 "\tvar taken = OS.get_ticks_usec() - start\n";

/* The same cells as edit_at gives. The loop is timed again without its edits, so that the cost of
 * the script is not laid on the autotiler. */
static const char script_edits[] =
    "\ttaken = 0\n"
    "\tfor editing in [true, false]:\n"
    "\t\tstart = OS.get_ticks_usec()\n"
    "\t\tfor i in edits:\n"
    "\t\t\tvar at = Vector2(i * 7919 % size, i / 3 * 104729 % size)\n"
    "\t\t\tvar tile = -1 - map.get_cellv(at)\n"
    "\t\t\tif editing:\n"
    "\t\t\t\tmap.set_cellv(at, tile)\n"
    "\t\t\t\tmap.update_bitmask_area(at)\n"
    "\t\ttaken += (OS.get_ticks_usec() - start) * (1 if editing else -1)\n";

static const char script_end[] = "\tfile.open('res://microseconds', File.WRITE)\n"
                                 "\tfile.store_line(str(taken))\n"
                                 "\tfile.close()\n"
                                 "\tmap.free()\n"
                                 "\tquit()\n";

static const char *const file_names[] = {"project.godot", "bench.gd", "terrain"};

static void print_script(FILE *file, const scene *map, const tkn_layout *layout, int edits)
{
    bool corner = layout->family == TKN_FAMILY_CORNER;
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, NULL, 0, tiles);
    fprintf(file, "%s\tvar size = %d\n\ttiles.autotile_set_bitmask_mode(0, %d)\n", script_start,
            map->size, corner ? 0 : 1);
    for (size_t i = 0; i < count; i++) {
        /* Godot numbers all nine cells in reading order. */
        int mask = tiles[i].mask;
        mask = corner ? (mask & 1) | (mask & 2) << 1 | (mask & 4) << 4 | (mask & 8) << 5
                      : (mask & 15) | 16 | mask >> 4 << 5;
        fprintf(file, "\ttiles.autotile_set_bitmask(0, Vector2(%d, %d), %d)\n",
                tiles[i].quarters[0].column, tiles[i].quarters[0].row, mask);
    }
    fprintf(file, "\tvar edits = %d\n%s%s%s", edits, script_map, edits ? script_edits : "",
            script_end);
}

static bool write_project(const folder *place, const scene *map, const tkn_layout *layout,
                          int edits)
{
    bool ok = true;
    for (int i = 0; ok && i < 3; i++) {
        FILE *file = open_in(place, file_names[i], true);
        if (file && i == 0) {
            fputs("config_version=4\n", file);
        } else if (file && i == 1) {
            print_script(file, map, layout, edits);
        } else if (file) {
            fwrite(map->terrain, (size_t)map->size, (size_t)map->size, file);
        }
        ok = file && fclose(file) == 0;
    }
    return ok;
}

double time_godot(const scene *map, const char *layout, int edits)
{
    /* A script error makes Godot hang, hence the time limit. */
    char *words[] = {"timeout", "60", "godot3-server", "--path", ".", "-s", "bench.gd", NULL};
    folder place;
    if (!open_folder(&place)) {
        return 0;
    }
    if (write_project(&place, map, tkn_layout_find(layout, NULL), edits)) {
        run_program(&place, words, &(program_cost){0});
    }
    char line[32] = "";
    FILE *result = open_in(&place, "microseconds", false);
    double microseconds = result && fgets(line, sizeof line, result) ? strtod(line, NULL) : 0;
    if (result) {
        fclose(result);
    }
    remove_folder(&place);
    double work = edits ? edits : (double)map->size * map->size;
    return microseconds > 0 ? work / microseconds * 1e6 : 0;
}
