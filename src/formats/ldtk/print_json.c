/* Prints an edited tree so that a diff shows the edits alone. What is unchanged is copied from the
 * file's text, and what is new is laid out as LDtk would, with the file's indents and line ends. */
#include "formats/ldtk/project.h"

#include "formats/io/decimals.h"

#include <stdlib.h>
#include <string.h>

enum { NUMBERS_IN_A_LINE = 35, LONGEST_INLINE_LIST = 81, MOST_INLINE_MEMBERS = 6 };

typedef struct span {
    const char *start;
    size_t length;
} span;

typedef struct printing {
    knit_output *output;
    const char *text;
    const char *copied;  /* the text before this has been dealt with */
    const char *newline; /* empty in a minified file */
    span step;           /* of one indent */
    span margin;         /* of the line where the new value starts */
} printing;

static const char printed_mark;

json_object *knit_ldtk_printed_list(const char *lines)
{
    json_object *list = json_object_new_string(lines);
    if (list) {
        json_object_set_userdata(list, (void *)&printed_mark, NULL);
    }
    return list;
}

/* For punctuation and numbers, in which spaces do not matter. */
static void put(const printing *p, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        const char *space = *p->newline ? NULL : memchr(text, ' ', (size_t)(end - text));
        knit_write(p->output, text, (size_t)((space ? space : end) - text));
        text = space ? space + 1 : end;
    }
}

static void break_line(const printing *p, int depth)
{
    knit_print(p->output, "%s", p->newline);
    knit_write(p->output, p->margin.start, *p->newline ? p->margin.length : 0);
    for (int i = 0; *p->newline && i < depth; i++) {
        knit_write(p->output, p->step.start, p->step.length);
    }
}

static void print_lines(const printing *p, const char *lines, int depth)
{
    bool several = *lines && strchr(lines, '\n')[1];
    put(p, "[", 1);
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
        put(p, ",", line > lines);
        if (several) {
            break_line(p, depth + 1);
        }
        put(p, line, strcspn(line, "\n"));
    }
    if (several) {
        break_line(p, depth);
    }
    put(p, "]", 1);
}

static void print_key(const printing *p, const char *key)
{
    knit_print_json_string(p->output, key);
    put(p, ": ", 2);
}

/* The parser limits how deep a file nests. */
// NOLINTBEGIN(misc-no-recursion)

static void print_new(const printing *p, json_object *value, int depth);

static void print_new_list(const printing *p, json_object *list, int depth)
{
    size_t count = json_object_array_length(list);
    bool of_objects =
        count > 0 && json_object_is_type(json_object_array_get_idx(list, 0), json_type_object);
    bool broken = of_objects || count > LONGEST_INLINE_LIST;
    put(p, "[", 1);
    for (size_t i = 0; i < count; i++) {
        put(p, ",", i > 0);
        if (broken && (of_objects || i % NUMBERS_IN_A_LINE == 0)) {
            break_line(p, depth + 1);
        }
        print_new(p, json_object_array_get_idx(list, i), depth + 1);
    }
    if (broken) {
        break_line(p, depth);
    }
    put(p, "]", 1);
}

static void print_new_object(const printing *p, json_object *object, int depth)
{
    knit_json node = {.value = object};
    knit_json member;
    bool broken = knit_json_length(&node) > MOST_INLINE_MEMBERS;
    for (const void *cursor = NULL; knit_json_next_member(&node, &cursor, &member);) {
        broken |= knit_json_length(&member) > 0;
    }
    put(p, "{", 1);
    size_t count = 0;
    for (const void *cursor = NULL; knit_json_next_member(&node, &cursor, &member);) {
        put(p, ",", count++ > 0);
        put(p, " ", !broken);
        if (broken) {
            break_line(p, depth + 1);
        }
        print_key(p, member.key);
        print_new(p, member.value, depth + 1);
    }
    if (broken) {
        break_line(p, depth);
    }
    put(p, " ", !broken);
    put(p, "}", 1);
}

static void print_new(const printing *p, json_object *value, int depth)
{
    if (json_object_is_type(value, json_type_array)) {
        print_new_list(p, value, depth);
    } else if (json_object_is_type(value, json_type_object)) {
        print_new_object(p, value, depth);
    } else if (json_object_get_userdata(value) == &printed_mark) {
        print_lines(p, json_object_get_string(value), depth);
    } else if (json_object_is_type(value, json_type_string)) {
        knit_print_json_string(p->output, json_object_get_string(value));
    } else if (json_object_is_type(value, json_type_double)) {
        knit_print(p->output, "%s", knit_spell_decimal(json_object_get_double(value)).text);
    } else if (json_object_is_type(value, json_type_int)) {
        knit_print(p->output, "%lld", (long long)json_object_get_int64(value));
    } else {
        knit_print(p->output, "%s",
                   !value                           ? "null"
                   : json_object_get_boolean(value) ? "true"
                                                    : "false");
    }
}

/* The text has parsed, so commas and colons are no more than blanks. */
static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\v\f,:");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\r\n");
        } else if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/") + 2;
        } else {
            return at;
        }
    }
}

