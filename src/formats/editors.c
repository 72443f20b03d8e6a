/* The editors that we know, and which of them a file belongs to. */
#include "formats/editors/editor.h"
#include "formats/godot/rules.h"
#include "formats/io/files.h"
#include "formats/io/paths.h"
#include "formats/ldtk/ldtk.h"
#include "formats/rpgmaker/rpgmaker.h"
#include "formats/tiled/tiled.h"

#include <stdlib.h>

const knit_editor *const knit_editors[] = {
    &knit_tiled_editor, &knit_rpgmaker_editor, &knit_ldtk_editor, &knit_godot_editor, NULL,
};

const knit_editor *knit_editor_of(const char *path)
{
    json_object *root = NULL;
    tkn_error unwanted;
    if (knit_has_extension(path, ".json") && !knit_json_read(path, &root, &unwanted)) {
        return NULL;
    }
    const knit_editor *const *editor = knit_editors;
    while (*editor && !((*editor)->owns && (*editor)->owns(path, root))) {
        editor++;
    }
    json_object_put(root);
    return *editor;
}

const char *tkn_editor_of(const char *path)
{
    const knit_editor *editor = path ? knit_editor_of(path) : NULL;
    return editor ? editor->name : NULL;
}

bool knit_refuse_as_map(const char *path, tkn_error *error)
{
    json_object *root = NULL;
    knit_bytes bytes = {0};
    bool readable = knit_has_extension(path, ".json")
                        ? knit_json_read(path, &root, error)
                        : knit_read_file(path, KNIT_ANY_FILE, &bytes, error);
    json_object_put(root);
    free(bytes.data);
    return readable && KNIT_BAD_INPUT(error,
                                      "%s: this is not a map of Tiled, LDtk, Godot or RPG Maker; "
                                      "`tileknit tile` also takes .txt, .csv, .png and .vox",
                                      path);
}
