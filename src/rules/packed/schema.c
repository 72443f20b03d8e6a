#include "rules/packed/fields.h"

#include <string.h>

const knit_file_kind knit_packed_kind = {"TKNR", 1, "pack of rules"};

const knit_type knit_terrain_id_type = {KNIT_TYPE_UNSIGNED, sizeof(tkn_terrain_id), NULL, 0};

static const knit_field cell_fields[] = {
    ONE(tkn_cell, column, signed_type),
    ONE(tkn_cell, row, signed_type),
};
static const knit_type cell_type = STRUCT(tkn_cell, cell_fields);

static const knit_field terrain_list_fields[] = {
    LIST(tkn_terrain_list, ids, knit_terrain_id_type, count),
};
static const knit_type terrain_list_type = STRUCT(tkn_terrain_list, terrain_list_fields);

static const knit_field terrain_fields[] = {
    ONE(tkn_terrain, name, text_type),      ONE(tkn_terrain, symbol, text_type),
    ONE(tkn_terrain, color, unsigned_type), ONE(tkn_terrain, has_color, flag_type),
    ONE(tkn_terrain, slope, signed_type),   ONE(tkn_terrain, of, knit_terrain_id_type),
};
static const knit_type terrain_type = STRUCT(tkn_terrain, terrain_fields);

static const knit_field group_fields[] = {
    ONE(tkn_group, name, text_type),
    ONE(tkn_group, members, terrain_list_type),
};
static const knit_type group_type = STRUCT(tkn_group, group_fields);

static const knit_field side_fields[] = {
    ONE(tkn_outside_side, mode, signed_type),
    ONE(tkn_outside_side, terrain, knit_terrain_id_type),
};
static const knit_type side_type = STRUCT(tkn_outside_side, side_fields);

static const knit_field outside_fields[] = {
    ONE(tkn_outside, top, side_type),    ONE(tkn_outside, right, side_type),
    ONE(tkn_outside, bottom, side_type), ONE(tkn_outside, left, side_type),
    ONE(tkn_outside, above, side_type),  ONE(tkn_outside, below, side_type),
};
static const knit_type outside_type = STRUCT(tkn_outside, outside_fields);

static const knit_field plane_fields[] = {
    ONE(tkn_plane_description, name, text_type),
    ONE(tkn_plane_description, sites, signed_type),
    ONE(tkn_plane_description, outside, outside_type),
    ONE(tkn_plane_description, cell_size, signed_type),
};
static const knit_type plane_type = STRUCT(tkn_plane_description, plane_fields);

static const knit_field xy_fields[] = {
    ONE(tkn_xy, x, real_type),
    ONE(tkn_xy, y, real_type),
};
static const knit_type xy_type = STRUCT(tkn_xy, xy_fields);

static const knit_field polygon_fields[] = {
    LIST(tkn_polygon, points, xy_type, point_count),
    ONE(tkn_polygon, one_way, flag_type),
    ONE(tkn_polygon, physics_layer, unsigned_type),
};
static const knit_type polygon_type = STRUCT(tkn_polygon, polygon_fields);

static const knit_field property_fields[] = {
    ONE(tkn_property, name, text_type),
    ONE(tkn_property, type, signed_type),
    ONE(tkn_property, text, text_type),
    ONE(tkn_property, number, real_type),
};
static const knit_type property_type = STRUCT(tkn_property, property_fields);

static const knit_field data_fields[] = {
    ONE(tkn_tile_data, collision, signed_type),
    ONE(tkn_tile_data, one_way, signed_type),
    ONE(tkn_tile_data, rim_width, real_type),
    LIST(tkn_tile_data, polygons, polygon_type, polygon_count),
    LIST(tkn_tile_data, tags, text_type, tag_count),
    LIST(tkn_tile_data, properties, property_type, property_count),
};
static const knit_type data_type = STRUCT(tkn_tile_data, data_fields);

static const knit_field cell_data_fields[] = {
    ONE(tkn_cell_data, cell, cell_type),
    ONE(tkn_cell_data, transform, signed_type),
    ONE(tkn_cell_data, data, data_type),
};
static const knit_type cell_data_type = STRUCT(tkn_cell_data, cell_data_fields);

