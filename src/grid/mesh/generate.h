/* What the generators share: each draws a pattern with room to spare, which is then trimmed. */
#ifndef KNIT_GRID_MESH_GENERATE_H
#define KNIT_GRID_MESH_GENERATE_H

#include "base/arena.h"
#include "base/hash.h"
#include "tileknit/mesh.h"

/* tkn_mesh_arrays, while they are being filled. The generator allocates them. */
typedef struct knit_draft {
    double *points;
    int32_t *corner_counts, *corners;
    int32_t vertex_count, face_count, corner_count;
} knit_draft;

static inline int32_t knit_draft_vertex(knit_draft *draft, double x, double y)
{
    draft->points[2 * draft->vertex_count] = x;
    draft->points[2 * draft->vertex_count + 1] = y;
    return draft->vertex_count++;
}

static inline uint32_t knit_mesh_seed(const tkn_mesh_options *options)
{
    return knit_hash(knit_hash(KNIT_HASH_STEP, (uint32_t)options->seed),
                     (uint32_t)(options->seed >> 32));
}

/* Draws a manifold mesh that reaches a few cells beyond the rectangle. False when memory
 * runs out. */
typedef bool knit_mesh_pattern(const tkn_mesh_options *options, knit_arena *arena,
                               knit_draft *draft);

tkn_mesh *knit_mesh_generate(const tkn_mesh_options *options, knit_mesh_pattern *pattern,
                             tkn_error *error);

#endif
