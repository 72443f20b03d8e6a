#include "cli.h"

#include "tileknit/sheets.h"

#include <json-c/json_object.h>
#include <stdio.h>
#include <string.h>

static const option draft_option = {"output", 'o', "RULES", "draft a ruleset of the sets found"};

static const char *const form_names[] = {"cells", "ascending", "quarters", "subtiles", "rules"};

static void print_list(void)
{
    printf("%-23s %-10s %-5s  %s\n", "LAYOUT", "FAMILY", "CELLS", "WHAT IT IS");
    const tkn_layout *layout = NULL;
    for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
        printf("%-23s %-10s %2dx%-2d  %s\n", layout->name, tkn_family_name(layout->family),
               layout->columns, layout->rows, layout->summary);
    }
    printf("\n`tileknit layouts NAME` shows where a layout has each tile.\n");
}

/* One line of a tile's picture: three characters, with # where there is terrain. */
static void print_sketch(tkn_family family, const tkn_layout_tile *tile, unsigned line)
{
    int mask = tile->mask < 0 ? 0 : tile->mask;
    for (unsigned x = 0; x < 3; x++) {
        unsigned place = line * 3 + x;
        bool set = place == 4 ? tile->mask >= 0 : mask >> (place - (place > 4)) & 1;
        if (family == TKN_FAMILY_CORNER) {
            int corners = (line < 2 ? 3 : 0) | (line > 0 ? 12 : 0);
            corners &= (x < 2 ? 5 : 0) | (x > 0 ? 10 : 0);
            set = (mask & corners) == corners || (place == 4 && tile->saddle == TKN_SADDLE_JOINED);
        }
        putchar(set ? '#' : '.');
    }
}

static void print_cells(const tkn_layout *layout, const tkn_layout_tile *tiles, size_t count)
{
    for (int32_t line = 0; line < layout->rows * 4; line++) {
        printf("%s", line % 4 == 0 ? "\n" : "");
        for (int32_t column = 0; column < layout->columns; column++) {
            const tkn_layout_tile *tile = NULL;
            for (size_t i = 0; i < count; i++) {
                tkn_cell cell = tiles[i].quarters[0];
                tile = cell.column == column && cell.row == line / 4 ? &tiles[i] : tile;
            }
            printf("  ");
            if (!tile || (line % 4 == 0 && tile->mask < 0)) {
                printf("   ");
            } else if (line % 4 == 0) {
                printf("%3d", tile->mask);
            } else {
                print_sketch(layout->family, tile, (unsigned)line % 4 - 1);
            }
        }
        printf("\n");
    }
}

static void print_quarters(const tkn_layout_tile *tiles, size_t count)
{
    printf("\nThe cell (column,row) that gives each quarter of each tile:\n\n"
           "  mask   TL   TR   BL   BR\n");
    for (size_t i = 0; i < count; i++) {
        printf("  %4d", tiles[i].mask);
        for (int quarter = 0; quarter < 4; quarter++) {
            printf("  %d,%d", tiles[i].quarters[quarter].column, tiles[i].quarters[quarter].row);
        }
        printf("\n");
    }
}

static void print_zones(const tkn_layout *layout)
{
    static const char *const readings[] = {"", ", reading a blend as a match",
                                           ", reading a blend as neither"};
    static const char *const parts[] = {"", "trunk", "left-arm", "right-arm"};
    for (size_t z = 0; z < layout->zone_count; z++) {
        const tkn_zone *zone = &layout->zones[z];
        printf("\nZone %s%s:\n", zone->name, readings[zone->blends_as]);
        for (size_t i = 0; i < zone->rule_count; i++) {
            const tkn_rule *rule = &zone->rules[i];
            printf("  %2zu  %s  %-9s", i + 1, rule->when,
                   rule->open ? rule->open : parts[rule->column]);
            for (size_t tile = 0; tile < rule->tile_count; tile++) {
                printf("  %d,%d", rule->tiles[tile].cell.column, rule->tiles[tile].cell.row);
            }
            printf("\n");
        }
    }
}

static void print_layout(const tkn_layout *layout)
{
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, NULL, 0, tiles);
    printf("%s: %s\n%s family, %d columns and %d rows of %s\n", layout->name, layout->summary,
           tkn_family_name(layout->family), layout->columns, layout->rows,
           layout->form == TKN_FORM_SUBTILES ? "half-size tiles" : "tiles");
    if (layout->aliases[0]) {
        printf("Also called: %s\n", layout->aliases);
    }
    if (layout->form == TKN_FORM_RULES) {
        print_zones(layout);
    } else if (layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES) {
        print_quarters(tiles, count);
    } else {
        print_cells(layout, tiles, count);
    }
}

/* The names are the library's own, and need no escaping. */
static void print_layout_json(const tkn_layout *layout, bool first)
{
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, NULL, 0, tiles);
    printf("%s\n {\"name\": \"%s\", \"family\": \"%s\", \"form\": \"%s\", \"columns\": %d, "
           "\"rows\": %d, \"aliases\": [",
           first ? "" : ",", layout->name, tkn_family_name(layout->family),
           form_names[layout->form], layout->columns, layout->rows);
    for (const char *alias = layout->aliases; *alias; alias += strspn(alias, " ")) {
        size_t length = strcspn(alias, " ");
        printf("%s\"%.*s\"", alias == layout->aliases ? "" : ", ", (int)length, alias);
        alias += length;
    }
    printf("],\n  ");
    printf("\"tiles\": [");
    for (size_t i = 0; i < count; i++) {
        printf("%s{\"mask\": %d, \"quarters\": [", i ? ", " : "", tiles[i].mask);
        for (int quarter = 0; quarter < 4; quarter++) {
            printf("%s[%d, %d]", quarter ? ", " : "", tiles[i].quarters[quarter].column,
                   tiles[i].quarters[quarter].row);
        }
        printf("]}");
    }
    printf("]}");
}