static const knit_field sheet_fields[] = {
    ONE(tkn_sheet, name, text_type),
    ONE(tkn_sheet, image, text_type),
    ONE(tkn_sheet, tile_width, signed_type),
    ONE(tkn_sheet, tile_height, signed_type),
    ONE(tkn_sheet, margin, signed_type),
    ONE(tkn_sheet, spacing, signed_type),
    ONE(tkn_sheet, columns, signed_type),
    ONE(tkn_sheet, rows, signed_type),
    ONE(tkn_sheet, offset_x, signed_type),
    ONE(tkn_sheet, offset_y, signed_type),
    ONE(tkn_sheet, subtiles, flag_type),
    PER_TILE(blank, byte_type),
    ONE(tkn_sheet, image_width, signed_type),
    ONE(tkn_sheet, image_height, signed_type),
    ONE(tkn_sheet, color_key, unsigned_type),
    ONE(tkn_sheet, has_color_key, flag_type),
    PER_TILE(tile_names, text_type),
    ONE(tkn_sheet, extra_top, signed_type),
    ONE(tkn_sheet, extra_row_spacing, signed_type),
    LIST(tkn_sheet, data, cell_data_type, data_count),
    LIST(tkn_sheet, traced, cell_data_type, traced_count),
};
static const knit_type sheet_type = STRUCT(tkn_sheet, sheet_fields);

static const knit_field bits_fields[] = {
    ARRAY(tkn_bit_values, of, short_type, TKN_DIRECTION_COUNT),
};
static const knit_type bits_type = STRUCT(tkn_bit_values, bits_fields);

static const knit_field quarter_table_fields[] = {
    ARRAY(tkn_quarter_table, cells, cell_type, 4 * (size_t)TKN_QUARTER_STATE_COUNT),
};
static const knit_type quarter_table_type = STRUCT(tkn_quarter_table, quarter_table_fields);

static const knit_field frame_fields[] = {
    ONE(tkn_frame, offset, cell_type),
    ONE(tkn_frame, milliseconds, unsigned_type),
};
static const knit_type frame_type = STRUCT(tkn_frame, frame_fields);

static const knit_field art_fields[] = {
    ONE(tkn_art, mask, signed_type),
    ONE(tkn_art, cell, cell_type),
    POINTER(tkn_art, quarters, cell_type, 4),
    ONE(tkn_art, weight, real_type),
    ONE(tkn_art, saddle, signed_type),
    LIST(tkn_art, frames, frame_type, frame_count),
    ONE(tkn_art, symmetry, signed_type),
    ARRAY(tkn_art, colors, knit_terrain_id_type, TKN_DIRECTION_COUNT),
    ONE(tkn_art, pose, signed_type),
    ONE(tkn_art, other_sheet, unsigned_type),
    ONE(tkn_art, transform, signed_type),
};
static const knit_type art_type = STRUCT(tkn_art, art_fields);

static const knit_field rule_fields[] = {
    ONE(tkn_rule, when, text_type),       LIST(tkn_rule, tiles, art_type, tile_count),
    ONE(tkn_rule, open, text_type),       ONE(tkn_rule, name, text_type),
    ONE(tkn_rule, symmetry, signed_type), ONE(tkn_rule, column, signed_type),
};
static const knit_type rule_type = STRUCT(tkn_rule, rule_fields);

static const knit_field zone_fields[] = {
    ONE(tkn_zone, name, text_type),
    ONE(tkn_zone, priority, signed_type),
    ONE(tkn_zone, blends_as, signed_type),
    LIST(tkn_zone, rules, rule_type, rule_count),
};
static const knit_type zone_type = STRUCT(tkn_zone, zone_fields);

static const knit_field alias_fields[] = {
    ONE(tkn_alias, terrain, knit_terrain_id_type),
    ONE(tkn_alias, as, knit_terrain_id_type),
};
static const knit_type alias_type = STRUCT(tkn_alias, alias_fields);

static const knit_field field_fields[] = {
    ONE(tkn_field, random_bits, signed_type), ONE(tkn_field, environments, terrain_list_type),
    ONE(tkn_field, mask, signed_type),        ONE(tkn_field, of, terrain_list_type),
    ONE(tkn_field, bits, bits_type),
};
static const knit_type field_type = STRUCT(tkn_field, field_fields);

