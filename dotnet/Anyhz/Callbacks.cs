#nullable enable

using System;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Anyhz
{
    /// <summary>A game's own collision, such as a physics engine's shape cast or a tile map.</summary>
    public interface IEngine
    {
        /// <summary>Whether it sweeps boxes and cylinders, as well as capsules.</summary>
        bool HasAnyShape { get; }

        /// <summary>Whether it heeds a sweep's tilt.</summary>
        bool HasAnyUp { get; }

        /// <summary>
        /// Says whether a sweep meets a solid, and fills in the first hit. A body that starts inside a solid
        /// hits it at a fraction of zero, and the normal is the way out. It cannot use its own level.
        /// </summary>
        bool Sweep(in Sweep sweep, ref Hit hit);
    }

    /// <summary>The dynamic bodies of a physics engine, by their numbers as solids.</summary>
    public interface IRigidBodies
    {
        /// <summary>Says whether a solid is a body that forces can move, and fills that in.</summary>
        bool Read(long solid, ref RigidBody body);

        /// <summary>Gives it an impulse, in newton seconds, at a point of the world.</summary>
        void Strike(long solid, Vec3 impulse, Vec3 point);
    }

    public unsafe partial struct Sweep
    {
        /// <summary>For tiles or voxels: if this meets a box before the hit so far, that becomes the hit.</summary>
        public readonly bool HitBox(Vec3 low, Vec3 high, ref Hit hit)
        {
            fixed (Sweep* sweep = &this)
            fixed (Hit* best = &hit)
            {
                return Native.Check(Native.anyhz_sweep_box(sweep, low, high, best));
            }
        }
    }

    /// <summary>A level's way back from C to a game's code. What that throws waits until C has returned.</summary>
    internal sealed unsafe class Callbacks
    {
        // C holds only their addresses, so they must never be collected.
        private static readonly Sweeper sweeper = OnSweep;
        private static readonly Reader reader = OnRead;
        private static readonly Striker striker = OnStrike;

        private readonly IEngine? engine;

        // Weak, as an engine often refers to its level.
        private GCHandle self;
        private IRigidBodies? bodies;
        private ExceptionDispatchInfo? pending;
        private bool isWithin;

        public Callbacks(IEngine? engine) => (this.engine, self) = (engine, GCHandle.Alloc(this, GCHandleType.Weak));

        ~Callbacks() => self.Free();

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte Sweeper(IntPtr user, void* sweep, void* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte Reader(IntPtr user, long solid, void* body);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Striker(IntPtr user, long solid, void* impulse, void* point);

        public RawEngine ToRaw() => new()
        {
            Sweep = Marshal.GetFunctionPointerForDelegate(sweeper),
            User = (void*)GCHandle.ToIntPtr(self),
            HasAnyShape = engine?.HasAnyShape == true,
            HasAnyUp = engine?.HasAnyUp == true,
        };

        public int Push(long mover, double dt, IRigidBodies pushed)
        {
            RefuseWithin();
            bodies = pushed;
            var (read, strike) =
                (Marshal.GetFunctionPointerForDelegate(reader), Marshal.GetFunctionPointerForDelegate(striker));
            return Native.anyhz_mover_push_bodies(mover, dt, read, strike, (void*)GCHandle.ToIntPtr(self));
        }

        /// <summary>For what could not be tried again after C had refused it.</summary>
        public void RefuseWithin()
        {
            if (isWithin) throw new InvalidOperationException("a callback cannot use its own level or movers");
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void ThrowPending()
        {
            if (pending is not { } thrown || isWithin) return;
            pending = null;
            thrown.Throw();
        }

        /// <summary>Keeps it for the end of a frame, so that no handler's call throws it and cuts that short.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Defer(ref ExceptionDispatchInfo? thrown)
        {
            if (pending is null) return;
            thrown ??= pending;
            pending = null;
        }

        [MonoPInvokeCallback(typeof(Sweeper))]
        private static byte OnSweep(IntPtr user, void* sweep, void* hit) =>
            Run(user, ((IntPtr)sweep, (IntPtr)hit), (it, at) => it.engine!.Sweep(*(Sweep*)at.Item1, ref *(Hit*)at.Item2));

        [MonoPInvokeCallback(typeof(Reader))]
        private static byte OnRead(IntPtr user, long solid, void* body) =>
            Run(user, (solid, body: (IntPtr)body), (it, at) => it.bodies!.Read(at.solid, ref *(RigidBody*)at.body));

        [MonoPInvokeCallback(typeof(Striker))]
        private static void OnStrike(IntPtr user, long solid, void* impulse, void* point) =>
            Run(user, (solid, impulse: *(Vec3*)impulse, point: *(Vec3*)point), (it, at) =>
            {
                it.bodies!.Strike(at.solid, at.impulse, at.point);
                return true;
            });

        private static byte Run<T>(IntPtr user, T arguments, Func<Callbacks, T, bool> call)
        {
            var it = (Callbacks)GCHandle.FromIntPtr(user).Target;
            it.isWithin = true;
            try
            {
                return call(it, arguments) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                it.pending ??= ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
            finally
            {
                it.isWithin = false;
            }
        }
    }

    /// <summary>Compilers that work ahead of time, such as Unity's IL2CPP, know this by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
