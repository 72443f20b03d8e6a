#include "tileknit/draw.h"

#include "base/buffer.h"
#include "base/error.h"
#include "base/rect.h"
#include "draw/placement.h"
#include "grid/transform.h"
#include "solve/job.h"

typedef struct drawing {
    const tkn_rules *rules;
    const tkn_tile_layer *layer;
    tkn_grid grid;
    tkn_draw_request request;
    tkn_quad *quads;
    size_t capacity, count;
    /* The tile in hand. */
    tkn_tile_info tile;
    tkn_transform transform;
    const tkn_sheet_info *sheet;
    float opacity, foot;
} drawing;

/* Where a box of a tile's pixels goes: its corners, clockwise from the top left. */
typedef struct stretch {
    knit_frame from;
    tkn_position to[4];
} stretch;

static tkn_position between(tkn_position a, tkn_position b, double share)
{
    return (tkn_position){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, 0};
}

static tkn_position stretched(const stretch *by, double x, double y)
{
    double across = (x - by->from.left) / (by->from.right - by->from.left);
    double down = (y - by->from.top) / (by->from.bottom - by->from.top);
    return between(between(by->to[0], by->to[1], across), between(by->to[3], by->to[2], across),
                   down);
}

static tkn_vertex vertex_of(const drawing *d, tkn_position at, double image_x, double image_y)
{
    return (tkn_vertex){(float)(at.x - d->request.origin.x), (float)(at.y - d->request.origin.y),
                        (float)(image_x / d->sheet->image_width),
                        (float)(image_y / d->sheet->image_height)};
}

static void add_quad(drawing *d, const tkn_vertex *ring, const int corners[4])
{
    if (d->count < d->capacity) {
        d->quads[d->count] =
            (tkn_quad){{ring[corners[0]], ring[corners[1]], ring[corners[2]], ring[corners[3]]},
                       d->sheet->source,
                       d->opacity,
                       d->foot,
                       d->request.tile_layer,
                       (uint32_t)d->count};
    }
    d->count++;
}

static const int corner_x[4] = {0, 1, 1, 0};
static const int corner_y[4] = {0, 0, 1, 1};

static void add_pieces(drawing *d, const stretch *by)
{
    static const int kept_by_clip[][4] = {
        {0, 1, 2, 3}, {0, 1, 3, 3}, {0, 1, 2, 2}, {0, 2, 3, 3}, {1, 2, 3, 3}};
    for (const tkn_piece *piece = d->tile.pieces; piece < d->tile.pieces + d->tile.piece_count;
         piece++) {
        tkn_rect from = piece->from;
        bool swap = piece->transform & TKN_SWAP_AXES;
        tkn_vertex ring[4];
        for (int i = 0; i < 4; i++) {
            int x = piece->transform & TKN_FLIP_X ? !corner_x[i] : corner_x[i];
            int y = piece->transform & TKN_FLIP_Y ? !corner_y[i] : corner_y[i];
            tkn_position at =
                stretched(by, piece->x + corner_x[i] * (swap ? from.height : from.width),
                          piece->y + corner_y[i] * (swap ? from.width : from.height));
            ring[i] = vertex_of(d, at, from.x + (swap ? y : x) * from.width,
                                from.y + (swap ? x : y) * from.height);
        }
        add_quad(d, ring, kept_by_clip[piece->clip]);
    }
}

static tkn_position middle_of_image(const drawing *d, double left, double bottom)
{
    return (tkn_position){left + d->sheet->offset_x + d->sheet->tile_width / 2.0,
                          bottom + d->sheet->offset_y - d->sheet->tile_height / 2.0, 0};
}

/* The whole image, turned about its middle. */
static void add_image(drawing *d, tkn_shape shape, tkn_position middle)
{
    double width = d->sheet->tile_width;
    double height = d->sheet->tile_height;
    double matrix[9] = {1, 0, 0, 0, 1};
    if (d->transform) {
        tkn_transform_matrix(shape, d->transform, matrix);
    }
    stretch by = {.from = {0, 0, width, height}};
    for (int i = 0; i < 4; i++) {
        double x = (corner_x[i] - 0.5) * width;
        double y = (corner_y[i] - 0.5) * height;
        by.to[i] = (tkn_position){middle.x + matrix[0] * x + matrix[1] * y,
                                  middle.y + matrix[3] * x + matrix[4] * y, 0};
    }
    add_pieces(d, &by);
}

