/* Explanations and gaps, from the jobs that a map solves with. */
#include "map/map.h"

static bool narrow_job(const tkn_map *map, uint32_t tile_layer, tkn_box window, knit_job *job,
                       tkn_error *error)
{
    if (!knit_check_tile_layer(map, tile_layer, error) ||
        !knit_check_box("window", window, 0, error)) {
        return false;
    }
    *job = map->jobs[tile_layer][KNIT_NOW];
    job->cells = knit_box_overlap(window, job->extent);
    return true;
}

tkn_status tkn_map_explain(const tkn_map *map, uint32_t tile_layer, tkn_point at,
                           tkn_explanation *explanation, tkn_verdict_visitor *visit, void *user,
                           tkn_error *error)
{
    knit_job job;
    return narrow_job(map, tile_layer, knit_point_box(at), &job, error)
               ? knit_explain_job(&job, explanation, visit, user, error)
               : TKN_ERROR_ARGUMENT;
}

tkn_status tkn_map_find_gaps(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                             tkn_gap_visitor *visit, void *user, tkn_error *error)
{
    knit_job job;
    if (!narrow_job(map, tile_layer, knit_box_of(window), &job, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_find_gaps(&job, visit, user);
    return TKN_OK;
}
