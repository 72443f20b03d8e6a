/* A set's match and blend rules. */
#include "formats/io/paths.h"
#include "formats/ruleset/reader.h"
#include "rules/match_rules.h"

/* One string, or a string for each row. */
static bool read_when(const knit_set_reader *r, const knit_json *node, const char **when)
{
    bool is_list = knit_json_is(node, json_type_array);
    size_t count = is_list ? knit_json_length(node) : 1;
    if (!node->value || count > 3) {
        return KNIT_JSON_EXPECTED(node,
                                  "three rows of three marks, such as [\"?.?\", \"#@#\", \"?#?\"]");
    }
    const char *rows[3] = {"", "", ""};
    for (size_t i = 0; i < count; i++) {
        knit_json row = is_list ? knit_json_item(node, i) : *node;
        if (!knit_json_string(&row, &rows[i])) {
            return false;
        }
    }
    *when = knit_format(&r->reader->ruleset->arena, is_list ? "%s %s %s" : "%s%s%s", rows[0],
                        rows[1], rows[2]);
    uint32_t accepts = 0;
    if (*when ? !knit_parse_picture(*when, &accepts, r->reader->error)
              : !KNIT_NO_MEMORY(r->reader->error)) {
        knit_json_place_error(node);
        return false;
    }
    return true;
}

static bool read_rule(const knit_set_reader *r, const knit_json *node, tkn_rule *rule)
{
    static const char *const keys[] = {"when", "tiles", "open", "name", "symmetry", "column", NULL};
    static const char *const parts[] = {"", "trunk", "left-arm", "right-arm", NULL};
    knit_json when = knit_json_key(node, "when");
    knit_json tiles = knit_json_key(node, "tiles");
    knit_json open = knit_json_key(node, "open");
    knit_list art = {0};
    if (!knit_json_object(node, keys) || !read_when(r, &when, &rule->when) ||
        !(knit_json_has(node, "tiles") ||
          KNIT_JSON_EXPECTED(&tiles, "its tiles, or null for none")) ||
        !knit_read_art(r, &tiles, 0, &art) ||
        !knit_read_string(r->reader, node, "open", &rule->open) ||
        !knit_read_string(r->reader, node, "name", &rule->name) ||
        !knit_read_symmetry(node, &rule->symmetry) ||
        !knit_read_choice(node, "column", parts, &rule->column)) {
        return false;
    }
    rule->tiles = art.items;
    rule->tile_count = art.count;
    for (size_t i = 0; i < art.count; i++) {
        if (rule->tiles[i].symmetry) {
            return KNIT_JSON_FAIL(&tiles,
                                  "a rule turns with all its tiles, so give it the \"symmetry\"");
        }
    }
    int sides = 0;
    if (rule->open && !knit_parse_mask(rule->open, (knit_scheme){TKN_FAMILY_EDGE, r->scheme.shape},
                                       &sides, r->reader->error)) {
        knit_json_place_error(&open);
        return false;
    }
    return true;
}

static bool read_rules(const knit_set_reader *r, const knit_json *object, tkn_zone *zone)
{
    knit_json node = knit_json_key(object, "rules");
    zone->rule_count = knit_json_length(&node);
    tkn_rule *rules = KNIT_READER_NEW(r->reader, tkn_rule, zone->rule_count);
    zone->rules = rules;
    bool ok = rules && (knit_json_is(&node, json_type_array) ||
                        KNIT_JSON_EXPECTED(&node, "a list of rules"));
    for (size_t i = 0; ok && i < zone->rule_count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_rule(r, &item, &rules[i]);
    }
    return ok;
}

static bool read_zone(const knit_set_reader *r, const knit_json *node, tkn_zone *zone)
{
    static const char *const keys[] = {"name", "priority", "blends_as", "rules", NULL};
    static const char *const readings[] = {"blend", "match", "neither", NULL};
    if (!knit_json_object(node, keys) || !knit_read_string(r->reader, node, "name", &zone->name) ||
        !knit_read_integer(node, "priority", -KNIT_MAX_COORDINATE, KNIT_MAX_COORDINATE,
                           &zone->priority) ||
        !knit_read_choice(node, "blends_as", readings, &zone->blends_as)) {
        return false;
    }
    /* Without a name, two zones' rules could not be told apart in a message. */
    zone->name = zone->name ? zone->name
                            : knit_format(&r->reader->ruleset->arena, "zones[%zu]", node->index);
    return (zone->name || KNIT_NO_MEMORY(r->reader->error)) && read_rules(r, node, zone);
}

bool knit_read_zones(const knit_set_reader *r, const knit_json *object)
{
    static const char *const orders[] = {"specific", "list", NULL};
    knit_json node = knit_json_key(object, "zones");
    bool has_plain_rules = knit_json_has(object, "rules");
    size_t count = knit_json_length(&node);
    tkn_zone *zones = KNIT_READER_NEW(r->reader, tkn_zone, count + 1);
    int32_t order = 0;
    bool ok = zones && knit_expect_list(&node, "a list of zones") &&
              knit_read_choice(object, "order", orders, &order) &&
              (!has_plain_rules || read_rules(r, object, zones));
    if (ok && order == 0 && knit_json_has(object, "order") && r->set->layout &&
        r->scheme.family == TKN_FAMILY_RULES) {
        return KNIT_JSON_FAIL(object, "%s is always in list order; leave \"order\" out",
                              r->set->layout);
    }
    r->set->zones = zones;
    r->set->zone_count = count + has_plain_rules;
    r->set->list_order = order == 1;
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_zone(r, &item, &zones[i + has_plain_rules]);
    }
    return ok;
}
