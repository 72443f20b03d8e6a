/* What the commands that draw a new sheet share. */
#ifndef TILEKNIT_CLI_CONVERT_H
#define TILEKNIT_CLI_CONVERT_H

#include "cli.h"

extern const option extrude_option;

/* Reads those two options and --extrude. */
bool parse_gaps(const arguments *given, const option *margin, const option *spacing,
                tkn_new_sheet *sheet);

#endif
