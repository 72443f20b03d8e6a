/* Rules as bytes that a game ships: what `tileknit pack` writes. They are the same on every
 * platform, and every later release loads them. docs/shipping.md gives the format. */
#ifndef TILEKNIT_PACK_H
#define TILEKNIT_PACK_H

#include "tileknit/rules.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fails if the description does not compile. `size` gets the number of bytes; if that is more than
 * `capacity` they are of no use, so call again with more room. `allocator` may be NULL. */
tkn_status tkn_rules_pack(const tkn_description *description, const tkn_allocator *allocator,
                          void *bytes, size_t capacity, size_t *size, tkn_error *error);

/* Checks every byte, so they need not be trusted, and keeps none. Returns NULL on failure. */
tkn_rules *tkn_rules_unpack(const void *bytes, size_t size, const tkn_allocator *allocator,
                            tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
