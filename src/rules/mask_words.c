/* Masks as people write them: as numbers under some numbering, or as directions. */
#include "base/error.h"
#include "base/names.h"
#include "rules/masks.h"

#include <stdlib.h>
#include <string.h>

enum { SPELLINGS = 3, SECOND_POSE = 8 };

static const char word_breaks[] = " ,+|";

static const char *const *spellings(knit_scheme scheme, int direction)
{
    static const char *const flat[TKN_DIRECTION_COUNT][SPELLINGS] = {
        {"TL", "NW", "top-left"},  {"T", "N", "top"},
        {"TR", "NE", "top-right"}, {"L", "W", "left"},
        {"R", "E", "right"},       {"BL", "SW", "bottom-left"},
        {"B", "S", "bottom"},      {"BR", "SE", "bottom-right"},
    };
    static const char *const solid[2][TKN_DIRECTION_COUNT][SPELLINGS] = {
        [KNIT_CORNERS] = {{"DNW"}, {"DNE"}, {"DSW"}, {"DSE"}, {"UNW"}, {"UNE"}, {"USW"}, {"USE"}},
        [KNIT_NEIGHBOURS] = {{"U", "up"},
                             {"N", "north"},
                             {""},
                             {"W", "west"},
                             {"E", "east"},
                             {""},
                             {"S", "south"},
                             {"D", "down"}},
    };
    return scheme.shape == TKN_SHAPE_CUBE ? solid[knit_places_of(scheme.family)][direction]
                                          : flat[direction];
}

const char *knit_direction_name(knit_scheme scheme, int direction)
{
    return spellings(scheme, direction)[0];
}

static bool is_unset(const tkn_bit_values *bits)
{
    static const tkn_bit_values unset;
    return !bits || memcmp(bits, &unset, sizeof unset) == 0;
}

static tkn_bit_values numbering(knit_scheme scheme, const tkn_bit_values *bits, bool pose)
{
    tkn_bit_values usual = {{0}};
    int directions = knit_pose_directions(scheme, pose);
    for (int direction = 0, next = 1; direction < TKN_DIRECTION_COUNT; direction++) {
        if (directions >> direction & 1) {
            usual.of[direction] =
                (uint16_t)(knit_has_four_sides(scheme.shape) ? knit_mask_bit(scheme, direction)
                                                             : next);
            next *= 2;
        }
    }
    return is_unset(bits) ? usual : *bits;
}

bool knit_check_bits(knit_scheme scheme, const tkn_bit_values *bits, tkn_error *error)
{
    const char *family = tkn_family_name(scheme.family);
    if (is_unset(bits)) {
        return true;
    }
    if (knit_pose_bit(scheme)) {
        return KNIT_BAD_INPUT(error, "triangles cannot be renumbered; write masks as directions");
    }
    int taken = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        int value = bits->of[direction];
        const char *name = knit_direction_name(scheme, direction);
        if (!knit_mask_bit(scheme, direction)) {
            if (value) {
                return KNIT_BAD_INPUT(error, "%s masks have no %s", family, name);
            }
        } else if (value == 0) {
            return KNIT_BAD_INPUT(error, "%s has no bit; %s masks need one for it", name, family);
        } else if ((value & (value - 1)) || (value & taken)) {
            return KNIT_BAD_INPUT(error, "%s is %d; each direction needs its own power of two",
                                  name, value);
        }
        taken |= value;
    }
    return true;
}

int32_t knit_number_of_mask(knit_scheme scheme, const tkn_bit_values *bits, int mask)
{
    bool pose = mask & knit_pose_bit(scheme);
    tkn_bit_values values = numbering(scheme, bits, pose);
    int32_t number = pose ? SECOND_POSE : 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        number |= mask & knit_mask_bit(scheme, direction) ? values.of[direction] : 0;
    }
    return number;
}

bool knit_mask_of_number(knit_scheme scheme, const tkn_bit_values *bits, int32_t number, int *mask,
                         tkn_error *error)
{
    *mask = number & SECOND_POSE ? knit_pose_bit(scheme) : 0;
    tkn_bit_values values = numbering(scheme, bits, *mask != 0);
    char sum[96] = "";
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        *mask |= number & values.of[direction] ? knit_mask_bit(scheme, direction) : 0;
        if (values.of[direction]) {
            knit_append(sum, sizeof sum, " %s=%d", knit_direction_name(scheme, direction),
                        values.of[direction]);
        }
    }
    if (knit_number_of_mask(scheme, bits, *mask) != number) {
        return KNIT_BAD_INPUT(
            error, "there is no %s mask %d: a mask is a sum of%s%s", tkn_family_name(scheme.family),
            number, sum[0] ? sum : " nothing, so 0",
            knit_pose_bit(scheme) ? ", with 8 for a triangle that points the other way"
                                  : "; set \"bits\" if the pack numbers them another way");
    }
    int reduced = knit_reduce_mask(scheme, *mask);
    if (reduced != *mask) {
        return KNIT_BAD_INPUT(error,
                              "there is no blob mask %d: a diagonal counts only with both sides "
                              "beside it, which leaves %d; the family \"full\" has all 256",
                              number, knit_number_of_mask(scheme, bits, reduced));
    }
    return true;
}

