/* Writes the man page and the shell completions from the command's own tables. */
#ifndef TILEKNIT_MANUAL_H
#define TILEKNIT_MANUAL_H

#include "commands.h"

/* What a shell can offer as an option's value. */
typedef enum value_kind { VALUE_NONE, VALUE_TYPED, VALUE_FILE, VALUE_LAYOUT } value_kind;

typedef struct option_entry {
    const char *group;
    const char *name;
    char letter;
    const char *value; /* NULL for a switch */
    const char *help;
    value_kind kind;
} option_entry;

/* A command's options in the order of its help. False past the last. */
bool entry_at(const command *chosen, size_t index, option_entry *entry);

/* These write to standard output. */
void write_man_page(void);
void write_bash_completion(void);
void write_zsh_completion(void);
void write_fish_completion(void);

#endif
