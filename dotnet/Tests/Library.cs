using System;
using System.IO;
using static Anyhz.Tests.Check;

namespace Anyhz.Tests
{
    /// <summary>What .NET adds to the C library. Each test is given a floor, with a mover on it.</summary>
    internal static class Library
    {
        public static void SettingsAreTyped(Level level, Mover mover)
        {
            var hero = new Mover(level, (5, 0, 0), it => (it.Feel, it.MoveAirJumpCount) = (Feel.Platformer, 2));
            That(hero.Settings is { Mode: Mode.SideView, MoveAirJump: true, MoveAirJumpCount: 2 }, "it has the feel");
            That(mover.Settings is { AirIdle: null, MoveDash: false, Mask: uint.MaxValue }, "it has the defaults");
            Throws<ArgumentException>("height", () => mover.Settings.Radius = 2);
            mover.Configure(it => (it.Radius, it.Height, it.AirIdle) = (2, it.Height * 3, 4));
            That(mover.Settings is { Radius: 2, Height: > 5, AirIdle: 4 }, "it took them together");
        }

        public static void SettingsOfOneCallReadTheirFeelAndLastNoLonger(Level level, Mover mover)
        {
            Settings? kept = null;
            var usual = new Mover(level, (5, 0, 0), it => (kept = it).Feel = Feel.Platformer).Settings.GroundSpeed;
            mover.Configure(it =>
            {
                it.Feel = Feel.Platformer;
                it.GroundSpeed *= 2;
            });
            That(mover.Settings.GroundSpeed == 2 * usual, "it doubled the feel's speed");
            Throws<InvalidOperationException>("one call", () => kept!.JumpHeight = 9);
        }

        public static void AShotFindsAMover(Level level, Mover mover)
        {
            var enemy = new Mover(level, (5, 0, 0));
            That(level.CastShot((0, 1, 0), (9, 0, 0))?.Solid == enemy.Id, "it passed the one who fired");
            That(level.Cast((0, 1, 0), (9, 0, 0)) is null, "a plain cast finds no mover");
        }

        public static void TheStateIsLaidOutAsInC(Level level, Mover mover)
        {
            var water = level.Add(new SphereSolid(2) { Zone = 2 });
            MoverEvent entry = default;
            mover.EnteredZone += (Mover _, in MoverEvent it) => entry = it;
            mover.SetCrouch(true);
            mover.Advance(0.25);
            That(entry is { Kind: EventKind.EnteredZone, Zone: 2, Name: "" } && entry.Solid == water, "it entered");
            That(mover.State is { Time: 0.25, Zones: 2, DashCharges: -1, IsJumpHeld: false, IsCrouchHeld: true }, "it is read");
            That(mover.Ground?.Solid == Solid.Floor && mover.Wall is null, "it touches only the floor");
        }

        public static void MistakesAreExceptions(Level level, Mover mover)
        {
            Throws<ArgumentException>("walk", () => mover.SetWalk(double.NaN, 0));
            Throws<ArgumentException>("no setting", () => mover.Settings.Set("air.sped", 1));
            Throws<ArgumentException>("too long", () => mover.StartTimer(new string('é', 60), 1));
            Throws<ArgumentNullException>("name", () => mover.SetButton(null!, true));
            Throws<ArgumentException>("vertex", () => level.Add(new MeshSolid(new Vec3[3], new[] { 0, 1, -1 })));
            Throws<InvalidDataException>("damaged", () => mover.Restore(mover.Save().AsSpan(0, 40)));
            level.Dispose();
            Throws<ObjectDisposedException>("freed", () => mover.Advance(1));
            mover.Dispose();
        }

        public static void AFrameIsPlayedOutThoughAHandlerThrows(Level level, Mover mover)
        {
            mover.Jumped += (Mover _, in MoverEvent _) => level.Advance(1);
            mover.SetJump(true);
            Throws<InvalidOperationException>("within a frame", () => mover.Advance(0.25));
            That(mover is { Time: 0.25, IsGrounded: false }, "it went on");
        }

        public static void AHandlerCanDisposeOfItsMover(Level level, Mover mover)
        {
            mover.Jumped += (Mover it, in MoverEvent _) => it.Dispose();
            mover.SetJump(true);
            level.Advance(0.1);
            That(level.GetMover(mover.Id) is null && level.Time == 0.1, "the level went on without it");
        }

        public static void MoversMeetAndRollBack(Level level, Mover mover)
        {
            var other = new Mover(level, (2, 0, 0));
            Mover? met = null;
            mover.Contact += (Mover _, in MoverEvent it) => met = level.GetMover(it.Solid);
            mover.SetWalk(1, 0);
            var (saved, snapshot) = (level.Save(), mover.Clone());
            level.Advance(0.5);
            var checksum = level.Checksum;
            level.Restore(saved);
            level.AdvanceTo(0.5);
            That(met == other && level.Checksum == checksum, "they met both times");
            mover.CopyFrom(snapshot);
            That(mover.Time == 0, "it is back at the start");
        }

