/* Pixels to draw on, and saving them as PNG. */
#ifndef ART_CANVAS_H
#define ART_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { TILE = 16, HALF_TILE = TILE / 2 };

/* 0xTTRRGGBB. T is transparency rather than opacity, so that a solid colour is six digits. */
typedef uint32_t color;
#define CLEAR 0xff000000U

/* An image or a part of one. Drawing outside it does nothing. */
typedef struct canvas {
    color *pixels;
    int width, height, stride;
} canvas;

/* A clear image, whose pixels the caller frees. They are NULL if memory ran out. */
canvas new_canvas(int width, int height);
bool save_png(canvas image, const char *path);

canvas part_of(canvas whole, int x, int y, int width, int height);
canvas tiles_at(canvas sheet, int column, int row, int columns, int rows);
canvas tile_at(canvas sheet, int column, int row);

void erase(canvas target);
void paint(canvas target, int x, int y, color ink);
void paint_box(canvas target, int x, int y, int width, int height, color ink);
/* Centred on the top left corner of the pixel (x, y). */
void paint_oval(canvas target, int x, int y, int radius_x, int radius_y, color ink);

#endif
