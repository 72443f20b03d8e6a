/* Finding which faces meet, by looking round each vertex. Only a few meet at any one, so no table
 * of edges is needed. */
#include "grid/mesh/build.h"

#include "base/error.h"

/* One corner of one face. Seen from the vertex, it sweeps clockwise from `next` to `previous`. */
typedef struct wedge {
    int32_t face;
    int32_t slot; /* in the cells' lists */
    int32_t previous, next;
} wedge;

/* The wedges at one vertex, in the order of their faces. */
typedef struct fan {
    wedge *wedges;
    int32_t count;
    bool on_border;
} fan;

static bool gather_fans(knit_mesh_builder *builder, fan *fans, wedge *wedges)
{
    const knit_rings *cells = &builder->cells;
    for (int32_t face = 0; face < cells->count; face++) {
        for (int32_t slot = cells->starts[face]; slot < cells->starts[face + 1]; slot++) {
            if (++fans[cells->corners[slot]].count > TKN_MAX_CORNERS) {
                return KNIT_BAD_FACE(builder, face, "makes more than %d faces at vertex %lld",
                                     TKN_MAX_CORNERS,
                                     knit_mesh_number(builder, cells->corners[slot]));
            }
        }
    }
    for (int32_t vertex = 0; vertex < builder->vertices.count; vertex++) {
        fans[vertex].wedges = wedges;
        wedges += fans[vertex].count;
        fans[vertex].count = 0;
    }
    for (int32_t face = 0; face < cells->count; face++) {
        int32_t first = cells->starts[face];
        int32_t last = cells->starts[face + 1] - 1;
        for (int32_t slot = first; slot <= last; slot++) {
            fan *around = &fans[cells->corners[slot]];
            around->wedges[around->count++] =
                (wedge){.face = face,
                        .slot = slot,
                        .previous = cells->corners[slot == first ? last : slot - 1],
                        .next = cells->corners[slot == last ? first : slot + 1]};
        }
    }
    return true;
}

/* Finds the face across the edge that leaves a vertex in one wedge. */
static bool link_edge(knit_mesh_builder *builder, int32_t vertex, fan *around, const wedge *own)
{
    const wedge *sharers[3] = {own, own, own};
    int count = 0;
    for (int32_t i = 0; i < around->count && count < 3; i++) {
        if (around->wedges[i].next == own->next || around->wedges[i].previous == own->next) {
            sharers[count++] = &around->wedges[i];
        }
    }
    long long from = knit_mesh_number(builder, vertex);
    long long to = knit_mesh_number(builder, own->next);
    if (count == 3) {
        return KNIT_BAD_FACE(builder, sharers[2]->face,
                             "shares the edge between vertices %lld and %lld with faces %lld and "
                             "%lld; an edge may have only two faces",
                             from, to, knit_mesh_number(builder, sharers[0]->face),
                             knit_mesh_number(builder, sharers[1]->face));
    }
    /* Both run clockwise, so they pass along an edge the same way only from the same side. */
    if (count == 2 && sharers[0]->next == sharers[1]->next) {
        return KNIT_BAD_FACE(builder, sharers[1]->face,
                             "folds over face %lld along the edge between vertices %lld and %lld",
                             knit_mesh_number(builder, sharers[0]->face), from, to);
    }
    builder->cells.neighbours[own->slot] =
        count == 2 ? sharers[sharers[0] == own]->face : KNIT_OFF_MESH;
    around->on_border |= count < 2;
    return true;
}

static int32_t first_wedge(const knit_mesh_builder *builder, const fan *around)
{
    for (int32_t i = 0; around->on_border && i < around->count; i++) {
        if (builder->cells.neighbours[around->wedges[i].slot] == KNIT_OFF_MESH) {
            return i;
        }
    }
    return 0;
}

/* The count, if there is none. */
static int32_t following_wedge(const fan *around, int32_t current)
{
    int32_t i = 0;
    while (i < around->count && around->wedges[i].next != around->wedges[current].previous) {
        i++;
    }
    return i;
}

static bool walk_fan(knit_mesh_builder *builder, int32_t vertex, const fan *around)
{
    _Static_assert(TKN_MAX_CORNERS <= 64, "a bit for each wedge");
    knit_rings *vertices = &builder->vertices;
    int32_t slot = vertices->starts[vertex];
    int32_t first = first_wedge(builder, around);
    uint64_t visited = 0;
    for (int32_t i = first; i < around->count && !(visited >> i & 1);
         i = following_wedge(around, i)) {
        visited |= UINT64_C(1) << i;
        vertices->corners[slot] = around->wedges[i].face;
        vertices->neighbours[slot++] = around->wedges[i].previous;
    }
    for (int32_t i = 0; i < around->count; i++) {
        if (!(visited >> i & 1)) {
            return KNIT_BAD_FACE(builder, around->wedges[i].face,
                                 "touches face %lld only at vertex %lld; the faces at a vertex "
                                 "must be joined by edges, so fill a gap or part them",
                                 knit_mesh_number(builder, around->wedges[first].face),
                                 knit_mesh_number(builder, vertex));
        }
    }
    if (around->on_border) {
        vertices->corners[slot] = KNIT_OFF_MESH;
        vertices->neighbours[slot] = around->wedges[first].next;
    }
    return true;
}

static bool link_cells(knit_mesh_builder *builder, fan *fans)
{
    int32_t *starts = builder->vertices.starts;
    for (int32_t vertex = 0; vertex < builder->vertices.count; vertex++) {
        fan *around = &fans[vertex];
        for (int32_t i = 0; i < around->count; i++) {
            if (!link_edge(builder, vertex, around, &around->wedges[i])) {
                return false;
            }
        }
        starts[vertex + 1] = starts[vertex] + around->count + around->on_border;
    }
    return true;
}

static bool link_vertices(knit_mesh_builder *builder, const fan *fans)
{
    knit_rings *vertices = &builder->vertices;
    size_t slots = (size_t)vertices->starts[vertices->count];
    vertices->corners = KNIT_NEW(builder->arena, int32_t, slots);
    vertices->neighbours = KNIT_NEW(builder->arena, int32_t, slots);
    if (!vertices->corners || !vertices->neighbours) {
        return KNIT_NO_MEMORY(builder->error);
    }
    for (int32_t vertex = 0; vertex < vertices->count; vertex++) {
        if (!walk_fan(builder, vertex, &fans[vertex])) {
            return false;
        }
    }
    return true;
}

bool knit_mesh_link(knit_mesh_builder *builder)
{
    knit_rings *cells = &builder->cells;
    size_t slots = (size_t)cells->starts[cells->count];
    knit_arena scratch = {.allocator = builder->arena->allocator};
    fan *fans = KNIT_NEW(&scratch, fan, (size_t)builder->vertices.count);
    wedge *wedges = KNIT_NEW(&scratch, wedge, slots);
    cells->neighbours = KNIT_NEW(builder->arena, int32_t, slots);
    bool linked = ((fans && wedges && cells->neighbours) || KNIT_NO_MEMORY(builder->error)) &&
                  gather_fans(builder, fans, wedges) && link_cells(builder, fans) &&
                  link_vertices(builder, fans);
    knit_arena_free(&scratch);
    return linked;
}
