/* Settles which Godot is written for, and which TileSet a scene uses. */
#include "formats/godot/export.h"
#include "base/names.h"
#include "formats/io/paths.h"

#include <string.h>
#include <unistd.h>

static const char *named_output(const knit_writer *writer, const char *extension)
{
    for (size_t i = 0; i < writer->options->path_count; i++) {
        if (knit_has_extension(writer->options->paths[i], extension)) {
            return writer->options->paths[i];
        }
    }
    return NULL;
}

static const knit_gd_rules *own_rules(const knit_writer *writer)
{
    return writer->ruleset->editor == &knit_godot_editor ? writer->ruleset->editor_notes : NULL;
}

static void settle_project(knit_gd_export *job, const char *path, const knit_gd_tileset *into)
{
    knit_gd *gd = job->gd;
    const char *format = job->writer->options->format;
    int asked = !format                            ? 0
                : knit_same_name(format, "godot3") ? 3
                : knit_same_name(format, "godot4") ? 4
                                                   : 0;
    const char *found = knit_gd_project_of(gd, path);
    job->project =
        found ? found
              : knit_gd_allocated(gd, knit_path_from_file(gd->arena, path, "project.godot"));
    job->version = asked ? asked : into ? into->version : found ? knit_gd_version_of(gd, found) : 4;
    if (into && into->version != job->version) {
        knit_gd_fail(gd, "%s: it is a TileSet of Godot %d, so it cannot be written as %s",
                     job->writer->options->into, into->version, format);
    }
    if (!found && !gd->failed) {
        knit_note(gd->reporter,
                  "%s: there is no project.godot in its folder or above, so its res:// paths start "
                  "from that folder, and it is for Godot %d",
                  path, job->version);
    }
}

static void settle_grid(knit_gd_export *job, const char *path)
{
    const tkn_rules *rules = job->writer->rules;
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    job->grid = info->grid;
    job->grid.cell_width /= info->tiles_per_cell;
    job->grid.cell_height /= info->tiles_per_cell;
    job->shape = knit_lattice_of(&job->grid, TKN_SITES_CELLS).shape;
    if (job->version == 3 && job->grid.kind > TKN_GRID_ISOMETRIC) {
        knit_gd_fail(job->gd,
                     "%s: Godot 3's autotiles cannot hold a %s grid; Godot 4's terrains can", path,
                     tkn_grid_name(job->grid.kind));
    }
    const tkn_tile_layer *layer = NULL;
    for (size_t i = 0; (layer = tkn_rules_tile_layer(rules, i)); i++) {
        if (layer->shape != job->shape) {
            knit_gd_fail(job->gd,
                         "%s: the layer \"%s\" is triangles between the hexes, and Godot has no "
                         "such tiles; corner tiles are hexes in a layer with \"from_cells\"",
                         path, layer->name);
        }
    }
    bool columns = knit_runs_in_columns(job->grid.kind);
    int32_t pitch =
        ((columns ? job->grid.cell_width : job->grid.cell_height) + job->grid.hex_side) / 2;
    if (knit_gd_geometry_of(&job->grid).shape == KNIT_GD_HEXAGON && pitch % 3 != 0) {
        knit_warn(job->gd->reporter,
                  "%s: these hexes are %d pixels apart, and Godot's are three quarters of a whole "
                  "tile size, so they are up to a quarter of a pixel further or nearer",
                  path, pitch);
    }
}

/* A scene uses the TileSet that its rules came from if it can, since that has the user's physics.
 */
static bool use_own_tileset(knit_gd_export *job)
{
    const knit_gd_rules *own = own_rules(job->writer);
    if (!own || own->tileset->version != job->version) {
        return false;
    }
    const char *path = own->tileset->section->document->path;
    const char *obstacle =
        strcmp(own->tileset->section->tag, "resource") != 0 ? "is part of a scene"
        : !knit_gd_res_path(job->gd, job->project, path)    ? "is outside the project"
        : !knit_gd_list_own_items(job, own) ? "lacks tiles that had to be put together"
                                            : NULL;
    if (obstacle) {
        knit_note(job->gd->reporter,
                  "%s: this TileSet %s, so the scene gets a new one, with terrains, polygons and "
                  "custom data alone",
                  path, obstacle);
    }
    job->path = path;
    return !obstacle;
}