/* Each corner of the art goes to a corner of the polygon. */
static void add_warped(drawing *d, const knit_placement *placement)
{
    static const int fans[][4] = {{0, 1, 2, 2}, {0, 1, 2, 3}, {0, 3, 4, 5}};
    int32_t art_corners[8];
    int32_t pose =
        tkn_transform_corners(placement->shape, d->transform, placement->pose, art_corners);
    tkn_position outline[8];
    knit_art_outline(d->grid.mesh != NULL, d->sheet, placement, pose, outline);
    tkn_position to[8];
    tkn_vertex ring[8];
    for (size_t i = 0; i < placement->count; i++) {
        tkn_position from = outline[art_corners[i]];
        to[art_corners[i]] = placement->corners[i];
        ring[i] = vertex_of(d, placement->corners[i], d->tile.pieces->from.x + from.x,
                            d->tile.pieces->from.y + from.y);
    }
    if (!knit_has_four_sides(placement->shape)) {
        add_quad(d, ring, fans[placement->count > 3]);
        if (placement->count > 3) {
            add_quad(d, ring, fans[2]);
        }
        return;
    }
    stretch by = {.from = knit_frame_around_all(outline, 4)};
    for (int i = 0; i < 4; i++) {
        /* A diamond's corners are the middles of the box's sides, from the top one. */
        tkn_position side = between(to[(i + 3) % 4], to[i], 0.5);
        by.to[i] = placement->shape == TKN_SHAPE_DIAMOND
                       ? between(between(to[0], to[2], 0.5), side, 2)
                       : to[i];
    }
    add_pieces(d, &by);
}

static bool take_tile(drawing *d, tkn_tile tile)
{
    if (tile == TKN_NO_TILE ||
        !tkn_tile_get_info(d->rules, tkn_tile_at_time(d->rules, tile, d->request.milliseconds),
                           &d->tile)) {
        return false;
    }
    d->transform = tkn_tile_transform(tile);
    d->sheet = tkn_rules_sheet(d->rules, d->tile.sheet);
    return d->tile.piece_count > 0;
}

static void stand_on(drawing *d, tkn_point cell)
{
    d->foot = (float)(tkn_tile_foot(d->rules, d->request.tile_layer, cell) - d->request.origin.y);
}

static void add_shaped(drawing *d, tkn_point at)
{
    knit_placement placement = knit_placement_of(&d->grid, d->layer->sites, at);
    if (placement.shape != d->layer->shape || placement.count == 0) {
        return;
    }
    double scale = d->request.mesh_scale > 0 ? d->request.mesh_scale : d->grid.cell_width;
    knit_move_placement(&placement, d->grid.mesh ? scale : 1, d->layer->offset_x,
                        d->layer->offset_y);
    if (d->grid.mesh || knit_shapes[placement.shape].pose_bit ||
        !knit_turns_rigidly(d->sheet, d->transform, &placement)) {
        add_warped(d, &placement);
        return;
    }
    knit_frame box = knit_placement_box(&placement);
    bool turned_hex = knit_is_hex(placement.shape) && d->transform & ~KNIT_FLIPS;
    tkn_position middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2, 0};
    add_image(d, turned_hex ? placement.shape : TKN_SHAPE_SQUARE,
              turned_hex ? middle : middle_of_image(d, box.left, box.bottom));
}

/* Where columns zigzag, the lower ones of a row must be drawn over the others. */
static bool is_lower(const drawing *d, tkn_point at)
{
    bool in_columns =
        d->grid.kind == TKN_GRID_STAGGERED_COLUMNS || d->grid.kind == TKN_GRID_HEX_FLAT;
    return in_columns &&
           tkn_grid_position(&d->grid, d->layer->sites, at).y >
               tkn_grid_position(&d->grid, d->layer->sites, (tkn_point){at.x ^ 1, at.y, 0}).y;
}

