/* Rounded rock under turf. The faces are cut up, and each vertex is then moved. On a module's
 * border the move depends only on the four voxels there, so neighbours cannot part. */
#include "cube_faces.h"
#include "noise.h"
#include "palette.h"

#include <math.h>

static const double level_cuts[] = {0, 0.24, 0.5};
static const double upright_cuts[] = {0, 0.2, 0.27, 0.5};

/* Eases from 0 to 1 between -reach and reach, and is level at both. */
static double ease(double at, double reach)
{
    double t = fmin(fmax(at / reach, -1), 1);
    return 0.5 + t * (3 - t * t) / 4;
}

/* How solid one level of four voxels is. */
static double level_density(int level, vertex at)
{
    double east = ease(at.x, 0.5);
    double south = ease(at.y, 0.5);
    return ((level & 1) * (1 - east) + (level >> 1 & 1) * east) * (1 - south) +
           ((level >> 2 & 1) * (1 - east) + (level >> 3 & 1) * east) * south;
}

static double density(int mask, vertex at, double reach)
{
    double up = ease(at.z, reach);
    return level_density(mask, at) * (1 - up) + level_density(mask >> 4, at) * up;
}

static double slope(int mask, vertex at, double reach, vertex step)
{
    vertex ahead = {at.x + step.x, at.y + step.y, at.z + step.z};
    vertex behind = {at.x - step.x, at.y - step.y, at.z - step.z};
    return density(mask, ahead, reach) - density(mask, behind, reach);
}

/* Nothing on a border, so that a vertex stays there. */
static vertex inward(int mask, vertex at, double reach)
{
    const double step = 1.0 / 64;
    return (vertex){fabs(at.x) < 0.5 ? 32 * slope(mask, at, reach, (vertex){step, 0, 0}) : 0,
                    fabs(at.y) < 0.5 ? 32 * slope(mask, at, reach, (vertex){0, step, 0}) : 0,
                    fabs(at.z) < 0.5 ? 32 * slope(mask, at, reach, (vertex){0, 0, step}) : 0};
}

/* How far a wall swells at each height: turf overhangs, and rock is pinched between voxels. */
static double swelling(double z, double exposure)
{
    if (exposure > 0.2 && z < 0 && z > -0.5) {
        return z > -0.25 ? 0.07 : -0.03;
    }
    return fabs(exposure) < 0.2 && z == 0 ? -0.06 : 0;
}

static vertex sculpted(int mask, vertex start)
{
    double exposure = level_density(mask, start) - level_density(mask >> 4, start);
    double reach = exposure < 0 ? 0.5 : 0.14; /* undersides are rounder than tops */
    vertex at = start;
    vertex way = {0};
    double steepness = 1;
    for (int i = 0; i < 6; i++) {
        way = inward(mask, at, reach);
        steepness = way.x * way.x + way.y * way.y + way.z * way.z + 1;
        double times = (0.5 - density(mask, at, reach)) / steepness;
        at = (vertex){at.x + way.x * times, at.y + way.y * times, at.z + way.z * times};
    }
    double swell = swelling(start.z, exposure);
    if (fabs(start.x) < 0.5 && fabs(start.y) < 0.5 && fabs(start.z) < 0.5) {
        int place = (int)(start.x * 10) * 20 + (int)(start.y * 10);
        swell += (roll(mask, place, (int)(start.z * 40), 9) - 4) * 0.014;
    }
    swell /= sqrt(steepness);
    return (vertex){at.x - way.x * swell, at.y - way.y * swell, at.z};
}

static color cliff_color(quarter_face face, int band)
{
    if (face.axis == UPWARD) {
        return face.corner < UPWARD ? tone(&grass, LIGHT) : tone(&crag, LIGHT);
    }
    if (is_brink(face) && band < 2) {
        return band == 0 ? tone(&grass, MID) : tone(&crag, MID);
    }
    return tone(&crag, face.corner < UPWARD ? BRIGHT : LIGHT);
}

static void build_cliff(model *target, quarter_face face)
{
    const double *cuts = face.axis == UPWARD ? level_cuts : upright_cuts;
    int bands = face.axis == UPWARD ? COUNT(level_cuts) - 1 : COUNT(upright_cuts) - 1;
    for (int band = 0; band < bands; band++) {
        for (int strip = 0; strip < COUNT(level_cuts) - 1; strip++) {
            vertex corners[4];
            for (int i = 0; i < 4; i++) {
                double u = level_cuts[strip + (i == 1 || i == 2)];
                corners[i] = sculpted(face.mask, on_face(face, u, cuts[band + i / 2], 0));
            }
            add_face_quad(target, face, corners, cliff_color(face, band));
        }
    }
}

void add_cliffs(model_kit *kit)
{
    add_corner_modules(kit, "cliff", build_cliff);
}
