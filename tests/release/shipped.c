/* What a game does with the packed and saved files of a release, in the current folder.
 *
 *     shipped save       writes the saved maps, for square.knit
 *     shipped load       prints a hash of what each file holds
 *     shipped layouts    prints each name of a layout, and the layout that it means */
#include "../portable/digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const tkn_box level = {.x = -3, .y = -2, .width = 14, .height = 9};
static const tkn_point far_chunk = {-1000, 77, 0};

static tkn_error error;
static uint8_t bytes[1 << 18];
static size_t size;

static void read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file, path);
    size = fread(bytes, 1, sizeof bytes, file);
    require(size < sizeof bytes && fclose(file) == 0, path);
}

static void write_file(const char *path)
{
    FILE *file = fopen(path, "wb");
    require(file && size <= sizeof bytes, path);
    require(fwrite(bytes, 1, size, file) == size && fclose(file) == 0, path);
}

static tkn_rules *load_rules(const char *path)
{
    read_file(path);
    tkn_rules *rules = tkn_rules_unpack(bytes, size, NULL, &error);
    require(rules, error.message);
    return rules;
}

static tkn_map *new_map(const tkn_rules *rules, tkn_map_options options)
{
    tkn_map *map = tkn_map_new(rules, &options, &error);
    require(map, error.message);
    return map;
}

static void paint(tkn_map *map, tkn_box box)
{
    for (int32_t i = 0; i < box.width * box.height; i++) {
        tkn_point at = {box.x + i % box.width, box.y + i / box.width, 0};
        int32_t terrain = (i % box.width / 3 + i / box.width / 2 * 3 + (i % 11 == 0)) % 9;
        succeed(tkn_map_set(map, 0, at, (tkn_terrain_id)terrain, &error), &error);
        succeed(tkn_map_set(map, 1, at, (tkn_terrain_id)(i / 5 % 3), &error), &error);
    }
    succeed(tkn_map_pin(map, 0, (tkn_point){box.x + 1, box.y, 0}, 3 | TKN_FLIP_X, &error), &error);
    succeed(tkn_map_pin(map, 0, (tkn_point){box.x, box.y + 1, 0}, TKN_NO_TILE, &error), &error);
}

static void save(void)
{
    tkn_rules *rules = load_rules("square.knit");
    tkn_context context = {.layer = "decor",
                           .seed = 99,
                           .mask = (const uint8_t[]){0, 1, 1, 1, 0, 1},
                           .masked = {2, 2, 3, 2}};
    tkn_map *map = new_map(rules, (tkn_map_options){.bounds = level,
                                                    .outside.bottom = {TKN_OUTSIDE_TERRAIN, 2},
                                                    .seed = 0xFEDCBA9876543210U,
                                                    .contexts = &context,
                                                    .context_count = 1});
    paint(map, level);
    succeed(tkn_map_set_note(map, "{\"rules\": \"square.knit.json\"}", &error), &error);
    succeed(tkn_map_save(map, bytes, sizeof bytes, &size, &error), &error);
    write_file("level.knitmap");
    tkn_map_free(map);

    map = new_map(rules, (tkn_map_options){.seed = 5,
                                           .backgrounds = (const tkn_terrain_id[]){1, 2},
                                           .background_count = 2});
    paint(map, level);
    succeed(tkn_map_save(map, bytes, sizeof bytes, &size, &error), &error);
    write_file("endless.saved");
    paint(map, tkn_map_chunk_box(map, TKN_SITES_CELLS, far_chunk));
    succeed(tkn_map_save_chunk(map, far_chunk, bytes, sizeof bytes, &size, &error), &error);
    write_file("chunk.saved");
    tkn_map_free(map);
    tkn_rules_free(rules);
}

static void report_map(const char *name, const tkn_map *map, tkn_box box)
{
    digest sum = 0;
    add_map(&sum, map, (tkn_box){box.x - 2, box.y - 2, box.width + 4, box.height + 4, 0, 0});
    add_bytes(&sum, tkn_map_note(map), strlen(tkn_map_note(map)));
    print_digest(name, "map", sum);
}

static tkn_map *open_map(const tkn_rules *rules, const char *path)
{
    read_file(path);
    tkn_map *map = tkn_map_open(rules, bytes, size, NULL, &error);
    require(map, error.message);
    report_map(path, map, level);
    return map;
}

static void load(void)
{
    tkn_rules *rules = load_rules("square.knit");
    tkn_map_free(open_map(rules, "level.knitmap"));
    tkn_map *map = open_map(rules, "endless.saved");
    read_file("chunk.saved");
    succeed(tkn_map_load_saved(map, bytes, size, &error), &error);
    report_map("chunk.saved", map, tkn_map_chunk_box(map, TKN_SITES_CELLS, far_chunk));
    tkn_map_free(map);
    tkn_rules_free(rules);

    rules = load_rules("world.knit");
    read_file("world.knittheme");
    tkn_world_theme *theme = tkn_world_theme_unpack(rules, bytes, size, &error);
    require(theme, error.message);
    tkn_world *world = tkn_world_generate(rules, theme, &(tkn_world_options){.seed = 3}, &error);
    require(world, error.message);
    digest sum = 0;
    add_world(&sum, world);
    print_digest("world.knittheme", "world", sum);
    tkn_world_free(world);
    tkn_world_theme_free(theme);
    tkn_rules_free(rules);
}

static void list_layouts(void)
{
    const tkn_layout *layout = NULL;
    for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
        printf("%s %s\n", layout->name, layout->name);
        for (const char *alias = layout->aliases; alias && *alias; alias += strspn(alias, " ")) {
            int length = (int)strcspn(alias, " ");
            printf("%.*s %s\n", length, alias, layout->name);
            alias += length;
        }
    }
}

int main(int count, char **words)
{
    const char *job = count == 2 ? words[1] : "";
    if (strcmp(job, "save") == 0) {
        save();
    } else if (strcmp(job, "load") == 0) {
        load();
    } else {
        require(strcmp(job, "layouts") == 0, "Usage: shipped save|load|layouts");
        list_layouts();
    }
    return fflush(stdout) != 0;
}
