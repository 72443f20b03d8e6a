#include "formats/tiled/printer.h"

#include <string.h>

knit_printer knit_begin_node(knit_output *output, bool json, int depth, const char *tag)
{
    knit_print(output, "\n%*s%s%s", depth, "", json ? "{" : "<", json ? "" : tag);
    return (knit_printer){output, json, false};
}

static void separate(knit_printer *p)
{
    knit_print(p->output, "%s", !p->json ? " " : p->started ? ", " : "");
    p->started = true;
}

void knit_put_key(knit_printer *p, const char *key)
{
    separate(p);
    knit_print(p->output, p->json ? "\"%s\": " : "%s=", key);
}

void knit_put_text(knit_printer *p, const char *key, const char *text)
{
    knit_put_key(p, key);
    knit_print_text(p->output, p->json, text);
}

void knit_put_number(knit_printer *p, const char *key, double number)
{
    knit_put_key(p, key);
    knit_print(p->output, p->json ? "%.10g" : "\"%.10g\"", number);
}

void knit_put_flag(knit_printer *p, const char *key, bool set)
{
    knit_put_key(p, key);
    knit_print(p->output, "%s", p->json ? (set ? "true" : "false") : (set ? "\"1\"" : "\"0\""));
}

void knit_put_color(knit_printer *p, const char *key, const char *prefix, uint32_t rgb)
{
    knit_put_key(p, key);
    knit_print(p->output, "\"%s%06x\"", prefix, rgb);
}

void knit_end_leaf(const knit_printer *p)
{
    knit_print(p->output, "%s", p->json ? "}" : "/>");
}

void knit_end_parent(const knit_printer *p, int depth, const char *tag)
{
    if (p->json) {
        knit_print(p->output, "}");
    } else {
        knit_print(p->output, "\n%*s</%s>", depth, "", tag);
    }
}

void knit_begin_list(knit_printer *p, const char *key, int depth, const char *wrapper)
{
    if (p->json) {
        knit_print(p->output, ",\n%*s\"%s\": [", depth, "", key);
    } else if (wrapper) {
        knit_print(p->output, "\n%*s<%s>", depth, "", wrapper);
    }
}

void knit_begin_entry(const knit_printer *p, size_t index)
{
    knit_print(p->output, "%s", p->json && index > 0 ? "," : "");
}

void knit_end_list(const knit_printer *p, int depth, const char *wrapper)
{
    if (p->json) {
        knit_print(p->output, "]");
    } else if (wrapper) {
        knit_end_parent(p, depth, wrapper);
    }
}

/* Copies an old node's attributes, or its elements, but for those in `ours`: " name type ". */
static void keep(knit_printer *p, const knit_node *old, bool elements, int depth, const char *ours)
{
    for (const knit_node *child = old ? old->first : NULL; child; child = child->next) {
        char word[32] = "";
        knit_append(word, sizeof word, " %s ", child->name);
        if (strstr(ours, word) || elements != (!p->json && !child->value)) {
            continue;
        }
        if (elements) {
            knit_print(p->output, "\n%*s", depth, "");
        } else {
            separate(p);
        }
        knit_print_span(p->output, old->document, child->whole);
    }
}

void knit_keep_node(knit_printer *p, const knit_node *old, int depth, const char *ours)
{
    keep(p, old, false, depth, ours);
    knit_print(p->output, "%s", p->json ? "" : ">");
    keep(p, old, true, depth, ours);
}
