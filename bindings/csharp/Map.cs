// map.h. A method takes what its C function does, less the error and the sizes of arrays.
using System;
using System.Runtime.InteropServices;
using static Tileknit.Interop;

namespace Tileknit
{
    /// <summary>Terrain that changes while a game runs. Edits allocate nothing that the collector
    /// sees. Any number of threads may read a map, so long as none is changing it.</summary>
    public sealed unsafe partial class TknMap : TknHandle
    {
        public TknRules Rules { get; }
        public TknMapInfo Info => Kept(*tkn_map_get_info(this));
        /// <summary>What the last call to change the map made different.</summary>
        public TknMapChanges Changes => new TknMapChanges(this);

        TknMap(TknRules rules, void* pointer, tkn_error* error) : base(pointer, error, rules)
        {
            Rules = rules;
        }

        internal override void Free(void* pointer) => tkn_map_free(pointer);

        public static TknMap New(TknRules rules, TknMapOptions options = default,
            ushort[] backgrounds = null)
        {
            tkn_error error;
            fixed (ushort* start = backgrounds)
            {
                options.struct_size = (uint)sizeof(TknMapOptions);
                options.backgrounds = start;
                options.background_count = Size(backgrounds);
                return new TknMap(rules, tkn_map_new(rules, &options, &error), &error);
            }
        }

        public static TknMap Open(TknRules rules, byte[] bytes, TknMapOptions options = default)
        {
            tkn_error error;
            options.struct_size = (uint)sizeof(TknMapOptions);
            fixed (byte* start = bytes)
            {
                void* opened = tkn_map_open(rules, start, Size(bytes), &options, &error);
                return new TknMap(rules, opened, &error);
            }
        }

        // Reading.

        public ushort Terrain(uint plane, TknPoint at) => tkn_map_terrain(this, plane, at);

        public void ReadTerrain(uint plane, TknBox window, ushort[] values)
        {
            tkn_error error;
            fixed (ushort* start = values)
            {
                Check(tkn_map_read_terrain(this, plane, window, start, Size(values), &error),
                    &error);
            }
        }

        public void ReadDerived(uint tileLayer, TknBox window, ushort[] values)
        {
            tkn_error error;
            fixed (ushort* start = values)
            {
                Check(tkn_map_read_derived(this, tileLayer, window, start, Size(values), &error),
                    &error);
            }
        }

        public uint Tile(uint tileLayer, TknPoint at) => tkn_map_tile(this, tileLayer, at);

        public void ReadTiles(uint tileLayer, TknBox window, uint[] tiles)
        {
            tkn_error error;
            fixed (uint* start = tiles)
            {
                Check(tkn_map_read_tiles(this, tileLayer, window, start, Size(tiles), &error),
                    &error);
            }
        }

        /// <summary>Returns how many there are. A null or short array is replaced.</summary>
        public int ReadSprites(uint tileLayer, TknBox window, ref TknSprite[] sprites)
        {
            tkn_error error;
            UIntPtr count;
            do
            {
                fixed (TknSprite* start = sprites)
                {
                    Check(tkn_map_read_sprites(this, tileLayer, window, start, Size(sprites),
                        &count, &error), &error);
                }
            } while (Grow(ref sprites, count));
            return (int)count;
        }

        /// <summary>Lists the quads of a view's layers in drawing order, and returns how many there
        /// are. A null or short array is replaced.</summary>
        public int Draw(TknView view, ref TknQuad[] quads)
        {
            tkn_error error;
            UIntPtr count;
            view.struct_size = (uint)sizeof(TknView);
            do
            {
                fixed (TknQuad* start = quads)
                {
                    Check(tkn_map_draw(this, &view, start, Size(quads), &count, &error), &error);
                }
            } while (Grow(ref quads, count));
            return (int)count;
        }

        // Editing.

        public void Set(uint plane, TknPoint at, ushort terrain)
        {
            tkn_error error;
            Check(tkn_map_set(this, plane, at, terrain, &error), &error);
        }

        public void SetMany(uint plane, TknPoint[] points, ushort[] terrains, int count)
        {
            tkn_error error;
            CheckRows("points", points, (uint)count, 1);
            CheckRows("terrains", terrains, count, 1);
            fixed (TknPoint* at = points)
            fixed (ushort* values = terrains)
            {
                Check(tkn_map_set_many(this, plane, at, values, (UIntPtr)count, &error), &error);
            }
        }

        public void SetArray(uint plane, TknTerrainArray values)
        {
            tkn_error error;
            tkn_plane pinned;
            GCHandle pin = values.Pin(&pinned);
            try
            {
                Check(tkn_map_set_array(this, plane, &pinned, &error), &error);
            }
            finally
            {
                pin.Free();
            }
        }

        static TknBrush* Sized(TknBrush* brush)
        {
            brush->struct_size = (uint)sizeof(TknBrush);
            return brush;
        }

        public void Paint(TknBrush brush, TknPoint[] points, int count)
        {
            tkn_error error;
            CheckRows("points", points, (uint)count, 1);
            fixed (TknPoint* start = points)
            {
                Check(tkn_map_paint(this, Sized(&brush), start, (UIntPtr)count, &error), &error);
            }
        }

