/* libxml2 and json-c check a file and decode its values, but do not say where those are. So the
 * text, now known to be good, is walked in step with their trees. */
#include "formats/io/files.h"
#include "formats/io/json.h"
#include "formats/tiled/document.h"

#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum { MAX_ATTRIBUTES = 256 };

typedef struct walk {
    knit_document *document;
    const char *text;
    size_t at;
    knit_node *open;
} walk;

static knit_node *add_node(walk *w, const char *name, const char *value, size_t start)
{
    knit_arena *arena = w->document->arena;
    knit_node made = {.name = knit_copy_string(arena, name),
                      .value = value ? knit_copy_string(arena, value) : NULL,
                      .whole.start = start,
                      .parent = w->open,
                      .document = w->document};
    knit_node *node = knit_copy(arena, &made, 1, sizeof made);
    if (!node || !made.name || (value && !made.value)) {
        return NULL;
    }
    if (w->open) {
        *(w->open->last ? &w->open->last->next : &w->open->first) = node;
        w->open->last = node;
    } else {
        w->document->root = node;
    }
    return node;
}

static void pass(walk *w, const char *end)
{
    const char *found = strstr(w->text + w->at, end);
    w->at = found ? (size_t)(found - w->text) + strlen(end) : w->document->size;
}

static bool is_at(const walk *w, const char *text)
{
    return strncmp(w->text + w->at, text, strlen(text)) == 0;
}

static void find_tag(walk *w)
{
    for (;;) {
        w->at += strcspn(w->text + w->at, "<");
        if (!is_at(w, "<!") && !is_at(w, "<?")) {
            return;
        }
        pass(w, is_at(w, "<!--") ? "-->" : is_at(w, "<![") ? "]]>" : is_at(w, "<?") ? "?>" : ">");
    }
}

static bool add_attribute(walk *w, const xmlNode *element)
{
    size_t start = w->at;
    char *name = strndup(w->text + start, strcspn(w->text + start, "=" BLANKS));
    xmlChar *value = name ? xmlGetNoNsProp(element, (const xmlChar *)name) : NULL;
    knit_node *node = name ? add_node(w, name, value ? (const char *)value : "", start) : NULL;
    xmlFree(value);
    free(name);
    w->at += strcspn(w->text + w->at, "\"'");
    if (!node || !w->text[w->at]) {
        return false;
    }
    node->inner.start = ++w->at;
    pass(w, w->text[w->at - 1] == '"' ? "\"" : "'");
    node->inner.end = w->at - 1;
    node->whole.end = w->at;
    return true;
}

/* One that is written <so/> is given the empty span before its slash. */
static bool open_element(walk *w, const xmlNode *element)
{
    find_tag(w);
    w->open = add_node(w, (const char *)element->name, NULL, w->at);
    w->at += strcspn(w->text + w->at, "/>" BLANKS);
    for (bool ok = w->open != NULL; ok; ok = add_attribute(w, element)) {
        w->at += strspn(w->text + w->at, BLANKS);
        if (is_at(w, "/") || is_at(w, ">")) {
            w->at += is_at(w, ">");
            w->open->inner.start = w->at;
            return true;
        }
    }
    return false;
}

static void close_element(walk *w)
{
    if (w->at != w->open->inner.start || w->text[w->at - 1] == '>') {
        find_tag(w);
    }
    w->open->inner.end = w->at;
    pass(w, ">");
    w->open->whole.end = w->at;
    w->open = w->open->parent;
}

static bool walk_xml(walk *w, xmlNode *element, tkn_error *error)
{
    for (int depth = 1; open_element(w, element); depth++) {
        if (depth > KNIT_MAX_NESTING) {
            return KNIT_NODE_FAIL(w->open, error, "its tags are nested deeper than the limit of %d",
                                  KNIT_MAX_NESTING);
        }
        xmlNode *next = xmlFirstElementChild(element);
        for (; !next; element = element->parent, depth--) {
            close_element(w);
            if (!w->open) {
                return true;
            }
            next = xmlNextElementSibling(element);
        }
        element = next;
    }
    return KNIT_NO_MEMORY(error);
}

/* Later errors only follow from the first. */
static void keep_first_error(void *user, xmlError *found)
{
    tkn_error *error = ((xmlParserCtxt *)user)->_private;
    if (!error->status && found->level == XML_ERR_FATAL && found->message) {
        knit_set_error(error, TKN_ERROR_INPUT, "%d:%d: this is not valid XML: %.*s", found->line,
                       found->int2, (int)strcspn(found->message, "\n"), found->message);
    }
}

/* libxml2 compares each of a tag's attributes with every other. */
static const char *find_crowded_tag(const char *at)
{
    while ((at = strchr(at, '<'))) {
        const char *tag = at++;
        for (int count = 0; *(at += strcspn(at, "<>\"'")) == '"' || *at == '\''; count++) {
            if (count == MAX_ATTRIBUTES && tag[1] != '!') {
                return tag;
            }
            at += 1 + strcspn(at + 1, *at == '"' ? "<\"" : "<'");
            at += *at && *at != '<';
        }
    }
    return NULL;
}

