// play.c, through the binding.
using System;
using System.IO;
using System.Linq;
using Tileknit;

static class Play
{
    const int Width = 24, Height = 20;
    static readonly TknRect View = new TknRect(-8, -8, 44, 40);

    static readonly uint[] tiles = new uint[1 << 16];
    static TknRules rules;
    static TknMap map;
    static TknSprite[] sprites;
    static TknQuad[] quads;
    static TknPoint[] chunks;
    static byte[] stash;
    static uint hash;

    static uint Mixed(uint sum, long value) => (sum << 5 | sum >> 27) + sum + (uint)value + 1;

    static void Add(long value) => hash = Mixed(hash, value);

    static uint HashPoint(uint sum, TknPoint at) => Mixed(Mixed(Mixed(sum, at.X), at.Y), at.Z);

    static void AddTiles(TknBox window)
    {
        foreach (uint tile in tiles.Take(rules.TileCount(window)))
        {
            Add(Tkn.TileNumber(tile));
            Add(Tkn.TileTransform(tile));
        }
    }

    static void AddSprites(int count)
    {
        foreach (TknSprite sprite in sprites.Take(count))
        {
            hash = HashPoint(hash, new TknPoint(sprite.X, sprite.Y, sprite.Dx));
            Add(sprite.Tile);
        }
    }

    static TknTerrainArray Blotches(int x, int y, bool wide)
    {
        var values = Enumerable.Range(0, Width * Height)
            .Select(i => (i % Width * (i % Width) + 3 * (i / Width) * (i / Width)) / 61 % 3);
        TknTerrainArray array = wide
            ? new TknTerrainArray(values.Select(v => (ushort)v).ToArray(), Width, Height)
            : new TknTerrainArray(values.Select(v => (byte)v).ToArray(), Width, Height);
        array.X = x;
        array.Y = y;
        return array;
    }

    static void AddMap()
    {
        TknMapChanges changes = map.Changes;
        uint sum = changes.Everything ? 1u : 0;
        for (int i = 0; i < changes.TileCount; i++)
        {
            TknTileChange change = changes.Tile(i);
            sum += Mixed(HashPoint(change.TileLayer, change.At), change.Tile);
        }
        for (int i = 0; i < changes.ChunkCount; i++)
        {
            sum += HashPoint(changes.Chunk(i).TileLayer, changes.Chunk(i).Chunk);
        }
        for (int i = map.ListChunks(ref chunks); i-- > 0;)
        {
            sum += HashPoint(0, chunks[i]);
        }
        Add(sum);
        Add(map.Info.UndoCount);
        for (uint layer = 0; layer < rules.TileLayers.Count; layer++)
        {
            if (rules.TileLayers[(int)layer].Sprites)
            {
                AddSprites(map.ReadSprites(layer, View, ref sprites));
            }
            else
            {
                map.ReadTiles(layer, View, tiles);
                AddTiles(View);
            }
        }
        var terrain = new ushort[View.Width * View.Height];
        map.ReadTerrain(0, View, terrain);
        Array.ForEach(terrain, value => Add(value));
    }

    static void Solve(int[] n)
    {
        var planes = new[] { Blotches(0, 0, n[2] != 0), Blotches(2, 1, n[2] != 0) };
        Array.Resize(ref planes, rules.Planes.Count);
        var request = new TknRequest { TileLayer = (uint)n[0], Seed = (ulong)n[1] };
        if (rules.TileLayers.ElementAtOrDefault(n[0])?.Sprites == true)
        {
            AddSprites(rules.SolveSprites(request, ref sprites, planes));
            return;
        }
        rules.Solve(request, tiles, planes);
        AddTiles(rules.SolveExtent(request, planes));
    }

    static void AddQuads(int count)
    {
        for (int i = 0; i < count * 4; i++)
        {
            TknQuad quad = quads[i / 4];
            TknVertex at = quad[i % 4];
            hash = HashPoint(hash, new TknPoint((int)at.X, (int)at.Y, (int)quad.Foot));
            Add((long)(at.U * 4096) * 4096 + (long)(at.V * 4096) + quad.Sheet);
        }
    }

