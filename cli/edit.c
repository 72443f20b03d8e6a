#include "edit/server.h"

#include <stdio.h>

const option port_option = {"port", 0, "N", "listen on this port; 0 for any that is free"};
const option no_open_option = {"no-open", 0, NULL, "print the address, and start no browser"};

static int run(const arguments *given)
{
#ifdef TILEKNIT_EDITOR_LACKS
    (void)given;
    fprintf(stderr,
            "tileknit: this was built without the editor, for want of " TILEKNIT_EDITOR_LACKS
            "; install that, or run scripts/setup editor, and build it again\n");
    return EXIT_BAD_INPUT;
#else
    return run_editor(given);
#endif
}

static const option *const main_options[] = {
    &rules_option, &plane_option,   &port_option,  &no_open_option,
    &seed_option,  &outside_option, &sites_option, &coordinates_option,
    &mesh_option,  &help_option,    NULL};

const command edit_command = {
    .name = "edit",
    .usage = "[MAP] [--rules RULES] [--port N] [--no-open] [OPTIONS]",
    .summary = "Paint maps and set up sheets in a browser",
    .about = "Opens the editor, and serves it to this machine alone until Ctrl-C. With no\n"
             "arguments it opens an example.\n\n"
             "  MAP    as for `tileknit tile`, or a .knitmap; it need not exist yet\n"
             "  RULES  as for `tileknit tile`, or a .theme.json to make worlds with\n",
    .examples = "  tileknit edit\n"
                "  tileknit edit island.txt --rules island.knit.json\n"
                "  tileknit edit cave.txt --rules rock.png --no-open --port 8000\n",
    .groups = {{"Options", main_options},
               {"For a bare PNG sheet", sheet_options},
               {"For an editor's files", editor_options}},
    .run = run,
};
