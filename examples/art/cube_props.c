/* Modules that fill one voxel, and stand on its floor at z = -0.5. */
#include "cube_faces.h"
#include "palette.h"

static void add_fir(model *target, vertex foot, double size)
{
    add_band(target, foot, 0.4 * size, 0.08, 0.06, tone(&wood, MID));
    for (int tier = 0; tier < 3; tier++) {
        vertex skirt = {foot.x, foot.y, foot.z + (0.28 + 0.33 * tier) * size};
        add_band(target, skirt, 0.62 * size, (0.44 - 0.1 * tier) * size, 0,
                 tone(&needles, tier ? BRIGHT : LIGHT));
    }
}

/* Floats a little above `foot`. */
static void add_puff(model *target, vertex foot, double size, color ink)
{
    static const double radii[] = {0, 0.4, 0.5, 0.34, 0};
    static const double heights[] = {0.36, 0.46, 0.78, 1.1, 1.22};
    for (int i = 0; i + 1 < COUNT(radii); i++) {
        add_band(target, (vertex){foot.x, foot.y, foot.z + heights[i] * size},
                 (heights[i + 1] - heights[i]) * size, radii[i] * size, radii[i + 1] * size, ink);
    }
}

static void add_broadleaf(model *target, vertex foot, double size, color ink)
{
    add_band(target, foot, 0.5 * size, 0.1, 0.06, tone(&wood, MID));
    add_puff(target, foot, size, ink);
}

static void add_cloud(model *target)
{
    add_puff(target, (vertex){0, -0.3, -0.9}, 1.6, tone(&cloud, BRIGHT));
    add_puff(target, (vertex){-0.85, -0.1, -0.7}, 1.05, tone(&cloud, BRIGHT));
    add_puff(target, (vertex){0.8, -0.2, -0.75}, 1.2, tone(&cloud, BRIGHT));
    add_puff(target, (vertex){1.45, -0.3, -0.55}, 0.7, tone(&cloud, BRIGHT));
}

static void add_turret(model *target)
{
    add_band(target, (vertex){0, 0, -0.5}, 0.6, 0.38, 0.38, tone(&plaster, LIGHT));
    add_band(target, (vertex){0, 0, 0.05}, 0.3, 0.6, 0.36, tone(&red_paint, LIGHT));
    add_band(target, (vertex){0, 0, 0.35}, 0.9, 0.36, 0, tone(&red_paint, LIGHT));
    add_band(target, (vertex){0, 0, 1.1}, 0.55, 0.02, 0.02, tone(&wood, MID));
    add_box(target, (vertex){0, -0.01, 1.42}, (vertex){0.36, 0.01, 1.64}, tone(&gold, LIGHT));
}

/* Runs east and west, level with the ground beside its voxel. */
static void add_bridge(model *target)
{
    for (int plank = 0; plank < 5; plank++) {
        double x = plank * 0.25 - 0.625;
        add_box(target, (vertex){x + 0.02, -0.36, 0.46}, (vertex){x + 0.23, 0.36, 0.54},
                tone(&wood, BRIGHT));
    }
    for (int side = -1; side <= 1; side += 2) {
        add_box(target, (vertex){-0.6, side * 0.32, 0.78}, (vertex){0.6, side * 0.37, 0.83},
                tone(&wood, MID));
        add_box(target, (vertex){-0.04, side * 0.3, 0.36}, (vertex){0.04, side * 0.39, 0.9},
                tone(&wood, MID));
    }
}

/* Sheets of water are wider than their voxel, to reach into the rounded rock. */
static void add_water(model_kit *kit)
{
    add_box(add_model(kit, "pool", 0), (vertex){-0.7, -0.7, -0.5}, (vertex){0.7, 0.7, 0.25},
            tone(&lagoon, MID));
    add_box(add_model(kit, "spout", 0), (vertex){-0.56, -0.5, -0.6}, (vertex){0.56, 0.35, 0.25},
            tone(&lagoon, MID));
    model *fall = add_model(kit, "fall", 0);
    add_box(fall, (vertex){-0.45, -0.7, -0.75}, (vertex){0.45, -0.2, 0.26}, tone(&lagoon, MID));
    for (int streak = 0; streak < 3; streak++) {
        double x = streak * 0.28 - 0.32;
        double top = 0.27 - streak % 2 * 0.45;
        add_box(fall, (vertex){x, -0.4, top - 0.55}, (vertex){x + 0.08, -0.18, top}, FOAM);
    }
}

void add_props(model_kit *kit)
{
    add_fir(add_model(kit, "fir", 1), (vertex){0.05, -0.05, -0.55}, 1.25);
    model *pair = add_model(kit, "fir", 2);
    add_fir(pair, (vertex){-0.15, -0.15, -0.55}, 1);
    add_fir(pair, (vertex){0.2, 0.2, -0.55}, 0.7);
    add_broadleaf(add_model(kit, "tree", 1), (vertex){0, 0, -0.55}, 1.15,
                  tone(&spring_leaves, MID));
    add_broadleaf(add_model(kit, "tree", 2), (vertex){0.1, -0.1, -0.55}, 0.95,
                  tone(&autumn_leaves, LIGHT));
    add_turret(add_model(kit, "turret", 0));
    add_bridge(add_model(kit, "bridge", 0));
    add_cloud(add_model(kit, "cloud", 0));
    add_water(kit);
}
