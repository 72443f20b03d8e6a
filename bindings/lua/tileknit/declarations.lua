-- Written by bindings/mirror.py from the C headers, which explain each name.
return [[
const char *tkn_version(void);
typedef int32_t tkn_status;
enum { TKN_OK = 0 };
enum { TKN_ERROR_ARGUMENT = 1 };
enum { TKN_ERROR_MEMORY = 2 };
enum { TKN_ERROR_INPUT = 3 };
enum { TKN_ERROR_FILE = 4 };
enum { TKN_ERROR_CANCELED = 5 };
typedef struct tkn_error {
    tkn_status status;
    char message[1020];
} tkn_error;
typedef struct tkn_allocator {
    const void *allocate;
    const void *release;
    const void *user;
} tkn_allocator;
typedef struct tkn_rect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} tkn_rect;
typedef struct tkn_box {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
    int32_t z;
    int32_t depth;
} tkn_box;
typedef struct tkn_point {
    int32_t x;
    int32_t y;
    int32_t z;
} tkn_point;
typedef struct tkn_position {
    double x;
    double y;
    double z;
} tkn_position;
typedef struct tkn_cell {
    int32_t column;
    int32_t row;
} tkn_cell;
typedef uint32_t tkn_tile;
typedef struct tkn_mesh tkn_mesh;
typedef int32_t tkn_grid_kind;
enum { TKN_GRID_SQUARE = 0 };
enum { TKN_GRID_ISOMETRIC = 1 };
enum { TKN_GRID_STAGGERED = 2 };
enum { TKN_GRID_STAGGERED_COLUMNS = 3 };
enum { TKN_GRID_HEX = 4 };
enum { TKN_GRID_HEX_FLAT = 5 };
enum { TKN_GRID_TRIANGLE = 6 };
enum { TKN_GRID_TRIANGLE_SIDEWAYS = 7 };
enum { TKN_GRID_CUBE = 8 };
enum { TKN_GRID_MESH = 9 };
typedef int32_t tkn_coordinates;
enum { TKN_COORDINATES_ODD = 0 };
enum { TKN_COORDINATES_EVEN = 1 };
enum { TKN_COORDINATES_AXIAL = 2 };
typedef struct tkn_grid {
    tkn_grid_kind kind;
    tkn_coordinates coordinates;
    int32_t cell_width;
    int32_t cell_height;
    int32_t hex_side;
    const tkn_mesh *mesh;
} tkn_grid;
typedef int32_t tkn_sites;
enum { TKN_SITES_CELLS = 0 };
enum { TKN_SITES_VERTICES = 1 };
enum { TKN_SITES_EDGES = 2 };
size_t tkn_grid_neighbors(const tkn_grid *grid, tkn_sites sites, tkn_point at, tkn_point
    *neighbors);
tkn_position tkn_grid_position(const tkn_grid *grid, tkn_sites sites, tkn_point at);
bool tkn_grid_locate(const tkn_grid *grid, tkn_sites sites, tkn_position position, tkn_point *at);
typedef int32_t tkn_shape;
enum { TKN_NO_SHAPE = -1 };
enum { TKN_SHAPE_SQUARE = 0 };
enum { TKN_SHAPE_DIAMOND = 1 };
enum { TKN_SHAPE_HEX = 2 };
enum { TKN_SHAPE_HEX_FLAT = 3 };
enum { TKN_SHAPE_TRIANGLE = 4 };
enum { TKN_SHAPE_TRIANGLE_SIDEWAYS = 5 };
enum { TKN_SHAPE_CUBE = 6 };
typedef int32_t tkn_transform;
typedef int32_t tkn_slope;
enum { TKN_SLOPE_NONE = 0 };
enum { TKN_SLOPE_FLOOR_RIGHT = 1 };
enum { TKN_SLOPE_FLOOR_LEFT = 2 };
enum { TKN_SLOPE_FLOOR_RIGHT_THIN = 3 };
enum { TKN_SLOPE_FLOOR_RIGHT_THICK = 4 };
enum { TKN_SLOPE_FLOOR_LEFT_THICK = 5 };
enum { TKN_SLOPE_FLOOR_LEFT_THIN = 6 };
enum { TKN_SLOPE_FLOOR_HALF = 7 };
enum { TKN_SLOPE_CEILING_RIGHT = 8 };
enum { TKN_SLOPE_CEILING_LEFT = 9 };
enum { TKN_SLOPE_CEILING_RIGHT_THIN = 10 };
enum { TKN_SLOPE_CEILING_RIGHT_THICK = 11 };
enum { TKN_SLOPE_CEILING_LEFT_THICK = 12 };
enum { TKN_SLOPE_CEILING_LEFT_THIN = 13 };
enum { TKN_SLOPE_CEILING_HALF = 14 };
enum { TKN_SLOPE_COUNT = 15 };
typedef struct tkn_xy {
    double x;
    double y;
} tkn_xy;
typedef struct tkn_polygon {
    const tkn_xy *points;
    size_t point_count;
    bool one_way;
    uint32_t physics_layer;
} tkn_polygon;
typedef int32_t tkn_collision;
enum { TKN_COLLISION_INHERITED = 0 };
enum { TKN_COLLISION_NONE = 1 };
enum { TKN_COLLISION_FULL = 2 };
enum { TKN_COLLISION_ALPHA = 3 };
enum { TKN_COLLISION_RIM = 4 };
enum { TKN_COLLISION_POLYGONS = 5 };
typedef int32_t tkn_one_way;
enum { TKN_ONE_WAY_INHERITED = 0 };
enum { TKN_ONE_WAY_YES = 1 };
enum { TKN_ONE_WAY_NO = 2 };
typedef int32_t tkn_property_type;
enum { TKN_PROPERTY_TEXT = 0 };
enum { TKN_PROPERTY_INTEGER = 1 };
enum { TKN_PROPERTY_NUMBER = 2 };
enum { TKN_PROPERTY_FLAG = 3 };
enum { TKN_PROPERTY_COLOR = 4 };
typedef struct tkn_property {
    const char *name;
    tkn_property_type type;
    const char *text;
    double number;
} tkn_property;
typedef struct tkn_tile_data {
    tkn_collision collision;
    tkn_one_way one_way;
    double rim_width;
    const tkn_polygon *polygons;
    size_t polygon_count;
    const char **tags;
    size_t tag_count;
    const tkn_property *properties;
    size_t property_count;
} tkn_tile_data;
typedef uint16_t tkn_terrain_id;
typedef struct tkn_terrain {
    const char *name;
    const char *symbol;
    uint32_t color;
    bool has_color;
    tkn_slope slope;
    tkn_terrain_id of;
} tkn_terrain;
typedef int32_t tkn_outside_mode;
enum { TKN_OUTSIDE_DEFAULT = 0 };
enum { TKN_OUTSIDE_EXTEND = 1 };
enum { TKN_OUTSIDE_WRAP = 2 };
enum { TKN_OUTSIDE_TERRAIN = 3 };
typedef struct tkn_outside_side {
    tkn_outside_mode mode;
    tkn_terrain_id terrain;
} tkn_outside_side;
typedef struct tkn_outside {
    tkn_outside_side top;
    tkn_outside_side right;
    tkn_outside_side bottom;
    tkn_outside_side left;
    tkn_outside_side above;
    tkn_outside_side below;
} tkn_outside;
typedef struct tkn_plane_description {
    const char *name;
    tkn_sites sites;
    tkn_outside outside;
    int32_t cell_size;
} tkn_plane_description;
typedef struct tkn_switch {
    const char *name;
    bool on;
} tkn_switch;
typedef struct tkn_rules tkn_rules;
typedef struct tkn_layout_options {
    uint32_t struct_size;
    int32_t tile_width;
    int32_t tile_height;
    int32_t margin;
    int32_t spacing;
    int32_t sheet_columns;
    int32_t sheet_rows;
    tkn_cell origin;
    tkn_grid_kind grid;
    tkn_coordinates coordinates;
    tkn_sites sites;
    bool quarter_tiles;
    tkn_allocator allocator;
    tkn_collision collision;
} tkn_layout_options;
tkn_rules *tkn_rules_from_layout(const char *layout, const tkn_layout_options *options, tkn_error
    *error);
void tkn_rules_free(tkn_rules *rules);
typedef struct tkn_tile_layer {
    const char *name;
    uint32_t layer;
    uint32_t set;
    uint32_t plane;
    bool sprites;
    tkn_sites terrain_sites;
    tkn_sites sites;
    tkn_shape shape;
    int32_t reach;
    int32_t spill;
    int32_t offset_x;
    int32_t offset_y;
    int32_t cell_width;
    int32_t cell_height;
    bool y_sort;
} tkn_tile_layer;
typedef struct tkn_sheet_info {
    const char *name;
    const char *image;
    uint32_t source;
    bool assembled;
    bool regular;
    int32_t first_tile;
    int32_t tile_count;
    int32_t columns;
    int32_t rows;
    int32_t tile_width;
    int32_t tile_height;
    int32_t margin;
    int32_t spacing;
    int32_t offset_x;
    int32_t offset_y;
    int32_t image_width;
    int32_t image_height;
    uint32_t color_key;
    bool has_color_key;
} tkn_sheet_info;
typedef struct tkn_rules_info {
    tkn_grid grid;
    int32_t tiles_per_cell;
    double cube_size[3];
    tkn_transform transform_bits;
    size_t terrain_count;
    size_t plane_count;
    size_t tile_layer_count;
    size_t sheet_count;
} tkn_rules_info;
const tkn_rules_info *tkn_rules_get_info(const tkn_rules *rules);
const tkn_tile_layer *tkn_rules_tile_layer(const tkn_rules *rules, size_t index);
const tkn_sheet_info *tkn_rules_sheet(const tkn_rules *rules, size_t index);
tkn_position tkn_tile_place(const tkn_rules *rules, uint32_t tile_layer, tkn_point at);
double tkn_tile_foot(const tkn_rules *rules, uint32_t tile_layer, tkn_point at);
const tkn_terrain *tkn_rules_terrain(const tkn_rules *rules, size_t id);
const tkn_plane_description *tkn_rules_plane(const tkn_rules *rules, size_t index);
int32_t tkn_rules_find_terrain(const tkn_rules *rules, const char *name);
typedef int32_t tkn_clip;
enum { TKN_CLIP_NONE = 0 };
enum { TKN_CLIP_TOP_LEFT = 1 };
enum { TKN_CLIP_TOP_RIGHT = 2 };
enum { TKN_CLIP_BOTTOM_LEFT = 3 };
enum { TKN_CLIP_BOTTOM_RIGHT = 4 };
typedef struct tkn_piece {
    tkn_rect from;
    int32_t x;
    int32_t y;
    tkn_tile transform;
    tkn_clip clip;
} tkn_piece;
typedef struct tkn_tile_info {
    uint32_t sheet;
    tkn_cell cell;
    uint32_t piece_count;
    tkn_piece pieces[4];
} tkn_tile_info;
bool tkn_tile_get_info(const tkn_rules *rules, tkn_tile tile, tkn_tile_info *info);
const char *tkn_tile_name(const tkn_rules *rules, tkn_tile tile);
tkn_tile tkn_tile_at_time(const tkn_rules *rules, tkn_tile tile, uint64_t milliseconds);
typedef struct tkn_plane {
    const uint8_t *values;
    const uint16_t *wide_values;
    int32_t width;
    int32_t height;
    size_t stride;
    int32_t x;
    int32_t y;
    int32_t z;
    int32_t depth;
} tkn_plane;
typedef int32_t tkn_isa;
enum { TKN_ISA_BEST = 0 };
enum { TKN_ISA_SCALAR = 1 };
enum { TKN_ISA_AVX2 = 2 };
enum { TKN_ISA_AVX512 = 3 };
enum { TKN_ISA_AVX512_VBMI = 4 };
enum { TKN_ISA_NEON = 5 };
enum { TKN_ISA_WASM_SIMD = 6 };
enum { TKN_ISA_COUNT = 7 };
typedef struct tkn_jobs {
    const void *run;
    const void *user;
} tkn_jobs;
typedef struct tkn_context {
    uint32_t struct_size;
    const char *layer;
    uint64_t seed;
    const tkn_switch *switches;
    size_t switch_count;
    const uint8_t *mask;
    tkn_rect masked;
} tkn_context;
typedef struct tkn_request {
    uint32_t struct_size;
    uint32_t tile_layer;
    const tkn_plane *planes;
    size_t plane_count;
    const tkn_mesh *mesh;
    tkn_box bounds;
    tkn_outside outside;
    tkn_box window;
    uint64_t seed;
    const tkn_tile *tiles;
    size_t capacity;
    size_t stride;
    tkn_jobs jobs;
    tkn_isa isa;
    const tkn_context *contexts;
    size_t context_count;
} tkn_request;
tkn_status tkn_solve(const tkn_rules *rules, const tkn_request *request, tkn_error *error);
tkn_box tkn_solve_extent(const tkn_rules *rules, const tkn_request *request);
tkn_box tkn_terrain_needed(const tkn_rules *rules, uint32_t tile_layer, tkn_box tiles);
tkn_box tkn_tiles_touched(const tkn_rules *rules, uint32_t tile_layer, tkn_box terrain);
typedef struct tkn_sprite {
    tkn_tile tile;
    int32_t x;
    int32_t y;
    int32_t dx;
    int32_t dy;
    uint32_t pattern;
    uint32_t part;
    float opacity;
} tkn_sprite;
tkn_status tkn_solve_sprites(const tkn_rules *rules, const tkn_request *request, tkn_sprite
    *sprites, size_t capacity, size_t *count, tkn_error *error);
typedef struct tkn_map tkn_map;
typedef struct tkn_map_options {
    uint32_t struct_size;
    tkn_box bounds;
    tkn_outside outside;
    const tkn_mesh *mesh;
    uint64_t seed;
    const tkn_terrain_id *backgrounds;
    size_t background_count;
    bool streamed;
    bool wide;
    bool chunks_only;
    int32_t undo_steps;
    tkn_jobs jobs;
    tkn_allocator allocator;
    const tkn_context *contexts;
    size_t context_count;
} tkn_map_options;
tkn_map *tkn_map_new(const tkn_rules *rules, const tkn_map_options *options, tkn_error *error);
void tkn_map_free(tkn_map *map);
typedef struct tkn_map_info {
    const tkn_rules *rules;
    tkn_grid grid;
    tkn_box bounds;
    uint64_t seed;
    tkn_point chunk_size;
    size_t chunk_count;
    size_t undo_count;
    size_t redo_count;
} tkn_map_info;
const tkn_map_info *tkn_map_get_info(const tkn_map *map);
tkn_terrain_id tkn_map_terrain(const tkn_map *map, uint32_t plane, tkn_point at);
tkn_status tkn_map_read_terrain(const tkn_map *map, uint32_t plane, tkn_box window, tkn_terrain_id
    *values, size_t capacity, tkn_error *error);
tkn_status tkn_map_read_derived(const tkn_map *map, uint32_t tile_layer, tkn_box window,
    tkn_terrain_id *values, size_t capacity, tkn_error *error);
tkn_tile tkn_map_tile(const tkn_map *map, uint32_t tile_layer, tkn_point at);
tkn_status tkn_map_read_tiles(const tkn_map *map, uint32_t tile_layer, tkn_box window, tkn_tile
    *tiles, size_t capacity, tkn_error *error);
tkn_status tkn_map_read_sprites(const tkn_map *map, uint32_t tile_layer, tkn_box window, tkn_sprite
    *sprites, size_t capacity, size_t *count, tkn_error *error);
tkn_status tkn_map_set(tkn_map *map, uint32_t plane, tkn_point at, tkn_terrain_id terrain, tkn_error
    *error);
tkn_status tkn_map_set_many(tkn_map *map, uint32_t plane, const tkn_point *points, const
    tkn_terrain_id *terrains, size_t count, tkn_error *error);
tkn_status tkn_map_set_array(tkn_map *map, uint32_t plane, const tkn_plane *values, tkn_error
    *error);
typedef struct tkn_brush {
    uint32_t struct_size;
    uint32_t plane;
    tkn_terrain_id terrain;
    bool transitions;
} tkn_brush;
tkn_status tkn_map_paint(tkn_map *map, const tkn_brush *brush, const tkn_point *points, size_t
    count, tkn_error *error);
tkn_status tkn_map_paint_under(tkn_map *map, const tkn_brush *brush, tkn_position position,
    tkn_error *error);
tkn_status tkn_map_paint_line(tkn_map *map, const tkn_brush *brush, tkn_point from, tkn_point to,
    tkn_error *error);
tkn_status tkn_map_paint_box(tkn_map *map, const tkn_brush *brush, tkn_box box, tkn_error *error);
tkn_status tkn_map_paint_flood(tkn_map *map, const tkn_brush *brush, tkn_point start, const tkn_box
    *within, tkn_error *error);
tkn_status tkn_map_pin(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_tile tile, tkn_error
    *error);
tkn_status tkn_map_unpin(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_error *error);
bool tkn_map_is_pinned(const tkn_map *map, uint32_t tile_layer, tkn_point at);
void tkn_map_begin_step(tkn_map *map);
void tkn_map_end_step(tkn_map *map);
tkn_status tkn_map_undo(tkn_map *map, tkn_error *error);
tkn_status tkn_map_redo(tkn_map *map, tkn_error *error);
void tkn_map_set_seed(tkn_map *map, uint64_t seed);
typedef struct tkn_tile_change {
    uint32_t tile_layer;
    tkn_point at;
    tkn_tile tile;
} tkn_tile_change;
typedef struct tkn_chunk_change {
    uint32_t tile_layer;
    tkn_point chunk;
} tkn_chunk_change;
typedef struct tkn_changes {
    const tkn_tile_change *tiles;
    size_t tile_count;
    const tkn_chunk_change *chunks;
    size_t chunk_count;
    bool everything;
    uint64_t tiles_solved;
} tkn_changes;
const tkn_changes *tkn_map_changes(const tkn_map *map);
tkn_point tkn_map_chunk_at(const tkn_map *map, tkn_sites sites, tkn_point at);
tkn_box tkn_map_chunk_box(const tkn_map *map, tkn_sites sites, tkn_point chunk);
bool tkn_map_has_chunk(const tkn_map *map, tkn_point chunk);
size_t tkn_map_list_chunks(const tkn_map *map, tkn_point *chunks, size_t capacity);
tkn_status tkn_map_load_chunk(tkn_map *map, tkn_point chunk, const tkn_plane *planes, size_t
    plane_count, tkn_error *error);
tkn_status tkn_map_unload_chunk(tkn_map *map, tkn_point chunk, tkn_error *error);
tkn_status tkn_map_save(const tkn_map *map, void *bytes, size_t capacity, size_t *size, tkn_error
    *error);
tkn_status tkn_map_save_chunk(const tkn_map *map, tkn_point chunk, void *bytes, size_t capacity,
    size_t *size, tkn_error *error);
tkn_map *tkn_map_open(const tkn_rules *rules, const void *bytes, size_t size, const tkn_map_options
    *options, tkn_error *error);
tkn_status tkn_map_load_saved(tkn_map *map, const void *bytes, size_t size, tkn_error *error);
typedef struct tkn_vertex {
    float x;
    float y;
    float u;
    float v;
} tkn_vertex;
typedef struct tkn_quad {
    tkn_vertex corners[4];
    uint32_t sheet;
    float opacity;
    float foot;
    uint32_t tile_layer;
    uint32_t index;
} tkn_quad;
typedef struct tkn_draw_request {
    uint32_t struct_size;
    uint32_t tile_layer;
    const tkn_mesh *mesh;
    double mesh_scale;
    tkn_rect window;
    const tkn_tile *tiles;
    size_t stride;
    const tkn_sprite *sprites;
    size_t sprite_count;
    uint64_t milliseconds;
    tkn_position origin;
} tkn_draw_request;
tkn_status tkn_make_quads(const tkn_rules *rules, const tkn_draw_request *request, tkn_quad *quads,
    size_t capacity, size_t *count, tkn_error *error);
void tkn_sort_quads(tkn_quad *quads, size_t count);
typedef struct tkn_view {
    uint32_t struct_size;
    uint32_t first_layer;
    uint32_t layer_count;
    tkn_rect window;
    double mesh_scale;
    uint64_t milliseconds;
    tkn_position origin;
} tkn_view;
tkn_status tkn_map_draw(const tkn_map *map, const tkn_view *view, tkn_quad *quads, size_t capacity,
    size_t *count, tkn_error *error);
const tkn_tile_data *tkn_tile_get_data(const tkn_rules *rules, tkn_tile tile);
const tkn_property *tkn_tile_property(const tkn_rules *rules, tkn_tile tile, const char *name);
bool tkn_tile_has_tag(const tkn_rules *rules, tkn_tile tile, const char *tag);
size_t tkn_tile_polygon(const tkn_rules *rules, tkn_tile tile, size_t index, uint32_t tile_layer,
    int32_t x, int32_t y, tkn_xy *points, size_t capacity);
typedef struct tkn_edge {
    tkn_xy from;
    tkn_xy to;
    tkn_xy before;
    tkn_xy after;
    bool cut;
    bool one_way;
} tkn_edge;
typedef struct tkn_outline {
    uint32_t first_edge;
    uint32_t edge_count;
    bool hole;
    bool one_way;
} tkn_outline;
typedef struct tkn_rectangle {
    double x;
    double y;
    double width;
    double height;
    bool one_way;
} tkn_rectangle;
typedef struct tkn_merged {
    const tkn_edge *edges;
    size_t edge_count;
    const tkn_outline *outlines;
    size_t outline_count;
    const tkn_rectangle *rectangles;
    size_t rectangle_count;
} tkn_merged;
typedef struct tkn_merger tkn_merger;
tkn_merger *tkn_merger_new(const tkn_rules *rules, tkn_error *error);
void tkn_merger_free(tkn_merger *merger);
typedef struct tkn_merge_options {
    uint32_t struct_size;
    bool rectangles;
    uint32_t physics_layer;
    const char *tag;
    const char *layer;
} tkn_merge_options;
const tkn_merged *tkn_merge_tiles(tkn_merger *merger, const tkn_draw_request *layers, size_t
    layer_count, tkn_rect window, const tkn_merge_options *options, tkn_error *error);
const tkn_merged *tkn_merge_window(tkn_merger *merger, const tkn_map *map, tkn_rect window, const
    tkn_merge_options *options, tkn_error *error);
const tkn_merged *tkn_merge_chunk(tkn_merger *merger, const tkn_map *map, tkn_point chunk, const
    tkn_merge_options *options, tkn_error *error);
const tkn_point *tkn_merger_stale_chunks(tkn_merger *merger, const tkn_map *map, size_t *count,
    tkn_error *error);
tkn_rules *tkn_rules_unpack(const void *bytes, size_t size, const tkn_allocator *allocator,
    tkn_error *error);
static const int32_t TKN_EMPTY = 0;
static const uint32_t TKN_NO_TILE = 0U;
static const uint32_t TKN_TILE_NUMBER_BITS = 0x03FFFFFFU;
static const uint32_t TKN_FLIP_X = 0x80000000U;
static const uint32_t TKN_FLIP_Y = 0x40000000U;
static const uint32_t TKN_SWAP_AXES = 0x20000000U;
static const int32_t TKN_NONE = (-1);
static const int32_t TKN_MAP_RADIUS = (1 << 28);
static const int32_t TKN_MAX_CORNERS = 64;
]]
