/* A ruleset of one set, which names its layout and says no more than it must. */
#include "formats/convert/convert.h"

#include "formats/io/paths.h"
#include "formats/io/tile_data.h"

static void print_text(knit_output *output, const char *lead, const char *text)
{
    knit_print(output, "%s", lead);
    knit_print_json_string(output, text);
}

static void print_size(knit_output *output, const char *lead, int32_t width, int32_t height)
{
    if (width == height) {
        knit_print(output, "%s\"tile_size\": %d", lead, width);
    } else {
        knit_print(output, "%s\"tile_size\": [%d, %d]", lead, width, height);
    }
}

static bool is_usual(double weight)
{
    return weight == 0 || weight == 1;
}

static void print_weight(knit_output *output, double weight)
{
    if (!is_usual(weight)) {
        knit_print(output, ", \"weight\": %.10g", weight > 0 ? weight : 0);
    }
}

static void print_frames(knit_output *output, const char *lead, const tkn_frame *frames,
                         size_t count)
{
    bool even = true;
    for (size_t i = 0; i < count; i++) {
        even &= frames[i].milliseconds == frames->milliseconds;
    }
    for (size_t i = 0; i < count; i++) {
        tkn_cell offset = frames[i].offset;
        knit_print(output, "%s%s", i ? ", " : lead, i ? "" : "\"frames\": [");
        if (even) {
            knit_print(output, "[%d, %d]", offset.column, offset.row);
        } else {
            knit_print(output, "{ \"offset\": [%d, %d], \"ms\": %u }", offset.column, offset.row,
                       frames[i].milliseconds);
        }
    }
    knit_print(output, "%s", count ? "]" : "");
    if (count > 0 && even) {
        knit_print(output, ", \"frame_ms\": %u", frames->milliseconds);
    }
}

/* All the set's tiles for one mask. */
static void print_variants(knit_output *output, const tkn_set *set, int32_t mask)
{
    const char *lead = "[";
    for (const tkn_art *art = set->tiles; art < set->tiles + set->tile_count; art++) {
        if (art->mask != mask) {
            continue;
        }
        bool brief = is_usual(art->weight) && !art->saddle && art->frame_count == 0;
        knit_print(output, "%s%s[%d, %d]", lead, brief ? "" : "{ \"at\": ", art->cell.column,
                   art->cell.row);
        print_weight(output, art->weight);
        if (art->saddle) {
            print_text(output,
                       ", \"saddle\": ", art->saddle == TKN_SADDLE_APART ? "apart" : "joined");
        }
        print_frames(output, ", ", art->frames, art->frame_count);
        knit_print(output, "%s", brief ? "" : " }");
        lead = ", ";
    }
    knit_print(output, "]");
}

static bool is_first_of_its_mask(const tkn_set *set, const tkn_art *art)
{
    const tkn_art *first = set->tiles;
    while (first->mask != art->mask) {
        first++;
    }
    return first == art;
}

static void print_tiles(knit_output *output, const tkn_set *set)
{
    bool any = false;
    bool has_empty = false;
    for (size_t i = 0; i < set->tile_count; i++) {
        const tkn_art *art = &set->tiles[i];
        has_empty |= art->mask == TKN_MASK_EMPTY;
        if (art->mask != TKN_MASK_EMPTY && is_first_of_its_mask(set, art)) {
            knit_print(output, ",%s\n          \"%d\": ", any ? "" : "\n        \"tiles\": {",
                       art->mask);
            print_variants(output, set, art->mask);
            any = true;
        }
    }
    knit_print(output, "%s", any ? "\n        }" : "");
    if (has_empty) {
        knit_print(output, ",\n        \"empty\": ");
        print_variants(output, set, TKN_MASK_EMPTY);
    }
}

