#include "shader.h"

#include "noise.h"

#include <math.h>

point scaled(point p, double times)
{
    return (point){p.x * times, p.y * times};
}

point from_to(point from, point to)
{
    return (point){to.x - from.x, to.y - from.y};
}

point part_way(point from, point to, double share)
{
    return (point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y;
}

double norm(point p)
{
    return sqrt(dot(p, p));
}

double distance_to_segment(point p, point from, point to)
{
    point way = from_to(from, to);
    double share = fmin(fmax(dot(from_to(from, p), way) / dot(way, way), 0), 1);
    return norm(from_to(part_way(from, to, share), p));
}

double smooth_noise(int seed, point p, double step)
{
    int column = (int)floor(p.x / step);
    int row = (int)floor(p.y / step);
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int x = column + corner % 2;
        int y = row + corner / 2;
        double across = 1 - fabs(p.x / step - x);
        double down = 1 - fabs(p.y / step - y);
        sum += across * across * (3 - 2 * across) * down * down * (3 - 2 * down) *
               (roll(seed, x, y, 201) - 100);
    }
    return sum / 100;
}

bool on_speck(int seed, point p, int step, double radius)
{
    int column = (int)floor(p.x / step);
    int row = (int)floor(p.y / step);
    point speck = {column * step + 1.5 + roll(seed, column, row, step - 2),
                   row * step + 1.5 + roll(seed + 1, row, column, step - 2)};
    return norm(from_to(speck, p)) < radius;
}

color mixed(color first, color second, int percent)
{
    color share = (color)percent;
    color mix = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        mix |= ((first >> shift & 255) * (100 - share) + (second >> shift & 255) * share) / 100
               << shift;
    }
    return mix;
}

bool has_place(int mask, int place, int places)
{
    return mask >> wrap(place, places) & 1;
}

void shade_tile(canvas tile, shader *shade, int mask, int look)
{
    for (int y = 0; y < tile.height; y++) {
        for (int x = 0; x < tile.width; x++) {
            point p = {x + 0.5 - tile.width / 2.0, y + 0.5 - tile.height / 2.0};
            paint(tile, x, y, shade(p, mask, look));
        }
    }
}

canvas shaped_tile_at(canvas sheet, tile_shape shape, int column, int row)
{
    return part_of(sheet, column * shape.width, row * shape.height, shape.width, shape.height);
}

static bool is_lowest_turn(int mask, int places)
{
    for (int turn = 1; turn < places; turn++) {
        if (((mask << turn | mask >> (places - turn)) & ((1 << places) - 1)) < mask) {
            return false;
        }
    }
    return true;
}

int draw_turning_set(canvas sheet, tile_shape shape, int row, shader *shade, int look)
{
    int column = 0;
    for (int mask = 0; mask < 1 << shape.places; mask++) {
        if (is_lowest_turn(mask, shape.places)) {
            shade_tile(shaped_tile_at(sheet, shape, column++, row), shade, mask, look);
        }
    }
    return column;
}
