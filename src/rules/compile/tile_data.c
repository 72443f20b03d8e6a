/* Works out each tile's shapes, tags and properties, from its set's and from those of the cells
 * that it is made of. */
#include "rules/tile_data.h"
#include "base/rect.h"
#include "rules/compile/compiler.h"

#include <stdlib.h>
#include <string.h>

/* What a sheet says of one cell. */
typedef struct cell_note {
    uint64_t key; /* see key_of_cell */
    const tkn_cell_data *given;
} cell_note;

enum { TRACED = KNIT_FLIP_Z }; /* in place of a transform */

typedef struct resolving {
    knit_compiler *compiler;
    knit_list notes, uses;
    knit_data_builder builder;
    double overhang;  /* the most pixels that a shape lies outside its cell */
    bool *has_shapes; /* for each described layer */
} resolving;

static uint64_t key_of_cell(uint32_t sheet, tkn_cell cell, tkn_transform transform)
{
    return (uint64_t)sheet << 36 | (uint64_t)cell.row << 20 | (uint64_t)cell.column << 4 |
           (uint64_t)transform;
}

static int compare_notes(const void *first, const void *second)
{
    const cell_note *a = first;
    const cell_note *b = second;
    return a->key != b->key ? (a->key > b->key ? 1 : -1)
                            : (a->given > b->given) - (a->given < b->given);
}

