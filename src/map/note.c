/* The caller's own text in a map. */
#include "map/saved.h"

#include <string.h>

tkn_status tkn_map_set_note(tkn_map *map, const char *note, tkn_error *error)
{
    if (!map || !note || strlen(note) >= TKN_NOTE_SIZE) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "a note needs a map, and fewer than %d bytes",
                       TKN_NOTE_SIZE);
        return TKN_ERROR_ARGUMENT;
    }
    memmove(map->note, note, strlen(note) + 1);
    return TKN_OK;
}

const char *tkn_map_note(const tkn_map *map)
{
    return map ? map->note : "";
}

void knit_decode_note(knit_decoder *decoder, char note[TKN_NOTE_SIZE])
{
    size_t size = (size_t)knit_decode(decoder, TKN_NOTE_SIZE);
    size_t length = size > 0 ? size - 1 : 0;
    note[0] = '\0';
    if (length > decoder->end - decoder->at) {
        knit_refuse(decoder, "its note is cut short");
    } else if (!decoder->failed) {
        memcpy(note, decoder->bytes + decoder->at, length);
        note[length] = '\0';
        decoder->at += length;
    }
}

tkn_status tkn_map_peek_note(const void *bytes, size_t size, char note[TKN_NOTE_SIZE],
                             tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    knit_decoder decoder;
    if (!(note || KNIT_BAD_ARGUMENT(error, "`note` is NULL")) ||
        !knit_begin_decoding(&decoder, &knit_saved_kind, bytes, size, error)) {
        return error->status;
    }
    knit_decode_note(&decoder, note);
    return decoder.failed ? error->status : TKN_OK;
}
