#nullable enable

using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Anyhz
{
    internal static unsafe partial class Native
    {
        private const string Library = "anyhz_c";

        /// <summary>Throws for a call that failed. Otherwise it says whether the answer was yes.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool Check(int status) => status >= 0 ? status == ANYHZ_YES : throw Failure(status);

        /// <summary>What <paramref name="write"/> gives, which is tried again if it needs more room.</summary>
        public static byte[] Save(Writer write)
        {
            var bytes = new byte[4096];
            while (true)
            {
                nuint size;
                int status;
                fixed (byte* start = bytes)
                {
                    status = write(start, (nuint)bytes.Length, &size);
                }
                if (status != ANYHZ_SHORT_BUFFER)
                {
                    Check(status);
                    return bytes.AsSpan(0, (int)size).ToArray();
                }
                bytes = new byte[size];
            }
        }

        public delegate int Writer(byte* buffer, nuint capacity, nuint* size);

        private static Exception Failure(int status)
        {
            var message = Marshal.PtrToStringUTF8((IntPtr)anyhz_last_error());
            return status switch
            {
                ANYHZ_BAD_HANDLE => new ObjectDisposedException(null, message),
                ANYHZ_BAD_ARGUMENT => new ArgumentException(message),
                ANYHZ_BAD_STATE => new InvalidDataException(message),
                _ => new InvalidOperationException(message),
            };
        }
    }

    /// <summary>
    /// Frees a level or a mover. The native library finds out a handle that has been freed, so calls
    /// need not count references to it. Its number may be wider than a pointer.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        public readonly long Id;
        private readonly Func<long, int> free;

        public Handle(long id, Func<long, int> free) : base(IntPtr.Zero, ownsHandle: true)
        {
            (Id, this.free) = (id, free);
        }

        public override bool IsInvalid => Id == 0;

        // A mover that went with its level is no failure.
        protected override bool ReleaseHandle() => free(Id) is Native.ANYHZ_OK or Native.ANYHZ_BAD_HANDLE;
    }
}
