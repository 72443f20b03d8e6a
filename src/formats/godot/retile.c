/* Mends the tiles of a scene. It never adds or removes a cell. */
#include "base/rect.h"
#include "formats/godot/rules.h"

enum { LONGEST_RUN = 1024 };

typedef struct mending {
    knit_gd *gd;
    knit_retiling *retiling;
    knit_gd_layer *layer;
    knit_gd_rules rules;
    knit_gd_board board;
    /* For each of the layer's cells. */
    const knit_gd_use **wanted;
    bool *lacks_art, *changed;
    knit_list waiting; /* of points whose neighbour has changed */
    bool edited;
} mending;

/* `outside` has to be known to the solver and to the board alike. */
static bool compile(mending *m, tkn_ruleset *ruleset)
{
    const char *outside = m->retiling->options->reading->outside;
    for (size_t i = 0; outside && i < ruleset->description.plane_count; i++) {
        if (!knit_parse_outside(ruleset, outside, &ruleset->planes[i].outside, m->gd->error)) {
            knit_error_prefix(m->gd->error, "--outside");
            return false;
        }
    }
    m->board = *((const knit_gd_plane *)m->rules.planes.items)->board;
    for (size_t i = 0; i < ruleset->description.plane_count; i++) {
        if (ruleset->planes[i].outside.top.mode || outside) {
            m->board.outside = ruleset->planes[i].outside;
        }
    }
    return knit_compile_ruleset(ruleset, m->gd->error);
}

static size_t index_at(const mending *m, tkn_point at)
{
    return (size_t)(knit_gd_marks_at(&m->board, at) - m->board.marks);
}

static void note_gap(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    mending *m = user;
    (void)set;
    (void)code;
    if (knit_gd_marks_at(&m->board, at)) {
        m->lacks_art[index_at(m, at)] = true;
    }
}

/* A number past the last use is of a tile that was put together, which the TileSet lacks. */
static void note_wanted(mending *m, tkn_point at, tkn_tile tile)
{
    const knit_gd_tileset *tileset = m->rules.tileset;
    const knit_gd_marks *placed = knit_gd_marks_at(&m->board, at);
    size_t number = (size_t)tkn_tile_number(tile);
    if (!placed || tile == TKN_NO_TILE) {
        return;
    }
    if (number >= m->rules.uses.count) {
        m->lacks_art[index_at(m, at)] = true;
        return;
    }
    const knit_gd_use *use = (const knit_gd_use *)m->rules.uses.items + number;
    const knit_gd_terrain_set *set = knit_gd_set_of(tileset, placed->centre);
    if (set->mode == KNIT_GD_CORNERS ? set == knit_gd_set_of(tileset, use->marks.centre)
                                     : placed->centre == use->marks.centre) {
        m->wanted[index_at(m, at)] = use;
    }
}

/* The cells side by side that start at one of the board's places. */
static tkn_box run_from(const knit_gd_board *board, size_t first)
{
    tkn_box run = knit_point_box(board->places[first].at);
    for (size_t i = first + 1;
         i < board->place_count && run.width < LONGEST_RUN && board->places[i].at.y == run.y &&
         board->places[i].at.x == run.x + run.width;
         i++) {
        run.width++;
    }
    return run;
}

static void solve_runs(mending *m, const tkn_rules *rules, tkn_request request)
{
    knit_gd *gd = m->gd;
    tkn_tile tiles[LONGEST_RUN];
    request.tiles = tiles;
    request.capacity = LONGEST_RUN;
    for (size_t next = 0; !gd->failed && next < m->board.place_count;) {
        request.window = run_from(&m->board, next);
        knit_gd_check(gd, tkn_solve(rules, &request, gd->error) == TKN_OK &&
                              tkn_find_gaps(rules, &request, note_gap, m, gd->error) == TKN_OK);
        for (int32_t i = 0; !gd->failed && i < request.window.width; i++) {
            note_wanted(m, m->board.places[next++].at, tiles[i]);
        }
    }
}

