/* Any rules as a TileSet, and a solved map as a scene that uses it. A new TileSet is an empty one
 * that is added to, so writing one and --into are the same work. */
#ifndef KNIT_FORMATS_GODOT_EXPORT_H
#define KNIT_FORMATS_GODOT_EXPORT_H

#include "formats/editors/flat.h"
#include "formats/godot/rules.h"

/* An image for Godot to load: one of the rules' sheets, or tiles that are baked as they look. */
typedef struct knit_gd_picture {
    tkn_sheet_info info;
    const char *file;
    const char *res_path;
    bool baked;
    int32_t slot_width, slot_count; /* a baked slot has room for every frame */
    int32_t source;                 /* its id in the TileSet */
} knit_gd_picture;

/* A tile of the rules, as one of the TileSet. A tile with several masks has one for each. */
typedef struct knit_gd_item {
    tkn_tile tile;
    const knit_flat_set *set; /* NULL if it is only placed */
    knit_gd_marks marks;      /* with the description's terrains */
    double weight;
    const tkn_animation *animation;
    bool to_bake;

    knit_gd_picture *picture;
    tkn_cell cell;
    tkn_transform transform; /* that is left for Godot to do */
    knit_gd_id id;
    size_t order; /* in the list as it was first made */
} knit_gd_item;

typedef struct knit_gd_export {
    knit_gd *gd;
    knit_writer *writer;
    int version;
    const char *project; /* the project.godot that res:// starts from, even if there is none */
    const char *path;    /* of the TileSet */
    tkn_grid grid;       /* with the size of a tile, if those are quarters */
    tkn_shape shape;
    knit_flat_set *sets;
    size_t set_count;
    knit_gd_item *items;
    size_t item_count;
    knit_gd_picture *sheets; /* for each of the rules' */
} knit_gd_export;

/* export.c */
extern const knit_output_format knit_gd_formats[];

/* items.c */
/* Every tile of the sets, those with data of their own, and then those of the map. */
void knit_gd_list_items(knit_gd_export *job);
/* For rules that came from the TileSet which the scene is to use. False if the map has others. */
bool knit_gd_list_own_items(knit_gd_export *job, const knit_gd_rules *rules);
void knit_gd_sort_items(const knit_gd_export *job, int (*compare)(const void *, const void *));
int knit_gd_compare_tiles(const void *a, const void *b);
/* The first of those for a tile, once they are sorted by knit_gd_compare_tiles; or NULL. */
knit_gd_item *knit_gd_find_item(const knit_gd_export *job, tkn_tile tile);

/* pictures.c */
/* Gives each item its place on a sheet, or marks it to be baked. */
void knit_gd_place_items(knit_gd_export *job);
/* Moves those items to baked pictures, and writes the images that Godot needs. */
void knit_gd_bake(knit_gd_export *job);
bool knit_gd_shows(const knit_gd_source *source, const knit_gd_picture *picture);

/* write_terrains.c and write_autotiles.c: Godot 4 and Godot 3. They give each item its id. */
void knit_gd_write_terrains(knit_gd_export *job, knit_gd_tileset *tileset);
void knit_gd_write_autotiles(knit_gd_export *job, knit_gd_tileset *tileset);

/* write_atlases.c: the part of that for Godot 4's tiles, whose marks are by then the TileSet's. */
void knit_gd_write_atlases(knit_gd_export *job, const knit_gd_tileset *tileset, const bool *ours);

/* write_data.c: for one tile of Godot 4, and for all of one of Godot 3's. The second gives how many
 * have more than it can hold. */
void knit_gd_write_layers(const knit_gd_export *job, knit_gd_section *tileset, knit_gd_pen *pen,
                          const knit_gd_item *item);
size_t knit_gd_write_shapes(const knit_gd_export *job, knit_gd_pen *pen, knit_gd_item *const *items,
                            size_t count);

/* write_scene.c */
bool knit_gd_write_scene(const knit_gd_export *job, knit_gd_geometry geometry, const char *path);

#endif
