/* Rules as an A2 sheet, with a block for each terrain. */
#include "base/bits.h"
#include "formats/editors/flat.h"
#include "formats/io/png.h"
#include "formats/rpgmaker/rpgmaker.h"
#include "rules/masks.h"

#include <limits.h>
#include <string.h>

/* The blob tiles that a block shows: a thumbnail, the inner corners, and a closed box. */
static const int shown_masks[3][2] = {{0, 90}, {208, 104}, {22, 11}};
/* The neighbours that touch each quarter. */
static const int quarter_bits[4] = {11, 22, 104, 208};

typedef struct packing {
    knit_writer *writer;
    const char *path;
    knit_renderer renderer;
    int32_t size;
    knit_image sheet, scratch;
    int32_t next_id;
    /* The terrain in hand. */
    const knit_flat_set *set;
    const char *name;
    tkn_tile tiles[KNIT_MASK_COUNT];
} packing;

static void lose(const packing *p, const char *what)
{
    knit_warn(p->writer->options->reporter, "%s: \"%s\" loses %s", p->path, p->name, what);
}

static int mask_of(const knit_flat_tile *tile, tkn_terrain_id terrain)
{
    int mask = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        mask |= (tile->colors[direction] == terrain) << direction;
    }
    return mask;
}

/* Takes the likeliest tile for each mask. Gives whether there is one for the terrain's inside. */
static bool gather_tiles(packing *p, tkn_terrain_id terrain, bool *varies, bool *moves)
{
    double weights[KNIT_MASK_COUNT] = {0};
    memset(p->tiles, 0, sizeof p->tiles);
    for (size_t i = 0; i < p->set->tile_count; i++) {
        const knit_flat_tile *tile = &p->set->tiles[i];
        int mask = mask_of(tile, terrain);
        if (p->set->terrain ? tile->centre != terrain : mask == 0) {
            continue;
        }
        *varies |= p->tiles[mask] != TKN_NO_TILE;
        for (size_t a = 0; tkn_rules_animation(p->writer->rules, a); a++) {
            *moves |= tkn_rules_animation(p->writer->rules, a)->tile ==
                      (tile->tile & TKN_TILE_NUMBER_BITS);
        }
        if (tile->weight > weights[mask]) {
            weights[mask] = tile->weight;
            p->tiles[mask] = tile->tile;
        }
    }
    return p->set->terrain || p->tiles[p->set->directions];
}

/* The tile that is most like a mask at one quarter, and after that elsewhere. */
static tkn_tile nearest_tile(const packing *p, int wanted, int quarter)
{
    tkn_tile nearest = TKN_NO_TILE;
    int least = INT_MAX;
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        unsigned wrong = (unsigned)(mask ^ wanted) & p->set->directions;
        int distance =
            16 * knit_bit_count(wrong & (unsigned)quarter_bits[quarter]) + knit_bit_count(wrong);
        if (p->tiles[mask] && distance < least) {
            least = distance;
            nearest = p->tiles[mask];
        }
    }
    return nearest;
}

static void draw_scratch(packing *p, tkn_tile tile)
{
    knit_tile_art art;
    memset(p->scratch.pixels, 0, (size_t)p->size * (size_t)p->size * sizeof *p->scratch.pixels);
    if (knit_find_art(&p->renderer, tile, &art)) {
        knit_draw_piece(&p->scratch, 0, p->size - art.area.height, art.image,
                        &(tkn_piece){.from = art.area, .transform = tile & ~TKN_TILE_NUMBER_BITS});
    }
}

static tkn_rect quarter_of(const packing *p, tkn_cell cell, int quarter)
{
    int32_t half = p->size / 2;
    return (tkn_rect){cell.column * p->size + quarter % 2 * half,
                      cell.row * p->size + quarter / 2 * half, half, half};
}

static void draw_block(packing *p, tkn_cell origin)
{
    for (int i = 0; i < 6 * 4; i++) {
        int quarter = i % 4;
        tkn_cell cell = {i / 4 % 2, i / 8};
        int mask = shown_masks[cell.row][cell.column];
        /* Corners often reach past their own quarter, so each comes from a tile with no other. */
        if (mask != 0) {
            mask = knit_reduce_mask(knit_on_squares(TKN_FAMILY_BLOB),
                                    mask | (UINT8_MAX & ~quarter_bits[quarter]));
        }
        draw_scratch(p, nearest_tile(p, mask, quarter));
        tkn_rect to =
            quarter_of(p, (tkn_cell){origin.column + cell.column, origin.row + cell.row}, quarter);
        knit_draw_piece(&p->sheet, to.x, to.y, &p->scratch,
                        &(tkn_piece){.from = quarter_of(p, (tkn_cell){0, 0}, quarter)});
    }
}