/* A later tile layer has the last word. One on the dual grid is for a script to draw. */
static bool solve(mending *m, const tkn_ruleset *ruleset)
{
    knit_gd *gd = m->gd;
    tkn_plane *planes = KNIT_GD_NEW(gd, tkn_plane, ruleset->description.plane_count);
    tkn_request request = {.struct_size = sizeof request,
                           .planes = planes,
                           .plane_count = ruleset->description.plane_count,
                           .seed = m->retiling->options->seed};
    knit_map_reader reader = {.path = m->retiling->path, .ruleset = ruleset, .error = gd->error};
    for (; !gd->failed && reader.plane_index < request.plane_count; reader.plane_index++) {
        knit_gd_paint_plane(gd, &m->rules, &reader);
        planes[reader.plane_index] = reader.plane;
    }
    const tkn_tile_layer *layer = NULL;
    for (; !gd->failed && (layer = tkn_rules_tile_layer(ruleset->rules, request.tile_layer));
         request.tile_layer++) {
        if (layer->sites == TKN_SITES_CELLS) {
            solve_runs(m, ruleset->rules, request);
        }
    }
    knit_arena_free(&reader.arena);
    return !gd->failed;
}

static bool is_variant(const mending *m, size_t index)
{
    const knit_gd_cell *cell = (const knit_gd_cell *)m->layer->cells.items + index;
    const knit_gd_use *wanted = m->wanted[index];
    knit_gd_marks marks = m->board.marks[index];
    if (m->rules.tileset->version == 3) {
        const knit_gd_tile *tile = knit_gd_find_tile(m->rules.tileset, cell->id);
        return tile && (tile == wanted->tile || knit_gd_fits(&tile->marks, &wanted->marks));
    }
    if (knit_gd_set_of(m->rules.tileset, marks.centre)->mode == KNIT_GD_CORNERS) {
        marks.centre = wanted->marks.centre;
    }
    return knit_gd_fits(&marks, &wanted->marks);
}

static void replace(mending *m, size_t index)
{
    knit_gd_cell *cell = (knit_gd_cell *)m->layer->cells.items + index;
    knit_gd_cell mended = {cell->at, m->wanted[index]->tile->id,
                           m->rules.tileset->version == 3 ? cell->transform : 0};
    m->edited |=
        knit_gd_compare_ids(&cell->id, &mended.id) != 0 || cell->transform != mended.transform;
    m->board.marks[index] = m->wanted[index]->marks;
    *cell = mended;
}

/* In Godot 4 cells of one terrain need not join, as paths side by side do not. So a tile stays if
 * it has no seam, unless it joins nothing: that is the tile that a script puts down everywhere. */
static bool may_be_meant(const mending *m, tkn_point at)
{
    const knit_gd_marks *marks = knit_gd_marks_at(&m->board, at);
    bool joins = false;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        joins |= marks->peering[direction] == marks->centre;
    }
    return m->rules.tileset->version == 4 && joins && knit_gd_is_seamless(&m->board, at);
}

/* Mending a tile can give its neighbours seams. */
static void mend(mending *m, tkn_point at)
{
    size_t index = knit_gd_marks_at(&m->board, at) ? index_at(m, at) : SIZE_MAX;
    if (index == SIZE_MAX || !m->wanted[index] || is_variant(m, index) || may_be_meant(m, at)) {
        return;
    }
    replace(m, index);
    m->changed[index] = true;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_point *added = KNIT_GD_ADD(m->gd, &m->waiting, tkn_point);
        if (added) {
            *added = knit_gd_neighbour(&m->board, at, direction);
        }
    }
}

static void merge(mending *m)
{
    for (size_t i = 0; i < m->board.place_count; i++) {
        mend(m, m->board.places[i].at);
        while (m->waiting.count > 0) {
            mend(m, ((const tkn_point *)m->waiting.items)[--m->waiting.count]);
        }
    }
    size_t seams = 0;
    tkn_point first = {0};
    for (size_t i = 0; i < m->board.place_count; i++) {
        tkn_point at = m->board.places[i].at;
        size_t index = m->board.places[i].cell;
        const knit_gd_cell *cell = (const knit_gd_cell *)m->layer->cells.items + index;

        if (m->changed[index]) {
            knit_report_stale(m->retiling, m->layer->name, cell->at);
        } else if (m->retiling->options->reroll && m->wanted[index] && is_variant(m, index)) {
            replace(m, index);
        }
        if (m->lacks_art[index] && !knit_gd_is_seamless(&m->board, at) && seams++ == 0) {
            first = cell->at;
        }
    }
    if (seams > 0) {
        knit_warn(m->gd->reporter,
                  "%s: %s: the TileSet has no tile that fits %zu cell%s, the first at %d,%d; "
                  "`tileknit check` lists what is missing",
                  m->retiling->path, m->layer->name, seams, seams == 1 ? "" : "s", first.x,
                  first.y);
    }
}

