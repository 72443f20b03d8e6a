#include "cli.h"

#include <json-c/json_object.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const option at_option = {"at", 0, "X,Y",
                                 "the cell, from 0,0; X,Y,Z for cubes; N on a mesh"};
static const option all_option = {"all", 0, NULL, "list every rule, not only the near misses"};

static const char *const outcome_names[] = {"", "won", "lost", "misfit"};

typedef struct telling {
    const tkn_ruleset *ruleset;
    const tkn_rules *rules;
    const tkn_description *description;
    tkn_terrain_map *const *maps;
    tkn_request request;
    tkn_grid grid;
    tkn_point at;
    bool all;
    size_t misfits;
    json_object *list; /* what a visitor adds to */
    tkn_error *error;
} telling;

typedef struct placed_tiles {
    tkn_sprite *sprites;
    size_t count;
} placed_tiles;

/* A cell's sprites, or its one tile or four quarters in the same form. */
static bool list_tiles(const telling *t, const tkn_explanation *why, placed_tiles *tiles)
{
    bool sprites = tkn_rules_tile_layer(t->rules, t->request.tile_layer)->sprites;
    tkn_request request = t->request;
    request.window = (tkn_box){t->at.x, t->at.y, 1, 1, t->at.z, 1};
    *tiles = (placed_tiles){0};
    if (sprites &&
        tkn_solve_sprites(t->rules, &request, NULL, 0, &tiles->count, t->error) != TKN_OK) {
        return false;
    }
    tiles->sprites = calloc(tiles->count + 4, sizeof *tiles->sprites);
    if (!tiles->sprites) {
        *t->error = (tkn_error){TKN_ERROR_MEMORY, "out of memory"};
        return false;
    }
    const tkn_rules_info *info = tkn_rules_get_info(t->rules);
    for (int i = 0; i < 4; i++) {
        if (why->tiles[i] != TKN_NO_TILE) {
            tiles->sprites[tiles->count++] = (tkn_sprite){.tile = why->tiles[i],
                                                          .opacity = 1,
                                                          .dx = i % 2 * info->grid.cell_width / 2,
                                                          .dy = i / 2 * info->grid.cell_height / 2};
        }
    }
    return !sprites || tkn_solve_sprites(t->rules, &request, tiles->sprites, tiles->count,
                                         &tiles->count, t->error) == TKN_OK;
}

static void print_verdict(void *user, const tkn_verdict *verdict)
{
    telling *t = user;
    /* The near misses are the ones worth reading. */
    bool hidden = !t->all && verdict->outcome == TKN_OUTCOME_MISFIT && verdict->misfit_count > 1;
    t->misfits += hidden;
    if (!hidden) {
        printf("  %-5s %s: %s\n", verdict->outcome == TKN_OUTCOME_WON ? "won" : "lost",
               verdict->rule.words, verdict->reason);
    }
}

static void print_tile(const telling *t, const tkn_sprite *placed)
{
    tkn_tile_info info = {0};
    tkn_tile_get_info(t->rules, placed->tile, &info);
    tkn_shape shape = tkn_rules_tile_layer(t->rules, t->request.tile_layer)->shape;
    char how[TKN_TRANSFORM_NAME_SIZE];
    printf("  tile  %d: ", tkn_tile_number(placed->tile));
    if (shape == TKN_SHAPE_CUBE) {
        printf("module %s", tkn_tile_name(tkn_ruleset_rules(t->ruleset), placed->tile));
    } else {
        printf("column %d, row %d", info.cell.column, info.cell.row);
    }
    printf(" of sheet %s, %s", tkn_rules_sheet(t->rules, info.sheet)->name,
           tkn_transform_name(shape, tkn_tile_transform(placed->tile), how));
    if (placed->dx || placed->dy) {
        printf(", moved %+d,%+d pixels", placed->dx, placed->dy);
    }
    if (placed->opacity < 1) {
        printf(", at opacity %.3g", placed->opacity);
    }
    printf("\n");
}

/* A mesh's polygons go by the numbers in its file. */
static void print_point(const telling *t, tkn_point at)
{
    if (t->grid.mesh) {
        printf("%d", at.x + tkn_mesh_get_info(t->grid.mesh)->first_number);
    } else {
        printf(t->grid.kind == TKN_GRID_CUBE ? "%d,%d,%d" : "%d,%d", at.x, at.y, at.z);
    }
}

