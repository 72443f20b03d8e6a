#include "solve/derive.h"

#include "base/error.h"

#include <string.h>

typedef struct stepping {
    const knit_step *step;
    const uint64_t *words; /* of the row in hand; those above and below it lie before and after */
    uint64_t odd;          /* its cells that use a test's odd_site */
    uint64_t absent;       /* a bit for each class that is in none of the rows */
} stepping;

static uint64_t site_bits(const stepping *s, const knit_pattern_test *test, knit_site site)
{
    uint64_t bits = s->words[site.dy * (ptrdiff_t)s->step->class_count + test->class_index];
    return site.dx >= 0 ? bits >> site.dx : bits << -site.dx;
}

static uint64_t test_bits(const stepping *s, const knit_pattern_test *test)
{
    uint64_t bits = site_bits(s, test, test->site);
    if (s->odd) {
        bits = (bits & ~s->odd) | (site_bits(s, test, test->odd_site) & s->odd);
    }
    return test->negate ? ~bits : bits;
}

static uint64_t case_bits(const stepping *s, const knit_case *each, uint64_t bits)
{
    for (size_t i = 0; bits && i < each->test_count; i++) {
        bits &= test_bits(s, &each->tests[i]);
    }
    uint64_t nearby = each->nearby_count ? 0 : UINT64_MAX;
    for (size_t i = 0; bits & ~nearby && i < each->nearby_count; i++) {
        nearby |= test_bits(s, &each->tests[each->test_count + i]);
    }
    return bits & nearby;
}

static void change_row(const stepping *s, uint64_t open, size_t value_size, void *row)
{
    for (size_t i = 0; open && i < s->step->case_count; i++) {
        const knit_case *each = &s->step->cases[i];
        uint64_t fits = each->needs & s->absent ? 0 : case_bits(s, each, open);
        for (open &= ~fits; fits;) {
            int x = knit_take_bit(&fits);
            if (value_size == 1) {
                ((uint8_t *)row)[x] = (uint8_t)each->becomes;
            } else {
                ((uint16_t *)row)[x] = each->becomes;
            }
        }
    }
}

/* Gives a bit for each class that is in the row. Most are in few. */
static uint64_t load_row(const knit_job *job, const knit_source *from, const knit_step *step,
                         const knit_patch *patch, int64_t row, uint64_t *words)
{
    enum { LANES = KNIT_WORD_BITS / 8 };
    size_t width = (size_t)patch->area.width;
    uint64_t present = 0;
    memset(words, 0, step->class_count * sizeof *words);
    for (size_t first = 0; first < step->class_count; first += 8) {
        uint64_t bytes[LANES + KNIT_KERNEL_SLACK / 8];
        knit_classify(job, from, patch->values, step->octets[first / 8], (size_t)row * width, width,
                      (uint8_t *)bytes);
        memset((uint8_t *)bytes + width, 0, KNIT_WORD_BITS - width);
        uint64_t found = 0;
        for (int lane = 0; lane < LANES; lane++) {
            found |= bytes[lane];
        }
        found |= found >> 32;
        found |= found >> 16;
        found = (found | found >> 8) & UINT8_MAX;
        for (present |= found << first; found;) {
            int bit = knit_take_bit(&found);
            uint64_t flags[LANES];
            for (int lane = 0; lane < LANES; lane++) {
                flags[lane] = bytes[lane] >> bit & 0x0101010101010101U;
            }
            words[first + (size_t)bit] = job->kernels->pack((const uint8_t *)flags);
        }
    }
    return present;
}

/* A row's words are made before it is changed, so every case sees what the step began with. */
void knit_run_step(const knit_job *job, uint32_t source, const knit_step *step, knit_patch *patch)
{
    enum { RING = 16 };
    const knit_source *from = &job->sources[source];
    tkn_grid_kind grid = job->rules->info.grid.kind;
    size_t row_bytes = (size_t)patch->area.width * from->value_size;
    size_t classes = step->class_count;
    int64_t span = step->margin.top + step->margin.bottom;
    uint64_t present[RING];
    stepping s = {.step = step, .words = patch->words + (size_t)step->margin.top * classes};
    for (int64_t row = patch->top; row < patch->end; row++) {
        memmove(patch->words, patch->words + classes, (size_t)span * classes * sizeof *s.words);
        present[row % RING] =
            load_row(job, from, step, patch, row, patch->words + (size_t)span * classes);
        if (row < patch->top + span) {
            continue;
        }
        s.absent = UINT64_MAX;
        for (int64_t seen = row - span; seen <= row; seen++) {
            s.absent &= ~present[seen % RING];
        }
        int64_t y = row - step->margin.bottom;
        if (grid > TKN_GRID_ISOMETRIC) {
            s.odd = knit_runs_in_columns(grid) ? 0xAAAAAAAAAAAAAAAAU >> (patch->area.x & 1)
                                               : 0 - (uint64_t)((patch->area.y + y) & 1);
        }
        change_row(&s, knit_bit_span(0, patch->area.width), from->value_size,
                   (uint8_t *)patch->values + (size_t)y * row_bytes);
    }
    patch->top += step->margin.top;
    patch->end -= step->margin.bottom;
}

