/* The "derived" list of a ruleset or of one layer. */
#include "formats/ruleset/pictures.h"

bool knit_add_derivation(const knit_reader *reader, knit_list *list, tkn_derivation derivation)
{
    tkn_derivation *added = KNIT_ADD(&reader->ruleset->arena, list, tkn_derivation);
    if (added) {
        *added = derivation;
    }
    return added || KNIT_NO_MEMORY(reader->error);
}

static bool read_tests(const knit_reader *reader, const knit_json *object, const char *key,
                       const knit_json *legend, uint32_t plane, knit_list *tests)
{
    knit_json node = knit_json_key(object, key);
    knit_picture_reader pictures = {.reader = reader, .legend = *legend};
    bool ok = knit_read_picture(&pictures, &node, plane);
    for (size_t i = 0; i < pictures.tests.count; i++) {
        ((tkn_pattern_test *)pictures.tests.items)[i].other_plane = 0;
    }
    *tests = pictures.tests;
    return ok;
}

/* `plane` is NULL where the derivation may name its own. */
static bool read_derivation(const knit_reader *reader, const knit_json *node,
                            const knit_json *legend, const uint32_t *plane, tkn_derivation *result)
{
    static const char *const keys[] = {"plane", "name", "match", "nearby", "flip", "becomes", NULL};
    knit_json plane_node = knit_json_key(node, "plane");
    knit_json becomes_node = knit_json_key(node, "becomes");
    const char *plane_name = NULL;
    tkn_terrain_list becomes = {0};
    knit_list tests = {0};
    knit_list nearby = {0};
    uint32_t own = plane ? *plane : 0;
    bool ok = knit_json_object(node, plane ? keys + 1 : keys) &&
              knit_json_string(&plane_node, &plane_name) &&
              (!plane_name || knit_find_plane(reader, &plane_node, plane_name, &own)) &&
              (reader->ruleset->planes[own].sites == TKN_SITES_CELLS ||
               KNIT_JSON_FAIL(node, "terrain is derived only on the cells of a plane")) &&
              knit_read_string(reader, node, "name", &result->name) &&
              read_tests(reader, node, "match", legend, own, &tests) &&
              read_tests(reader, node, "nearby", legend, own, &nearby) &&
              knit_read_flip(node, &result->flip_x, &result->flip_y) &&
              knit_read_terrains(reader, node, "becomes", &becomes);
    if (ok && (becomes.count != 1 || becomes.ids[0] == TKN_ANY_TERRAIN)) {
        return KNIT_JSON_EXPECTED(&becomes_node, "the one terrain that the cell becomes");
    }
    result->plane = own;
    result->tests = tests.items;
    result->test_count = tests.count;
    result->nearby = nearby.items;
    result->nearby_count = nearby.count;
    result->becomes = ok ? becomes.ids[0] : TKN_EMPTY;
    return ok;
}

bool knit_read_derived(const knit_reader *reader, const knit_json *object, const uint32_t *plane,
                       knit_list *list)
{
    const knit_json *root = object;
    while (root->parent) {
        root = root->parent;
    }
    knit_json legend = knit_json_key(root, "legend");
    knit_json steps = knit_json_key(object, "derived");
    bool ok =
        knit_check_legend(&legend) &&
        knit_expect_list(&steps, "a list such as [{\"match\": \"?/#/.\", \"becomes\": \"face\"}]");
    for (size_t s = 0; ok && s < knit_json_length(&steps); s++) {
        knit_json step = knit_json_item(&steps, s);
        bool several = knit_json_is(&step, json_type_array);
        for (size_t i = 0; ok && i < (several ? knit_json_length(&step) : 1); i++) {
            knit_json node = several ? knit_json_item(&step, i) : step;
            tkn_derivation derivation = {.same_step = i > 0};
            ok = read_derivation(reader, &node, &legend, plane, &derivation) &&
                 knit_add_derivation(reader, list, derivation);
        }
    }
    return ok;
}
