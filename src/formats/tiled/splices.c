/* Changes a document by replacing parts of its text. */
#include "formats/io/paths.h"
#include "formats/tiled/document.h"

#include <errno.h>
#include <libxml/entities.h>
#include <stdlib.h>
#include <string.h>

typedef struct splice {
    knit_span span;
    size_t order;
    const char *text;
} splice;

bool knit_begin_splice(knit_splicing *splicing, tkn_error *error)
{
    *splicing = (knit_splicing){.output.path = ""};
    splicing->output.file = open_memstream(&splicing->text, &splicing->size);
    return splicing->output.file || KNIT_NO_MEMORY(error);
}

bool knit_end_splice(knit_document *document, knit_span span, knit_splicing *splicing, bool ok,
                     tkn_error *error)
{
    bool printed = fclose(splicing->output.file) == 0 && !splicing->output.failure;
    const char *text = printed ? knit_copy_string(document->arena, splicing->text) : NULL;
    splice *added = text ? KNIT_ADD(document->arena, &document->splices, splice) : NULL;
    if (added) {
        *added = (splice){span, document->splices.count, text};
    }
    free(splicing->text);
    return ok && (added || KNIT_NO_MEMORY(error));
}

knit_adding knit_add_to(const knit_node *owner, const char *json_key, const char *wrapper)
{
    return (knit_adding){.owner = owner, .json_key = json_key, .wrapper = wrapper};
}

/* The node that holds the items; NULL if that has to be made. */
static const knit_node *list_of(const knit_adding *adding)
{
    const char *name = adding->owner->document->json ? adding->json_key : adding->wrapper;
    return name ? knit_child(adding->owner, name) : adding->owner;
}

/* Whether it is written <so/>. */
static bool is_closed(const knit_node *node)
{
    return !node->document->json && node->document->text[node->inner.end] == '/';
}

bool knit_begin_item(knit_adding *adding, tkn_error *error)
{
    const knit_node *list = list_of(adding);
    knit_output *output = &adding->splicing.output;
    bool json = adding->owner->document->json;
    if (json && list && (list->value || list->document->text[list->inner.end] != ']')) {
        return KNIT_NODE_FAIL(list, error, "expected a list of objects");
    }
    if (adding->count > 0) {
        knit_print(output, "%s", json ? "," : "");
    } else if (!knit_begin_splice(&adding->splicing, error)) {
        return false;
    } else if (json && list) {
        knit_print(output, "%s", list->first ? "," : "");
    } else if (json) {
        knit_print(output, ",\n \"%s\": [", adding->json_key);
    } else {
        knit_print(output, "%s", is_closed(list ? list : adding->owner) ? ">" : "");
        if (!list) {
            knit_print(output, "\n <%s>", adding->wrapper);
        }
    }
    adding->count++;
    return true;
}

bool knit_end_adding(knit_adding *adding, bool ok, tkn_error *error)
{
    if (adding->count == 0) {
        return ok;
    }
    knit_document *document = adding->owner->document;
    knit_output *output = &adding->splicing.output;
    const knit_node *list = list_of(adding);
    const knit_node *parent = list ? list : adding->owner;
    size_t at = adding->before ? adding->before->whole.start : parent->inner.end;
    while (at > parent->inner.start && strchr(" \t\r\n", document->text[at - 1])) {
        at--;
    }
    at = document->json && parent->last ? parent->last->whole.end : at;
    if (!list && document->json) {
        knit_print(output, "]");
    } else if (!list) {
        knit_print(output, "\n </%s>", adding->wrapper);
    }
    if (is_closed(parent)) {
        knit_print(output, "\n </%s>", parent->name);
    }
    return knit_end_splice(document, (knit_span){at, is_closed(parent) ? parent->whole.end : at},
                           &adding->splicing, ok, error);
}

void knit_print_span(knit_output *output, const knit_document *document, knit_span span)
{
    const splice *moves = document->splices.items;
    for (size_t i = 0; i < document->moved_paths; i++) {
        if (moves[i].span.start >= span.start && moves[i].span.end <= span.end) {
            knit_write(output, document->text + span.start, moves[i].span.start - span.start);
            knit_print(output, "%s", moves[i].text);
            span.start = moves[i].span.end;
        }
    }
    knit_write(output, document->text + span.start, span.end - span.start);
}