static void print_layer(telling *t, tkn_explanation *why, const placed_tiles *tiles)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(t->rules, t->request.tile_layer);
    printf("\n%s: ", layer->name);
    print_set(t->description, &why->set);
    bool dual = layer->sites == TKN_SITES_VERTICES;
    if (dual && t->grid.kind == TKN_GRID_SQUARE) {
        printf(", at the cell's top left vertex");
    }
    printf("\n");
    bool is_fill = why->set.family == TKN_FAMILY_FILL && !dual;
    if (why->seen.words[0] && !is_fill) {
        printf("  sees  %s%s%s\n", why->seen.words,
               why->substituted ? ", which has no art; the nearest is " : "",
               why->substituted ? why->drawn.words : "");
    }
    bool differs = why->substituted || why->set.family == TKN_FAMILY_RULES ||
                   why->tiles[0] > TKN_TILE_NUMBER_BITS;
    print_pictures("seen", is_fill ? "" : why->seen.picture, "drawn for",
                   differs ? why->drawn.picture : NULL);
    if (why->note[0]) {
        printf("  note  %s\n", why->note);
    }
    t->misfits = 0;
    tkn_explain(t->rules, &t->request, t->at, why, print_verdict, t, NULL);
    if (t->misfits > 0) {
        printf("        %zu more missed in several places; --all lists them\n", t->misfits);
    }
    for (size_t i = 0; i < tiles->count; i++) {
        print_tile(t, &tiles->sprites[i]);
    }
    if (tiles->count == 0) {
        printf("  no tile\n");
    } else if (why->variant_count == 1) {
        printf("  variant 1 of 1\n");
    } else if (why->variant_count > 1) {
        printf("  variant %u of %u, which %.3g%% of such cells get\n", why->variant,
               why->variant_count, why->share * 100);
    }
}

static void add_verdict(void *user, const tkn_verdict *verdict)
{
    json_object *object = json_of_rule(&verdict->rule);
    add_json_text(object, "outcome", outcome_names[verdict->outcome]);
    add_json_text(object, "reason", verdict->reason);
    json_object_array_add(((telling *)user)->list, object);
}

static void add_number(json_object *object, const char *key, int64_t number)
{
    json_object_object_add(object, key, json_object_new_int64(number));
}

static json_object *json_of_layer(telling *t, tkn_explanation *why, const placed_tiles *tiles)
{
    json_object *object = json_object_new_object();
    const tkn_tile_layer *layer = tkn_rules_tile_layer(t->rules, t->request.tile_layer);
    add_json_text(object, "name", layer->name);
    add_json_text(object, "sites", site_names[layer->sites]);
    json_object_object_add(object, "set", json_of_set(t->description, &why->set));
    json_object_object_add(object, "seen", json_of_neighbourhood(&why->seen));
    json_object_object_add(object, "drawn_for", json_of_neighbourhood(&why->drawn));
    json_object_object_add(object, "substituted", json_object_new_boolean(why->substituted));
    add_json_text(object, "note", why->note[0] ? why->note : NULL);
    add_number(object, "variant", why->variant);
    add_number(object, "variant_count", why->variant_count);
    json_object_object_add(object, "derived", t->list = json_object_new_array());
    tkn_explain_terrain(t->rules, &t->request, t->at, add_verdict, t, NULL);
    json_object_object_add(object, "rules", t->list = json_object_new_array());
    tkn_explain(t->rules, &t->request, t->at, why, add_verdict, t, NULL);
    json_object_object_add(object, "tiles", t->list = json_object_new_array());
    for (size_t i = 0; i < tiles->count; i++) {
        json_object *tile = json_object_new_object();
        add_number(tile, "tile", tkn_tile_number(tiles->sprites[i].tile));
        add_number(tile, "transform", tkn_tile_transform(tiles->sprites[i].tile));
        if (layer->shape == TKN_SHAPE_CUBE) {
            add_json_text(tile, "module",
                          tkn_tile_name(tkn_ruleset_rules(t->ruleset), tiles->sprites[i].tile));
        }
        add_number(tile, "dx", tiles->sprites[i].dx);
        add_number(tile, "dy", tiles->sprites[i].dy);
        json_object_array_add(t->list, tile);
    }
    return object;
}

static bool holds(tkn_box box, tkn_point at)
{
    return at.x >= box.x && at.y >= box.y && at.z >= 0 && at.x < box.x + box.width &&
           at.y < box.y + box.height && at.z < box.depth;
}

/* Only on the square grid does a vertex lie beside the cell of the same numbers. */
static tkn_sites sites_told(const telling *t, uint32_t tile_layer)
{
    return t->grid.kind == TKN_GRID_SQUARE ? TKN_SITES_CELLS
                                           : tkn_rules_tile_layer(t->rules, tile_layer)->sites;
}

