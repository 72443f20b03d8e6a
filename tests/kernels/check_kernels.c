/* Compares each instruction set that can run with the scalar kernels, on awkward widths and
 * alignments, and prints its name. It needs only the kernels and the C library, so that it can be
 * built for other processors. */
#include "solve/kernels.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 700, WIDEST = 600, TALLEST = 3, ALIGNMENTS = 64, UNTOUCHED = 0xA5 };
enum { ROOM = TALLEST * (WIDEST + 8) + ALIGNMENTS + KNIT_KERNEL_SLACK };
enum { ROWS = 16, ENTRIES = ROWS * KNIT_KEY_COUNT, MOST_CUTS = 5, TABLES = 3 };

/* One call's inputs are made afresh from the same seed for each of the two kernels. */
typedef struct trial {
    const knit_kernels *kernels;
    uint64_t state;
    size_t count;
    uint8_t inputs[TKN_DIRECTION_COUNT + 1][ROOM];
    struct {
        uint8_t bytes[2][ROOM];
        tkn_tile tiles[ROOM];
    } results;
} trial;

static uint32_t below(trial *t, uint32_t limit)
{
    t->state = t->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((t->state >> 32) * limit >> 32);
}

static uint8_t *input(trial *t, size_t index, uint32_t limit, size_t count)
{
    uint8_t *bytes = t->inputs[index] + below(t, ALIGNMENTS);
    for (size_t i = 0; i < count + KNIT_KERNEL_SLACK; i++) {
        bytes[i] = (uint8_t)below(t, i < count ? limit : 256);
    }
    return bytes;
}

static uint8_t *output(trial *t, size_t index)
{
    return t->results.bytes[index] + below(t, ALIGNMENTS);
}

/* What lies beyond the slack must still be as it was. */
static void forget_slack(const trial *t, uint8_t *bytes)
{
    memset(bytes + t->count, 0, KNIT_KERNEL_SLACK);
}

static void try_classify(trial *t)
{
    uint32_t size = 1 + below(t, below(t, 2) ? 20 : 300);
    knit_terrain_table table = {input(t, 0, 256, size), size};
    const uint8_t *terrain = input(t, 1, size < 250 && below(t, 2) ? size + 2 : 256, t->count);
    uint8_t *classes = output(t, 0);
    t->kernels->classify(table, terrain, t->count, classes);
    forget_slack(t, classes);
}

static void try_prefer(trial *t)
{
    const uint8_t *rows[TKN_DIRECTION_COUNT];
    size_t row_count = 2 + below(t, TKN_DIRECTION_COUNT - 1);
    for (size_t i = 0; i < row_count; i++) {
        rows[i] = input(t, i, 256, t->count);
    }
    uint8_t *to = output(t, 0);
    rows[0] = below(t, 2) ? rows[0] : memcpy(to, rows[0], t->count);
    t->kernels->prefer(rows, row_count, below(t, 2), t->count, to);
    forget_slack(t, to);
}

static void try_key(trial *t)
{
    const uint8_t *around[TKN_DIRECTION_COUNT];
    knit_test tests[KNIT_KEY_BITS] = {{0}};
    for (size_t i = 0; i < TKN_DIRECTION_COUNT; i++) {
        around[i] = input(t, i, 256, t->count);
    }
    for (uint32_t bit = 1 + below(t, KNIT_KEY_BITS); bit-- > 0;) {
        tests[bit].direction = (uint8_t)below(t, TKN_DIRECTION_COUNT);
        tests[bit].classes = (uint8_t)below(t, 256);
    }
    const uint8_t *seeks = below(t, 2) ? input(t, TKN_DIRECTION_COUNT, 256, t->count) : NULL;
    uint8_t *keys = output(t, 0);
    t->kernels->key(tests, around, seeks, t->count, below(t, 2), keys);
    forget_slack(t, keys);
}

static void try_number(trial *t)
{
    const uint8_t *digits[TKN_DIRECTION_COUNT];
    uint32_t base = 2 + below(t, below(t, 2) ? 5 : 254);
    size_t places = 0;
    for (uint32_t size = base; size <= 256 && below(t, 16); size *= base, places++) {
        digits[places] = input(t, places, base + 1, t->count);
    }
    uint8_t *numbers = output(t, 0);
    t->kernels->number(digits, places, (uint8_t)base, t->count, numbers);
    forget_slack(t, numbers);
}

static void try_decide(trial *t)
{
    static uint16_t tables[TABLES * KNIT_NEIGHBOURHOOD_COUNT];
    for (uint32_t i = tables[1] ? UINT32_MAX : 0; i < sizeof tables / sizeof *tables; i++) {
        tables[i] = (uint16_t)(i * 40503);
    }
    const uint8_t *which = input(t, 0, TABLES, t->count);
    const uint8_t *matches = input(t, 1, 256, t->count);
    uint8_t *blends = input(t, 2, 256, t->count);
    for (size_t i = 0; i < t->count; i++) {
        blends[i] &= (uint8_t)~matches[i];
    }
    uint8_t *low = output(t, 0);
    uint8_t *high = output(t, 1);
    t->kernels->decide(tables, which, matches, blends, t->count, low, high);
    forget_slack(t, low);
    forget_slack(t, high);
}

