/* The editor's server. The page holds the document, and each call brings all that it needs: JSON,
 * a zero byte, and then any files that the JSON points into. Replies have the same form. */
#ifndef TILEKNIT_EDIT_SERVER_H
#define TILEKNIT_EDIT_SERVER_H

#include "../cli.h"
#include "tileknit/editing.h"

#include <json-c/json_object.h>

extern const option port_option, no_open_option;

/* start.c */
int run_editor(const arguments *given);

/* The page's files and the example's, which the build writes as C. */
typedef struct built_file {
    const char *name;
    const char *bytes;
    size_t size;
} built_file;

extern const built_file page_files[], example_files[]; /* each ends with no name */

/* What the editor was opened on. Paths are absolute, and lists are JSON arrays of them. */
typedef struct project {
    json_object *folders; /* all within them may be read and written */
    json_object *named;   /* so may the files on the command line, wherever their links lead */
    json_object *linked;  /* and the files that those led to at the start may be read */
    bool starting;
    bool example; /* its first folder is made when something is first written */

    json_object *start; /* the reply to the page's first call */
    const char *rules;
    tkn_ruleset_options reading; /* of those rules alone */
} project;

typedef struct call {
    project *project;
    json_object *asked;
    const char *files;
    size_t files_size;

    json_object *reply;
    FILE *reply_files;
    json_object *messages; /* warnings */
    json_object *watched;  /* the signature of each file that was read */
    json_object *written;  /* a key for each file that was written */

    tkn_file_access access;
    tkn_reporter reporter;
    tkn_error error;
} call;

/* http.c: prints the address, and serves until it is interrupted. */
bool serve(project *opened, int32_t port, bool open_browser, tkn_error *error);

/* calls.c. Gives NULL if the body is not a call, and otherwise a reply for the caller to free. */
char *answer_call(project *opened, const char *name, const char *body, size_t size,
                  size_t *reply_size);
bool refuse(tkn_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* NULL unless it is text. */
const char *text_of(const json_object *value);
json_object *member(const json_object *object, const char *key);
/* Each of these gives what it added. `key` is NULL for a list. */
json_object *add(json_object *to, const char *key, json_object *value);
json_object *add_list(json_object *to, const char *key);
json_object *add_object(json_object *to, const char *key);
void add_number(json_object *to, const char *key, int64_t number);
void add_bytes(call *c, json_object *to, const char *key, const void *bytes, size_t size);

/* folders.c: every file that is read or written passes through these. */
void guard_files(call *c);
/* The file that came with the call under this path, if there is one. */
const char *sent_file(const call *c, const char *path, size_t *size);
/* The caller frees it. */
char *read_whole(call *c, const char *path, size_t *size);
/* What a file's contents come to, as text; NULL if it cannot be read. */
json_object *stamp_of(const project *opened, const char *path);
/* A cheaper sign that it may have changed. */
json_object *signature_of(const project *opened, const char *path);
/* With links in its folders followed. NULL if that folder does not exist. */
json_object *absolute_path(const char *path, bool folder_only);

/* loading.c */
tkn_ruleset *load_rules(call *c);
/* From the call's `paths`. Free the inputs either way. */
bool load_planes(call *c, inputs *loaded);
bool call_rules(call *c);
bool call_map(call *c);

/* sets.c: which cells of the sheets each set draws for what. */
json_object *json_of_sets(const tkn_description *description);

#endif
