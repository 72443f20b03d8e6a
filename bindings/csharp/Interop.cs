// What every part of the binding needs: errors, lifetimes, and data going to and from C.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tileknit
{
    /// <summary>A call that the library refused. It changed nothing.</summary>
    public sealed class TknException : Exception
    {
        public TknStatus Status { get; }

        internal TknException(TknStatus status, string message) : base(message)
        {
            Status = status;
        }
    }

    /// <summary>Memory that C holds. It is freed once this has been disposed or collected, and so
    /// has everything that was made from it.</summary>
    public abstract unsafe class TknHandle : SafeHandle
    {
        readonly TknHandle needed;

        internal TknHandle(void* pointer, tkn_error* error, TknHandle needed = null)
            : base(IntPtr.Zero, true)
        {
            Interop.Check(pointer == null ? error->status : TknStatus.Ok, error);
            bool held = false;
            needed?.DangerousAddRef(ref held);
            this.needed = needed;
            SetHandle((IntPtr)pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal abstract void Free(void* pointer);

        protected override bool ReleaseHandle()
        {
            Free((void*)handle);
            needed?.DangerousRelease();
            return true;
        }

        // Passes on a value that was read from this object's memory, which must last until then.
        internal T Kept<T>(T value)
        {
            GC.KeepAlive(this);
            return value;
        }
    }

    internal static unsafe partial class Interop
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "tileknit";
#endif

        internal static void Check(TknStatus status, tkn_error* error)
        {
            if (status != TknStatus.Ok)
            {
                throw new TknException(status, Text(error->message));
            }
        }

        internal static string Text(byte* text)
        {
            if (text == null)
            {
                return null;
            }
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString(text, length);
        }

        internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        internal static UIntPtr Size(Array array) => (UIntPtr)(array?.Length ?? 0);

        // C trusts that rows fit their array, so that is checked here.
        internal static void CheckRows(string what, Array array, double width, double rows,
            double stride = 0)
        {
            double needed = (rows - 1) * (stride > 0 ? stride : width) + width;
            int length = array?.Length ?? 0;
            if (width > 0 && rows > 0 && length < needed)
            {
                throw new ArgumentException(
                    $"there are {length} {what}, where {needed} are needed");
            }
        }

        // For the functions that say how much room they need. True if the call must be repeated.
        internal static bool Grow<T>(ref T[] array, UIntPtr count)
        {
            long needed = (long)count;
            if (array != null && needed <= array.Length)
            {
                return false;
            }
            array = new T[needed + needed / 2];
            return true;
        }

        // Calls `item` with 0, 1 and so on.
        internal static T[] List<T>(UIntPtr count, Func<int, T> item)
        {
            var list = new T[(int)count];
            for (int i = 0; i < list.Length; i++)
            {
                list[i] = item(i);
            }
            return list;
        }
    }
}
