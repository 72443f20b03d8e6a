/* An allocator that counts what is held, and refuses when told to. */
#ifndef TILEKNIT_TESTS_LEDGER_H
#define TILEKNIT_TESTS_LEDGER_H

#include <stdlib.h>
#include <tileknit/base.h>

typedef struct ledger {
    long countdown; /* allocations until they fail; negative for never */
    bool once;      /* only one fails, which shows up a failure that is overlooked */
    size_t limit;   /* bytes; default: any number */
    size_t held;
    bool refused;
} ledger;

static inline void *ledger_allocate(void *user, size_t size)
{
    ledger *book = user;
    bool refuse = book->countdown == 0 || (book->limit && size > book->limit - book->held);
    book->countdown -= book->countdown > 0 || (book->countdown == 0 && book->once);
    book->refused |= refuse;
    book->held += refuse ? 0 : size;
    return refuse ? NULL : malloc(size);
}

static inline void ledger_release(void *user, void *memory, size_t size)
{
    ledger *book = user;
    if (size > book->held) {
        abort();
    }
    book->held -= size;
    free(memory);
}

static inline tkn_allocator allocator_of(ledger *book)
{
    return (tkn_allocator){ledger_allocate, ledger_release, book};
}

#endif
