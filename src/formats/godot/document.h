/* Godot's text resources, .tres and .tscn. A document keeps every byte that it was read from, so
 * that it can be edited and written back with no other change. */
#ifndef KNIT_FORMATS_GODOT_DOCUMENT_H
#define KNIT_FORMATS_GODOT_DOCUMENT_H

#include "formats/io/outputs.h"

/* One piece of work. Its first error is kept and the calls after it do no harm, so a run of them
 * needs only one look at `failed`. */
typedef struct knit_gd {
    knit_arena *arena;
    const tkn_reporter *reporter;
    tkn_error *error;
    bool failed;
    knit_list documents; /* knit_gd_document *, so that no file is read twice */
} knit_gd;

/* A `key = value` line, or an attribute in a section's header. */
typedef struct knit_gd_property {
    const char *lead, *key, *equals, *value; /* as written; `value` is NULL once it is removed */
    size_t offset;
    struct knit_gd_section *section;
    struct knit_gd_property *next, *next_in_bucket;
} knit_gd_property;

typedef struct knit_gd_section {
    const char *lead, *tag, *close;
    knit_gd_property *attributes, *properties, *last;
    struct knit_gd_document *document;
    struct knit_gd_section *next;
    struct knit_gd_tileset *tileset; /* once it has been read as one */
} knit_gd_section;

typedef struct knit_gd_document {
    const char *path, *text, *newline, *tail;
    int version; /* of Godot: 3 or 4 */
    knit_gd_section *sections, *last;
    knit_gd_property **buckets;
} knit_gd_document;

/* work.c. The allocators give NULL, and the formatters "", when memory runs out. */
bool knit_gd_check(knit_gd *gd, bool ok); /* for a call that has set the error itself */
bool knit_gd_fail(knit_gd *gd, const char *format, ...) KNIT_PRINTF(2, 3);
/* The same, after the property's file, line and key. */
bool knit_gd_refuse(knit_gd *gd, const knit_gd_property *property, const char *format, ...)
    KNIT_PRINTF(3, 4);
void *knit_gd_allocated(knit_gd *gd, void *memory);
#define KNIT_GD_NEW(gd, type, count) \
    ((type *)knit_gd_allocated(gd, KNIT_NEW((gd)->arena, type, count)))
#define KNIT_GD_ADD(gd, list, type) \
    ((type *)knit_gd_allocated(gd, KNIT_ADD((gd)->arena, list, type)))
const char *knit_gd_format(knit_gd *gd, const char *format, ...) KNIT_PRINTF(2, 3);
const char *knit_gd_format_list(knit_gd *gd, const char *format, va_list arguments)
    KNIT_PRINTF(2, 0);
/* Adds a name to a list of them, with a number after it if it is there already. */
const char *knit_gd_unique(knit_gd *gd, knit_list *taken, const char *name);

/* document.c. These give NULL on failure, and take NULL in turn. */
knit_gd_document *knit_gd_load(knit_gd *gd, const char *path);
knit_gd_document *knit_gd_parse(knit_gd *gd, const char *path, const char *text);
bool knit_gd_save(knit_gd *gd, const knit_gd_document *document, knit_outputs *outputs,
                  const char *path, knit_output_kind kind);
knit_gd_section *knit_gd_section_of(const knit_gd_document *document, const char *tag);
knit_gd_property *knit_gd_attribute(const knit_gd_section *section, const char *key);
knit_gd_property *knit_gd_find(const knit_gd_section *section, const char *key_format, ...)
    KNIT_PRINTF(2, 3);
/* Puts a section, given as its header, where Godot keeps its kind. */
knit_gd_section *knit_gd_add_section(knit_gd *gd, knit_gd_document *document, const char *header);

/* Sets properties whose keys have one prefix. A new one follows the one that was set before it. */
typedef struct knit_gd_pen {
    knit_gd *gd;
    knit_gd_section *section;
    const char *prefix;
    knit_gd_property *previous; /* NULL for the end of the section */
} knit_gd_pen;

void knit_gd_set(knit_gd_pen *pen, const char *key, const char *value_format, ...)
    KNIT_PRINTF(3, 4);
/* Gives whether it was there. */
bool knit_gd_unset(const knit_gd_pen *pen, const char *key);

/* values.c. Each reader gives its default for a property that is NULL or wrong. */
/* Steps through the numbers in a value, whatever its constructors and brackets. */
bool knit_gd_next_number(const char **text, double *number);
bool knit_gd_numbers(knit_gd *gd, const knit_gd_property *property, size_t count, double low,
                     double high, double *numbers);
int32_t knit_gd_int(knit_gd *gd, const knit_gd_property *property, int32_t usual, int32_t low,
                    int32_t high);
tkn_point knit_gd_pair(knit_gd *gd, const knit_gd_property *property, int32_t usual, int32_t low,
                       int32_t high);
bool knit_gd_is(const knit_gd_property *property, const char *value);
/* The first string in a value or, as Godot 3's ids are, its first number; by default "". */
const char *knit_gd_text(knit_gd *gd, const knit_gd_property *property);
const char *knit_gd_quote(knit_gd *gd, const char *text);
const char *knit_gd_real(knit_gd *gd, double number);

/* project.c */
/* The project.godot in the file's folder or above it, or NULL. */
const char *knit_gd_project_of(knit_gd *gd, const char *path);
/* The Godot that a project is for. */
int knit_gd_version_of(knit_gd *gd, const char *project);
/* The [ext_resource] or [sub_resource] that a property names. */
knit_gd_section *knit_gd_named(knit_gd *gd, const knit_gd_property *property);
const char *knit_gd_file_of(knit_gd *gd, const knit_gd_section *external);
/* The section that holds the resource's properties, which may be in another file. */
knit_gd_section *knit_gd_resolve(knit_gd *gd, const knit_gd_property *property);
/* "res://…" for a file in the folder of `project`, which need not exist; otherwise NULL. */
const char *knit_gd_res_path(knit_gd *gd, const char *project, const char *file);
/* "ExtResource(…)" for that path, which the document gains if it lacks it. */
const char *knit_gd_refer(knit_gd *gd, knit_gd_document *document, const char *type,
                          const char *res_path);
/* Mends the paths of a document that is to be saved elsewhere. */
bool knit_gd_move(knit_gd *gd, knit_gd_document *document, const char *path);

#endif
