/* Reading JSON that people write: comments and trailing commas are allowed, and every complaint
 * says where in the file it applies. */
#ifndef KNIT_FORMATS_IO_JSON_H
#define KNIT_FORMATS_IO_JSON_H

#include "base/arena.h"
#include "base/error.h"

#include <json-c/json_object.h>

/* Of XML too. In JSON each of Tiled's groups takes two levels. */
enum { KNIT_MAX_NESTING = 160 };

/* Release the root with json_object_put. */
bool knit_json_read(const char *path, json_object **root, tkn_error *error);

/* What json-c alone makes of a text, within our limits. Unless it is `strict`, `size` counts the
 * NUL at its end. `offset` is how far it got. */
bool knit_json_parse(const char *text, size_t size, bool strict, int depth, json_object **root,
                     size_t *offset, tkn_error *error);

/* A value and the way to it. A node must not outlive its parent. */
typedef struct knit_json {
    json_object *value; /* NULL for null, and for a key that is not there */
    const struct knit_json *parent;
    const char *key; /* NULL in an array */
    size_t index;
    tkn_error *error;
} knit_json;

knit_json knit_json_key(const knit_json *object, const char *key);
knit_json knit_json_item(const knit_json *array, size_t index);
/* Steps through an object's members in the file's order; `cursor` starts as NULL. */
bool knit_json_next_member(const knit_json *object, const void **cursor, knit_json *member);
bool knit_json_has(const knit_json *object, const char *key);
/* Items or members; 0 for anything else. */
size_t knit_json_length(const knit_json *node);
bool knit_json_is(const knit_json *node, json_type type);

/* Puts the node's place in front of the error's message. */
void knit_json_place_error(const knit_json *node);
#define KNIT_JSON_FAIL(node, ...)                                                              \
    (knit_set_error((node)->error, TKN_ERROR_INPUT, __VA_ARGS__), knit_json_place_error(node), \
     false)

/* Fails with "expected <what>, not <the value>", or says that the key is missing. */
void knit_json_set_expected(const knit_json *node, const char *what);
#define KNIT_JSON_EXPECTED(node, what) (knit_json_set_expected(node, what), false)

/* An object with none but these keys; the list ends with NULL. */
bool knit_json_object(const knit_json *node, const char *const *keys);

/* Each of these leaves its result alone when the node has no value. */
bool knit_json_integer(const knit_json *node, int32_t low, int32_t high, int32_t *result);
bool knit_json_number(const knit_json *node, double low, double high, double *result);
bool knit_json_boolean(const knit_json *node, bool *result);
/* The text lives as long as the root. It is never empty and holds no control characters. */
bool knit_json_string(const knit_json *node, const char **result);
/* The index of the word, in a list that ends with NULL; entries "" are skipped. */
bool knit_json_choice(const knit_json *node, const char *const *words, int32_t *result);
bool knit_json_pair(const knit_json *node, const char *what, int32_t low, int32_t high,
                    int32_t *first, int32_t *second);

/* The same for one key of an object. */
bool knit_read_integer(const knit_json *object, const char *key, int32_t low, int32_t high,
                       int32_t *result);
bool knit_read_boolean(const knit_json *object, const char *key, bool *result);
bool knit_read_number(const knit_json *object, const char *key, double low, double high,
                      double *result);

/* The same checks as knit_json_string, for a member's key. */
bool knit_json_key_is_text(const knit_json *member);

#endif