/* Reads one word and moves on to the next. */
static bool read_direction(const char **text, knit_scheme scheme, int *direction, tkn_error *error)
{
    size_t length = strcspn(*text, " ,+|=");
    for (*direction = 0; *direction < TKN_DIRECTION_COUNT; ++*direction) {
        for (size_t i = 0; i < SPELLINGS && knit_mask_bit(scheme, *direction); i++) {
            const char *name = spellings(scheme, *direction)[i];
            if (name && knit_same_word(*text, length, name, strlen(name))) {
                *text += length;
                *text += strspn(*text, word_breaks);
                return true;
            }
        }
    }
    char known[48];
    knit_describe_directions(scheme, knit_scheme_directions(scheme), known, sizeof known);
    bool usual = knit_has_four_sides(scheme.shape);
    return KNIT_BAD_INPUT(error, "\"%.*s\" is not a direction of %s%s%s masks, which have: %s",
                          (int)length, *text, usual ? "" : tkn_shape_name(scheme.shape),
                          usual ? "" : " ", tkn_family_name(scheme.family), known);
}

/* From the top, or from the first direction after it. */
static void spell_clockwise(knit_scheme scheme, char *text, size_t size)
{
    static const int order[] = {TKN_TOP,    TKN_TOP_RIGHT,   TKN_RIGHT, TKN_BOTTOM_RIGHT,
                                TKN_BOTTOM, TKN_BOTTOM_LEFT, TKN_LEFT,  TKN_TOP_LEFT};
    for (size_t i = 0; i < KNIT_COUNT(order); i++) {
        if (knit_mask_bit(scheme, order[i])) {
            knit_append(text, size, "%s ", knit_direction_name(scheme, order[i]));
        }
    }
}

tkn_status tkn_parse_bits(const char *text, tkn_family family, tkn_shape shape,
                          tkn_bit_values *bits, tkn_error *error)
{
    if (!text || !bits || !tkn_family_name(family) || !knit_is_shape(shape)) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "tkn_parse_bits needs text, a family, a shape and bits");
        return TKN_ERROR_ARGUMENT;
    }
    knit_scheme scheme = {family, shape};
    char spelled[48] = "";
    if (knit_same_name(text, "reading")) {
        knit_describe_directions(scheme, knit_scheme_directions(scheme), spelled, sizeof spelled);
    } else if (shape != TKN_SHAPE_CUBE &&
               (knit_same_name(text, "clockwise") || knit_same_name(text, "cr31"))) {
        spell_clockwise(scheme, spelled, sizeof spelled);
    }
    *bits = (tkn_bit_values){{0}};
    text = spelled[0] ? spelled : text + strspn(text, word_breaks);
    for (unsigned long value = 1; *text; value *= 2) {
        int direction = 0;
        if (!read_direction(&text, scheme, &direction, error)) {
            return TKN_ERROR_INPUT;
        }
        if (*text == '=') {
            char *end = NULL;
            value = strtoul(text + 1, &end, 10);
            text = end + strspn(end, word_breaks);
        }
        if (bits->of[direction] || value == 0 || value > UINT16_MAX) {
            knit_set_error(error, TKN_ERROR_INPUT, "%s needs one value, from 1 to 32768",
                           knit_direction_name(scheme, direction));
            return TKN_ERROR_INPUT;
        }
        bits->of[direction] = (uint16_t)value;
    }
    return knit_check_bits(scheme, bits, error) ? TKN_OK : TKN_ERROR_INPUT;
}

int knit_read_pose(tkn_shape shape, const char **text)
{
    const char *start = *text + strspn(*text, " ");
    size_t length = strcspn(start, ": ");
    for (int pose = 0; pose < 2 && knit_shapes[shape].pose_bit && start[length] == ':'; pose++) {
        const char *name = knit_shapes[shape].pose_names[pose];
        if (knit_same_word(start, length, name, strlen(name))) {
            *text = start + length + 1;
            return pose;
        }
    }
    return -1;
}

bool knit_parse_mask(const char *text, knit_scheme scheme, int *mask, tkn_error *error)
{
    int pose = knit_read_pose(scheme.shape, &text);
    text += strspn(text, word_breaks);
    text = knit_same_name(text, "none") ? "" : text;
    for (*mask = 0; *text;) {
        int direction = 0;
        if (!read_direction(&text, scheme, &direction, error)) {
            return false;
        }
        *mask |= knit_mask_bit(scheme, direction);
    }
    if (!knit_pose_bit(scheme)) {
        return true;
    }
    pose = pose < 0 ? (*mask & knit_pose_directions(scheme, true)) != 0 : pose;
    if (*mask & ~knit_pose_directions(scheme, pose)) {
        char known[32];
        knit_describe_directions(scheme, knit_pose_directions(scheme, pose), known, sizeof known);
        return KNIT_BAD_INPUT(error, "a triangle that points %s has only %s",
                              knit_shapes[scheme.shape].pose_names[pose], known);
    }
    *mask |= pose ? knit_pose_bit(scheme) : 0;
    return true;
}

void knit_describe_directions(knit_scheme scheme, int directions, char *text, size_t size)
{
    text[0] = '\0';
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        if (directions >> direction & 1) {
            knit_append(text, size, "%s%s", text[0] ? " " : "",
                        knit_direction_name(scheme, direction));
        }
    }
    if (!text[0]) {
        knit_append(text, size, "none");
    }
}

void knit_describe_mask(knit_scheme scheme, int mask, char *text, size_t size)
{
    text[0] = '\0';
    if (knit_pose_bit(scheme)) {
        knit_append(text, size, "%s: ",
                    knit_shapes[scheme.shape].pose_names[(mask & knit_pose_bit(scheme)) != 0]);
    }
    size_t used = strlen(text);
    knit_describe_directions(scheme, knit_directions_of_mask(scheme, mask), text + used,
                             size - used);
}
