/* Identifies a PNG, and drafts a ruleset from what was found. */
#include "art/identify/identify.h"
#include "formats/io/outputs.h"
#include "formats/io/paths.h"
#include "formats/rpgmaker/rpgmaker.h"
#include "formats/ruleset/ruleset.h"

#include <unistd.h>

/* It lives in the arena of a ruleset that has only its one sheet. */
typedef struct identified {
    tkn_identification found;
    tkn_ruleset *holder;
    tkn_reading by_name;
} identified;

/* A name such as Outside_A2.png is better evidence than the image's shape. */
static void offer_whole_sheet(identified *result, const tkn_bare_sheet *known)
{
    const tkn_ruleset *holder = result->holder;
    int slot =
        result->found.set_count || known->layout ? -1 : knit_rpg_whole_sheet(holder->path, known);
    if (slot < 0) {
        return;
    }
    int32_t size = knit_rpg_tile_size(&holder->art->image, slot);
    const char *first_block = slot == KNIT_RPG_A3 ? "rpgmaker-wall" : "rpgmaker";
    result->by_name = (tkn_reading){
        .layout = tkn_layout_find(first_block, NULL), .tile_width = size, .tile_height = size};
    knit_append(result->by_name.options, sizeof result->by_name.options, "--layout rpgmaker-a%d",
                slot + 1);
    result->found.others = &result->by_name;
    result->found.other_count = 1;
}

tkn_identification *tkn_sheet_identify(const char *path, const tkn_bare_sheet *known,
                                       tkn_error *error)
{
    static const tkn_bare_sheet nothing;
    known = known ? known : &nothing;
    if (!(path || KNIT_BAD_ARGUMENT(error, "no path was given")) ||
        !knit_check_bare_sheet(known, error)) {
        return NULL;
    }
    tkn_ruleset *holder = knit_new_ruleset(path, error);
    if (!holder) {
        return NULL;
    }
    identified *result = KNIT_NEW(&holder->arena, identified, 1);
    if (!(result || KNIT_NO_MEMORY(error)) || !knit_add_sheets(holder, 1, error) ||
        !(holder->sheets->image = holder->path) ||
        !knit_load_sheet(holder, 0, known->color_key, error) ||
        !knit_identify(&holder->arena, &holder->art->image, known, &result->found, error)) {
        tkn_ruleset_free(holder);
        return NULL;
    }
    result->holder = holder;
    offer_whole_sheet(result, known);
    knit_image_free(&holder->art->image);
    return &result->found;
}

void tkn_identification_free(tkn_identification *found)
{
    if (found) {
        tkn_ruleset_free(((identified *)found)->holder);
    }
}

static void print_name(knit_output *output, const tkn_identification *found, size_t index)
{
    knit_print(output, "\"%s-%zu\"", found->sets[index].doubtful ? "maybe" : "terrain", index + 1);
}

/* Subtiles and overlapping cells are cut otherwise, so they need the image as another sheet. */
static int sheet_kind(const tkn_reading *set)
{
    return set->layout->form == TKN_FORM_SUBTILES ? 1 : set->layout->overlapping ? 2 : 0;
}

static const char *const sheet_names[] = {"sheet", "subtiles", "walls"};

static void print_sheet(knit_output *output, const tkn_reading *set, const tkn_reading *first,
                        const tkn_sheet *sheet, const char *image)
{
    int32_t scale = set->layout->overlapping ? 2 : 1;
    knit_print(output, "    \"%s\": { \"image\": ", sheet_names[sheet_kind(set)]);
    knit_print_json_string(output, image);
    knit_print(output, ", \"margin\": %d, \"spacing\": %d", set->margin, set->spacing);
    if (set->tile_width * scale != first->tile_width) {
        knit_print(output, ", \"tile_size\": [%d, %d]", set->tile_width * scale,
                   set->tile_height * scale);
    }
    if (sheet->has_color_key) {
        knit_print(output, ", \"color_key\": \"#%06x\"", sheet->color_key);
    }
    knit_print(output, " }");
}

