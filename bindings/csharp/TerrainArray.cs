// Terrain that the caller stores, and holding it still while C reads it.
using System;
using System.Runtime.InteropServices;

namespace Tileknit
{
    /// <summary>The caller's terrain, row by row: a tkn_plane. The array is not copied.</summary>
    public struct TknTerrainArray
    {
        readonly Array values;
        public int Width, Height, Stride, X, Y, Z, Depth;

        public TknTerrainArray(byte[] values, int width, int height)
            : this((Array)values, width, height) { }

        public TknTerrainArray(ushort[] values, int width, int height)
            : this((Array)values, width, height) { }

        TknTerrainArray(Array values, int width, int height) : this()
        {
            this.values = values;
            Width = width;
            Height = height;
        }

        internal unsafe GCHandle Pin(tkn_plane* plane)
        {
            Interop.CheckRows("values", values, Width, (double)Height * Math.Max(Depth, 1), Stride);
            *plane = new tkn_plane
            {
                width = Width, height = Height, stride = (UIntPtr)checked((uint)Stride),
                x = X, y = Y, z = Z, depth = Depth
            };
            GCHandle pin = GCHandle.Alloc(values, GCHandleType.Pinned);
            if (values is byte[])
            {
                plane->values = (byte*)pin.AddrOfPinnedObject();
            }
            else
            {
                plane->wide_values = (ushort*)pin.AddrOfPinnedObject();
            }
            return pin;
        }
    }

    // Holds some planes still for one call, and allocates nothing that the collector sees.
    internal unsafe struct PinnedPlanes : IDisposable
    {
        internal readonly tkn_plane* Planes;
        internal readonly UIntPtr Count;

        IntPtr* Pins => (IntPtr*)(Planes + (int)Count);

        internal PinnedPlanes(TknTerrainArray[] arrays) : this()
        {
            if (arrays == null || arrays.Length == 0)
            {
                return;
            }
            Count = Interop.Size(arrays);
            Planes = (tkn_plane*)Marshal.AllocHGlobal(
                checked(arrays.Length * (sizeof(tkn_plane) + sizeof(IntPtr))));
            for (int i = 0; i < arrays.Length; i++)
            {
                Pins[i] = IntPtr.Zero;
            }
            try
            {
                for (int i = 0; i < arrays.Length; i++)
                {
                    Pins[i] = GCHandle.ToIntPtr(arrays[i].Pin(Planes + i));
                }
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public void Dispose()
        {
            for (int i = 0; i < (int)Count && Pins[i] != IntPtr.Zero; i++)
            {
                GCHandle.FromIntPtr(Pins[i]).Free();
            }
            Marshal.FreeHGlobal((IntPtr)Planes);
        }
    }
}
