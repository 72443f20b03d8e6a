/* The rules and maps of the cases that give a grid of tiles. */
#ifndef TILEKNIT_BENCH_SCHEMES_H
#define TILEKNIT_BENCH_SCHEMES_H

#include "tileknit/tileknit.h"

enum { BLOB_TERRAINS = 8, BLOB_COPIES = 3, BLOB_TILES = 48, WANG_COLORS = 4 };
enum { DIRT = 1, GRASS, STONE, ORE, TERRARIA_COLUMNS = 16, TERRARIA_ROWS = 22 };

/* A map of `size` cells a side, in one slice or in as many as that. `tiles` has room for one more
 * along each axis. */
typedef struct scene {
    int32_t size, depth;
    uint8_t *terrain;
    uint8_t outside;
    uint32_t *tiles;
    uint32_t table[256]; /* for the textbook loops: the tile for each mask */
} scene;

typedef struct scheme {
    const char *name;
    /* It also fills the scene's table. */
    tkn_rules *(*compile)(scene *map);
    /* The terrain of a cell, from a bit for each of `caves` separate caves. */
    uint8_t terrain_of[16];
    int caves;
    bool cubes;
    uint8_t outside;
    void (*textbook)(const scene *map);
    const char *layout; /* if Godot 3 can do the same */
} scheme;

/* schemes.c. NULL past the last. */
const scheme *scheme_at(size_t index);
tkn_rules *compile_layer(tkn_description description, tkn_layer layer, tkn_sheet sheet);
/* Of the copies of a blob terrain. */
double copy_weight(int terrain, int copy);
extern const char *const terraria_layouts[ORE + 1];

bool open_scene(const scheme *chosen, int32_t size, scene *map);
void close_scene(scene *map);
size_t tile_capacity(const scene *map);
/* For the whole scene. It points to `plane`. */
tkn_request request_for(const scene *map, tkn_plane *plane);

/* cave.c: random noise smoothed by four rounds of a 3x3, or 3x3x3, majority vote. */
bool make_cave(uint8_t *terrain, int32_t size, int32_t depth, uint32_t seed);

/* textbook.c: loops over cells with bounds checks and a table, which use nothing of the solver. */
void run_textbook_blob(const scene *map);
void run_textbook_corner(const scene *map);
void run_textbook_terrains(const scene *shared);
void run_textbook_wang(const scene *shared);
void run_textbook_hex(const scene *map);
void run_textbook_cube(const scene *shared);
/* textbook_rules.c: this tries each rule in turn. */
void run_textbook_terraria(const scene *map);

static inline unsigned terrain_near(const scene *map, int x, int y)
{
    int size = map->size;
    return x >= 0 && y >= 0 && x < size && y < size ? map->terrain[y * size + x] : map->outside;
}

/* The hash, as docs/schemes.md gives it. */
static inline uint32_t hash_step(uint32_t hash, uint32_t number)
{
    uint32_t value = hash ^ number * 0x9E3779B1U;
    value = (value ^ value >> 16) * 0x7FEB352DU;
    value = (value ^ value >> 15) * 0x846CA68BU;
    return value ^ value >> 16;
}

static inline uint32_t hash_name(const char *name)
{
    uint32_t hash = 0x9E3779B1U;
    for (; *name; name++) {
        hash = hash_step(hash, (unsigned char)*name);
    }
    return hash;
}

/* For the default layer and seed. */
static inline uint32_t hash_layer(void)
{
    return hash_step(hash_step(hash_name("tiles"), 0), 0);
}

static inline uint32_t hash_row(int y)
{
    return hash_step(hash_layer(), (uint32_t)y);
}

static inline bool is_past_share(uint32_t hash, double share)
{
    return hash >> 1 >= (uint32_t)(share * 2147483648.0);
}

#endif
