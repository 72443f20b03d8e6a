#include "shim.h"

static void put_set(const tkn_set_id *set)
{
    begin("set", '{');
    put_number("layer", set->layer);
    put_number("set", set->set);
    put_text("name", set->name ? set->name : "");
    put_text("family", tkn_family_name(set->family));
    end('}');
}

static void put_neighbourhood(const char *key, const tkn_neighborhood *around)
{
    begin(key, '{');
    put_number("mask", around->mask);
    put_text("picture", around->picture);
    put_text("words", around->words);
    end('}');
}

static void put_finding(void *user, const tkn_finding *finding)
{
    static const char *const kinds[] = {"", "missing", "unreachable", "tie", "transition"};
    (void)user;
    begin(NULL, '{');
    put_text("kind", kinds[finding->kind]);
    put_text("message", finding->message);
    put_flag("builtIn", finding->built_in);
    put_set(&finding->set);
    put_neighbourhood("wanted", &finding->wanted);
    put_neighbourhood("substitute", &finding->substitute);
    end('}');
}

void EXPORT(rules_check)(const tkn_rules *rules)
{
    begin(NULL, '[');
    tkn_check_rules(rules, put_finding, NULL);
    end(']');
}

static void put_verdict(void *user, const tkn_verdict *verdict)
{
    static const char *const outcomes[] = {"", "won", "lost", "misfit"};
    (void)user;
    begin(NULL, '{');
    put_text("rule", verdict->rule.words);
    put_text("outcome", outcomes[verdict->outcome]);
    put_text("reason", verdict->reason);
    end('}');
}

/* Gives whether the layer draws there. */
bool EXPORT(map_explain)(const tkn_map *map, uint32_t layer, int32_t x, int32_t y, int32_t z)
{
    tkn_explanation why = {.struct_size = sizeof why};
    begin(NULL, '{');
    begin("verdicts", '[');
    tkn_map_explain(map, layer, (tkn_point){x, y, z}, &why, put_verdict, NULL, &failure);
    end(']');
    put_set(&why.set);
    put_neighbourhood("seen", &why.seen);
    put_neighbourhood("drawn", &why.drawn);
    put_flag("substituted", why.substituted);
    put_text("note", why.note);
    put_number("variant", why.variant);
    put_number("variantCount", why.variant_count);
    char turned[TKN_TRANSFORM_NAME_SIZE] = "";
    if (tkn_tile_transform(why.tiles[0])) {
        tkn_transform_name(tkn_rules_tile_layer(tkn_map_get_info(map)->rules, layer)->shape,
                           tkn_tile_transform(why.tiles[0]), turned);
    }
    put_text("transform", turned);
    end('}');
    return why.has_set;
}

static void add_gap(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    (void)user;
    (void)set;
    (void)code;
    int32_t *to = extend_answer(3 * sizeof *to);
    if (to) {
        to[0] = at.x;
        to[1] = at.y;
        to[2] = at.z;
    }
}

void EXPORT(map_gaps)(const tkn_map *map, uint32_t layer, const int32_t *window)
{
    tkn_map_find_gaps(map, layer, box_of(window), add_gap, NULL, &failure);
}
