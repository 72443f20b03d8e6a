/* What the overview, the man page and the shell completions are all written from. */
#ifndef TILEKNIT_COMMANDS_H
#define TILEKNIT_COMMANDS_H

#include "cli.h"

#define TAGLINE "you paint terrain, it chooses the tiles"
#define EXIT_STATUSES "0 done, 1 bad input or a failed check, 2 wrong usage"

extern const command *const commands[];
extern const size_t command_count;

#endif
