/* Finds a template's shape, and one tile for each mix of terrain that symmetry cannot reach. */
#include "formats/template/template.h"

#include "art/guide.h"
#include "grid/lattice.h"

enum { MOST_MIXES = 1 << 22 };

static bool settle_shape(knit_template *plan, tkn_error *error)
{
    const tkn_template_options *options = &plan->options;
    tkn_grid_kind kind = plan->choice.kind;
    bool corners = options->family == TKN_FAMILY_CORNER;
    bool voronoi = plan->choice.generate == tkn_mesh_voronoi;
    /* By default the tiles have the shape of the grid's cells, which a Voronoi grid's cannot. */
    bool own_dual = kind < TKN_GRID_HEX || kind == TKN_GRID_CUBE || voronoi;
    plan->terrain_sites = options->sites         ? *options->sites
                          : corners && !own_dual ? TKN_SITES_VERTICES
                                                 : TKN_SITES_CELLS;
    plan->sites = corners ? knit_dual_sites(plan->terrain_sites) : TKN_SITES_CELLS;
    if (plan->terrain_sites != TKN_SITES_CELLS &&
        !(corners && plan->terrain_sites == TKN_SITES_VERTICES)) {
        return KNIT_BAD_ARGUMENT(error, "only corner tiles can have their terrain on vertices");
    }
    if (plan->choice.generate && (plan->sites == TKN_SITES_VERTICES) != voronoi) {
        return KNIT_BAD_ARGUMENT(
            error, "the %s of a %s grid have no one shape, so its tiles are %s",
            voronoi ? "cells" : "vertices", options->grid,
            voronoi ? "corner tiles with the terrain on cells"
                    : "edge tiles, or corner tiles with the terrain on vertices");
    }
    tkn_shape shape = voronoi                 ? TKN_SHAPE_TRIANGLE
                      : plan->choice.generate ? TKN_SHAPE_SQUARE
                      : kind == TKN_GRID_MESH ? options->shape
                                              : knit_lattice_of(&plan->grid, plan->sites).shape;
    bool suits_mesh =
        shape == TKN_SHAPE_SQUARE || shape == TKN_SHAPE_TRIANGLE || shape == TKN_SHAPE_HEX;
    if (kind == TKN_GRID_MESH ? !suits_mesh || (options->shape && options->shape != shape)
                              : options->shape != 0) {
        return KNIT_BAD_ARGUMENT(error,
                                 "--shape is square, triangle or hex, and is for --grid mesh");
    }
    plan->scheme.shape = shape;
    return true;
}

static bool settle_family(knit_template *plan, tkn_error *error)
{
    const tkn_template_options *options = &plan->options;
    tkn_family family = options->family;
    if (options->terrain_count < 2 || options->terrain_count > KNIT_GUIDE_COLORS) {
        return KNIT_BAD_ARGUMENT(error, "a template has from 2 to %d terrains, counting empty",
                                 KNIT_GUIDE_COLORS);
    }
    if (family != TKN_FAMILY_CORNER && family != TKN_FAMILY_EDGE && family != TKN_FAMILY_BLOB) {
        return KNIT_BAD_ARGUMENT(error, "a template's family is corner, edge or blob");
    }
    if (family == TKN_FAMILY_BLOB &&
        (options->terrain_count > 2 || plan->grid.kind > TKN_GRID_STAGGERED_COLUMNS)) {
        return KNIT_BAD_ARGUMENT(error,
                                 "a blob set is one terrain against empty, on a square, isometric "
                                 "or staggered grid; corner and edge sets have no such limits");
    }
    if (!tkn_symmetry_name(options->symmetry) ||
        (options->symmetry >= TKN_SYMMETRY_UPRIGHT && plan->grid.kind != TKN_GRID_CUBE)) {
        return KNIT_BAD_ARGUMENT(
            error, "upright is for cubes; flat tiles have none, rotate, mirror and the flips");
    }
    plan->scheme.family = options->terrain_count == 2   ? family
                          : family == TKN_FAMILY_CORNER ? TKN_FAMILY_WANG_CORNER
                                                        : TKN_FAMILY_WANG_EDGE;
    return true;
}

/* One length makes the cell as regular as even numbers allow. */
static void settle_size(knit_template *plan)
{
    tkn_grid *grid = &plan->grid;
    tkn_shape cell = grid->kind == TKN_GRID_MESH ? plan->scheme.shape
                                                 : knit_lattice_of(grid, TKN_SITES_CELLS).shape;
    bool tall = cell == TKN_SHAPE_HEX || cell == TKN_SHAPE_TRIANGLE_SIDEWAYS;
    bool plain = cell == TKN_SHAPE_SQUARE || cell == TKN_SHAPE_CUBE;
    int32_t width = plan->options.tile_width ? plan->options.tile_width
                    : plain                  ? 32
                    : tall                   ? 56
                                             : 64;
    double aspect = plain ? 1 : cell == TKN_SHAPE_DIAMOND ? 0.5 : tall ? 1.1547 : 0.866;
    grid->cell_width = width;
    grid->cell_height = plan->options.tile_height ? plan->options.tile_height
                        : plain                   ? width
                                                  : 2 * (int32_t)(width * aspect / 2 + 0.5);
}

/* Orders tiles by pose, and then as numbers whose first direction is the lowest digit. */
static uint64_t rank_of(const knit_template_tile *tile, const knit_permutation *moves)
{
    uint64_t rank = (uint64_t)(tile->pose != moves->changes_pose) << 32;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        rank |= (uint64_t)tile->colors[direction] << 4 * moves->to[direction];
    }
    return rank;
}

