/* The sea is let in over the land, lowest cell first, and a river goes back the way that it came.
 * Where that leads out of a hollow, the river cuts its bed down, so it never climbs. */
#include "world/queue.h"

enum { SHORTEST_RIVER = 7, MEANDER = 2600, LEVEL_STEP = 32 };

typedef struct watershed {
    tkn_world *world;
    uint8_t *outflows; /* a side plus one; 0 where the sea never came */
    uint32_t seed;
    knit_list rivers;
} watershed;

static void flood_around(const watershed *w, knit_queue *queue, tkn_point at)
{
    const tkn_world *world = w->world;
    for (int side = 0; side < KNIT_WORLD_SIDES; side++) {
        tkn_point next = knit_beside(at, side);
        size_t cell = knit_index_of(world, next);
        if (knit_in_world(world, next) && !w->outflows[cell] && !world->features[cell]) {
            w->outflows[cell] = (uint8_t)((side ^ 2) + 1);
            uint32_t level =
                (uint32_t)world->heights[cell] + knit_hash(w->seed, (uint32_t)cell) % MEANDER;
            knit_queue_add(queue, next, 1 + level / LEVEL_STEP);
        }
    }
}

static bool flood(const watershed *w)
{
    tkn_world *world = w->world;
    knit_queue queue;
    if (!knit_queue_open(&queue, world)) {
        return false;
    }
    tkn_point at = {0};
    for (size_t cell = 0; at.y < world->height; at.y++) {
        for (at.x = 0; at.x < world->width; at.x++, cell++) {
            if (world->features[cell] == TKN_FEATURE_SEA && world->coast[cell] == 1) {
                knit_queue_add(&queue, at, 0);
            }
        }
    }
    knit_queue_batch batch;
    while (knit_queue_take(&queue, &batch)) {
        for (size_t i = 0; i < batch.count; i++) {
            flood_around(w, &queue, knit_queue_cell(&batch, i));
        }
    }
    return knit_queue_close(&queue);
}

static tkn_point downstream(const watershed *w, tkn_point at)
{
    return knit_beside(at, w->outflows[knit_index_of(w->world, at)] - 1);
}

/* Counts the cells of a new river, with the one that it runs into; 0 if it would brush a lake. It
 * joins any river that it touches, or the two would be drawn as a ladder. */
static size_t survey(const watershed *w, tkn_point at)
{
    size_t count = 1;
    for (; !knit_features_at(w->world, at); at = downstream(w, at), count++) {
        for (int side = 0; side < KNIT_WORLD_SIDES; side++) {
            int features = knit_features_at(w->world, knit_beside(at, side));
            if (features & TKN_FEATURE_LAKE) {
                return 0;
            }
            if (features & TKN_FEATURE_RIVER) {
                w->outflows[knit_index_of(w->world, at)] = (uint8_t)(side + 1);
            }
        }
    }
    return count;
}

static void cut_bed(const watershed *w, tkn_point at)
{
    tkn_world *world = w->world;
    const tkn_river_theme *theme = &world->theme.rivers;
    int16_t level = TKN_WHOLE;
    for (;; at = downstream(w, at)) {
        size_t cell = knit_index_of(world, at);
        if (world->features[cell] & TKN_FEATURE_RIVER && world->heights[cell] <= level) {
            return;
        }
        bool sea = world->features[cell] & TKN_FEATURE_SEA;
        level = world->heights[cell] = (int16_t)knit_min(level, world->heights[cell]);
        world->features[cell] |= TKN_FEATURE_RIVER;
        world->cover[cell] = TKN_EMPTY;
        if (!sea || theme->mouth) {
            world->planes[theme->plane][cell] = (uint8_t)(sea ? theme->mouth : theme->terrain);
        }
        if (sea) {
            return;
        }
    }
}

static bool is_near_river(const tkn_world *world, tkn_point spring)
{
    int32_t reach = world->theme.rivers.spacing / 3;
    int features = 0;
    for (tkn_point at = {0, spring.y - reach, 0}; at.y <= spring.y + reach; at.y++) {
        for (at.x = spring.x - reach; at.x <= spring.x + reach; at.x++) {
            features |= knit_features_at(world, at);
        }
    }
    return features & TKN_FEATURE_RIVER;
}

static bool add_river(watershed *w, tkn_point spring)
{
    size_t count = is_near_river(w->world, spring) ? 0 : survey(w, spring);
    if (count < SHORTEST_RIVER) {
        return true;
    }
    tkn_point *cells = KNIT_LASTING(w->world, tkn_point, count);
    tkn_path *river = KNIT_ADD(&w->world->arena, &w->rivers, tkn_path);
    if (!cells || !river) {
        return KNIT_NO_MEMORY(w->world->error);
    }
    for (size_t i = 0; i < count; i++) {
        cells[i] = i == 0 ? spring : downstream(w, cells[i - 1]);
    }
    *river = (tkn_path){cells, count};
    cut_bed(w, spring);
    return true;
}

/* The high cell of an area that is wettest and furthest inland. */
static bool find_spring(const watershed *w, tkn_rect area, tkn_point *spring)
{
    const tkn_world *world = w->world;
    int64_t best = -1;
    for (tkn_point at = {0, area.y, 0}; at.y < area.y + area.height; at.y++) {
        for (at.x = area.x; at.x < area.x + area.width; at.x++) {
            size_t cell = knit_index_of(world, at);
            int64_t score =
                world->heights[cell] + world->moisture[cell] / 8 + world->coast[cell] * 400;
            if (w->outflows[cell] && score > best &&
                knit_in_range(world->theme.rivers.height, world->heights[cell])) {
                best = score;
                *spring = at;
            }
        }
    }
    return best >= 0;
}

bool knit_make_rivers(tkn_world *world)
{
    watershed w = {.world = world,
                   .seed = knit_world_seed(world, "meanders"),
                   .outflows = KNIT_PASSING(world, uint8_t, world->cell_count)};
    int32_t columns = (int32_t)knit_max(1, world->width / world->theme.rivers.spacing);
    int32_t rows = (int32_t)knit_max(1, world->height / world->theme.rivers.spacing);
    bool ok = w.outflows && flood(&w);
    for (int32_t i = 0; ok && i < columns * rows; i++) {
        tkn_rect area = {i % columns * world->width / columns, i / columns * world->height / rows,
                         world->width / columns, world->height / rows};
        tkn_point spring = {0};
        ok = !find_spring(&w, area, &spring) || add_river(&w, spring);
    }
    world->info.rivers = w.rivers.items;
    world->info.river_count = w.rivers.count;
    return ok;
}
