#include "grid/mesh/relax.h"

enum { ROUNDS = 32 };

/* The share of each quad's pull that a vertex follows in a round. Up to six quads pull at once,
 * and from a third upwards they would swing it ever further. */
#define STEP 0.25

/* Adds the moves that would take a quad's corners to those of the unit square that fits it best. */
static void pull_to_square(const double *points, const int32_t *quad, double *pulls)
{
    double x[4];
    double y[4];
    for (int i = 0; i < 4; i++) {
        x[i] = points[2 * quad[i]];
        y[i] = points[2 * quad[i] + 1];
    }
    double centre_x = (x[0] + x[1] + x[2] + x[3]) / 4;
    double centre_y = (y[0] + y[1] + y[2] + y[3]) / 4;
    /* From the centre to each corner, turned back to the first and averaged. */
    double arm_x = ((x[0] - x[2]) + (y[1] - y[3])) / 4;
    double arm_y = ((y[0] - y[2]) - (x[1] - x[3])) / 4;
    /* One step of Heron's method brings its length near enough to half a diagonal. */
    double scale = 1 / (0.5 + arm_x * arm_x + arm_y * arm_y);
    arm_x *= scale;
    arm_y *= scale;
    const double arms[4][2] = {{arm_x, arm_y}, {-arm_y, arm_x}, {-arm_x, -arm_y}, {arm_y, -arm_x}};
    for (int i = 0; i < 4; i++) {
        pulls[2 * quad[i]] += centre_x + arms[i][0] - x[i];
        pulls[2 * quad[i] + 1] += centre_y + arms[i][1] - y[i];
    }
}

bool knit_relax_quads(knit_draft *draft, knit_arena *arena)
{
    size_t count = 2 * (size_t)draft->vertex_count;
    double *pulls = KNIT_NEW(arena, double, count);
    if (!pulls) {
        return false;
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int32_t face = 0; face < draft->face_count; face++) {
            pull_to_square(draft->points, draft->corners + 4 * face, pulls);
        }
        for (size_t i = 0; i < count; i++) {
            draft->points[i] += STEP * pulls[i];
            pulls[i] = 0;
        }
    }
    return true;
}
