#include "solve/bands.h"

#include "base/rect.h"

/* A smaller band would take less time than waking a thread does. */
enum { LEAST_BAND_CELLS = 1 << 15 };

typedef struct banding {
    tkn_box box;
    size_t count;
    knit_band_task *task;
    void *user;
} banding;

/* The outermost axis that is long enough, so that a band's tiles lie together. */
static int32_t *axis_to_split(tkn_box *box, int32_t **start)
{
    int64_t enough =
        knit_min(KNIT_MAX_BANDS, knit_max(box->width, knit_max(box->height, box->depth)));
    *start = box->depth >= enough ? &box->z : box->height >= enough ? &box->y : &box->x;
    return box->depth >= enough ? &box->depth : box->height >= enough ? &box->height : &box->width;
}

size_t knit_count_bands(const tkn_jobs *jobs, tkn_box box)
{
    if (!jobs->run) {
        return 1;
    }
    double bands = (double)box.width * box.height * box.depth / LEAST_BAND_CELLS;
    int32_t *start = NULL;
    int64_t most = knit_min(KNIT_MAX_BANDS, *axis_to_split(&box, &start));
    return (size_t)(bands < 1 ? 1 : bands < (double)most ? (int64_t)bands : most);
}

static void run_band(void *context, size_t index)
{
    const banding *b = context;
    tkn_box band = b->box;
    int32_t *start = NULL;
    int32_t *length = axis_to_split(&band, &start);
    int64_t from = *length * (int64_t)index / (int64_t)b->count;
    int64_t to = *length * (int64_t)(index + 1) / (int64_t)b->count;
    *start = (int32_t)(*start + from);
    *length = (int32_t)(to - from);
    b->task(b->user, band, index);
}

void knit_run_bands(const tkn_jobs *jobs, tkn_box box, knit_band_task *task, void *user)
{
    size_t count = knit_count_bands(jobs, box);
    if (count == 1) {
        task(user, box, 0);
    } else {
        jobs->run(jobs->user, run_band, &(banding){box, count, task, user}, count);
    }
}
