#include "manual.h"

#include <string.h>

static value_kind kind_of_value(const option *which)
{
    static const char *const file_words[] = {"FILE", "OUT", "RULES", "MAP", "SHEET", "PNG", "OBJ"};
    if (!which->value) {
        return VALUE_NONE;
    }
    if (which == &layout_option || strcmp(which->value, "LAYOUT") == 0) {
        return VALUE_LAYOUT;
    }
    for (size_t i = 0; i < COUNT(file_words); i++) {
        if (strstr(which->value, file_words[i])) {
            return VALUE_FILE;
        }
    }
    return VALUE_TYPED;
}

bool entry_at(const command *chosen, size_t index, option_entry *entry)
{
    const option_group *group = NULL;
    const option *found = option_at(chosen, index, &group);
    if (found) {
        *entry = (option_entry){group->title, found->name, found->letter,
                                found->value, found->help, kind_of_value(found)};
    }
    return found != NULL;
}
