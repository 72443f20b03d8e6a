/* A ruleset's grid, which on a mesh also says where that comes from. */
#include "base/names.h"
#include "formats/io/paths.h"
#include "formats/ruleset/reader.h"

enum { MAX_GENERATED_SIDE = 1 << 20 };

bool knit_parse_grid(const char *text, knit_grid_choice *choice, tkn_error *error)
{
    static const struct {
        const char *word;
        knit_grid_choice choice;
    } others[] = {
        {"voronoi", {"voronoi", TKN_GRID_MESH, tkn_mesh_voronoi}},
        {"townscaper", {"townscaper", TKN_GRID_MESH, tkn_mesh_townscaper}},
        {"iso", {"isometric", TKN_GRID_ISOMETRIC, NULL}},
        {"hex-pointy", {"hex", TKN_GRID_HEX, NULL}},
        {"hexagonal", {"hex", TKN_GRID_HEX, NULL}},
        {"orthogonal", {"square", TKN_GRID_SQUARE, NULL}},
    };
    knit_suggestion nearest = {.typed = text};
    char all[256] = "";
    for (size_t i = 0; i <= TKN_GRID_MESH + KNIT_COUNT(others); i++) {
        bool plain = i <= TKN_GRID_MESH;
        const char *word =
            plain ? tkn_grid_name((tkn_grid_kind)i) : others[i - TKN_GRID_MESH - 1].word;
        *choice = plain ? (knit_grid_choice){word, (tkn_grid_kind)i, NULL}
                        : others[i - TKN_GRID_MESH - 1].choice;
        if (knit_same_name(word, text)) {
            return true;
        }
        knit_suggest(&nearest, word);
        if (plain || choice->generate) {
            knit_append(all, sizeof all, "%s%s", i ? ", " : "", word);
        }
    }
    return nearest.best ? KNIT_BAD_INPUT(error, "unknown grid \"%s\"; did you mean \"%s\"?", text,
                                         nearest.best)
                        : KNIT_BAD_INPUT(error, "unknown grid \"%s\"; the grids are %s", text, all);
}

void knit_set_grid(tkn_ruleset *ruleset, tkn_grid_kind kind)
{
    ruleset->grid = (knit_grid_choice){tkn_grid_name(kind), kind, NULL};
    ruleset->description.grid = kind;
}

static bool read_cube_size(const knit_json *grid, double size[3])
{
    knit_json node = knit_json_key(grid, "size");
    bool listed = knit_json_is(&node, json_type_array);
    bool ok = !listed || knit_json_length(&node) == 3 ||
              KNIT_JSON_EXPECTED(&node, "a number or [east, south, up]");
    for (size_t axis = 0; ok && axis < 3; axis++) {
        knit_json item = listed ? knit_json_item(&node, axis) : node;
        size[axis] = 1;
        ok = knit_json_number(&item, 0, 1e6, &size[axis]) &&
             (size[axis] > 0 || KNIT_JSON_EXPECTED(&item, "a size above 0"));
    }
    return ok;
}

static bool check_keys_apply(const knit_json *node, const knit_grid_choice *choice)
{
    const struct {
        const char *key;
        bool applies;
    } limited[] = {{"file", choice->kind == TKN_GRID_MESH && !choice->generate},
                   {"seed", choice->generate != NULL},
                   {"size", choice->generate || choice->kind == TKN_GRID_CUBE}};
    for (size_t i = 0; i < KNIT_COUNT(limited); i++) {
        if (!limited[i].applies && knit_json_has(node, limited[i].key)) {
            return KNIT_JSON_FAIL(node, "the %s grid has no \"%s\"", choice->name, limited[i].key);
        }
    }
    return true;
}

bool knit_read_grid(const knit_reader *reader, const knit_json *root)
{
    static const char *const keys[] = {"kind", "coordinates", "side", "file", "seed", "size", NULL};
    static const char *const coordinates[] = {"odd", "even", "axial", NULL};
    tkn_ruleset *ruleset = reader->ruleset;
    tkn_description *description = &ruleset->description;
    knit_json node = knit_json_key(root, "grid");
    bool long_form = knit_json_is(&node, json_type_object);
    knit_json kind = long_form ? knit_json_key(&node, "kind") : node;
    knit_json size = knit_json_key(&node, "size");
    const char *name = long_form ? NULL : "square";
    const char *file = NULL;
    int32_t seed = 0;
    if ((long_form && !knit_json_object(&node, keys)) || !knit_json_string(&kind, &name) ||
        !(name || KNIT_JSON_EXPECTED(&kind, "a grid, such as \"hex\""))) {
        return false;
    }
    if (!knit_parse_grid(name, &ruleset->grid, reader->error)) {
        knit_json_place_error(&kind);
        return false;
    }
    description->grid = ruleset->grid.kind;
    bool ok = check_keys_apply(&node, &ruleset->grid) &&
              knit_read_choice(&node, "coordinates", coordinates, &description->coordinates) &&
              knit_read_integer(&node, "side", 1, TKN_MAX_TILE_SIZE, &description->hex_side) &&
              knit_read_integer(&node, "seed", 0, INT32_MAX, &seed) &&
              knit_read_string(reader, &node, "file", &file) &&
              (description->grid == TKN_GRID_CUBE
                   ? read_cube_size(&node, description->cube_size)
                   : knit_json_pair(&size, "[width, height] in cells", 1, MAX_GENERATED_SIDE,
                                    &ruleset->generating.width, &ruleset->generating.height));
    ruleset->generating.seed = (uint64_t)seed;
    return ok &&
           (!file ||
            (ruleset->mesh_path = knit_path_from_file(&ruleset->arena, ruleset->path, file)) ||
            KNIT_NO_MEMORY(reader->error));
}
