/* One of the sheets A1 to A4 as rules by itself. */
#include "base/names.h"
#include "formats/io/png.h"
#include "formats/rpgmaker/rpgmaker.h"

#include <string.h>

static const char *const layouts[] = {"rpgmaker-a1", "rpgmaker-a2", "rpgmaker-a3", "rpgmaker-a4"};

int knit_rpg_whole_sheet(const char *path, const tkn_bare_sheet *given)
{
    int slot = given->layout ? -1 : knit_rpg_slot_named(path);
    for (int i = 0; given->layout && i < KNIT_RPG_A5; i++) {
        slot = knit_same_name(given->layout, layouts[i]) ? i : slot;
    }
    if (slot < 0 || slot >= KNIT_RPG_A5) {
        return -1;
    }
    /* Two of the names also stand for the layout of one block. */
    const tkn_layout *block = given->layout ? tkn_layout_find(given->layout, NULL) : NULL;
    if (given->layout && !block) {
        return slot;
    }
    knit_image image = {0};
    tkn_error unwanted;
    bool whole = given->origin.column == 0 && given->origin.row == 0 &&
                 knit_png_read(path, &image, NULL, &unwanted) &&
                 (block ? !knit_exact_tile_size(&image, block, given->margin, given->spacing)
                        : knit_rpg_tile_size(&image, slot) > 0);
    knit_image_free(&image);
    return whole ? slot : -1;
}

/* By its name, its usual name, or its number on the sheet; or -1. */
static int find_kind(const knit_rpg_plan *plan, int slot, const char *word, size_t length)
{
    int first = knit_rpg_kind_of(knit_rpg_slots[slot].first_id);
    knit_rpg_block block;
    for (int kind = first;
         knit_rpg_block_of(knit_rpg_id_of_kind(kind), &block) && block.slot == slot; kind++) {
        char number[12] = "";
        knit_append(number, sizeof number, "%d", kind - first + 1);
        const char *const names[] = {plan->tileset.names[kind], block.name, number};
        for (size_t i = 0; i < KNIT_COUNT(names); i++) {
            if (knit_same_word(word, length, names[i], strlen(names[i]))) {
                return kind;
            }
        }
    }
    return -1;
}

static bool choose_kinds(const char *path, int slot, const char *list, knit_rpg_plan *plan,
                         tkn_error *error)
{
    int first = knit_rpg_kind_of(knit_rpg_slots[slot].first_id);
    int last = knit_rpg_kind_of(knit_rpg_slots[slot].end_id - 1);
    for (int kind = first; !list && kind <= last; kind++) {
        plan->kinds[plan->kind_count++] = kind;
    }
    bool chosen[KNIT_RPG_KINDS] = {false};
    for (const char *word = list; word;) {
        word += strspn(word, " ");
        /* A name may have a comma of its own. */
        size_t length = strlen(word);
        length = find_kind(plan, slot, word, length) >= 0 ? length : strcspn(word, ",");
        int kind = find_kind(plan, slot, word, length);
        if (kind < 0) {
            return KNIT_BAD_INPUT(error,
                                  "%s: it has no block \"%.*s\"; give a number from 1 to %d, or a "
                                  "name from \"%s\" to \"%s\"",
                                  path, (int)length, word, last - first + 1,
                                  plan->tileset.names[first], plan->tileset.names[last]);
        }
        if (!chosen[kind]) {
            plan->kinds[plan->kind_count++] = kind;
        }
        chosen[kind] = true;
        word = word[length] ? word + length + 1 : NULL;
    }
    return true;
}

static bool check_options(const char *path, const tkn_bare_sheet *given, tkn_error *error)
{
    bool others = given->margin || given->spacing > 0 || given->origin.column ||
                  given->origin.row || given->columns || given->bits || given->empty ||
                  given->saddles || given->symmetry || given->invert ||
                  (given->grid && !knit_same_name(given->grid, "square")) ||
                  (given->tile_height && given->tile_height != given->tile_width);
    return !others || KNIT_BAD_ARGUMENT(error,
                                        "%s: a whole RPG Maker sheet takes only a square "
                                        "--tile-size, --color-key and --keep-blank; --set picks "
                                        "its blocks",
                                        path);
}

bool knit_rpg_read_sheet(tkn_ruleset *ruleset, int slot, const tkn_ruleset_options *options,
                         tkn_error *error)
{
    static const tkn_bare_sheet defaults;
    const tkn_bare_sheet *given = options->sheet ? options->sheet : &defaults;
    knit_rpg_plan plan;
    if (!check_options(ruleset->path, given, error) ||
        !knit_rpg_begin_plan(ruleset, options, &plan, error)) {
        return false;
    }
    if (!given->layout) {
        knit_note(options->reporter, "%s: taking the layout as %s, from its name", ruleset->path,
                  layouts[slot]);
    }
    plan.sheet = given;
    plan.tileset.images[slot] = ruleset->path;
    plan.keeps_blank |= given->keep_blank || options->set;
    if (!knit_rpg_name_kinds(&ruleset->arena, &plan.tileset, error) ||
        !choose_kinds(ruleset->path, slot, options->set, &plan, error)) {
        return false;
    }
    ruleset->bare = plan.kind_count == 1;
    return knit_rpg_describe(ruleset, &plan, error);
}
