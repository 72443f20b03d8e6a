/* Solves a map whole, and holds every other way of getting its tiles to that. */
#include "calls_parts.h"

enum { MOST_TILES = 1 << 16, FAR = 1 << 29 };

typedef struct solving {
    const tkn_rules *rules;
    const tkn_tile_layer *layer;
    tkn_plane planes[MOST_PLANES];
    tkn_request request;
    tkn_box extent;
    picture whole;
} solving;

static int32_t twice(int32_t value)
{
    return (int32_t)((uint32_t)value * 2);
}

picture blank_picture(const tkn_rules *rules, uint32_t tile_layer, tkn_box window)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, tile_layer);
    if (tkn_rules_get_info(rules)->tiles_per_cell == 2 && !(layer && layer->sprites)) {
        window = (tkn_box){twice(window.x),      twice(window.y), twice(window.width),
                           twice(window.height), window.z,        window.depth};
    }
    return (picture){window, NEW(uint32_t, size_of(window))};
}

void add_sprites(picture to, const tkn_sprite *sprites, size_t count)
{
    for (const tkn_sprite *s = sprites; s < sprites + count; s++) {
        int64_t index = index_in(to.box, (tkn_point){s->x, s->y, 0});
        REQUIRE(index >= 0 && s->opacity >= 0 && s->opacity <= 1);
        REQUIRE(s == sprites || s[-1].pattern >= s->pattern);
        to.values[index] = to.values[index] * 1000003U + s->tile * 977 + s->pattern * 31 + s->part +
                           (uint32_t)s->dx * 104729 + (uint32_t)s->dy * 7919 + 1;
    }
}

static tkn_sprite *list_sprites(const tkn_rules *rules, const tkn_request *request, size_t *count)
{
    size_t room = (size_t)pick(3);
    if (!succeeded(
            tkn_solve_sprites(rules, request, NEW(tkn_sprite, room), room, count, error_slot()))) {
        return NULL;
    }
    room = *count;
    tkn_sprite *sprites = NEW(tkn_sprite, room);
    REQUIRE(tkn_solve_sprites(rules, request, sprites, room, count, NULL) == TKN_OK &&
            *count == room);
    return sprites;
}

picture solve_picture(const tkn_rules *rules, tkn_request request)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, request.tile_layer);
    bool unset = request.window.width == 0 && request.window.height == 0;
    picture solved = blank_picture(rules, request.tile_layer,
                                   unset ? tkn_solve_extent(rules, &request) : request.window);
    if (layer && layer->sprites) {
        size_t count = 0;
        tkn_sprite *sprites = list_sprites(rules, &request, &count);
        add_sprites(solved, sprites, sprites ? count : 0);
        return sprites ? solved : (picture){0};
    }
    request.tiles = memset(solved.values, 0xAB, size_of(solved.box) * sizeof(tkn_tile));
    request.capacity = size_of(solved.box);
    return succeeded(tkn_solve(rules, &request, error_slot())) ? solved : (picture){0};
}

tkn_box sites_box(const tkn_rules *rules, const tkn_mesh *mesh, tkn_sites sites, tkn_box cells)
{
    tkn_grid grid = tkn_rules_get_info(rules)->grid;
    grid.mesh = mesh;
    if (sites != TKN_SITES_EDGES) {
        return tkn_grid_extent(&grid, TKN_SITES_CELLS, sites, cells);
    }
    return (tkn_box){twice(cells.x),          twice(cells.y), twice(cells.width) + 1,
                     twice(cells.height) + 1, cells.z,        1};
}

tkn_box plane_box(const tkn_rules *rules, const tkn_mesh *mesh, size_t plane, tkn_box cells)
{
    return sites_box(rules, mesh, tkn_rules_plane(rules, plane)->sites, cells);
}