static bool parse_xml(walk *w, tkn_error *error)
{
    const knit_document *document = w->document;
    size_t valid = knit_utf8_prefix(w->text, strlen(w->text));
    if (valid < document->size) {
        return KNIT_FAIL_AT(document, valid, error,
                            "this is not UTF-8 text; save the file as UTF-8");
    }
    /* A large layer needs XML_PARSE_HUGE, which would also let entities grow without limit. */
    const char *entity = strstr(w->text, "<!ENTITY");
    if (entity) {
        return KNIT_FAIL_AT(document, (size_t)(entity - w->text), error,
                            "Tiled's files declare no entities, so these are not read");
    }
    const char *crowded = find_crowded_tag(w->text);
    if (crowded) {
        return KNIT_FAIL_AT(document, (size_t)(crowded - w->text), error,
                            "this tag has more than the limit of %d attributes", MAX_ATTRIBUTES);
    }
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!parser) {
        return KNIT_NO_MEMORY(error);
    }
    tkn_error why = {.message = "1:1: the file is empty"};
    parser->_private = &why;
    parser->sax->serror = (xmlStructuredErrorFunc)keep_first_error;
    xmlDoc *tree = xmlCtxtReadMemory(parser, w->text, (int)document->size, NULL, "UTF-8",
                                     XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    bool ok = tree ? walk_xml(w, xmlDocGetRootElement(tree), error)
                   : KNIT_BAD_INPUT(error, "%s:%s", document->path, why.message);
    xmlFreeDoc(tree);
    xmlFreeParserCtxt(parser);
    return ok;
}

static void find_token(walk *w)
{
    for (;;) {
        w->at += strspn(w->text + w->at, ",:" BLANKS);
        if (!is_at(w, "/")) {
            return;
        }
        pass(w, is_at(w, "/*") ? "*/" : "\n");
    }
}

/* Gives the span of a string within its quotes, or of a word or a number. */
static knit_span pass_scalar(walk *w)
{
    char quote = w->text[w->at];
    size_t start = w->at;
    if (quote != '"' && quote != '\'') {
        w->at += strcspn(w->text + w->at, ",]}/" BLANKS);
        return (knit_span){start, w->at};
    }
    for (w->at++; w->at + 1 < w->document->size && w->text[w->at] != quote;) {
        w->at += w->text[w->at] == '\\' && w->at + 2 < w->document->size ? 2 : 1;
    }
    return (knit_span){start + 1, w->at++};
}

static bool holds_only_numbers(json_object *value)
{
    size_t count =
        json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0;
    bool numbers = count > 0;
    for (size_t i = 0; numbers && i < count; i++) {
        json_type type = json_object_get_type(json_object_array_get_idx(value, i));
        numbers = type == json_type_int || type == json_type_double;
    }
    return numbers;
}

static bool add_value(walk *w, const knit_json *value)
{
    find_token(w);
    size_t start = w->at;
    if (value->key) {
        pass_scalar(w);
        find_token(w);
    }
    bool nested = is_at(w, "[") || is_at(w, "{");
    knit_node *node = add_node(w, value->key ? value->key : "",
                               nested ? NULL : json_object_get_string(value->value), start);
    if (!node) {
        return false;
    }
    node->inner = nested ? (knit_span){.start = ++w->at} : pass_scalar(w);
    if (holds_only_numbers(value->value)) {
        pass(w, "]");
        node->inner.end = w->at - 1;
        size_t length = node->inner.end - node->inner.start;
        char *text = knit_alloc(w->document->arena, length + 1, 1);
        if (!text) {
            return false;
        }
        node->value = memcpy(text, w->text + node->inner.start, length);
    } else if (nested) {
        w->open = node;
    }
    node->whole.end = w->at;
    return true;
}

static bool walk_json(walk *w, json_object *root)
{
    struct level {
        knit_json json;
        const void *cursor;
        size_t index;
    } levels[KNIT_MAX_NESTING + 1] = {{.json.value = root}};
    struct level *top = levels;
    bool ok = add_value(w, &top->json);
    while (ok && w->open) {
        knit_json next;
        knit_node *open = w->open;
        if (top->index == knit_json_length(&top->json)) {
            find_token(w);
            open->inner.end = w->at;
            open->whole.end = w->at += w->at < w->document->size;
            w->open = open->parent;
            top -= top > levels;
            continue;
        }
        if (!knit_json_next_member(&top->json, &top->cursor, &next)) {
            next = knit_json_item(&top->json, top->index);
        }
        top->index++;
        ok = add_value(w, &next);
        if (w->open != open) {
            *++top = (struct level){.json = next};
        }
    }
    return ok;
}

bool knit_parse_document(knit_document *document, tkn_error *error)
{
    walk w = {.document = document, .text = document->text};
    if (!document->json) {
        return parse_xml(&w, error);
    }
    w.at = is_at(&w, "\xEF\xBB\xBF") ? 3 : 0;
    json_object *root = NULL;
    bool ok = knit_json_read(document->path, &root, error) &&
              (walk_json(&w, root) || KNIT_NO_MEMORY(error));
    json_object_put(root);
    return ok;
}
