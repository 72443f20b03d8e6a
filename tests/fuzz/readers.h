#ifndef TILEKNIT_TESTS_READERS_H
#define TILEKNIT_TESTS_READERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether it loaded and was solved. */
bool read_input(const uint8_t *input, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

#endif