static tkn_context any_context(const tkn_rules *rules, tkn_box near, size_t index)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, index);
    tkn_context context = {.struct_size = struct_size(sizeof context),
                           .layer = OR_NULL(layer_names[layer ? layer->layer : index]),
                           .seed = any_seed()};
    FILL(context.switches, context.switch_count, tkn_switch, 0, one_in(4),
         ((tkn_switch){OR_NULL(switch_names[nth]), one_in(2)}));
    if (one_in(2)) {
        tkn_box box = box_near(near);
        box.depth = 1;
        uint8_t *mask = NEW(uint8_t, size_of(box));
        for (size_t i = 0; i < size_of(box); i += 3) {
            mask[i] = 1;
        }
        context.masked = rect_of(box);
        context.mask = mask;
    }
    return context;
}

void any_contexts(const tkn_rules *rules, tkn_box near, const tkn_context **contexts, size_t *count)
{
    FILL(*contexts, *count, tkn_context, 1, one_in(8) ? 2 : 1, any_context(rules, near, nth));
}

static void run_backwards(void *user, tkn_task *task, void *context, size_t count)
{
    (void)user;
    while (count > 0) {
        task(context, --count);
    }
}

tkn_jobs any_jobs(void)
{
    return (tkn_jobs){one_in(3) ? run_backwards : NULL, NULL};
}

void check_verdict(void *user, const tkn_verdict *verdict)
{
    (void)user;
    REQUIRE(verdict->outcome >= TKN_OUTCOME_WON && verdict->outcome <= TKN_OUTCOME_MISFIT);
    REQUIRE(verdict->rule.words[0] && !strstr(verdict->reason, "(null)"));
}

void count_gap(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    (void)code, (void)at.x;
    REQUIRE(set->name);
    ++*(size_t *)user;
}

tkn_merge_options any_merge_options(void)
{
    return (tkn_merge_options){struct_size(sizeof(tkn_merge_options)), one_in(2),
                               (uint32_t)option(0, 1), one_in(8) ? ONE_OF(tag_names) : NULL,
                               one_in(8) ? ONE_OF(layer_names) : NULL};
}

void check_merged(const tkn_merged *merged)
{
    size_t edges = 0;
    for (size_t i = 0; was_made(merged) && i < merged->outline_count; i++) {
        const tkn_outline *outline = &merged->outlines[i];
        const tkn_edge *run = merged->edges + outline->first_edge;
        for (size_t e = 0; e < outline->edge_count; e++) {
            tkn_xy next = run[(e + 1) % outline->edge_count].from;
            REQUIRE(run[e].to.x == next.x && run[e].to.y == next.y);
        }
        edges += outline->edge_count;
    }
    REQUIRE(!merged || edges == merged->edge_count);
    for (size_t i = 0; merged && i < merged->rectangle_count; i++) {
        REQUIRE(merged->rectangles[i].width > 0 && merged->rectangles[i].height > 0);
    }
}

/* Further out, quarter tiles have no coordinates of their own. */
static bool is_near(tkn_box box)
{
    return box.x > -FAR && box.x < FAR && box.y > -FAR && box.y < FAR;
}

static void require_part_of(const solving *s, picture part)
{
    for (size_t i = 0; part.values && i < size_of(part.box); i++) {
        int64_t index = index_in(s->whole.box, point_in(part.box, i));
        REQUIRE(part.values[i] == (index < 0 ? 0 : s->whole.values[index]));
    }
}

bool may_wrap(const tkn_rules *rules, const tkn_outside *outside)
{
    bool found = false;
    for (size_t i = 0; i <= tkn_rules_get_info(rules)->plane_count; i++) {
        const tkn_outside *o = i ? &tkn_rules_plane(rules, i - 1)->outside : outside;
        const tkn_outside_side sides[] = {o->top, o->right, o->bottom, o->left, o->above, o->below};
        for (size_t side = 0; side < COUNT(sides); side++) {
            found |= sides[side].mode == TKN_OUTSIDE_WRAP;
        }
    }
    return found;
}

static uint16_t value_in(const tkn_plane *plane, tkn_point at)
{
    int32_t stride = plane->stride ? (int32_t)plane->stride : plane->width;
    int64_t index =
        index_in((tkn_box){plane->x, plane->y, stride, plane->height, plane->z, plane->depth}, at);
    return index < 0 || at.x - plane->x >= plane->width ? 0
           : plane->values                              ? plane->values[index]
                                                        : plane->wide_values[index];
}

