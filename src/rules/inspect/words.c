#include "rules/inspect/words.h"

#include "base/error.h"

/* `marks` has one for each direction. */
static void draw_picture(tkn_neighbourhood *out, const char *const marks[TKN_DIRECTION_COUNT],
                         const char *middle, bool corners_only)
{
    for (int place = 0; place < 9; place++) {
        if (!corners_only || (place % 2 == 0 && place != 4)) {
            knit_append(out->picture, sizeof out->picture, "%.9s%s",
                        place == 4 ? middle : marks[place - (place > 4)],
                        place % 3 == 2 ? "\n" : "");
        }
    }
}

static tkn_neighbourhood describe_mask(const knit_compiled_set *set, int mask)
{
    tkn_neighbourhood out = {.mask = -1};
    if (mask == KNIT_EMPTY_SLOT) {
        knit_append(out.words, sizeof out.words, "an empty cell");
        return out;
    }
    bool corner = set->masks == TKN_FAMILY_CORNER;
    /* The mask as the sheet draws it, which is how its owner knows it. */
    mask = set->invert ? KNIT_ALL_CORNERS - mask : mask;
    int directions = knit_directions_of_mask(set->masks, mask);
    const char *marks[TKN_DIRECTION_COUNT];
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        bool counts =
            corner || knit_reduce_mask(set->masks, mask | 1 << direction) >> direction & 1;
        marks[direction] = !counts ? "?" : directions >> direction & 1 ? "#" : ".";
    }
    draw_picture(&out, marks, "@", corner);
    char words[32];
    knit_describe_mask(set->masks, mask, words, sizeof words);
    out.mask = knit_number_of_mask(set->masks, &set->bits, mask);
    knit_append(out.words, sizeof out.words, "mask %d (%s)", out.mask, words);
    return out;
}

/* A rule's bits or a situation's. */
static tkn_neighbourhood describe_classes(const knit_match_rules *match, uint32_t bits)
{
    static const char *const parts[] = {"", " on a trunk", " on a left arm", "", " on a right arm"};
    tkn_neighbourhood out = {.mask = -1};
    char letters[TKN_DIRECTION_COUNT][2] = {{0}};
    const char *marks[TKN_DIRECTION_COUNT];
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        letters[direction][0] = KNIT_RULE_MARKS[knit_classes_at(bits, direction)];
        marks[direction] = letters[direction];
    }
    draw_picture(&out, marks, "@", false);
    uint32_t part = match->has_columns ? bits >> KNIT_COLUMN_SHIFT : 0;
    knit_append(out.words, sizeof out.words, "\"%.3s %.3s %.3s\"%s", out.picture, out.picture + 4,
                out.picture + 8, part < KNIT_COUNT(parts) ? parts[part] : "");
    return out;
}

static tkn_neighbourhood describe_colors(const tkn_rules *rules, const knit_wang *wang,
                                         uint64_t code)
{
    static const char spares[] = ".123456789abcdefghijklmnopqrstuvwxyz*";
    tkn_neighbourhood out = {.mask = -1};
    char letters[TKN_DIRECTION_COUNT][2] = {{0}};
    const char *marks[TKN_DIRECTION_COUNT];
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_terrain_id id = wang->terrains[knit_color_at(code, direction)];
        const char *symbol = id ? rules->terrains[id - 1].symbol : NULL;
        letters[direction][0] = spares[id < sizeof spares - 2 ? id : sizeof spares - 2];
        marks[direction] = symbol ? symbol : letters[direction];
        if (wang->directions >> direction & 1) {
            knit_append(out.words, sizeof out.words, "%s%s %s", out.words[0] ? ", " : "",
                        knit_direction_name(direction), knit_terrain_name(rules, id));
        } else {
            marks[direction] = " ";
        }
    }
    draw_picture(&out, marks, " ", !(wang->directions & KNIT_SIDES));
    return out;
}

tkn_neighbourhood knit_describe_seen(const tkn_rules *rules, const knit_compiled_set *set,
                                     uint64_t code)
{
    if (set->masks) {
        return describe_mask(set, (int)code);
    }
    if (set->match.verdicts) {
        return describe_classes(&set->match, knit_situation((size_t)code));
    }
    if (knit_is_wang(set->id.family)) {
        return describe_colors(rules, &set->wang, code);
    }
    tkn_neighbourhood out = {.mask = (int32_t)code};
    knit_append(out.words, sizeof out.words, "number %d, before its random bits", out.mask);
    return out;
}

tkn_neighbourhood knit_describe_art(const tkn_rules *rules, const knit_compiled_set *set,
                                    size_t slot, knit_transform transform)
{
    knit_transform back = knit_inverse(transform);
    if (set->match.verdicts) {
        const knit_rule *all = set->match.rules;
        return describe_classes(&set->match, all[transform ? all[slot].original : slot].accepts);
    }
    uint64_t code = slot;
    if (set->masks && slot != KNIT_EMPTY_SLOT) {
        code = (uint64_t)knit_move_mask(set->masks, back, (int)slot);
    } else if (knit_is_wang(set->id.family)) {
        code = knit_move_code(back, set->wang.codes[slot]);
    }
    return knit_describe_seen(rules, set, code);
}

static tkn_rule_id name(const char *kind, tkn_rule_id id, knit_transform transform)
{
    knit_append(id.words, sizeof id.words, "%s%s%s %u", id.zone ? id.zone : "", id.zone ? " " : "",
                kind, id.number);
    if (id.name) {
        knit_append(id.words, sizeof id.words, " \"%s\"", id.name);
    }
    if (transform) {
        knit_append(id.words, sizeof id.words, " (%s)",
                    tkn_transform_name(knit_transform_bits(transform)));
    }
    return id;
}

tkn_rule_id knit_name_rule(const knit_rule *rule)
{
    return name("rule",
                (tkn_rule_id){.zone = rule->zone, .number = rule->number, .name = rule->name},
                rule->transform);
}

tkn_rule_id knit_name_pattern(const knit_pattern *pattern, const knit_variant *variant)
{
    return name("pattern",
                (tkn_rule_id){.number = variant->pattern + 1, .name = pattern->settings.name},
                variant->transform);
}
