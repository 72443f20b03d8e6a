/* The sheets, by the file that draws them. Each function is given a clear canvas. */
#ifndef ART_SHEETS_H
#define ART_SHEETS_H

#include "palette.h"

/* The three parts of island.png, whose positions island.knit.json repeats. */
void draw_island_ground(canvas sheet);
void draw_island_village(canvas sheet);
void draw_island_props(canvas sheet);

/* island_ground.c */
void draw_grass_blob(canvas sheet);

/* cavern_blocks.c */
void draw_dirt(canvas sheet);
void draw_wood(canvas sheet);
void draw_stone(canvas sheet);
void draw_copper(canvas sheet);
void draw_gold(canvas sheet);
void draw_ruby(canvas sheet);
void draw_sapphire(canvas sheet);
void draw_sand(canvas sheet);
void draw_mud(canvas sheet);
void draw_grass(canvas sheet);
void draw_jungle(canvas sheet);
void draw_dirt_wall(canvas sheet);
void draw_plank_wall(canvas sheet);
void draw_slopes(canvas sheet);

/* cavern_fittings.c */
void draw_platforms(canvas sheet);
void draw_cactus(canvas sheet);

/* cavern_scenery.c */
void draw_scenery(canvas sheet);

/* dungeon.c */
void draw_dungeon(canvas sheet);

/* hex_ground.c and hex_props.c. A hex is 42x48, with two spare pixels all round. */
enum { HEX_WIDTH = 46, HEX_HEIGHT = 52, HEX_PROP_SIZE = 64 };
void draw_hex_ground(canvas sheet);
void draw_hex_props(canvas sheet);

/* triangle_facets.c */
enum { TRIANGLE_WIDTH = 32, TRIANGLE_HEIGHT = 28 };
void draw_triangle_facets(canvas sheet);

/* town.c */
enum { TOWN_TILE = 32 };
void draw_town(canvas sheet);
void draw_town_light(canvas sheet);

/* synth_sample.c */
void draw_synth_sample(canvas sheet);
void draw_synth_guide(canvas sheet);

/* world_ground.c, world_wilds.c and world_figures.c. The last has some of the wilds in it. */
void draw_world_ground(canvas sheet);
void draw_world_wilds(canvas sheet);
void draw_world_figures(canvas sheet);
void draw_small_oak(canvas target, int x, int y, const ramp *colors);
void draw_small_pine(canvas target, int x, int y);
void draw_crag(canvas target, int x, int y, int height, int half_width);

#endif
