/* What saving and opening a map share. docs/shipping.md gives the format. */
#ifndef KNIT_MAP_SAVED_H
#define KNIT_MAP_SAVED_H

#include "base/bytes.h"
#include "map/map.h"

extern const knit_file_kind knit_saved_kind;

/* How a pin's tile is named. */
enum { KNIT_PIN_NOTHING, KNIT_PIN_DRAWN, KNIT_PIN_ASSEMBLED };

/* contexts.c. Layers and switches that the rules no longer have are passed over. */
void knit_encode_contexts(knit_encoder *encoder, const tkn_map_options *options);
void knit_decode_contexts(knit_decoder *decoder, knit_arena *arena, const tkn_rules *rules,
                          tkn_map_options *options);

/* note.c: it comes first in the body. */
void knit_decode_note(knit_decoder *decoder, char note[TKN_NOTE_SIZE]);

#endif
