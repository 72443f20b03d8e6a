/* A tileset as ordinary rules: a terrain and a set for each block. How the blocks join was inferred
 * from maps that the editor saved; docs/rpgmaker.md has it in words. */
#include "formats/io/paths.h"
#include "formats/rpgmaker/rpgmaker.h"

#include <string.h>

enum { FRAME_TIME = 500, MAX_TERRAINS = KNIT_RPG_KINDS + KNIT_RPG_FIRST_AUTOTILE };

#define WATERS (1U << KNIT_RPG_SEA | 1U << KNIT_RPG_WATER)
#define FALLS (1U << KNIT_RPG_WATERFALL)
#define WALLS                                                                  \
    (1U << KNIT_RPG_ROOF | 1U << KNIT_RPG_BUILDING | 1U << KNIT_RPG_WALL_TOP | \
     1U << KNIT_RPG_WALL_SIDE)

static const tkn_frame ripples[] = {
    {{0, 0}, FRAME_TIME}, {{2, 0}, FRAME_TIME}, {{4, 0}, FRAME_TIME}, {{2, 0}, FRAME_TIME}};
static const tkn_frame falling[] = {
    {{0, 0}, FRAME_TIME}, {{0, 1}, FRAME_TIME}, {{0, 2}, FRAME_TIME}};

static const struct behaviour {
    uint32_t color;
    unsigned joins, touches; /* a bit for each role */
    bool runs;
    const tkn_frame *frames;
    size_t frame_count;
} behaviours[] = {
    [KNIT_RPG_SEA] = {0x1040A0, .joins = FALLS, .frames = ripples, KNIT_COUNT(ripples)},
    [KNIT_RPG_OVERLAY] = {.color = 0x108080},
    [KNIT_RPG_WATER] = {0x3080B0, .joins = FALLS, .frames = ripples, KNIT_COUNT(ripples)},
    [KNIT_RPG_WATERFALL] = {0x80B0B8, .joins = WATERS | FALLS, .frames = falling,
                            KNIT_COUNT(falling)},
    [KNIT_RPG_GROUND] = {.color = 0x308020},
    [KNIT_RPG_ROOF] = {0xA02820, .runs = true},
    [KNIT_RPG_BUILDING] = {0xB09060, .touches = WALLS, .runs = true},
    [KNIT_RPG_WALL_TOP] = {.color = 0x303038},
    [KNIT_RPG_WALL_SIDE] = {0x785040, .touches = WALLS, .runs = true},
    [KNIT_RPG_PLAIN] = {0},
};

typedef struct describing {
    tkn_ruleset *ruleset;
    const knit_rpg_plan *plan;
    tkn_error *error;
    /* By id: a bit for each of the map's layers that holds it. Without a map there is one layer. */
    uint8_t layers_with[KNIT_RPG_IDS];
    size_t count;
    int32_t ids[MAX_TERRAINS];
    knit_rpg_block blocks[MAX_TERRAINS];
    bool slots[KNIT_RPG_SLOTS]; /* those that are drawn from */
} describing;

bool knit_rpg_begin_plan(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                         knit_rpg_plan *plan, tkn_error *error)
{
    *plan = (knit_rpg_plan){.layer = options->layer, .reporter = options->reporter};
    if (!options->map || knit_editor_of(options->map) != &knit_rpgmaker_editor) {
        return true;
    }
    knit_rpg_map *map = KNIT_NEW(&ruleset->arena, knit_rpg_map, 1);
    plan->map = map;
    plan->keeps_blank = true;
    return map ? knit_rpg_load_map(&ruleset->arena, options->map, map, error)
               : KNIT_NO_MEMORY(error);
}

static bool survey_map(describing *d)
{
    const knit_rpg_map *map = d->plan->map;
    int only = -1;
    if (!map) {
        memset(d->layers_with + KNIT_RPG_FIRST_AUTOTILE, 1, KNIT_RPG_IDS - KNIT_RPG_FIRST_AUTOTILE);
        return true;
    }
    if (!knit_rpg_parse_layer(map->path, d->plan->layer, &only, d->error)) {
        return false;
    }
    for (int z = 0; z < KNIT_RPG_LAYERS; z++) {
        for (size_t i = 0; (only < 0 || only == z) && i < knit_rpg_area(map); i++) {
            d->layers_with[knit_rpg_unshaped(knit_rpg_plane(map, z)[i])] |= (uint8_t)(1U << z);
        }
    }
    return true;
}

/* A kind is a terrain even if nothing draws it, so that the terrains keep their numbers. */
static void list_block(describing *d, int32_t id)
{
    const knit_rpg_tileset *tileset = &d->plan->tileset;
    knit_rpg_block *block = &d->blocks[d->count];
    if (!knit_rpg_block_of(id, block)) {
        return;
    }
    if (!tileset->images[block->slot] && !tileset->unknown) {
        d->layers_with[id] = 0;
    }
    d->slots[block->slot] |= d->layers_with[id] != 0;
    if (d->layers_with[id] || block->role != KNIT_RPG_PLAIN) {
        d->ids[d->count++] = id;
    }
}

static void list_blocks(describing *d)
{
    const knit_rpg_plan *plan = d->plan;
    for (size_t i = 0; i < (plan->kind_count ? plan->kind_count : KNIT_RPG_KINDS); i++) {
        list_block(d, knit_rpg_id_of_kind(plan->kind_count ? plan->kinds[i] : (int)i));
    }
    for (int32_t id = 1; id < KNIT_RPG_FIRST_AUTOTILE; id++) {
        if (d->layers_with[id]) {
            list_block(d, id);
        }
    }
}

