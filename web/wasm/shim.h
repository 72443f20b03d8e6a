/* The core as JavaScript calls it. Arguments are numbers and flat arrays, and answers are flat
 * arrays or JSON in one buffer, so the other side knows the layout of no struct. */
#ifndef TILEKNIT_SHIM_H
#define TILEKNIT_SHIM_H

#include "tileknit/tileknit.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) js_##name
#else
#define EXPORT(name) js_##name /* for the linter */
#endif

/* Every call that fails fills this in, and JavaScript throws it. */
extern tkn_error failure;

/* Each answer starts empty. Gives NULL, with the failure set, if there is no room. */
void *answer(size_t count, size_t size);
/* Keeps only the start of it. */
void shorten_answer(size_t count, size_t size);
/* Adds to the answer, which may move. */
void *extend_answer(size_t size);

/* JSON. `key` is NULL in a list, and commas look after themselves. */
void begin(const char *key, char bracket);
void end(char bracket);
void put_number(const char *key, double number);
void put_flag(const char *key, bool flag);
void put_text(const char *key, const char *text); /* nothing for NULL */
void put_box(const char *key, tkn_box box);
void put_point(const char *key, tkn_point at);

/* x, y, z, width, height and depth; NULL is no box. */
tkn_box box_of(const int32_t *numbers);
void answer_box(tkn_box box);
/* A mode and a terrain for the top, right, bottom, left, above and below; NULL is the default. */
tkn_outside outside_of(const int32_t *numbers);
/* For each, its box, the address of its values and their size. The caller frees them. */
tkn_plane *planes_of(const int32_t *numbers, size_t count);

/* rules.c */
size_t tiles_in(const tkn_rules *rules, tkn_box window);
void put_sprites(const tkn_sprite *sprites, size_t count);

/* Zeroed. NULL sets the failure. */
void *allocate(size_t count, size_t size);

#endif
