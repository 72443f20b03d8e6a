// rules.h, pack.h, grid.h, solve.h and draw.h.
using System;
using System.Collections.Generic;
using static Tileknit.Interop;

namespace Tileknit
{
    /// <summary>Compiled rules. Any number of threads may use them at once.</summary>
    public sealed unsafe partial class TknRules : TknHandle
    {
        public TknRulesInfo Info { get; }
        /// <summary>In drawing order, lowest first.</summary>
        public IReadOnlyList<TknTileLayer> TileLayers { get; }
        public IReadOnlyList<TknSheetInfo> Sheets { get; }
        public IReadOnlyList<TknPlaneDescription> Planes { get; }
        /// <summary>The first has the id 1.</summary>
        public IReadOnlyList<TknTerrain> Terrains { get; }

        TknRules(void* pointer, tkn_error* error) : base(pointer, error)
        {
            Info = *tkn_rules_get_info(this);
            TileLayers = List(Info.tile_layer_count,
                i => new TknTileLayer(tkn_rules_tile_layer(this, (UIntPtr)i)));
            Sheets = List(Info.sheet_count,
                i => new TknSheetInfo(tkn_rules_sheet(this, (UIntPtr)i)));
            Planes = List(Info.plane_count,
                i => new TknPlaneDescription(tkn_rules_plane(this, (UIntPtr)i)));
            Terrains = List(Info.terrain_count,
                i => new TknTerrain(tkn_rules_terrain(this, (UIntPtr)(i + 1))));
        }

        internal override void Free(void* pointer) => tkn_rules_free(pointer);

        /// <summary>For one sheet in a standard layout, where all but 0 is terrain.</summary>
        public static TknRules FromLayout(string layout, TknLayoutOptions options = default)
        {
            tkn_error error;
            options.struct_size = (uint)sizeof(TknLayoutOptions);
            fixed (byte* name = Utf8(layout))
            {
                return new TknRules(tkn_rules_from_layout(name, &options, &error), &error);
            }
        }

        /// <summary>From what `tileknit pack` wrote.</summary>
        public static TknRules Unpack(byte[] bytes)
        {
            tkn_error error;
            fixed (byte* start = bytes)
            {
                return new TknRules(tkn_rules_unpack(start, Size(bytes), null, &error), &error);
            }
        }

        /// <summary>The id of a terrain, or null.</summary>
        public ushort? FindTerrain(string name)
        {
            fixed (byte* text = Utf8(name))
            {
                int id = tkn_rules_find_terrain(this, text);
                return id < 0 ? null : (ushort?)id;
            }
        }

        public TknTileInfo? TileInfo(uint tile)
        {
            TknTileInfo info;
            return tkn_tile_get_info(this, tile, &info) == 0 ? null : (TknTileInfo?)info;
        }

        public string TileName(uint tile) => Kept(Text(tkn_tile_name(this, tile)));

        public TknPosition TilePlace(uint tileLayer, TknPoint at) =>
            tkn_tile_place(this, tileLayer, at);

        public double TileFoot(uint tileLayer, TknPoint at) => tkn_tile_foot(this, tileLayer, at);

        public uint TileAtTime(uint tile, ulong milliseconds) =>
            tkn_tile_at_time(this, tile, milliseconds);

        public TknBox TerrainNeeded(uint tileLayer, TknBox tiles) =>
            tkn_terrain_needed(this, tileLayer, tiles);

        public TknBox TilesTouched(uint tileLayer, TknBox terrain) =>
            tkn_tiles_touched(this, tileLayer, terrain);

        // The rules' grid.

        /// <summary>The cell or vertex at a position in pixels, or null.</summary>
        public TknPoint? Locate(TknSites sites, TknPosition position)
        {
            TknGrid grid = Info.Grid;
            TknPoint at;
            return tkn_grid_locate(&grid, sites, position, &at) == 0 ? null : (TknPoint?)at;
        }

