/* A block and its border lie in one flat array, so with a uniform stencil each step is a single
 * long row however narrow the window is; the keys that fall on the border are computed and never
 * read. */
#include "solve/block.h"
#include "solve/matcher.h"
#include "solve/runs.h"

#include <string.h>

enum { POOL_BYTES = 34560, MASK_PLANES = 4, RULE_PLANES = 9, NARROW_ROW = 128 };

_Static_assert((2 * KNIT_MAX_CHAIN_DEPTH + 3) *
                       (2 * KNIT_MAX_CHAIN_DEPTH + 2 + TKN_MAX_COLUMN_HEIGHT) <
                   POOL_BYTES / (RULE_PLANES + 2) - 2 * KNIT_KERNEL_SLACK,
               "a block must have room for one cell inside the largest border");

typedef struct block {
    knit_block values;
    const knit_job *job;
    knit_area keyed; /* the tiles that get keys: the block's, and a ring for each link of a chain */
    /* Where tiles and values are one to one, as they are wherever a tile has a terrain of its own,
     * each plane is indexed as the fetched values are. */
    size_t pitch, fetched;
    size_t first, count; /* the span that holds those tiles */
    uint8_t *is;
    uint8_t *own; /* what each cell seeks, and afterwards its member */
    uint8_t *keys[KNIT_KEY_KINDS];
    /* These and the further keys are NULL in a pass without rules. */
    uint8_t *settled;  /* the matches, less the guests that keep their side closed */
    uint8_t *verdicts; /* the low byte of each cell's slot */
    uint8_t *spare;
    uint8_t *parts; /* of columns, or NULL */
} block;

static bool is_one_to_one(const knit_pass *pass)
{
    return pass->stencil.strides[0].advance == 2 && pass->stencil.strides[1].advance == 2;
}

/* Every second row of a lattice reads the same sites. Narrow ones are keyed several at a time, as
 * one long row, which costs less than setting out the sites for each. */
static void add_lattice_keys(block *b, const knit_test *tests, const uint8_t *seeks, uint8_t *keys)
{
    size_t width = (size_t)b->keyed.width;
    size_t height = (size_t)b->keyed.height;
    size_t step = 2 * b->pitch;
    size_t together = is_one_to_one(b->job->pass) && width <= NARROW_ROW
                          ? 1 + (KNIT_GATHERED_TILES - width) / step
                          : 1;
    for (size_t y = 0; y < height; y += y % 2 ? 2 * together - 1 : 1) {
        const uint8_t *around[TKN_DIRECTION_COUNT];
        _Alignas(64) uint8_t found[KNIT_GATHERED_ROW + KNIT_KERNEL_SLACK];
        size_t at = b->first + y * b->pitch;
        size_t rows = (height - y + 1) / 2 < together ? (height - y + 1) / 2 : together;
        size_t count = (rows - 1) * step + width;
        knit_read_row(&b->values, (knit_spot){b->keyed.x, b->keyed.y + (int64_t)y, b->keyed.z},
                      count, around);
        b->job->kernels->key(tests, around, seeks ? seeks + at : NULL, count, true, found);
        for (size_t start = 0; start < count; start += step) {
            for (size_t x = start; x < start + width; x++) {
                keys[at + x] |= found[x];
            }
        }
    }
}

/* Tests the classes in `is`, adding to the keys unless these are the `first`. */
static void make_key(block *b, const knit_test *tests, const uint8_t *seeks, bool first,
                     uint8_t *keys)
{
    if (!b->job->pass->stencil.uniform) {
        memset(keys + b->first, 0, first ? b->count : 0);
        add_lattice_keys(b, tests, seeks, keys);
        return;
    }
    const uint8_t *around[TKN_DIRECTION_COUNT];
    knit_read_row(&b->values, (knit_spot){b->keyed.x, b->keyed.y, b->keyed.z}, b->count, around);
    b->job->kernels->key(tests, around, seeks ? seeks + b->first : NULL, b->count, first,
                         keys + b->first);
}

static void make_corner_keys(block *b)
{
    const knit_pass *pass = b->job->pass;
    knit_classify_block(&b->values, pass->relations->is[KNIT_MATCHES]);
    make_key(b, pass->tests, NULL, true, b->keys[KNIT_MATCHES]);
    uint8_t *own = b->own + b->first;
    if (!pass->stacked) {
        memset(own, 0, b->count);
        return;
    }
    knit_test tests[KNIT_KEY_BITS];
    for (int bit = 0; bit < KNIT_KEY_BITS; bit++) {
        tests[bit] = pass->tests[bit];
        bool is_pose = knit_shapes[pass->layer.shape].pose_bit >> tests[bit].direction & 1;
        tests[bit].classes = tests[bit].classes && !is_pose ? KNIT_PRESENT : 0;
    }
    make_key(b, tests, NULL, true, b->own);
    for (size_t i = 0, count = b->count; i < count; i++) {
        own[i] = own[i] != 0;
    }
}