static bool is_on_map(const telling *t)
{
    tkn_request request = t->request;
    tkn_box extent = {0};
    tkn_sites sites = TKN_SITES_CELLS;
    for (; tkn_rules_tile_layer(t->rules, request.tile_layer); request.tile_layer++) {
        tkn_box own = tkn_solve_extent(t->rules, &request);
        if (holds(own, t->at)) {
            return true;
        }
        if ((int64_t)own.width * own.height > (int64_t)extent.width * extent.height) {
            extent = own;
            sites = sites_told(t, request.tile_layer);
        }
    }
    char *message = t->error->message;
    size_t size = sizeof t->error->message;
    int32_t first = t->grid.mesh ? tkn_mesh_get_info(t->grid.mesh)->first_number : 0;
    t->error->status = TKN_ERROR_INPUT;
    if (t->grid.mesh) {
        snprintf(message, size, "--at %d is off the mesh, whose tiles are %d to %d",
                 t->at.x + first, first, extent.width - 1 + first);
    } else if (t->grid.kind == TKN_GRID_CUBE) {
        snprintf(message, size, "--at %d,%d,%d is off the map, whose last tile is %d,%d,%d",
                 t->at.x, t->at.y, t->at.z, extent.width - 1, extent.height - 1, extent.depth - 1);
    } else if (extent.x != 0 || extent.y != 0) {
        snprintf(message, size, "--at %d,%d is off the map, which runs from %d,%d to %d,%d",
                 t->at.x, t->at.y, extent.x, extent.y, extent.x + extent.width - 1,
                 extent.y + extent.height - 1);
    } else {
        snprintf(message, size, "--at %d,%d is off the map, whose last %s is %d,%d", t->at.x,
                 t->at.y, sites == TKN_SITES_CELLS ? "cell" : "vertex", extent.width - 1,
                 extent.height - 1);
    }
    return false;
}

static void print_terrain(const telling *t, tkn_sites sites)
{
    printf("%s ", sites == TKN_SITES_VERTICES ? "Vertex" : t->grid.mesh ? "Face" : "Cell");
    print_point(t, t->at);
    const char *lead = " is";
    for (size_t i = 0; i < t->request.plane_count; i++) {
        const tkn_plane *plane = &t->request.planes[i];
        const tkn_plane_description *described = &t->description->planes[i];
        if (described->sites == sites &&
            holds((tkn_box){plane->x, plane->y, plane->width, plane->height, 0, plane->depth},
                  t->at)) {
            size_t at = ((size_t)t->at.z * (size_t)plane->height + (size_t)(t->at.y - plane->y)) *
                            (size_t)plane->width +
                        (size_t)(t->at.x - plane->x);
            int id = plane->values ? plane->values[at] : plane->wide_values[at];
            printf("%s %s%s%s", lead, id ? t->description->terrains[id - 1].name : "empty",
                   described->name ? " in " : "", described->name ? described->name : "");
            lead = ",";
        }
    }
    printf("\n");
}

/* Layers share most of their derivations, and each is told of once. */
static void print_derivation(void *user, const tkn_verdict *verdict)
{
    telling *t = user;
    char key[sizeof verdict->rule.words + sizeof verdict->reason];
    snprintf(key, sizeof key, "%s%s", verdict->rule.words, verdict->reason);
    if (!json_object_object_get_ex(t->list, key, NULL)) {
        json_object_object_add(t->list, key, NULL);
        print_verdict(t, verdict);
    }
}

static void print_derivations(telling t)
{
    t.list = json_object_new_object();
    for (t.request.tile_layer = 0; t.list && tkn_rules_tile_layer(t.rules, t.request.tile_layer);
         t.request.tile_layer++) {
        tkn_explain_terrain(t.rules, &t.request, t.at, print_derivation, &t, NULL);
    }
    json_object_put(t.list);
}

static void tell(telling *t, bool json)
{
    json_object *layers = json ? json_object_new_array() : NULL;
    size_t told = 0;
    bool ok = true;
    tkn_sites headed = -1;
    for (; ok && tkn_rules_tile_layer(t->rules, t->request.tile_layer); t->request.tile_layer++) {
        if (!holds(tkn_solve_extent(t->rules, &t->request), t->at)) {
            continue;
        }
        const tkn_terrain_map *map =
            t->maps[tkn_rules_tile_layer(t->rules, t->request.tile_layer)->plane];
        t->request.contexts = map->contexts;
        t->request.context_count = map->context_count;
        tkn_sites sites = sites_told(t, t->request.tile_layer);
        if (!json && sites != headed) {
            printf("%s", headed < 0 ? "" : "\n");
            print_terrain(t, headed = sites);
            if (sites == TKN_SITES_CELLS) {
                print_derivations(*t);
            }
        }
        tkn_explanation why = {.struct_size = sizeof why};
        placed_tiles tiles = {0};
        ok = tkn_explain(t->rules, &t->request, t->at, &why, NULL, NULL, t->error) == TKN_OK &&
             list_tiles(t, &why, &tiles);
        told += ok && why.has_set;
        if (ok && why.has_set && json) {
            json_object_array_add(layers, json_of_layer(t, &why, &tiles));
        } else if (ok && why.has_set) {
            print_layer(t, &why, &tiles);
        }
        free(tiles.sprites);
    }
    if (json && ok) {
        print_json(json_object_get(layers));
    } else if (ok && told == 0) {
        printf("No set draws it.\n");
    }
    json_object_put(layers);
}