        public TknPosition Position(TknSites sites, TknPoint at)
        {
            TknGrid grid = Info.Grid;
            return tkn_grid_position(&grid, sites, at);
        }

        /// <summary>Returns how many there are. A null or short array is replaced.</summary>
        public int Neighbors(TknSites sites, TknPoint at, ref TknPoint[] neighbors)
        {
            TknGrid grid = Info.Grid;
            Grow(ref neighbors, (UIntPtr)Tkn.MaxCorners);
            fixed (TknPoint* start = neighbors)
            {
                return (int)tkn_grid_neighbors(&grid, sites, at, start);
            }
        }

        // Solving and drawing the caller's own arrays.

        /// <summary>How many tiles a window has.</summary>
        public int TileCount(TknBox window) => checked(
            Math.Max(window.Width, 0) * Math.Max(window.Height, 0) * Math.Max(window.Depth, 1) *
            Info.TilesPerCell * Info.TilesPerCell);

        static void Complete(TknRequest* request, PinnedPlanes pinned)
        {
            request->struct_size = (uint)sizeof(TknRequest);
            request->planes = pinned.Planes;
            request->plane_count = pinned.Count;
        }

        public TknBox SolveExtent(TknRequest request, params TknTerrainArray[] planes)
        {
            using (var pinned = new PinnedPlanes(planes))
            {
                Complete(&request, pinned);
                return tkn_solve_extent(this, &request);
            }
        }

        public void Solve(TknRequest request, uint[] tiles, params TknTerrainArray[] planes)
        {
            tkn_error error;
            using (var pinned = new PinnedPlanes(planes))
            fixed (uint* start = tiles)
            {
                Complete(&request, pinned);
                request.tiles = start;
                request.capacity = Size(tiles);
                Check(tkn_solve(this, &request, &error), &error);
            }
        }

        /// <summary>Returns how many there are. A null or short array is replaced.</summary>
        public int SolveSprites(TknRequest request, ref TknSprite[] sprites,
            params TknTerrainArray[] planes)
        {
            tkn_error error;
            UIntPtr count;
            using (var pinned = new PinnedPlanes(planes))
            {
                Complete(&request, pinned);
                do
                {
                    fixed (TknSprite* start = sprites)
                    {
                        Check(tkn_solve_sprites(this, &request, start, Size(sprites), &count,
                            &error), &error);
                    }
                } while (Grow(ref sprites, count));
            }
            return (int)count;
        }

        internal void CheckTiles(TknDrawRequest request, uint[] tiles)
        {
            double split = Info.TilesPerCell;
            CheckRows("tiles", tiles, request.Window.Width * split, request.Window.Height * split,
                (ulong)request.stride);
        }

        /// <summary>Returns how many there are. A null or short array is replaced.</summary>
        public int MakeQuads(TknDrawRequest request, uint[] tiles, ref TknQuad[] quads)
        {
            CheckTiles(request, tiles);
            fixed (uint* start = tiles)
            {
                request.tiles = start;
                return MakeQuads(request, ref quads);
            }
        }

        /// <summary>The same, for the first `count` of some sprites.</summary>
        public int MakeQuads(TknDrawRequest request, TknSprite[] sprites, int count,
            ref TknQuad[] quads)
        {
            CheckRows("sprites", sprites, (uint)count, 1);
            fixed (TknSprite* start = sprites)
            {
                request.sprites = start;
                request.sprite_count = (UIntPtr)count;
                return MakeQuads(request, ref quads);
            }
        }

        int MakeQuads(TknDrawRequest request, ref TknQuad[] quads)
        {
            tkn_error error;
            UIntPtr count;
            request.struct_size = (uint)sizeof(TknDrawRequest);
            do
            {
                fixed (TknQuad* start = quads)
                {
                    Check(tkn_make_quads(this, &request, start, Size(quads), &count, &error),
                        &error);
                }
            } while (Grow(ref quads, count));
            return (int)count;
        }
    }
}