static void mend_layer(mending *m)
{
    knit_gd *gd = m->gd;
    tkn_ruleset *ruleset = knit_new_ruleset(m->retiling->path, gd->error);
    m->wanted = KNIT_GD_NEW(gd, const knit_gd_use *, m->layer->cells.count);
    m->lacks_art = KNIT_GD_NEW(gd, bool, m->layer->cells.count);
    m->changed = KNIT_GD_NEW(gd, bool, m->layer->cells.count);
    knit_gd_check(gd, ruleset != NULL);
    if (ruleset && !gd->failed && knit_gd_describe(gd, &m->rules, ruleset) &&
        m->rules.planes.count > 0 && knit_gd_check(gd, compile(m, ruleset)) && solve(m, ruleset)) {
        merge(m);
    }
    if (m->edited) {
        m->layer->data->value = knit_gd_encode(gd, &m->layer->cells, m->layer->encoding);
    }
    tkn_ruleset_free(ruleset);
}

static void mend_layers(knit_gd *gd, knit_retiling *retiling, const knit_list *layers)
{
    const char *set = retiling->options->reading->set;
    bool found = false;
    for (size_t i = 0; !gd->failed && i < layers->count; i++) {
        knit_gd_layer *layer = (knit_gd_layer *)layers->items + i;
        bool whole = !set || knit_gd_is_called(layer, set);
        mending m = {gd, retiling, layer,
                     .rules = {.tileset = layer->tileset,
                               .only = whole ? NULL : knit_gd_find_set(gd, layer->tileset, set),
                               .layers = {layer, 1, 1},
                               .numbered = true}};
        if (whole || m.rules.only) {
            found = true;
            mend_layer(&m);
        }
    }
    if (!found && !gd->failed) {
        knit_gd_refuse_set(gd, ((const knit_gd_layer *)layers->items)->tileset, set);
    }
}

bool knit_gd_retile(knit_retiling *retiling)
{
    const tkn_retile_options *options = retiling->options;
    knit_gd gd = {
        .arena = &retiling->outputs.arena, .reporter = options->reporter, .error = retiling->error};
    knit_gd_document *scene = knit_gd_load(&gd, retiling->path);
    knit_gd_layer_choice choice = {.name = options->layer, .replaces = true};
    if (scene && options->rules && !knit_same_file(options->rules, retiling->path)) {
        choice.stand_in = knit_editor_of(options->rules) == &knit_godot_editor
                              ? knit_gd_tileset_in(&gd, knit_gd_load(&gd, options->rules))
                              : NULL;
        if (!choice.stand_in || choice.stand_in->version != scene->version) {
            knit_gd_fail(
                &gd,
                "%s: a scene of Godot %d holds only the tiles of such a TileSet; put these "
                "rules into its TileSet with `tileknit convert --into`",
                options->rules, scene->version);
        }
    }
    knit_list layers = {0};
    if (knit_gd_read_layers(&gd, scene, choice, &layers)) {
        mend_layers(&gd, retiling, &layers);
    }
    for (size_t i = 1; !gd.failed && i < gd.documents.count; i++) {
        const knit_gd_document *other = ((knit_gd_document **)gd.documents.items)[i];
        knit_gd_check(&gd, knit_outputs_protect(&retiling->outputs, other->path, gd.error));
    }
    return !gd.failed && (!options->output || (knit_gd_move(&gd, scene, options->output) &&
                                               knit_gd_save(&gd, scene, &retiling->outputs,
                                                            options->output, KNIT_NAMED)));
}
