/* A map's own copies of its layers' contexts, and their saved form. */
#include "map/saved.h"

tkn_status tkn_map_set_contexts(tkn_map *map, const tkn_context *contexts, size_t count,
                                tkn_error *error)
{
    if (!(map || KNIT_BAD_ARGUMENT(error, "no map was given")) ||
        !knit_check_contexts(map->rules, contexts, count, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_arena arena = {.allocator = map->allocator};
    const tkn_context *copies = count ? knit_copy_contexts(&arena, contexts, count) : NULL;
    if (count && !copies) {
        knit_arena_free(&arena);
        (void)KNIT_NO_MEMORY(error);
        return TKN_ERROR_MEMORY;
    }
    knit_arena_free(&map->context_arena);
    map->context_arena = arena;
    map->options.contexts = copies;
    map->options.context_count = count;
    for (size_t i = 0; i < map->rules->info.tile_layer_count * KNIT_SIDE_COUNT; i++) {
        knit_job *job = &map->jobs[i / KNIT_SIDE_COUNT][i % KNIT_SIDE_COUNT];
        knit_give_contexts(job, copies, count);
        knit_seed_job(job, map->info.seed);
    }
    map->changes = (tkn_changes){.everything = true};
    return TKN_OK;
}

enum { CELLS_TO_A_BYTE = 7 };

static void encode_mask(knit_encoder *encoder, const tkn_context *context)
{
    tkn_rect area = context->mask ? context->masked : (tkn_rect){0};
    const int32_t numbers[] = {area.x, area.y, area.width, area.height};
    for (size_t i = 0; i < KNIT_COUNT(numbers); i++) {
        knit_encode_signed(encoder, numbers[i]);
    }
    size_t cells = (size_t)area.width * (size_t)area.height;
    knit_encode(encoder, (cells + CELLS_TO_A_BYTE - 1) / CELLS_TO_A_BYTE);
    for (size_t first = 0; context->mask && first < cells; first += CELLS_TO_A_BYTE) {
        uint64_t bits = 0;
        for (size_t i = 0; i < CELLS_TO_A_BYTE && first + i < cells; i++) {
            bits |= (uint64_t)(context->mask[first + i] != 0) << i;
        }
        knit_encode(encoder, bits);
    }
}

void knit_encode_contexts(knit_encoder *encoder, const tkn_map_options *options)
{
    knit_encode(encoder, options->context_count);
    for (size_t i = 0; i < options->context_count; i++) {
        const tkn_context *context = &options->contexts[i];
        knit_encode_text(encoder, context->layer);
        knit_encode(encoder, context->seed);
        knit_encode(encoder, context->switch_count);
        for (size_t s = 0; s < context->switch_count; s++) {
            knit_encode_text(encoder, context->switches[s].name);
            knit_encode(encoder, context->switches[s].on);
        }
        encode_mask(encoder, context);
    }
}

static void decode_mask(knit_decoder *decoder, knit_arena *arena, tkn_context *context)
{
    tkn_rect *area = &context->masked;
    int32_t *numbers[] = {&area->x, &area->y, &area->width, &area->height};
    for (size_t i = 0; i < KNIT_COUNT(numbers); i++) {
        *numbers[i] = knit_decode_signed(decoder);
    }
    size_t count = knit_decode_count(decoder);
    if (area->width < 0 || area->height < 0 ||
        ((uint64_t)area->width * (uint64_t)area->height + CELLS_TO_A_BYTE - 1) / CELLS_TO_A_BYTE !=
            count) {
        knit_refuse(decoder, "a mask has the wrong size");
    }
    uint8_t *mask = count ? knit_decoder_alloc(decoder, arena, count, CELLS_TO_A_BYTE) : NULL;
    for (size_t byte = 0; mask && byte < count; byte++) {
        uint64_t bits = knit_decode(decoder, (1 << CELLS_TO_A_BYTE) - 1);
        for (size_t i = 0; i < CELLS_TO_A_BYTE; i++) {
            mask[byte * CELLS_TO_A_BYTE + i] = bits >> i & 1;
        }
    }
    context->mask = mask;
}

void knit_decode_contexts(knit_decoder *decoder, knit_arena *arena, const tkn_rules *rules,
                          tkn_map_options *options)
{
    size_t count = knit_decode_count(decoder);
    tkn_context *contexts = knit_decoder_alloc(decoder, arena, count, sizeof *contexts);
    options->contexts = contexts;
    options->context_count = 0;
    for (size_t i = 0; contexts && i < count && !decoder->failed; i++) {
        tkn_context context = {.layer = knit_decode_text(decoder, arena)};
        context.seed = knit_decode(decoder, UINT64_MAX);
        size_t listed = knit_decode_count(decoder);
        tkn_switch *switches = knit_decoder_alloc(decoder, arena, listed, sizeof *switches);
        context.switches = switches;
        for (size_t s = 0; switches && s < listed; s++) {
            const char *name = knit_decode_text(decoder, arena);
            switches[context.switch_count] = (tkn_switch){name, knit_decode(decoder, 1) != 0};
            context.switch_count +=
                context.layer && name && knit_has_switch(rules, context.layer, name);
        }
        decode_mask(decoder, arena, &context);
        if (context.layer && knit_has_switch(rules, context.layer, NULL)) {
            contexts[options->context_count++] = context;
        }
    }
}
