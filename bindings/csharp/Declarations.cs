// Written by bindings/mirror.py from the C headers, which explain each name.
using System;
using System.Runtime.InteropServices;

#pragma warning disable 649 // C fills these fields

namespace Tileknit
{
    public enum TknStatus
    {
        Ok = 0,
        Argument = 1,
        Memory = 2,
        Input = 3,
        File = 4,
        Canceled = 5,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_error
    {
        internal TknStatus status;
        internal fixed byte message[1020];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_allocator
    {
        internal void* allocate;
        internal void* release;
        internal void* user;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknRect
    {
        public int X;
        public int Y;
        public int Width;
        public int Height;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknBox
    {
        public int X;
        public int Y;
        public int Width;
        public int Height;
        public int Z;
        public int Depth;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknPoint
    {
        public int X;
        public int Y;
        public int Z;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknPosition
    {
        public double X;
        public double Y;
        public double Z;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknCell
    {
        public int Column;
        public int Row;
    }

    public enum TknGridKind
    {
        Square = 0,
        Isometric = 1,
        Staggered = 2,
        StaggeredColumns = 3,
        Hex = 4,
        HexFlat = 5,
        Triangle = 6,
        TriangleSideways = 7,
        Cube = 8,
        Mesh = 9,
    }

    public enum TknCoordinates
    {
        Odd = 0,
        Even = 1,
        Axial = 2,
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknGrid
    {
        public TknGridKind Kind;
        public TknCoordinates Coordinates;
        public int CellWidth;
        public int CellHeight;
        public int HexSide;
        internal void* mesh;
    }

    public enum TknSites
    {
        Cells = 0,
        Vertices = 1,
        Edges = 2,
    }

    public enum TknShape
    {
        NoShape = -1,
        Square = 0,
        Diamond = 1,
        Hex = 2,
        HexFlat = 3,
        Triangle = 4,
        TriangleSideways = 5,
        Cube = 6,
    }

    public enum TknSlope
    {
        None = 0,
        FloorRight = 1,
        FloorLeft = 2,
        FloorRightThin = 3,
        FloorRightThick = 4,
        FloorLeftThick = 5,
        FloorLeftThin = 6,
        FloorHalf = 7,
        CeilingRight = 8,
        CeilingLeft = 9,
        CeilingRightThin = 10,
        CeilingRightThick = 11,
        CeilingLeftThick = 12,
        CeilingLeftThin = 13,
        CeilingHalf = 14,
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknXy
    {
        public double X;
        public double Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknPolygon
    {
        internal TknXy* points;
        internal UIntPtr point_count;
        internal byte one_way;
        public bool OneWay { get => one_way != 0; set => one_way = value ? (byte)1 : (byte)0; }
        public uint PhysicsLayer;
    }

    public enum TknCollision
    {
        Inherited = 0,
        None = 1,
        Full = 2,
        Alpha = 3,
        Rim = 4,
        Polygons = 5,
    }

    public enum TknOneWay
    {
        Inherited = 0,
        Yes = 1,
        No = 2,
    }

    public enum TknPropertyType
    {
        Text = 0,
        Integer = 1,
        Number = 2,
        Flag = 3,
        Color = 4,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_property
    {
        internal byte* name;
        internal TknPropertyType type;
        internal byte* text;
        internal double number;
    }

    public sealed class TknProperty
    {
        public readonly string Name;
        public readonly TknPropertyType Type;
        public readonly string Text;
        public readonly double Number;

        internal unsafe TknProperty(tkn_property* raw)
        {
            Name = Interop.Text(raw->name);
            Type = raw->type;
            Text = Interop.Text(raw->text);
            Number = raw->number;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_tile_data
    {
        internal TknCollision collision;
        internal TknOneWay one_way;
        internal double rim_width;
        internal TknPolygon* polygons;
        internal UIntPtr polygon_count;
        internal byte** tags;
        internal UIntPtr tag_count;
        internal tkn_property* properties;
        internal UIntPtr property_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_terrain
    {
        internal byte* name;
        internal byte* symbol;
        internal uint color;
        internal byte has_color;
        internal TknSlope slope;
        internal ushort of;
    }

    public sealed class TknTerrain
    {
        public readonly string Name;
        public readonly string Symbol;
        public readonly uint Color;
        public readonly bool HasColor;
        public readonly TknSlope Slope;
        public readonly ushort Of;

        internal unsafe TknTerrain(tkn_terrain* raw)
        {
            Name = Interop.Text(raw->name);
            Symbol = Interop.Text(raw->symbol);
            Color = raw->color;
            HasColor = raw->has_color != 0;
            Slope = raw->slope;
            Of = raw->of;
        }
    }

    public enum TknOutsideMode
    {
        Default = 0,
        Extend = 1,
        Wrap = 2,
        Terrain = 3,
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknOutsideSide
    {
        public TknOutsideMode Mode;
        public ushort Terrain;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknOutside
    {
        public TknOutsideSide Top;
        public TknOutsideSide Right;
        public TknOutsideSide Bottom;
        public TknOutsideSide Left;
        public TknOutsideSide Above;
        public TknOutsideSide Below;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_plane_description
    {
        internal byte* name;
        internal TknSites sites;
        internal TknOutside outside;
        internal int cell_size;
    }

    public sealed class TknPlaneDescription
    {
        public readonly string Name;
        public readonly TknSites Sites;
        public readonly TknOutside Outside;
        public readonly int CellSize;

        internal unsafe TknPlaneDescription(tkn_plane_description* raw)
        {
            Name = Interop.Text(raw->name);
            Sites = raw->sites;
            Outside = raw->outside;
            CellSize = raw->cell_size;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_switch
    {
        internal byte* name;
        internal byte on;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknLayoutOptions
    {
        internal uint struct_size;
        public int TileWidth;
        public int TileHeight;
        public int Margin;
        public int Spacing;
        public int SheetColumns;
        public int SheetRows;
        public TknCell Origin;
        public TknGridKind Grid;
        public TknCoordinates Coordinates;
        public TknSites Sites;
        internal byte quarter_tiles;
        public bool QuarterTiles { get => quarter_tiles != 0; set => quarter_tiles = value ? (byte)1 : (byte)0; }
        internal tkn_allocator allocator;
        public TknCollision Collision;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_tile_layer
    {
        internal byte* name;
        internal uint layer;
        internal uint set;
        internal uint plane;
        internal byte sprites;
        internal TknSites terrain_sites;
        internal TknSites sites;
        internal TknShape shape;
        internal int reach;
        internal int spill;
        internal int offset_x;
        internal int offset_y;
        internal int cell_width;
        internal int cell_height;
        internal byte y_sort;
    }

    public sealed class TknTileLayer
    {
        public readonly string Name;
        public readonly uint Layer;
        public readonly uint Set;
        public readonly uint Plane;
        public readonly bool Sprites;
        public readonly TknSites TerrainSites;
        public readonly TknSites Sites;
        public readonly TknShape Shape;
        public readonly int Reach;
        public readonly int Spill;
        public readonly int OffsetX;
        public readonly int OffsetY;
        public readonly int CellWidth;
        public readonly int CellHeight;
        public readonly bool YSort;

        internal unsafe TknTileLayer(tkn_tile_layer* raw)
        {
            Name = Interop.Text(raw->name);
            Layer = raw->layer;
            Set = raw->set;
            Plane = raw->plane;
            Sprites = raw->sprites != 0;
            TerrainSites = raw->terrain_sites;
            Sites = raw->sites;
            Shape = raw->shape;
            Reach = raw->reach;
            Spill = raw->spill;
            OffsetX = raw->offset_x;
            OffsetY = raw->offset_y;
            CellWidth = raw->cell_width;
            CellHeight = raw->cell_height;
            YSort = raw->y_sort != 0;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_sheet_info
    {
        internal byte* name;
        internal byte* image;
        internal uint source;
        internal byte assembled;
        internal byte regular;
        internal int first_tile;
        internal int tile_count;
        internal int columns;
        internal int rows;
        internal int tile_width;
        internal int tile_height;
        internal int margin;
        internal int spacing;
        internal int offset_x;
        internal int offset_y;
        internal int image_width;
        internal int image_height;
        internal uint color_key;
        internal byte has_color_key;
    }

    public sealed class TknSheetInfo
    {
        public readonly string Name;
        public readonly string Image;
        public readonly uint Source;
        public readonly bool Assembled;
        public readonly bool Regular;
        public readonly int FirstTile;
        public readonly int TileCount;
        public readonly int Columns;
        public readonly int Rows;
        public readonly int TileWidth;
        public readonly int TileHeight;
        public readonly int Margin;
        public readonly int Spacing;
        public readonly int OffsetX;
        public readonly int OffsetY;
        public readonly int ImageWidth;
        public readonly int ImageHeight;
        public readonly uint ColorKey;
        public readonly bool HasColorKey;

        internal unsafe TknSheetInfo(tkn_sheet_info* raw)
        {
            Name = Interop.Text(raw->name);
            Image = Interop.Text(raw->image);
            Source = raw->source;
            Assembled = raw->assembled != 0;
            Regular = raw->regular != 0;
            FirstTile = raw->first_tile;
            TileCount = raw->tile_count;
            Columns = raw->columns;
            Rows = raw->rows;
            TileWidth = raw->tile_width;
            TileHeight = raw->tile_height;
            Margin = raw->margin;
            Spacing = raw->spacing;
            OffsetX = raw->offset_x;
            OffsetY = raw->offset_y;
            ImageWidth = raw->image_width;
            ImageHeight = raw->image_height;
            ColorKey = raw->color_key;
            HasColorKey = raw->has_color_key != 0;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknRulesInfo
    {
        public TknGrid Grid;
        public int TilesPerCell;
        public double CubeSize0, CubeSize1, CubeSize2;
        public int TransformBits;
        internal UIntPtr terrain_count;
        public int TerrainCount { get => (int)terrain_count; set => terrain_count = (UIntPtr)value; }
        internal UIntPtr plane_count;
        public int PlaneCount { get => (int)plane_count; set => plane_count = (UIntPtr)value; }
        internal UIntPtr tile_layer_count;
        public int TileLayerCount { get => (int)tile_layer_count; set => tile_layer_count = (UIntPtr)value; }
        internal UIntPtr sheet_count;
        public int SheetCount { get => (int)sheet_count; set => sheet_count = (UIntPtr)value; }
    }

    public enum TknClip
    {
        None = 0,
        TopLeft = 1,
        TopRight = 2,
        BottomLeft = 3,
        BottomRight = 4,
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknPiece
    {
        public TknRect From;
        public int X;
        public int Y;
        public uint Transform;
        public TknClip Clip;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknTileInfo
    {
        public uint Sheet;
        public TknCell Cell;
        public uint PieceCount;
        public TknPiece Pieces0, Pieces1, Pieces2, Pieces3;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_plane
    {
        internal byte* values;
        internal ushort* wide_values;
        internal int width;
        internal int height;
        internal UIntPtr stride;
        internal int x;
        internal int y;
        internal int z;
        internal int depth;
    }

    public enum TknIsa
    {
        Best = 0,
        Scalar = 1,
        Avx2 = 2,
        Avx512 = 3,
        Avx512Vbmi = 4,
        Neon = 5,
        WasmSimd = 6,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_jobs
    {
        internal void* run;
        internal void* user;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_context
    {
        internal uint struct_size;
        internal byte* layer;
        internal ulong seed;
        internal tkn_switch* switches;
        internal UIntPtr switch_count;
        internal byte* mask;
        internal TknRect masked;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknRequest
    {
        internal uint struct_size;
        public uint TileLayer;
        internal tkn_plane* planes;
        internal UIntPtr plane_count;
        internal void* mesh;
        public TknBox Bounds;
        public TknOutside Outside;
        public TknBox Window;
        public ulong Seed;
        internal uint* tiles;
        internal UIntPtr capacity;
        internal UIntPtr stride;
        public int Stride { get => (int)stride; set => stride = (UIntPtr)value; }
        internal tkn_jobs jobs;
        public TknIsa Isa;
        internal tkn_context* contexts;
        internal UIntPtr context_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknSprite
    {
        public uint Tile;
        public int X;
        public int Y;
        public int Dx;
        public int Dy;
        public uint Pattern;
        public uint Part;
        public float Opacity;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknMapOptions
    {
        internal uint struct_size;
        public TknBox Bounds;
        public TknOutside Outside;
        internal void* mesh;
        public ulong Seed;
        internal ushort* backgrounds;
        internal UIntPtr background_count;
        internal byte streamed;
        public bool Streamed { get => streamed != 0; set => streamed = value ? (byte)1 : (byte)0; }
        internal byte wide;
        public bool Wide { get => wide != 0; set => wide = value ? (byte)1 : (byte)0; }
        internal byte chunks_only;
        public bool ChunksOnly { get => chunks_only != 0; set => chunks_only = value ? (byte)1 : (byte)0; }
        public int UndoSteps;
        internal tkn_jobs jobs;
        internal tkn_allocator allocator;
        internal tkn_context* contexts;
        internal UIntPtr context_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknMapInfo
    {
        internal void* rules;
        public TknGrid Grid;
        public TknBox Bounds;
        public ulong Seed;
        public TknPoint ChunkSize;
        internal UIntPtr chunk_count;
        public int ChunkCount { get => (int)chunk_count; set => chunk_count = (UIntPtr)value; }
        internal UIntPtr undo_count;
        public int UndoCount { get => (int)undo_count; set => undo_count = (UIntPtr)value; }
        internal UIntPtr redo_count;
        public int RedoCount { get => (int)redo_count; set => redo_count = (UIntPtr)value; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknBrush
    {
        internal uint struct_size;
        public uint Plane;
        public ushort Terrain;
        internal byte transitions;
        public bool Transitions { get => transitions != 0; set => transitions = value ? (byte)1 : (byte)0; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknTileChange
    {
        public uint TileLayer;
        public TknPoint At;
        public uint Tile;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknChunkChange
    {
        public uint TileLayer;
        public TknPoint Chunk;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_changes
    {
        internal TknTileChange* tiles;
        internal UIntPtr tile_count;
        internal TknChunkChange* chunks;
        internal UIntPtr chunk_count;
        internal byte everything;
        internal ulong tiles_solved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknVertex
    {
        public float X;
        public float Y;
        public float U;
        public float V;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknQuad
    {
        public TknVertex Corners0, Corners1, Corners2, Corners3;
        public uint Sheet;
        public float Opacity;
        public float Foot;
        public uint TileLayer;
        public uint Index;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknDrawRequest
    {
        internal uint struct_size;
        public uint TileLayer;
        internal void* mesh;
        public double MeshScale;
        public TknRect Window;
        internal uint* tiles;
        internal UIntPtr stride;
        public int Stride { get => (int)stride; set => stride = (UIntPtr)value; }
        internal TknSprite* sprites;
        internal UIntPtr sprite_count;
        public ulong Milliseconds;
        public TknPosition Origin;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknView
    {
        internal uint struct_size;
        public uint FirstLayer;
        public uint LayerCount;
        public TknRect Window;
        public double MeshScale;
        public ulong Milliseconds;
        public TknPosition Origin;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknEdge
    {
        public TknXy From;
        public TknXy To;
        public TknXy Before;
        public TknXy After;
        internal byte cut;
        public bool Cut { get => cut != 0; set => cut = value ? (byte)1 : (byte)0; }
        internal byte one_way;
        public bool OneWay { get => one_way != 0; set => one_way = value ? (byte)1 : (byte)0; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknOutline
    {
        public uint FirstEdge;
        public uint EdgeCount;
        internal byte hole;
        public bool Hole { get => hole != 0; set => hole = value ? (byte)1 : (byte)0; }
        internal byte one_way;
        public bool OneWay { get => one_way != 0; set => one_way = value ? (byte)1 : (byte)0; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TknRectangle
    {
        public double X;
        public double Y;
        public double Width;
        public double Height;
        internal byte one_way;
        public bool OneWay { get => one_way != 0; set => one_way = value ? (byte)1 : (byte)0; }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_merged
    {
        internal TknEdge* edges;
        internal UIntPtr edge_count;
        internal TknOutline* outlines;
        internal UIntPtr outline_count;
        internal TknRectangle* rectangles;
        internal UIntPtr rectangle_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct tkn_merge_options
    {
        internal uint struct_size;
        internal byte rectangles;
        internal uint physics_layer;
        internal byte* tag;
        internal byte* layer;
    }

    public static partial class Tkn
    {
        public const int Empty = 0;
        public const uint NoTile = 0U;
        public const uint TileNumberBits = 0x03FFFFFFU;
        public const uint FlipX = 0x80000000U;
        public const uint FlipY = 0x40000000U;
        public const uint SwapAxes = 0x20000000U;
        public const int None = (-1);
        public const int MapRadius = (1 << 28);
        public const int MaxCorners = 64;
    }

    internal static unsafe partial class Interop
    {
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte* tkn_version();
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern UIntPtr tkn_grid_neighbors(TknGrid* grid, TknSites sites, TknPoint at,
            TknPoint* neighbors);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknPosition tkn_grid_position(TknGrid* grid, TknSites sites, TknPoint
            at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte tkn_grid_locate(TknGrid* grid, TknSites sites, TknPosition position,
            TknPoint* at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void* tkn_rules_from_layout(byte* layout, TknLayoutOptions* options,
            tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void tkn_rules_free(void* rules);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknRulesInfo* tkn_rules_get_info(TknRules rules);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_tile_layer* tkn_rules_tile_layer(TknRules rules, UIntPtr index);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_sheet_info* tkn_rules_sheet(TknRules rules, UIntPtr index);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknPosition tkn_tile_place(TknRules rules, uint tile_layer, TknPoint at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern double tkn_tile_foot(TknRules rules, uint tile_layer, TknPoint at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_terrain* tkn_rules_terrain(TknRules rules, UIntPtr id);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_plane_description* tkn_rules_plane(TknRules rules, UIntPtr index);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int tkn_rules_find_terrain(TknRules rules, byte* name);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte tkn_tile_get_info(TknRules rules, uint tile, TknTileInfo* info);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte* tkn_tile_name(TknRules rules, uint tile);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern uint tkn_tile_at_time(TknRules rules, uint tile, ulong milliseconds);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_solve(TknRules rules, TknRequest* request, tkn_error*
            error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknBox tkn_solve_extent(TknRules rules, TknRequest* request);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknBox tkn_terrain_needed(TknRules rules, uint tile_layer, TknBox tiles);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknBox tkn_tiles_touched(TknRules rules, uint tile_layer, TknBox
            terrain);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_solve_sprites(TknRules rules, TknRequest* request,
            TknSprite* sprites, UIntPtr capacity, UIntPtr* count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void* tkn_map_new(TknRules rules, TknMapOptions* options, tkn_error*
            error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void tkn_map_free(void* map);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknMapInfo* tkn_map_get_info(TknMap map);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ushort tkn_map_terrain(TknMap map, uint plane, TknPoint at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_read_terrain(TknMap map, uint plane, TknBox window,
            ushort* values, UIntPtr capacity, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_read_derived(TknMap map, uint tile_layer, TknBox
            window, ushort* values, UIntPtr capacity, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern uint tkn_map_tile(TknMap map, uint tile_layer, TknPoint at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_read_tiles(TknMap map, uint tile_layer, TknBox window,
            uint* tiles, UIntPtr capacity, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_read_sprites(TknMap map, uint tile_layer, TknBox
            window, TknSprite* sprites, UIntPtr capacity, UIntPtr* count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_set(TknMap map, uint plane, TknPoint at, ushort
            terrain, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_set_many(TknMap map, uint plane, TknPoint* points,
            ushort* terrains, UIntPtr count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_set_array(TknMap map, uint plane, tkn_plane* values,
            tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_paint(TknMap map, TknBrush* brush, TknPoint* points,
            UIntPtr count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_paint_under(TknMap map, TknBrush* brush, TknPosition
            position, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_paint_line(TknMap map, TknBrush* brush, TknPoint from,
            TknPoint to, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_paint_box(TknMap map, TknBrush* brush, TknBox box,
            tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_paint_flood(TknMap map, TknBrush* brush, TknPoint
            start, TknBox* within, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_pin(TknMap map, uint tile_layer, TknPoint at, uint
            tile, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_unpin(TknMap map, uint tile_layer, TknPoint at,
            tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte tkn_map_is_pinned(TknMap map, uint tile_layer, TknPoint at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void tkn_map_begin_step(TknMap map);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void tkn_map_end_step(TknMap map);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_undo(TknMap map, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_redo(TknMap map, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void tkn_map_set_seed(TknMap map, ulong seed);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_changes* tkn_map_changes(TknMap map);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknPoint tkn_map_chunk_at(TknMap map, TknSites sites, TknPoint at);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknBox tkn_map_chunk_box(TknMap map, TknSites sites, TknPoint chunk);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte tkn_map_has_chunk(TknMap map, TknPoint chunk);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern UIntPtr tkn_map_list_chunks(TknMap map, TknPoint* chunks, UIntPtr
            capacity);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_load_chunk(TknMap map, TknPoint chunk, tkn_plane*
            planes, UIntPtr plane_count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_unload_chunk(TknMap map, TknPoint chunk, tkn_error*
            error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_save(TknMap map, void* bytes, UIntPtr capacity,
            UIntPtr* size, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_save_chunk(TknMap map, TknPoint chunk, void* bytes,
            UIntPtr capacity, UIntPtr* size, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void* tkn_map_open(TknRules rules, void* bytes, UIntPtr size,
            TknMapOptions* options, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_load_saved(TknMap map, void* bytes, UIntPtr size,
            tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_make_quads(TknRules rules, TknDrawRequest* request,
            TknQuad* quads, UIntPtr capacity, UIntPtr* count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void tkn_sort_quads(TknQuad* quads, UIntPtr count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknStatus tkn_map_draw(TknMap map, TknView* view, TknQuad* quads, UIntPtr
            capacity, UIntPtr* count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_tile_data* tkn_tile_get_data(TknRules rules, uint tile);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_property* tkn_tile_property(TknRules rules, uint tile, byte* name);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte tkn_tile_has_tag(TknRules rules, uint tile, byte* tag);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern UIntPtr tkn_tile_polygon(TknRules rules, uint tile, UIntPtr index, uint
            tile_layer, int x, int y, TknXy* points, UIntPtr capacity);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void* tkn_merger_new(TknRules rules, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void tkn_merger_free(void* merger);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_merged* tkn_merge_tiles(TknMerger merger, TknDrawRequest* layers,
            UIntPtr layer_count, TknRect window, tkn_merge_options* options, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_merged* tkn_merge_window(TknMerger merger, TknMap map, TknRect
            window, tkn_merge_options* options, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern tkn_merged* tkn_merge_chunk(TknMerger merger, TknMap map, TknPoint chunk,
            tkn_merge_options* options, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern TknPoint* tkn_merger_stale_chunks(TknMerger merger, TknMap map, UIntPtr*
            count, tkn_error* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void* tkn_rules_unpack(void* bytes, UIntPtr size, tkn_allocator*
            allocator, tkn_error* error);
    }
}
