// What the C# binding adds to C: names, guards, lifetimes, and that editing makes no garbage.
using System;
using System.IO;
using System.Linq;
using Tileknit;

static class Contracts
{
    static void Assert(bool holds, string what)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"wrong: {what}");
        }
    }

    static void AssertRefuses<T>(string words, Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            Assert(error.Message.Contains(words), error.Message);
            return;
        }
        Assert(false, $"no error: {words}");
    }

    static void Names(TknRules rules, string version)
    {
        Assert(Tkn.Version == version, "the version");
        Assert(rules.FindTerrain("grès") == 2 && rules.FindTerrain("gres") == null, "ids");
        Assert(rules.Terrains[1].Name == "grès" && rules.Terrains[1].Symbol == "s", "terrains");
        Assert(rules.Planes[1].Name == "walls" && rules.Sheets[0].Image == "sheet.png", "lists");
        Assert(rules.TileLayers[1].YSort && !rules.TileLayers[0].YSort, "layers");
        Assert(rules.TileName(1) == null, "a tile without a name");
    }

    static void TileData(TknRules rules)
    {
        uint ledge = TknMap.New(rules, backgrounds: new ushort[] { 2 }).Tile(1, default);
        Assert(string.Join(" ", rules.TileTags(ledge)) == "glacé thin", "tags");
        Assert(rules.TileHasTag(ledge, "glacé") && !rules.TileHasTag(ledge, "glace"), "a tag");
        Assert(rules.TilePolygons(ledge).Single().OneWay, "polygons");
        Assert(rules.TileProperties(ledge).Any(each => each.Text == "grès"), "properties");
        Assert(rules.TileProperty(ledge, "friction").Number == 0.25, "a number");
        Assert(rules.TileProperty(ledge, "burns").Type == TknPropertyType.Flag, "a flag");
        Assert(rules.TileProperty(ledge, "none") == null, "no property");
        Assert(rules.TileTags(Tkn.NoTile).Length == 0, "no data");
    }

    static void HoleInSolidGround()
    {
        TknRules rules = TknRules.FromLayout("blob-47",
            new TknLayoutOptions { Collision = TknCollision.Full });
        TknMerger merger = TknMerger.New(rules);
        TknMap map = TknMap.New(rules, backgrounds: new ushort[] { 1 });
        rules.Dispose();
        map.Set(0, new TknPoint(5, 4), Tkn.Empty);
        TknPoint[] stale = null;
        Assert(merger.StaleChunks(map, ref stale) == 1, "one chunk is stale");
        merger.MergeChunk(map, stale[0]);
        var corners = merger.Edges.Take(merger.EdgeCount).Where(edge => !edge.Cut)
            .Select(edge => $"{edge.From.X},{edge.From.Y}").OrderBy(text => text);
        Assert(string.Join(" ", corners) == "80,64 80,80 96,64 96,80", "the hole's sides");
    }

    static void Guards(TknRules rules)
    {
        TknMap map = TknMap.New(rules);
        var nine = new TknRect(0, 0, 3, 3);
        var tooFew = new TknTerrainArray(new byte[3], 2, 2);
        TknQuad[] quads = null;
        AssertRefuses<TknException>("blob-47", () => TknRules.FromLayout("blob47x"));
        AssertRefuses<TknException>("", () => TknRules.Unpack(null));
        AssertRefuses<TknException>("more backgrounds",
            () => TknMap.New(rules, backgrounds: new ushort[3]));
        AssertRefuses<TknException>("room for 9", () => map.ReadTiles(0, nine, new uint[4]));
        AssertRefuses<TknException>("room for 9", () => map.ReadTiles(0, nine, null));
        AssertRefuses<ArgumentException>("3 values", () => map.SetArray(0, tooFew));
        AssertRefuses<ArgumentException>("3 values",
            () => map.LoadChunk(default, new TknTerrainArray(new byte[4], 2, 2), tooFew));
        AssertRefuses<ArgumentException>("1 terrains",
            () => map.SetMany(0, new TknPoint[2], new ushort[1], 2));
        AssertRefuses<ArgumentException>("2 points", () => map.Paint(default, new TknPoint[2], -1));
        AssertRefuses<ArgumentException>("4 tiles",
            () => rules.MakeQuads(new TknDrawRequest { Window = nine }, new uint[4], ref quads));
        TknMerger merger = TknMerger.New(TknRules.FromLayout("blob-47"));
        var solved = new TknSolvedLayer { Request = { Window = nine }, Tiles = new uint[4] };
        AssertRefuses<TknException>("the same rules", () => merger.MergeChunk(map, default));
        AssertRefuses<ArgumentException>("4 tiles", () => merger.MergeTiles(new[] { solved }));
        AssertRefuses<ArgumentException>("1 quads", () => Tkn.SortQuads(new TknQuad[1], 2));
        AssertRefuses<ArgumentOutOfRangeException>("", () => map.Changes.Tile(0));
        Assert(map.Info.UndoCount == 0, "a refused call changes nothing");
    }

    static void Lifetimes()
    {
        TknRules rules = TknRules.FromLayout("blob-47");
        TknMap map = TknMap.New(rules, backgrounds: new ushort[] { 1 });
        rules.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Assert(Tkn.TileNumber(map.Tile(0, default)) == 46, "a map keeps its rules");
        map.Dispose();
        map.Dispose();
        AssertRefuses<ObjectDisposedException>("", map.Undo);
        AssertRefuses<ObjectDisposedException>("", () => TknMap.New(rules));
    }

    // The first round may compile code and grow arrays.
    static long BytesAllocated(Action<int> round)
    {
        round(0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 1; i <= 1000; i++)
        {
            round(i);
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Garbage(TknRules rules)
    {
        TknMap map = TknMap.New(rules, backgrounds: new ushort[] { 1, 1 });
        TknPoint[] points = { new TknPoint(2, 2), new TknPoint(31, 3) };
        ushort[] terrains = { 0, 2 };
        TknTerrainArray[] planes = { new TknTerrainArray(new byte[4], 2, 2) };
        var view = new TknView { Window = new TknRect(0, 0, 6, 6) };
        var quads = new TknQuad[1000];
        var tiles = new uint[36];
        var stale = new TknPoint[9];
        TknMerger merger = TknMerger.New(rules, layer: "blocks");
        // Stripes have more edges than any round will, so the merger's arrays grow here.
        for (int x = 0; x < 20; x += 2)
        {
            map.PaintBox(default, new TknBox(x + 100, 0, 1, 5));
        }
        merger.MergeWindow(map, new TknRect(90, -5, 40, 20));
        long changed = 0;
        long bytes = BytesAllocated(i =>
        {
            var at = new TknPoint(i % 6, 4);
            var brush = new TknBrush { Terrain = (ushort)(i % 3) };
            map.BeginStep();
            map.Set(0, at, 1);
            map.Set(0, at, Tkn.Empty);
            for (int j = 0; j < map.Changes.TileCount; j++)
            {
                changed += map.Changes.Tile(j).Tile == map.Tile(1, map.Changes.Tile(j).At) ? 1 : 0;
            }
            map.ChunkBox(TknSites.Cells, map.Changes.Chunk(0).Chunk);
            map.SetMany(0, points, terrains, 2);
            map.SetArray(0, planes[0]);
            map.Paint(brush, points, 2);
            map.PaintUnder(brush, new TknPosition(70, 20));
            map.PaintLine(brush, points[0], at);
            map.PaintBox(brush, new TknBox(0, 0, 2, 2));
            map.PaintFlood(brush, at, view.Window);
            map.Pin(1, at, 5);
            map.Unpin(1, at);
            map.EndStep();
            map.Undo();
            map.Redo();
            map.ReadTiles(1, view.Window, tiles);
            map.Draw(view, ref quads);
            merger.StaleChunks(map, ref stale);
            merger.MergeWindow(map, view.Window);
        });
        Assert(changed >= 1000, "each round digs");
        Assert(bytes == 0, $"editing allocated {bytes} bytes");
        Assert(BytesAllocated(i => tiles = new uint[36]) >= 100000, "the count sees arrays");
    }

    static void Main(string[] words)
    {
        TknRules rules = TknRules.Unpack(File.ReadAllBytes("rules.knit"));
        Names(rules, words[0]);
        TileData(rules);
        HoleInSolidGround();
        Guards(rules);
        Lifetimes();
        Garbage(rules);
    }
}
