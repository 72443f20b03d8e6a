/* Reads a layout of rules backwards: from each cell to a neighbourhood that it is drawn for. */
#include "art/convert/new_sheet.h"

#include "rules/match_rules.h"

enum { NEITHER = 1, MATCH = 2, BLEND = 4 };

/* Where a rule leaves it open, a block's corners are solid and a plant stands on more of itself. */
static knit_cell_plan plan_of(const tkn_rule *rule)
{
    uint32_t accepts = 0;
    knit_parse_picture(rule->when, &accepts, NULL);
    int presumed = rule->column ? KNIT_BOTTOM : ~KNIT_SIDES;
    knit_cell_plan plan = {.used = true, .repeats = rule->tile_count};
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        unsigned classes = knit_classes_at(accepts, direction);
        int bit = 1 << direction;
        plan.mask |= classes & MATCH && (!(classes & NEITHER) || presumed & bit) ? bit : 0;
        plan.blends |= (uint8_t)(classes == BLEND ? bit : 0);
    }
    return plan;
}

bool knit_plan_rule_cells(const tkn_layout *layout, knit_cell_plan *cells)
{
    bool plain = true;
    /* The last zone is the plainest, and the others borrow its cells. */
    for (const tkn_zone *zone = layout->zones + layout->zone_count; zone-- > layout->zones;) {
        for (const tkn_rule *rule = zone->rules; rule < zone->rules + zone->rule_count; rule++) {
            knit_cell_plan plan = plan_of(rule);
            plain &= !plan.blends && !rule->column;
            for (; cells && plan.repeat < plan.repeats; plan.repeat++) {
                tkn_cell at = rule->tiles[plan.repeat].cell;
                knit_cell_plan *cell = &cells[at.row * layout->columns + at.column];
                *cell = cell->used ? *cell : plan;
            }
        }
    }
    return plain;
}
