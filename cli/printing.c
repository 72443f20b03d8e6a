#include "cli.h"

#include <json-c/json_object.h>
#include <stdio.h>
#include <string.h>

enum { PICTURE_WIDTH = 14 };

/* Prints one row with its marks spread out, and moves on to the next. */
static void print_row(const char **picture, bool padded)
{
    int width = 0;
    for (; **picture && **picture != '\n'; ++*picture) {
        bool starts = ((unsigned char)**picture & 0xC0) != 0x80;
        printf("%s%c", starts && width > 0 ? " " : "", **picture);
        width += starts ? 1 + (width > 0) : 0;
    }
    *picture += **picture == '\n';
    printf("%*s", padded && width < PICTURE_WIDTH ? PICTURE_WIDTH - width : 0, "");
}

void print_pictures(const char *first_title, const char *first, const char *second_title,
                    const char *second)
{
    second = second ? second : "";
    if (*first) {
        printf("    %-*s%s\n", *second ? PICTURE_WIDTH : 0, first_title,
               *second ? second_title : "");
    }
    while (*first) {
        printf("    ");
        print_row(&first, *second != '\0');
        print_row(&second, false);
        printf("\n");
    }
}

static const char *layer_name(const tkn_description *description, const tkn_set_id *set)
{
    const char *name = description->layers[set->layer].name;
    return name ? name : "tiles";
}

void print_set(const tkn_description *description, const tkn_set_id *set)
{
    printf("layers[%u].sets[%u] (%s in layer %s)", set->layer, set->set, set->name,
           layer_name(description, set));
}

void add_json_text(json_object *object, const char *key, const char *text)
{
    json_object_object_add(object, key, text ? json_object_new_string(text) : NULL);
}

json_object *json_of_set(const tkn_description *description, const tkn_set_id *set)
{
    json_object *object = json_object_new_object();
    add_json_text(object, "layer", layer_name(description, set));
    json_object_object_add(object, "index", json_object_new_int64(set->set));
    add_json_text(object, "name", set->name);
    add_json_text(object, "family", tkn_family_name(set->family));
    return object;
}

json_object *json_of_neighbourhood(const tkn_neighborhood *neighbourhood)
{
    if (!neighbourhood->words[0]) {
        return NULL;
    }
    json_object *object = json_object_new_object();
    json_object *rows = json_object_new_array();
    for (const char *row = neighbourhood->picture; *row; row += *row == '\n') {
        size_t length = strcspn(row, "\n");
        json_object_array_add(rows, json_object_new_string_len(row, (int)length));
        row += length;
    }
    json_object_object_add(
        object, "mask", neighbourhood->mask < 0 ? NULL : json_object_new_int(neighbourhood->mask));
    json_object_object_add(object, "picture", rows);
    add_json_text(object, "words", neighbourhood->words);
    return object;
}

json_object *json_of_rule(const tkn_rule_id *rule)
{
    if (rule->number == 0) {
        return NULL;
    }
    json_object *object = json_object_new_object();
    add_json_text(object, "zone", rule->zone);
    json_object_object_add(object, "number", json_object_new_int64(rule->number));
    add_json_text(object, "name", rule->name);
    add_json_text(object, "words", rule->words);
    return object;
}

void print_json(json_object *root)
{
    const char *text = json_object_to_json_string_ext(
        root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    printf("%s\n", text ? text : "null");
    json_object_put(root);
}
