// The second half of collision.h: tiles' shapes, merged.
using System;
using System.Runtime.InteropServices;
using static Tileknit.Interop;

namespace Tileknit
{
    /// <summary>A solved layer, as MakeQuads takes it: set its tiles or its sprites.</summary>
    public struct TknSolvedLayer
    {
        public TknDrawRequest Request;
        public uint[] Tiles;
        public TknSprite[] Sprites;
        public int SpriteCount;
    }

    /// <summary>Each merge overwrites its arrays, which may be longer than their counts. One thread
    /// may use it at a time.</summary>
    public sealed unsafe class TknMerger : TknHandle
    {
        readonly TknRules rules;
        readonly tkn_merge_options options;
        readonly byte[] tag, layer;
        TknEdge[] edges = { };
        TknOutline[] outlines = { };
        TknRectangle[] rectangles = { };

        public TknEdge[] Edges => edges;
        public TknOutline[] Outlines => outlines;
        public TknRectangle[] Rectangles => rectangles;
        public int EdgeCount { get; private set; }
        public int OutlineCount { get; private set; }
        public int RectangleCount { get; private set; }

        TknMerger(TknRules rules, tkn_merge_options options, string tag, string layer,
            tkn_error* error) : base(tkn_merger_new(rules, error), error, rules)
        {
            this.rules = rules;
            this.options = options;
            this.tag = tag == null ? null : Utf8(tag);
            this.layer = layer == null ? null : Utf8(layer);
        }

        internal override void Free(void* pointer) => tkn_merger_free(pointer);

        /// <summary>The options are those of C's merges, and hold for all of this one's.</summary>
        public static TknMerger New(TknRules rules, bool rectangles = false, uint physicsLayer = 0,
            string tag = null, string layer = null)
        {
            tkn_error error;
            var options = new tkn_merge_options
            {
                struct_size = (uint)sizeof(tkn_merge_options),
                rectangles = rectangles ? (byte)1 : (byte)0,
                physics_layer = physicsLayer
            };
            return new TknMerger(rules, options, tag, layer, &error);
        }

        public void MergeWindow(TknMap map, TknRect window = default)
        {
            tkn_error error;
            fixed (byte* tagText = tag, layerText = layer)
            {
                tkn_merge_options named = Named(tagText, layerText);
                Take(tkn_merge_window(this, map, window, &named, &error), &error);
            }
        }

        public void MergeChunk(TknMap map, TknPoint chunk)
        {
            tkn_error error;
            fixed (byte* tagText = tag, layerText = layer)
            {
                tkn_merge_options named = Named(tagText, layerText);
                Take(tkn_merge_chunk(this, map, chunk, &named, &error), &error);
            }
        }

        public void MergeTiles(TknSolvedLayer[] layers, TknRect window = default)
        {
            tkn_error error;
            var requests = new TknDrawRequest[layers.Length];
            var pins = new GCHandle[layers.Length];
            try
            {
                for (int i = 0; i < layers.Length; i++)
                {
                    requests[i] = Pin(layers[i], ref pins[i]);
                }
                fixed (byte* tagText = tag, layerText = layer)
                fixed (TknDrawRequest* start = requests)
                {
                    tkn_merge_options named = Named(tagText, layerText);
                    Take(tkn_merge_tiles(this, start, Size(layers), window, &named, &error),
                        &error);
                }
            }
            finally
            {
                Array.ForEach(Array.FindAll(pins, pin => pin.IsAllocated), pin => pin.Free());
            }
        }

        /// <summary>The chunks to merge again after the map's last change. Returns how many there
        /// are. A null or short array is replaced.</summary>
        public int StaleChunks(TknMap map, ref TknPoint[] chunks)
        {
            tkn_error error;
            UIntPtr count;
            TknPoint* listed = tkn_merger_stale_chunks(this, map, &count, &error);
            Check(listed == null ? error.status : TknStatus.Ok, &error);
            Grow(ref chunks, count);
            for (int i = 0; i < (int)count; i++)
            {
                chunks[i] = listed[i];
            }
            return Kept((int)count);
        }

        tkn_merge_options Named(byte* tagText, byte* layerText)
        {
            tkn_merge_options named = options;
            named.tag = tagText;
            named.layer = layerText;
            return named;
        }

        TknDrawRequest Pin(TknSolvedLayer solved, ref GCHandle pin)
        {
            TknDrawRequest request = solved.Request;
            request.struct_size = (uint)sizeof(TknDrawRequest);
            if (solved.Tiles != null)
            {
                rules.CheckTiles(request, solved.Tiles);
                pin = GCHandle.Alloc(solved.Tiles, GCHandleType.Pinned);
                request.tiles = (uint*)pin.AddrOfPinnedObject();
            }
            else if (solved.SpriteCount != 0)
            {
                CheckRows("sprites", solved.Sprites, (uint)solved.SpriteCount, 1);
                pin = GCHandle.Alloc(solved.Sprites, GCHandleType.Pinned);
                request.sprites = (TknSprite*)pin.AddrOfPinnedObject();
                request.sprite_count = (UIntPtr)solved.SpriteCount;
            }
            return request;
        }

        void Take(tkn_merged* merged, tkn_error* error)
        {
            Check(merged == null ? error->status : TknStatus.Ok, error);
            Grow(ref edges, merged->edge_count);
            Grow(ref outlines, merged->outline_count);
            Grow(ref rectangles, merged->rectangle_count);
            EdgeCount = (int)merged->edge_count;
            OutlineCount = (int)merged->outline_count;
            RectangleCount = (int)merged->rectangle_count;
            for (int i = 0; i < EdgeCount; i++)
            {
                edges[i] = merged->edges[i];
            }
            for (int i = 0; i < OutlineCount; i++)
            {
                outlines[i] = merged->outlines[i];
            }
            for (int i = 0; i < RectangleCount; i++)
            {
                rectangles[i] = merged->rectangles[i];
            }
            GC.KeepAlive(this);
        }
    }
}
