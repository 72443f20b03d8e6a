#ifndef KNIT_RULES_BLANK_CELLS_H
#define KNIT_RULES_BLANK_CELLS_H

#include "tileknit/description.h"

/* Whether a cell is known to be transparent. One outside the sheet is not. */
static inline bool knit_cell_is_blank(const tkn_sheet *sheet, int64_t column, int64_t row)
{
    return sheet->blank && column >= 0 && column < sheet->columns && row >= 0 &&
           row < sheet->rows && sheet->blank[row * sheet->columns + column];
}

#endif
