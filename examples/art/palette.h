/* Every colour, as ramps from dark to light. Shadows lean to violet and highlights to yellow. */
#ifndef ART_PALETTE_H
#define ART_PALETTE_H

#include "canvas.h"

enum { OUTLINE, DARK, MID, LIGHT, BRIGHT, TONE_COUNT };

typedef struct ramp {
    color tones[TONE_COUNT];
} ramp;

/* Light comes from the upper left everywhere. */
#define SHADOW 0xb0142850U
#define FAINT_SHADOW 0xd8142850U
#define FOAM 0xf4fcf4U

extern const ramp ocean, lagoon, sand, grass, meadow, highland, crag, scree, track;
extern const ramp leaves, spring_leaves, autumn_leaves, needles, wheat, wood, plaster;
extern const ramp red_paint, blue_paint, paving, petals;
extern const ramp dirt, mud, stone, copper, gold, ruby, sapphire, jungle, cactus, sky, cloud;
extern const ramp dirt_wall, plank_wall, amethyst, dune;

/* Levels past either end give the colour at that end. */
color tone(const ramp *colors, int level);
/* Lets what is beneath show through, from 0 for not at all to 255 for entirely. */
color faded(color solid, int transparency);

#endif
