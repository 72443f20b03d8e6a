#include "rules/masks.h"

#include "base/error.h"
#include "base/names.h"

#include <stdlib.h>
#include <string.h>

static const char *const direction_names[TKN_DIRECTION_COUNT][3] = {
    {"TL", "NW", "top-left"},  {"T", "N", "top"},
    {"TR", "NE", "top-right"}, {"L", "W", "left"},
    {"R", "E", "right"},       {"BL", "SW", "bottom-left"},
    {"B", "S", "bottom"},      {"BR", "SE", "bottom-right"},
};

static const struct {
    const char *name;
    tkn_bit_values bits;
} families[] = {
    [TKN_FAMILY_FILL] = {"fill", {{0}}},
    [TKN_FAMILY_CORNER] = {"corner", {{1, 0, 2, 0, 0, 4, 0, 8}}},
    [TKN_FAMILY_EDGE] = {"edge", {{0, 2, 0, 8, 16, 0, 64, 0}}},
    [TKN_FAMILY_HORIZONTAL] = {"horizontal", {{0, 0, 0, 8, 16, 0, 0, 0}}},
    [TKN_FAMILY_BLOB] = {"blob", {{1, 2, 4, 8, 16, 32, 64, 128}}},
    [TKN_FAMILY_FULL] = {"full", {{1, 2, 4, 8, 16, 32, 64, 128}}},
    [TKN_FAMILY_RULES] = {"rules", {{1, 2, 4, 8, 16, 32, 64, 128}}},
    [TKN_FAMILY_WANG_CORNER] = {"wang-corner", {{1, 0, 2, 0, 0, 4, 0, 8}}},
    [TKN_FAMILY_WANG_EDGE] = {"wang-edge", {{0, 2, 0, 8, 16, 0, 64, 0}}},
    [TKN_FAMILY_WANG_MIXED] = {"wang-mixed", {{1, 2, 4, 8, 16, 32, 64, 128}}},
    [TKN_FAMILY_COMPOUND] = {"compound", {{0}}},
    [TKN_FAMILY_PATTERNS] = {"patterns", {{0}}},
};

static const char word_breaks[] = " ,+|";

const char *tkn_family_name(tkn_family family)
{
    return family > 0 && (size_t)family < KNIT_COUNT(families) ? families[family].name : NULL;
}

int knit_directions_of_mask(tkn_family family, int mask)
{
    int directions = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        directions |= ((mask & families[family].bits.of[direction]) != 0) << direction;
    }
    return directions;
}

int knit_family_directions(tkn_family family)
{
    return knit_directions_of_mask(family, KNIT_MASK_COUNT - 1);
}

const char *knit_direction_name(int direction)
{
    return direction_names[direction][0];
}

int knit_move_mask(tkn_family family, knit_transform transform, int mask)
{
    return family == TKN_FAMILY_CORNER ? knit_move_quarters(transform, mask)
                                       : knit_move_directions(transform, mask);
}

static int quarter_diagonal(int quarter)
{
    static const int diagonals[4] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT,
                                     TKN_BOTTOM_RIGHT};
    return 1 << diagonals[quarter];
}

int knit_quarter_state(int mask, int quarter)
{
    bool horizontal = mask & (quarter & 1 ? KNIT_RIGHT : KNIT_LEFT);
    bool vertical = mask & (quarter & 2 ? KNIT_BOTTOM : KNIT_TOP);
    if (horizontal && vertical && (mask & quarter_diagonal(quarter))) {
        return TKN_QUARTER_FULL;
    }
    return horizontal + 2 * vertical;
}

int knit_reduce_mask(tkn_family family, int mask)
{
    int kept = 0;
    if (family == TKN_FAMILY_BLOB) {
        kept = KNIT_SIDES;
        for (int quarter = 0; quarter < 4; quarter++) {
            if (knit_quarter_state(mask, quarter) == TKN_QUARTER_FULL) {
                kept |= quarter_diagonal(quarter);
            }
        }
    } else {
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            kept |= families[family].bits.of[direction];
        }
    }
    return mask & kept;
}

static const tkn_bit_values *numbering(tkn_family family, const tkn_bit_values *bits)
{
    static const tkn_bit_values unset;
    return bits && memcmp(bits, &unset, sizeof unset) != 0 ? bits : &families[family].bits;
}

bool knit_check_bits(tkn_family family, const tkn_bit_values *bits, tkn_error *error)
{
    bits = numbering(family, bits);
    int taken = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        int value = bits->of[direction];
        const char *name = direction_names[direction][0];
        if (!families[family].bits.of[direction]) {
            if (value) {
                return KNIT_BAD_INPUT(error, "%s masks have no %s", families[family].name, name);
            }
        } else if (value == 0) {
            return KNIT_BAD_INPUT(error, "%s has no bit; %s masks need one for it", name,
                                  families[family].name);
        } else if ((value & (value - 1)) || (value & taken)) {
            return KNIT_BAD_INPUT(error, "%s is %d; each direction needs its own power of two",
                                  name, value);
        }
        taken |= value;
    }
    return true;
}

static int32_t renumber(int32_t mask, const tkn_bit_values *from, const tkn_bit_values *to)
{
    int32_t result = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        result |= mask & from->of[direction] ? to->of[direction] : 0;
    }
    return result;
}

