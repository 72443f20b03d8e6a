/* Tiled says the same things in XML and in JSON, so both are read into one kind of tree. Each node
 * knows its place in the file, which is changed by splicing text: all else stays byte for byte. */
#ifndef KNIT_FORMATS_TILED_DOCUMENT_H
#define KNIT_FORMATS_TILED_DOCUMENT_H

#include "formats/io/outputs.h"

typedef struct knit_span {
    size_t start, end;
} knit_span;

/* An element or an attribute; or in JSON, a member or an item. */
typedef struct knit_node {
    const char *name;  /* "" for an item */
    const char *value; /* NULL if it holds others; an array of numbers is text, as in XML */
    knit_span whole;   /* with its name */
    knit_span inner;   /* between its tags, quotes or brackets */
    struct knit_node *parent, *first, *last, *next;
    struct knit_document *document;
} knit_node;

typedef struct knit_document {
    knit_arena *arena;
    const char *path;
    const char *text; /* as stored */
    size_t size;
    bool json;
    const knit_node *root;
    knit_list splices;
    size_t moved_paths; /* the first of those */
} knit_document;

/* document.c */
bool knit_is_json_path(const char *path);
knit_input_kind knit_kind_of_tiled_file(const char *path);
/* Everything lives in the arena. NULL on failure. */
knit_document *knit_read_document(knit_arena *arena, const char *path, tkn_error *error);

/* These three pass NULL on. */
const knit_node *knit_child(const knit_node *node, const char *name);
const char *knit_text(const knit_node *node, const char *name, const char *otherwise);
/* The first of a list. In XML its items are `tag`, inside a `wrapper` or NULL. */
const knit_node *knit_first_item(const knit_node *node, const char *json_key, const char *wrapper,
                                 const char *tag);
const knit_node *knit_next_item(const knit_node *item);
/* The next node in the file, or NULL. */
const knit_node *knit_next_node(const knit_node *node);

bool knit_is_set(const knit_node *node, const char *name);
/* The text of a custom property, or NULL. */
const char *knit_property(const knit_node *node, const char *name);
/* These leave the result alone if there is no such child. */
bool knit_get_number(const knit_node *node, const char *name, double low, double high,
                     double *result, tkn_error *error);
bool knit_get_integer(const knit_node *node, const char *name, int32_t low, int32_t high,
                      int32_t *result, tkn_error *error);

void knit_place_error(const knit_document *document, size_t offset, tkn_error *error);
#define KNIT_FAIL_AT(document, offset, error, ...)        \
    (knit_set_error(error, TKN_ERROR_INPUT, __VA_ARGS__), \
     knit_place_error(document, offset, error), false)
#define KNIT_NODE_FAIL(node, error, ...) \
    KNIT_FAIL_AT((node)->document, (node)->whole.start, error, __VA_ARGS__)

/* parse.c */
bool knit_parse_document(knit_document *document, tkn_error *error);

/* splices.c. Print what replaces a span into `output`, between these two. A span inside another is
 * dropped; those that start at one place are written in the order that they were made. */
typedef struct knit_splicing {
    knit_output output;
    char *text;
    size_t size;
} knit_splicing;

bool knit_begin_splice(knit_splicing *splicing, tkn_error *error);
bool knit_end_splice(knit_document *document, knit_span span, knit_splicing *splicing, bool ok,
                     tkn_error *error);

/* Adds items after the last of a list, which is named as for knit_first_item and need not exist.
 * Begin each, and print it into the splice from the start of a new line. Always end. */
typedef struct knit_adding {
    const knit_node *owner;
    const char *json_key, *wrapper;
    const knit_node *before; /* optional, in XML: what a new list goes in front of */
    size_t count;
    knit_splicing splicing;
} knit_adding;

knit_adding knit_add_to(const knit_node *owner, const char *json_key, const char *wrapper);
bool knit_begin_item(knit_adding *adding, tkn_error *error);
bool knit_end_adding(knit_adding *adding, bool ok, tkn_error *error);

void knit_print_span(knit_output *output, const knit_document *document, knit_span span);
/* With its quotes. */
void knit_print_text(knit_output *output, bool json, const char *text);

/* Mends its paths if it is to go to another folder. Do this before any other splice, so that what
 * is printed from it has them too. */
bool knit_move_paths(knit_document *document, const char *path, tkn_error *error);
/* Writes the file with its splices. */
bool knit_save_document(knit_document *document, knit_outputs *outputs, const char *path,
                        tkn_error *error);

#endif
