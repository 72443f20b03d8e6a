#include "formats/editors/editor.h"

tkn_status tkn_retile(const char *path, const tkn_retile_options *options, size_t *stale,
                      tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_retile_options given;
    tkn_ruleset_options reading;
    if (!(path || KNIT_BAD_ARGUMENT(error, "no path was given")) ||
        !knit_read_options(&given, sizeof given, options, "tkn_retile_options", error) ||
        !knit_read_options(&reading, sizeof reading, given.reading, "tkn_ruleset_options", error)) {
        return error->status;
    }
    reading.struct_size = sizeof reading;
    reading.map = path;
    reading.level = given.level;
    reading.layer = given.layer;
    reading.reporter = given.reporter;
    given.reading = &reading;
    const knit_editor *editor = knit_editor_of(path);
    knit_retiling retiling = {
        .path = path, .options = &given, .outputs = {.reporter = given.reporter}, .error = error};
    bool ok = editor ? editor->retile(&retiling) : knit_refuse_as_map(path, error);
    if (stale) {
        *stale = retiling.stale_count;
    }
    return knit_outputs_finish(&retiling.outputs, ok, error) ? TKN_OK : error->status;
}
