/* A request that has been checked. */
#ifndef KNIT_SOLVE_JOB_H
#define KNIT_SOLVE_JOB_H

#include "solve/kernels.h"
#include "solve/source.h"
#include "tileknit/inspect.h"

typedef struct knit_job {
    const tkn_rules *rules;
    const knit_pass *pass;
    const knit_kernels *kernels;
    tkn_request request; /* with defaults filled in */
    /* The layer's own plane, then any others that its patterns read. */
    knit_source sources[KNIT_MAX_PATTERN_PLANES];
    const tkn_mesh *mesh;
    tkn_box extent; /* the tiles that the map has */
    tkn_box cells;  /* the part of the window that is among them */
    uint32_t seed_hash;
    uint32_t plain_seed;        /* for LDtk's dice */
    const tkn_context *context; /* or NULL */
    uint64_t switched_off[TKN_MAX_SWITCHES / 64];
} knit_job;

/* Every failure is TKN_ERROR_ARGUMENT. `window`, if not NULL, replaces the request's. */
bool knit_prepare_job(knit_job *job, const tkn_rules *rules, const tkn_request *request,
                      const tkn_box *window, tkn_error *error);

/* Its first half, which opens the layer's own plane and leaves the window alone. */
bool knit_begin_job(knit_job *job, const tkn_rules *rules, const tkn_request *request,
                    tkn_error *error);

void knit_seed_job(knit_job *job, uint64_t seed);

/* contexts.c. A job must be seeded after it is given contexts, which must have been checked. */
bool knit_check_contexts(const tkn_rules *rules, const tkn_context *contexts, size_t count,
                         tkn_error *error);
void knit_give_contexts(knit_job *job, const tkn_context *contexts, size_t count);
/* With a NULL `name`, whether the rules have the layer. */
bool knit_has_switch(const tkn_rules *rules, const char *layer, const char *name);
/* Whole copies; NULL if memory runs out. */
tkn_context *knit_copy_contexts(knit_arena *arena, const tkn_context *contexts, size_t count);

/* Whether a box, with `room` to spare, ends within 32 bits. */
bool knit_check_box(const char *what, tkn_box box, int64_t room, tkn_error *error);
/* Each side that is given, and the usual one for the rest. */
tkn_outside knit_outside_or(const tkn_outside *given, const tkn_outside *usual);

static inline knit_area knit_area_with(knit_area area, knit_margin margin)
{
    return (knit_area){area.x - margin.left,
                       area.y - margin.top,
                       area.width + margin.left + margin.right,
                       area.height + margin.top + margin.bottom,
                       area.z,
                       area.depth};
}

/* The values that some tiles read, once those are derived. */
knit_area knit_area_read(const knit_pass *pass, tkn_box tiles);
/* The tiles that can change with some painted values. */
knit_area knit_area_touched(const knit_pass *pass, knit_area values);
/* As much of an area as 32 bits hold. */
tkn_box knit_box_of_area(knit_area area);

/* Looks up fetched values of either size. */
void knit_classify(const knit_job *job, const knit_source *source, const void *values,
                   knit_terrain_table table, size_t first, size_t count, uint8_t *classes);

/* Where tiles are written. */
typedef struct knit_tile_target {
    tkn_tile *tiles;
    tkn_point first; /* the cell of the first */
    size_t stride;   /* tiles from one row to the next */
    size_t rows;     /* of a slice */
} knit_tile_target;

/* solve.c. The cells must be on the map. Polygons of another shape are left as they are. */
void knit_solve_tiles(const knit_job *job, tkn_box cells, const knit_tile_target *target);

/* explain.c and gaps.c, for the job's cells. */
tkn_status knit_explain_job(const knit_job *job, tkn_explanation *explanation,
                            tkn_verdict_visitor *visit, void *user, tkn_error *error);
void knit_find_gaps(const knit_job *job, tkn_gap_visitor *visit, void *user);

/* It counts every sprite, and keeps those that fit. */
typedef struct knit_sprite_list {
    tkn_sprite *sprites;
    size_t capacity, count;
} knit_sprite_list;

/* sprites.c. The first adds to a list in drawing order, and may write anywhere in its room.
 * The second orders a list that fits, after several such additions. */
void knit_list_sprites(const knit_job *job, tkn_box cells, knit_sprite_list *list);
void knit_order_sprites(const knit_sprite_list *list);

#endif
