#include "commands.h"

const command *const commands[] = {
    &tile_command,    &retile_command,  &convert_command,  &check_command,
    &explain_command, &layouts_command, &template_command, &pack_command,
    &synth_command,   &world_command,   &edit_command,
};
const size_t command_count = COUNT(commands);
