#include "cube_faces.h"

static double toward(quarter_face face, int axis)
{
    return face.corner & axis ? 1 : -1;
}

vertex on_face(quarter_face face, double u, double v, double out)
{
    vertex at = face.axis == UPWARD     ? (vertex){u, v, -out}
                : face.axis == EASTWARD ? (vertex){-out, u, v}
                                        : (vertex){u, -out, v};
    return (vertex){at.x * toward(face, EASTWARD), at.y * toward(face, SOUTHWARD),
                    at.z * toward(face, UPWARD)};
}

void add_face_quad(model *target, quarter_face face, const vertex corners[4], color ink)
{
    double handedness = toward(face, EASTWARD) * toward(face, SOUTHWARD) * toward(face, UPWARD);
    const vertex reversed[4] = {corners[0], corners[3], corners[2], corners[1]};
    add_quad(target, (handedness < 0) != (face.axis == SOUTHWARD) ? corners : reversed, ink);
}

bool is_brink(quarter_face face)
{
    return face.axis != UPWARD && face.corner < UPWARD &&
           !(face.mask >> (face.corner + UPWARD) & 1);
}

static bool is_lowest_upright_turn(int mask)
{
    int turned = mask;
    for (int turn = 1; turn < 4; turn++) {
        /* NW to NE, NE to SE, SW to NW and SE to SW, on both levels at once. */
        turned = (turned & 0x11) << 1 | (turned & 0x22) << 2 | (turned & 0x44) >> 2 |
                 (turned & 0x88) >> 1;
        if (turned < mask) {
            return false;
        }
    }
    return true;
}

void add_corner_modules(model_kit *kit, const char *name, face_builder *build)
{
    for (int mask = 1; mask < 255; mask++) {
        if (!is_lowest_upright_turn(mask)) {
            continue;
        }
        model *module = add_model(kit, name, mask);
        for (int corner = 0; corner < 8; corner++) {
            for (int axis = EASTWARD; axis <= UPWARD; axis *= 2) {
                if (mask >> corner & 1 && !(mask >> (corner ^ axis) & 1)) {
                    build(module, (quarter_face){mask, corner, axis});
                }
            }
        }
    }
}
