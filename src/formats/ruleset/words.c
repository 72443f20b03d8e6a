#include "base/names.h"
#include "formats/ruleset/ruleset.h"

#include <stdlib.h>
#include <string.h>

bool knit_parse_color(const char *text, uint32_t *rgb, tkn_error *error)
{
    const char *digits = text + (text[0] == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] != '\0' || (count != 3 && count != 6)) {
        return KNIT_BAD_INPUT(error, "\"%s\" is not a colour such as \"#976b4b\"", text);
    }
    *rgb = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3) {
        *rgb = ((*rgb & 0xF00) << 8 | (*rgb & 0xF0) << 4 | (*rgb & 0xF)) * 0x11;
    }
    return true;
}

int32_t knit_find_terrain(const tkn_description *description, const char *name)
{
    int32_t alike = -1;
    size_t alike_count = 0;
    for (size_t i = 0; i < description->terrain_count; i++) {
        if (strcmp(description->terrains[i].name, name) == 0) {
            return (int32_t)i + 1;
        }
        if (knit_same_name(description->terrains[i].name, name)) {
            alike = (int32_t)i + 1;
            alike_count++;
        }
    }
    if (alike_count == 0 && knit_same_name(name, "empty")) {
        return TKN_EMPTY;
    }
    return alike_count == 1 ? alike : -1;
}

void knit_set_unknown_terrain(const tkn_description *description, const char *name,
                              tkn_error *error)
{
    knit_suggestion nearest = {.typed = name};
    char all[300] = "empty";
    for (size_t i = 0; i < description->terrain_count; i++) {
        knit_suggest(&nearest, description->terrains[i].name);
        knit_append(all, sizeof all, ", %s", description->terrains[i].name);
    }
    for (size_t i = 0; i < description->group_count; i++) {
        if (strcmp(description->groups[i].name, name) != 0) {
            knit_suggest(&nearest, description->groups[i].name);
        }
    }
    if (nearest.best) {
        /* The two may look the same on screen. */
        bool hidden = strchr(name, 0xCC) || strchr(nearest.best, 0xCC) || strstr(name, "\xC2\xA0");
        knit_set_error(error, TKN_ERROR_INPUT, "unknown terrain \"%.80s\"; did you mean \"%s\"?%s",
                       name, nearest.best,
                       hidden ? " One has a combining accent or a no-break space" : "");
    } else {
        knit_set_error(error, TKN_ERROR_INPUT, "unknown terrain \"%.80s\"; the rules have %s", name,
                       all);
    }
}

bool knit_parse_outside_side(const tkn_ruleset *ruleset, const char *text, tkn_outside_side *side,
                             tkn_error *error)
{
    const tkn_description *description = &ruleset->description;
    if (knit_same_name(text, "extend") || knit_same_name(text, "wrap")) {
        *side = (tkn_outside_side){.mode = knit_same_name(text, "wrap") ? TKN_OUTSIDE_WRAP
                                                                        : TKN_OUTSIDE_EXTEND};
        return true;
    }
    long id = knit_find_terrain(description, text);
    if (id < 0 && text[0] && !text[strspn(text, "0123456789")]) {
        id = strtol(text, NULL, 10);
    }
    for (size_t i = 0; id < 0 && i < description->terrain_count; i++) {
        const char *symbol = description->terrains[i].symbol;
        id = symbol && knit_same_symbol(text, strlen(text), symbol) ? (long)i + 1 : -1;
    }
    if (id < 0 && ruleset->bare && text[0] && !text[knit_symbol_length(text)]) {
        id = text[0] != '.';
    }
    if (id < 0 || id > (long)description->terrain_count) {
        knit_set_unknown_terrain(description, text, error);
        knit_error_prefix(error, "expected extend, wrap, empty or a terrain");
        return false;
    }
    *side = (tkn_outside_side){TKN_OUTSIDE_TERRAIN, (tkn_terrain_id)id};
    return true;
}

