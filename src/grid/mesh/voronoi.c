/* Voronoi cells round evenly spread sites. Each site finds its own Delaunay triangles, by tests
 * that are exact and never tie, so that all of them agree and three cells meet at every vertex. */
#include "grid/mesh/generate.h"

#include "grid/mesh/sites.h"

/* In the mesh's units: measured, to give one site to each unit of area. */
#define PLOT_WIDTH 0.558
/* How far a vertex is moved from its triangle's circumcentre to its centroid. This opens out the
 * sides that would be too short to see. */
#define EASING 0.2

/* All in plots. */
enum {
    REACH = 4,       /* across the largest circle that can be empty of sites */
    CELL_MARGIN = 7, /* of cells round the rectangle */
    BARE_MARGIN = 6, /* beyond that, of plots that only shape those cells */
    MARGIN = CELL_MARGIN + BARE_MARGIN,
    MAX_NEARBY = (2 * REACH + 1) * (2 * REACH + 1)
};

/* As seen from the site whose cell is being made. */
typedef struct nearby_site {
    int64_t x, y, distance_squared;
    int32_t plot;
} nearby_site;

typedef struct diagram {
    knit_sites sites;
    knit_draft *draft;
    int32_t *cell_ends; /* of each plot: where its cell's corners end, or 0 if it has none yet */
    int32_t *leading_plots; /* of each corner: the site that follows the cell's own round it */
} diagram;

static int64_t cross(const nearby_site *a, const nearby_site *b)
{
    return a->x * b->y - a->y * b->x;
}

/* Whether `d` is in the circle through the site of `plot`, `b` and `c`, which run clockwise. */
static bool in_circle(int32_t plot, const nearby_site *b, const nearby_site *c,
                      const nearby_site *d)
{
    int64_t b_weight = cross(c, d);
    int64_t c_weight = cross(d, b);
    int64_t d_weight = cross(b, c);
    int64_t outside = b->distance_squared * b_weight + c->distance_squared * c_weight +
                      d->distance_squared * d_weight;
    if (outside != 0) {
        return outside < 0;
    }
    /* All four are on the circle: answer as if the first in reading order were just outside. */
    const int32_t plots[] = {plot, b->plot, c->plot, d->plot};
    const int64_t weights[] = {-(b_weight + c_weight + d_weight), b_weight, c_weight, d_weight};
    int first = 0;
    for (int i = 1; i < 4; i++) {
        first = plots[i] < plots[first] ? i : first;
    }
    return weights[first] < 0;
}

/* Gives their number, with the nearest first. */
static int gather_nearby(const knit_sites *sites, int32_t plot, nearby_site *nearby)
{
    /* The square of two and a half diagonals. */
    const int64_t furthest = 25 * KNIT_PLOT_SIZE * KNIT_PLOT_SIZE / 2;
    knit_plot own = sites->plots[plot];
    int count = 0;
    for (int32_t down = -REACH; down <= REACH; down++) {
        for (int32_t across = -REACH; across <= REACH; across++) {
            int32_t other = plot + down * sites->columns + across;
            int64_t x = across * KNIT_PLOT_SIZE + sites->plots[other].x - own.x;
            int64_t y = down * KNIT_PLOT_SIZE + sites->plots[other].y - own.y;
            nearby[count] = (nearby_site){x, y, x * x + y * y, other};
            count += sites->plots[other].taken & (other != plot) & (x * x + y * y <= furthest);
        }
    }
    int nearest = 0;
    for (int i = 1; i < count; i++) {
        nearest = nearby[i].distance_squared < nearby[nearest].distance_squared ? i : nearest;
    }
    nearby_site first = nearby[0];
    nearby[0] = nearby[nearest];
    nearby[nearest] = first;
    return count;
}

/* The third site of the triangle that lies clockwise from a neighbour. */
static const nearby_site *next_neighbour(int32_t plot, const nearby_site *nearby, int count,
                                         const nearby_site *from)
{
    const nearby_site *best = nearby;
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (cross(from, &nearby[i]) > 0 && (!found || in_circle(plot, from, best, &nearby[i]))) {
            best = &nearby[i];
            found = true;
        }
    }
    return best;
}