static json_object *json_of_pair(int32_t first, int32_t second)
{
    json_object *pair = json_object_new_array();
    json_object_array_add(pair, json_object_new_int(first));
    json_object_array_add(pair, json_object_new_int(second));
    return pair;
}

static json_object *json_of_readings(const tkn_reading *readings, size_t count)
{
    json_object *list = json_object_new_array();
    for (const tkn_reading *each = readings; count-- > 0; each++) {
        json_object *object = json_object_new_object();
        add_json_text(object, "layout", each->layout->name);
        json_object_object_add(object, "tile_size",
                               json_of_pair(each->tile_width, each->tile_height));
        json_object_object_add(object, "margin", json_object_new_int(each->margin));
        json_object_object_add(object, "spacing", json_object_new_int(each->spacing));
        json_object_object_add(object, "origin",
                               json_of_pair(each->origin.column, each->origin.row));
        json_object_object_add(object, "columns", json_object_new_int(each->columns));
        add_json_text(object, "bits", each->bits);
        json_object_object_add(object, "fit", json_object_new_int((int32_t)(each->fit * 100)));
        json_object_object_add(object, "doubtful", json_object_new_boolean(each->doubtful));
        add_json_text(object, "options", each->options);
        json_object_array_add(list, object);
    }
    return list;
}

static void print_readings(const tkn_reading *readings, size_t count, bool marked)
{
    for (const tkn_reading *each = readings; count-- > 0; each++) {
        if (each->fit > 0) {
            printf("  fit %3d%% %c", (int)(each->fit * 100), marked && each->doubtful ? '?' : ' ');
        }
        printf("  %s\n", each->options);
    }
}

static void print_identification(const char *path, const tkn_identification *found, bool json)
{
    if (json) {
        json_object *root = json_object_new_object();
        json_object_object_add(root, "sets", json_of_readings(found->sets, found->set_count));
        json_object_object_add(root, "others", json_of_readings(found->others, found->other_count));
        print_json(root);
        return;
    }
    size_t doubtful = 0;
    for (size_t i = 0; i < found->set_count; i++) {
        doubtful += found->sets[i].doubtful;
    }
    if (found->set_count == 0) {
        printf("%s: no set can be made out in its %dx%d pixels\n", path, found->image_width,
               found->image_height);
    } else {
        printf("%s: %zu set%s%s\n", path, found->set_count, found->set_count == 1 ? "" : "s",
               doubtful ? " (? marks a doubt)" : "");
    }
    print_readings(found->sets, found->set_count, true);
    if (found->other_count > 0) {
        printf("%s:\n", found->set_count ? "Other readings" : "By its shape alone, it could be");
        print_readings(found->others, found->other_count, false);
    }
}

static void identify(const arguments *given, const tkn_bare_sheet *known,
                     const tkn_reporter *reporter, tkn_error *error)
{
    const char *path = given->plain.words[0];
    const char *draft = option_text(given, &draft_option);
    tkn_identification *found = tkn_sheet_identify(path, known, error);
    if (found) {
        print_identification(path, found, option_text(given, &json_option) != NULL);
        fflush(stdout);
    }
    if (found && draft) {
        tkn_draft_options options = {sizeof options, option_text(given, &force_option) != NULL,
                                     reporter};
        tkn_draft_ruleset(found, draft, &options, error);
    }
    tkn_identification_free(found);
}

static void print_layouts(const char *name, bool json, tkn_error *error)
{
    const tkn_layout *named = name ? tkn_layout_find(name, error) : NULL;
    if (name && !named) {
        return;
    }
    if (json) {
        printf("[");
        const tkn_layout *layout = NULL;
        for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
            if (!named || layout == named) {
                print_layout_json(layout, named || i == 0);
            }
        }
        printf("\n]\n");
    } else if (named) {
        print_layout(named);
    } else {
        print_list();
    }
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    rules_options rules;
    if ((given->plain.count > 1 && !usage_error(given, "layouts takes one name or one sheet")) ||
        !parse_rules_options(given, NULL, &rules)) {
        return EXIT_USAGE;
    }
    const char *word = given->plain.count > 0 ? given->plain.words[0] : NULL;
    bool json = option_text(given, &json_option) != NULL;
    tkn_error error = {0};
    if (word && strchr(word, '.')) {
        identify(given, &rules.sheet, &screen.reporter, &error);
    } else if (option_text(given, &draft_option)) {
        usage_error(given, "-o drafts a ruleset from a sheet, so it needs a PNG");
        return EXIT_USAGE;
    } else {
        print_layouts(word, json, &error);
    }
    return close_console(&screen, &error);
}

static const option *const options[] = {&draft_option, &force_option, &json_option, &help_option,
                                        NULL};
static const option *const hints[] = {&layout_option,
                                      &tile_size_option,
                                      &margin_option,
                                      &spacing_option,
                                      &origin_option,
                                      &color_key_option,
                                      NULL};

const command layouts_command = {
    .name = "layouts",
    .usage = "[NAME | SHEET.png] [OPTIONS]",
    .summary = "List the sheet layouts, show one, or identify a sheet",
    .about = "Lists the layouts, or shows where one has each tile. Given a sheet, it finds\n"
             "the sets on it by how well their tiles meet, and can draft their ruleset.\n",
    .examples = "  tileknit layouts\n"
                "  tileknit layouts dual-grid\n"
                "  tileknit layouts grass.png\n"
                "  tileknit layouts atlas.png --tile-size 16 -o draft.knit.json\n",
    .groups = {{"Options", options}, {"What you know of the sheet", hints}},
    .run = run,
};
