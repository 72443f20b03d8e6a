#ifndef KNIT_FORMATS_LDTK_LDTK_H
#define KNIT_FORMATS_LDTK_LDTK_H

#include "formats/editors/editor.h"

extern const knit_editor knit_ldtk_editor;

#endif
