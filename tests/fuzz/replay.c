/* Gives files to the fuzzer's target, in a build without libFuzzer, and says which were taken. */
#include "readers.h"

#include <stdio.h>

int main(int count, char **paths)
{
    static uint8_t input[1 << 20];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file) {
            return 1;
        }
        size_t size = fread(input, 1, sizeof input, file);
        fclose(file);
        printf("%s %s\n", read_input(input, size) ? "taken" : "refused", paths[i]);
    }
    return 0;
}
