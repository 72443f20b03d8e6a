#ifndef KNIT_ART_IDENTIFY_IDENTIFY_H
#define KNIT_ART_IDENTIFY_IDENTIFY_H

#include "art/sheet.h"
#include "tileknit/sheets.h"

/* tkn_sheet_identify, for pixels in memory. The result's lists live in the arena. */
bool knit_identify(knit_arena *arena, const knit_image *image, const tkn_bare_sheet *known,
                   tkn_identification *found, tkn_error *error);

#endif
