/* One terrain's tiles as pictures by mask, free of any sheet. */
#ifndef KNIT_ART_CONVERT_TILE_SET_H
#define KNIT_ART_CONVERT_TILE_SET_H

#include "art/image.h"
#include "base/arena.h"
#include "base/error.h"
#include "rules/masks.h"
#include "rules/tile_data.h"
#include "tileknit/convert.h"

/* What the steps of a conversion share. All that they make lives in the arena. */
typedef struct knit_workshop {
    knit_arena arena;
    int64_t pixels;   /* made so far */
    const char *path; /* that messages name */
    const tkn_reporter *reporter;
    tkn_error *error;
} knit_workshop;

/* These set the error when they fail. A new picture is transparent. */
void *knit_make(knit_workshop *shop, size_t count, size_t size);
#define KNIT_MAKE(shop, type, count) ((type *)knit_make(shop, count, sizeof(type)))
bool knit_make_picture(knit_workshop *shop, int32_t width, int32_t height, knit_image *picture);

void knit_caution(const knit_workshop *shop, const char *format, ...) KNIT_PRINTF(2, 3);

typedef struct knit_step {
    uint32_t picture, milliseconds;
} knit_step;

typedef struct knit_variant {
    knit_image *pictures; /* one, or each frame once however often it is shown */
    size_t picture_count;
    const knit_step *steps; /* none if it is still */
    size_t step_count;
    double weight;
    tkn_tile_data data; /* where that is not the same for the whole set */
} knit_variant;

typedef struct knit_variants {
    knit_variant *items;
    size_t count; /* 0 where there is no art */
} knit_variants;

/* After the masks come the tile for empty cells, and the saddles that are known to be apart. */
enum { KNIT_BACKGROUND = KNIT_MASK_COUNT, KNIT_APART_6, KNIT_APART_9, KNIT_TILE_SET_SLOTS };

typedef struct knit_tile_set {
    tkn_family family; /* one that has masks */
    int32_t width, height;
    int32_t cut_x, cut_y; /* the size of a top left quarter */
    size_t copies;        /* of the whole set, that its variants came from */
    bool spare_repeats;   /* any further variants are only masks that its layout repeats */
    knit_variants slots[KNIT_TILE_SET_SLOTS];
} knit_tile_set;

static inline bool knit_is_mask_of(tkn_family family, int mask)
{
    return knit_reduce_mask(knit_on_squares(family), mask) == mask;
}

/* What the set draws among those neighbours, of which it may not look at all. */
static inline const knit_variants *knit_tiles_for(const knit_tile_set *set, int mask)
{
    return &set->slots[knit_reduce_mask(knit_on_squares(set->family), mask)];
}

static inline int knit_apart_slot(int saddle)
{
    return saddle == 6 ? KNIT_APART_6 : KNIT_APART_9;
}

static inline int knit_background_slot(tkn_family family)
{
    return family == TKN_FAMILY_CORNER ? 0 : KNIT_BACKGROUND;
}

/* The first variant stands in for any that there are not. */
static inline const knit_variant *knit_variant_at(const knit_variants *variants, size_t index)
{
    return &variants->items[index < variants->count ? index : 0];
}

static inline const knit_image *knit_frame_at(const knit_variant *variant, size_t frame)
{
    return &variant->pictures[variant->picture_count > 1 ? frame % variant->picture_count : 0];
}

static inline tkn_rect knit_whole(const knit_tile_set *set)
{
    return (tkn_rect){0, 0, set->width, set->height};
}

/* TL, TR, BL or BR, where the first is x by y. */
tkn_rect knit_quarter_of(const knit_tile_set *set, int32_t x, int32_t y, int quarter);

/* Frees the builder, which must use the workshop's arena, and gives its data. */
bool knit_finish_data(knit_workshop *shop, knit_data_builder *builder, tkn_tile_data *data);

/* One still, transparent picture. */
bool knit_make_still(knit_workshop *shop, int32_t width, int32_t height, knit_variants *made);

/* As knit_draw_piece, but a plain rectangle replaces what is there, even with clear pixels. */
void knit_copy_piece(knit_image *target, const knit_image *source, const tkn_piece *piece);

typedef struct knit_cutting {
    const knit_variants *of; /* without art, it is left out */
    tkn_piece piece;
} knit_cutting;

static inline knit_cutting knit_in_place(const knit_variants *of, tkn_rect area)
{
    return (knit_cutting){of, {.from = area, .x = area.x, .y = area.y}};
}

/* Makes a tile from parts of others, with as many variants and frames as any of them has. */
bool knit_compose(knit_workshop *shop, int32_t width, int32_t height, const knit_cutting *parts,
                  size_t count, knit_variants *made);

/* The most pixels that differ in any frame, between an area of one and one as large of the other.
 * Clear pixels are all alike. */
int64_t knit_difference(const knit_variant *a, tkn_rect area, const knit_variant *b,
                        tkn_rect other);
bool knit_is_clear(const knit_variant *variant);

#endif
