/* The options that several commands take. */
#include "cli.h"

const option output_option = {"output", 'o', "OUT", "a file to write; may be repeated"};
const option layout_option = {"layout", 0, "NAME",
                              "how the tiles are arranged: see `tileknit layouts`"};
const option tile_size_option = {"tile-size", 0, "N|WxH", "one cell of the map, in pixels"};
const option margin_option = {"margin", 0, "N", "pixels before the first tile"};
const option spacing_option = {"spacing", 0, "N", "pixels between tiles"};
const option origin_option = {"origin", 0, "COL,ROW", "where the set starts in a larger atlas"};
const option color_key_option = {"color-key", 0, "COLOR",
                                 "draw ff00ff, say, or the palette's first, clear"};
const option symmetry_option = {"symmetry", 0, "HOW",
                                "reuse tiles: rotate, mirror, upright, flip-x, ..."};
const option plane_option = {"plane", 0, "NAME=FILE",
                             "the map of a further plane; may be repeated"};
const option fix_transitions_option = {"fix-transitions", 0, NULL,
                                       "put in-between terrain where Wang colours need it"};
const option grid_option = {"grid", 0, "GRID", "square, isometric, staggered, townscaper, ..."};
const option coordinates_option = {"coordinates", 0, "HOW",
                                   "the odd or even lines are moved, or axial"};
const option mesh_option = {"mesh", 0, "FILE", "a flat OBJ mesh to lay the map over"};
const option force_option = {"force", 0, NULL, "replace files that are already there"};
const option sites_option = {"sites", 0, "WHERE", "the map's values are cells, vertices or edges"};
const option outside_option = {"outside", 0, "WHAT",
                               "extend, empty, wrap, TERRAIN, or top=empty,..."};
const option quarter_tiles_option = {"quarter-tiles", 0, NULL,
                                     "give four half-size tiles for each cell"};
const option seed_option = {"seed", 0, "N", "chooses among variants (default 0)"};
const option scale_option = {"scale", 0, "N", "enlarge pictures N times"};
const option json_option = {"json", 0, NULL, "print JSON"};
const option strict_option = {"strict", 0, NULL, "fail on a warning"};
const option quiet_option = {"quiet", 'q', NULL, "print only warnings and errors"};
const option help_option = {"help", 'h', NULL, "show this help"};
const option rules_option = {"rules", 'r', "RULES",
                             "a ruleset, an editor's tileset, or a PNG sheet"};
const option set_option = {"set", 0, "NAME", "which of the sets in an editor's file"};
const option level_option = {"level", 0, "NAME", "which of the levels in an editor's file"};
const option layer_option = {"layer", 0, "NAME", "which layer of an editor's map has the terrain"};
const option format_option = {"format", 0, "NAME",
                              "where an extension has several: godot3, rpgmaker"};
const option into_option = {"into", 0, "FILE", "add to this tileset, keeping its ids and all else"};
const option threads_option = {"threads", 0, "N",
                               "how many to work with (default: one for each core)"};