static void print_set(knit_output *output, const tkn_identification *found, size_t index,
                      bool one_sheet)
{
    const tkn_reading *set = &found->sets[index];
    knit_print(output, "      { \"terrain\": ");
    print_name(output, found, index);
    if (!one_sheet) {
        knit_print(output, ", \"sheet\": \"%s\"", sheet_names[sheet_kind(set)]);
    }
    knit_print(output, ", \"layout\": \"%s\", \"origin\": [%d, %d]", set->layout->name,
               set->origin.column, set->origin.row);
    if (set->columns) {
        knit_print(output, ", \"columns\": %d", set->columns);
    }
    if (set->bits) {
        knit_print(output, ", \"bits\": ");
        knit_print_json_string(output, set->bits);
    }
    knit_print(output, " }%s\n", index + 1 < found->set_count ? "," : "");
}

static void print_draft(knit_output *output, const identified *from, const char *image)
{
    static const char symbols[] = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const tkn_identification *found = &from->found;
    const tkn_reading *first = found->sets;
    knit_print(output, "{\n  \"tileknit\": 1,\n  \"tile_size\": [%d, %d],\n  \"sheets\": {\n",
               first->tile_width, first->tile_height);
    int kinds = 0;
    for (const tkn_reading *set = first; set < first + found->set_count; set++) {
        if (!(kinds >> sheet_kind(set) & 1)) {
            knit_print(output, "%s", kinds ? ",\n" : "");
            print_sheet(output, set, first, from->holder->sheets, image);
        }
        kinds |= 1 << sheet_kind(set);
    }
    knit_print(output, "\n  },\n  \"terrains\": [\n");
    for (size_t i = 0; i < found->set_count; i++) {
        knit_print(output, "    { \"name\": ");
        print_name(output, found, i);
        if (i < sizeof symbols - 1) {
            knit_print(output, ", \"symbol\": \"%c\"", symbols[i]);
        }
        knit_print(output, " }%s\n", i + 1 < found->set_count ? "," : "");
    }
    knit_print(output, "  ],\n  \"layers\": [\n    { \"name\": \"ground\", \"sets\": [\n");
    for (size_t i = 0; i < found->set_count; i++) {
        print_set(output, found, i, (kinds & (kinds - 1)) == 0);
    }
    knit_print(output, "    ] }\n  ]\n}\n");
}

static bool write_draft(const identified *from, const char *path, const tkn_draft_options *options,
                        tkn_error *error)
{
    const char *sheet = from->holder->path;
    if (!knit_has_extension(path, ".json")) {
        return KNIT_BAD_ARGUMENT(error, "%s: name the draft as NAME.knit.json", path);
    }
    if (from->found.set_count == 0) {
        return KNIT_BAD_INPUT(error, "%s: no set was found, so there is nothing to draft", sheet);
    }
    if (!options->replace && access(path, F_OK) == 0) {
        return KNIT_FAIL(
            error, TKN_ERROR_FILE,
            "%s: it exists and may have been worked on; choose another name, or give --force",
            path);
    }
    knit_outputs outputs = {.reporter = options->reporter};
    knit_output output;
    const char *image = NULL;
    bool ok = knit_outputs_protect(&outputs, sheet, error) &&
              knit_output_open(&outputs, path, KNIT_NAMED, &output, error);
    if (ok) {
        ok = knit_path_for_file(&outputs.arena, path, sheet, &image, error);
        print_draft(&output, from, ok ? image : "");
        ok = knit_output_close(&output, ok, error);
    }
    return knit_outputs_finish(&outputs, ok, error);
}

tkn_status tkn_draft_ruleset(const tkn_identification *found, const char *path,
                             const tkn_draft_options *options, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_draft_options given;
    bool ok = knit_read_options(&given, sizeof given, options, "tkn_draft_options", error) &&
              ((found && path) || KNIT_BAD_ARGUMENT(error, "a draft needs sets and a path")) &&
              write_draft((const identified *)found, path, &given, error);
    return ok ? TKN_OK : error->status;
}
