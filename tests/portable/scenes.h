/* The rules whose results are pinned. A release holds their hashes, so add to them but change
 * none. */
#ifndef TILEKNIT_TESTS_SCENES_H
#define TILEKNIT_TESTS_SCENES_H

#include "digest.h"

enum { SAND = 1, GRASS, ROCK, MOSS, PAINTED_TERRAINS = MOSS, RAMP, LEDGE, SHADE };

typedef tkn_mesh *mesh_generator(const tkn_mesh_options *options, tkn_error *error);

typedef struct scene {
    const char *name;
    tkn_description description; /* describe adds what all have in common */
    mesh_generator *generate;
    bool large; /* enough to be split over jobs */
} scene;

extern const scene scenes[];
extern const size_t scene_count;

tkn_description describe(const scene *which);

extern const tkn_description world_rules;
extern const tkn_world_theme world_theme;

#endif