int32_t knit_number_of_mask(tkn_family family, const tkn_bit_values *bits, int mask)
{
    return renumber(mask, &families[family].bits, numbering(family, bits));
}

bool knit_mask_of_number(tkn_family family, const tkn_bit_values *bits, int32_t number, int *mask,
                         tkn_error *error)
{
    bits = numbering(family, bits);
    *mask = renumber(number, bits, &families[family].bits);
    if (knit_number_of_mask(family, bits, *mask) != number) {
        char values[96] = "";
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (bits->of[direction]) {
                knit_append(values, sizeof values, " %s=%d", direction_names[direction][0],
                            bits->of[direction]);
            }
        }
        return KNIT_BAD_INPUT(error,
                              "there is no %s mask %d: a mask is a sum of%s; set \"bits\" if the "
                              "pack numbers them another way",
                              families[family].name, number, values[0] ? values : " nothing, so 0");
    }
    int reduced = knit_reduce_mask(family, *mask);
    if (reduced != *mask) {
        return KNIT_BAD_INPUT(error,
                              "there is no blob mask %d: a diagonal counts only with both sides "
                              "beside it, which leaves %d; the family \"full\" has all 256",
                              number, knit_number_of_mask(family, bits, reduced));
    }
    return true;
}

/* Reads one word and moves on to the next. */
static bool read_direction(const char **text, tkn_family family, int *direction, tkn_error *error)
{
    size_t length = strcspn(*text, " ,+|=");
    for (*direction = 0; *direction < TKN_DIRECTION_COUNT; ++*direction) {
        for (size_t i = 0; i < 3 && families[family].bits.of[*direction]; i++) {
            const char *name = direction_names[*direction][i];
            if (knit_same_word(*text, length, name, strlen(name))) {
                *text += length;
                *text += strspn(*text, word_breaks);
                return true;
            }
        }
    }
    char known[32];
    knit_describe_mask(family, KNIT_MASK_COUNT - 1, known, sizeof known);
    return KNIT_BAD_INPUT(error, "\"%.*s\" is not a direction of %s masks, which have: %s",
                          (int)length, *text, families[family].name, known);
}

tkn_status tkn_parse_bits(const char *text, tkn_family family, tkn_bit_values *bits,
                          tkn_error *error)
{
    if (!text || !bits || !tkn_family_name(family)) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "tkn_parse_bits needs text, a family and bits");
        return TKN_ERROR_ARGUMENT;
    }
    char reading[32] = "";
    if (knit_same_name(text, "reading")) {
        knit_describe_mask(family, KNIT_MASK_COUNT - 1, reading, sizeof reading);
        text = reading;
    } else if (knit_same_name(text, "clockwise") || knit_same_name(text, "cr31")) {
        text = family == TKN_FAMILY_CORNER ? "TR BR BL TL"
               : family == TKN_FAMILY_EDGE ? "T R B L"
                                           : "T TR R BR B BL L TL";
    }
    *bits = (tkn_bit_values){{0}};
    text += strspn(text, word_breaks);
    for (unsigned long value = 1; *text; value *= 2) {
        int direction = 0;
        if (!read_direction(&text, family, &direction, error)) {
            return TKN_ERROR_INPUT;
        }
        if (*text == '=') {
            char *end = NULL;
            value = strtoul(text + 1, &end, 10);
            text = end + strspn(end, word_breaks);
        }
        if (bits->of[direction] || value == 0 || value > UINT16_MAX) {
            knit_set_error(error, TKN_ERROR_INPUT, "%s needs one value, from 1 to 32768",
                           direction_names[direction][0]);
            return TKN_ERROR_INPUT;
        }
        bits->of[direction] = (uint16_t)value;
    }
    return knit_check_bits(family, bits, error) ? TKN_OK : TKN_ERROR_INPUT;
}

bool knit_parse_mask(const char *text, tkn_family family, const tkn_bit_values *bits,
                     int32_t *number, tkn_error *error)
{
    *number = 0;
    text = knit_same_name(text, "none") ? "" : text + strspn(text, word_breaks);
    while (*text) {
        int direction = 0;
        if (!read_direction(&text, family, &direction, error)) {
            return false;
        }
        *number |= numbering(family, bits)->of[direction];
    }
    return true;
}

void knit_describe_mask(tkn_family family, int mask, char *text, size_t size)
{
    text[0] = '\0';
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        if (mask & families[family].bits.of[direction]) {
            knit_append(text, size, "%s%s", text[0] ? " " : "", direction_names[direction][0]);
        }
    }
    if (!text[0]) {
        knit_append(text, size, "none");
    }
}

static int bit_count(int mask)
{
    return knit_bit_count((uint64_t)mask);
}

int knit_mask_distance(tkn_family family, int wanted, int offered)
{
    int differing = wanted ^ offered;
    int sides = 0;
    int visible = 0;
    if (family != TKN_FAMILY_CORNER) {
        sides = bit_count(differing & KNIT_SIDES);
        visible = bit_count(knit_reduce_mask(TKN_FAMILY_BLOB, wanted) ^
                            knit_reduce_mask(TKN_FAMILY_BLOB, offered));
    }
    /* Each count is below 16, so an earlier one outweighs all the later ones. */
    return sides << 12 | visible << 8 | bit_count(differing) << 4 | bit_count(wanted & ~offered);
}