/* The vertex that a finished cell has for its triangle with `leading`; negative if unfinished. */
static int32_t find_vertex(const diagram *voronoi, int32_t plot, int32_t leading)
{
    int32_t corner = voronoi->cell_ends[plot] - 1;
    while (corner >= 0 && voronoi->leading_plots[corner] != leading) {
        corner--;
    }
    return corner >= 0 ? voronoi->draft->corners[corner] : -1;
}

static double place_vertex(int32_t plots, int32_t site, double circumcentre, int64_t corner_sum)
{
    double offset = (1 - EASING) * circumcentre + EASING * ((double)corner_sum / 3);
    return ((plots - MARGIN) * KNIT_PLOT_SIZE + site + offset) * (PLOT_WIDTH / KNIT_PLOT_SIZE);
}

static int32_t vertex_of(diagram *voronoi, int32_t plot, const nearby_site *b, const nearby_site *c)
{
    int32_t vertex = find_vertex(voronoi, b->plot, c->plot);
    vertex = vertex >= 0 ? vertex : find_vertex(voronoi, c->plot, plot);
    if (vertex >= 0) {
        return vertex;
    }
    double divisor = (double)(2 * cross(b, c));
    double x = (double)(c->y * b->distance_squared - b->y * c->distance_squared) / divisor;
    double y = (double)(b->x * c->distance_squared - c->x * b->distance_squared) / divisor;
    const knit_sites *sites = &voronoi->sites;
    knit_plot own = sites->plots[plot];
    return knit_draft_vertex(voronoi->draft,
                             place_vertex(plot % sites->columns, own.x, x, b->x + c->x),
                             place_vertex(plot / sites->columns, own.y, y, b->y + c->y));
}

static void add_cell(diagram *voronoi, int32_t plot)
{
    knit_draft *draft = voronoi->draft;
    nearby_site nearby[MAX_NEARBY];
    int count = gather_nearby(&voronoi->sites, plot, nearby);
    /* The nearest site is always a neighbour. */
    const nearby_site *from = nearby;
    do {
        const nearby_site *to = next_neighbour(plot, nearby, count, from);
        draft->corners[draft->corner_count] = vertex_of(voronoi, plot, from, to);
        voronoi->leading_plots[draft->corner_count++] = from->plot;
        draft->corner_counts[draft->face_count]++;
        from = to;
    } while (from != nearby);
    draft->face_count++;
    voronoi->cell_ends[plot] = draft->corner_count;
}

static bool draw_voronoi(const tkn_mesh_options *options, knit_arena *arena, knit_draft *draft)
{
    diagram voronoi = {.draft = draft,
                       .sites = {.columns = (int32_t)(options->width / PLOT_WIDTH) + 1 + 2 * MARGIN,
                                 .rows = (int32_t)(options->height / PLOT_WIDTH) + 1 + 2 * MARGIN}};
    knit_sites *sites = &voronoi.sites;
    size_t plots = (size_t)sites->columns * (size_t)sites->rows;
    sites->plots = KNIT_NEW(arena, knit_plot, plots);
    voronoi.cell_ends = KNIT_NEW(arena, int32_t, plots);
    if (!sites->plots || !voronoi.cell_ends) {
        return false;
    }
    size_t count = (size_t)knit_scatter_sites(sites, knit_mesh_seed(options));
    /* By Euler's formula, there are fewer than two triangles for each site. */
    size_t triangles = 2 * count;
    draft->points = KNIT_NEW(arena, double, 2 * triangles);
    draft->corner_counts = KNIT_NEW(arena, int32_t, count);
    draft->corners = KNIT_NEW(arena, int32_t, 3 * triangles);
    voronoi.leading_plots = KNIT_NEW(arena, int32_t, 3 * triangles);
    if (!draft->points || !draft->corner_counts || !draft->corners || !voronoi.leading_plots) {
        return false;
    }
    for (int32_t row = BARE_MARGIN; row < sites->rows - BARE_MARGIN; row++) {
        for (int32_t column = BARE_MARGIN; column < sites->columns - BARE_MARGIN; column++) {
            if (sites->plots[row * sites->columns + column].taken) {
                add_cell(&voronoi, row * sites->columns + column);
            }
        }
    }
    return true;
}

tkn_mesh *tkn_mesh_voronoi(const tkn_mesh_options *options, tkn_error *error)
{
    return knit_mesh_generate(options, draw_voronoi, error);
}
