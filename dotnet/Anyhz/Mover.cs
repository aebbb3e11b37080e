#nullable enable

using System;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using static Anyhz.Native;

namespace Anyhz
{
    /// <summary>Hears an event, with the mover standing at its instant. What it does then is exact.</summary>
    public delegate void MoverAction(Mover mover, in MoverEvent happening);

    public partial struct MoverEvent
    {
        /// <summary>Of a timer, a button, a move, a mark or an animation state. Otherwise it is empty.</summary>
        public readonly string Name => RawName.ToString();
    }

    /// <summary>
    /// A character whose path is the same, bit for bit, at any frame rate. Units are metres, seconds and
    /// radians, and a position is the lowest point of the body.
    /// </summary>
    public sealed unsafe partial class Mover : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Makes one at rest, at its level's time. It lasts until it or the level is disposed of.</summary>
        public Mover(Level level, Vec3 position = default, Action<Settings>? configure = null)
            : this(level, Make(level ?? throw new ArgumentNullException(nameof(level)), position, configure))
        {
            level.Admit(this);
            try
            {
                level.Callbacks.ThrowPending();
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        private Mover(Level level, long id)
        {
            (Level, Id, handle, Settings) = (level, id, new Handle(id, anyhz_mover_free), new Settings(this));
        }

        /// <summary>Any event, before the handlers of its kind.</summary>
        public event MoverAction? Happened;

        /// <summary>The level that it is in.</summary>
        public Level Level { get; }

        /// <summary>Its number as a solid, in the events of other movers.</summary>
        public long Id { get; }

        /// <summary>Each change to these acts at once.</summary>
        public Settings Settings { get; }

        /// <summary>Changes settings that depend on each other, such as radius and height: all, or none.</summary>
        public void Configure(Action<Settings> configure) =>
            Check(new Settings(this, configure).Give((settings, count) => anyhz_mover_configure(Id, settings, count)));

        /// <summary>
        /// Plays a frame alone, through other movers. If a handler throws, the frame is played to its end
        /// and then the exception is thrown.
        /// </summary>
        public void Advance(double dt) => Play(anyhz_mover_begin(Id, dt));

        /// <summary>The same, up to a time. For an input with a timestamp, go to that and then give it.</summary>
        public void AdvanceTo(double time) => Play(anyhz_mover_begin_until(Id, time));

        /// <summary>
        /// A snapshot of it and of its level's changes, with no handlers. Advancing that is a prediction.
        /// </summary>
        public Mover Clone()
        {
            long id;
            Check(anyhz_mover_clone(Id, &id));
            return new Mover(Level, id);
        }

        /// <summary>Takes another's state: as a clone to take a snapshot, and from a clone to roll back.</summary>
        public void CopyFrom(Mover source, bool withLevel = true)
        {
            Check(anyhz_mover_copy(Id, (source ?? throw new ArgumentNullException(nameof(source))).Id, withLevel));
            GC.KeepAlive(source);
        }

        /// <summary>It, its moves and perhaps its level's changes, as bytes that later releases open too.</summary>
        public byte[] Save(bool withLevel = true) =>
            Native.Save((buffer, capacity, size) => anyhz_mover_save(Id, withLevel, buffer, capacity, size));

        /// <summary>Goes back to what <see cref="Save"/> gave.</summary>
        public void Restore(ReadOnlySpan<byte> bytes, bool withLevel = true)
        {
            fixed (byte* start = bytes)
            {
                Check(anyhz_mover_restore(Id, withLevel, start, (nuint)bytes.Length));
            }
        }

        /// <summary>Takes it out of its level, and frees it.</summary>
        public void Dispose()
        {
            Level.Callbacks.RefuseWithin();
            Level.Dismiss(this);
            handle.Dispose();
        }

        /// <summary>It also keeps a clone from being collected until the call is over.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool Check(int status)
        {
            GC.KeepAlive(this);
            return Level.Check(status);
        }

        internal void Raise(in MoverEvent happening, ref ExceptionDispatchInfo? thrown)
        {
            try
            {
                Happened?.Invoke(this, happening);
                HandlersOf(happening.Kind)?.Invoke(this, happening);
            }
            catch (Exception exception)
            {
                thrown ??= ExceptionDispatchInfo.Capture(exception);
            }
        }

        private static long Make(Level level, Vec3 position, Action<Settings>? configure)
        {
            long id = 0;
            Native.Check(new Settings(null, configure).Give((settings, count) =>
            {
                long made;
                var status = anyhz_mover_new(level.Id, position, settings, count, &made);
                id = made;
                return status;
            }));
            return id;
        }

        private void Play(int begun)
        {
            Native.Check(begun);
            ExceptionDispatchInfo? thrown = null;
            MoverEvent happening;
            int status;
            while ((status = anyhz_mover_next_event(Id, &happening)) == ANYHZ_YES)
            {
                Level.Callbacks.Defer(ref thrown);
                Raise(happening, ref thrown);
            }
            Level.Callbacks.Defer(ref thrown);
            thrown?.Throw();
            // A handler may have disposed of it.
            if (status != ANYHZ_BAD_HANDLE) Check(status);
        }
    }
}
