/* The fuzzer's sequences of calls, from seeded random bytes. */
#include "../fuzz/calls.h"
#include "support.h"

static void random_calls_keep_the_headers_promises(void **state)
{
    (void)state;
    uint8_t input[4000];
    for (uint64_t round = 0; round < 4000; round++) {
        if (skip_round()) {
            continue;
        }
        seed_random(round * 0x9E3779B97F4A7C15U);
        for (size_t i = 0; i < sizeof input; i++) {
            input[i] = (uint8_t)random_in(0, UINT8_MAX);
        }
        make_calls(input, sizeof input);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_keep_the_headers_promises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