static void make_keys(block *b)
{
    static const knit_test each_side[KNIT_KEY_BITS] = {{0, 1},  {1, 2},  {2, 4},  {3, 8},
                                                       {4, 16}, {5, 32}, {6, 64}, {7, 128}};
    const knit_job *job = b->job;
    const knit_pass *pass = job->pass;
    const void *terrain = b->values.terrain;
    if (!pass->member_of.bytes) {
        make_corner_keys(b);
        return;
    }
    int kinds = !pass->has_rules ? 1 : pass->chain_depth == 0 ? 2 : KNIT_KEY_KINDS;
    for (size_t i = 0; i < pass->relation_count; i++) {
        const knit_relation *relation = &pass->relations[i];
        uint8_t *seeks = relation->all_seek ? NULL : b->own;
        if (seeks) {
            knit_classify(job, job->sources, terrain, relation->seeks, b->first, b->count,
                          seeks + b->first);
        }
        for (int kind = 0; kind < kinds; kind++) {
            knit_classify_block(&b->values, relation->is[kind]);
            make_key(b, relation->sided ? each_side : pass->tests, seeks, i == 0, b->keys[kind]);
        }
    }
    knit_classify(job, job->sources, terrain, pass->member_of, 0, b->fetched, b->own);
}

/* Follows a plant down to its foot, stepping aside where an arm joins the trunk. */
static uint8_t column_part(const block *b, size_t cell)
{
    uint8_t plant = b->own[cell];
    int drift = 0;
    size_t at = cell + b->pitch;
    for (int down = 0; down < TKN_MAX_COLUMN_HEIGHT && at < b->fetched; down++, at += b->pitch) {
        if (b->own[at] == plant) {
            continue;
        }
        if (drift >= 0 && b->own[at - 1] == plant && b->own[at - 1 - b->pitch] == plant) {
            drift--;
            at--;
        } else if (drift <= 0 && at + 1 < b->fetched && b->own[at + 1] == plant &&
                   b->own[at + 1 - b->pitch] == plant) {
            drift++;
            at++;
        } else {
            break;
        }
    }
    return (drift == 0  ? TKN_COLUMN_TRUNK
            : drift > 0 ? TKN_COLUMN_LEFT_ARM
                        : TKN_COLUMN_RIGHT_ARM) -
           1;
}

/* A host joins a guest beside it only if the guest's winning rule is open on that side, as `is`
 * says. Each round settles one more link of a chain, and spoils one more ring of the border. Few
 * cells hear of anything new, and only those decide again. */
static void hear_guests(block *b, const uint8_t *which)
{
    const knit_pass *pass = b->job->pass;
    /* Opposite directions add up to 7. */
    knit_test facing[KNIT_KEY_BITS];
    for (uint8_t direction = 0; direction < (uint8_t)KNIT_KEY_BITS; direction++) {
        facing[direction] = (knit_test){direction, (uint8_t)(0x80 >> direction)};
    }
    make_key(b, facing, NULL, true, b->spare);
    const uint8_t *restrict matches = b->keys[KNIT_MATCHES];
    const uint8_t *restrict guests = b->keys[KNIT_GUESTS];
    uint8_t *restrict settled = b->settled;
    uint8_t *restrict changed = b->spare;
    uint8_t sides = knit_shapes[pass->layer.shape].sides[0];
    size_t end = b->first + b->count;
    for (size_t i = b->first; i < end; i++) {
        uint8_t heard = (uint8_t)(matches[i] & ~(guests[i] & sides & ~changed[i]));
        changed[i] = heard != settled[i];
        settled[i] = heard;
    }
    memset(changed + end, 0, KNIT_WORD_BITS);
    for (size_t first = b->first; first < end; first += KNIT_WORD_BITS) {
        for (uint64_t bits = b->job->kernels->pack(changed + first); bits;) {
            size_t i = first + (size_t)knit_take_bit(&bits);
            uint16_t verdict =
                pass->decisions
                    .verdicts[knit_situation_index(settled[i], b->keys[KNIT_BLENDS][i], which[i])];
            b->verdicts[i] = (uint8_t)verdict;
            b->is[i] = (uint8_t)(verdict >> 8);
        }
    }
}

static void add_bytes(uint8_t *restrict sums, const uint8_t *restrict more, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sums[i] = (uint8_t)(sums[i] + more[i]);
    }
}

