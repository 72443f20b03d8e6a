// Constructors and helpers for the small values of Declarations.cs.
using System;

namespace Tileknit
{
    public static partial class Tkn
    {
        public static unsafe string Version => Interop.Text(Interop.tkn_version());

        /// <summary>Counted from 0; -1 for no tile.</summary>
        public static int TileNumber(uint tile) => (int)(tile & TileNumberBits) - 1;

        public static int TileTransform(uint tile) =>
            (int)(tile >> 29 | (tile >> 25 & 8) | (tile >> 23 & 16) | (tile >> 21 & 32));

        public static unsafe void SortQuads(TknQuad[] quads, int count)
        {
            Interop.CheckRows("quads", quads, (uint)count, 1);
            fixed (TknQuad* start = quads)
            {
                Interop.tkn_sort_quads(start, (UIntPtr)count);
            }
        }
    }

    public partial struct TknPoint : IEquatable<TknPoint>
    {
        public TknPoint(int x, int y, int z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        // So that a dictionary of chunks boxes nothing.
        public bool Equals(TknPoint other) => X == other.X && Y == other.Y && Z == other.Z;
        public override bool Equals(object other) => other is TknPoint && Equals((TknPoint)other);
        public override int GetHashCode() => unchecked((X * 92821 + Y) * 92821 + Z);
        public override string ToString() => $"{X},{Y},{Z}";
    }

    public partial struct TknPosition
    {
        public TknPosition(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public partial struct TknRect
    {
        public TknRect(int x, int y, int width, int height)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
        }
    }

    public partial struct TknBox
    {
        public TknBox(int x, int y, int width, int height, int z = 0, int depth = 0)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
            Z = z;
            Depth = depth;
        }

        public static implicit operator TknBox(TknRect rect) =>
            new TknBox(rect.X, rect.Y, rect.Width, rect.Height);
    }

    public partial struct TknQuad
    {
        public TknVertex this[int corner] =>
            corner == 0 ? Corners0 : corner == 1 ? Corners1 : corner == 2 ? Corners2 :
            corner == 3 ? Corners3 : throw new ArgumentOutOfRangeException(nameof(corner));
    }

    public partial struct TknTileInfo
    {
        public TknPiece this[int piece] =>
            (uint)piece >= PieceCount ? throw new ArgumentOutOfRangeException(nameof(piece)) :
            piece == 0 ? Pieces0 : piece == 1 ? Pieces1 : piece == 2 ? Pieces2 : Pieces3;
    }
}
