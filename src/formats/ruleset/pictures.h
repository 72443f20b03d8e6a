/* Pictures of terrain, as patterns and derivations have them. */
#ifndef KNIT_FORMATS_RULESET_PICTURES_H
#define KNIT_FORMATS_RULESET_PICTURES_H

#include "formats/ruleset/reader.h"

typedef struct knit_picture_reader {
    const knit_reader *reader;
    knit_json legend;
    knit_list tests; /* tkn_pattern_test */
} knit_picture_reader;

bool knit_check_legend(const knit_json *legend);
/* Adds the tests of a list of rows, or one string of them, whose middle is the cell. */
bool knit_read_picture(knit_picture_reader *p, const knit_json *node, uint32_t plane);
bool knit_read_flip(const knit_json *object, bool *flip_x, bool *flip_y);

#endif