/* One "side=what", or a bare "what" for all of them. */
static bool parse_outside_part(const tkn_ruleset *ruleset, const char *part, tkn_outside *outside,
                               tkn_error *error)
{
    static const char *const names[] = {"top", "right", "bottom", "left", "above", "below"};
    tkn_outside_side *sides[] = {&outside->top,  &outside->right, &outside->bottom,
                                 &outside->left, &outside->above, &outside->below};
    size_t length = strcspn(part, "=");
    bool named = length > 0 && part[length] == '=';
    bool found = false;
    for (size_t i = 0; i < KNIT_COUNT(names); i++) {
        if (!named || knit_same_word(part, length, names[i], strlen(names[i]))) {
            found = true;
            if (!knit_parse_outside_side(ruleset, named ? part + length + 1 : part, sides[i],
                                         error)) {
                return false;
            }
        }
    }
    return found ||
           KNIT_BAD_INPUT(error, "\"%.*s\" is not top, right, bottom or left, nor above or below",
                          (int)length, part);
}

bool knit_parse_outside(tkn_ruleset *ruleset, const char *text, tkn_outside *outside,
                        tkn_error *error)
{
    tkn_outside_side whole;
    if (knit_parse_outside_side(ruleset, text, &whole, NULL)) {
        *outside = (tkn_outside){whole, whole, whole, whole, whole, whole};
        return true;
    }
    char *part = knit_copy_string(&ruleset->arena, text);
    if (!part) {
        return KNIT_NO_MEMORY(error);
    }
    for (bool more = true; more;) {
        char *end = part + strcspn(part, ",");
        more = *end == ',';
        *end = '\0';
        if (!parse_outside_part(ruleset, part + strspn(part, " "), outside, error)) {
            return false;
        }
        part = end + 1;
    }
    return true;
}

/* U+FE0F, which some keyboards put after an emoji and others leave out. */
static const char emoji_selector[] = "\xEF\xB8\x8F";

size_t knit_symbol_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = bytes[0] != 0;
    for (;;) {
        while ((bytes[length] & 0xC0) == 0x80) {
            length++;
        }
        /* U+0300 to U+036F are the combining accents. */
        bool accent = bytes[length] == 0xCC || (bytes[length] == 0xCD && bytes[length + 1] < 0xB0);
        if (!accent && (bytes[length] != 0xEF || strncmp(text + length, emoji_selector, 3) != 0)) {
            return length;
        }
        length++;
    }
}

static size_t without_selector(const char *text, size_t length)
{
    return length > 3 && strncmp(text + length - 3, emoji_selector, 3) == 0 ? length - 3 : length;
}

bool knit_same_symbol(const char *a, size_t a_length, const char *b)
{
    size_t length = without_selector(a, a_length);
    return length == without_selector(b, strlen(b)) && memcmp(a, b, length) == 0;
}

int32_t knit_terrain_of_symbol(const tkn_ruleset *ruleset, const char *symbol, size_t length)
{
    const tkn_description *description = &ruleset->description;
    for (size_t i = 0; i < description->terrain_count; i++) {
        const char *known = description->terrains[i].symbol;
        if (known && knit_same_symbol(symbol, length, known)) {
            return (int32_t)i + 1;
        }
    }
    if (length == 1 && (symbol[0] == '.' || symbol[0] == '0')) {
        return TKN_EMPTY;
    }
    /* An editor gives its terrains no symbols to type, and with only one there is no doubt. */
    size_t count = description->terrain_count;
    bool ends_in_empty = count == 2 && description->terrains[1].name &&
                         knit_same_name(description->terrains[1].name, "empty");
    if (ruleset->bare || (ruleset->editor && (count == 1 || ends_in_empty))) {
        return 1;
    }
    int32_t digit = length == 1 && symbol[0] >= '1' && symbol[0] <= '9' ? symbol[0] - '0' : 0;
    bool unclaimed = digit > 0 && (size_t)digit <= description->terrain_count &&
                     !description->terrains[digit - 1].symbol;
    return unclaimed ? digit : -1;
}
