#include "manual.h"

/* The table of options is private to this file, so it is compiled here in the library's stead. */
#include "arguments.c" /* NOLINT(bugprone-suspicious-include) */

static value_kind kind_of_value(option which)
{
    static const char *const file_words[] = {"FILE", "OUT", "RULES", "MAP", "SHEET", "PNG", "OBJ"};
    const char *value = options[which].value;
    if (!value) {
        return VALUE_NONE;
    }
    if (which == OPTION_LAYOUT || strcmp(value, "LAYOUT") == 0) {
        return VALUE_LAYOUT;
    }
    for (size_t i = 0; i < COUNT(file_words); i++) {
        if (strstr(value, file_words[i])) {
            return VALUE_FILE;
        }
    }
    return VALUE_TYPED;
}

bool option_at(const command *chosen, size_t index, option_entry *entry)
{
    for (size_t group = 0; group < COUNT(chosen->groups) && chosen->groups[group].title; group++) {
        for (const option *at = chosen->groups[group].options; *at; at++) {
            if (index-- == 0) {
                *entry = (option_entry){.group = chosen->groups[group].title,
                                        .name = options[*at].name,
                                        .letter = options[*at].letter,
                                        .value = options[*at].value,
                                        .help = options[*at].help,
                                        .kind = kind_of_value(*at)};
                return true;
            }
        }
    }
    return false;
}
