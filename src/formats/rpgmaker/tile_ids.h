/* RPG Maker's tile ids, and where each lies on the sheets of a tileset. */
#ifndef KNIT_FORMATS_RPGMAKER_TILE_IDS_H
#define KNIT_FORMATS_RPGMAKER_TILE_IDS_H

#include "tileknit/tileknit.h"

/* An autotile's id is KNIT_RPG_FIRST_AUTOTILE + KNIT_RPG_SHAPES * kind + shape. */
enum {
    KNIT_RPG_FIRST_AUTOTILE = 2048,
    KNIT_RPG_SHAPES = 48,
    KNIT_RPG_KINDS = 128,
    KNIT_RPG_IDS = 8192
};

/* A tileset has a slot for each of the sheets A1 to A5, then B to E. */
enum { KNIT_RPG_A1, KNIT_RPG_A2, KNIT_RPG_A3, KNIT_RPG_A4, KNIT_RPG_A5, KNIT_RPG_SLOTS = 9 };

typedef struct knit_rpg_slot {
    const char *name;
    int32_t columns, rows;
    int32_t first_id, end_id;
} knit_rpg_slot;

extern const knit_rpg_slot knit_rpg_slots[KNIT_RPG_SLOTS];

/* The slot that a name ends with, as "Outside_A2.png" and "TileB" do; or -1. */
int knit_rpg_slot_named(const char *name);

typedef enum {
    KNIT_RPG_SEA,
    KNIT_RPG_OVERLAY,
    KNIT_RPG_WATER,
    KNIT_RPG_WATERFALL,
    KNIT_RPG_GROUND,
    KNIT_RPG_ROOF,
    KNIT_RPG_BUILDING,
    KNIT_RPG_WALL_TOP,
    KNIT_RPG_WALL_SIDE,
    KNIT_RPG_PLAIN
} knit_rpg_role;

/* What one paints with: a kind of autotile, or a plain tile. */
typedef struct knit_rpg_block {
    int slot;
    knit_rpg_role role;
    const char *layout;
    tkn_cell origin;
    char name[24]; /* such as "ground-3" or "B-17" */
} knit_rpg_block;

/* False for the empty id 0, and for one that no sheet has. */
bool knit_rpg_block_of(int32_t id, knit_rpg_block *block);

static inline int32_t knit_rpg_id_of_kind(int kind)
{
    return KNIT_RPG_FIRST_AUTOTILE + KNIT_RPG_SHAPES * kind;
}

/* -1 for what is not an autotile. */
static inline int knit_rpg_kind_of(int32_t id)
{
    return id >= KNIT_RPG_FIRST_AUTOTILE && id < KNIT_RPG_IDS
               ? (id - KNIT_RPG_FIRST_AUTOTILE) / KNIT_RPG_SHAPES
               : -1;
}

/* The id without its shape; 0 for one that is out of range. */
static inline int32_t knit_rpg_unshaped(int32_t id)
{
    int kind = knit_rpg_kind_of(id);
    return kind >= 0 ? knit_rpg_id_of_kind(kind) : id < KNIT_RPG_IDS ? id : 0;
}

/* These two know a sheet by its name or else its image's, so they serve any rules that are laid
 * over RPG Maker's sheets. Each gives 0 where RPG Maker has no such tile. */
int32_t knit_rpg_id_of_set(const tkn_description *description, const tkn_set *set);
int32_t knit_rpg_id_of_tile(const tkn_rules *rules, tkn_tile tile);

#endif
