#include "art/cubes.h"

#include <string.h>

enum { CORNERS = 8, EDGES = 12, FACES = 6 };

static const double hub_radius = 0.1875;
static const double arm_radius = 0.125;

typedef struct point {
    double at[3];
} point;

/* Newton's method from above, for a value in (0, 1]. It needs no maths library, and so gives the
 * same bits everywhere. */
static double nth_root(double value, int degree)
{
    for (double root = 1;;) {
        double power = 1;
        for (int i = 1; i < degree; i++) {
            power *= root;
        }
        double next = ((degree - 1) * root + value / power) / degree;
        if (next >= root) {
            return root;
        }
        root = next;
    }
}

double knit_linear_light(uint8_t channel)
{
    double value = channel / 255.0;
    if (value <= 0.04045) {
        return value / 12.92;
    }
    double base = (value + 0.055) / 1.055;
    return base * base * nth_root(base * base, 5); /* to the power 2.4 */
}

static void add_triangle(knit_cube_mesh *mesh, point a, point b, point c, uint8_t color)
{
    knit_triangle *triangle = &mesh->triangles[mesh->count++];
    triangle->color = color;
    memcpy(triangle->corners[0], a.at, sizeof a.at);
    memcpy(triangle->corners[1], b.at, sizeof b.at);
    memcpy(triangle->corners[2], c.at, sizeof c.at);
    double length_squared = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        triangle->normal[i] =
            (b.at[j] - a.at[j]) * (c.at[k] - a.at[k]) - (b.at[k] - a.at[k]) * (c.at[j] - a.at[j]);
        length_squared += triangle->normal[i] * triangle->normal[i];
    }
    double length = nth_root(length_squared, 2);
    for (int i = 0; i < 3; i++) {
        triangle->normal[i] /= length;
    }
}

/* Face 2 * axis is at the low end of that axis, and the next at the high end. Its corners go round
 * in the order that makes its normal point out of the cube; `step` may run on past 3. */
static int face_corner(int face, int step)
{
    int axis = face / 2;
    int high = face % 2;
    int turn = high ? step % 4 : 3 - step % 4;
    return high << axis | (turn == 1 || turn == 2) << (axis + 1) % 3 |
           (turn >= 2) << (axis + 2) % 3;
}

static point corner_point(int corner, double radius)
{
    point result;
    for (int axis = 0; axis < 3; axis++) {
        result.at[axis] = corner >> axis & 1 ? radius : -radius;
    }
    return result;
}

static point midpoint(point a, point b)
{
    return (point){{(a.at[0] + b.at[0]) / 2, (a.at[1] + b.at[1]) / 2, (a.at[2] + b.at[2]) / 2}};
}

/* The surface crosses the edges that have a solid and an empty end. No crossing is numbered 0. */
static int crossing(int solid, int empty)
{
    return solid * CORNERS + empty;
}

/* Cuts off each run of solid corners round each face. The cuts depend on that face alone, so the
 * cube beyond it makes the same ones. */
static void link_crossings(const uint8_t colors[CORNERS], int next[CORNERS * CORNERS])
{
    for (int face = 0; face < FACES; face++) {
        for (int before = 0; before < 4; before++) {
            int last = before;
            while (!colors[face_corner(face, before)] && colors[face_corner(face, last + 1)]) {
                last++;
            }
            if (last > before) {
                next[crossing(face_corner(face, before + 1), face_corner(face, before))] =
                    crossing(face_corner(face, last), face_corner(face, last + 1));
            }
        }
    }
}

/* A fan from the centroid favours no vertex, which keeps the mesh symmetric. */
static void add_loop(knit_cube_mesh *mesh, const point *points, const uint8_t *colors, int count)
{
    point centroid = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < count; i++) {
            centroid.at[axis] += points[i].at[axis];
        }
        centroid.at[axis] /= count;
    }
    for (int i = 0; i < count; i++) {
        int j = (i + 1) % count;
        if (colors[i] == colors[j]) {
            add_triangle(mesh, centroid, points[i], points[j], colors[i]);
        } else {
            point border = midpoint(points[i], points[j]);
            add_triangle(mesh, centroid, points[i], border, colors[i]);
            add_triangle(mesh, centroid, border, points[j], colors[j]);
        }
    }
}

void knit_corner_mesh(const uint8_t colors[8], knit_cube_mesh *mesh)
{
    int next[CORNERS * CORNERS] = {0};
    link_crossings(colors, next);
    mesh->count = 0;
    for (int start = 0; start < CORNERS * CORNERS; start++) {
        point points[EDGES];
        uint8_t point_colors[EDGES];
        int count = 0;
        for (int at = start; next[at]; count++) {
            int solid = at / CORNERS;
            points[count] = midpoint(corner_point(solid, 0.5), corner_point(at % CORNERS, 0.5));
            point_colors[count] = colors[solid];
            int following = next[at];
            next[at] = 0;
            at = following;
        }
        if (count > 0) {
            add_loop(mesh, points, point_colors, count);
        }
    }
}

/* A square about a face's axis, at a distance from the centre of the cube. */
static void make_square(int face, double radius, double distance, point square[4])
{
    for (int i = 0; i < 4; i++) {
        square[i] = corner_point(face_corner(face, i), radius);
        square[i].at[face / 2] = face % 2 ? distance : -distance;
    }
}

static void join_squares(knit_cube_mesh *mesh, const point from[4], const point to[4],
                         uint8_t color)
{
    for (int i = 0; i < 4; i++) {
        int j = (i + 1) % 4;
        add_triangle(mesh, from[i], from[j], to[j], color);
        add_triangle(mesh, from[i], to[j], to[i], color);
    }
}

void knit_pipe_mesh(const uint8_t colors[8], bool lone_hub, knit_cube_mesh *mesh)
{
    const uint8_t arms[FACES] = {colors[3], colors[4], colors[1], colors[6], colors[7], colors[0]};
    uint8_t hub = 0;
    for (int face = 0; face < FACES; face++) {
        if (arms[face] && (!hub || arms[face] < hub)) {
            hub = arms[face];
        }
    }
    if (!hub && lone_hub) {
        hub = 1;
    }
    mesh->count = 0;
    for (int face = 0; hub && face < FACES; face++) {
        point side[4];
        make_square(face, hub_radius, hub_radius, side);
        if (arms[face]) {
            point base[4];
            point tip[4];
            make_square(face, arm_radius, hub_radius, base);
            make_square(face, arm_radius, 0.5, tip);
            join_squares(mesh, side, base, hub);
            join_squares(mesh, base, tip, arms[face]);
        } else {
            add_triangle(mesh, side[0], side[1], side[2], hub);
            add_triangle(mesh, side[0], side[2], side[3], hub);
        }
    }
}
