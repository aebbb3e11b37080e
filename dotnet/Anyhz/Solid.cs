#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Anyhz
{
    /// <summary>Which way the <see cref="Gravity"/> of a zone pulls.</summary>
    public enum Pull
    {
        /// <summary>It has no gravity of its own.</summary>
        None = 0,
        /// <summary>Along a direction of any length.</summary>
        Along = Native.ANYHZ_PULL_ALONG,
        /// <summary>Toward a point, as on a planet.</summary>
        Toward = Native.ANYHZ_PULL_TOWARD,
        /// <summary>Away from a point, as inside a hollow one.</summary>
        Away = Native.ANYHZ_PULL_AWAY,
    }

    public partial struct Gravity
    {
        /// <summary>From a direction or a point in the world.</summary>
        public Gravity(Pull pull, Vec3 vector, double scale = 1, int priority = 0)
        {
            (Pull, Vector, Scale, HasScale, Priority) = (pull, vector, scale, true, priority);
        }
    }

    /// <summary>A solid or a zone, as a description. Its shape is centred on its position.</summary>
    public abstract class Solid
    {
        /// <summary>The number of a level's endless floor.</summary>
        public const long Floor = Native.ANYHZ_FLOOR;

        /// <summary>The number in an event that has no solid.</summary>
        public const long None = Native.ANYHZ_NO_SOLID;

        private readonly RawSolid shape;
        private readonly Vec3[]? vertices;
        private readonly int[]? indices;

        private protected Solid(RawSolid shape, Vec3[]? vertices = null, int[]? indices = null)
        {
            (this.shape, this.vertices, this.indices) = (shape, vertices, indices);
        }

        /// <summary>Where its origin is when it is added.</summary>
        public Vec3 Position { get; set; }

        /// <summary>About that origin.</summary>
        public Quat Rotation { get; set; }

        /// <summary>A steady motion, in m/s.</summary>
        public Vec3 Velocity { get; set; }

        /// <summary>A steady turn, as an axis whose length is in radians a second.</summary>
        public Vec3 Spin { get; set; }

        /// <summary>The velocity of its surface alone, as of a conveyor.</summary>
        public Vec3 Belt { get; set; }

        /// <summary>The point of the world that it turns about, if that is not its origin.</summary>
        public Vec3? Pivot { get; set; }

        /// <summary>Makes it a zone with gravity of its own.</summary>
        public Gravity Gravity { get; set; }

        /// <summary>Multiplies the friction of a body on it. Ice is about 0.05.</summary>
        public double FrictionScale { get; set; } = 1;

        /// <summary>Above zero, it is a physics engine's dynamic body of so many kg.</summary>
        public double Mass { get; set; }

        /// <summary>A bit for each layer that it is on, for masks.</summary>
        public uint Layers { get; set; } = 1;

        /// <summary>With any bit set, it is a zone of those kinds. Water is 2 and a ladder is 4.</summary>
        public uint Zone { get; set; }

        /// <summary>Whether it is met only from above, by the foot.</summary>
        public bool IsOneWay { get; set; }

        /// <summary>Whether a mesh is solid only from the side that (b - a) x (c - a) points to.</summary>
        public bool IsOneSided { get; set; }

        internal unsafe RawSolid ToRaw(Pins pins)
        {
            var raw = shape;
            raw.Vertices = pins.Hold(vertices, out raw.VertexCount);
            raw.Indices = pins.Hold(indices, out raw.IndexCount);
            (raw.Position, raw.Rotation, raw.Velocity, raw.Spin) = (Position, Rotation, Velocity, Spin);
            (raw.Belt, raw.Pivot, raw.HasPivot) = (Belt, Pivot.GetValueOrDefault(), Pivot.HasValue);
            (raw.Gravity, raw.FrictionScale, raw.HasFrictionScale) = (Gravity, FrictionScale, true);
            (raw.Mass, raw.Layers, raw.Zone) = (Mass, Layers, Zone);
            (raw.IsOneWay, raw.IsOneSided) = (IsOneWay, IsOneSided);
            return raw;
        }
    }

    /// <summary>A box.</summary>
    public sealed class BoxSolid : Solid
    {
        /// <summary>From the full lengths of its sides.</summary>
        public BoxSolid(Vec3 size) : base(new RawSolid { Shape = Native.ANYHZ_BOX, Size = size }) { }
    }

    /// <summary>A sphere.</summary>
    public sealed class SphereSolid : Solid
    {
        /// <summary>From its radius.</summary>
        public SphereSolid(double radius) : base(new RawSolid { Shape = Native.ANYHZ_SPHERE, Radius = radius }) { }
    }

    /// <summary>An upright capsule.</summary>
    public sealed class CapsuleSolid : Solid
    {
        /// <summary>The height is from tip to tip.</summary>
        public CapsuleSolid(double radius, double height)
            : base(new RawSolid { Shape = Native.ANYHZ_CAPSULE, Radius = radius, Height = height }) { }
    }

    /// <summary>An upright cylinder.</summary>
    public sealed class CylinderSolid : Solid
    {
        /// <summary>From its radius and its whole height.</summary>
        public CylinderSolid(double radius, double height)
            : base(new RawSolid { Shape = Native.ANYHZ_CYLINDER, Radius = radius, Height = height }) { }
    }

    /// <summary>The smallest convex solid that holds some points.</summary>
    public sealed class HullSolid : Solid
    {
        /// <summary>The points are read when it is added.</summary>
        public HullSolid(Vec3[] points) : base(new RawSolid { Shape = Native.ANYHZ_HULL }, points) { }
    }

    /// <summary>A hollow shell of triangles.</summary>
    public sealed class MeshSolid : Solid
    {
        /// <summary>There are three indices for each triangle. Both lists are read when it is added.</summary>
        public MeshSolid(Vec3[] vertices, int[] indices)
            : base(new RawSolid { Shape = Native.ANYHZ_MESH }, vertices, indices) { }
    }

    /// <summary>Arrays that stay where they are while C reads them.</summary>
    internal sealed class Pins : IDisposable
    {
        private readonly List<GCHandle> held = new();

        public unsafe void* Hold(Array? array, out nuint length)
        {
            length = (nuint)(array?.Length ?? 0);
            if (array is null) return null;
            held.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return (void*)held[^1].AddrOfPinnedObject();
        }

        public void Dispose() => held.ForEach(handle => handle.Free());
    }
}
