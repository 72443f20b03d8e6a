/* Small things that both examples use: typed bitmaps, leafy crowns and boulders. */
#ifndef ART_SPRITE_H
#define ART_SPRITE_H

#include "palette.h"

/* In `rows`, 0-4 are the tones of the first ramp, a-e of the second, A-E of the third and v-z of
 * the fourth. A dot is clear, and a newline ends each row. */
typedef struct sprite {
    const char *rows;
    const ramp *ramps[4];
} sprite;

void draw_sprite(canvas target, int left, int top, sprite picture);
/* Also rings the sprite, one pixel out, in the darkest tone of whatever it touches. */
void draw_outlined(canvas target, int left, int top, sprite picture);

/* Both are centred on (x, y), and reach `radius` pixels from it. */
void draw_crown(canvas target, int x, int y, int radius, const ramp *colors);
void draw_boulder(canvas target, int x, int y, int radius, const ramp *colors);

#endif