static bool parse_point(const arguments *given, telling *t)
{
    int32_t at[3] = {0, 0, 0};
    size_t count = t->grid.mesh ? 1 : t->grid.kind == TKN_GRID_CUBE ? 3 : 2;
    size_t typed = 1;
    for (const char *text = option_text(given, &at_option); *text; text++) {
        typed += strchr(",xX", *text) != NULL;
    }
    if (typed != count) {
        return usage_error(given, "on a %s grid, --at takes %s", tkn_grid_name(t->grid.kind),
                           count == 1   ? "the number of a face or a vertex"
                           : count == 2 ? "X,Y"
                                        : "X,Y,Z");
    }
    bool ok =
        option_numbers(given, &at_option, count, count == 2 ? -INT32_MAX : 0, INT32_MAX - 1, at);
    t->at = (tkn_point){at[0] - (t->grid.mesh ? tkn_mesh_get_info(t->grid.mesh)->first_number : 0),
                        at[1], at[2]};
    return ok;
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    bool json = option_text(given, &json_option) != NULL;
    rules_options rules;
    bool well_used = true;
    tkn_error error = {0};
    telling t = {.all = option_text(given, &all_option) != NULL, .error = &error};
    if (!check_input_arguments(given) ||
        !(option_text(given, &at_option) || usage_error(given, "explain needs --at X,Y")) ||
        !option_big_number(given, &seed_option, &t.request.seed) ||
        !parse_rules_options(given, &screen.reporter, &rules)) {
        return EXIT_USAGE;
    }
    inputs loaded;
    bool ok = load_inputs(given, &rules, &loaded, &error);
    tkn_plane *planes = ok ? calloc(loaded.map_count, sizeof *planes) : NULL;
    if (planes) {
        for (size_t i = 0; i < loaded.map_count; i++) {
            planes[i] = loaded.maps[i]->plane;
        }
        const tkn_map *saved = loaded.maps[0]->saved;
        t.request.seed += saved ? tkn_map_get_info(saved)->seed : 0;
        t.maps = loaded.maps;
        t.rules = tkn_ruleset_rules(loaded.ruleset);
        t.description = tkn_ruleset_description(loaded.ruleset);
        t.request.planes = planes;
        t.request.plane_count = loaded.map_count;
        t.ruleset = loaded.ruleset;
        t.grid = tkn_rules_get_info(t.rules)->grid;
        t.request.mesh = t.grid.mesh = loaded.maps[0]->mesh;
        well_used = parse_point(given, &t);
        if (well_used && is_on_map(&t)) {
            tell(&t, json);
        }
    } else if (ok) {
        error = (tkn_error){TKN_ERROR_MEMORY, "out of memory"};
    }
    free(planes);
    free_inputs(&loaded);
    return well_used ? close_console(&screen, &error) : EXIT_USAGE;
}

static const option *const options[] = {&rules_option,  &at_option,
                                        &all_option,    &json_option,
                                        &plane_option,  &fix_transitions_option,
                                        &seed_option,   &outside_option,
                                        &sites_option,  &coordinates_option,
                                        &mesh_option,   &quarter_tiles_option,
                                        &strict_option, &quiet_option,
                                        &help_option,   NULL};

const command explain_command = {
    .name = "explain",
    .usage = "MAP --rules RULES --at X,Y [OPTIONS]",
    .summary = "Say why one cell got its tile",
    .about = "Shows, for each layer that draws a cell, its neighbourhood, the rule that won,\n"
             "those that lost and why, the transform and the variant. Give it the options\n"
             "that you gave to tile.\n",
    .examples =
        "  tileknit explain island.txt --rules island.knit.json --at 12,7\n"
        "  tileknit explain cave.txt --rules rock.png --layout terraria-block --at 3,4 --all\n",
    .groups = {{"Options", options},
               {"For a bare PNG sheet", sheet_options},
               {"For an editor's files", editor_options}},
    .run = run,
};
