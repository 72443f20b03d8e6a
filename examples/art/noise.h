/* Randomness that depends only on its arguments, and textures that join from tile to tile. */
#ifndef ART_NOISE_H
#define ART_NOISE_H

/* A number from 0 to count - 1. */
int roll(int seed, int x, int y, int count);

/* The remainder that is never negative. */
int wrap(int value, int period);

/* Smooth noise from -amplitude to amplitude, with bumps `step` pixels apart. The seed changes only
 * the inside of the tile: all tiles agree along their borders, so any two can be neighbours. */
int tile_noise(int seed, int x, int y, int step, int amplitude);

/* A pixel of a pattern of rounded stones, which likewise agrees along the borders. */
typedef struct cobble {
    int stone; /* tells one stone from another */
    int light; /* 1 on a stone's upper left rim, -1 on its lower right rim, else 0 */
    int crack; /* 1 in the gap between stones */
} cobble;

cobble cobble_at(int seed, int x, int y);

#endif
