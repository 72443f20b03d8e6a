/* What saving and opening a map share. docs/shipping.md gives the format. */
#ifndef KNIT_MAP_SAVED_H
#define KNIT_MAP_SAVED_H

#include "base/bytes.h"
#include "map/map.h"

extern const knit_file_kind knit_saved_kind;

/* How a pin's tile is named. */
enum { KNIT_PIN_NOTHING, KNIT_PIN_DRAWN, KNIT_PIN_ASSEMBLED };

#endif