static bool describe_terrains(const describing *d)
{
    static const char symbols[] = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    knit_arena *arena = &d->ruleset->arena;
    tkn_terrain *terrains = KNIT_NEW(arena, tkn_terrain, d->count);
    uint32_t seen[KNIT_COUNT(behaviours)] = {0};
    bool ok = terrains != NULL;
    for (size_t i = 0; ok && i < d->count; i++) {
        int kind = knit_rpg_kind_of(d->ids[i]);
        knit_rpg_role role = d->blocks[i].role;
        uint32_t shade = seen[role]++;
        tkn_terrain *terrain = &terrains[i];
        terrain->name =
            kind < 0 ? knit_copy_string(arena, d->blocks[i].name) : d->plan->tileset.names[kind];
        terrain->has_color = kind >= 0;
        terrain->color =
            behaviours[role].color + (shade % 4 << 16 | shade / 4 % 4 << 8 | shade / 16) * 23;
        ok = terrain->name &&
             (i >= sizeof symbols - 1 || (terrain->symbol = knit_format(arena, "%c", symbols[i])));
    }
    d->ruleset->description.terrains = terrains;
    d->ruleset->description.terrain_count = d->count;
    return ok;
}

/* The terrains in those roles, but for one. */
static bool list_roles(const describing *d, unsigned roles, size_t own, tkn_terrain_list *list)
{
    knit_list ids = {0};
    for (size_t i = 0; roles && i < d->count; i++) {
        if (roles >> d->blocks[i].role & 1 && i != own) {
            tkn_terrain_id *id = KNIT_ADD(&d->ruleset->arena, &ids, tkn_terrain_id);
            if (!id) {
                return false;
            }
            *id = (tkn_terrain_id)(i + 1);
        }
    }
    *list = (tkn_terrain_list){ids.items, ids.count};
    return true;
}

static bool is_blank(const describing *d, const tkn_set *set)
{
    const knit_image *image = &d->ruleset->art[set->sheet].image;
    const tkn_layout *layout = tkn_layout_find(set->layout, NULL);
    int32_t size = d->ruleset->description.tile_width;
    return image->pixels &&
           knit_image_is_clear(image, (tkn_rect){set->origin.column * size, set->origin.row * size,
                                                 layout->columns * size, layout->rows * size});
}

static bool add_set(const describing *d, size_t index, knit_list *sets)
{
    const knit_rpg_block *block = &d->blocks[index];
    const struct behaviour *behaviour = &behaviours[block->role];
    tkn_terrain_id terrain = (tkn_terrain_id)(index + 1);
    tkn_set set = {.terrains = {knit_copy(&d->ruleset->arena, &terrain, 1, sizeof terrain), 1},
                   .layout = block->layout,
                   .origin = block->origin,
                   .frames = behaviour->frames,
                   .frame_count = behaviour->frame_count,
                   .runs = behaviour->runs};
    for (int slot = 0; slot < block->slot; slot++) {
        set.sheet += d->slots[slot];
    }
    if (!d->plan->keeps_blank && is_blank(d, &set)) {
        return true;
    }
    tkn_set *added = KNIT_ADD(&d->ruleset->arena, sets, tkn_set);
    if (!added || !set.terrains.ids || !list_roles(d, behaviour->joins, index, &set.joins) ||
        !list_roles(d, behaviour->touches, index, &set.touches)) {
        return false;
    }
    *added = set;
    return true;
}

static bool describe_layers(const describing *d)
{
    static const char *const names[] = {"layer1", "layer2", "layer3", "layer4"};
    tkn_ruleset *ruleset = d->ruleset;
    tkn_layer *layers = KNIT_NEW(&ruleset->arena, tkn_layer, KNIT_RPG_LAYERS);
    tkn_plane_description *planes =
        KNIT_NEW(&ruleset->arena, tkn_plane_description, KNIT_RPG_LAYERS);
    uint32_t count = 0;
    bool ok = layers && planes;
    for (int z = 0; ok && z < KNIT_RPG_LAYERS; z++) {
        knit_list sets = {0};
        for (size_t i = 0; ok && i < d->count; i++) {
            ok = !(d->layers_with[d->ids[i]] >> z & 1) || add_set(d, i, &sets);
        }
        if (sets.count > 0) {
            planes[count].name = d->plan->map ? names[z] : NULL;
            layers[count] = (tkn_layer){
                .name = names[z], .plane = count, .sets = sets.items, .set_count = sets.count};
            count++;
        }
    }
    ruleset->description.planes = ruleset->planes = planes;
    ruleset->description.layers = layers;
    ruleset->description.plane_count = ruleset->description.layer_count = count;
    return ok;
}

bool knit_rpg_describe(tkn_ruleset *ruleset, const knit_rpg_plan *plan, tkn_error *error)
{
    describing *d = KNIT_NEW(&ruleset->arena, describing, 1);
    if (!d) {
        return KNIT_NO_MEMORY(error);
    }
    d->ruleset = ruleset;
    d->plan = plan;
    d->error = error;
    if (!survey_map(d)) {
        return false;
    }
    list_blocks(d);
    if (!knit_rpg_load_sheets(ruleset, plan, d->slots, error) ||
        !((describe_terrains(d) && describe_layers(d)) || KNIT_NO_MEMORY(error))) {
        return false;
    }
    if (ruleset->description.layer_count == 0) {
        return plan->map
                   ? KNIT_BAD_INPUT(error, "%s: %s has no tile that %s can draw", plan->map->path,
                                    plan->layer ? "that layer" : "it",
                                    knit_same_file(plan->map->path, ruleset->path) ? "its tileset"
                                                                                   : ruleset->path)
                   : KNIT_BAD_INPUT(error, "%s: it has no block of A1 to A4 with any art",
                                    ruleset->path);
    }
    ruleset->planes->sites = ruleset->sites ? *ruleset->sites : TKN_SITES_CELLS;
    return true;
}
