#include "cli.h"

#include <stdio.h>
#include <string.h>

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
static void print_sketch(tkn_family family, const tkn_layout_tile *tile, int line)
{
    int mask = tile->mask < 0 ? 0 : tile->mask;
    for (int x = 0; x < 3; x++) {
        int place = line * 3 + x;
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
                print_sketch(layout->family, tile, line % 4 - 1);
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
static void print_layout_json(const tkn_layout *layout, const tkn_layout_fit *fit, bool first)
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
    if (fit) {
        printf("\"tile_size\": [%d, %d], ", fit->tile_width, fit->tile_height);
    }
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

static void print_fits(const char *path, const tkn_bare_sheet *sheet, bool json, tkn_error *error)
{
    tkn_layout_fit fits[64];
    size_t count = COUNT(fits);
    if (tkn_sheet_fits(path, sheet->margin, sheet->spacing, fits, &count, error) != TKN_OK) {
        return;
    }
    if (json) {
        printf("[");
        for (size_t i = 0; i < count; i++) {
            print_layout_json(fits[i].layout, &fits[i], i == 0);
        }
        printf("\n]\n");
        return;
    }
    printf("%s: %s\n", path,
           count ? "by its size alone, it could be"
                 : "no layout fills it; for a set in an atlas, give `tileknit tile` its "
                   "--tile-size and --origin");
    for (size_t i = 0; i < count; i++) {
        printf("  --layout %-23s --tile-size %d\n", fits[i].layout->name, fits[i].tile_width);
    }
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
                print_layout_json(layout, NULL, named || i == 0);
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
        print_fits(word, &rules.sheet, json, &error);
    } else {
        print_layouts(word, json, &error);
    }
    return close_console(&screen, &error);
}

static const option *const options[] = {&json_option, &margin_option, &spacing_option, &help_option,
                                        NULL};

const command layouts_command = {
    .name = "layouts",
    .usage = "[NAME | SHEET.png] [OPTIONS]",
    .summary = "List the sheet layouts, or show one",
    .about = "Lists the layouts, shows where one has each tile, or lists those that have\n"
             "the shape of a sheet.\n",
    .examples = "  tileknit layouts\n"
                "  tileknit layouts dual-grid\n"
                "  tileknit layouts grass.png --spacing 1\n",
    .groups = {{"Options", options}},
    .run = run,
};