static void choose_from(trial *t, const knit_table *table, uint32_t rows)
{
    knit_run run = {.table = table, .count = t->count, .height = 1 + below(t, TALLEST)};
    run.pitch = t->count + below(t, 8);
    run.rows = input(t, 0, rows, run.height * run.pitch);
    run.keys = input(t, 1, 256, run.height * run.pitch);
    run.at.x = (int32_t)below(t, 1 << 30) - (1 << 29);
    run.at.y = (int32_t)below(t, 100) - 50;
    uint32_t hash = below(t, UINT32_MAX);
    tkn_tile *tiles = t->results.tiles + below(t, ALIGNMENTS);
    t->kernels->choose(&run, hash, tiles, t->count + below(t, 8));
}

static void try_folded(trial *t)
{
    static uint32_t entries[ENTRIES];
    knit_folded_table folded = {.used_bytes = below(t, 2) ? 1 : 1 + below(t, 15)};
    uint32_t low_kinds = 1 + below(t, 16);
    uint32_t high_kinds = 1 + below(t, below(t, 2) ? 2 : 16);
    for (size_t nibble = 0; nibble < 16; nibble++) {
        folded.low[nibble] = (uint8_t)below(t, low_kinds);
        folded.high[nibble] = (uint8_t)(below(t, high_kinds) * low_kinds);
    }
    uint32_t rows = 0;
    do {
        folded.varies[rows] = below(t, 4) ? UINT8_MAX : 0;
        folded.start[rows] = (uint8_t)folded.count;
        folded.count += folded.varies[rows++] ? low_kinds * high_kinds : 1;
    } while (rows < ROWS && folded.count + low_kinds * high_kinds <= KNIT_MAX_FOLDED &&
             below(t, 4));
    uint32_t tiles[KNIT_MAX_FOLDED] = {0};
    for (size_t i = 0; i < (size_t)folded.count * 4; i++) {
        folded.bytes[i % 4][i / 4] = folded.used_bytes >> i % 4 & 1 ? (uint8_t)below(t, 256) : 0;
        tiles[i / 4] |= (uint32_t)folded.bytes[i % 4][i / 4] << i % 4 * 8;
    }
    for (size_t i = 0; i < (size_t)rows * KNIT_KEY_COUNT; i++) {
        int kind = (folded.low[i % 16] + folded.high[i / 16 % 16]) & folded.varies[i / 256];
        entries[i] = tiles[folded.start[i / 256] + kind];
    }
    choose_from(t, &(knit_table){.entries = entries, .folded = &folded, .spread = entries}, rows);
}

static void try_variants(trial *t)
{
    enum { MOST_ENTRIES = 2 * KNIT_KEY_COUNT };
    static uint32_t entries[MOST_ENTRIES];
    static knit_choice choices[MOST_ENTRIES * (MOST_CUTS + 1)];
    static tkn_tile spread[MOST_ENTRIES * (MOST_CUTS + 1)];
    int32_t cuts[MOST_CUTS + 1];
    uint32_t count = below(t, MOST_CUTS + 1);
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t share = INT32_MAX / (count + 1);
        cuts[i] = i == count ? INT32_MAX : (int32_t)(i * share + below(t, share));
    }
    for (uint32_t i = 0; i < MOST_ENTRIES * (count + 1); i++) {
        entries[i / (count + 1)] = i - i % (count + 1);
        spread[i] = below(t, UINT32_MAX);
        choices[i] = (knit_choice){cuts[i % (count + 1)], spread[i]};
    }
    choose_from(t, &(knit_table){entries, choices, NULL, cuts, count, spread}, 2);
}

static void try_pack(trial *t)
{
    uint64_t bits = t->kernels->pack(input(t, 0, 2, 64));
    memcpy(t->results.bytes, &bits, sizeof bits);
}

static bool equals_scalar(const knit_kernels *kernels)
{
    static const struct {
        const char *name;
        void (*run)(trial *t);
    } kinds[] = {{"classify", try_classify}, {"prefer", try_prefer},    {"key", try_key},
                 {"number", try_number},     {"decide", try_decide},    {"folded", try_folded},
                 {"pack", try_pack},         {"variants", try_variants}};
    static trial pair[2];
    pair[0].kernels = &knit_scalar_kernels;
    pair[1].kernels = kernels;
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
            for (trial *t = pair; t < pair + 2; t++) {
                t->state = round * 100 + kind;
                /* Every width in turn, and then those of chunks. */
                t->count = round < WIDEST ? 1 + round : 8U << round % 4;
                memset(&t->results, UNTOUCHED, sizeof t->results);
                kinds[kind].run(t);
            }
            if (memcmp(&pair[0].results, &pair[1].results, sizeof pair->results) != 0) {
                printf("%s: %s differs in round %zu\n", kernels->name, kinds[kind].name, round);
                return false;
            }
        }
    }
    return true;
}

int main(void)
{
    for (tkn_isa isa = TKN_ISA_SCALAR + 1; isa < TKN_ISA_COUNT; isa++) {
        const knit_kernels *kernels = knit_choose_kernels(isa);
        if (kernels && !equals_scalar(kernels)) {
            return 1;
        }
        if (kernels) {
            puts(kernels->name);
        }
    }
    return 0;
}
