#include "art/convert/tile_set.h"

#include "base/rect.h"

#include <string.h>

void *knit_make(knit_workshop *shop, size_t count, size_t size)
{
    void *made = knit_alloc(&shop->arena, count, size);
    if (!made) {
        (void)KNIT_NO_MEMORY(shop->error);
    }
    return made;
}

bool knit_make_picture(knit_workshop *shop, int32_t width, int32_t height, knit_image *picture)
{
    int64_t pixels = (int64_t)width * height;
    shop->pixels += pixels;
    if (shop->pixels > KNIT_MAX_PIXELS) {
        return KNIT_BAD_INPUT(shop->error, "%s: its tiles come to more than %d pixels", shop->path,
                              KNIT_MAX_PIXELS);
    }
    *picture = (knit_image){width, height, KNIT_MAKE(shop, knit_pixel, (size_t)pixels)};
    return picture->pixels != NULL;
}

void knit_caution(const knit_workshop *shop, const char *format, ...)
{
    char message[2048] = "";
    knit_append(message, sizeof message, "%s: ", shop->path);
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(message, sizeof message, format, arguments);
    va_end(arguments);
    if (shop->reporter && shop->reporter->warn) {
        shop->reporter->warn(shop->reporter->user, message);
    }
}

tkn_rect knit_quarter_of(const knit_tile_set *set, int32_t x, int32_t y, int quarter)
{
    return (tkn_rect){quarter & 1 ? x : 0, quarter & 2 ? y : 0, quarter & 1 ? set->width - x : x,
                      quarter & 2 ? set->height - y : y};
}

bool knit_make_still(knit_workshop *shop, int32_t width, int32_t height, knit_variants *made)
{
    knit_image *picture = KNIT_MAKE(shop, knit_image, 1);
    *made = (knit_variants){KNIT_MAKE(shop, knit_variant, 1), 1};
    if (!picture || !made->items) {
        return false;
    }
    *made->items = (knit_variant){.pictures = picture, .picture_count = 1, .weight = 1};
    return knit_make_picture(shop, width, height, picture);
}

void knit_copy_piece(knit_image *target, const knit_image *source, const tkn_piece *piece)
{
    if (piece->transform || piece->clip) {
        knit_draw_piece(target, 0, 0, source, piece);
        return;
    }
    for (int32_t row = 0; row < piece->from.height; row++) {
        memcpy(knit_pixel_at(target, piece->x, piece->y + row),
               knit_pixel_at(source, piece->from.x, piece->from.y + row),
               (size_t)piece->from.width * sizeof(knit_pixel));
    }
}

bool knit_finish_data(knit_workshop *shop, knit_data_builder *builder, tkn_tile_data *data)
{
    *data = knit_take_data(builder);
    knit_overlay_free(&builder->overlay);
    return !builder->out_of_memory || KNIT_NO_MEMORY(shop->error);
}

static bool compose_data(knit_workshop *shop, const knit_cutting *parts, size_t count, size_t index,
                         tkn_tile_data *made)
{
    knit_data_builder builder = {.arena = &shop->arena};
    for (const knit_cutting *part = parts; part < parts + count; part++) {
        const tkn_tile_data *data =
            part->of->count > 0 ? &knit_variant_at(part->of, index)->data : &(tkn_tile_data){0};
        knit_add_labels(&builder, data);
        for (size_t i = 0; i < data->polygon_count; i++) {
            knit_add_polygon(&builder, data->polygons[i], &part->piece);
        }
    }
    return knit_finish_data(shop, &builder, made);
}

/* It plays as the part with the most frames does. */
static bool compose_variant(knit_workshop *shop, int32_t width, int32_t height,
                            const knit_cutting *parts, size_t count, size_t index,
                            knit_variant *made)
{
    for (size_t i = 0; i < count; i++) {
        const knit_variant *part = parts[i].of->count ? knit_variant_at(parts[i].of, index) : made;
        *made = part->picture_count > made->picture_count ? *part : *made;
    }
    made->pictures = KNIT_MAKE(shop, knit_image, made->picture_count);
    bool ok = made->pictures && compose_data(shop, parts, count, index, &made->data);
    for (size_t frame = 0; ok && frame < made->picture_count; frame++) {
        ok = knit_make_picture(shop, width, height, &made->pictures[frame]);
        for (size_t i = 0; ok && i < count; i++) {
            if (parts[i].of->count > 0) {
                knit_copy_piece(&made->pictures[frame],
                                knit_frame_at(knit_variant_at(parts[i].of, index), frame),
                                &parts[i].piece);
            }
        }
    }
    return ok;
}

bool knit_compose(knit_workshop *shop, int32_t width, int32_t height, const knit_cutting *parts,
                  size_t count, knit_variants *made)
{
    knit_variants most = {0};
    for (size_t i = 0; i < count; i++) {
        most = parts[i].of->count > most.count ? *parts[i].of : most;
    }
    knit_variant *items = KNIT_MAKE(shop, knit_variant, most.count);
    bool ok = items != NULL;
    for (size_t i = 0; ok && i < most.count; i++) {
        ok = compose_variant(shop, width, height, parts, count, i, &items[i]);
        items[i].weight = most.items[i].weight;
    }
    *made = (knit_variants){items, ok ? most.count : 0};
    return ok;
}

int64_t knit_difference(const knit_variant *a, tkn_rect area, const knit_variant *b, tkn_rect other)
{
    int64_t most = 0;
    for (size_t frame = 0; frame < a->picture_count || frame < b->picture_count; frame++) {
        int64_t differing = 0;
        for (int32_t y = 0; y < area.height; y++) {
            const knit_pixel *p = knit_pixel_at(knit_frame_at(a, frame), area.x, area.y + y);
            const knit_pixel *q = knit_pixel_at(knit_frame_at(b, frame), other.x, other.y + y);
            for (int32_t x = 0; x < area.width; x++) {
                differing += (p[x].alpha || q[x].alpha) && memcmp(&p[x], &q[x], sizeof *p) != 0;
            }
        }
        most = knit_max(most, differing);
    }
    return most;
}

bool knit_is_clear(const knit_variant *variant)
{
    bool clear = true;
    for (size_t i = 0; clear && i < variant->picture_count; i++) {
        const knit_image *picture = &variant->pictures[i];
        clear = knit_image_is_clear(picture, (tkn_rect){0, 0, picture->width, picture->height});
    }
    return clear;
}
