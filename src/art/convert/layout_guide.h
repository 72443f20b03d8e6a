/* A guide sheet for any layout: flat terrain with a rim, for an artist to paint over. */
#ifndef KNIT_ART_CONVERT_LAYOUT_GUIDE_H
#define KNIT_ART_CONVERT_LAYOUT_GUIDE_H

#include "art/convert/new_sheet.h"

/* Fills a sheet that has been planned. Of the options it reads the inset, radii and cell lines. */
bool knit_draw_layout_guide(knit_workshop *shop, const tkn_template_options *options,
                            knit_new_sheet *sheet);

#endif