        public void PaintUnder(TknBrush brush, TknPosition position)
        {
            tkn_error error;
            Check(tkn_map_paint_under(this, Sized(&brush), position, &error), &error);
        }

        public void PaintLine(TknBrush brush, TknPoint from, TknPoint to)
        {
            tkn_error error;
            Check(tkn_map_paint_line(this, Sized(&brush), from, to, &error), &error);
        }

        public void PaintBox(TknBrush brush, TknBox box)
        {
            tkn_error error;
            Check(tkn_map_paint_box(this, Sized(&brush), box, &error), &error);
        }

        public void PaintFlood(TknBrush brush, TknPoint start, TknBox? within = null)
        {
            tkn_error error;
            TknBox box = within.GetValueOrDefault();
            Check(tkn_map_paint_flood(this, Sized(&brush), start, within.HasValue ? &box : null,
                &error), &error);
        }

        public void Pin(uint tileLayer, TknPoint at, uint tile)
        {
            tkn_error error;
            Check(tkn_map_pin(this, tileLayer, at, tile, &error), &error);
        }

        public void Unpin(uint tileLayer, TknPoint at)
        {
            tkn_error error;
            Check(tkn_map_unpin(this, tileLayer, at, &error), &error);
        }

        public bool IsPinned(uint tileLayer, TknPoint at) =>
            tkn_map_is_pinned(this, tileLayer, at) != 0;

        public void BeginStep() => tkn_map_begin_step(this);

        public void EndStep() => tkn_map_end_step(this);

        public void Undo()
        {
            tkn_error error;
            Check(tkn_map_undo(this, &error), &error);
        }

        public void Redo()
        {
            tkn_error error;
            Check(tkn_map_redo(this, &error), &error);
        }

        public void SetSeed(ulong seed) => tkn_map_set_seed(this, seed);

        // Chunks.

        public TknPoint ChunkAt(TknSites sites, TknPoint at) => tkn_map_chunk_at(this, sites, at);

        public TknBox ChunkBox(TknSites sites, TknPoint chunk) =>
            tkn_map_chunk_box(this, sites, chunk);

        public bool HasChunk(TknPoint chunk) => tkn_map_has_chunk(this, chunk) != 0;

        /// <summary>Returns how many there are. A null or short array is replaced.</summary>
        public int ListChunks(ref TknPoint[] chunks)
        {
            Grow(ref chunks, Info.chunk_count);
            fixed (TknPoint* start = chunks)
            {
                return (int)tkn_map_list_chunks(this, start, Size(chunks));
            }
        }

        public void LoadChunk(TknPoint chunk, params TknTerrainArray[] planes)
        {
            tkn_error error;
            using (var pinned = new PinnedPlanes(planes))
            {
                Check(tkn_map_load_chunk(this, chunk, pinned.Planes, pinned.Count, &error), &error);
            }
        }

        public void UnloadChunk(TknPoint chunk)
        {
            tkn_error error;
            Check(tkn_map_unload_chunk(this, chunk, &error), &error);
        }

        // Saving.

        public byte[] Save() => Save(null);

        public byte[] SaveChunk(TknPoint chunk) => Save(chunk);

        byte[] Save(TknPoint? chunk)
        {
            tkn_error error;
            UIntPtr size;
            byte[] bytes = null;
            do
            {
                fixed (byte* start = bytes)
                {
                    Check(chunk.HasValue
                        ? tkn_map_save_chunk(this, chunk.Value, start, Size(bytes), &size, &error)
                        : tkn_map_save(this, start, Size(bytes), &size, &error), &error);
                }
            } while (Grow(ref bytes, size));
            Array.Resize(ref bytes, (int)size);
            return bytes;
        }

        public void LoadSaved(byte[] bytes)
        {
            tkn_error error;
            fixed (byte* start = bytes)
            {
                Check(tkn_map_load_saved(this, start, Size(bytes), &error), &error);
            }
        }
    }

    /// <summary>A view of a map's last report, so it moves on with each edit.</summary>
    public unsafe struct TknMapChanges
    {
        readonly TknMap map;

        internal TknMapChanges(TknMap map)
        {
            this.map = map;
        }

        public int TileCount => map.Kept((int)tkn_map_changes(map)->tile_count);
        public int ChunkCount => map.Kept((int)tkn_map_changes(map)->chunk_count);
        /// <summary>The lists are empty, and all must be read again.</summary>
        public bool Everything => map.Kept(tkn_map_changes(map)->everything != 0);

        public TknTileChange Tile(int index)
        {
            tkn_changes* changes = tkn_map_changes(map);
            return map.Kept(changes->tiles[Within(index, changes->tile_count)]);
        }

        public TknChunkChange Chunk(int index)
        {
            tkn_changes* changes = tkn_map_changes(map);
            return map.Kept(changes->chunks[Within(index, changes->chunk_count)]);
        }

        static int Within(int index, UIntPtr count) => (uint)index < (ulong)count
            ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
