/* Someone who walks on the merged outlines. A real game might hand those to a physics engine. */
#ifndef DIGGER_PLAYER_H
#define DIGGER_PLAYER_H

#include <tileknit/tileknit.h>

enum { PLAYER_RADIUS = 6, PLAYER_HEIGHT = 24, STEPS_A_SECOND = 120 };

typedef struct player {
    tkn_xy feet; /* pixels */
    double fall; /* pixels a step, downwards */
    bool standing;
    int way; /* -1 to walk left, and 1 right */
    bool jumping, dropping;
} player;

/* Moves on by some steps, which should take no more than a twentieth of a second. */
bool move_player(player *who, int steps, tkn_merger *merger, const tkn_map *map, tkn_error *error);

#endif
