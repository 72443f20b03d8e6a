/* draw-art EXAMPLES_FOLDER draws each example's art into its folder there. The arithmetic is in
 * integers or is exactly rounded, so the result is the same on every machine. */
#include "block_template.h"
#include "cube_faces.h"
#include "sheets.h"

#include <stdio.h>
#include <stdlib.h>

static void draw_island(canvas sheet)
{
    draw_island_ground(sheet);
    draw_island_village(sheet);
    draw_island_props(sheet);
}

static const struct sheet {
    const char *name;
    int columns, rows, pitch;
    void (*draw)(canvas sheet);
} sheets[] = {
    {"island/island.png", 32, 24, TILE, draw_island},
    {"island/grass.png", 12, 4, TILE, draw_grass_blob},
    {"cavern/dirt.png", 13, 5, BLOCK_PITCH, draw_dirt},
    {"cavern/wood.png", 13, 5, BLOCK_PITCH, draw_wood},
    {"cavern/stone.png", 16, 15, BLOCK_PITCH, draw_stone},
    {"cavern/copper.png", 16, 15, BLOCK_PITCH, draw_copper},
    {"cavern/gold.png", 16, 15, BLOCK_PITCH, draw_gold},
    {"cavern/ruby.png", 16, 15, BLOCK_PITCH, draw_ruby},
    {"cavern/sapphire.png", 16, 15, BLOCK_PITCH, draw_sapphire},
    {"cavern/sand.png", 16, 15, BLOCK_PITCH, draw_sand},
    {"cavern/mud.png", 16, 15, BLOCK_PITCH, draw_mud},
    {"cavern/grass.png", 16, 22, BLOCK_PITCH, draw_grass},
    {"cavern/jungle.png", 16, 22, BLOCK_PITCH, draw_jungle},
    {"cavern/dirt-wall.png", 13, 5, WALL_PITCH, draw_dirt_wall},
    {"cavern/plank-wall.png", 13, 5, WALL_PITCH, draw_plank_wall},
    {"cavern/platform.png", 8, 1, BLOCK_PITCH, draw_platforms},
    {"cavern/cactus.png", 7, 3, BLOCK_PITCH, draw_cactus},
    {"cavern/scenery.png", 6, 8, TILE, draw_scenery},
    {"cavern/slopes.png", 7, 14, TILE, draw_slopes},
    {"dungeon/dungeon.png", 5, 5, TILE, draw_dungeon},
    {"hex/ground.png", 14 * HEX_WIDTH, 15 * HEX_HEIGHT, 1, draw_hex_ground},
    {"hex/props.png", 4, 9, HEX_PROP_SIZE, draw_hex_props},
    {"triangle/facets.png", 8 * TRIANGLE_WIDTH, 12 * TRIANGLE_HEIGHT, 1, draw_triangle_facets},
    {"townscaper/town.png", 6, 14, TOWN_TILE, draw_town},
    {"townscaper/light.png", 4, 4, TOWN_TILE, draw_town_light},
    {"synth/sample.png", 14, 11, TILE, draw_synth_sample},
    {"synth/guide.png", 14, 11, TILE, draw_synth_guide},
    {"world/ground.png", 32, 17, TILE, draw_world_ground},
    {"world/wilds.png", 16, 10, TILE, draw_world_wilds},
    {"world/figures.png", 15, 8, TILE, draw_world_figures},
};

static const char modules_name[] = "cube/modules.glb";

static bool write_sheet(const struct sheet *sheet, const char *folder)
{
    char path[4096];
    int length = snprintf(path, sizeof path, "%s/%s", folder, sheet->name);
    canvas image = new_canvas(sheet->columns * sheet->pitch, sheet->rows * sheet->pitch);
    bool ok = image.pixels && length > 0 && length < COUNT(path);
    if (ok) {
        sheet->draw(image);
        ok = save_png(image, path);
    }
    free(image.pixels);
    return ok;
}

static bool write_modules(const char *folder)
{
    static model_kit kit;
    char path[4096];
    int length = snprintf(path, sizeof path, "%s/%s", folder, modules_name);
    add_cliffs(&kit);
    add_castle(&kit);
    add_props(&kit);
    return length > 0 && length < COUNT(path) && save_glb(&kit, path);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: draw-art EXAMPLES_FOLDER\n", stderr);
        return 2;
    }
    for (int i = 0; i < COUNT(sheets); i++) {
        if (!write_sheet(&sheets[i], argv[1])) {
            fprintf(stderr, "draw-art: cannot write %s/%s\n", argv[1], sheets[i].name);
            return 1;
        }
    }
    if (!write_modules(argv[1])) {
        fprintf(stderr, "draw-art: cannot write %s/%s\n", argv[1], modules_name);
        return 1;
    }
    return 0;
}
