/* Gathers the verdicts of a pass's members into tables that lie together (see knit_decisions). */
#include "rules/compile/compiler.h"

enum { MAX_TABLES = 256 };

static const knit_match_rules *rules_of(const knit_member *member)
{
    static const knit_match_rules none = {0};
    return member->set ? &member->set->match : &none;
}

static bool share_tables(const knit_match_rules *a, const knit_match_rules *b)
{
    bool same = a->verdicts == b->verdicts;
    for (size_t i = 0; same && a->verdicts && i < a->rule_count; i++) {
        same = a->rules[i].open == b->rules[i].open;
    }
    return same;
}

/* A member without rules has its matches for a key, and is never open. */
static void fill_tables(const knit_match_rules *match, size_t first, uint16_t *verdicts,
                        uint16_t *rows)
{
    for (size_t i = 0; i < knit_situation_count(match); i++) {
        uint32_t situation = knit_situation(i);
        size_t slot = match->verdicts ? match->verdicts[i] : situation >> KNIT_MATCH_SHIFT & 0xFF;
        bool is_guest = match->verdicts && (situation >> KNIT_BLEND_SHIFT & 0xFF);
        size_t open = is_guest ? match->rules[slot % match->rule_count].open : 0;
        verdicts[first + i] = (uint16_t)(open << 8 | slot % KNIT_KEY_COUNT);
        if (rows) {
            rows[first + i] = (uint16_t)(slot / KNIT_KEY_COUNT);
        }
    }
}

bool knit_gather_decisions(knit_compiler *compiler, knit_pass *pass)
{
    size_t count = pass->member_count;
    uint8_t *table_of = KNIT_KEEP(compiler, uint8_t, count + KNIT_TABLE_PADDING);
    uint8_t *first_row = KNIT_KEEP(compiler, uint8_t, count + KNIT_TABLE_PADDING);
    if (!table_of || !first_row) {
        return false;
    }
    size_t tables = 0;
    for (size_t i = 0; i < count; i++) {
        const knit_match_rules *match = rules_of(&pass->members[i]);
        size_t first = 0;
        while (!share_tables(rules_of(&pass->members[first]), match)) {
            first++;
        }
        table_of[i] = first < i ? table_of[first] : (uint8_t)tables;
        tables += first < i ? 0 : knit_situation_count(match) / KNIT_NEIGHBOURHOOD_COUNT;
        first_row[i] = (uint8_t)(pass->members[i].first_entry >> KNIT_KEY_BITS);
    }
    if (tables > MAX_TABLES) {
        return KNIT_BAD_INPUT(compiler->error,
                              "layer \"%s\" has too many sets with different rules that blend into "
                              "one another; split the layer",
                              pass->layer_name);
    }
    size_t size = tables * KNIT_NEIGHBOURHOOD_COUNT;
    bool has_rows = pass->row_count > count;
    uint16_t *verdicts = KNIT_KEEP(compiler, uint16_t, size * (1U + has_rows));
    if (!verdicts) {
        return false;
    }
    uint16_t *rows = has_rows ? verdicts + size : NULL;
    for (size_t i = 0, filled = 0; i < count; i++) {
        if (table_of[i] >= filled) {
            fill_tables(rules_of(&pass->members[i]), table_of[i] * (size_t)KNIT_NEIGHBOURHOOD_COUNT,
                        verdicts, rows);
            filled = table_of[i] + 1U;
        }
    }
    pass->decisions =
        (knit_decisions){{table_of, (uint32_t)count}, {first_row, (uint32_t)count}, verdicts, rows};
    return true;
}
