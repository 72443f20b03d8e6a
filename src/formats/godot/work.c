#include "formats/godot/document.h"
#include "formats/io/files.h"

#include <string.h>

bool knit_gd_check(knit_gd *gd, bool ok)
{
    gd->failed |= !ok;
    return !gd->failed;
}

static void fail(knit_gd *gd, const knit_gd_property *property, const char *format,
                 va_list arguments) KNIT_PRINTF(3, 0);

static void fail(knit_gd *gd, const knit_gd_property *property, const char *format,
                 va_list arguments)
{
    if (gd->failed) {
        return;
    }
    gd->failed = true;
    *gd->error = (tkn_error){.status = TKN_ERROR_INPUT};
    knit_append_list(gd->error->message, sizeof gd->error->message, format, arguments);
    if (property) {
        const knit_gd_document *document = property->section->document;
        knit_error_prefix(gd->error, "%s:%zu: %s", document->path,
                          knit_place_of(document->text, property->offset).line, property->key);
    }
}

bool knit_gd_fail(knit_gd *gd, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(gd, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool knit_gd_refuse(knit_gd *gd, const knit_gd_property *property, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(gd, property, format, arguments);
    va_end(arguments);
    return false;
}

void *knit_gd_allocated(knit_gd *gd, void *memory)
{
    knit_gd_check(gd, memory || KNIT_NO_MEMORY(gd->error));
    return memory;
}

const char *knit_gd_format_list(knit_gd *gd, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = knit_gd_allocated(gd, size ? knit_alloc(gd->arena, size, 1) : NULL);
    if (text) {
        vsnprintf(text, size, format, arguments);
    }
    return text ? text : "";
}

const char *knit_gd_format(knit_gd *gd, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = knit_gd_format_list(gd, format, arguments);
    va_end(arguments);
    return text;
}

const char *knit_gd_unique(knit_gd *gd, knit_list *taken, const char *name)
{
    const char *const *names = taken->items;
    const char *unique = name;
    size_t room = strlen(name) + 24;
    char *numbered = NULL;
    /* Numbered names are mostly in order, so the search goes on from each that it meets. */
    for (size_t i = 0, unlike = 0, number = 2; unlike < taken->count; i = (i + 1) % taken->count) {
        unlike = strcmp(names[i], unique) == 0 ? 0 : unlike + 1;
        if (unlike == 0) {
            if (!numbered && !(numbered = KNIT_GD_NEW(gd, char, room))) {
                return name;
            }
            snprintf(numbered, room, "%s-%zu", name, number++);
            unique = numbered;
        }
    }
    const char **added = KNIT_GD_ADD(gd, taken, const char *);
    if (added) {
        *added = unique;
    }
    return unique;
}
