/* Turns the fuzzer's bytes into arguments. */
#include "calls_parts.h"

#include <math.h>

static const uint8_t *next, *end;
static int32_t wildness;   /* in 256 */
static int32_t until_wild; /* counts down to a single wild choice */

static void **borrowed;
static size_t borrowed_count;

void begin_input(const uint8_t *input, size_t size)
{
    next = input;
    end = input + size;
    be_tame();
}

bool has_input(void)
{
    return next < end;
}

int32_t pick(int32_t count)
{
    uint32_t value = 0;
    for (int64_t left = count - 1LL; left > 0; left >>= 8) {
        value = value << 8 | (has_input() ? *next++ : 0);
    }
    return count > 1 ? (int32_t)(value % (uint32_t)count) : 0;
}

bool one_in(int32_t count)
{
    return pick(count) == count - 1;
}

void choose_wildness(void)
{
    static const int32_t levels[] = {0, 0, 0, 0, 0, 1, 6, 32};
    static const int32_t spans[] = {0, 0, 24, 700};
    wildness = ONE_OF(levels);
    until_wild = pick(ONE_OF(spans));
}

void be_tame(void)
{
    wildness = until_wild = 0;
}

/* It reads a byte even when nothing is wild, so that a change of wildness moves nothing else. */
bool is_wild(void)
{
    return pick(256) >= 256 - wildness || --until_wild == 0;
}

static int32_t clamped(int64_t value)
{
    return (int32_t)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

static int32_t extreme(int32_t low, int32_t high)
{
    const int32_t edges[] = {low,           high,       0,         256,       4096,
                             32767,         -32767,     65535,     1 << 28,   -(1 << 28),
                             1 << 30,       -(1 << 30), INT32_MAX, INT32_MIN, INT32_MAX - 20,
                             INT32_MIN + 20};
    static const int32_t nudges[] = {0, 0, 1, -1, 2, -2, 9, -9};
    int64_t edge = ONE_OF(edges);
    return clamped(edge + ONE_OF(nudges));
}

int32_t number(int32_t low, int32_t high)
{
    return is_wild() ? extreme(low, high) : low + pick(high - low + 1);
}

int32_t option(int32_t low, int32_t high)
{
    return one_in(4) ? number(low, high) : 0;
}

int32_t extent(int32_t high)
{
    static const int32_t sizes[] = {0, -1, INT32_MIN, 33};
    return is_wild() ? ONE_OF(sizes) : 1 + pick(high);
}

double real(double low, double high)
{
    static const double extremes[] = {0,        TKN_NONE,  -0.5,         1e-300, 1e-9,
                                      1e9,      8192,      -8192,        3e9,    1e300,
                                      INFINITY, -INFINITY, 2147483647.0, NAN};
    return is_wild() ? ONE_OF(extremes) : low + (high - low) * pick(17) / 16;
}

uint64_t any_seed(void)
{
    return (uint64_t)pick(256) * 0x0101010101010101U;
}

uint32_t struct_size(size_t size)
{
    return is_wild() ? (uint32_t)size + 8 : one_in(2) ? (uint32_t)size : 0;
}

static int32_t along(int32_t start, int32_t length, int32_t spare)
{
    return is_wild() ? extreme(start, clamped((int64_t)start + length))
                     : clamped((int64_t)start - spare + pick(length + 2 * spare));
}

void move_to_an_end(tkn_box *box, int32_t low, int32_t high)
{
    int32_t *starts[] = {&box->x, &box->y, &box->z};
    const int32_t lengths[] = {box->width, box->height, box->depth};
    for (int axis = 0; axis < (box->depth > 1 ? 3 : 2); axis++) {
        int64_t gap = pick(4);
        *starts[axis] = clamped(one_in(2) ? low + gap : high - gap - lengths[axis]);
    }
}

tkn_point point_near(tkn_box box)
{
    return (tkn_point){along(box.x, box.width, 2), along(box.y, box.height, box.height > 1 ? 2 : 0),
                       along(box.z, box.depth, box.depth > 1)};
}

tkn_box box_near(tkn_box box)
{
    tkn_point at = point_near(box);
    return (tkn_box){at.x, at.y, extent(12), extent(8), at.z, box.depth > 1 ? extent(3) : pick(2)};
}

static tkn_outside_side any_side(int32_t terrains)
{
    return (tkn_outside_side){number(0, TKN_OUTSIDE_TERRAIN), (tkn_terrain_id)number(0, terrains)};
}

tkn_outside any_outside(int32_t terrains)
{
    if (one_in(3)) {
        return (tkn_outside){any_side(terrains), any_side(terrains), any_side(terrains),
                             any_side(terrains), any_side(terrains), any_side(terrains)};
    }
    tkn_outside_side side = one_in(2) ? any_side(terrains) : (tkn_outside_side){0};
    return (tkn_outside){side, side, side, side, side, side};
}

tkn_terrain_list any_terrains(int32_t terrains, int32_t low, int32_t high)
{
    tkn_terrain_list list;
    FILL(list.ids, list.count, tkn_terrain_id, low, high,
         one_in(16) ? TKN_ANY_TERRAIN : (tkn_terrain_id)number(!one_in(8), terrains));
    return list;
}

tkn_plane any_plane(tkn_box box, int32_t highest)
{
    bool wide = one_in(4);
    size_t width = box.width > 0 ? (size_t)box.width : 1;
    size_t stride = width + (one_in(4) ? 3 : 0);
    size_t count = size_of(box) ? (size_of(box) / width - 1) * stride + width : 1;
    uint16_t *values = NEW(uint16_t, count);
    uint8_t *bytes = NEW(uint8_t, count);
    uint64_t state = any_seed();
    uint16_t stray = (uint16_t)number(0, highest);
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        uint32_t roll = (uint32_t)(state >> 33);
        uint32_t value = roll % 61 == 0                 ? stray
                         : roll % 3 == 0 && i > 0       ? values[i - 1]
                         : roll % 3 == 1 && i >= stride ? values[i - stride]
                                                        : roll / 3 % (uint32_t)(highest + 1);
        values[i] = (uint16_t)value;
        bytes[i] = (uint8_t)values[i];
    }
    return (tkn_plane){.values = wide ? NULL : OR_NULL(bytes),
                       .wide_values = wide ? values : NULL,
                       .width = box.width,
                       .height = box.height,
                       .stride = is_wild()        ? 1
                                 : stride > width ? stride
                                                  : 0,
                       .x = box.x,
                       .y = box.y,
                       .z = box.z,
                       .depth = box.depth};
}

void *borrow(size_t count, size_t size)
{
    if ((borrowed_count & (borrowed_count - 1)) == 0) {
        void **grown = realloc((void *)borrowed, (2 * borrowed_count + 1) * sizeof(void *));
        REQUIRE(grown);
        borrowed = grown;
    }
    void *memory = calloc(count ? count : 1, count ? size : 1);
    REQUIRE(memory);
    return borrowed[borrowed_count++] = memory;
}

size_t mark_borrowed(void)
{
    return borrowed_count;
}

void give_back(size_t mark)
{
    while (borrowed_count > mark) {
        free(borrowed[--borrowed_count]);
    }
}
