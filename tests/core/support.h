#ifndef TILEKNIT_TESTS_SUPPORT_H
#define TILEKNIT_TESTS_SUPPORT_H

#include "ledger.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <tileknit/tileknit.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define IDS(...)                                                                              \
    {                                                                                         \
        (const tkn_terrain_id[]){__VA_ARGS__}, COUNT(((const tkn_terrain_id[]){__VA_ARGS__})) \
    }

#define FLAT(x, y, width, height) ((tkn_box){x, y, width, height, 0, 1})

void seed_random(uint64_t seed);
/* From `low` to `high`, both included. */
int32_t random_in(int32_t low, int32_t high);
tkn_outside random_outside(int32_t terrain_count);

/* The sanitized build is several times slower, so it takes one in five of a long loop's rounds. */
bool skip_round(void);

void *zeroed(size_t count, size_t size);

/* Clumps of the values 0 to `highest`. Free `values` afterwards. */
tkn_plane random_plane(int32_t width, int32_t height, int32_t highest);
/* Rows of digits with "/" between them. */
tkn_plane typed_plane(const char *rows);
void free_plane(tkn_plane plane);

/* What the docs say lies at any position, with the plane as the whole map. */
int32_t terrain_at(const tkn_plane *plane, const tkn_outside *outside, int32_t x, int32_t y);
int32_t terrain_in(const tkn_plane *plane, const tkn_outside *outside, tkn_point at);

tkn_box box_of_plane(const tkn_plane *plane);
bool box_holds(tkn_box box, tkn_point at);
/* Steps through a box; `cursor` starts at 0. */
bool next_point(tkn_box box, int32_t *cursor, tkn_point *at);

/* Fills in the terrains (unnamed) and one layer, then compiles, failing the test on an error. */
tkn_rules *compile_sets(tkn_description description, const tkn_set *sets, size_t count);
tkn_rules *compile(const tkn_description *description);

typedef struct solved {
    tkn_box area; /* in tiles */
    tkn_tile *tiles;
} solved;

/* Solves into a buffer of exactly the right size. Free `tiles` afterwards. */
solved solve(const tkn_rules *rules, tkn_request request);
/* TKN_NO_TILE outside the area. */
tkn_tile tile_at(const solved *result, int32_t x, int32_t y);
tkn_tile tile_in(const solved *result, tkn_point at);

typedef struct sprite_list {
    tkn_sprite *items;
    size_t count;
} sprite_list;

/* Free `items` afterwards. */
sprite_list solve_sprites(const tkn_rules *rules, tkn_request request);

void assert_mentions(const tkn_error *error, const char *words);

/* Checks seeded random windows, planes that hold only part of the map, 16-bit terrain and every
 * instruction set against one scalar solve of the whole. */
void assert_windows_equal_whole(const tkn_rules *rules, int32_t highest_terrain, int rounds);

#endif
