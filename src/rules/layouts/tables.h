#ifndef KNIT_RULES_LAYOUTS_TABLES_H
#define KNIT_RULES_LAYOUTS_TABLES_H

#include "tileknit/layouts.h"

enum { KNIT_UNUSED_CELL = -2 };

/* What follows the last mask of an ascending layout. */
typedef enum { KNIT_TAIL_NONE, KNIT_TAIL_EMPTY, KNIT_TAIL_SADDLES } knit_layout_tail;

typedef struct knit_layout {
    tkn_layout info;
    const int16_t *masks; /* TKN_FORM_CELLS: in reading order */
    int32_t first_cell;   /* and the cell where they start */
    int32_t mask_count;
    const tkn_quarter_table *quarters;
    /* A tile with a border on one side takes both halves from that side of a 3x3 box. */
    bool whole_sides;
    knit_layout_tail tail;
    bool touches_any; /* every other terrain reads as a blend, unless the set says which do */
} knit_layout;

extern const knit_layout knit_layouts[];
extern const size_t knit_layout_count;

/* As tkn_layout_tiles, for a quarter table that is not built in. */
size_t knit_quarter_tiles(tkn_family family, const tkn_quarter_table *table,
                          tkn_layout_tile *tiles);

#endif