/* Gives the run its rows and keys, and what led to them. The run starts at `start`. */
static void apply_rules(block *b, size_t start, knit_run *run)
{
    const knit_pass *pass = b->job->pass;
    const knit_kernels *kernels = b->job->kernels;
    const knit_decisions *decisions = &pass->decisions;
    size_t first = b->first;
    uint8_t *which = b->values.terrain; /* which is needed no more */
    const uint8_t *blends = b->keys[KNIT_BLENDS];
    kernels->classify(decisions->table_of, b->own + first, b->count, which + first);
    if (b->parts) {
        for (size_t i = first; i < first + b->count; i++) {
            const knit_compiled_set *set = pass->members[b->own[i]].set;
            b->parts[i] = set && set->match.has_columns ? column_part(b, i) : 0;
        }
        add_bytes(which + first, b->parts + first, b->count);
        run->parts = b->parts + start;
    }
    memcpy(b->settled + first, b->keys[KNIT_MATCHES] + first, b->count);
    kernels->decide(decisions->verdicts, which + first, b->settled + first, blends + first,
                    b->count, b->verdicts + first, b->is + first);
    for (int32_t round = 0; round < pass->chain_depth; round++) {
        hear_guests(b, which);
    }
    run->hoped = b->keys[KNIT_MATCHES] + start;
    run->matches = b->settled + start;
    run->blends = blends + start;
    run->keys = b->verdicts + start;
    if (decisions->rows) {
        size_t count = (run->height - 1) * run->pitch + run->count;
        kernels->decide(decisions->rows, which + start, run->matches, run->blends, count, b->is,
                        b->spare);
        kernels->classify(decisions->first_row, run->rows, count, b->spare);
        add_bytes(b->is, b->spare, count);
        run->rows = b->is;
    }
}

/* Gives where the first of the block's own tiles is. */
static size_t lay_out(block *b, tkn_box cells)
{
    const knit_pass *pass = b->job->pass;
    bool one_to_one = is_one_to_one(pass);
    int64_t across = pass->border.left / (pass->chain_depth + 1) * pass->chain_depth;
    int64_t down = pass->border.top / (pass->chain_depth + 1) * pass->chain_depth;
    b->keyed = (knit_area){cells.x - across,        cells.y - down, cells.width + 2 * across,
                           cells.height + 2 * down, cells.z,        1};
    b->fetched = b->values.fetched;
    b->pitch = one_to_one ? b->values.pitch : (size_t)cells.width;
    b->first = one_to_one
                   ? knit_anchor_index(&b->values, (knit_spot){b->keyed.x, b->keyed.y, cells.z})
                   : 0;
    b->count = (size_t)(b->keyed.height - 1) * b->pitch + (size_t)b->keyed.width;
    return b->first + (size_t)down * b->pitch + (size_t)across;
}

static void match_block(block *b, tkn_box cells, knit_run_visitor *visit, void *user)
{
    knit_fetch_block(&b->values, cells);
    size_t start = lay_out(b, cells);
    make_keys(b);
    knit_run run = {.table = &b->job->pass->table,
                    .rows = b->own + start,
                    .keys = b->keys[KNIT_MATCHES] + start,
                    .count = (size_t)cells.width,
                    .height = (size_t)cells.height,
                    .pitch = b->pitch,
                    .at = {cells.x, cells.y, cells.z}};
    if (b->settled) {
        apply_rules(b, start, &run);
    } else if (b->job->pass->has_runs) {
        knit_key_runs(&b->values, cells, b->own, b->keys[KNIT_MATCHES]);
    }
    visit(user, &run);
}

void knit_match_stencil(const knit_job *job, tkn_box window, knit_run_visitor *visit, void *user)
{
    /* Declared wide, so that it may hold 16-bit terrain as well as bytes. */
    _Alignas(64) uint16_t pool[POOL_BYTES / 2];
    size_t extra = job->sources->value_size - 1;
    bool has_parts = job->pass->has_rules && job->pass->border.bottom >= TKN_MAX_COLUMN_HEIGHT;
    size_t planes = (job->pass->has_rules ? RULE_PLANES : MASK_PLANES) + extra + has_parts;
    size_t plane = POOL_BYTES / planes / 64 * 64;
    uint8_t *next = (uint8_t *)pool + plane * (1 + extra);
    /* Set field by field, since zeroing its rows would cost more than a small window does. */
    block b;
    b.job = b.values.job = job;
    b.values.terrain = pool;
    b.is = b.values.classes = next;
    b.own = next + plane;
    b.keys[KNIT_MATCHES] = next + 2 * plane;
    b.keys[KNIT_BLENDS] = b.keys[KNIT_GUESTS] = b.settled = b.verdicts = b.spare = b.parts = NULL;
    if (job->pass->has_rules) {
        b.keys[KNIT_BLENDS] = next + 3 * plane;
        b.keys[KNIT_GUESTS] = next + 4 * plane;
        b.settled = next + 5 * plane;
        b.verdicts = next + 6 * plane;
        b.spare = next + 7 * plane;
        b.parts = has_parts ? next + 8 * plane : NULL;
    }
    int64_t values = (int64_t)plane - KNIT_KERNEL_SLACK;
    for (tkn_box cells = {0}; knit_next_block(job->pass, window, KNIT_MAX_RUN, values, &cells);) {
        match_block(&b, cells, visit, user);
    }
}

