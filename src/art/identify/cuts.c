#include "art/identify/cuts.h"

#include "base/rect.h"

#include <stdlib.h>

enum { MIN_CELL = 6, MAX_SPACING = 16, MAX_MARGIN = 64, MAX_CUTS = 100, MAX_CELLS = 1 << 16 };

/* The image's columns of pixels, or its rows. */
typedef struct axis {
    int32_t length;
    bool *flat;         /* the line is all one colour */
    bool *repeats;      /* it is the same as the one before */
    int32_t scale;      /* the lines come in equal runs of this many, or a multiple */
    int32_t start, end; /* of what lies between the flat borders */
} axis;

typedef struct cutter {
    knit_arena *arena;
    const tkn_bare_sheet *known;
    axis across, down;
    knit_list *cuts;
    knit_cut gutters; /* the finest cut whose gutters are beyond doubt, if it has columns */
    int32_t extruded_pitch;
    bool may_overlap, overlaps;
    bool failed;
} cutter;

static bool same_pixel(const knit_pixel *a, const knit_pixel *b)
{
    return a->alpha == b->alpha && (a->alpha == 0 || knit_rgb(*a) == knit_rgb(*b));
}

static int32_t common_divisor(int32_t a, int32_t b)
{
    while (b != 0) {
        int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static bool read_axis(knit_arena *arena, const knit_image *image, bool across, axis *lines)
{
    int32_t length = across ? image->width : image->height;
    int32_t breadth = across ? image->height : image->width;
    int64_t next_line = across ? 1 : image->width;
    int64_t along = across ? image->width : 1;
    *lines = (axis){length,
                    KNIT_NEW(arena, bool, (size_t)length),
                    KNIT_NEW(arena, bool, (size_t)length),
                    length,
                    0,
                    length};
    if (!lines->flat || !lines->repeats) {
        return false;
    }
    for (int32_t i = 0; i < length; i++) {
        const knit_pixel *first = image->pixels + i * next_line;
        bool flat = true;
        bool repeats = i > 0;
        for (int64_t j = 0; j < breadth && (flat || repeats); j++) {
            flat = flat && same_pixel(first, first + j * along);
            repeats = repeats && same_pixel(first + j * along, first + j * along - next_line);
        }
        lines->flat[i] = flat;
        lines->repeats[i] = repeats;
    }
    for (int32_t i = 1, run_start = 0; i < length; i++) {
        if (!lines->repeats[i]) {
            lines->scale = common_divisor(lines->scale, i - run_start);
            run_start = i;
        }
    }
    while (lines->start < length && lines->flat[lines->start]) {
        lines->start++;
    }
    while (lines->end > lines->start && lines->flat[lines->end - 1]) {
        lines->end--;
    }
    return true;
}

static bool is_plain(const axis *lines, int32_t from, int32_t to)
{
    for (int32_t i = from; i < to; i++) {
        if (!lines->flat[i] || (i > from && !lines->repeats[i])) {
            return false;
        }
    }
    return true;
}

static int32_t cell_start(const knit_cut *cut, int32_t size, int32_t index)
{
    return cut->margin + index * (size + cut->spacing);
}

static bool has_plain_gutters(const axis *lines, int32_t size, int32_t count, const knit_cut *cut)
{
    bool plain = is_plain(lines, 0, cut->margin);
    for (int32_t i = 1; plain && i < count; i++) {
        plain = is_plain(lines, cell_start(cut, size, i) - cut->spacing, cell_start(cut, size, i));
    }
    return plain;
}

/* Each cell's edges are repeated into its half of the gutters, beyond what enlarging the art would
 * do. Flat art can look the same, so this must also leave the cell a rounder size. */
static bool is_extruded(const axis *lines, int32_t size, int32_t count, const knit_cut *cut)
{
    int32_t pitch = size + cut->spacing;
    int32_t run = cut->margin + lines->scale;
    bool extruded = cut->spacing == 2 * cut->margin && lines->length == count * pitch &&
                    (size & -size) > (pitch & -pitch) && run <= pitch;
    for (int32_t start = 0; extruded && start < lines->length; start += pitch) {
        for (int32_t i = 1; i < run; i++) {
            extruded &= lines->repeats[start + i] && lines->repeats[start + pitch - i];
        }
    }
    return extruded;
}

/* Whether each cell ends otherwise than the next one starts, as flat art does not. */
static bool cells_differ(const axis *across, const knit_cut *cut)
{
    int32_t changes = 0;
    for (int32_t i = 1; i < cut->columns; i++) {
        changes += !across->repeats[i * (cut->width + cut->spacing)];
    }
    return changes * 4 >= (cut->columns - 1) * 3;
}

typedef enum { RAGGED, PADDED, EXACT } ending;

static ending ending_of(const axis *lines, int32_t size, int32_t count, const knit_cut *cut)
{
    int32_t end = cell_start(cut, size, count) - cut->spacing;
    int32_t spare = lines->length - end;
    return end < lines->end                                              ? RAGGED
           : spare == cut->margin || spare == 0 || spare == cut->spacing ? EXACT
                                                                         : PADDED;
}

/* 0 for a cut that is not worth trying. The less that the image's size speaks for one, the more
 * usual it has to be. */
static double prior_of(const cutter *c, const knit_cut *cut, ending end)
{
    const tkn_bare_sheet *known = c->known;
    bool usual_margin = cut->margin == known->margin || cut->margin == cut->spacing ||
                        cut->margin * 2 == cut->spacing ||
                        cut->margin == knit_min(c->across.start, c->down.start);
    bool usual_size = known->tile_width || cut->width % 8 == 0;
    bool snug = (c->across.end - cut->margin + cut->spacing) % (cut->width + cut->spacing) == 0 &&
                (c->down.end - cut->margin + cut->spacing) % (cut->height + cut->spacing) == 0;
    bool no_new_gaps = cut->margin == known->margin && (cut->spacing == 0 || known->spacing);
    bool possible = end == EXACT      ? true
                    : cut->whole_only ? false
                    : end == PADDED
                        ? snug || (usual_size && usual_margin)
                        : usual_size && no_new_gaps && (known->tile_width || cut->width <= 64);
    return !possible ? 0
                     : (usual_size       ? 1
                        : cut->width % 2 ? 0.7
                                         : 0.8) *
                           (end == EXACT    ? 1
                            : end == PADDED ? 0.8
                                            : 0.7) *
                           (usual_margin ? 1 : 0.8) * (cut->whole_only ? 0.7 : 1);
}

/* A wall's gutters are an eighth of its cells, and the art of every cell stops short of them. */
static int32_t inset_of_wall(const cutter *c, const knit_cut *cut)
{
    int32_t inset = (int32_t)knit_min(knit_min(c->across.start, c->down.start), cut->width / 4);
    knit_cut inner = {.margin = inset, .spacing = cut->spacing + 2 * inset};
    return cut->margin == 0 && cut->width == 8 * cut->spacing && cut->columns >= 13 &&
                   cut->rows >= 5 &&
                   has_plain_gutters(&c->across, cut->width - 2 * inset, cut->columns, &inner) &&
                   has_plain_gutters(&c->down, cut->height - 2 * inset, cut->rows, &inner)
               ? inset
               : 0;
}

static void try_cut(cutter *c, knit_cut cut)
{
    const tkn_bare_sheet *known = c->known;
    cut.columns = knit_tiles_across(c->across.length, cut.width, cut.margin, cut.spacing);
    cut.rows = knit_tiles_across(c->down.length, cut.height, cut.margin, cut.spacing);
    int64_t cells = (int64_t)cut.columns * cut.rows;
    if (cells < 2 || cells > MAX_CELLS || (cut.margin >= cut.width && !known->margin)) {
        return;
    }
    bool stated = cut.margin == known->margin && (cut.spacing == 0 || known->spacing);
    bool plain = has_plain_gutters(&c->across, cut.width, cut.columns, &cut) &&
                 has_plain_gutters(&c->down, cut.height, cut.rows, &cut);
    bool extruded = is_extruded(&c->across, cut.width, cut.columns, &cut) &&
                    is_extruded(&c->down, cut.height, cut.rows, &cut);
    if (!stated && !plain && !extruded) {
        return;
    }
    ending right = ending_of(&c->across, cut.width, cut.columns, &cut);
    ending bottom = ending_of(&c->down, cut.height, cut.rows, &cut);
    ending end = extruded ? EXACT : right < bottom ? right : bottom;
    cut.prior = prior_of(c, &cut, end);
    if (cut.prior == 0) {
        return;
    }
    bool ruled = plain || (extruded && cells_differ(&c->across, &cut));
    if (ruled && cut.spacing > 0 && cut.spacing <= 4 && end == EXACT && cut.width == cut.height &&
        cut.rows > 3 && cut.columns > knit_max(3, c->gutters.columns)) {
        c->gutters = cut;
    }
    if (extruded && !c->extruded_pitch) {
        c->extruded_pitch = cut.width + cut.spacing;
    }
    cut.inset = plain && c->may_overlap ? inset_of_wall(c, &cut) : 0;
    c->overlaps |= cut.inset > 0;
    knit_cut *added = KNIT_ADD(c->arena, c->cuts, knit_cut);
    c->failed |= !added;
    if (added) {
        *added = cut;
    }
}

/* Cells that are not square are tried only where a layout's shape gives their size. */
static void try_oblongs(cutter *c, knit_cut cut)
{
    enum { MAX_ACROSS = 16 };
    int32_t width = c->across.length - 2 * cut.margin + cut.spacing;
    int32_t height = c->down.length - 2 * cut.margin + cut.spacing;
    cut.whole_only = true;
    for (int32_t columns = 2; columns <= MAX_ACROSS; columns++) {
        for (int32_t rows = 2; width % columns == 0 && rows <= MAX_ACROSS; rows++) {
            cut.width = width / columns - cut.spacing;
            cut.height = height / rows - cut.spacing;
            if (height % rows == 0 && columns * rows >= 15 && cut.width != cut.height &&
                knit_min(cut.width, cut.height) >= MIN_CELL && cut.width <= 2 * cut.height &&
                cut.height <= 2 * cut.width &&
                knit_max(cut.width, cut.height) <= TKN_MAX_TILE_SIZE) {
                try_cut(c, cut);
            }
        }
    }
}

static void try_sizes(cutter *c, const tkn_layout *layout, knit_cut cut)
{
    const tkn_bare_sheet *known = c->known;
    if (known->tile_width) {
        for (int32_t split = 1; split <= 2; split++) {
            cut.width = known->tile_width / split;
            cut.height = (known->tile_height ? known->tile_height : known->tile_width) / split;
            if (cut.width > 0 && cut.height > 0 &&
                (!layout || (layout->form == TKN_FORM_SUBTILES) == (split == 2))) {
                try_cut(c, cut);
            }
        }
        return;
    }
    int64_t largest = knit_min(knit_min(c->across.length, c->down.length), TKN_MAX_TILE_SIZE / 2);
    for (cut.width = MIN_CELL; cut.width <= largest; cut.width++) {
        cut.height = cut.width;
        if (known->spacing || cut.spacing * 2 <= cut.width) {
            try_cut(c, cut);
        }
    }
    try_oblongs(c, cut);
}

static int by_prior(const void *first, const void *second)
{
    const knit_cut *a = first;
    const knit_cut *b = second;
    return a->prior != b->prior       ? (a->prior < b->prior) * 2 - 1
           : a->spacing != b->spacing ? a->spacing - b->spacing
           : a->margin != b->margin   ? a->margin - b->margin
           : a->width != b->width     ? b->width - a->width
                                      : b->height - a->height;
}

/* Gutters that run right across the image rule out the cuts that ignore them. */
static bool is_plausible(const cutter *c, const knit_cut *cut)
{
    return (c->gutters.columns == 0 ||
            (cut->columns == c->gutters.columns && cut->rows == c->gutters.rows)) &&
           (cut->spacing > 0 || cut->width != c->extruded_pitch) && c->overlaps == (cut->inset > 0);
}

/* The likeliest are kept, up to a number of cells that bounds the time taken. */
static void thin_out(const cutter *c)
{
    knit_cut *cuts = c->cuts->items;
    size_t kept = 0;
    int64_t cells = 0;
    qsort(cuts, c->cuts->count, sizeof *cuts, by_prior);
    for (size_t i = 0; i < c->cuts->count; i++) {
        int64_t more = (int64_t)cuts[i].columns * cuts[i].rows;
        if (is_plausible(c, &cuts[i]) && cells + more <= MAX_CELLS && kept < MAX_CUTS) {
            cells += more;
            cuts[kept++] = cuts[i];
        }
    }
    c->cuts->count = kept;
}

bool knit_list_cuts(knit_arena *arena, const knit_image *image, const tkn_bare_sheet *known,
                    const tkn_layout *layout, knit_list *cuts)
{
    cutter c = {.arena = arena,
                .known = known,
                .cuts = cuts,
                .may_overlap = !layout || layout->overlapping};
    if (!read_axis(arena, image, true, &c.across) || !read_axis(arena, image, false, &c.down)) {
        return false;
    }
    if (c.across.start == image->width && c.down.start == image->height) {
        return true;
    }
    int32_t spacing = (int32_t)knit_max(known->spacing, 0);
    int32_t border = (int32_t)knit_min(knit_min(c.across.start, c.down.start), MAX_MARGIN);
    for (; spacing <= (known->spacing ? knit_max(known->spacing, 0) : MAX_SPACING); spacing++) {
        int32_t widest = known->margin ? known->margin : (int32_t)knit_max(border, spacing);
        for (int32_t margin = known->margin; margin <= widest; margin++) {
            try_sizes(&c, layout, (knit_cut){.margin = margin, .spacing = spacing});
        }
    }
    if (cuts->count > 0) {
        thin_out(&c);
    }
    return !c.failed;
}
