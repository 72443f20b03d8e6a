/* A theme as bytes, written as packed rules are: a new field goes last in its table. */
#include "rules/compiled.h"
#include "rules/packed/fields.h"
#include "tileknit/world.h"

static const knit_file_kind theme_kind = {"TKNW", 1, "packed theme"};

static const knit_field ids_fields[] = {
    LIST(tkn_terrain_list, ids, knit_terrain_id_type, count),
};
static const knit_type ids_type = STRUCT(tkn_terrain_list, ids_fields);

static const knit_field range_fields[] = {
    ONE(tkn_range, low, signed_type),
    ONE(tkn_range, high, signed_type),
};
static const knit_type range_type = STRUCT(tkn_range, range_fields);

static const knit_field weight_fields[] = {
    ONE(tkn_weight, id, signed_type),
    ONE(tkn_weight, weight, signed_type),
};
static const knit_type weight_type = STRUCT(tkn_weight, weight_fields);

static const knit_field weights_fields[] = {
    LIST(tkn_weights, items, weight_type, count),
};
static const knit_type weights_type = STRUCT(tkn_weights, weights_fields);

static const knit_field band_fields[] = {
    ONE(tkn_band, terrain, knit_terrain_id_type),
    ONE(tkn_band, cover, knit_terrain_id_type),
    ONE(tkn_band, height, range_type),
    ONE(tkn_band, moisture, range_type),
    ONE(tkn_band, coast, range_type),
};
static const knit_type band_type = STRUCT(tkn_band, band_fields);

/* Its values follow the whole theme. */
static const knit_field heightmap_fields[] = {
    ONE(tkn_heightmap, width, signed_type),
    ONE(tkn_heightmap, height, signed_type),
    ONE(tkn_heightmap, sea_level, signed_type),
};
static const knit_type heightmap_type = STRUCT(tkn_heightmap, heightmap_fields);

static const knit_field land_fields[] = {
    ONE(tkn_land_theme, shape, signed_type),
    ONE(tkn_land_theme, share, signed_type),
    ONE(tkn_land_theme, heightmap, heightmap_type),
    ONE(tkn_land_theme, plane, unsigned_type),
    ONE(tkn_land_theme, cover_plane, unsigned_type),
    LIST(tkn_land_theme, water, band_type, water_count),
    LIST(tkn_land_theme, bands, band_type, band_count),
};
static const knit_type land_type = STRUCT(tkn_land_theme, land_fields);

static const knit_field river_fields[] = {
    ONE(tkn_river_theme, plane, unsigned_type),
    ONE(tkn_river_theme, terrain, knit_terrain_id_type),
    ONE(tkn_river_theme, mouth, knit_terrain_id_type),
    ONE(tkn_river_theme, spacing, signed_type),
    ONE(tkn_river_theme, height, range_type),
};
static const knit_type river_type = STRUCT(tkn_river_theme, river_fields);

static const knit_field figure_fields[] = {
    ONE(tkn_figure, name, text_type),
    ONE(tkn_figure, width, signed_type),
    ONE(tkn_figure, height, signed_type),
    LIST(tkn_figure, tiles, unsigned_type, tile_count),
};
static const knit_type figure_type = STRUCT(tkn_figure, figure_fields);

static const knit_field place_fields[] = {
    ONE(tkn_place_kind, figure, figure_type),  ONE(tkn_place_kind, weight, signed_type),
    ONE(tkn_place_kind, minimum, signed_type), ONE(tkn_place_kind, maximum, signed_type),
    ONE(tkn_place_kind, on, ids_type),         ONE(tkn_place_kind, beside, ids_type),
    ONE(tkn_place_kind, coast, range_type),    ONE(tkn_place_kind, port, flag_type),
    ONE(tkn_place_kind, gate, signed_type),    ONE(tkn_place_kind, clearing, signed_type),
};
static const knit_type place_type = STRUCT(tkn_place_kind, place_fields);

static const knit_field road_fields[] = {
    ONE(tkn_road_theme, plane, unsigned_type),
    ONE(tkn_road_theme, terrain, knit_terrain_id_type),
    ONE(tkn_road_theme, bridge, knit_terrain_id_type),
    ONE(tkn_road_theme, pier, knit_terrain_id_type),
    ONE(tkn_road_theme, lane, knit_terrain_id_type),
    ONE(tkn_road_theme, costs, weights_type),
    ONE(tkn_road_theme, loops, signed_type),
};
static const knit_type road_type = STRUCT(tkn_road_theme, road_fields);

