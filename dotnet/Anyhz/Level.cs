#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using static Anyhz.Native;

namespace Anyhz
{
    /// <summary>Solids that can change, and the movers among them. Use it from one thread at a time.</summary>
    public sealed unsafe class Level : IDisposable
    {
        private readonly Handle handle;
        private readonly Dictionary<long, Mover> members = new();

        /// <summary>Makes a level.</summary>
        /// <param name="solids">Numbered from zero. A save holds only what has been done to these.</param>
        /// <param name="floor">The height of an endless floor.</param>
        /// <param name="isLeftHanded">
        /// Whether the axes are as in Unity: ahead is +z, and a positive yaw turns to the right.
        /// </param>
        /// <param name="engine">The game's own solids, if it answers for some itself.</param>
        public Level(
            IEnumerable<Solid>? solids = null, double? floor = null, bool isLeftHanded = false, IEngine? engine = null)
        {
            if (anyhz_revision() < ANYHZ_REVISION)
            {
                throw new InvalidOperationException("the native library is older than this assembly");
            }
            using var pins = new Pins();
            var raw = solids?.Select(solid => solid.ToRaw(pins)).ToArray() ?? Array.Empty<RawSolid>();
            Callbacks = new Callbacks(engine);
            var rawEngine = Callbacks.ToRaw();
            long id;
            fixed (RawSolid* start = raw)
            {
                var options = new RawLevelOptions
                {
                    Solids = start,
                    SolidCount = (nuint)raw.Length,
                    Engine = engine is null ? null : &rawEngine,
                    Floor = floor.GetValueOrDefault(),
                    HasFloor = floor.HasValue,
                    IsLeftHanded = isLeftHanded,
                };
                Native.Check(anyhz_level_new(&options, &id));
            }
            handle = new Handle(id, anyhz_level_free);
        }

        /// <summary>The clock of the mover that was last advanced or rolled back, in seconds.</summary>
        public double Time
        {
            get
            {
                double time;
                Check(anyhz_level_time(Id, &time));
                return time;
            }
        }

        /// <summary>A number that peers compare, to learn whether they agree on all its movers.</summary>
        public uint Checksum
        {
            get
            {
                uint checksum;
                Check(anyhz_level_checksum(Id, &checksum));
                return checksum;
            }
        }

        internal long Id => handle.Id;

        internal Callbacks Callbacks { get; }

        /// <summary>Plays a frame of all its movers together, so that they block and ride each other.</summary>
        public void Advance(double dt) => Play(anyhz_level_begin(Id, dt));

        /// <summary>The same, up to a time.</summary>
        public void AdvanceTo(double time) => Play(anyhz_level_begin_until(Id, time));

        /// <summary>The mover that a solid of an event or a contact is, if it is one.</summary>
        public Mover? GetMover(long solid) => members.GetValueOrDefault(solid);

        /// <summary>Adds a solid at once, and gives its number.</summary>
        public long Add(Solid solid)
        {
            using var pins = new Pins();
            var raw = (solid ?? throw new ArgumentNullException(nameof(solid))).ToRaw(pins);
            long id;
            Check(anyhz_level_add(Id, &raw, &id));
            return id;
        }

        /// <summary>Takes a solid away for good. The others keep their numbers.</summary>
        public void Remove(long solid) => Check(anyhz_level_remove(Id, solid));

        /// <summary>Says whether anything meets a solid. One that is disabled goes on moving.</summary>
        public void SetEnabled(long solid, bool enabled) => Check(anyhz_level_set_enabled(Id, solid, enabled));

        /// <summary>Whether it has this solid, and that is enabled.</summary>
        public bool IsEnabled(long solid) => Check(anyhz_level_is_enabled(Id, solid));

        /// <summary>Gives a solid a steady velocity, in place of all that it was to do from a time on.</summary>
        public void SetVelocity(long solid, Vec3 velocity, double? from = null) =>
            Check(anyhz_level_set_velocity(Id, solid, velocity, from ?? Time));

        /// <summary>The same for its spin.</summary>
        public void SetSpin(long solid, Vec3 spin, double? from = null) =>
            Check(anyhz_level_set_spin(Id, solid, spin, from ?? Time));

        /// <summary>
        /// Takes a solid steadily to a position, a rotation or both between two times, and stops it there.
        /// Queue moves in their order. One that takes no time is a warp.
        /// </summary>
        public void MoveTo(long solid, Vec3? position, Quat? rotation, double from, double to)
        {
            var (place, turn) = (position.GetValueOrDefault(), rotation.GetValueOrDefault());
            Check(anyhz_level_move_to(Id, solid, position is null ? null : &place, rotation is null ? null : &turn, from, to));
        }

        /// <summary>As <see cref="MoveTo"/>, for each pose that an animation or a physics engine gives.</summary>
        public void Follow(long solid, Vec3 position, Quat rotation, double from, double to) =>
            Check(anyhz_level_follow(Id, solid, &position, &rotation, from, to));

        /// <summary>Where to draw a solid.</summary>
        public (Vec3 Position, Quat Rotation) GetPose(long solid, double? time = null)
        {
            Vec3 position;
            Quat rotation;
            Check(anyhz_level_pose(Id, solid, time ?? Time, &position, &rotation));
            return (position, rotation);
        }

        /// <summary>The first solid that a ball would meet, or with no radius a ray.</summary>
        public Hit? Cast(Vec3 from, Vec3 motion, double radius = 0, uint mask = uint.MaxValue, double? time = null)
        {
            var cast = new RawCast { From = from, Motion = motion, Radius = radius, Mask = mask };
            Hit hit;
            return Check(anyhz_level_cast(Id, &cast, time ?? Time, &hit)) && mask != 0 ? hit : null;
        }

        /// <summary>The first solid or mover. It passes a mover that it starts in, such as the one who fires.</summary>
        public Hit? CastShot(Vec3 from, Vec3 motion, double radius = 0, uint mask = uint.MaxValue)
        {
            var cast = new RawCast { From = from, Motion = motion, Radius = radius, Mask = mask };
            Hit hit;
            return Check(anyhz_level_cast_shot(Id, &cast, &hit)) && mask != 0 ? hit : null;
        }

        /// <summary>What has been done to it, and all its movers, as bytes that later releases open too.</summary>
        public byte[] Save() => Native.Save((buffer, capacity, size) => anyhz_level_save(Id, buffer, capacity, size));

        /// <summary>Goes back to a save of a level with the same solids and as many movers.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* start = bytes)
            {
                Check(anyhz_level_restore(Id, start, (nuint)bytes.Length));
            }
        }

        /// <summary>Frees it and all its movers.</summary>
        public void Dispose()
        {
            Callbacks.RefuseWithin();
            handle.Dispose();
            members.Clear();
        }

        internal void Admit(Mover mover) => members.Add(mover.Id, mover);

        internal void Dismiss(Mover mover) => members.Remove(mover.Id);

        /// <summary>It also keeps the level from being collected until the call is over.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool Check(int status)
        {
            Callbacks.ThrowPending();
            GC.KeepAlive(this);
            return Native.Check(status);
        }

        private void Play(int begun)
        {
            Native.Check(begun);
            ExceptionDispatchInfo? thrown = null;
            MoverEvent happening;
            int status;
            while ((status = anyhz_level_next_event(Id, &happening)) == ANYHZ_YES)
            {
                Callbacks.Defer(ref thrown);
                members[happening.Mover].Raise(happening, ref thrown);
            }
            Callbacks.Defer(ref thrown);
            thrown?.Throw();
            // A handler may have disposed of it.
            if (status != ANYHZ_BAD_HANDLE) Check(status);
        }
    }
}
