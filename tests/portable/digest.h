/* Hashes of what the core gives. They go by values, so padding and byte order cannot show. */
#ifndef TILEKNIT_TESTS_DIGEST_H
#define TILEKNIT_TESTS_DIGEST_H

#include "tileknit/tileknit.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef uint64_t digest;

/* These end the program on failure. */
void require(bool holds, const char *what);
void succeed(tkn_status status, const tkn_error *error);
void *zeroed(size_t count, size_t size);

/* Prints a line of the name, a dot, the part and the hash. */
void print_digest(const char *name, const char *part, digest value);

void add_number(digest *sum, int64_t number);
/* Every bit of it counts. */
void add_real(digest *sum, double number);
void add_bytes(digest *sum, const void *bytes, size_t size);
void add_point(digest *sum, tkn_point point);
void add_tiles(digest *sum, const tkn_tile *tiles, size_t count);
void add_sprites(digest *sum, const tkn_sprite *sprites, size_t count);
/* The terrain of each plane, and the tiles or sprites of each layer. */
void add_map(digest *sum, const tkn_map *map, tkn_box window);
void add_world(digest *sum, const tkn_world *world);

size_t cells_in(tkn_box box);

#endif
