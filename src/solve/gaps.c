/* Finds the cells that get a substitute tile. */
#include "solve/matcher.h"

typedef struct gap_search {
    const knit_pass *pass;
    tkn_gap_visitor *visit;
    void *user;
} gap_search;

static void find_gaps(void *user, const knit_run *run)
{
    const gap_search *search = user;
    for (size_t i = 0; i < run->count; i++) {
        size_t entry = knit_run_entry(run, i);
        uint16_t slot = search->pass->slots[entry];
        const knit_compiled_set *set = knit_set_of_entry(search->pass, entry);
        if (slot != KNIT_NO_SLOT && set->notes[slot].gap) {
            search->visit(search->user, &set->id, knit_run_code(search->pass, run, i),
                          (tkn_point){run->at.x + (int32_t)i, run->at.y, run->at.z});
        }
    }
}

void knit_find_gaps(const knit_job *job, tkn_gap_visitor *visit, void *user)
{
    if (visit && job->pass->has_gaps) {
        knit_match(job, job->cells, find_gaps, &(gap_search){job->pass, visit, user});
    }
}

tkn_status tkn_find_gaps(const tkn_rules *rules, const tkn_request *request, tkn_gap_visitor *visit,
                         void *user, tkn_error *error)
{
    knit_job job;
    if (!knit_prepare_job(&job, rules, request, NULL, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_find_gaps(&job, visit, user);
    return TKN_OK;
}
