/* Packed rules as a file, or as a C header that holds the same bytes. */
#include "formats/io/paths.h"
#include "formats/tilemap/tile_map.h"

#include <ctype.h>

typedef struct packed {
    uint8_t *bytes;
    size_t size;
} packed;

static bool pack(knit_writer *writer, const char *path, packed *result)
{
    knit_arena *arena = &writer->outputs.arena;
    tkn_description description = writer->ruleset->description;
    tkn_sheet *sheets = KNIT_NEW(arena, tkn_sheet, description.sheet_count);
    bool ok = sheets || KNIT_NO_MEMORY(writer->error);
    knit_sheet_file *files = NULL;
    size_t file_count = 0;
    for (size_t i = 0; ok && i < description.sheet_count; i++) {
        sheets[i] = description.sheets[i];
        if (!sheets[i].image && writer->ruleset->art[i].image.pixels) {
            /* No file has its pixels, so one is written beside the rules. */
            ok = files || knit_list_sheet_files(writer, path, &files, &file_count);
            sheets[i].image = ok ? files[i].image : NULL;
            continue;
        }
        ok = !sheets[i].image ||
             knit_path_for_file(arena, path, sheets[i].image, &sheets[i].image, writer->error);
    }
    description.sheets = sheets;
    return ok &&
           tkn_rules_pack(&description, NULL, NULL, 0, &result->size, writer->error) == TKN_OK &&
           ((result->bytes = knit_alloc(arena, result->size, 1)) ||
            KNIT_NO_MEMORY(writer->error)) &&
           tkn_rules_pack(&description, NULL, result->bytes, result->size, &result->size,
                          writer->error) == TKN_OK;
}

bool knit_write_pack(knit_writer *writer, const char *path)
{
    packed rules;
    knit_output output;
    if (!pack(writer, path, &rules) ||
        !knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    knit_write(&output, rules.bytes, rules.size);
    return knit_output_close(&output, true, writer->error);
}

/* "art/2 caves.h" gives "rules_2_caves_knit". */
static char *array_name(knit_arena *arena, const char *path)
{
    const char *file = knit_file_name(path);
    char *name =
        knit_format(arena, "%s%.*s_knit",
                    isalpha((unsigned char)*file) && (unsigned char)*file < 128 ? "" : "rules_",
                    (int)(knit_extension(file) - file), file);
    for (char *at = name; at && *at; at++) {
        if ((unsigned char)*at >= 128 || !isalnum((unsigned char)*at)) {
            *at = '_';
        }
    }
    return name;
}

bool knit_write_pack_header(knit_writer *writer, const char *path)
{
    enum { BYTES_TO_A_LINE = 16 };
    const char *name = array_name(&writer->outputs.arena, path);
    packed rules;
    knit_output output;
    if (!(name || KNIT_NO_MEMORY(writer->error)) || !pack(writer, path, &rules) ||
        !knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    knit_print(&output,
               "/* Written by `tileknit pack`, for tkn_rules_unpack(%s, sizeof %s, ...). */\n"
               "#ifndef TILEKNIT_PACKED_%s\n#define TILEKNIT_PACKED_%s\n\nstatic const unsigned "
               "char %s[] = {",
               name, name, name, name, name);
    for (size_t i = 0; i < rules.size; i++) {
        knit_print(&output, "%s0x%02x,", i % BYTES_TO_A_LINE ? " " : "\n    ", rules.bytes[i]);
    }
    knit_print(&output, "\n};\n\n#endif\n");
    return knit_output_close(&output, true, writer->error);
}

bool knit_write_packed_theme(knit_writer *writer, const char *path)
{
    const tkn_world_theme *theme = writer->ruleset->theme;
    packed bytes = {0};
    knit_output output;
    if (!(theme ||
          KNIT_BAD_ARGUMENT(writer->error, "%s: this needs a .theme.json, and %s is not one", path,
                            writer->ruleset->path)) ||
        tkn_world_theme_pack(theme, NULL, 0, &bytes.size, writer->error) != TKN_OK ||
        !((bytes.bytes = knit_alloc(&writer->outputs.arena, bytes.size, 1)) ||
          KNIT_NO_MEMORY(writer->error)) ||
        tkn_world_theme_pack(theme, bytes.bytes, bytes.size, &bytes.size, writer->error) !=
            TKN_OK ||
        !knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    knit_write(&output, bytes.bytes, bytes.size);
    return knit_output_close(&output, true, writer->error);
}
