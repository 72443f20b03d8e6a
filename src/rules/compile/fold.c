/* Finds the forms of a table that are quickest to look up, whatever scheme filled it. */
#include "rules/compile/compiler.h"

#include <string.h>

enum {
    NIBBLES = 16,
    MAX_CUTS = 63,        /* each is compared with every roll */
    MAX_SPREAD = 1 << 18, /* tiles */
    /* Comparisons of codes in looking for substitutes, which take a few milliseconds. */
    MAX_SEARCH = 1 << 19
};

/* Whether two values of one half of the key always give the same entry. */
static bool alike(const uint32_t *entries, size_t rows, int shift, size_t a, size_t b)
{
    for (size_t row = 0; row < rows; row++) {
        for (size_t other = 0; other < NIBBLES; other++) {
            const uint32_t *line = entries + row * KNIT_KEY_COUNT + (other << (4 - shift));
            if (line[a << shift] != line[b << shift]) {
                return false;
            }
        }
    }
    return true;
}

/* Numbers the kinds of one half of the key in multiples of `step`, and returns how many. */
static size_t number_kinds(const uint32_t *entries, size_t rows, int shift, size_t step,
                           uint8_t *numbers)
{
    size_t count = 0;
    for (size_t nibble = 0; nibble < NIBBLES; nibble++) {
        size_t first = 0;
        while (!alike(entries, rows, shift, first, nibble)) {
            first++;
        }
        numbers[nibble] = first < nibble ? numbers[first] : (uint8_t)(step * count++);
    }
    return count;
}

static bool fold(const uint32_t *entries, size_t rows, knit_folded_table *folded)
{
    size_t low_kinds = number_kinds(entries, rows, 0, 1, folded->low);
    size_t kinds = low_kinds * number_kinds(entries, rows, 4, low_kinds, folded->high);
    for (size_t row = 0; row < rows; row++, entries += KNIT_KEY_COUNT) {
        for (size_t key = 1; key < KNIT_KEY_COUNT; key++) {
            folded->varies[row] |= entries[key] != entries[0] ? UINT8_MAX : 0;
        }
        folded->start[row] = (uint8_t)folded->count;
        folded->count += folded->varies[row] ? (uint32_t)kinds : 1;
        if (folded->count > KNIT_MAX_FOLDED) {
            return false;
        }
        for (size_t key = 0; key < KNIT_KEY_COUNT; key++) {
            int kind =
                (folded->low[key % NIBBLES] + folded->high[key / NIBBLES]) & folded->varies[row];
            for (unsigned byte = 0; byte < 4; byte++) {
                uint8_t value = (uint8_t)(entries[key] >> 8 * byte);
                folded->bytes[byte][folded->start[row] + kind] = value;
                folded->used_bytes |= (value != 0 ? 1U : 0U) << byte;
            }
        }
    }
    return true;
}

/* In rising order. False if there are too many. */
static bool list_cuts(const knit_pass *pass, int32_t cuts[MAX_CUTS], uint32_t *count)
{
    for (size_t i = 0; i < pass->choice_count; i++) {
        int32_t last = pass->choices[i].last;
        uint32_t at = 0;
        while (at < *count && cuts[at] < last) {
            at++;
        }
        if (last < 0 || last == INT32_MAX || (at < *count && cuts[at] == last)) {
            continue;
        }
        if (*count == MAX_CUTS) {
            return false;
        }
        memmove(cuts + at + 1, cuts + at, ((*count)++ - at) * sizeof *cuts);
        cuts[at] = last;
    }
    return true;
}

