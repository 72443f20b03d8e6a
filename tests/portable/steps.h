/* Each step does one kind of work with the core, and gives a hash of all that came of it. */
#ifndef TILEKNIT_TESTS_STEPS_H
#define TILEKNIT_TESTS_STEPS_H

#include "scenes.h"

/* Steps only read this, so threads can share it. */
typedef struct subject {
    tkn_description description;
    tkn_rules *rules;
    mesh_generator *generate;
    tkn_mesh *mesh;
    tkn_plane plane;
    tkn_map *map; /* small, and with terrain of its own */
    tkn_jobs jobs;
    const tkn_layout *layout;
    tkn_world_theme theme;
} subject;

typedef digest step(const subject *s);

subject open_scene(const scene *which, tkn_jobs jobs);
void close_scene(subject *s);

/* For a scene. */
step hash_tiles, hash_far, hash_grid, hash_packed, hash_edits, hash_saved, hash_quads,
    hash_collision;
/* For a `layout`. */
step hash_layout;
/* For `rules` and a `theme`. */
step hash_world, hash_packed_theme;

#endif
