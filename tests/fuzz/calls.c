/* Makes rules, hands them to the other parts, and judges each call's error and memory. */
#include "calls_parts.h"

#include "../core/reseal.h"

#include <stdio.h>

/* It also keeps an edit of a huge box short. */
enum { MOST_BYTES = 3 << 20 };

ledger book;
static tkn_error error;
static bool error_given;

_Noreturn void fail_at(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: not true: %s\nThe last error: %s\n", file, line, condition,
            error.message);
    abort();
}

void risk_memory(void)
{
    if (one_in(8)) {
        book.countdown = pick(one_in(2) ? 3 : 24);
        book.once = one_in(2);
    }
}

tkn_error *error_slot(void)
{
    static unsigned calls;
    calls = error_given ? calls + 1 : 0;
    error_given = calls < 6;
    error.status = TKN_OK;
    error.message[0] = '\0';
    return error_given ? &error : NULL;
}

static bool judge(bool ok)
{
    REQUIRE(ok == (error.status == TKN_OK) || !error_given);
    REQUIRE(ok == (error.message[0] == '\0') || !error_given);
    REQUIRE(!strstr(error.message, "(null)"));
    REQUIRE(ok || !book.refused || error.status == TKN_ERROR_MEMORY || !error_given);
    book.countdown = -1;
    book.refused = false;
    return ok;
}

bool succeeded(tkn_status status)
{
    REQUIRE(status == error.status || !error_given);
    return judge(status == TKN_OK);
}

bool was_made(const void *result)
{
    return judge(result != NULL);
}

int64_t index_in(tkn_box box, tkn_point at)
{
    int64_t x = (int64_t)at.x - box.x;
    int64_t y = (int64_t)at.y - box.y;
    int64_t z = (int64_t)at.z - box.z;
    bool inside = x >= 0 && x < box.width && y >= 0 && y < box.height && z >= 0 &&
                  z < (box.depth ? box.depth : 1);
    return inside ? (z * box.height + y) * box.width + x : -1;
}

tkn_point point_in(tkn_box box, size_t index)
{
    int32_t i = (int32_t)index;
    return (tkn_point){box.x + i % box.width, box.y + i / box.width % box.height,
                       box.z + i / box.width / box.height};
}

static tkn_rules *unpack(const uint8_t *bytes, size_t size)
{
    tkn_allocator allocator = allocator_of(&book);
    tkn_rules *rules = tkn_rules_unpack(bytes, size, &allocator, error_slot());
    return was_made(rules) ? rules : NULL;
}

static tkn_rules *pack_and_unpack(const tkn_description *description)
{
    enum { ROOM = 1 << 16 };
    tkn_allocator allocator = allocator_of(&book);
    uint8_t *room = NEW(uint8_t, ROOM);
    size_t size = 0;
    risk_memory();
    if (!succeeded(tkn_rules_pack(description, &allocator, room, ROOM, &size, error_slot())) ||
        size > ROOM) {
        return NULL;
    }
    uint8_t *bytes = memcpy(NEW(uint8_t, size), room, size);
    if (one_in(4)) {
        size_t place = (size_t)pick((int32_t)size);
        room[place] = (uint8_t)pick(256);
        reseal(room, size);
        tkn_rules_free(unpack(room, size));
    }
    risk_memory();
    bool may_fail = book.countdown >= 0 || book.held > MOST_BYTES / 8;
    tkn_rules *rules = unpack(bytes, size);
    REQUIRE(rules || may_fail);
    return rules;
}

static tkn_rules *from_layout(void)
{
    const tkn_layout *layout = tkn_layout_at((size_t)pick(40));
    tkn_layout_options options = {.struct_size = struct_size(sizeof options),
                                  .tile_width = option(1, 32),
                                  .tile_height = option(1, 32),
                                  .margin = option(0, 2),
                                  .spacing = option(TKN_NONE, 2),
                                  .sheet_columns = option(40, 64),
                                  .sheet_rows = option(40, 64),
                                  .origin = {option(0, 3), option(0, 3)},
                                  .grid = option(0, TKN_GRID_MESH),
                                  .coordinates = option(0, 1),
                                  .sites = option(0, 1),
                                  .quarter_tiles = one_in(4),
                                  .allocator = allocator_of(&book),
                                  .collision = number(0, TKN_COLLISION_RIM)};
    risk_memory();
    return tkn_rules_from_layout(layout ? layout->name : OR_NULL("blob"), &options, error_slot());
}

static void use_rules(bool described)
{
    tkn_allocator allocator = allocator_of(&book);
    tkn_rules *rules = NULL;
    tkn_rules *twin = NULL;
    if (described) {
        tkn_description description = any_description();
        risk_memory();
        rules = tkn_rules_compile(OR_NULL(&description), &allocator, error_slot());
        twin = was_made(rules) && one_in(3) ? pack_and_unpack(&description) : NULL;
    } else {
        rules = from_layout();
        was_made(rules);
    }

    give_back(0); /* nothing in a description needs to last */
    if (!rules) {
        return;
    }
    choose_wildness();
    bool on_mesh = tkn_rules_get_info(rules)->grid.kind == TKN_GRID_MESH;
    tkn_mesh *mesh = on_mesh != is_wild() ? any_mesh() : NULL;
    succeeded(tkn_check_mesh(rules, mesh, error_slot()));
    call_rules(rules);
    if (twin || one_in(3)) {
        call_solves(rules, twin ? twin : rules, mesh);
    } else {
        call_map(rules, mesh);
    }
    tkn_mesh_free(mesh);
    tkn_rules_free(twin);
    tkn_rules_free(rules);
}

void make_calls(const uint8_t *input, size_t size)
{
    book = (ledger){.countdown = -1, .limit = MOST_BYTES};
    error_given = false;
    begin_input(input, size);
    int32_t part = pick(16);
    choose_wildness();
    if (part == 15) {
        call_grids();
        call_layouts();
    } else if (part >= 13) {
        call_world();
    } else {
        use_rules(part != 12);
    }
    give_back(0);
    REQUIRE(book.held == 0);
}
