/* Masonry, with battlements wherever a wall ends and windows wherever it carries on up. */
#include "cube_faces.h"
#include "palette.h"

static void add_panel(model *target, quarter_face face, double u, double v, double out, color ink)
{
    const vertex corners[4] = {on_face(face, u, v, out), on_face(face, 0.5, v, out),
                               on_face(face, 0.5, 0.5, out), on_face(face, u, 0.5, out)};
    add_face_quad(target, face, corners, ink);
}

static void build_masonry(model *target, quarter_face face)
{
    const color wall = tone(&plaster, LIGHT);
    const color coping = tone(&plaster, BRIGHT);
    add_panel(target, face, 0, 0, 0, face.axis == UPWARD ? tone(&paving, MID) : wall);
    if (is_brink(face)) {
        add_box(target, on_face(face, -0.07, 0.12, 0.07), on_face(face, 0.5, -0.08, -0.08), coping);
        add_box(target, on_face(face, -0.07, -0.08, 0.07), on_face(face, 0.12, -0.24, -0.08),
                coping);
        add_box(target, on_face(face, 0.38, -0.08, 0.07), on_face(face, 0.5, -0.24, -0.08), coping);
    } else if (face.axis != UPWARD && face.corner < UPWARD) {
        add_panel(target, face, 0.4, 0.12, 0.01, tone(&blue_paint, DARK));
    }
}

void add_castle(model_kit *kit)
{
    add_corner_modules(kit, "wall", build_masonry);
}
