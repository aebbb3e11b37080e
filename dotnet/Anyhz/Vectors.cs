#nullable enable

using System;
using System.Numerics;

namespace Anyhz
{
    public partial struct Vec3
    {
        /// <summary>From its parts.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>From a tuple, as in <c>AddImpulse((0, 5, 0))</c>.</summary>
        public static implicit operator Vec3((double X, double Y, double Z) it) => new(it.X, it.Y, it.Z);

        /// <summary>From floats, exactly.</summary>
        public static implicit operator Vec3(Vector3 it) => new(it.X, it.Y, it.Z);

        /// <summary>To floats, which MonoGame and Stride convert to their own.</summary>
        public readonly Vector3 ToVector3() => new((float)X, (float)Y, (float)Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>From its parts.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>From floats, exactly.</summary>
        public static implicit operator Quat(Quaternion it) => new(it.X, it.Y, it.Z, it.W);

        /// <summary>To floats, which MonoGame and Stride convert to their own.</summary>
        public readonly Quaternion ToQuaternion() => new((float)X, (float)Y, (float)Z, (float)W);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }
}
