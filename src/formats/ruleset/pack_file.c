/* Packed rules, read as any other rules are. */
#include "formats/io/files.h"
#include "formats/io/paths.h"
#include "formats/ruleset/ruleset.h"
#include "rules/packed/schema.h"

#include <stdlib.h>
#include <string.h>

static bool unpack(tkn_ruleset *ruleset, tkn_description *unpacked, tkn_error *error)
{
    knit_bytes bytes;
    if (!knit_read_file(ruleset->path, KNIT_ANY_FILE, &bytes, error)) {
        return false;
    }
    /* Compiling first checks all that the steps below rely on. */
    tkn_rules *rules = tkn_rules_unpack(bytes.data, bytes.size, NULL, error);
    bool ok =
        rules && knit_unpack_description(bytes.data, bytes.size, &ruleset->arena, unpacked, error);
    if (!ok) {
        knit_error_prefix(error, "%s", ruleset->path);
    }
    tkn_rules_free(rules);
    free(bytes.data);
    return ok;
}

static bool find_art(tkn_ruleset *ruleset, size_t index, tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    if (sheet->image &&
        !(sheet->image = knit_path_from_file(&ruleset->arena, ruleset->path, sheet->image))) {
        return KNIT_NO_MEMORY(error);
    }
    if (ruleset->grid.kind != TKN_GRID_CUBE) {
        return knit_try_sheet(ruleset, index, error);
    }
    tkn_sheet packed = *sheet;
    if (!(packed.image ||
          KNIT_BAD_INPUT(error, "%s: it names no file of modules", ruleset->path)) ||
        !knit_load_modules(ruleset, index, error)) {
        return false;
    }
    bool same = packed.tile_names && packed.columns == sheet->columns && packed.rows == 1;
    for (int32_t i = 0; same && i < packed.columns; i++) {
        same = packed.tile_names[i] && strcmp(packed.tile_names[i], sheet->tile_names[i]) == 0;
    }
    return same ||
           KNIT_BAD_INPUT(error, "%s: its modules have changed since %s was packed; pack it again",
                          sheet->image, ruleset->path);
}

bool knit_read_pack(tkn_ruleset *ruleset, tkn_error *error)
{
    tkn_description unpacked;
    if (!unpack(ruleset, &unpacked, error) ||
        !knit_add_sheets(ruleset, unpacked.sheet_count ? unpacked.sheet_count : 1, error)) {
        return false;
    }
    if (unpacked.sheet_count > 0) {
        memcpy(ruleset->sheets, unpacked.sheets, unpacked.sheet_count * sizeof(tkn_sheet));
    }
    if (unpacked.plane_count > 0) {
        ruleset->planes = (tkn_plane_description *)unpacked.planes;
    } else {
        unpacked.planes = ruleset->planes;
        unpacked.plane_count = 1;
    }
    unpacked.sheets = ruleset->sheets;
    unpacked.sheet_count = ruleset->description.sheet_count;
    ruleset->description = unpacked;
    knit_set_grid(ruleset, unpacked.grid);
    ruleset->planes->sites = ruleset->sites ? *ruleset->sites : ruleset->planes->sites;
    ruleset->bare =
        unpacked.terrain_count == 1 && !unpacked.terrains->symbol && !unpacked.terrains->has_color;
    bool ok = true;
    for (size_t i = 0; ok && i < unpacked.sheet_count; i++) {
        ok = find_art(ruleset, i, error);
    }
    return ok;
}