static const knit_field copy_fields[] = {
    ONE(tkn_copy, origin, cell_type),
    ONE(tkn_copy, weight, real_type),
};
static const knit_type copy_type = STRUCT(tkn_copy, copy_fields);

static const knit_field test_fields[] = {
    ONE(tkn_pattern_test, dx, signed_type),
    ONE(tkn_pattern_test, dy, signed_type),
    ONE(tkn_pattern_test, terrains, terrain_list_type),
    ONE(tkn_pattern_test, negate, flag_type),
    ONE(tkn_pattern_test, other_plane, unsigned_type),
    ONE(tkn_pattern_test, needs_witness, flag_type),
};
static const knit_type test_type = STRUCT(tkn_pattern_test, test_fields);

static const knit_field part_fields[] = {
    ONE(tkn_part, cell, cell_type),
    ONE(tkn_part, dx, signed_type),
    ONE(tkn_part, dy, signed_type),
};
static const knit_type part_type = STRUCT(tkn_part, part_fields);

static const knit_field drawing_fields[] = {
    LIST(tkn_drawing, parts, part_type, part_count),
    ONE(tkn_drawing, weight, real_type),
    ONE(tkn_drawing, closes, flag_type),
};
static const knit_type drawing_type = STRUCT(tkn_drawing, drawing_fields);

static const knit_field noise_fields[] = {
    ONE(tkn_noise_gate, size, signed_type),    ONE(tkn_noise_gate, seed, unsigned_type),
    ONE(tkn_noise_gate, above, real_type),     ONE(tkn_noise_gate, below, real_type),
    ONE(tkn_noise_gate, octaves, signed_type), ONE(tkn_noise_gate, scale, real_type),
};
static const knit_type noise_type = STRUCT(tkn_noise_gate, noise_fields);

static const knit_field pattern_fields[] = {
    ONE(tkn_pattern, name, text_type),
    LIST(tkn_pattern, tests, test_type, test_count),
    ONE(tkn_pattern, flip_x, flag_type),
    ONE(tkn_pattern, flip_y, flag_type),
    ONE(tkn_pattern, outside, side_type),
    ONE(tkn_pattern, inside_only, flag_type),
    ONE(tkn_pattern, chance, real_type),
    ONE(tkn_pattern, modulo_x, signed_type),
    ONE(tkn_pattern, modulo_y, signed_type),
    ONE(tkn_pattern, phase_x, signed_type),
    ONE(tkn_pattern, phase_y, signed_type),
    ONE(tkn_pattern, stagger, signed_type),
    ONE(tkn_pattern, noise, noise_type),
    LIST(tkn_pattern, drawings, drawing_type, drawing_count),
    ONE(tkn_pattern, jitter_x, signed_type),
    ONE(tkn_pattern, jitter_y, signed_type),
    ONE(tkn_pattern, keep_going, flag_type),
    ONE(tkn_pattern, exclusive, flag_type),
    ONE(tkn_pattern, opacity, real_type),
    ONE(tkn_pattern, scatter_x, signed_type),
    ONE(tkn_pattern, scatter_y, signed_type),
    ONE(tkn_pattern, stagger_by, signed_type),
    ONE(tkn_pattern, one_mirror, flag_type),
    ONE(tkn_pattern, switch_number, unsigned_type),
    ONE(tkn_pattern, id, unsigned_type),
};
static const knit_type pattern_type = STRUCT(tkn_pattern, pattern_fields);

static const knit_field switch_fields[] = {
    ONE(tkn_switch, name, text_type),
    ONE(tkn_switch, on, flag_type),
};
static const knit_type switch_type = STRUCT(tkn_switch, switch_fields);