static void print_set(knit_output *output, const tkn_description *description, const char *bits)
{
    const tkn_set *set = description->layers->sets;
    print_text(output, "      { \"terrain\": ", description->terrains->name);
    print_text(output, ", \"layout\": ", set->layout);
    if (bits) {
        print_text(output, ", \"bits\": ", bits);
    }
    if (set->columns) {
        knit_print(output, ", \"columns\": %d", set->columns);
    }
    knit_print(output, "%s", set->keep_blank ? ", \"keep_blank\": true" : "");
    print_weight(output, set->weight);
    knit_print_data_keys(output, ", ", &set->data);
    print_frames(output, ",\n        ", set->frames, set->frame_count);
    for (size_t i = 0; i < set->copy_count; i++) {
        knit_print(output, ",%s{ \"origin\": [%d, %d]", i ? " " : "\n        \"variants\": [",
                   set->copies[i].origin.column, set->copies[i].origin.row);
        print_weight(output, set->copies[i].weight);
        knit_print(output, " }%s", i + 1 == set->copy_count ? "]" : "");
    }
    print_tiles(output, set);
    knit_print(output, " }\n");
}

static void print_sheet(knit_output *output, const tkn_description *description, const char *image)
{
    const tkn_sheet *sheet = description->sheets;
    const tkn_layout *layout = tkn_layout_find(description->layers->sets->layout, NULL);
    print_text(output, ",\n  \"sheets\": { \"tiles\": { \"image\": ", image);
    if (sheet->tile_width != description->tile_width ||
        sheet->tile_height != description->tile_height) {
        print_size(output, ", ", sheet->tile_width, sheet->tile_height);
    }
    if (sheet->margin) {
        knit_print(output, ", \"margin\": %d", sheet->margin);
    }
    if (sheet->spacing || layout->spacing) {
        knit_print(output, ", \"spacing\": %d", sheet->spacing);
    }
    if (sheet->offset_x || sheet->offset_y) {
        knit_print(output, ", \"offset\": [%d, %d]", sheet->offset_x, sheet->offset_y);
    }
    for (size_t i = 0; i < sheet->data_count; i++) {
        knit_print(output, ",%s\n    { \"at\": [%d, %d]", i ? "" : " \"tiles\": [",
                   sheet->data[i].cell.column, sheet->data[i].cell.row);
        knit_print_data_keys(output, ", ", &sheet->data[i].data);
        knit_print(output, " }%s", i + 1 == sheet->data_count ? "\n  ]" : "");
    }
    knit_print(output, " } }");
}

bool knit_write_short_ruleset(knit_writer *writer, const char *bits, const char *path)
{
    const tkn_ruleset *ruleset = writer->ruleset;
    const tkn_description *description = &ruleset->description;
    const tkn_terrain *terrain = description->terrains;
    const char *image = NULL;
    knit_output output;
    if (!knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    bool ok = knit_path_for_file(&writer->outputs.arena, path, ruleset->sheets->image, &image,
                                 writer->error);
    knit_print(&output, "{\n  \"tileknit\": 1");
    if (description->grid != TKN_GRID_SQUARE) {
        knit_print(&output, ",\n");
        knit_print_grid_key(&output, ruleset->grid.name, description->coordinates);
    }
    print_size(&output, ",\n  ", description->tile_width, description->tile_height);
    knit_print(&output, "%s", ruleset->planes->sites ? ",\n  \"sites\": \"vertices\"" : "");
    print_sheet(&output, description, ok ? image : "");
    print_text(&output, ",\n  \"terrains\": [{ \"name\": ", terrain->name);
    print_text(&output, ", \"symbol\": ", terrain->symbol);
    if (terrain->has_color) {
        knit_print(&output, ", \"color\": \"#%06x\"", terrain->color);
    }
    print_text(&output, " }],\n  \"layers\": [\n    { \"name\": ", description->layers->name);
    knit_print(&output, ", \"sets\": [\n");
    print_set(&output, description, bits);
    knit_print(&output, "    ] }\n  ]\n}\n");
    return knit_output_close(&output, ok, writer->error);
}

void knit_print_grid_key(knit_output *output, const char *grid, tkn_coordinates coordinates)
{
    static const char *const names[] = {"odd", "even", "axial"};
    if (coordinates) {
        knit_print(output, "  \"grid\": { \"kind\": \"%s\", \"coordinates\": \"%s\" }", grid,
                   names[coordinates]);
    } else {
        knit_print(output, "  \"grid\": \"%s\"", grid);
    }
}