/* False if the family has no such tile. */
static bool tile_of_number(const knit_template *plan, bool pose, uint64_t number,
                           knit_template_tile *tile)
{
    *tile = (knit_template_tile){.pose = pose};
    int mask = 0;
    for (uint64_t left = (uint64_t)knit_pose_directions(plan->scheme, pose); left;) {
        int direction = knit_take_bit(&left);
        tile->colors[direction] = (uint8_t)(number % (uint64_t)plan->options.terrain_count);
        number /= (uint64_t)plan->options.terrain_count;
        mask |= (tile->colors[direction] != 0) << direction;
    }
    return plan->scheme.family != TKN_FAMILY_BLOB || knit_reduce_mask(plan->scheme, mask) == mask;
}

static bool list_tiles(knit_template *plan, tkn_error *error)
{
    tkn_transform transforms[TKN_MAX_TRANSFORMS];
    knit_permutation moves[TKN_MAX_TRANSFORMS];
    size_t count = tkn_shape_transforms(plan->scheme.shape, plan->options.symmetry, transforms);
    for (size_t i = 0; i < count; i++) {
        moves[i] =
            knit_permute(plan->scheme.shape, knit_places_of(plan->scheme.family), transforms[i]);
    }
    uint64_t in_pose = 1;
    for (int places = knit_bit_count((uint64_t)knit_pose_directions(plan->scheme, false));
         places > 0; places--) {
        in_pose *= (uint64_t)plan->options.terrain_count;
    }
    plan->mixes =
        in_pose * (knit_pose_bit(plan->scheme) && plan->grid.kind != TKN_GRID_MESH ? 2 : 1);
    if (plan->mixes > MOST_MIXES) {
        return KNIT_BAD_ARGUMENT(
            error, "%d terrains mix in %llu ways on a %s, and the limit for a list is %d",
            plan->options.terrain_count, (unsigned long long)plan->mixes,
            tkn_shape_name(plan->scheme.shape), MOST_MIXES);
    }
    for (uint64_t number = 0; number < plan->mixes; number++) {
        knit_template_tile tile;
        bool pose = number >= in_pose;
        bool lowest = tile_of_number(plan, pose, pose ? number - in_pose : number, &tile);
        for (size_t i = 1; lowest && i < count; i++) {
            lowest = rank_of(&tile, &moves[i]) >= rank_of(&tile, &moves[0]);
        }
        knit_template_tile *added =
            lowest ? KNIT_ADD(&plan->arena, &plan->tiles, knit_template_tile) : &tile;
        if (!added) {
            return KNIT_NO_MEMORY(error);
        }
        *added = tile;
    }
    return true;
}

bool knit_plan_template(const tkn_template_options *options, knit_template *plan, tkn_error *error)
{
    *plan = (knit_template){0};
    tkn_template_options *own = &plan->options;
    if (!knit_read_options(own, sizeof *own, options, "tkn_template_options", error)) {
        return false;
    }
    if (own->sheet) {
        return true;
    }
    if (own->inset || own->radius || own->inner_radius || own->cell_lines) {
        return KNIT_BAD_ARGUMENT(error,
                                 "an inset, radii and cell lines are for a layout's template");
    }
    own->grid = own->grid ? own->grid : "square";
    own->family = own->family ? own->family : TKN_FAMILY_CORNER;
    own->terrain_count = own->terrain_count ? own->terrain_count : 2;
    own->symmetry = own->symmetry ? own->symmetry : TKN_SYMMETRY_NONE;
    bool ok = knit_parse_grid(own->grid, &plan->choice, error);
    plan->grid = (tkn_grid){.kind = plan->choice.kind, .coordinates = own->coordinates};
    ok = ok && settle_family(plan, error) && settle_shape(plan, error);
    if (ok) {
        settle_size(plan);
    }
    if (!ok || !knit_settle_grid(&plan->grid, error)) {
        /* They all came from options, so none is bad input. */
        *(error ? &error->status : &(tkn_status){0}) = TKN_ERROR_ARGUMENT;
        return false;
    }
    return list_tiles(plan, error);
}

void knit_spell_digits(const knit_template *plan, const knit_template_tile *tile, char digits[9])
{
    for (uint64_t left = (uint64_t)knit_pose_directions(plan->scheme, tile->pose); left;) {
        *digits++ = (char)('0' + tile->colors[knit_take_bit(&left)]);
    }
    *digits = '\0';
}

tkn_status tkn_template_list(const tkn_template_options *options, tkn_line_visitor *visit,
                             void *user, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    knit_template plan;
    bool ok = knit_plan_template(options, &plan, error) &&
              (!plan.options.sheet ||
               KNIT_BAD_ARGUMENT(error, "`tileknit layouts NAME` lists the tiles of a layout"));
    for (size_t i = 0; ok && visit && i < plan.tiles.count; i++) {
        const knit_template_tile *tile = (const knit_template_tile *)plan.tiles.items + i;
        char line[96] = "";
        knit_append(line, sizeof line, "%zu", i);
        if (knit_pose_bit(plan.scheme)) {
            knit_append(line, sizeof line,
                        " %s:", knit_shapes[plan.scheme.shape].pose_names[tile->pose]);
        }
        for (uint64_t left = (uint64_t)knit_pose_directions(plan.scheme, tile->pose); left;) {
            int direction = knit_take_bit(&left);
            knit_append(line, sizeof line, " %s=%d", knit_direction_name(plan.scheme, direction),
                        tile->colors[direction]);
        }
        visit(user, line);
    }
    knit_arena_free(&plan.arena);
    return ok ? TKN_OK : error->status;
}
