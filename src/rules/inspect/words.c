#include "rules/inspect/words.h"

#include "base/error.h"

/* `marks` has one for each direction. A cube's corners are two squares, the lower on the left. */
static void draw_picture(tkn_neighborhood *out, knit_scheme scheme, bool pose,
                         const char *const marks[TKN_DIRECTION_COUNT], const char *middle)
{
    bool corners = knit_places_of(scheme.family) == KNIT_CORNERS;
    bool four_sided = knit_has_four_sides(scheme.shape);
    bool solid = scheme.shape == TKN_SHAPE_CUBE;
    const char *plan = corners && four_sided ? "02\n57\n"
                       : corners && solid    ? "01 45\n23 67\n"
                       : solid               ? "   1   \n7 3@4 0\n   6   \n"
                                             : "012\n3@4\n567\n";
    int shown = four_sided ? UINT8_MAX : knit_pose_directions(scheme, pose);
    for (; *plan; plan++) {
        int direction = *plan - '0';
        const char plain[2] = {*plan, '\0'};
        knit_append(out->picture, sizeof out->picture, "%.9s",
                    *plan == '@'             ? (corners ? " " : middle)
                    : direction < 0          ? plain
                    : shown >> direction & 1 ? marks[direction]
                                             : " ");
    }
}

static tkn_neighborhood describe_mask(const knit_compiled_set *set, int mask)
{
    tkn_neighborhood out = {.mask = -1};
    if (mask == KNIT_EMPTY_SLOT) {
        knit_append(out.words, sizeof out.words, "an empty cell");
        return out;
    }
    knit_scheme scheme = knit_masks_of(set);
    /* The mask as the sheet draws it, which is how its owner knows it. */
    mask = set->invert ? knit_opposite_mask(scheme, mask) : mask;
    int directions = knit_directions_of_mask(scheme, mask);
    const char *marks[TKN_DIRECTION_COUNT];
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        int bit = knit_mask_bit(scheme, direction);
        bool counts = knit_reduce_mask(scheme, mask | bit) & bit;
        marks[direction] = !counts ? "?" : directions >> direction & 1 ? "#" : ".";
    }
    draw_picture(&out, scheme, mask & knit_pose_bit(scheme), marks, "@");
    char words[48];
    knit_describe_mask(scheme, mask, words, sizeof words);
    out.mask = knit_number_of_mask(scheme, &set->bits, mask);
    knit_append(out.words, sizeof out.words, "mask %d (%s)", out.mask, words);
    return out;
}

/* A rule's bits or a situation's. */
static tkn_neighborhood describe_classes(const knit_compiled_set *set, uint32_t bits)
{
    static const char *const parts[] = {"", " on a trunk", " on a left arm", "", " on a right arm"};
    tkn_neighborhood out = {.mask = -1};
    char letters[TKN_DIRECTION_COUNT][2] = {{0}};
    const char *marks[TKN_DIRECTION_COUNT];
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        bool exists =
            knit_scheme_directions((knit_scheme){TKN_FAMILY_RULES, set->shape}) >> direction & 1;
        letters[direction][0] = KNIT_RULE_MARKS[exists ? knit_classes_at(bits, direction) : 7];
        marks[direction] = letters[direction];
    }
    draw_picture(&out, knit_on_squares(TKN_FAMILY_RULES), false, marks, "@");
    uint32_t part = set->match.has_columns ? bits >> KNIT_COLUMN_SHIFT : 0;
    knit_append(out.words, sizeof out.words, "\"%.3s %.3s %.3s\"%s", out.picture, out.picture + 4,
                out.picture + 8, part < KNIT_COUNT(parts) ? parts[part] : "");
    return out;
}

static tkn_neighborhood describe_colors(const tkn_rules *rules, const knit_wang *wang,
                                        uint64_t code)
{
    static const char spares[] = ".123456789abcdefghijklmnopqrstuvwxyz*";
    tkn_neighborhood out = {.mask = -1};
    char letters[TKN_DIRECTION_COUNT][2] = {{0}};
    const char *marks[TKN_DIRECTION_COUNT];
    int directions = knit_code_directions(wang->scheme, code);
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_terrain_id id =
            directions >> direction & 1 ? wang->terrains[knit_color_at(code, direction)] : 0;
        const char *symbol = id ? rules->terrains[id - 1].symbol : NULL;
        letters[direction][0] = spares[id < sizeof spares - 2 ? id : sizeof spares - 2];
        marks[direction] = symbol ? symbol : letters[direction];
        if (directions >> direction & 1) {
            knit_append(out.words, sizeof out.words, "%s%s %s", out.words[0] ? ", " : "",
                        knit_direction_name(wang->scheme, direction), knit_terrain_name(rules, id));
        } else {
            marks[direction] = " ";
        }
    }
    draw_picture(&out, wang->scheme, knit_pose_of_code(wang->scheme, code), marks, " ");
    return out;
}

tkn_neighborhood knit_describe_seen(const tkn_rules *rules, const knit_compiled_set *set,
                                    uint64_t code)
{
    if (set->masks) {
        return describe_mask(set, (int)code);
    }
    if (set->match.verdicts) {
        return describe_classes(set, knit_situation((size_t)code));
    }
    if (knit_is_wang(set->id.family)) {
        return describe_colors(rules, &set->wang, code);
    }
    tkn_neighborhood out = {.mask = (int32_t)code};
    knit_append(out.words, sizeof out.words, "number %d, before its random bits", out.mask);
    return out;
}

tkn_neighborhood knit_describe_art(const tkn_rules *rules, const knit_compiled_set *set,
                                   size_t slot, tkn_transform transform)
{
    tkn_transform back = tkn_transform_invert(set->shape, transform);
    if (set->match.verdicts) {
        const knit_rule *all = set->match.rules;
        return describe_classes(set, all[transform ? all[slot].original : slot].accepts);
    }
    uint64_t code = slot;
    if (set->masks && slot != KNIT_EMPTY_SLOT) {
        code = (uint64_t)knit_move_mask(knit_masks_of(set), back, (int)slot);
    } else if (knit_is_wang(set->id.family)) {
        code = knit_move_code(set->wang.scheme, back, set->wang.codes[slot]);
    }
    return knit_describe_seen(rules, set, code);
}

static tkn_rule_id name(const char *kind, tkn_rule_id id, tkn_shape shape, tkn_transform transform)
{
    knit_append(id.words, sizeof id.words, "%s%s%s %u", id.zone ? id.zone : "", id.zone ? " " : "",
                kind, id.number);
    if (id.name) {
        knit_append(id.words, sizeof id.words, " \"%s\"", id.name);
    }
    if (transform) {
        char how[TKN_TRANSFORM_NAME_SIZE];
        knit_append(id.words, sizeof id.words, " (%s)", tkn_transform_name(shape, transform, how));
    }
    return id;
}

tkn_rule_id knit_name_rule(const knit_rule *rule)
{
    return name("rule",
                (tkn_rule_id){.zone = rule->zone, .number = rule->number, .name = rule->name},
                rule->shape, rule->transform);
}

tkn_rule_id knit_name_pattern(const knit_pattern *pattern, const knit_variant *variant)
{
    return name("pattern",
                (tkn_rule_id){.number = variant->pattern + 1, .name = pattern->settings.name},
                TKN_SHAPE_SQUARE, variant->transform);
}

tkn_rule_id knit_name_case(const knit_case *each)
{
    return name("derivation",
                (tkn_rule_id){.zone = each->layer, .number = each->number, .name = each->name},
                TKN_SHAPE_SQUARE, each->transform);
}