static bool spread_variants(knit_compiler *compiler, const knit_pass *pass, knit_table *table,
                            size_t entries)
{
    int32_t cuts[MAX_CUTS + 1];
    uint32_t count = 0;
    if (!list_cuts(pass, cuts, &count) || entries * (count + 1) > MAX_SPREAD) {
        return true;
    }
    cuts[count] = INT32_MAX;
    tkn_tile *spread = KNIT_KEEP(compiler, tkn_tile, entries * (count + 1));
    table->spread = spread;
    table->cuts = knit_copy(&compiler->rules->arena, cuts, count + 1, sizeof *cuts);
    table->cut_count = count;
    for (size_t entry = 0; spread && entry < entries; entry++) {
        const knit_choice *choice = &pass->choices[table->entries[entry]];
        for (uint32_t range = 0; range <= count; range++) {
            choice = knit_choose(choice, (uint32_t)cuts[range] << 1);
            *spread++ = choice->tile;
        }
    }
    return (table->spread && table->cuts) || KNIT_NO_MEMORY(compiler->error);
}

static bool fold_table(knit_compiler *compiler, const knit_pass *pass, knit_table *table,
                       size_t rows)
{
    table->choices = pass->choices;
    if (pass->choices) {
        return spread_variants(compiler, pass, table, rows * KNIT_KEY_COUNT);
    }
    table->spread = table->entries;
    knit_folded_table folded = {0};
    if (rows > NIBBLES || !fold(table->entries, rows, &folded)) {
        return true;
    }
    table->folded = knit_copy(&compiler->rules->arena, &folded, 1, sizeof folded);
    return table->folded || KNIT_NO_MEMORY(compiler->error);
}

/* The colours that a number's digits stand for, in some of the table's places. */
static uint64_t code_of_digits(const knit_color_table *by_colors, int pose_bit, size_t number,
                               size_t first_place, size_t end_place)
{
    uint64_t code = 0;
    for (size_t place = end_place; place-- > first_place; number /= by_colors->base) {
        int direction = by_colors->directions[place];
        uint64_t digit = number % by_colors->base;
        code |= (digit && pose_bit >> direction & 1 ? UINT8_MAX : digit) << 8 * direction;
    }
    return code;
}

static bool index_by_colors(knit_compiler *compiler, knit_pass *pass)
{
    const knit_wang *wang = &pass->members->set->wang;
    knit_color_table *by_colors = &pass->by_colors;
    int pose_bit = knit_pose_bit(wang->scheme);
    size_t keys = 1;
    size_t rows = 1;
    for (uint64_t left = (uint64_t)(knit_scheme_directions(wang->scheme) | pose_bit); left;) {
        by_colors->directions[by_colors->places++] = (uint8_t)knit_take_bit(&left);
        bool fits_key = keys * wang->color_count <= KNIT_KEY_COUNT;
        *(fits_key ? &keys : &rows) *= wang->color_count;
        by_colors->row_places = (uint8_t)(by_colors->row_places + !fits_key);
        if (rows > KNIT_MAX_TABLE_ROWS) {
            return true;
        }
    }
    if ((rows * keys - wang->code_count) * wang->code_count > MAX_SEARCH) {
        return true;
    }
    by_colors->base = (uint8_t)wang->color_count;
    uint32_t *entries = KNIT_KEEP(compiler, uint32_t, rows * KNIT_KEY_COUNT);
    by_colors->table.entries = entries;
    for (size_t row = 0; entries && row < rows; row++) {
        uint64_t high = code_of_digits(by_colors, pose_bit, row, 0, by_colors->row_places);
        for (size_t key = 0; key < keys; key++) {
            uint64_t low =
                code_of_digits(by_colors, pose_bit, key, by_colors->row_places, by_colors->places);
            entries[row * KNIT_KEY_COUNT + key] =
                pass->table.entries[knit_wang_slot(wang, high | low)];
        }
    }
    return entries && fold_table(compiler, pass, &by_colors->table, rows);
}

bool knit_fold_tables(knit_compiler *compiler, knit_pass *pass)
{
    return pass->row_count == 0 ||
           (fold_table(compiler, pass, &pass->table, pass->row_count) &&
            (pass->matcher != KNIT_BY_COLORS || index_by_colors(compiler, pass)) &&
            (!pass->has_rules || knit_gather_decisions(compiler, pass)));
}