static bool shows_scratch(const packing *p, tkn_cell cell, int quarter)
{
    tkn_rect from = quarter_of(p, (tkn_cell){0, 0}, quarter);
    tkn_rect to = quarter_of(p, cell, quarter);
    bool same = true;
    for (int32_t y = 0; same && y < to.height; y++) {
        same = memcmp(knit_pixel_at(&p->scratch, from.x, from.y + y),
                      knit_pixel_at(&p->sheet, to.x, to.y + y),
                      (size_t)to.width * sizeof(knit_pixel)) == 0;
    }
    return same;
}

/* How many of the tiles that RPG Maker cuts from the block are not as the rules have them. */
static int count_changed(packing *p, const knit_rpg_block *block)
{
    tkn_layout_tile shapes[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(tkn_layout_find(block->layout, NULL), NULL, 0, shapes);
    int changed = 0;
    for (size_t i = 0; i < count; i++) {
        draw_scratch(p, p->tiles[shapes[i].mask & p->set->directions]);
        bool same = true;
        for (int quarter = 0; quarter < 4; quarter++) {
            tkn_cell cell = shapes[i].quarters[quarter];
            same &= shows_scratch(
                p, (tkn_cell){block->origin.column + cell.column, block->origin.row + cell.row},
                quarter);
        }
        changed += !same;
    }
    return changed;
}

static void add_block(packing *p, tkn_terrain_id terrain)
{
    bool varies = false;
    bool moves = false;
    knit_rpg_block block;
    if (!gather_tiles(p, terrain, &varies, &moves)) {
        return;
    }
    const tkn_terrain *named = tkn_rules_terrain(p->writer->rules, terrain);
    p->name = named && named->name ? named->name : p->set->name;
    if (!knit_rpg_block_of(p->next_id, &block) || block.slot != KNIT_RPG_A2) {
        lose(p, "its place, since the sheet's 32 blocks are taken");
        return;
    }
    p->next_id += KNIT_RPG_SHAPES;
    draw_block(p, block.origin);
    knit_note(p->writer->options->reporter, "%s: \"%s\" is %s", p->path, p->name, block.name);
    int changed = count_changed(p, &block);
    if (changed > 0) {
        char what[128] = "";
        knit_append(what, sizeof what,
                    "the look of %d of its 47 tiles, which RPG Maker cuts from 20 quarters",
                    changed);
        lose(p, what);
    }
    if (p->set->family == TKN_FAMILY_FULL) {
        lose(p, "its tiles for cells that touch only at a corner");
    }
    if (varies) {
        lose(p, "its variants: a block has one tile for each shape");
    }
    if (moves) {
        lose(p, "its animation, which an A2 block cannot have");
    }
}

static void add_set(packing *p, const knit_flat_set *set)
{
    p->set = set;
    p->name = set->name;
    if (set->family == TKN_FAMILY_CORNER || set->family == TKN_FAMILY_WANG_CORNER) {
        lose(p, "all its tiles, since they go by corners and a block's go by cells");
    } else if (set->terrain) {
        add_block(p, set->terrain);
    } else {
        for (size_t id = 1; id <= p->writer->ruleset->description.terrain_count; id++) {
            add_block(p, (tkn_terrain_id)id);
        }
    }
}

bool knit_rpg_write_blocks(knit_writer *writer, const char *path)
{
    const tkn_grid *grid = &tkn_rules_get_info(writer->rules)->grid;
    const knit_rpg_slot *a2 = &knit_rpg_slots[KNIT_RPG_A2];
    tkn_error *error = writer->error;
    packing p = {.writer = writer, .path = path, .size = grid->cell_width, .next_id = a2->first_id};
    if (grid->cell_height != p.size || p.size % 2 != 0) {
        return KNIT_BAD_INPUT(error,
                              "%s: RPG Maker's tiles are square and of an even size, not %dx%d",
                              path, grid->cell_width, grid->cell_height);
    }
    knit_flat_set *sets = NULL;
    size_t count = 0;
    bool ok =
        knit_flatten(writer, path, 0, &sets, &count) &&
        knit_renderer_open(&p.renderer, writer->rules, writer->ruleset->art, 0, error) &&
        knit_image_new(&p.scratch, p.size, p.size, error) &&
        knit_image_new(&p.sheet, (int64_t)a2->columns * p.size, (int64_t)a2->rows * p.size, error);
    for (size_t i = 0; ok && i < count; i++) {
        add_set(&p, &sets[i]);
    }
    ok = ok &&
         (p.next_id > a2->first_id ||
          KNIT_BAD_INPUT(error, "%s: %s has no set that a block can hold", path,
                         writer->ruleset->path)) &&
         knit_png_write(&writer->outputs, path, KNIT_NAMED, &p.sheet, error);
    knit_image_free(&p.sheet);
    knit_image_free(&p.scratch);
    knit_renderer_close(&p.renderer);
    return ok;
}
