#include "model.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

model *add_model(model_kit *kit, const char *name, int number)
{
    assert(kit->count < MAX_MODELS);
    model *added = &kit->models[kit->count++];
    snprintf(added->name, sizeof added->name, "%s%.0d", name, number);
    return added;
}

/* On a coarse grid, the borders of turned modules meet exactly. */
static float snapped(double value)
{
    return (float)lround(value * 256) / 256;
}

static uint8_t index_of(model *target, vertex at)
{
    const float wanted[3] = {snapped(at.x), snapped(at.z), snapped(at.y)};
    for (int i = 0; i < target->vertex_count; i++) {
        const float *known = target->vertices[i];
        if (known[0] == wanted[0] && known[1] == wanted[1] && known[2] == wanted[2]) {
            return (uint8_t)i;
        }
    }
    assert(target->vertex_count < MAX_VERTICES);
    for (int axis = 0; axis < 3; axis++) {
        target->vertices[target->vertex_count][axis] = wanted[axis];
    }
    return (uint8_t)target->vertex_count++;
}

void add_triangle(model *target, vertex a, vertex b, vertex c, color ink)
{
    assert(target->triangle_count < MAX_TRIANGLES);
    uint8_t *corners = target->triangles[target->triangle_count];
    corners[0] = index_of(target, a);
    corners[1] = index_of(target, c);
    corners[2] = index_of(target, b);
    if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
        target->colors[target->triangle_count++] = ink;
    }
}

void add_quad(model *target, const vertex corners[4], color ink)
{
    add_triangle(target, corners[0], corners[1], corners[2], ink);
    add_triangle(target, corners[0], corners[2], corners[3], ink);
}

void add_box(model *target, vertex from, vertex to, color ink)
{
    static const int faces[6][4] = {{4, 5, 7, 6}, {0, 2, 3, 1}, {6, 7, 3, 2},
                                    {0, 1, 5, 4}, {7, 5, 1, 3}, {0, 4, 6, 2}};
    for (int face = 0; face < COUNT(faces); face++) {
        vertex corners[4];
        for (int i = 0; i < 4; i++) {
            int corner = faces[face][i];
            corners[i] = (vertex){corner & 1 ? fmax(from.x, to.x) : fmin(from.x, to.x),
                                  corner & 2 ? fmax(from.y, to.y) : fmin(from.y, to.y),
                                  corner & 4 ? fmax(from.z, to.z) : fmin(from.z, to.z)};
        }
        add_quad(target, corners, ink);
    }
}

static vertex on_ring(vertex middle, int step, double radius, double rise)
{
    static const double sines[8] = {0.38, 0.92, 0.92, 0.38, -0.38, -0.92, -0.92, -0.38};
    return (vertex){middle.x + radius * sines[(step + 2) % 8], middle.y + radius * sines[step % 8],
                    middle.z + rise};
}

void add_band(model *target, vertex foot, double height, double lower_radius, double upper_radius,
              color ink)
{
    for (int step = 0; step < 8; step++) {
        const vertex corners[4] = {on_ring(foot, step, lower_radius, 0),
                                   on_ring(foot, step + 1, lower_radius, 0),
                                   on_ring(foot, step + 1, upper_radius, height),
                                   on_ring(foot, step, upper_radius, height)};
        add_quad(target, corners, ink);
    }
}
