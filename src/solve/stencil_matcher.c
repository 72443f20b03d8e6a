/* The window is cut into blocks that fit the stack and the first-level cache. A block and its
 * border lie in one flat array, so each step is a single long row however narrow the window is;
 * the keys that fall on the border are computed and never read. */
#include "solve/matcher.h"

#include <string.h>

enum { POOL_BYTES = 33280, MASK_PLANES = 4, RULE_PLANES = 8 };

_Static_assert((2 * KNIT_MAX_CHAIN_DEPTH + 3) *
                       (2 * KNIT_MAX_CHAIN_DEPTH + 2 + TKN_MAX_COLUMN_HEIGHT) <
                   POOL_BYTES / (RULE_PLANES + 1) - 2 * KNIT_KERNEL_SLACK,
               "a block must have room for one cell inside the largest border");

typedef struct block {
    const knit_job *job;
    size_t pitch, fetched;
    size_t first, count; /* the span that gets keys */
    /* Each plane is indexed as the fetched values are. */
    void *terrain;
    uint8_t *is;
    uint8_t *own; /* what each cell seeks, and afterwards its member */
    uint8_t *keys[KNIT_KEY_KINDS];
    /* These and the further keys are NULL in a pass without rules. */
    uint8_t *settled; /* the matches, less the guests that keep their side closed */
    uint8_t *parts;   /* of columns */
} block;

/* Each vertex takes its class from the four cells above and left of it. Going backwards lets
 * that happen in place. */
static void derive_vertices(const block *b, bool highest)
{
    for (size_t i = b->fetched - 1; i > b->pitch; i--) {
        const uint8_t around[3] = {b->is[i - 1], b->is[i - b->pitch], b->is[i - b->pitch - 1]};
        for (int other = 0; other < 3; other++) {
            b->is[i] = (around[other] > b->is[i]) == highest ? around[other] : b->is[i];
        }
    }
}

