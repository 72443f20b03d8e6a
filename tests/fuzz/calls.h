#ifndef TILEKNIT_TESTS_CALLS_H
#define TILEKNIT_TESTS_CALLS_H

#include <stddef.h>
#include <stdint.h>

/* Makes the calls of the core that some bytes choose, and aborts if a result is not what the
 * headers promise. */
void make_calls(const uint8_t *input, size_t size);

#endif
