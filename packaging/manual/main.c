#include "manual.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*write)(void);
} formats[] = {{"man", write_man_page},
               {"bash", write_bash_completion},
               {"zsh", write_zsh_completion},
               {"fish", write_fish_completion}};

static int write_file(void (*write)(void), const char *path)
{
    if (freopen(path, "w", stdout)) {
        write();
        if (fflush(stdout) == 0 && !ferror(stdout)) {
            return EXIT_DONE;
        }
    }
    perror(path);
    return EXIT_BAD_INPUT;
}

int main(int count, char **words)
{
    for (size_t i = 0; count == 3 && i < COUNT(formats); i++) {
        if (strcmp(words[1], formats[i].name) == 0) {
            return write_file(formats[i].write, words[2]);
        }
    }
    fprintf(stderr, "Usage: %s man|bash|zsh|fish OUT\n", words[0]);
    return EXIT_USAGE;
}