static knit_gd_tileset *empty_tileset(const knit_gd_export *job, knit_output_kind kind)
{
    knit_gd *gd = job->gd;
    const char *text = knit_gd_format(
        gd, "[gd_resource type=\"TileSet\" format=%d]\n\n[resource]\n", job->version - 1);
    knit_gd_document *document = gd->failed ? NULL : knit_gd_parse(gd, job->path, text);
    if (document && kind == KNIT_COMPANION) {
        document->tail = "\n\n; " KNIT_GENERATOR "\n";
    }
    return knit_gd_tileset_in(gd, document);
}

static knit_gd_geometry write_tileset(knit_gd_export *job, knit_gd_tileset *into,
                                      knit_output_kind kind)
{
    knit_gd *gd = job->gd;
    knit_writer *writer = job->writer;
    knit_gd_tileset *tileset = into ? into : empty_tileset(job, kind);
    if (!tileset || !knit_gd_move(gd, tileset->section->document, job->path) ||
        !knit_gd_check(gd,
                       knit_flatten(writer, job->path, job->version == 4 ? KNIT_KEEPS_COLORS : 0,
                                    &job->sets, &job->set_count))) {
        return (knit_gd_geometry){0};
    }
    knit_gd_list_items(job);
    knit_gd_place_items(job);
    if (!gd->failed) {
        (job->version == 3 ? knit_gd_write_autotiles : knit_gd_write_terrains)(job, tileset);
    }
    knit_gd_save(gd, tileset->section->document, &writer->outputs, job->path, kind);
    return tileset->geometry;
}

static bool is_writable(knit_gd *gd, const char *path)
{
    const char *folder = knit_gd_allocated(gd, knit_path_from_file(gd->arena, path, "."));
    return folder &&
           knit_gd_check(gd, access(folder, F_OK) == 0 ||
                                 KNIT_FAIL(gd->error, TKN_ERROR_FILE,
                                           "%s: cannot write it: its folder does not exist", path));
}

static bool write_files(knit_writer *writer, const char *scene, const char *named)
{
    knit_gd gd = {.arena = &writer->outputs.arena,
                  .reporter = writer->options->reporter,
                  .error = writer->error};
    knit_gd_export job = {.gd = &gd, .writer = writer};
    const char *into_path = writer->options->into;
    const char *first = scene ? scene : named;
    knit_gd_tileset *into =
        into_path ? knit_gd_tileset_in(&gd, knit_gd_load(&gd, into_path)) : NULL;
    named = named ? named : into_path;
    if (is_writable(&gd, first) && (!named || is_writable(&gd, named))) {
        settle_project(&job, first, into);
        settle_grid(&job, first);
    }
    if (gd.failed) {
        return false;
    }
    if (!named && use_own_tileset(&job)) {
        return knit_gd_write_scene(&job, own_rules(writer)->tileset->geometry, scene);
    }
    job.path = named
                   ? named
                   : knit_gd_allocated(&gd, knit_path_beside(gd.arena, scene, "tileset", ".tres"));
    if (!gd.failed && !knit_gd_res_path(&gd, job.project, job.path)) {
        knit_gd_fail(&gd, "%s: it is outside the project of %s, which cannot refer to it", job.path,
                     first);
    }
    knit_gd_geometry geometry = write_tileset(&job, into, named ? KNIT_NAMED : KNIT_COMPANION);
    return !gd.failed && (!scene || knit_gd_write_scene(&job, geometry, scene));
}

/* The first scene and the first TileSet among the outputs go together. */
static bool write_tscn(knit_writer *writer, const char *path)
{
    return write_files(
        writer, path, path == named_output(writer, ".tscn") ? named_output(writer, ".tres") : NULL);
}

static bool write_tres(knit_writer *writer, const char *path)
{
    return (writer->map && named_output(writer, ".tscn") &&
            path == named_output(writer, ".tres")) ||
           write_files(writer, NULL, path);
}

#define GRIDS KNIT_GRIDS(TKN_GRID_SQUARE, TKN_GRID_HEX_FLAT)

const knit_output_format knit_gd_formats[] = {
    {".tscn", "godot", write_tscn, GRIDS, .takes_into = true},
    {".tscn", "godot3", write_tscn, GRIDS, .by_name = true, .takes_into = true},
    {".tscn", "godot4", write_tscn, GRIDS, .by_name = true, .takes_into = true},
    {".tres", "godot", write_tres, GRIDS, .of_rules = true, .takes_into = true},
    {".tres", "godot3", write_tres, GRIDS, .of_rules = true, .by_name = true, .takes_into = true},
    {".tres", "godot4", write_tres, GRIDS, .of_rules = true, .by_name = true, .takes_into = true},
    {0},
};