static tkn_box box_of(const tkn_plane *plane)
{
    return (tkn_box){plane->x, plane->y, plane->width, plane->height, plane->z, plane->depth};
}

static tkn_plane wide_copy(const tkn_plane *plane, tkn_box box)
{
    uint16_t *values = NEW(uint16_t, size_of(box));
    for (size_t i = 0; i < size_of(box); i++) {
        values[i] = value_in(plane, point_in(box, i));
    }
    return (tkn_plane){NULL, values, box.width, box.height, 0, box.x, box.y, box.z, box.depth};
}

static void solve_window(const solving *s)
{
    tkn_request request = s->request;
    request.window = box_near(s->extent);
    request.isa = number(0, TKN_ISA_COUNT - 1);
    request.jobs = any_jobs();
    picture part = solve_picture(s->rules, request);
    tkn_box needed = tkn_terrain_needed(s->rules, request.tile_layer, request.window);
    bool near = is_near(request.window) && is_near(s->extent);
    if (!part.values || (!near && tkn_rules_get_info(s->rules)->tiles_per_cell > 1)) {
        return;
    }
    require_part_of(s, part);
    if (near && !request.mesh && !may_wrap(s->rules, &request.outside) && size_of(needed) > 0 &&
        abs(needed.z / 2) < FAR) {
        solving cut = *s;
        request.bounds = box_of(&s->planes[s->layer->plane]);
        cut.planes[s->layer->plane] = wide_copy(&s->planes[s->layer->plane], needed);
        request.planes = cut.planes;
        part = solve_picture(s->rules, request);
        REQUIRE(part.values);
        require_part_of(s, part);
    }
}

static void change_one_value(const solving *s)
{
    const tkn_plane *plane = &s->planes[s->layer->plane];
    size_t index = (size_t)pick((int32_t)size_of(box_of(plane)));
    tkn_point at = point_in(box_of(plane), index);
    solving changed = *s;
    changed.planes[s->layer->plane] = wide_copy(plane, box_of(plane));
    ((uint16_t *)changed.planes[s->layer->plane].wide_values)[index] ^= 1;
    changed.request.planes = changed.planes;
    picture after = solve_picture(s->rules, changed.request);
    tkn_box touched =
        tkn_tiles_touched(s->rules, s->request.tile_layer, (tkn_box){at.x, at.y, 1, 1, at.z, 1});
    REQUIRE(after.values);
    if (s->request.mesh || may_wrap(s->rules, &s->request.outside) || !is_near(s->extent)) {
        return;
    }
    touched = blank_picture(s->rules, s->request.tile_layer, touched).box;
    for (size_t i = 0; i < size_of(after.box); i++) {
        REQUIRE(after.values[i] == s->whole.values[i] ||
                index_in(touched, point_in(after.box, i)) >= 0);
    }
}

static void explain(const solving *s)
{
    tkn_point at = point_near(s->extent);
    tkn_explanation why = {.struct_size = struct_size(sizeof why)};
    tkn_verdict_visitor *visit = OR_NULL(check_verdict);
    succeeded(tkn_explain_terrain(s->rules, &s->request, at, visit, NULL, error_slot()));
    if (!succeeded(
            tkn_explain(s->rules, &s->request, at, OR_NULL(&why), visit, NULL, error_slot()))) {
        return;
    }
    tkn_request request = s->request;
    request.window = (tkn_box){at.x, at.y, 1, 1, at.z, 1};
    picture one = solve_picture(s->rules, request);
    REQUIRE(one.values);
    REQUIRE(s->layer->sprites ||
            memcmp(why.tiles, one.values, size_of(one.box) * sizeof(tkn_tile)) == 0);
    size_t gaps = 0;
    REQUIRE(tkn_find_gaps(s->rules, &request, count_gap, &gaps, NULL) == TKN_OK);
    REQUIRE(gaps == why.substituted);
}