static void make_keys(const block *b)
{
    const knit_job *job = b->job;
    const knit_pass *pass = job->pass;
    int kinds = !pass->has_rules ? 1 : pass->chain_depth == 0 ? 2 : KNIT_KEY_KINDS;
    for (size_t i = 0; i < pass->relation_count; i++) {
        const knit_relation *relation = &pass->relations[i];
        knit_classify(job, job->sources, b->terrain, relation->seeks, b->first, b->count,
                      b->own + b->first);
        for (int kind = 0; kind < kinds; kind++) {
            knit_classify(job, job->sources, b->terrain, relation->is[kind], 0, b->fetched, b->is);
            if (pass->derive) {
                derive_vertices(b, pass->derive == TKN_DERIVE_HIGHEST);
            }
            job->kernels->key(pass->tests, b->is + b->first, (ptrdiff_t)b->pitch, b->own + b->first,
                              b->count, i == 0, b->keys[kind] + b->first);
        }
    }
    knit_classify(job, job->sources, b->terrain, pass->member_of, 0, b->fetched, b->own);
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

static size_t situation_index(uint8_t matches, uint8_t blends, uint8_t part)
{
    static const uint8_t base_three[16] = {0,  1,  3,  4,  9,  10, 12, 13,
                                           27, 28, 30, 31, 36, 37, 39, 40};
    size_t low = base_three[matches & 15] + 2U * base_three[blends & 15];
    size_t high = base_three[matches >> 4] + 2U * base_three[blends >> 4];
    return low + 81 * high + (size_t)part * KNIT_NEIGHBOURHOOD_COUNT;
}

/* The cell's place in its member's rows. */
static uint16_t verdict_at(const block *b, const knit_compiled_set *set, size_t i)
{
    return set && set->match.verdicts
               ? set->match
                     .verdicts[situation_index(b->settled[i], b->keys[KNIT_BLENDS][i], b->parts[i])]
               : b->settled[i];
}

/* A host joins a guest beside it only if the guest's winning rule is open on that side. Each
 * round settles one more link of a chain, and spoils one more ring of the border. */
static void hear_guests(const block *b)
{
    const knit_member *members = b->job->pass->members;
    uint8_t *open = memset(b->is, 0, b->fetched);
    size_t end = b->first + b->count;
    for (size_t i = b->first; i < end; i++) {
        const knit_compiled_set *set = members[b->own[i]].set;
        if (b->keys[KNIT_BLENDS][i] && set && set->match.verdicts) {
            open[i] = set->match.rules[set->notes[verdict_at(b, set, i)].source].open;
        }
    }
    const uint8_t *matches = b->keys[KNIT_MATCHES];
    const uint8_t *guests = b->keys[KNIT_GUESTS];
    uint8_t *settled = b->settled;
    for (size_t i = b->first, pitch = b->pitch; i < end; i++) {
        int opened = (open[i - pitch] & KNIT_BOTTOM) >> (TKN_BOTTOM - TKN_TOP) |
                     (open[i + pitch] & KNIT_TOP) << (TKN_BOTTOM - TKN_TOP) |
                     (open[i - 1] & KNIT_RIGHT) >> 1 | (open[i + 1] & KNIT_LEFT) << 1;
        settled[i] = (uint8_t)(matches[i] & ~(guests[i] & KNIT_SIDES & ~opened));
    }
}

/* Leaves each cell's row in `is` and its key where the guests were. */
static void apply_rules(const block *b)
{
    const knit_pass *pass = b->job->pass;
    size_t end = b->first + b->count;
    memcpy(b->settled + b->first, b->keys[KNIT_MATCHES] + b->first, b->count);
    memset(b->parts, 0, b->fetched);
    for (size_t i = b->first; pass->border.bottom >= TKN_MAX_COLUMN_HEIGHT && i < end; i++) {
        const knit_compiled_set *set = pass->members[b->own[i]].set;
        b->parts[i] = set && set->match.has_columns ? column_part(b, i) : 0;
    }
    for (int32_t round = 0; round < pass->chain_depth; round++) {
        hear_guests(b);
    }
    for (size_t i = b->first; i < end; i++) {
        const knit_member *member = &pass->members[b->own[i]];
        uint32_t entry = member->first_entry + verdict_at(b, member->set, i);
        b->is[i] = (uint8_t)(entry >> KNIT_KEY_BITS);
        b->keys[KNIT_GUESTS][i] = (uint8_t)entry;
    }
}

static void match_block(block *b, tkn_rect cells, knit_run_visitor *visit, void *user)
{
    const knit_pass *pass = b->job->pass;
    knit_area area = knit_area_read(pass, cells);
    b->pitch = (size_t)area.width;
    b->fetched = (size_t)(area.width * area.height);
    size_t start = (size_t)pass->border.top * b->pitch + (size_t)pass->border.left;
    size_t ring = (size_t)pass->chain_depth * (b->pitch + 1);
    b->first = start - ring;
    b->count = (size_t)(cells.height - 1) * b->pitch + (size_t)cells.width + 2 * ring;
    knit_source_fetch(b->job->sources, area, b->terrain);
    make_keys(b);
    if (b->settled) {
        apply_rules(b);
    }
    for (int32_t row = 0; row < cells.height; row++, start += b->pitch) {
        knit_run run = {.rows = b->own + start,
                        .keys = b->keys[KNIT_MATCHES] + start,
                        .count = (size_t)cells.width,
                        .x = cells.x,
                        .y = cells.y + row};
        if (b->settled) {
            run.rows = b->is + start;
            run.keys = b->keys[KNIT_GUESTS] + start;
            run.matches = b->settled + start;
            run.blends = b->keys[KNIT_BLENDS] + start;
            run.parts = b->parts + start;
            run.hoped = b->keys[KNIT_MATCHES] + start;
        }
        visit(user, &run);
    }
}

void knit_match_stencil(const knit_job *job, tkn_rect window, knit_run_visitor *visit, void *user)
{
    /* Declared wide, so that it may hold 16-bit terrain as well as bytes. */
    _Alignas(32) uint16_t pool[POOL_BYTES / 2];
    size_t extra = job->sources->value_size - 1;
    size_t plane =
        POOL_BYTES / ((job->pass->has_rules ? RULE_PLANES : MASK_PLANES) + extra) / 32 * 32;
    uint8_t *next = (uint8_t *)pool + plane * (1 + extra);
    block b = {
        .job = job, .terrain = pool, .is = next, .own = next + plane, .keys = {next + 2 * plane}};
    if (job->pass->has_rules) {
        b.keys[KNIT_BLENDS] = next + 3 * plane;
        b.keys[KNIT_GUESTS] = next + 4 * plane;
        b.settled = next + 5 * plane;
        b.parts = next + 6 * plane;
    }
    int64_t values = (int64_t)plane - KNIT_KERNEL_SLACK;
    for (tkn_rect cells = {0}; knit_next_block(job->pass, window, KNIT_MAX_RUN, values, &cells);) {
        match_block(&b, cells, visit, user);
    }
}

uint64_t knit_run_code(const knit_pass *pass, const knit_run *run, size_t index)
{
    size_t entry = knit_run_entry(run, index);
    const knit_compiled_set *set = knit_set_of_entry(pass, entry);
    if (run->codes) {
        return run->codes[index];
    }
    return set && set->match.verdicts
               ? situation_index(run->matches[index], run->blends[index], run->parts[index])
               : pass->slots[entry];
}
