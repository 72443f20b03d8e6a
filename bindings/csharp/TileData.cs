// The first half of collision.h: what a game knows of a tile besides its picture.
using System;
using static Tileknit.Interop;

namespace Tileknit
{
    public sealed unsafe partial class TknRules
    {
        tkn_tile_data DataOf(uint tile)
        {
            tkn_tile_data* data = tkn_tile_get_data(this, tile);
            return data == null ? default : *data;
        }

        public string[] TileTags(uint tile)
        {
            tkn_tile_data data = DataOf(tile);
            return Kept(List(data.tag_count, i => Text(data.tags[i])));
        }

        public TknProperty[] TileProperties(uint tile)
        {
            tkn_tile_data data = DataOf(tile);
            return Kept(List(data.property_count, i => new TknProperty(data.properties + i)));
        }

        /// <summary>What each stops. TilePolygon gives its points.</summary>
        public TknPolygon[] TilePolygons(uint tile)
        {
            tkn_tile_data data = DataOf(tile);
            return Kept(List(data.polygon_count, i => data.polygons[i]));
        }

        public bool TileHasTag(uint tile, string tag)
        {
            fixed (byte* text = Utf8(tag))
            {
                return tkn_tile_has_tag(this, tile, text) != 0;
            }
        }

        /// <summary>Null if the tile has none of that name.</summary>
        public TknProperty TileProperty(uint tile, string name)
        {
            fixed (byte* text = Utf8(name))
            {
                tkn_property* property = tkn_tile_property(this, tile, text);
                return Kept(property == null ? null : new TknProperty(property));
            }
        }

        /// <summary>Returns how many points there are, and 0 past the last polygon. A null or short
        /// array is replaced.</summary>
        public int TilePolygon(uint tile, int index, uint tileLayer, int x, int y,
            ref TknXy[] points)
        {
            UIntPtr count;
            do
            {
                fixed (TknXy* start = points)
                {
                    count = tkn_tile_polygon(this, tile, (UIntPtr)(uint)index, tileLayer, x, y,
                        start, Size(points));
                }
            } while (Grow(ref points, count));
            return (int)count;
        }
    }
}
