// Digs one cell out of solid ground, and prints what an engine's tile map would have to be told.
// docs/bindings.md says how to run it.
using System;
using Tileknit;

static class Dig
{
    static void Main()
    {
        using (TknRules rules = TknRules.FromLayout("blob-47"))
        using (TknMap map = TknMap.New(rules))
        {
            map.PaintBox(new TknBrush { Terrain = 1 }, new TknBox(0, 0, 16, 16));
            map.Set(0, new TknPoint(5, 4), Tkn.Empty);

            TknMapChanges changes = map.Changes;
            for (int i = 0; i < changes.TileCount; i++)
            {
                TknTileChange change = changes.Tile(i);
                Console.WriteLine($"{change.At.X},{change.At.Y}: {Tkn.TileNumber(change.Tile)}");
            }
        }
    }
}
