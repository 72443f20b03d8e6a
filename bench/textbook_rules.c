/* Terraria's framing as docs/rules.md describes it: the first rule that fits a cell wins. */
#include "schemes.h"

#include <string.h>

enum { MOST_RULES = 128, NEITHER = 0, MATCH = 8, BLEND = 16, VARIANTS = 3 };

/* A cell's neighbours have a bit each, in the byte of their class. */
typedef struct plain_rule {
    uint32_t refuses;
    const tkn_rule *written;
} plain_rule;

typedef struct framing {
    scene map;
    plain_rule rules[ORE + 1][MOST_RULES];
} framing;

static const int steps[8][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                {1, 0},   {-1, 1}, {0, 1},  {1, 1}};

static uint32_t refusals(const char *when, tkn_blends_as blends_as)
{
    static const size_t places[8] = {0, 1, 2, 4, 6, 8, 9, 10};
    const char *takes_blend = blends_as == TKN_BLENDS_AS_MATCH     ? "#+=?"
                              : blends_as == TKN_BLENDS_AS_NEITHER ? ".!=?"
                                                                   : "~+!?";
    uint32_t refuses = 0;
    for (int i = 0; i < 8; i++) {
        char mark = when[places[i]];
        refuses |= (uint32_t)(!strchr(".!=?", mark) << NEITHER | !strchr("#+=?", mark) << MATCH |
                              !strchr(takes_blend, mark) << BLEND)
                   << i;
    }
    return refuses;
}

static const tkn_rule *first_fit(const framing *f, unsigned terrain, uint32_t neighbours)
{
    const plain_rule *rule = f->rules[terrain];
    while (rule->refuses & neighbours) {
        rule++;
    }
    return rule->written;
}

static const tkn_rule *guest_rule(const framing *f, int x, int y)
{
    unsigned own = terrain_near(&f->map, x, y);
    uint32_t neighbours = 0;
    for (int i = 0; i < 8; i++) {
        unsigned other = terrain_near(&f->map, x + steps[i][0], y + steps[i][1]);
        bool matches = other == own || (own >= STONE && other >= STONE);
        neighbours |= 1U << (i + (matches ? MATCH : other == DIRT ? BLEND : NEITHER));
    }
    return first_fit(f, own, neighbours);
}

static const tkn_rule *dirt_rule(const framing *f, int x, int y)
{
    static const char facing[8] = {0, 'B', 0, 'R', 'L', 0, 'T', 0};
    uint32_t neighbours = 0;
    for (int i = 0; i < 8; i++) {
        int u = x + steps[i][0];
        int v = y + steps[i][1];
        unsigned other = terrain_near(&f->map, u, v);
        bool matches = other > DIRT && facing[i]
                           ? strchr(guest_rule(f, u, v)->open, facing[i]) != NULL
                           : other != TKN_EMPTY;
        neighbours |= 1U << (i + (matches ? MATCH : NEITHER));
    }
    return first_fit(f, DIRT, neighbours);
}

void run_textbook_terraria(const scene *map)
{
    framing f = {.map = *map};
    for (int terrain = DIRT; terrain <= ORE; terrain++) {
        const tkn_layout *layout = tkn_layout_find(terraria_layouts[terrain], NULL);
        plain_rule *next = f.rules[terrain];
        for (const tkn_zone *zone = layout->zones; zone < layout->zones + layout->zone_count;
             zone++) {
            for (size_t i = 0; i < zone->rule_count; i++) {
                *next++ =
                    (plain_rule){refusals(zone->rules[i].when, zone->blends_as), &zone->rules[i]};
            }
        }
    }
    for (int y = 0; y < map->size; y++) {
        uint32_t row_hash = hash_row(y);
        for (int x = 0; x < map->size; x++) {
            int own = (int)terrain_near(&f.map, x, y);
            uint32_t *tile = &map->tiles[y * map->size + x];
            if (!own) {
                *tile = TKN_NO_TILE;
                continue;
            }
            const tkn_rule *rule = own == DIRT ? dirt_rule(&f, x, y) : guest_rule(&f, x, y);
            uint32_t hash = hash_step(row_hash, (uint32_t)x);
            tkn_cell cell = rule->tiles[is_past_share(hash, 1.0 / VARIANTS) +
                                        is_past_share(hash, 2.0 / VARIANTS)]
                                .cell;
            *tile = (uint32_t)(((own - 1) * TERRARIA_ROWS + cell.row) * TERRARIA_COLUMNS +
                               cell.column + 1);
        }
    }
}