static void add_tiles(drawing *d)
{
    tkn_rect window = d->request.window;
    int64_t split = tkn_rules_get_info(d->rules)->tiles_per_cell;
    int64_t width = d->grid.cell_width / split;
    int64_t height = d->grid.cell_height / split;
    size_t stride = d->request.stride ? d->request.stride : (size_t)(window.width * split);
    int sweeps =
        d->grid.kind == TKN_GRID_SQUARE || d->grid.coordinates == TKN_COORDINATES_AXIAL ? 1 : 2;
    for (int64_t line = 0; line < window.height * split * sweeps; line++) {
        const tkn_tile *row = d->request.tiles + (size_t)(line / sweeps) * stride;
        int64_t y = window.y * split + line / sweeps;
        for (int64_t x = window.x * split; x < (window.x + (int64_t)window.width) * split;
             x++, row++) {
            tkn_point at = {(int32_t)x, (int32_t)y, 0};
            if ((sweeps == 2 && is_lower(d, at) != line % 2) || !take_tile(d, *row)) {
                continue;
            }
            if (d->layer->y_sort) {
                stand_on(d, (tkn_point){(int32_t)knit_floor_divide(x, split),
                                        (int32_t)knit_floor_divide(y, split), 0});
            }
            if (d->grid.kind == TKN_GRID_SQUARE) {
                add_image(d, TKN_SHAPE_SQUARE,
                          middle_of_image(d, (double)(x * width + d->layer->offset_x),
                                          (double)((y + 1) * height + d->layer->offset_y)));
            } else {
                add_shaped(d, at);
            }
        }
    }
}

static void add_sprites(drawing *d)
{
    int32_t raised =
        d->grid.cell_height - d->grid.cell_height / tkn_rules_get_info(d->rules)->tiles_per_cell;
    for (size_t i = 0; i < d->request.sprite_count; i++) {
        const tkn_sprite *sprite = &d->request.sprites[i];
        d->opacity = sprite->opacity;
        if (take_tile(d, sprite->tile)) {
            if (d->layer->y_sort) {
                stand_on(d, (tkn_point){sprite->x, sprite->y, 0});
            }
            tkn_position place = tkn_tile_place(d->rules, d->request.tile_layer,
                                                (tkn_point){sprite->x, sprite->y, 0});
            add_image(d, TKN_SHAPE_SQUARE,
                      middle_of_image(d, place.x + sprite->dx, place.y + sprite->dy - raised));
        }
    }
}

static bool check_request(const drawing *d, const size_t *count, tkn_error *error)
{
    const tkn_draw_request *request = &d->request;
    if (!d->layer || !count) {
        return KNIT_BAD_ARGUMENT(error, "quads need rules with a tile layer %u, and a count",
                                 request->tile_layer);
    }
    if (d->grid.kind == TKN_GRID_CUBE) {
        return KNIT_BAD_ARGUMENT(error, "cubes have no quads: place the module that tkn_tile_name "
                                        "gives, turned by tkn_transform_matrix");
    }
    if ((d->grid.kind == TKN_GRID_MESH) != (request->mesh != NULL)) {
        return KNIT_BAD_ARGUMENT(error, "`mesh` is for rules on a mesh, and they need one");
    }
    if (d->layer->sprites) {
        return request->sprites || request->sprite_count == 0 ||
               KNIT_BAD_ARGUMENT(error, "`sprites` is NULL");
    }
    return knit_check_box("window", knit_slice_box(request->window, 0), 0, error) &&
           (request->tiles ||
            KNIT_BAD_ARGUMENT(error, "layer \"%s\" is a grid, so it needs `tiles`",
                              d->layer->name));
}

static int compare_quads(const void *first, const void *second)
{
    const tkn_quad *a = first;
    const tkn_quad *b = second;
    return a->foot != b->foot               ? (a->foot > b->foot) - (a->foot < b->foot)
           : a->tile_layer != b->tile_layer ? (a->tile_layer < b->tile_layer ? -1 : 1)
                                            : (a->index > b->index) - (a->index < b->index);
}

void tkn_sort_quads(tkn_quad *quads, size_t count)
{
    knit_sort(quads, quads ? count : 0, sizeof *quads, compare_quads);
}

tkn_status tkn_make_quads(const tkn_rules *rules, const tkn_draw_request *request, tkn_quad *quads,
                          size_t capacity, size_t *count, tkn_error *error)
{
    drawing d = {.rules = rules, .quads = quads, .capacity = quads ? capacity : 0, .opacity = 1};
    if (!knit_read_options(&d.request, sizeof d.request, request, "tkn_draw_request", error)) {
        return TKN_ERROR_ARGUMENT;
    }
    d.layer = tkn_rules_tile_layer(rules, d.request.tile_layer);
    d.grid = d.layer ? tkn_rules_get_info(rules)->grid : d.grid;
    d.grid.mesh = d.request.mesh;
    if (!check_request(&d, count, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    if (d.layer->sprites) {
        add_sprites(&d);
    } else {
        add_tiles(&d);
    }
    if (d.layer->y_sort && d.count <= d.capacity) {
        tkn_sort_quads(quads, d.count);
    }
    *count = d.count;
    return TKN_OK;
}