        public static void LeftHandedAxesAreUnitys(Level _, Mover __)
        {
            using var level = new Level(floor: 0, isLeftHanded: true);
            var mover = new Mover(level);
            That(mover.State.Forward.Z == 1, "ahead is +z");
            mover.SetYaw(Math.PI / 2);
            mover.PlayMotion(new RootMotion(new MotionKey(0.5, (0, 0, 3))));
            mover.Advance(1);
            Near(mover.Position.X, 3);
            var turned = System.Numerics.Vector3.Transform(new(0, 0, 1), mover.State.DrawnRotation.ToQuaternion());
            Near(turned.X, 1);
        }

        public static void AnEngineAnswersAndMayThrow(Level _, Mover __)
        {
            var wall = new Wall();
            using var level = new Level(floor: 0, engine: wall);
            var mover = new Mover(level);
            mover.SetWalk(1, 0);
            GC.Collect();
            mover.Advance(1);
            Near(mover.Position.X, 2 - mover.Settings.Radius);
            wall.Meddle = level.Dispose;
            Throws<InvalidOperationException>("callback", () => mover.Advance(0.25));
            That(mover.Time == 1.25, "the frame was played out");
            Throws<InvalidOperationException>("callback", () => new Mover(level).SetJump(true));
            wall.Meddle = null;
            level.Advance(0.1);
        }

        public static void AnEnginesExceptionIsTheFramesAlone(Level _, Mover __)
        {
            var wall = new Wall();
            using var level = new Level(floor: 0, engine: wall);
            var mover = new Mover(level);
            var heard = 0.0;
            mover.TimerEnded += (Mover it, in MoverEvent _) =>
            {
                heard = it.Time;
                throw new IOException("from a handler");
            };
            wall.Meddle = () => throw new IOException("from the engine");
            foreach (var advance in new Action<double>[] { mover.Advance, level.Advance })
            {
                var start = mover.Time;
                mover.SetWalk(-1, start);
                mover.StartTimer("fuse", 0.25);
                Throws<IOException>("from the engine", () => advance(0.5));
                That(heard == start + 0.25 && mover.Time == start + 0.5, "no other call threw it");
            }
        }

        public static void AMoverWeighsOnARigidBody(Level level, Mover mover)
        {
            level.Add(new BoxSolid((4, 2, 4)) { Mass = 1e4 });
            var raft = new Raft();
            mover.Settings.PushMass = 50;
            mover.Teleport((0, 1, 0));
            mover.Advance(0.02);
            mover.PushBodies(raft, 0.02);
            That(Math.Abs(raft.Impulse + 50 * 10 * 0.02) < 0.1, $"{raft.Impulse} is its weight");
        }

        public static void AFrameLeavesNoGarbage(Level level, Mover mover)
        {
            var roll = new RootMotion(new MotionKey(0.2, (0, 0, -1))) { Marks = { ("safe", 0.1) } };
            var heard = 0;
            mover.Happened += (Mover _, in MoverEvent it) => heard += it.Name.Length;
            var lift = level.Add(new BoxSolid((1, 1, 1)) { Position = (9, 0, 9) });
            void Play()
            {
                for (var frame = 0; frame < 60; frame++)
                {
                    mover.Steer(1, 0, frame * 0.1, 0.02);
                    mover.SetButton("boost", frame % 2 == 0);
                    mover.Settings.GroundSpeed = mover.IsDoing("sprint") ? 9 : 5;
                    if (frame == 9) mover.PlayMotion(roll);
                    level.MoveTo(lift, (9, frame * 0.01, 9), null, level.Time, level.Time + 0.02);
                    level.Advance(0.01);
                    mover.Advance(0.01);
                    level.Cast(mover.State.Eye, level.GetPose(lift).Position);
                }
            }
            Play();
            var before = GC.GetAllocatedBytesForCurrentThread();
            Play();
            var garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            That(garbage == 0 && heard > 500, $"{garbage} bytes are none");
        }

        public static void TheCollectorFreesLevels(Level _, Mover __)
        {
            // There is room for only 4,096.
            for (var count = 1; count <= 5000; count++)
            {
                GC.KeepAlive(new Level());
                if (count % 1000 != 0) continue;
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }

        public static void TheSmallFunctionsAreExact(Level _, Mover __)
        {
            Near(Exact.ExpDecay(8, 0, Exact.RateOfHalfLife(1), 2), 2);
            Near(Exact.Accelerate((0, 1, 0), (0, -4, 0), 2).Distance.Y, -6);
        }

        private sealed class Wall : IEngine
        {
            public Action? Meddle { get; set; }

            public bool HasAnyShape => true;

            public bool HasAnyUp => true;

            public bool Sweep(in Sweep sweep, ref Hit hit)
            {
                Meddle?.Invoke();
                return sweep.HitBox((2, 0, -9), (3, 9, 9), ref hit);
            }
        }

        private sealed class Raft : IRigidBodies
        {
            public double Impulse { get; private set; }

            public bool Read(long solid, ref RigidBody body)
            {
                (body.Gravity, body.InverseMass) = ((0, -10, 0), 1e-4);
                return true;
            }

            public void Strike(long solid, Vec3 impulse, Vec3 point) => Impulse += impulse.Y;
        }
    }
}
