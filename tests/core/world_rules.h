/* What docs/worlds.md promises of a world, checked on its public data alone. */
#ifndef TILEKNIT_TESTS_WORLD_RULES_H
#define TILEKNIT_TESTS_WORLD_RULES_H

#include "support.h"

/* Over many worlds, to show that the checks had something to check. */
typedef struct world_census {
    size_t worlds, rivers, bridges, askew_bridges, ports, sea_links, loops, large_doodads;
} world_census;

/* Runs every stage, and fails the test naming the seed, the size and the rule. */
void assert_world_keeps_rules(tkn_world *empty, world_census *census);

#endif
