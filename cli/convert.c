#include "cli.h"

static const option *const main_options[] = {
    &output_option, &into_option,  &format_option, &set_option,
    &strict_option, &quiet_option, &help_option,   NULL};

const command convert_command = {
    .name = "convert",
    .usage = "RULES -o OUT [OPTIONS]",
    .summary = "Carry rules from one editor to another",
    .about = "Writes rules as an editor's tileset, and says what that cannot express.\n",
    .examples = "  tileknit convert terrain.tres -o terrain.tsx\n",
    .groups = {{"Options", main_options}, {"For a bare PNG sheet", sheet_options}},
    .run = write_rules,
};
