/* Compiles derivations into steps, and gives each pass the steps that it sees. */
#include "base/rect.h"
#include "rules/compile/pass_builder.h"

#include <string.h>

typedef struct deriving {
    knit_compiler *compiler;
    const tkn_derivation *list;
    size_t count;
    const tkn_layer *layer; /* whose own the list is, or NULL */
    const char *layer_name;
    knit_step *step;
    knit_pattern_class *classes;
} deriving;

static void widen(knit_margin *margin, knit_margin other)
{
    *margin = (knit_margin){(int32_t)knit_max(margin->left, other.left),
                            (int32_t)knit_max(margin->top, other.top),
                            (int32_t)knit_max(margin->right, other.right),
                            (int32_t)knit_max(margin->bottom, other.bottom)};
}

static bool compile_test(deriving *d, const tkn_pattern_test *test, knit_transform transform,
                         knit_pattern_test *compiled)
{
    knit_site site = {(int8_t)(transform & KNIT_FLIP_X ? -test->dx : test->dx),
                      (int8_t)(transform & KNIT_FLIP_Y ? -test->dy : test->dy), 0};
    knit_site odd = knit_site_from_odd_cell(&d->compiler->rules->info.grid, site);
    *compiled = (knit_pattern_test){.site = site, .odd_site = odd, .negate = test->negate};
    knit_margin *margin = &d->step->margin;
    widen(margin, (knit_margin){-site.dx, -site.dy, site.dx, site.dy});
    widen(margin, (knit_margin){-odd.dx, -odd.dy, odd.dx, odd.dy});
    return knit_find_class(d->compiler, test->terrains, 0, d->classes, &d->step->class_count,
                           &compiled->class_index) &&
           (d->step->class_count * (size_t)(margin->top + 1 + margin->bottom) <= KNIT_STEP_WORDS ||
            KNIT_BAD_INPUT(d->compiler->error,
                           "the rows of a step's pictures, times the different lists of terrain "
                           "that they ask about, can be at most %d",
                           KNIT_STEP_WORDS));
}

static bool lists(tkn_terrain_list list, tkn_terrain_id id)
{
    bool found = false;
    for (size_t i = 0; i < list.count; i++) {
        found |= list.ids[i] == id;
    }
    return found;
}

static bool asks_for(const tkn_pattern_test *tests, size_t count, tkn_terrain_id id)
{
    bool asked = false;
    for (size_t i = 0; i < count; i++) {
        asked |= lists(tests[i].terrains, id);
    }
    return asked;
}

static bool any_asks_for(const tkn_derivation *list, size_t count, tkn_terrain_id id)
{
    bool asked = false;
    for (size_t i = 0; !asked && i < count; i++) {
        asked = asks_for(list[i].tests, list[i].test_count, id) ||
                asks_for(list[i].nearby, list[i].nearby_count, id);
    }
    return asked;
}

static bool is_used(const deriving *d, tkn_terrain_id id)
{
    const tkn_description *description = &d->compiler->description;
    bool used = id == TKN_EMPTY || any_asks_for(d->list, d->count, id);
    for (size_t i = 0; !used && i < d->compiler->set_count; i++) {
        const knit_set *set = &d->compiler->sets[i];
        const tkn_set *described = set->described;
        used = lists(described->terrains, id) || lists(described->terrains, TKN_ANY_TERRAIN) ||
               (described->terrains.count == 0 && set->family != TKN_FAMILY_PATTERNS);
        for (size_t p = 0; p < described->pattern_count; p++) {
            used |= asks_for(described->patterns[p].tests, described->patterns[p].test_count, id);
        }
    }
    for (const tkn_layer *layer = description->layers;
         !used && layer < description->layers + description->layer_count; layer++) {
        used = any_asks_for(layer->derivations, layer->derivation_count, id);
    }
    return used;
}

static bool any_makes(const tkn_derivation *list, size_t count, tkn_terrain_id id)
{
    bool made = false;
    for (size_t i = 0; i < count; i++) {
        made |= list[i].becomes == id;
    }
    return made;
}