    static void Draw(int[] n)
    {
        var view = new TknView
        {
            FirstLayer = (uint)n[0], LayerCount = (uint)n[1], Window = View,
            Origin = new TknPosition(n[2], n[3])
        };
        AddQuads(map.Draw(view, ref quads));
    }

    static void Quads(uint layer)
    {
        var request = new TknDrawRequest { TileLayer = layer, Window = View };
        int count;
        if (rules.TileLayers[(int)layer].Sprites)
        {
            count = map.ReadSprites(layer, View, ref sprites);
            count = rules.MakeQuads(request, sprites, count, ref quads);
        }
        else
        {
            map.ReadTiles(layer, View, tiles);
            count = rules.MakeQuads(request, tiles, ref quads);
        }
        quads[0].Foot = 999;
        Tkn.SortQuads(quads, count);
        AddQuads(count);
    }

    static void AddBox(TknBox box) => Add(HashPoint(HashPoint(0, new TknPoint(box.X, box.Y, box.Z)),
        new TknPoint(box.Width, box.Height, box.Depth)));

    static void Ask(uint layer, TknPosition pixel)
    {
        TknPoint at = rules.Locate(TknSites.Cells, pixel).Value;
        TknPoint[] around = null;
        for (int i = rules.Neighbors(TknSites.Cells, at, ref around); i-- > 0;)
        {
            hash = HashPoint(hash, around[i]);
        }
        Add((long)rules.Position(TknSites.Vertices, at).X);
        Add((long)rules.TilePlace(layer, at).Y);
        Add((long)rules.TileFoot(layer, at));
        var cell = new TknBox(at.X, at.Y, 1, 1);
        AddBox(rules.TerrainNeeded(layer, cell));
        AddBox(rules.TilesTouched(layer, cell));
        var derived = new ushort[1];
        map.ReadDerived(layer, cell, derived);
        Add(derived[0]);
        Add(map.Terrain(0, at));
        Add(map.IsPinned(layer, at) ? 1 : 0);
        Add(map.HasChunk(map.ChunkAt(TknSites.Cells, at)) ? 1 : 0);
        TknTileInfo info = rules.TileInfo(rules.TileAtTime(map.Tile(layer, at), 150)) ?? default;
        for (int i = 0; i < info.PieceCount; i++)
        {
            hash = HashPoint(hash, new TknPoint(info[i].From.X, info[i].From.Y, info[i].X));
        }
    }

    static void AddXy(double x, double y)
    {
        Add((long)(x * 64));
        Add((long)(y * 64));
    }

    static void AddFlags(bool first, bool second) => Add((first ? 1 : 0) + (second ? 2 : 0));

    static void AddMerged(TknMerger merger)
    {
        foreach (TknOutline outline in merger.Outlines.Take(merger.OutlineCount))
        {
            AddFlags(outline.Hole, outline.OneWay);
            for (uint i = 0; i < outline.EdgeCount; i++)
            {
                TknEdge edge = merger.Edges[outline.FirstEdge + i];
                foreach (TknXy at in new[] { edge.Before, edge.From, edge.To, edge.After })
                {
                    AddXy(at.X, at.Y);
                }
                AddFlags(edge.Cut, edge.OneWay);
            }
        }
        foreach (TknRectangle box in merger.Rectangles.Take(merger.RectangleCount))
        {
            AddXy(box.X, box.Y);
            AddXy(box.Width, box.Height);
            AddFlags(box.OneWay, false);
        }
    }

    static void Merge(int[] n)
    {
        TknMerger merger = TknMerger.New(rules, n[0] != 0, (uint)n[1], n[2] != 0 ? "glacé" : null,
            n[3] != 0 ? "plants" : null);
        merger.MergeWindow(map, View);
        AddMerged(merger);
        for (int i = 0, count = merger.StaleChunks(map, ref chunks); i < count; i++)
        {
            merger.MergeChunk(map, chunks[i]);
            AddMerged(merger);
        }
        for (uint i = 0; i < rules.TileLayers.Count; i++)
        {
            var layer = new TknSolvedLayer { Request = { TileLayer = i, Window = View } };
            if (rules.TileLayers[(int)i].Sprites)
            {
                layer.SpriteCount = map.ReadSprites(i, View, ref sprites);
                layer.Sprites = sprites;
            }
            else
            {
                map.ReadTiles(i, View, layer.Tiles = tiles);
            }
            merger.MergeTiles(new[] { layer }, new TknRect(0, 0, 9, 9));
            AddMerged(merger);
        }
        TknXy[] points = null;
        int corners = rules.TilePolygon(map.Tile(0, new TknPoint(2, 2)), 0, 0, 2, -3, ref points);
        foreach (TknXy at in points.Take(corners))
        {
            AddXy(at.X, at.Y);
        }
    }