static const knit_field set_fields[] = {
    ONE(tkn_set, terrains, terrain_list_type),
    ONE(tkn_set, joins, terrain_list_type),
    ONE(tkn_set, mutual, terrain_list_type),
    ONE(tkn_set, sheet, unsigned_type),
    ONE(tkn_set, origin, cell_type),
    ONE(tkn_set, layout, text_type),
    ONE(tkn_set, family, signed_type),
    ONE(tkn_set, bits, bits_type),
    ONE(tkn_set, columns, signed_type),
    POINTER(tkn_set, quarters, quarter_table_type, 1),
    LIST(tkn_set, tiles, art_type, tile_count),
    ONE(tkn_set, weight, real_type),
    LIST(tkn_set, variants, art_type, variant_count),
    LIST(tkn_set, copies, copy_type, copy_count),
    LIST(tkn_set, frames, frame_type, frame_count),
    ONE(tkn_set, symmetry, signed_type),
    ONE(tkn_set, turn_variants, flag_type),
    ONE(tkn_set, shape, signed_type),
    LIST(tkn_set, zones, zone_type, zone_count),
    ONE(tkn_set, list_order, flag_type),
    ONE(tkn_set, blends, terrain_list_type),
    ONE(tkn_set, touches, terrain_list_type),
    LIST(tkn_set, aliases, alias_type, alias_count),
    LIST(tkn_set, fields, field_type, field_count),
    LIST(tkn_set, patterns, pattern_type, pattern_count),
    ONE(tkn_set, saddles, signed_type),
    ONE(tkn_set, invert, flag_type),
    ONE(tkn_set, keep_blank, flag_type),
    ONE(tkn_set, skip_seams, flag_type),
    ONE(tkn_set, runs, flag_type),
    ONE(tkn_set, opacity, real_type),
    ONE(tkn_set, dice, signed_type),
    LIST(tkn_set, switches, switch_type, switch_count),
    ONE(tkn_set, data, data_type),
};
static const knit_type set_type = STRUCT(tkn_set, set_fields);

static const knit_field derivation_fields[] = {
    ONE(tkn_derivation, name, text_type),
    ONE(tkn_derivation, plane, unsigned_type),
    LIST(tkn_derivation, tests, test_type, test_count),
    LIST(tkn_derivation, nearby, test_type, nearby_count),
    ONE(tkn_derivation, flip_x, flag_type),
    ONE(tkn_derivation, flip_y, flag_type),
    ONE(tkn_derivation, becomes, knit_terrain_id_type),
    ONE(tkn_derivation, same_step, flag_type),
};
static const knit_type derivation_type = STRUCT(tkn_derivation, derivation_fields);

static const knit_field layer_fields[] = {
    ONE(tkn_layer, name, text_type),
    ONE(tkn_layer, plane, unsigned_type),
    ONE(tkn_layer, offset_x, signed_type),
    ONE(tkn_layer, offset_y, signed_type),
    LIST(tkn_layer, sets, set_type, set_count),
    ONE(tkn_layer, from_cells, signed_type),
    LIST(tkn_layer, derivations, derivation_type, derivation_count),
    ONE(tkn_layer, painted, flag_type),
    ONE(tkn_layer, y_sort, flag_type),
};
static const knit_type layer_type = STRUCT(tkn_layer, layer_fields);

static const knit_field description_fields[] = {
    ONE(tkn_description, tile_width, signed_type),
    ONE(tkn_description, tile_height, signed_type),
    ONE(tkn_description, grid, signed_type),
    ONE(tkn_description, coordinates, signed_type),
    ONE(tkn_description, hex_side, signed_type),
    ARRAY(tkn_description, cube_size, real_type, 3),
    ONE(tkn_description, quarter_tiles, flag_type),
    LIST(tkn_description, terrains, terrain_type, terrain_count),
    LIST(tkn_description, groups, group_type, group_count),
    LIST(tkn_description, planes, plane_type, plane_count),
    LIST(tkn_description, sheets, sheet_type, sheet_count),
    LIST(tkn_description, layers, layer_type, layer_count),
    LIST(tkn_description, derivations, derivation_type, derivation_count),
};
const knit_type knit_description_type = STRUCT(tkn_description, description_fields);

size_t knit_field_length(const knit_field *field, const void *owner)
{
    size_t count = field->count;
    if (field->form == KNIT_LIST) {
        memcpy(&count, (const char *)owner + field->count, sizeof count);
    } else if (field->form == KNIT_PER_TILE) {
        const tkn_sheet *sheet = owner;
        bool sized = sheet->columns > 0 && sheet->rows > 0 && sheet->columns <= INT16_MAX &&
                     sheet->rows <= INT16_MAX;
        count = sized ? (size_t)sheet->columns * (size_t)sheet->rows : 0;
    }
    return count;
}
