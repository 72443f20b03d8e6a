#include "formats/ldtk/project.h"
bool knit_write_ldtk(knit_writer *writer, const char *path)
{
    return KNIT_BAD_INPUT(writer->error, "%s", path);
}