    static void ChangeMap(string verb, int[] n)
    {
        uint index = (uint)n[0];
        TknPoint chunk = new TknPoint(n[0], n[1]), at = new TknPoint(n[1], n[2]);
        TknPoint from = new TknPoint(n[2], n[3]), to = new TknPoint(n[4], n[5]);
        var brush = new TknBrush { Plane = index, Terrain = (ushort)n[1] };
        switch (verb)
        {
            case "new":
                var options = new TknMapOptions
                {
                    Seed = index, Streamed = n[1] != 0, Bounds = new TknBox(0, 0, n[2], n[3])
                };
                map = TknMap.New(rules, options, new[] { (ushort)n[4] });
                break;
            case "load":
                TknBox box = map.ChunkBox(TknSites.Cells, chunk);
                map.LoadChunk(chunk, Blotches(box.X, box.Y, false),
                    Blotches(box.X + 9, box.Y, true));
                break;
            case "flood":
                var within = new TknBox(0, 0, n[4], n[4]);
                map.PaintFlood(brush, from, n[4] > 0 ? within : (TknBox?)null);
                break;
            case "many":
                map.SetMany(index, new[] { at, to }, new[] { (ushort)n[3], (ushort)n[6] }, 2);
                break;
            case "set": map.Set(index, at, (ushort)n[3]); break;
            case "fill": map.SetArray(index, Blotches(at.X, at.Y, n[3] != 0)); break;
            case "paint": map.Paint(brush, new[] { from, to }, 2); break;
            case "under": map.PaintUnder(brush, new TknPosition(n[2], n[3])); break;
            case "line": map.PaintLine(brush, from, to); break;
            case "box": map.PaintBox(brush, new TknBox(n[2], n[3], n[4], n[5])); break;
            case "pin": map.Pin(index, at, (uint)n[3]); break;
            case "unpin": map.Unpin(index, at); break;
            case "undo": map.Undo(); break;
            case "redo": map.Redo(); break;
            case "begin": map.BeginStep(); break;
            case "end": map.EndStep(); break;
            case "seed": map.SetSeed((ulong)n[0]); break;
            case "reopen": map = TknMap.Open(rules, map.Save()); break;
            case "unload": map.UnloadChunk(chunk); break;
            case "stash": stash = map.SaveChunk(chunk); break;
            case "restore": map.LoadSaved(stash); break;
            default: throw new ArgumentException(verb);
        }
    }

    static void Step(string verb, int[] n)
    {
        switch (verb)
        {
            case "layout":
                rules = TknRules.FromLayout(n[0] != 0 ? "rpgmaker-a2" : "blob-47",
                    new TknLayoutOptions
                    {
                        QuarterTiles = n[0] != 0, Collision = TknCollision.Full
                    });
                Add(rules.TileLayers.Count);
                break;
            case "unpack":
                rules = TknRules.Unpack(File.ReadAllBytes("rules.knit"));
                Add(rules.TileLayers.Count);
                break;
            case "solve": Solve(n); break;
            case "draw": Draw(n); break;
            case "quads": Quads((uint)n[0]); break;
            case "merge": Merge(n); break;
            case "ask": Ask((uint)n[0], new TknPosition(n[1], n[2])); break;
            default:
                ChangeMap(verb, n);
                AddMap();
                break;
        }
    }

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            hash = 0;
            try
            {
                Step(words[0], words.Skip(1).Select(int.Parse).Concat(new int[8]).ToArray());
                Console.WriteLine(hash.ToString("x8"));
            }
            catch (TknException)
            {
                Console.WriteLine("refused");
            }
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