static const knit_field doodad_fields[] = {
    ONE(tkn_doodad_kind, figure, figure_type),
    ONE(tkn_doodad_kind, on, weights_type),
    ONE(tkn_doodad_kind, regions, weights_type),
    ONE(tkn_doodad_kind, clump, signed_type),
};
static const knit_type doodad_type = STRUCT(tkn_doodad_kind, doodad_fields);

static const knit_field cloud_fields[] = {
    ONE(tkn_cloud_theme, plane, unsigned_type),
    ONE(tkn_cloud_theme, terrain, knit_terrain_id_type),
};
static const knit_type cloud_type = STRUCT(tkn_cloud_theme, cloud_fields);

static const knit_field theme_fields[] = {
    ONE(tkn_world_theme, land, land_type),
    ONE(tkn_world_theme, rivers, river_type),
    ONE(tkn_world_theme, region_size, signed_type),
    LIST(tkn_world_theme, places, place_type, place_count),
    ONE(tkn_world_theme, roads, road_type),
    LIST(tkn_world_theme, doodads, doodad_type, doodad_count),
    ONE(tkn_world_theme, clouds, cloud_type),
};
static const knit_type theme_type = STRUCT(tkn_world_theme, theme_fields);

typedef struct unpacked_theme {
    tkn_world_theme theme;
    knit_arena arena;
} unpacked_theme;

tkn_status tkn_world_theme_pack(const tkn_world_theme *theme, void *bytes, size_t capacity,
                                size_t *size, tkn_error *error)
{
    tkn_world_theme given;
    if (!((theme && size) || KNIT_BAD_ARGUMENT(error, "packing needs a theme and `size`")) ||
        !knit_read_options(&given, sizeof given, theme, "tkn_world_theme", error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_encoder encoder = knit_begin_encoding(&theme_kind, bytes, capacity);
    knit_encode_struct(&encoder, &theme_type, &given);
    const tkn_heightmap *heights = &given.land.heightmap;
    size_t count = heights->values && heights->width > 0 && heights->height > 0
                       ? (size_t)heights->width * (size_t)heights->height
                       : 0;
    knit_encode(&encoder, count);
    for (size_t i = 0; i < count; i++) {
        knit_encode(&encoder, heights->values[i]);
    }
    *size = knit_finish_encoding(&encoder);
    return TKN_OK;
}

static void decode_heights(knit_decoder *decoder, knit_arena *arena, tkn_heightmap *heights)
{
    size_t count = knit_decode_count(decoder);
    if (count > 0 && (int64_t)heights->width * heights->height != (int64_t)count) {
        knit_refuse(decoder, "its heightmap has the wrong size");
    }
    uint16_t *values = count ? knit_decoder_alloc(decoder, arena, count, sizeof *values) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        values[i] = (uint16_t)knit_decode(decoder, UINT16_MAX);
    }
    heights->values = values;
}

tkn_world_theme *tkn_world_theme_unpack(const tkn_rules *rules, const void *bytes, size_t size,
                                        tkn_error *error)
{
    knit_decoder decoder;
    if (!(rules || KNIT_BAD_ARGUMENT(error, "a theme needs rules")) ||
        !knit_begin_decoding(&decoder, &theme_kind, bytes, size, error)) {
        return NULL;
    }
    knit_arena arena = {.allocator = rules->arena.allocator};
    unpacked_theme *held = knit_decoder_alloc(&decoder, &arena, 1, sizeof *held);
    if (held) {
        held->theme.struct_size = sizeof held->theme;
        knit_decode_struct(&decoder, &arena, &theme_type, &held->theme);
        decode_heights(&decoder, &arena, &held->theme.land.heightmap);
        held->arena = arena;
    }
    if (!held || !knit_finish_decoding(&decoder) ||
        tkn_check_theme(rules, &held->theme, error) != TKN_OK) {
        knit_arena_free(&arena);
        return NULL;
    }
    return &held->theme;
}

void tkn_world_theme_free(tkn_world_theme *theme)
{
    if (theme) {
        knit_arena_free(&((unpacked_theme *)theme)->arena);
    }
}
