/* What each editor's folder provides. Its rules become an ordinary description, so that none has a
 * tiler of its own. */
#ifndef KNIT_FORMATS_EDITORS_EDITOR_H
#define KNIT_FORMATS_EDITORS_EDITOR_H

#include "formats/io/json.h"
#include "formats/maps/maps.h"
#include "formats/tilemap/tile_map.h"

typedef struct knit_retiling {
    const char *path;
    const tkn_retile_options *options; /* `reading` and `reporter` are ready to pass on */
    knit_outputs outputs;              /* put in place, all or none, if the editor succeeds */
    size_t stale_count;
    tkn_error *error;
} knit_retiling;

/* Counts a cell whose tile was wrong, and tells the caller. */
static inline void knit_report_stale(knit_retiling *retiling, const char *place, tkn_point at)
{
    retiling->stale_count++;
    if (retiling->options->visit) {
        retiling->options->visit(retiling->options->user, place, at);
    }
}

typedef struct knit_editor {
    const char *name;
    /* `root` is the content of a .json file, and otherwise NULL. */
    bool (*owns)(const char *path, json_object *root);
    /* Fills the description and the art from `ruleset->path`. */
    bool (*read_rules)(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error);
    /* Optional: suits any rules, not yet compiled, to this editor's `options->map`. */
    bool (*fit_rules)(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error);
    bool (*read_map)(knit_map_reader *reader);
    bool (*retile)(knit_retiling *retiling);
    const knit_output_format *formats;
} knit_editor;

/* formats/editors.c: the list ends with NULL. */
extern const knit_editor *const knit_editors[];

/* NULL for any other file, and for a .json that cannot be read. */
const knit_editor *knit_editor_of(const char *path);

/* For a file that no editor owns: fails with why it cannot be read or, if it can, with that. */
bool knit_refuse_as_map(const char *path, tkn_error *error);

#endif
