/* Writes a synthesised sheet, and the ruleset that goes with it. */
#include "formats/synth/synthesis.h"

#include "formats/io/paths.h"
#include "formats/io/png.h"

/* The terrain may be a hole in its background, and a clear tile is then not a missing one. */
static bool has_clear_terrain(const knit_synthesis *s)
{
    bool found = false;
    for (size_t i = 0; i < s->plan.piece_count; i++) {
        const knit_synth_piece *piece = &s->plan.pieces[i];
        tkn_rect area = {piece->at[0], piece->at[1], piece->size[0], piece->size[1]};
        found |= !piece->empty && knit_image_is_clear(&s->sheet, area);
    }
    return found;
}

static void print_set(const knit_synthesis *s, knit_output *output)
{
    const knit_synth_plan *plan = &s->plan;
    const tkn_cell *cells = plan->background.quarters;
    knit_print(output, "      { \"terrain\": \"terrain\", \"layout\": \"%s\"", plan->layout->name);
    if (has_clear_terrain(s)) {
        knit_print(output, ", \"keep_blank\": true");
    }
    if (plan->adds_background && plan->layout->form == TKN_FORM_SUBTILES) {
        knit_print(output, ",\n        \"empty\": { \"quarters\": [");
        for (int i = 0; i < 4; i++) {
            knit_print(output, "%s[%d, %d]", i ? ", " : "", cells[i].column, cells[i].row);
        }
        knit_print(output, "] }");
    } else if (plan->adds_background) {
        knit_print(output, ", \"empty\": [%d, %d]", cells[0].column, cells[0].row);
    }
    for (int32_t i = 1; i < plan->variants; i++) {
        knit_print(output, "%s\n          { \"origin\": [0, %d] }",
                   i == 1 ? ",\n        \"variants\": [" : ",", i * plan->rows);
    }
    knit_print(output, "%s }\n", plan->variants > 1 ? "\n        ]" : "");
}

static bool write_ruleset(knit_synthesis *s, const char *path, const char *sheet_path)
{
    const char *image = NULL;
    knit_output output;
    if (!knit_output_open(&s->outputs, path, KNIT_NAMED, &output, s->error)) {
        return false;
    }
    bool ok = knit_path_for_file(&s->work.arena, path, sheet_path, &image, s->error);
    knit_print(&output,
               "{\n  \"tileknit\": 1,\n  \"tile_size\": [%d, %d],\n"
               "  \"sheets\": { \"tiles\": { \"image\": ",
               s->plan.tile[0], s->plan.tile[1]);
    knit_print_json_string(&output, ok ? image : "");
    knit_print(&output, " } },\n  \"terrains\": [{ \"name\": \"terrain\", \"symbol\": \"#\", "
                        "\"color\": \"#ffffff\" }],\n"
                        "  \"layers\": [\n    { \"name\": \"tiles\", \"sets\": [\n");
    print_set(s, &output);
    knit_print(&output, "    ] }\n  ]\n}\n");
    return knit_output_close(&output, ok, s->error);
}

static bool check_paths(const char *sheet_path, const char *ruleset_path, tkn_error *error)
{
    if (!sheet_path || !knit_has_extension(sheet_path, ".png")) {
        return KNIT_BAD_ARGUMENT(error, "synth needs a sheet to write, such as -o tiles.png");
    }
    return !ruleset_path || knit_has_extension(ruleset_path, ".json") ||
           KNIT_BAD_ARGUMENT(error,
                             "%s: synth writes NAME.png and NAME.knit.json; `tileknit convert` "
                             "makes other formats from the ruleset",
                             ruleset_path);
}

static void note_background(const knit_synthesis *s)
{
    const knit_synth_plan *plan = &s->plan;
    if (plan->lacks_background) {
        knit_note(s->options.reporter,
                  "%s has no cell for the plain background; a further -o NAME.knit.json adds a "
                  "row for it",
                  plan->layout->name);
    } else if (plan->adds_background) {
        knit_note(s->options.reporter, "the plain background is at column %d, row %d",
                  plan->background.quarters[0].column, plan->background.quarters[0].row);
    }
}

tkn_status tkn_synth_write(const tkn_synth_options *options, const char *sheet_path,
                           const char *ruleset_path, tkn_error *error)
{
    tkn_error unwanted;
    knit_synthesis s = {.error = error ? error : &unwanted};
    bool ok =
        knit_read_options(&s.options, sizeof s.options, options, "tkn_synth_options", s.error) &&
        knit_check_synth_options(&s.options, s.error) &&
        check_paths(sheet_path, ruleset_path, s.error);
    s.options.tile_height = s.options.tile_height ? s.options.tile_height : s.options.tile_width;
    s.plan.may_add_row = ruleset_path != NULL;
    s.outputs.reporter = s.options.reporter;
    s.work = (knit_synth_work){.jobs = s.options.jobs,
                               .reporter = s.options.reporter,
                               .progress = knit_progress,
                               .error = s.error};
    ok = ok && (s.options.sample ? knit_synth_from_sample(&s) : knit_synth_from_textures(&s)) &&
         knit_png_write(&s.outputs, sheet_path, KNIT_NAMED, &s.sheet, s.error) &&
         (!ruleset_path || write_ruleset(&s, ruleset_path, sheet_path));
    if (ok) {
        note_background(&s);
    }
    ok = knit_outputs_finish(&s.outputs, ok, s.error);
    knit_image_free(&s.sheet);
    knit_arena_free(&s.work.arena);
    return ok ? TKN_OK : s.error->status;
}