/* Steps in the wrong order. A terrain with a symbol or a colour is taken to be painted too. */
static tkn_terrain_id find_premature(const deriving *d, size_t first, const tkn_derivation *own)
{
    const tkn_description *description = &d->compiler->description;
    for (const tkn_pattern_test *test = own->tests; test && test < own->tests + own->test_count;
         test++) {
        tkn_terrain_id id = test->terrains.count == 1 && !test->negate ? test->terrains.ids[0] : 0;
        const tkn_terrain *terrain = tkn_rules_terrain(d->compiler->rules, id);
        if (terrain && !terrain->symbol && !terrain->has_color && !any_makes(d->list, first, id) &&
            any_makes(d->list + first, d->count - first, id) &&
            !(d->layer && any_makes(description->derivations, description->derivation_count, id))) {
            return id;
        }
    }
    return TKN_EMPTY;
}

/* `first` is the derivation that begins its step. */
static bool compile_cases(deriving *d, size_t first, size_t index, knit_case *cases)
{
    static const knit_transform mirrors[] = {0, KNIT_FLIP_X, KNIT_FLIP_Y,
                                             KNIT_FLIP_X | KNIT_FLIP_Y};
    const tkn_derivation *written = &d->list[index];
    int allowed = (written->flip_x ? KNIT_FLIP_X : 0) | (written->flip_y ? KNIT_FLIP_Y : 0);
    knit_case each = {.layer = d->layer_name,
                      .name = written->name,
                      .number = (uint32_t)index + 1,
                      .test_count = written->test_count,
                      .nearby_count = written->nearby_count,
                      .becomes = written->becomes,
                      .unused = !is_used(d, written->becomes),
                      .comes_later = find_premature(d, first, written)};
    bool ok = knit_keep_string(d->compiler, &each.name) &&
              (!allowed || d->compiler->description.grid <= TKN_GRID_ISOMETRIC ||
               KNIT_BAD_INPUT(d->compiler->error, "\"flip\" is for square and isometric grids")) &&
              (d->layer || written->plane == d->step->plane ||
               KNIT_BAD_INPUT(d->compiler->error, "the derivations of a step share one plane"));
    for (size_t m = 0; ok && m < KNIT_COUNT(mirrors); m++) {
        if (mirrors[m] & ~allowed) {
            continue;
        }
        size_t count = each.test_count + each.nearby_count;
        knit_pattern_test *tests = KNIT_KEEP(d->compiler, knit_pattern_test, count);
        ok = tests != NULL;
        for (size_t i = 0; ok && i < count; i++) {
            ok = compile_test(
                d, i < each.test_count ? &written->tests[i] : &written->nearby[i - each.test_count],
                mirrors[m], &tests[i]);
        }
        for (size_t i = 0; ok && i < each.test_count; i++) {
            each.needs |= (uint64_t)!tests[i].negate << tests[i].class_index;
        }
        each.tests = tests;
        each.transform = mirrors[m];
        cases[d->step->case_count++] = each;
    }
    return ok;
}

static bool check_plane(const deriving *d, uint32_t plane)
{
    const tkn_description *description = &d->compiler->description;
    return (description->grid <= TKN_GRID_HEX_FLAT &&
            description->planes[plane].sites == TKN_SITES_CELLS) ||
           KNIT_BAD_INPUT(d->compiler->error, "terrain is derived only on the cells of square, "
                                              "isometric, staggered and hex grids");
}

static bool gather_classes(const deriving *d)
{
    bool ok = true;
    for (size_t first = 0; ok && first < d->step->class_count; first += 8) {
        uint8_t *bits = memset(d->compiler->spare_flags[0], 0, d->compiler->id_count);
        for (size_t i = first; i < first + 8 && i < d->step->class_count; i++) {
            for (uint32_t id = 0; id < d->compiler->id_count; id++) {
                bits[id] |= (uint8_t)(knit_byte_for(d->classes[i].has, id) << (i - first));
            }
        }
        ok = knit_keep_table(d->compiler, bits, &d->step->octets[first / 8]);
    }
    return ok;
}

/* Adds the list's steps to the rules'. */
static bool compile_list(deriving *d)
{
    tkn_rules *rules = d->compiler->rules;
    knit_case *cases = NULL;
    for (size_t i = 0, first = 0; i < d->count; i++) {
        if (i == 0 || !d->list[i].same_step) {
            size_t end = (first = i) + 1;
            while (end < d->count && d->list[end].same_step) {
                end++;
            }
            cases = KNIT_KEEP(d->compiler, knit_case, (4 * (end - first)));
            d->classes = KNIT_KEEP(d->compiler, knit_pattern_class, KNIT_MAX_PATTERN_CLASSES);
            d->step = &rules->steps[rules->step_count++];
            *d->step = (knit_step){.plane = d->layer ? d->layer->plane : d->list[i].plane,
                                   .cases = cases,
                                   .classes = d->classes};
        }
        bool ends_step = i + 1 == d->count || !d->list[i + 1].same_step;
        if (!cases || !d->classes || !check_plane(d, d->step->plane) ||
            !compile_cases(d, first, i, cases) || (ends_step && !gather_classes(d))) {
            knit_error_prefix(d->compiler->error, "derivation %zu", i + 1);
            return false;
        }
    }
    return true;
}

