/* Prints the same things as XML or as JSON. */
#ifndef KNIT_FORMATS_TILED_PRINTER_H
#define KNIT_FORMATS_TILED_PRINTER_H

#include "formats/tiled/document.h"

/* An element or an object, while its attributes are printed. */
typedef struct knit_printer {
    knit_output *output;
    bool json, started;
} knit_printer;

knit_printer knit_begin_node(knit_output *output, bool json, int depth, const char *tag);
void knit_put_key(knit_printer *p, const char *key);
void knit_put_text(knit_printer *p, const char *key, const char *text);
void knit_put_number(knit_printer *p, const char *key, double number);
void knit_put_flag(knit_printer *p, const char *key, bool set);
void knit_put_color(knit_printer *p, const char *key, const char *prefix, uint32_t rgb);
void knit_end_leaf(const knit_printer *p);
void knit_end_parent(const knit_printer *p, int depth, const char *tag);
/* In XML, the items of a list without a `wrapper` are the element's own. */
void knit_begin_list(knit_printer *p, const char *key, int depth, const char *wrapper);
void knit_begin_entry(const knit_printer *p, size_t index);
void knit_end_list(const knit_printer *p, int depth, const char *wrapper);
/* Ends the attributes, and copies all that an old node has but for `ours`: " name type ". */
void knit_keep_node(knit_printer *p, const knit_node *old, int depth, const char *ours);

#endif
