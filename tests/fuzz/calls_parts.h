/* What the files that make calls share.
 *
 * Compilers differ over the order of arguments and operands. So that a finding replays anywhere,
 * no call and no operator has two operands that read the input. */
#ifndef TILEKNIT_TESTS_CALLS_PARTS_H
#define TILEKNIT_TESTS_CALLS_PARTS_H

#include "../core/ledger.h"
#include "calls.h"

#include <string.h>
#include <tileknit/tileknit.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { MOST_PLANES = 4, MOST_TERRAINS = 5 };

/* calls_input.c: arguments. Past the input's end every choice is the first. */

void begin_input(const uint8_t *input, size_t size);
bool has_input(void);
/* From 0 to one less than `count`. */
int32_t pick(int32_t count);
bool one_in(int32_t count);
#define ONE_OF(array) (array)[pick((int32_t)COUNT(array))]

/* Chooses how often what follows is wild: an extreme number, a missing array or a wrong size. */
void choose_wildness(void);
void be_tame(void);
bool is_wild(void);
#define OR_NULL(pointer) (is_wild() ? NULL : (pointer))

/* From `low` to `high`, unless it is wild. */
int32_t number(int32_t low, int32_t high);
/* Likewise, but more often than not 0. */
int32_t option(int32_t low, int32_t high);
/* A size that, even if it is wild, is not so large that using it would take long. */
int32_t extent(int32_t high);
double real(double low, double high);
uint64_t any_seed(void);
uint32_t struct_size(size_t size);
/* Puts a box in a corner of the coordinates from `low` to `high`. */
void move_to_an_end(tkn_box *box, int32_t low, int32_t high);
tkn_point point_near(tkn_box box);
tkn_box box_near(tkn_box box);
tkn_outside any_outside(int32_t terrains);
/* Clumps of the values up to `highest`. */
tkn_plane any_plane(tkn_box box, int32_t highest);

/* Zeroed memory of just that size, which lasts until an earlier mark is given back. */
void *borrow(size_t count, size_t size);
size_t mark_borrowed(void);
void give_back(size_t mark);
#define NEW(type, count) ((type *)borrow((size_t)(count), sizeof(type)))
/* Gives a struct an array of `low` to `high` items, each the value of `item`. */
#define FILL(items, count, type, low, high, item)                                 \
    do {                                                                          \
        int32_t fewest = (low);                                                   \
        (count) = (size_t)(fewest + pick((high)-fewest + 1));                     \
        type *filled = NEW(type, count); /* NOLINT(bugprone-macro-parentheses) */ \
        for (size_t nth = 0; nth < (count); nth++) {                              \
            filled[nth] = (item);                                                 \
        }                                                                         \
        (items) = OR_NULL(filled);                                                \
    } while (0)
tkn_terrain_list any_terrains(int32_t terrains, int32_t low, int32_t high);

/* calls.c: what is asked of every call. */

#define REQUIRE(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *condition);

extern ledger book;
/* Until the next call is judged, an allocation may be refused. */
void risk_memory(void);
/* Where the next call is to put its error, which may be nowhere. */
tkn_error *error_slot(void);
/* Checks that the error was filled if, and only if, the call failed. */
bool succeeded(tkn_status status);
bool was_made(const void *result);

static inline size_t size_of(tkn_box box)
{
    return box.width > 0 && box.height > 0 && box.depth >= 0
               ? (size_t)box.width * (size_t)box.height * (size_t)(box.depth ? box.depth : 1)
               : 0;
}

static inline tkn_rect rect_of(tkn_box box)
{
    return (tkn_rect){box.x, box.y, box.width, box.height};
}

/* Counts row by row. A point outside the box has the index -1. */
int64_t index_in(tkn_box box, tkn_point at);
tkn_point point_in(tkn_box box, size_t index);

/* The parts. */

extern const char *const layer_names[4], *const switch_names[2], *const tag_names[2];

tkn_description any_description(void);
tkn_mesh *any_mesh(void);
void call_grids(void);
void call_layouts(void);
void call_world(void);
void call_rules(const tkn_rules *rules);
/* `twin` must give the same tiles. */
void call_solves(const tkn_rules *rules, const tkn_rules *twin, const tkn_mesh *mesh);
void call_map(const tkn_rules *rules, const tkn_mesh *mesh);

/* calls_solve.c, for maps too. */

/* A layer's window, with a number for each tile or for all the sprites of each cell. */
typedef struct picture {
    tkn_box box; /* in tiles, so twice the window for quarter tiles */
    uint32_t *values;
} picture;

picture blank_picture(const tkn_rules *rules, uint32_t tile_layer, tkn_box window);
void add_sprites(picture to, const tkn_sprite *sprites, size_t count);
/* Without `values` if the request is refused. */
picture solve_picture(const tkn_rules *rules, tkn_request request);
/* The sites, or the values of a plane, that go with some cells. */
tkn_box sites_box(const tkn_rules *rules, const tkn_mesh *mesh, tkn_sites sites, tkn_box cells);
tkn_box plane_box(const tkn_rules *rules, const tkn_mesh *mesh, size_t plane, tkn_box cells);
bool may_wrap(const tkn_rules *rules, const tkn_outside *outside);
void any_contexts(const tkn_rules *rules, tkn_box near, const tkn_context **contexts,
                  size_t *count);
tkn_jobs any_jobs(void);
void check_verdict(void *user, const tkn_verdict *verdict);
void count_gap(void *user, const tkn_set_id *set, uint64_t code, tkn_point at);
tkn_merge_options any_merge_options(void);
void check_merged(const tkn_merged *merged);

#endif
