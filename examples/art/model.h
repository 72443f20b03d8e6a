/* Named flat-shaded meshes, and saving them as binary glTF. */
#ifndef ART_MODEL_H
#define ART_MODEL_H

#include "canvas.h"

/* x runs east, y south and z up, as on the cube grid. */
typedef struct vertex {
    double x, y, z;
} vertex;

enum { MAX_VERTICES = 255, MAX_TRIANGLES = 400, MAX_MODELS = 160 };

typedef struct model {
    char name[16];
    int vertex_count, triangle_count;
    float vertices[MAX_VERTICES][3]; /* in glTF's axes */
    uint8_t triangles[MAX_TRIANGLES][3];
    color colors[MAX_TRIANGLES];
} model;

typedef struct model_kit {
    int count;
    model models[MAX_MODELS];
} model_kit;

/* The number follows the name, unless it is 0. */
model *add_model(model_kit *kit, const char *name, int number);

/* Corners go clockwise, seen from outside. */
void add_triangle(model *target, vertex a, vertex b, vertex c, color ink);
void add_quad(model *target, const vertex corners[4], color ink);
/* Between any two opposite corners. */
void add_box(model *target, vertex from, vertex to, color ink);
/* An eight-sided band round the upright through `foot`. */
void add_band(model *target, vertex foot, double height, double lower_radius, double upper_radius,
              color ink);

bool save_glb(const model_kit *kit, const char *path);

#endif
