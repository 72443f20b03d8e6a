/* The first two steps, classify and key, for a pass whose neighbourhood fits a table. */
#ifndef KNIT_SOLVE_STENCIL_MATCHER_H
#define KNIT_SOLVE_STENCIL_MATCHER_H

#include "solve/kernels.h"
#include "solve/source.h"

enum { KNIT_MAX_RUN = 1024 };

/* A matcher hands over runs of at most KNIT_MAX_RUN cells, in no promised order. */
typedef void knit_run_visitor(void *user, const knit_run *run);

/* The terrain that the cells of a window read. */
knit_area knit_stencil_area(const knit_pass *pass, tkn_rect window);

void knit_match_stencil(const knit_pass *pass, const knit_kernels *kernels,
                        const knit_source *source, tkn_rect window, knit_run_visitor *visit,
                        void *user);

#endif