static void add_steps(knit_derivation *to, uint32_t plane, const knit_step *steps, size_t count)
{
    for (const knit_step *step = steps; step < steps + count; step++) {
        if (step->plane != plane) {
            continue;
        }
        to->steps[to->step_count++] = step;
        to->margin.left += step->margin.left;
        to->margin.top += step->margin.top;
        to->margin.right += step->margin.right;
        to->margin.bottom += step->margin.bottom;
        for (size_t i = 0; i < step->case_count; i++) {
            to->highest = (tkn_terrain_id)knit_max(to->highest, step->cases[i].becomes);
        }
    }
}

static bool is_read(const knit_pass *pass, uint32_t source)
{
    bool read = source == 0 && pass->matcher != KNIT_BY_PATTERNS;
    for (size_t i = 0; i < pass->patterns.class_count; i++) {
        read |= pass->patterns.classes[i].source == source;
    }
    return read;
}

/* The rules' first steps are the `shared` ones, and the last, from `own` on, are the layer's. */
static bool give_steps(knit_compiler *compiler, knit_pass *pass, size_t shared, size_t own)
{
    const tkn_rules *rules = compiler->rules;
    shared = compiler->description.layers[pass->layer.layer].painted ? 0 : shared;
    for (uint32_t source = 0; source < KNIT_MAX_PATTERN_PLANES; source++) {
        knit_derivation *seen = &pass->derivations[source];
        if (!is_read(pass, source)) {
            continue;
        }
        seen->steps = KNIT_KEEP(compiler, const knit_step *, (shared + rules->step_count - own));
        if (!seen->steps) {
            return false;
        }
        uint32_t plane = source ? pass->patterns.planes[source] : pass->layer.plane;
        add_steps(seen, plane, rules->steps, shared);
        add_steps(seen, plane, rules->steps + own, rules->step_count - own);
        widen(&pass->margin, seen->margin);
    }
    knit_margin margin = pass->margin;
    int64_t reach =
        knit_max(knit_max(margin.left, margin.right), knit_max(margin.top, margin.bottom));
    pass->layer.reach += (int32_t)reach;
    return reach <= TKN_DERIVED_REACH ||
           KNIT_BAD_INPUT(compiler->error,
                          "the steps that derive its terrain look %lld cells one way between them, "
                          "and the limit is %d; derivations that share a step do not add up",
                          (long long)reach, TKN_DERIVED_REACH);
}

bool knit_compile_derivations(knit_compiler *compiler)
{
    const tkn_description *description = &compiler->description;
    tkn_rules *rules = compiler->rules;
    size_t most = description->derivation_count;
    for (size_t i = 0; i < description->layer_count; i++) {
        most += description->layers[i].derivation_count;
    }
    if (most == 0) {
        return true;
    }
    rules->steps = KNIT_KEEP(compiler, knit_step, most);
    bool ok = rules->steps && compile_list(&(deriving){.compiler = compiler,
                                                       .list = description->derivations,
                                                       .count = description->derivation_count});
    size_t shared = rules->step_count;
    knit_pass *pass = rules->passes;
    for (size_t i = 0; ok && i < description->layer_count; i++) {
        const tkn_layer *layer = &description->layers[i];
        size_t own = rules->step_count;
        ok = compile_list(&(deriving){.compiler = compiler,
                                      .list = layer->derivations,
                                      .count = layer->derivation_count,
                                      .layer = layer,
                                      .layer_name = pass->layer_name});
        for (; ok && pass < rules->passes + rules->info.tile_layer_count && pass->layer.layer == i;
             pass++) {
            ok = give_steps(compiler, pass, shared, own);
        }
        if (!ok) {
            knit_error_prefix(compiler->error, "layers[%zu]", i);
        }
    }
    return ok;
}
