/* tileknit: people paint terrain, and it chooses the tiles.
 *
 *     tkn_rules *rules = tkn_rules_from_layout("godot-blob-12x4", NULL, &error);
 *     tkn_solve(rules, &request, &error);
 *     tkn_rules_free(rules);
 *
 * This header is all of the core library, which needs only the C library, opens no files and
 * keeps no global state. Reading and writing files is in <tileknit/tools.h>. */
#ifndef TILEKNIT_TILEKNIT_H
#define TILEKNIT_TILEKNIT_H

#include "tileknit/base.h"
#include "tileknit/collision.h"
#include "tileknit/description.h"
#include "tileknit/draw.h"
#include "tileknit/grid.h"
#include "tileknit/inspect.h"
#include "tileknit/layouts.h"
#include "tileknit/map.h"
#include "tileknit/mesh.h"
#include "tileknit/pack.h"
#include "tileknit/rules.h"
#include "tileknit/slope.h"
#include "tileknit/solve.h"
#include "tileknit/tile_data.h"
#include "tileknit/world.h"

#endif
