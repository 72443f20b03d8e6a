/* What a level says about its layers: their seeds, switches and masks. */
#include "base/error.h"
#include "solve/job.h"

#include <string.h>

bool knit_has_switch(const tkn_rules *rules, const char *layer, const char *name)
{
    bool found = false;
    for (size_t i = 0; !found && i < rules->info.tile_layer_count; i++) {
        const knit_pass *pass = &rules->passes[i];
        if (strcmp(pass->layer_name, layer) != 0) {
            continue;
        }
        found = !name;
        for (size_t s = 0; !found && s < pass->patterns.switch_count; s++) {
            found = strcmp(pass->patterns.switches[s].name, name) == 0;
        }
    }
    return found;
}

static bool check_context(const tkn_rules *rules, const tkn_context *context, tkn_error *error)
{
    if (!knit_check_size(context, sizeof *context, "tkn_context", error)) {
        return false;
    }
    if (!context->layer || !knit_has_switch(rules, context->layer, NULL)) {
        return KNIT_BAD_ARGUMENT(error, "these rules have no layer \"%s\"",
                                 context->layer ? context->layer : "");
    }
    for (size_t i = 0; i < context->switch_count; i++) {
        const char *name = context->switches ? context->switches[i].name : NULL;
        if (!name || !knit_has_switch(rules, context->layer, name)) {
            return KNIT_BAD_ARGUMENT(error, "layer \"%s\" has no switch \"%s\"", context->layer,
                                     name ? name : "");
        }
    }
    tkn_rect area = context->masked;
    return !context->mask ||
           (area.width > 0 && area.height > 0 && area.width <= INT32_MAX / area.height) ||
           KNIT_BAD_ARGUMENT(error, "a mask cannot be %dx%d cells", area.width, area.height);
}

bool knit_check_contexts(const tkn_rules *rules, const tkn_context *contexts, size_t count,
                         tkn_error *error)
{
    bool ok = contexts || count == 0 ||
              KNIT_BAD_ARGUMENT(error, "contexts is NULL but its count is %zu", count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = check_context(rules, &contexts[i], error);
        for (size_t earlier = 0; ok && earlier < i; earlier++) {
            ok = strcmp(contexts[earlier].layer, contexts[i].layer) != 0 ||
                 KNIT_BAD_ARGUMENT(error, "layer \"%s\" already has a context", contexts[i].layer);
        }
        if (!ok) {
            knit_error_prefix(error, "contexts[%zu]", i);
        }
    }
    return ok;
}

void knit_give_contexts(knit_job *job, const tkn_context *contexts, size_t count)
{
    const tkn_context *own = NULL;
    for (size_t i = 0; i < count; i++) {
        own = strcmp(contexts[i].layer, job->pass->layer_name) == 0 ? &contexts[i] : own;
    }
    job->context = own;
    memset(job->switched_off, 0, sizeof job->switched_off);
    for (size_t s = 0; s < job->pass->patterns.switch_count; s++) {
        tkn_switch state = job->pass->patterns.switches[s];
        for (size_t i = 0; own && i < own->switch_count; i++) {
            state = strcmp(own->switches[i].name, state.name) == 0 ? own->switches[i] : state;
        }
        job->switched_off[s / 64] |= (uint64_t)!state.on << s % 64;
    }
}

tkn_context *knit_copy_contexts(knit_arena *arena, const tkn_context *contexts, size_t count)
{
    tkn_context *copies = knit_copy(arena, contexts, count, sizeof *copies);
    bool ok = copies != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        tkn_context *copy = &copies[i];
        tkn_switch *switches =
            knit_copy(arena, copy->switches, copy->switch_count, sizeof *switches);
        copy->switches = switches;
        copy->layer = knit_copy_string(arena, copy->layer);
        ok = switches && copy->layer;
        if (ok && copy->mask) {
            copy->mask = knit_copy(arena, copy->mask, (size_t)copy->masked.width,
                                   (size_t)copy->masked.height);
            ok = copy->mask != NULL;
        }
        for (size_t s = 0; ok && s < copy->switch_count; s++) {
            switches[s].name = knit_copy_string(arena, switches[s].name);
            ok = switches[s].name != NULL;
        }
    }
    return ok ? copies : NULL;
}
