#include "formats/godot/document.h"

#include "base/hash.h"
#include "formats/io/files.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum { BUCKET_COUNT = 1 << 14, LONGEST_KEY = 128 };

typedef struct parser {
    knit_gd *gd;
    knit_gd_document *document;
    const char *text, *at;
} parser;

static bool stop(const parser *p, const char *where, const char *why)
{
    knit_place place = knit_place_of(p->text, (size_t)(where - p->text));
    return knit_gd_fail(p->gd, "%s:%zu:%zu: %s", p->document->path, place.line, place.column, why);
}

static const char *take(parser *p, const char *end)
{
    char *text = KNIT_GD_NEW(p->gd, char, (size_t)(end - p->at) + 1);
    if (text) {
        memcpy(text, p->at, (size_t)(end - p->at));
    }
    p->at = end;
    return text ? text : "";
}

static const char *take_blanks_and_comments(parser *p)
{
    const char *end = p->at;
    end += end == p->text && strncmp(end, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (*(end += strspn(end, BLANKS)) == ';') {
        end += strcspn(end, "\r\n");
    }
    return take(p, end);
}

/* Up to one of the `stops` that is in no string or bracket, without the blanks before it. */
static const char *take_until(parser *p, const char *stops)
{
    const char *end = p->at;
    size_t depth = 0;
    bool quoted = false;
    for (; *end && (quoted || depth > 0 || !strchr(stops, *end)); end++) {
        if (quoted && *end == '\\' && end[1]) {
            end++;
        } else if (*end == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += *end == '(' || *end == '[' || *end == '{';
            depth -= depth > 0 && (*end == ')' || *end == ']' || *end == '}');
        }
    }
    if (quoted || depth > 0) {
        stop(p, p->at, quoted ? "a string here is never closed" : "a bracket here is never closed");
    }
    while (end > p->at && strchr(BLANKS, end[-1])) {
        end--;
    }
    return take(p, end);
}

static knit_gd_property *parse_property(parser *p, knit_gd_section *section, const char *lead,
                                        const char *stops)
{
    knit_gd_property read = {.lead = lead, .offset = (size_t)(p->at - p->text), .section = section};
    read.key = take_until(p, "=\r\n");
    const char *equals = p->at + strspn(p->at, " \t");
    if (*equals == '=') {
        read.equals = take(p, equals + 1 + strspn(equals + 1, " \t"));
        read.value = take_until(p, stops);
    }
    if (!*read.key || !read.value || !*read.value) {
        stop(p, p->text + read.offset,
             strncmp(read.key, "<<<<<<<", 7) == 0 ? "a merge has left a conflict here"
                                                  : "expected key = value, or a [section]");
    }
    return p->gd->failed ? NULL
                         : knit_gd_allocated(p->gd, knit_copy(p->gd->arena, &read, 1, sizeof read));
}

static knit_gd_section *parse_header(parser *p, const char *lead)
{
    knit_gd_section *section = KNIT_GD_NEW(p->gd, knit_gd_section, 1);
    if (!section) {
        return NULL;
    }
    p->at++;
    *section =
        (knit_gd_section){.lead = lead, .tag = take_until(p, BLANKS "]"), .document = p->document};
    for (knit_gd_property **link = &section->attributes;; link = &(*link)->next) {
        section->close = take(p, p->at + strspn(p->at, BLANKS));
        if (*p->at == ']') {
            p->at++;
            return section;
        }
        if (!(*link = parse_property(p, section, section->close, BLANKS "]"))) {
            return NULL;
        }
    }
}

static knit_gd_property **bucket_of(const knit_gd_section *section, const char *key)
{
    uint32_t hash = knit_hash(knit_hash_bytes(key, strlen(key)), (uint32_t)(uintptr_t)section);
    return &section->document->buckets[hash % BUCKET_COUNT];
}

/* A later line hides an earlier one with its key, as in Godot. */
static void insert(knit_gd_property *property, knit_gd_property *after)
{
    knit_gd_section *section = property->section;
    knit_gd_property **link = after ? &after->next : &section->properties;
    knit_gd_property **bucket = bucket_of(section, property->key);
    property->next = *link;
    property->next_in_bucket = *bucket;
    *link = *bucket = property;
    section->last = property->next ? section->last : property;
}

static bool parse_sections(parser *p)
{
    knit_gd_section *section = NULL;
    knit_gd_section **link = &p->document->sections;
    while (p->document->tail = take_blanks_and_comments(p), *p->at && !p->gd->failed) {
        if (*p->at == '[') {
            *link = p->document->last = section = parse_header(p, p->document->tail);
            link = section ? &section->next : link;
        } else if (!section) {
            return true;
        } else {
            knit_gd_property *property = parse_property(p, section, p->document->tail, ";\r\n");
            if (property) {
                insert(property, section->last);
            }
        }
    }
    return !p->gd->failed;
}

knit_gd_document *knit_gd_parse(knit_gd *gd, const char *path, const char *text)
{
    knit_gd_document *document = KNIT_GD_NEW(gd, knit_gd_document, 1);
    knit_gd_property **buckets = KNIT_GD_NEW(gd, knit_gd_property *, BUCKET_COUNT);
    if (!document || !buckets) {
        return NULL;
    }
    *document = (knit_gd_document){.path = knit_gd_format(gd, "%s", path),
                                   .text = text,
                                   .newline = strstr(text, "\r\n") ? "\r\n" : "\n",
                                   .buckets = buckets};
    if (!parse_sections(&(parser){gd, document, text, text})) {
        return NULL;
    }
    const knit_gd_section *first = document->sections;
    if (!first || (strcmp(first->tag, "gd_scene") != 0 && strcmp(first->tag, "gd_resource") != 0)) {
        knit_gd_fail(gd,
                     "%s: it does not start with [gd_scene] or [gd_resource]; Godot's files must "
                     "be saved as text, in .tscn or .tres",
                     path);
        return NULL;
    }
    document->version = knit_gd_int(gd, knit_gd_attribute(first, "format"), 3, 2, 4) == 2 ? 3 : 4;
    return gd->failed ? NULL : document;
}

knit_gd_document *knit_gd_load(knit_gd *gd, const char *path)
{
    for (size_t i = 0; i < gd->documents.count; i++) {
        knit_gd_document *known = ((knit_gd_document **)gd->documents.items)[i];
        if (knit_same_file(known->path, path)) {
            return known;
        }
    }
    knit_bytes bytes = {0};
    if (gd->failed || !knit_gd_check(gd, knit_read_file(path, KNIT_ANY_FILE, &bytes, gd->error))) {
        return NULL;
    }
    const char *text = knit_gd_allocated(gd, knit_copy(gd->arena, bytes.data, bytes.size + 1, 1));
    free(bytes.data);
    if (text && knit_utf8_prefix(text, strlen(text)) != bytes.size) {
        knit_gd_fail(gd, "%s: this is not UTF-8 text; save it from Godot as .tscn or .tres", path);
    }
    knit_gd_document *document = text && !gd->failed ? knit_gd_parse(gd, path, text) : NULL;
    knit_gd_document **known =
        document ? KNIT_GD_ADD(gd, &gd->documents, knit_gd_document *) : NULL;
    return known ? *known = document : NULL;
}

static void print_properties(knit_output *output, const knit_gd_property *property)
{
    for (; property; property = property->next) {
        if (property->value) {
            knit_print(output, "%s%s%s", property->lead, property->key, property->equals);
            knit_write(output, property->value, strlen(property->value));
        }
    }
}

bool knit_gd_save(knit_gd *gd, const knit_gd_document *document, knit_outputs *outputs,
                  const char *path, knit_output_kind kind)
{
    knit_output output;
    if (gd->failed ||
        !knit_gd_check(gd, knit_output_open(outputs, path, kind, &output, gd->error))) {
        return false;
    }
    for (const knit_gd_section *section = document->sections; section; section = section->next) {
        knit_print(&output, "%s[%s", section->lead, section->tag);
        print_properties(&output, section->attributes);
        knit_print(&output, "%s]", section->close);
        print_properties(&output, section->properties);
    }
    knit_print(&output, "%s", document->tail);
    return knit_gd_check(gd, knit_output_close_readable(&output, KNIT_ANY_FILE, true, gd->error));
}

knit_gd_section *knit_gd_section_of(const knit_gd_document *document, const char *tag)
{
    knit_gd_section *section = document ? document->sections : NULL;
    while (section && strcmp(section->tag, tag) != 0) {
        section = section->next;
    }
    return section;
}

knit_gd_property *knit_gd_attribute(const knit_gd_section *section, const char *key)
{
    knit_gd_property *attribute = section ? section->attributes : NULL;
    while (attribute && strcmp(attribute->key, key) != 0) {
        attribute = attribute->next;
    }
    return attribute;
}

knit_gd_property *knit_gd_find(const knit_gd_section *section, const char *key_format, ...)
{
    char key[LONGEST_KEY];
    va_list arguments;
    va_start(arguments, key_format);
    vsnprintf(key, sizeof key, key_format, arguments);
    va_end(arguments);
    knit_gd_property *found = section ? *bucket_of(section, key) : NULL;
    while (found && (found->section != section || !found->value || strcmp(found->key, key) != 0)) {
        found = found->next_in_bucket;
    }
    return found;
}

/* A resource comes before whatever can refer to it. */
static int place_in_file(const knit_gd_section *section)
{
    return strcmp(section->tag, "ext_resource") == 0   ? 0
           : strcmp(section->tag, "sub_resource") == 0 ? 1
                                                       : 2;
}

knit_gd_section *knit_gd_add_section(knit_gd *gd, knit_gd_document *document, const char *header)
{
    knit_gd_section *added =
        gd->failed ? NULL : parse_header(&(parser){gd, document, header, header}, "");
    if (!added) {
        return NULL;
    }
    knit_gd_section *before = place_in_file(added) == 2 ? document->last : document->sections;
    while (before->next && place_in_file(before->next) <= place_in_file(added)) {
        before = before->next;
    }
    bool listed = place_in_file(before) == 0 && place_in_file(added) == 0;
    added->lead = knit_gd_format(gd, "%s%s", document->newline, listed ? "" : document->newline);
    added->next = before->next;
    before->next = added;
    document->last = added->next ? document->last : added;
    knit_gd_property *steps = knit_gd_attribute(document->sections, "load_steps");
    if (steps && place_in_file(added) < 2) {
        steps->value = knit_gd_format(gd, "%d", knit_gd_int(gd, steps, 1, 0, INT32_MAX - 1) + 1);
    }
    return added;
}

void knit_gd_set(knit_gd_pen *pen, const char *key, const char *value_format, ...)
{
    knit_gd *gd = pen->gd;
    knit_gd_property *property = knit_gd_find(pen->section, "%s%s", pen->prefix, key);
    if (!property && pen->section && (property = KNIT_GD_NEW(gd, knit_gd_property, 1))) {
        *property = (knit_gd_property){.lead = pen->section->document->newline,
                                       .key = knit_gd_format(gd, "%s%s", pen->prefix, key),
                                       .equals = " = ",
                                       .section = pen->section};
        insert(property, pen->previous ? pen->previous : pen->section->last);
    }
    if (property) {
        va_list arguments;
        va_start(arguments, value_format);
        property->value = knit_gd_format_list(gd, value_format, arguments);
        va_end(arguments);
        pen->previous = property;
    }
}

bool knit_gd_unset(const knit_gd_pen *pen, const char *key)
{
    knit_gd_property *property = knit_gd_find(pen->section, "%s%s", pen->prefix, key);
    if (property) {
        property->value = NULL;
    }
    return property != NULL;
}