void knit_print_text(knit_output *output, bool json, const char *text)
{
    if (json) {
        knit_print_json_string(output, text);
        return;
    }
    xmlChar *escaped = xmlEncodeSpecialChars(NULL, (const xmlChar *)text);
    if (escaped) {
        knit_print(output, "\"");
        /* An attribute keeps a line break or a tab only as a number, and no other control at all.
         */
        for (const xmlChar *at = escaped; *at; at++) {
            knit_print(output, *at == '\n' || *at == '\t' ? "&#%d;" : "%c",
                       *at < ' ' && *at != '\n' && *at != '\t' ? ' ' : *at);
        }
        knit_print(output, "\"");
        xmlFree(escaped);
    } else {
        output->failure = ENOMEM;
    }
}

static bool is_named(const knit_node *node, const char *name)
{
    return node && strcmp(node->name, name) == 0;
}

static bool is_relative_path(const knit_node *node)
{
    const char *path = node->value;
    /* A colon marks a drive, a URL or one of Tiled's own resources. */
    if (!path || !*path || *path == '/' || path[strcspn(path, ":/")] == ':' || !node->parent) {
        return false;
    }
    const knit_node *owner = node->parent;
    if (is_named(owner, "properties")) {
        const knit_node *old_types = knit_child(owner->parent, "propertytypes");
        return strcmp(knit_text(old_types, node->name, ""), "file") == 0;
    }
    if (is_named(node, "value")) {
        return strcmp(knit_text(owner, "type", ""), "file") == 0;
    }
    return !is_named(owner, "value") && !is_named(owner, "propertytypes") &&
           (is_named(node, "source") || is_named(node, "image") || is_named(node, "template") ||
            (is_named(node, "target") && is_named(owner, "export")));
}

static bool move_path(knit_document *document, const knit_node *node, const char *path,
                      tkn_error *error)
{
    const char *target = knit_path_from_file(document->arena, document->path, node->value);
    const char *moved = NULL;
    knit_splicing splicing;
    if (!(target || KNIT_NO_MEMORY(error)) ||
        !knit_path_for_file(document->arena, path, target, &moved, error) ||
        !knit_begin_splice(&splicing, error)) {
        return false;
    }
    knit_print_text(&splicing.output, document->json, moved);
    return knit_end_splice(document, (knit_span){node->inner.start - 1, node->inner.end + 1},
                           &splicing, true, error);
}

bool knit_move_paths(knit_document *document, const char *path, tkn_error *error)
{
    const char *from = knit_path_from_file(document->arena, document->path, ".");
    const char *to = knit_path_from_file(document->arena, path, ".");
    bool ok = (from && to) || KNIT_NO_MEMORY(error);
    const knit_node *node = ok && !knit_same_file(from, to) ? document->root : NULL;
    for (; ok && node; node = knit_next_node(node)) {
        bool quoted = node->inner.end < node->whole.end && document->text[node->inner.end] != ']';
        ok = !quoted || !is_relative_path(node) || move_path(document, node, path, error);
    }
    document->moved_paths = document->splices.count;
    return ok;
}

static int compare_splices(const void *first, const void *second)
{
    const splice *a = first;
    const splice *b = second;
    return a->span.start != b->span.start ? (a->span.start < b->span.start ? -1 : 1)
                                          : (a->order < b->order ? -1 : 1);
}

/* New lines end as the file's own do. */
static void print_lines(knit_output *output, const char *text, bool crlf)
{
    const char *start = text;
    for (const char *at = text; crlf && (at = strchr(at, '\n')); at++) {
        if (at == text || at[-1] != '\r') {
            knit_write(output, start, (size_t)(at - start));
            knit_write(output, "\r", 1);
            start = at;
        }
    }
    knit_write(output, start, strlen(start));
}

bool knit_save_document(knit_document *document, knit_outputs *outputs, const char *path,
                        tkn_error *error)
{
    knit_output output;
    if (document->json ? !knit_is_json_path(path)
                       : !knit_has_extension(path, knit_extension(document->path))) {
        return KNIT_BAD_ARGUMENT(error, "%s: %s is %s and stays so; give the output its extension",
                                 path, document->path, document->json ? "JSON" : "XML");
    }
    if (!knit_output_open(outputs, path, KNIT_NAMED, &output, error)) {
        return false;
    }
    splice *splices = document->splices.items;
    if (splices) {
        qsort(splices, document->splices.count, sizeof *splices, compare_splices);
    }
    bool crlf = document->text[strcspn(document->text, "\r\n")] == '\r';
    size_t at = 0;
    for (size_t i = 0; splices && i < document->splices.count; i++) {
        if (splices[i].span.start >= at) {
            knit_write(&output, document->text + at, splices[i].span.start - at);
            print_lines(&output, splices[i].text, crlf);
            at = splices[i].span.end;
        }
    }
    knit_write(&output, document->text + at, document->size - at);
    return knit_output_close_readable(&output, knit_kind_of_tiled_file(path), true, error);
}