/* Gives the first, and how many there are. */
static const cell_note *find_notes(const resolving *r, uint64_t key, size_t *count)
{
    const cell_note *notes = r->notes.items;
    size_t low = 0;
    for (size_t high = r->notes.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (notes[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (*count = 0; low + *count < r->notes.count && notes[low + *count].key == key;) {
        ++*count;
    }
    return *count ? notes + low : NULL;
}

static bool add_use(resolving *r, knit_tile_use use)
{
    knit_tile_use *added = KNIT_ADD(&r->compiler->scratch, &r->uses, knit_tile_use);
    if (added) {
        *added = use;
    }
    return added || KNIT_NO_MEMORY(r->compiler->error);
}

static bool note_cell(resolving *r, uint32_t index, const tkn_cell_data *given, bool traced)
{
    const knit_sheet *sheet = &r->compiler->rules->sheets[index];
    tkn_cell cell = given->cell;
    if (cell.column < 0 || cell.row < 0 || cell.column >= sheet->drawn.columns ||
        cell.row >= sheet->drawn.rows) {
        return KNIT_BAD_INPUT(
            r->compiler->error, "tile %d,%d has data, but sheet \"%s\" has %d columns and %d rows",
            cell.column, cell.row, sheet->info.name, sheet->drawn.columns, sheet->drawn.rows);
    }
    cell_note *note = KNIT_ADD(&r->compiler->scratch, &r->notes, cell_note);
    if (!note) {
        return KNIT_NO_MEMORY(r->compiler->error);
    }
    *note = (cell_note){key_of_cell(index, cell, traced ? TRACED : given->transform), given};
    int32_t split = sheet->info.columns / sheet->drawn.columns;
    bool ok = true;
    for (int32_t i = 0; ok && !traced && i < split * split; i++) {
        int32_t place = (cell.row * split + i / 2) * sheet->info.columns + cell.column * split;
        tkn_tile tile = (tkn_tile)(sheet->info.first_tile + place + i % 2 + 1);
        ok = add_use(
            r, (knit_tile_use){.tile = tile | tkn_transform_bits(given->transform), .quarter = i});
    }
    return ok;
}

static bool list_uses(resolving *r, const tkn_tile *tiles, size_t parts)
{
    const tkn_description *d = &r->compiler->description;
    const knit_list *drawn = &r->compiler->catalog->uses;
    bool ok = true;
    for (size_t i = 0; ok && i < drawn->count * parts; i++) {
        knit_tile_use use = ((const knit_tile_use *)drawn->items)[i / parts];
        tkn_tile tile = tiles[(use.tile & TKN_TILE_NUMBER_BITS) * parts + i % parts];
        use.transform = (knit_transform)tkn_tile_transform(tile | use.tile);
        use.tile = tile & TKN_TILE_NUMBER_BITS;
        use.quarter = parts > 1
                          ? knit_move_quarter(tkn_transform_invert(TKN_SHAPE_SQUARE, use.transform),
                                              (int)(i % parts))
                          : 0;
        use.set = knit_is_empty_slot(use.set, use.slot) ? NULL : use.set;
        ok = !use.tile || add_use(r, use);
    }
    for (uint32_t i = 0; ok && i < d->sheet_count; i++) {
        const tkn_sheet *sheet = &d->sheets[i];
        for (size_t j = 0; ok && j < sheet->data_count + sheet->traced_count; j++) {
            bool traced = j >= sheet->data_count;
            ok = note_cell(r, i, traced ? &sheet->traced[j - sheet->data_count] : &sheet->data[j],
                           traced);
        }
    }
    return ok;
}

/* Of the uses of a tile, the first is that of a set, unturned and as whole as can be. */
static int compare_uses(const void *first, const void *second)
{
    const knit_tile_use *a = first;
    const knit_tile_use *b = second;
    return a->tile != b->tile ? (knit_data_rank(a->tile) > knit_data_rank(b->tile) ? 1 : -1)
           : a->set != b->set ? (!a->set || (b->set && a->set > b->set) ? 1 : -1)
           : a->transform != b->transform ? a->transform - b->transform
           : a->slot != b->slot           ? b->slot - a->slot
                                          : a->quarter - b->quarter;
}

/* What holds for one piece of a tile. */
typedef struct piece_data {
    tkn_piece piece;
    tkn_cell cell;
    const tkn_tile_data *shapes; /* whichever has the last word on collision */
    bool own;                    /* that is a cell's */
    tkn_one_way one_way;
} piece_data;

static const tkn_tile_data *data_of_set(const knit_set *set)
{
    static const tkn_tile_data unset;
    return set ? &set->described->data : &unset;
}

static piece_data study_piece(resolving *r, const knit_tile_use *use, uint32_t sheet,
                              tkn_piece piece)
{
    piece_data p = {piece, .shapes = data_of_set(use->set)};
    p.one_way = p.shapes->one_way;
    p.cell = knit_cell_of_piece(&r->compiler->rules->sheets[sheet].drawn, &p.piece);
    size_t count = 0;
    const cell_note *notes = find_notes(
        r, key_of_cell(sheet, p.cell, tkn_tile_transform(use->tile | piece.transform)), &count);
    notes = notes ? notes : find_notes(r, key_of_cell(sheet, p.cell, 0), &count);
    for (size_t i = 0; i < count; i++) {
        const tkn_tile_data *data = &notes[i].given->data;
        knit_add_labels(&r->builder, data);
        p.one_way = data->one_way ? data->one_way : p.one_way;
        p.own |= knit_collision_of(data) != TKN_COLLISION_INHERITED;
        p.shapes = knit_collision_of(data) ? data : p.shapes;
    }
    return p;
}

/* The part of a whole tile's shapes that a piece stands for, in the tile that has it. */
static tkn_piece window_on(const knit_sheet *sheet, const knit_tile_use *use, tkn_piece piece)
{
    int32_t x = sheet->info.assembled ? piece.x : use->quarter % 2 * piece.from.width;
    int32_t y = sheet->info.assembled ? piece.y : use->quarter / 2 * piece.from.height;
    return (tkn_piece){
        {x, y, piece.from.width, piece.from.height}, piece.x, piece.y, 0, piece.clip};
}

/* With `whole`, the piece stands for all the tile, and nothing is cut off. */
static bool add_shapes(resolving *r, const knit_tile_use *use, const knit_sheet *sheet,
                       piece_data p, bool whole)
{
    knit_compiler *compiler = r->compiler;
    tkn_collision collision = knit_collision_of(p.shapes);
    const tkn_polygon *polygons = p.shapes->polygons;
    size_t count = collision == TKN_COLLISION_POLYGONS ? p.shapes->polygon_count : 0;
    bool of_cell = collision == TKN_COLLISION_ALPHA || (p.own && count > 0);
    knit_terrain_shapes made;
    if (collision == TKN_COLLISION_ALPHA) {
        if (!compiler->description.sheets[sheet->info.source].traced) {
            return KNIT_BAD_INPUT(compiler->error,
                                  "\"alpha\" needs the art of sheet \"%s\" traced, as loading or "
                                  "packing a ruleset does",
                                  sheet->drawn.name);
        }
        const cell_note *traced =
            find_notes(r, key_of_cell(sheet->info.source, p.cell, TRACED), &count);
        polygons = traced ? traced->given->data.polygons : NULL;
        count = traced ? traced->given->data.polygon_count : 0;
    } else if (collision == TKN_COLLISION_FULL || collision == TKN_COLLISION_RIM) {
        double rim =
            p.shapes->rim_width > 0 ? p.shapes->rim_width : compiler->description.tile_width / 4.0;
        bool strips = collision == TKN_COLLISION_RIM;
        if (strips && !knit_has_four_sides(use->set->shape)) {
            return KNIT_BAD_INPUT(compiler->error, "\"rim\" is for tiles with four sides");
        }
        knit_shape_terrain(compiler, use, &sheet->drawn, strips ? rim : 0, p.own, &made);
        polygons = made.polygons;
        count = made.count;
    }
    tkn_piece piece = of_cell ? p.piece : window_on(sheet, use, p.piece);
    for (size_t i = 0; i < count; i++) {
        tkn_polygon polygon = polygons[i];
        polygon.one_way |= p.one_way == TKN_ONE_WAY_YES;
        knit_add_polygon(&r->builder, polygon, whole ? NULL : &piece);
    }
    return true;
}

static void measure_overhang(resolving *r, const tkn_sheet_info *sheet, const tkn_tile_data *data)
{
    const tkn_description *d = &r->compiler->description;
    double beyond = 0;
    for (size_t i = 0; i < data->polygon_count; i++) {
        for (size_t j = 0; j < data->polygons[i].point_count; j++) {
            tkn_xy at = data->polygons[i].points[j];
            const double sides[] = {-at.x, -at.y, at.x - sheet->tile_width,
                                    at.y - sheet->tile_height};
            for (int side = 0; side < 4; side++) {
                beyond = sides[side] > beyond ? sides[side] : beyond;
            }
        }
    }
    beyond += (double)(knit_max(0, knit_max(sheet->tile_width - d->tile_width,
                                            sheet->tile_height - d->tile_height)) +
                       knit_max(abs(sheet->offset_x), abs(sheet->offset_y)));
    r->overhang = data->polygon_count > 0 && beyond > r->overhang ? beyond : r->overhang;
}

static bool resolve(resolving *r, const knit_tile_use *use, tkn_tile_data *data)
{
    const tkn_rules *rules = r->compiler->rules;
    tkn_tile_info info;
    tkn_tile_get_info(rules, use->tile, &info);
    const knit_sheet *sheet = &rules->sheets[info.sheet];
    piece_data pieces[4];
    tkn_collision collision = TKN_COLLISION_INHERITED;
    bool alike = true;
    knit_add_labels(&r->builder, data_of_set(use->set));
    for (uint32_t i = 0; i < info.piece_count; i++) {
        piece_data *p = &pieces[i];
        *p = study_piece(r, use, sheet->info.source, info.pieces[i]);
        bool traced = p->shapes->collision == TKN_COLLISION_ALPHA;
        alike &= !p->own && !traced && p->one_way == pieces->one_way;
        tkn_collision own = knit_collision_of(p->shapes);
        collision = i == 0 || traced                                       ? own
                    : own == collision || collision == TKN_COLLISION_ALPHA ? collision
                                                                           : TKN_COLLISION_POLYGONS;
    }
    bool whole = !rules->quarters && (alike || !sheet->info.assembled);
    bool ok = true;
    for (uint32_t i = 0; ok && i < info.piece_count && (i == 0 || !whole); i++) {
        ok = add_shapes(r, use, sheet, pieces[i], whole);
    }
    *data = knit_take_data(&r->builder);
    data->collision = collision;
    data->one_way = info.piece_count > 0 ? pieces->one_way : TKN_ONE_WAY_INHERITED;
    measure_overhang(r, &sheet->info, data);
    return ok && (!r->builder.out_of_memory || KNIT_NO_MEMORY(r->compiler->error));
}

static bool check_agreement(const knit_compiler *compiler, const knit_set *a, const knit_set *b)
{
    const tkn_tile_data *data = data_of_set(a);
    return !a || !b || a == b ||
           (knit_same_data(data, data_of_set(b)) &&
            (data->collision != TKN_COLLISION_FULL ||
             knit_slope_of_set(compiler, a) == knit_slope_of_set(compiler, b))) ||
           KNIT_BAD_INPUT(compiler->error,
                          "layers[%u].sets[%u] and layers[%u].sets[%u] give one tile different "
                          "collision or data; list the image a second time as another sheet",
                          a->compiled->id.layer, a->compiled->id.set, b->compiled->id.layer,
                          b->compiled->id.set);
}

static bool resolve_all(resolving *r)
{
    knit_compiler *compiler = r->compiler;
    const knit_tile_use *uses = r->uses.items;
    knit_tile_use lead = {0};
    knit_data_entry *entries = KNIT_BORROW(compiler, knit_data_entry, r->uses.count);
    size_t count = 0;
    tkn_tile_data data = {0};
    bool ok = entries != NULL;
    for (size_t i = 0; ok && i < r->uses.count; i++) {
        tkn_tile tile = uses[i].tile;
        if (tile != lead.tile) {
            lead = tkn_tile_number(tile) == tkn_tile_number(lead.tile) ? lead : uses[i];
            lead.tile = tile;
            ok = resolve(r, &lead, &data);
            entries[count] = (knit_data_entry){tile, data};
            count += !knit_data_is_unset(&data) || tkn_tile_transform(tile);
        }
        ok = ok && check_agreement(compiler, lead.set, uses[i].set);
        if (lead.set && data.polygon_count > 0) {
            r->has_shapes[(uses[i].set ? uses[i].set : lead.set)->compiled->id.layer] = true;
        }
    }
    compiler->rules->tile_data_count = count;
    return ok && ((compiler->rules->tile_data =
                       knit_copy(&compiler->rules->arena, entries, count, sizeof *entries)) ||
                  KNIT_NO_MEMORY(compiler->error));
}

static void settle_reach(const resolving *r)
{
    tkn_rules *rules = r->compiler->rules;
    const tkn_grid *grid = &rules->info.grid;
    int64_t offset = 0;
    int64_t spill = 0;
    for (knit_pass *pass = rules->passes; pass < rules->passes + rules->info.tile_layer_count;
         pass++) {
        pass->has_shapes = r->has_shapes[pass->layer.layer];
        if (pass->has_shapes) {
            offset =
                knit_max(offset, knit_max(abs(pass->layer.offset_x), abs(pass->layer.offset_y)));
            spill = knit_max(spill, pass->layer.spill);
        }
    }
    int64_t pitch = knit_min(grid->cell_width, grid->cell_height);
    int64_t cells = 1 + 2 * spill + 2 * (offset + (int64_t)r->overhang + 1) / pitch;
    /* Other grids have up to four rows of vertices to the height of a cell. */
    rules->shape_reach = (int32_t)(grid->kind == TKN_GRID_SQUARE ? cells : 4 * cells);
}

bool knit_compile_tile_data(knit_compiler *compiler, const tkn_tile *tiles, size_t parts)
{
    knit_arena *arena = &compiler->rules->arena;
    resolving r = {.compiler = compiler,
                   .builder = {.arena = arena, .overlay.allocator = arena->allocator},
                   .has_shapes = KNIT_BORROW(compiler, bool, compiler->description.layer_count)};
    bool ok = r.has_shapes && list_uses(&r, tiles, parts);
    if (ok) {
        knit_sort(r.notes.items, r.notes.count, sizeof(cell_note), compare_notes);
        knit_sort(r.uses.items, r.uses.count, sizeof(knit_tile_use), compare_uses);
        ok = resolve_all(&r);
        settle_reach(&r);
    }
    knit_overlay_free(&r.builder.overlay);
    return ok;
}