static const char *skip_value(const char *at)
{
    for (int depth = 0; *at;) {
        char first = *at++;
        if (first == '"' || first == '\'') {
            while (*at && *at != first) {
                at += at[0] == '\\' && at[1] ? 2 : 1;
            }
            at += *at != '\0';
        } else if (strchr("[]{}", first)) {
            depth += first == '[' || first == '{' ? 1 : -1;
        } else {
            at += strcspn(at, " \t\r\n\v\f,]}/");
        }
        if (depth <= 0) {
            break;
        }
        at = skip_blanks(at);
    }
    return at;
}

/* Copies the text up to a place where something new goes. */
static void copy_up_to(printing *p, const char *at)
{
    knit_write(p->output, p->copied, (size_t)(at - p->copied));
    p->copied = at;
    while (*p->newline && at > p->text && at[-1] != '\n') {
        at--;
    }
    p->margin = (span){at, strspn(at, " \t")};
}

static const char *print_edits(printing *p, json_object *value, json_object *as_read,
                               const char *at);

/* Members are changed or added, never removed. */
static void edit_object(printing *p, json_object *object, json_object *as_read, const char *at)
{
    knit_json member;
    at++;
    for (const void *cursor = NULL;
         knit_json_next_member(&(knit_json){.value = as_read}, &cursor, &member);) {
        at = skip_blanks(skip_value(skip_blanks(at)));
        at = print_edits(p, json_object_object_get(object, member.key), member.value, at);
    }
    for (const void *cursor = NULL;
         knit_json_next_member(&(knit_json){.value = object}, &cursor, &member);) {
        if (!json_object_object_get_ex(as_read, member.key, NULL)) {
            copy_up_to(p, at);
            put(p, ",", 1);
            break_line(p, 0);
            print_key(p, member.key);
            print_new(p, member.value, 0);
        }
    }
}

/* Items that have an id are the same item if that is; others go by their place. */
static bool is_same_item(json_object *a, json_object *b)
{
    return json_object_equal(json_object_object_get(a, "uid"), json_object_object_get(b, "uid")) &&
           json_object_equal(json_object_object_get(a, "iid"), json_object_object_get(b, "iid"));
}

static bool keeps_every_item(json_object *list, json_object *as_read)
{
    size_t count = json_object_array_length(as_read);
    size_t found = 0;
    for (size_t i = 0; found < count && i < json_object_array_length(list); i++) {
        found += is_same_item(json_object_array_get_idx(list, i),
                              json_object_array_get_idx(as_read, found));
    }
    return count > 0 && found == count &&
           (count == json_object_array_length(list) ||
            json_object_is_type(json_object_array_get_idx(as_read, 0), json_type_object));
}

static void edit_list(printing *p, json_object *list, json_object *as_read, const char *at)
{
    size_t count = json_object_array_length(as_read);
    size_t found = 0;
    at++;
    for (size_t i = 0; i < json_object_array_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        if (found < count && is_same_item(item, json_object_array_get_idx(as_read, found))) {
            at = print_edits(p, item, json_object_array_get_idx(as_read, found++), skip_blanks(at));
        } else if (found == 0) {
            copy_up_to(p, at = skip_blanks(at));
            print_new(p, item, 0);
            put(p, ",", 1);
            break_line(p, 0);
        } else {
            copy_up_to(p, at);
            put(p, ",", 1);
            break_line(p, 0);
            print_new(p, item, 0);
        }
    }
}

/* `at` is where `as_read` starts in the text. Gives where it ends. */
static const char *print_edits(printing *p, json_object *value, json_object *as_read,
                               const char *at)
{
    const char *end = skip_value(at);
    json_type type = json_object_get_type(as_read);
    if (json_object_equal(value, as_read)) {
        return end;
    }
    if (type == json_type_object && json_object_is_type(value, type) &&
        json_object_object_length(as_read) > 0) {
        edit_object(p, value, as_read, at);
    } else if (type == json_type_array && json_object_is_type(value, type) &&
               keeps_every_item(value, as_read)) {
        edit_list(p, value, as_read, at);
    } else {
        copy_up_to(p, at);
        print_new(p, value, 0);
        p->copied = end;
    }
    return end;
}

// NOLINTEND(misc-no-recursion)

void knit_ldtk_print_json(knit_output *output, json_object *value, json_object *as_read,
                          const char *text)
{
    printing p = {output, text, text, "\n", {"\t", 1}, {"", 0}};
    if (!as_read) {
        print_new(&p, value, 0);
        break_line(&p, 0);
        return;
    }
    const char *start = skip_blanks(text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
    const char *second_line = strchr(start, '\n');
    if (!second_line || !*skip_blanks(second_line)) {
        p.newline = "";
    } else {
        p.newline = second_line[-1] == '\r' ? "\r\n" : "\n";
        p.step = (span){second_line + 1, strspn(second_line + 1, " \t")};
    }
    print_edits(&p, value, as_read, start);
    knit_write(output, p.copied, strlen(p.copied));
}
