#nullable enable

using System;
using System.Collections.Generic;
using System.Text;

namespace Anyhz
{
    /// <summary>A name as C takes it, on the stack.</summary>
    internal unsafe struct Text
    {
        private const int Longest = 95;

        private fixed byte bytes[Longest + 1];

        public Text(string name)
        {
            if (name is null) throw new ArgumentNullException(nameof(name));
            if (Encoding.UTF8.GetByteCount(name) > Longest || name.Contains('\0'))
            {
                throw new ArgumentException($"\"{name}\" is too long for a name, or holds a zero", nameof(name));
            }
            fixed (byte* start = bytes)
            {
                start[Encoding.UTF8.GetBytes(name, new Span<byte>(start, Longest))] = 0;
            }
        }
    }

    internal unsafe partial struct RawName
    {
        private const int MostKept = 4096;

        [ThreadStatic]
        private static Dictionary<(long, long, long, long), string>? known;

        /// <summary>Each name is made once, so that reading it again leaves no garbage.</summary>
        public override string ToString()
        {
            var copy = this;
            var words = stackalloc long[4];
            var bytes = new Span<byte>(words, 32);
            new ReadOnlySpan<byte>(copy.Text, 32).CopyTo(bytes);
            var key = (words[0], words[1], words[2], words[3]);
            if (known is null || known.Count > MostKept) known = new();
            if (!known.TryGetValue(key, out var name))
            {
                known[key] = name = Encoding.UTF8.GetString(bytes).TrimEnd('\0');
            }
            return name;
        }
    }
}