static void derive(const solving *s)
{
    tkn_request request = s->request;
    tkn_box all = box_of(&s->planes[s->layer->plane]);
    tkn_terrain_id *whole = NEW(tkn_terrain_id, size_of(all));
    bool known =
        succeeded(tkn_solve_terrain(s->rules, &request, whole, size_of(all), error_slot()));
    request.window = box_near(all);
    size_t count = size_of(request.window);
    tkn_terrain_id *part = OR_NULL(NEW(tkn_terrain_id, count));
    known &= succeeded(tkn_solve_terrain(s->rules, &request, part, count, error_slot()));
    for (size_t i = 0; known && i < count; i++) {
        int64_t index = index_in(all, point_in(request.window, i));
        REQUIRE(part[i] == (index < 0 ? TKN_EMPTY : whole[index]));
    }
}

static void draw_and_merge(const solving *s)
{
    tkn_draw_request drawn = {.struct_size = struct_size(sizeof drawn),
                              .tile_layer =
                                  is_wild() ? (uint32_t)number(0, 3) : s->request.tile_layer,
                              .mesh = OR_NULL(s->request.mesh),
                              .mesh_scale = real(0, 16),
                              .window = rect_of(s->extent),
                              .tiles = s->layer->sprites ? NULL : OR_NULL(s->whole.values),
                              .stride = is_wild(),
                              .milliseconds = any_seed(),
                              .origin = {real(0, 99), real(0, 99), 0}};
    drawn.window.x = is_wild() ? number(0, 0) : drawn.window.x;
    drawn.window.height = drawn.window.height > 6 ? 6 : drawn.window.height;
    tkn_request request = s->request;
    request.window = box_near(s->extent);
    tkn_sprite *sprites =
        s->layer->sprites ? list_sprites(s->rules, &request, &drawn.sprite_count) : NULL;
    if (sprites && drawn.sprite_count > 0 && is_wild()) {
        *sprites = (tkn_sprite){(tkn_tile)number(0, 9),
                                number(0, 0),
                                number(0, 0),
                                number(0, 0),
                                number(0, 0),
                                0,
                                0,
                                1};
    }
    drawn.sprites = OR_NULL(sprites);
    size_t room = (size_t)pick(200);
    size_t count = 0;
    tkn_quad *quads = NEW(tkn_quad, room);
    if (succeeded(tkn_make_quads(s->rules, &drawn, quads, room, OR_NULL(&count), error_slot()))) {
        tkn_sort_quads(quads, count < room ? count : room);
    }
    tkn_merge_options options = any_merge_options();
    tkn_rect window = one_in(2) ? rect_of(box_near(s->extent)) : (tkn_rect){0};
    window.width = is_wild() ? number(0, 0) : window.width;
    risk_memory();
    tkn_merger *merger = tkn_merger_new(OR_NULL(s->rules), error_slot());
    was_made(merger);
    risk_memory();
    check_merged(tkn_merge_tiles(merger, OR_NULL(&drawn), 1, window, &options, error_slot()));
    tkn_merger_free(merger);
}

static void fix_transitions(const solving *s)
{
    const tkn_plane *given = &s->planes[s->layer->plane];
    tkn_plane plane = one_in(2) ? wide_copy(given, box_of(given)) : any_plane(box_of(given), 3);
    tkn_terrain_edit edit = {.struct_size = struct_size(sizeof edit),
                             .plane = is_wild() ? (uint32_t)number(0, 2) : s->layer->plane,
                             .values = (uint8_t *)plane.values,
                             .wide_values = (uint16_t *)plane.wide_values,
                             .width = is_wild() ? 0 : plane.width,
                             .height = plane.height,
                             .stride = plane.stride,
                             .depth = plane.depth,
                             .mesh = OR_NULL(s->request.mesh)};
    size_t changed = 0;
    risk_memory();
    succeeded(tkn_fix_transitions(s->rules, &edit, OR_NULL(&changed), error_slot()));
    REQUIRE(changed <= size_of(box_of(given)));
}

