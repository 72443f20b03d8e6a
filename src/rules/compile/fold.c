/* Finds the folded form of a table (see knit_folded_table), whatever scheme filled it. */
#include "rules/compile/compiler.h"

enum { NIBBLES = 16, MAX_SHUFFLES = 24 };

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
    uint32_t shuffles = 0;
    for (unsigned byte = 0; byte < 4; byte++) {
        shuffles += (folded->used_bytes >> byte & 1) * ((folded->count + NIBBLES - 1) / NIBBLES);
    }
    return shuffles <= MAX_SHUFFLES;
}

bool knit_fold_table(knit_compiler *compiler, knit_table *table, size_t rows)
{
    knit_folded_table folded = {0};
    if (rows == 0 || rows > NIBBLES || !fold(table->entries, rows, &folded)) {
        return true;
    }
    table->folded = knit_copy(&compiler->rules->arena, &folded, 1, sizeof folded);
    return table->folded || KNIT_NO_MEMORY(compiler->error);
}
