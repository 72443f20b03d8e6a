/* A living map beside plain arrays that are edited in the obvious way and solved afresh. */
#ifndef TILEKNIT_TESTS_MODEL_MAP_H
#define TILEKNIT_TESTS_MODEL_MAP_H

#include "worlds.h"

enum { MOST_LAYERS = 10, MOST_STEPS = 400, MOST_STORED = 8 };
#define NOT_PINNED UINT32_MAX

/* A plane's terrain or a layer's pins, then what a layer shows. */
typedef struct field {
    tkn_sites sites;
    tkn_box box;  /* all that the model holds */
    tkn_box home; /* that less any repeats, where it wraps */
    uint32_t *values;
} field;

typedef struct change {
    field *in;
    tkn_point at;
    uint32_t before, after;
} change;

typedef struct step {
    change *changes;
    size_t count;
} step;

typedef struct model {
    const world *world;
    tkn_map *map;
    tkn_map_options options;
    tkn_box cells;
    bool endless, wraps;
    tkn_terrain_id backgrounds[2];
    size_t layer_count;
    field terrain[2], pins[MOST_LAYERS], shown[MOST_LAYERS];
    step steps[MOST_STEPS];
    size_t done, step_count;
    struct {
        tkn_point key;
        uint8_t *bytes;
        size_t size;
        step contents;
    } stored[MOST_STORED];
    size_t stored_count;
} model;

typedef enum { ENDLESS, BOUNDED, WRAPPING, STREAMED, MAP_KIND_COUNT } map_kind;

model *new_model(const world *w, map_kind kind, tkn_allocator allocator);
void free_model(model *m);

/* Makes one random call, and the same change to the model if that succeeds. Either way, checks the
 * map's terrain and tiles against the model's, and its report against what changed in those. */
tkn_status take_random_step(model *m);

/* Checks another map with the same rules. */
void assert_map_equals_model(const model *m, const tkn_map *map);

#endif