/* Whatever is claimed, no more than the true capacity is written. */
static void solve_wrongly(const solving *s)
{
    tkn_request request = s->request;
    request.bounds = box_near(s->extent);
    request.bounds.width = number(0, 40);
    request.window = box_near(s->extent);
    request.window.height = number(1, 4);
    request.stride = (size_t)option(0, 40);
    request.capacity = (size_t)pick(256);
    request.tiles = OR_NULL(NEW(tkn_tile, request.capacity));
    request.tile_layer = (uint32_t)number(0, 1);
    request.plane_count = (size_t)pick((int32_t)request.plane_count + 1);
    const tkn_rules *rules = OR_NULL(s->rules);
    succeeded(tkn_solve(rules, OR_NULL(&request), error_slot()));
    request.window.width = number(1, 4);
    request.window.depth = number(0, 1);
    size_t count = 0;
    succeeded(tkn_solve_sprites(rules, &request, NULL, 0, OR_NULL(&count), error_slot()));
    succeeded(tkn_find_gaps(rules, &request, OR_NULL(count_gap), &count, error_slot()));
    tkn_terrain_needed(rules, request.tile_layer, request.bounds);
    tkn_tiles_touched(rules, request.tile_layer, request.bounds);
}

static tkn_box any_cells(const tkn_rules *rules)
{
    bool cubes = tkn_rules_get_info(rules)->grid.kind == TKN_GRID_CUBE;
    int32_t form = pick(32);
    /* Some maps are wider or taller than one of the solver's blocks. */
    return (tkn_box){option(-40, 40),
                     option(-40, 40),
                     form == 31   ? 1030
                     : form == 30 ? 2
                                  : extent(form > 25 ? 70 : 14),
                     form == 31   ? 2
                     : form == 30 ? 260
                                  : extent(12),
                     cubes ? option(-4, 4) : number(0, 0),
                     cubes ? extent(3) : 1};
}

void call_solves(const tkn_rules *rules, const tkn_rules *twin, const tkn_mesh *mesh)
{
    static void (*const steps[])(const solving *) = {
        solve_window, solve_window,   change_one_value, explain,      explain,
        derive,       draw_and_merge, fix_transitions,  solve_wrongly};
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    int32_t terrains = info->terrain_count ? (int32_t)info->terrain_count : 1;
    solving s = {.rules = rules};
    tkn_box cells = any_cells(rules);
    if (one_in(8)) {
        move_to_an_end(&cells, INT32_MIN, INT32_MAX);
    }
    for (size_t i = 0; i < info->plane_count; i++) {
        tkn_box box = plane_box(rules, mesh, i, cells);
        s.planes[i] =
            any_plane(size_of(box) > 0 && size_of(box) < MOST_TILES ? box : cells, terrains);
    }
    s.request = (tkn_request){.struct_size = struct_size(sizeof s.request),
                              .planes = OR_NULL(s.planes),
                              .plane_count = info->plane_count,
                              .mesh = mesh,
                              .outside = any_outside(terrains),
                              .seed = any_seed(),
                              .isa = TKN_ISA_SCALAR};
    if (one_in(4)) {
        any_contexts(rules, cells, &s.request.contexts, &s.request.context_count);
    }
    for (; (s.layer = tkn_rules_tile_layer(rules, s.request.tile_layer)); s.request.tile_layer++) {
        size_t mark = mark_borrowed();
        s.extent = tkn_solve_extent(rules, &s.request);
        s.whole = solve_picture(rules, s.request);
        tkn_request again = s.request;
        again.isa = TKN_ISA_BEST;
        again.jobs = any_jobs();
        picture other = solve_picture(twin, again);
        REQUIRE(!s.whole.values == !other.values);
        for (size_t i = 0; other.values && i < size_of(s.whole.box); i++) {
            tkn_tile_info tile;
            REQUIRE(other.values[i] == s.whole.values[i]);
            REQUIRE(s.layer->sprites || !other.values[i] ||
                    tkn_tile_get_info(rules, other.values[i], &tile));
        }
        for (int round = 0; size_of(s.whole.box) > 0 && round < 8 && has_input(); round++) {
            choose_wildness();
            ONE_OF(steps)(&s);
        }
        give_back(mark);
    }
}
