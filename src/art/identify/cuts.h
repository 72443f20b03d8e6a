/* The ways in which an image might be cut into cells. */
#ifndef KNIT_ART_IDENTIFY_CUTS_H
#define KNIT_ART_IDENTIFY_CUTS_H

#include "art/sheet.h"

typedef struct knit_cut {
    int32_t width, height; /* of a cell */
    int32_t margin, spacing;
    int32_t columns, rows;
    int32_t inset;   /* for cells that overlap on the map: the clear band inside each */
    bool whole_only; /* it is worth trying only with a layout that takes all of it */
    double prior;    /* up to 1: how usual a cut it is */
} knit_cut;

static inline tkn_rect knit_cell_area(const knit_cut *cut, int32_t column, int32_t row)
{
    return (tkn_rect){cut->margin + column * (cut->width + cut->spacing),
                      cut->margin + row * (cut->height + cut->spacing), cut->width, cut->height};
}

/* Adds a knit_cut for each that agrees with the pixels and with what is known. False if memory
 * runs out. */
bool knit_list_cuts(knit_arena *arena, const knit_image *image, const tkn_bare_sheet *known,
                    const tkn_layout *layout, knit_list *cuts);

#endif