bool knit_can_preview(const knit_job *job)
{
    const knit_pass *pass = job->pass;
    const knit_border *border = &pass->border;
    return pass->matcher == KNIT_BY_STENCIL && !pass->has_rules && !job->mesh &&
           pass->derivations->step_count == 0 && !job->rules->quarters && pass->stencil.uniform &&
           is_one_to_one(pass) && border->left + border->right < KNIT_PREVIEW_SPAN &&
           border->top + border->bottom < KNIT_PREVIEW_SPAN && pass->layer.shape != TKN_SHAPE_CUBE;
}

/* Turns entries into tiles, and keeps those that still differ. */
static size_t choose_changed(const knit_job *job, knit_changed_tile *changed,
                             const uint32_t *replaced, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t hash = knit_cell_hash(job, changed[i].at);
        tkn_tile before = knit_choose(&job->pass->choices[replaced[i]], hash)->tile;
        tkn_tile after = knit_choose(&job->pass->choices[changed[i].tile], hash)->tile;
        changed[kept] = (knit_changed_tile){changed[i].at, after};
        kept += before != after;
    }
    return kept;
}

/* One block holds the values as they are, and beneath them the same with the change. */
size_t knit_preview_value(const knit_job *job, tkn_point at, tkn_terrain_id value,
                          knit_changed_tile changed[KNIT_PREVIEW_TILES])
{
    enum { MOST_VALUES = 32, ROOM = 2 * MOST_VALUES + KNIT_KERNEL_SLACK };
    const knit_pass *pass = job->pass;
    knit_border border = pass->border;
    int32_t across = border.left + border.right;
    int32_t down = border.top + border.bottom;
    knit_area area = {at.x - across, at.y - down, 2 * across + 1, 2 * down + 1, at.z, 1};
    size_t half = (size_t)(area.width * area.height);
    _Alignas(32) uint16_t terrain[ROOM];
    _Alignas(32) uint8_t planes[3][ROOM];
    job->sources->read(job->sources->reader, area, (size_t)area.width, (uint8_t *)terrain);
    if (job->sources->value_size == 1) {
        memmove((uint8_t *)terrain + half, terrain, MOST_VALUES);
        ((uint8_t *)terrain)[half + half / 2] = (uint8_t)value;
    } else {
        memmove(terrain + half, terrain, MOST_VALUES * sizeof *terrain);
        terrain[half + half / 2] = value;
    }
    block b;
    b.job = b.values.job = job;
    b.values.terrain = terrain;
    b.values.area = area;
    b.is = b.values.classes = planes[0];
    b.own = planes[1];
    b.keys[KNIT_MATCHES] = planes[2];
    b.keyed = (knit_area){at.x - border.right, at.y - border.bottom, across + 1, down + 1, at.z, 1};
    b.pitch = b.values.pitch = (size_t)area.width;
    b.fetched = b.values.fetched = 2 * half;
    b.first = (size_t)border.top * b.pitch + (size_t)border.left;
    b.count = half + (size_t)down * b.pitch + (size_t)across + 1;
    make_keys(&b);

    const uint32_t *entries = pass->table.entries;
    const knit_run run = {.rows = b.own, .keys = b.keys[KNIT_MATCHES]};
    uint32_t replaced[KNIT_PREVIEW_TILES];
    size_t count = 0;
    tkn_point cell = {0, at.y - border.bottom, at.z};
    for (size_t i = b.first; cell.y <= at.y + border.top; cell.y++, i += (size_t)across) {
        for (cell.x = at.x - border.right; cell.x <= at.x + border.left; cell.x++, i++) {
            uint32_t before = entries[knit_run_entry(&run, i)];
            uint32_t after = entries[knit_run_entry(&run, i + half)];
            /* Written either way, since which tiles change is too random to predict. */
            changed[count] = (knit_changed_tile){cell, after};
            replaced[count] = before;
            count += before != after;
        }
    }
    return pass->choices ? choose_changed(job, changed, replaced, count) : count;
}

uint64_t knit_run_code(const knit_pass *pass, const knit_run *run, size_t index)
{
    size_t entry = knit_run_entry(run, index);
    const knit_compiled_set *set = knit_set_of_entry(pass, entry);
    if (run->codes) {
        return run->codes[index];
    }
    return set && set->match.verdicts
               ? knit_situation_index(run->matches[index], run->blends[index],
                                      run->parts ? run->parts[index] : 0)
               : pass->slots[entry];
}