void knit_fetch_patch(const knit_job *job, uint32_t source, knit_area wanted, knit_patch *patch)
{
    patch->wanted = wanted;
    patch->area = knit_area_with(wanted, job->pass->derivations[source].margin);
    patch->top = 0;
    patch->end = patch->area.height;
    knit_source_fetch(&job->sources[source], patch->area, patch->values);
}

bool knit_next_patch(const knit_job *job, uint32_t source, knit_area area, knit_patch *patch)
{
    const knit_derivation *derivation = &job->pass->derivations[source];
    knit_margin margin = derivation->margin;
    int64_t widest = KNIT_WORD_BITS - margin.left - margin.right;
    int64_t columns = (area.width + widest - 1) / widest;
    int64_t width = (area.width + columns - 1) / columns;
    int64_t height = KNIT_PATCH_BYTES / (int64_t)job->sources[source].value_size /
                         (width + margin.left + margin.right) -
                     margin.top - margin.bottom;
    knit_area next = patch->wanted.width ? patch->wanted : area;
    next.x += patch->wanted.width;
    if (next.x == area.x + area.width) {
        next.x = area.x;
        next.y += height;
    }
    if (next.y >= area.y + area.height) {
        return false;
    }
    next.width = knit_min(width, area.x + area.width - next.x);
    next.height = knit_min(height, area.y + area.height - next.y);
    knit_fetch_patch(job, source, next, patch);
    for (size_t i = 0; i < derivation->step_count; i++) {
        knit_run_step(job, source, derivation->steps[i], patch);
    }
    return true;
}

/* `size` is that of the values wanted, which may be wider than the plane's. */
static void copy_area(const knit_job *job, knit_area area, size_t pitch, size_t size, void *values)
{
    size_t held = job->sources->value_size;
    knit_patch patch;
    patch.wanted = (knit_area){0};
    while (knit_next_patch(job, 0, area, &patch)) {
        knit_area part = patch.wanted;
        for (int64_t y = part.y; y < part.y + part.height; y++) {
            const uint8_t *from =
                (const uint8_t *)patch.values + knit_patch_index(&patch, part.x, y) * held;
            size_t first = (size_t)(y - area.y) * pitch + (size_t)(part.x - area.x);
            if (size == held) {
                memcpy((uint8_t *)values + first * size, from, (size_t)part.width * size);
            }
            for (size_t x = 0; size != held && x < (size_t)part.width; x++) {
                ((uint16_t *)values)[first + x] = from[x];
            }
        }
    }
}

void knit_fetch_derived(const knit_job *job, knit_area area, void *values)
{
    copy_area(job, area, (size_t)area.width, job->sources->value_size, values);
}

void knit_copy_derived(const knit_job *job, tkn_box cells, size_t pitch, tkn_terrain_id *values)
{
    copy_area(job, knit_area_of(cells), pitch, sizeof *values, values);
}

bool knit_begin_derived_read(const knit_job *job, tkn_box window, tkn_terrain_id *values,
                             size_t capacity, tkn_error *error)
{
    if (job->rules->info.grid.kind > TKN_GRID_HEX_FLAT ||
        job->pass->layer.terrain_sites != TKN_SITES_CELLS) {
        return KNIT_BAD_ARGUMENT(error, "layer \"%s\" is not on cells whose terrain can be derived",
                                 job->pass->layer.name);
    }
    if (!knit_check_box("window", window, 0, error)) {
        return false;
    }
    uint64_t count = (uint64_t)window.width * (uint64_t)window.height;
    if (window.z != 0 || window.depth != 1 || count > (values ? capacity : 0)) {
        return KNIT_BAD_ARGUMENT(error, "the window must be flat, and `values` must hold its %dx%d",
                                 window.width, window.height);
    }
    for (size_t i = 0; values && i < count; i++) {
        values[i] = TKN_EMPTY;
    }
    return true;
}

tkn_status tkn_solve_terrain(const tkn_rules *rules, const tkn_request *request,
                             tkn_terrain_id *values, size_t capacity, tkn_error *error)
{
    knit_job job;
    if (!knit_begin_job(&job, rules, request, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_box window = knit_rect_is_unset(knit_rect_of(job.request.window))
                         ? job.request.bounds
                         : knit_box_of(job.request.window);
    if (!knit_begin_derived_read(&job, window, values, capacity, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_box cells = knit_box_overlap(window, job.request.bounds);
    if (knit_box_is_empty(cells)) {
        return TKN_OK;
    }
    knit_area needed = knit_area_with(knit_area_of(cells), job.pass->derivations->margin);
    if (!knit_source_covers(job.sources, needed, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_copy_derived(&job, cells, (size_t)window.width,
                      values + ((int64_t)cells.y - window.y) * window.width + (cells.x - window.x));
    return TKN_OK;
}
