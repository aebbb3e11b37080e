#nullable enable

using System;
using System.Collections.Generic;

namespace Anyhz
{
    public partial struct MotionKey
    {
        /// <summary>From its parts.</summary>
        public MotionKey(double time, Vec3 position, double yaw = 0) => (Time, Position, Yaw) = (time, position, yaw);
    }

    /// <summary>A path that takes the place of the walk, and of gravity too if any key has a y.</summary>
    public sealed class RootMotion
    {
        private readonly MotionKey[] keys;

        /// <summary>From keys in order of time. Of more than 64, it keeps those that bend the path most.</summary>
        public RootMotion(params MotionKey[] keys) => this.keys = keys;

        /// <summary>It starts and ends as a move of this name.</summary>
        public string Name { get; set; } = "motion";

        /// <summary>Up to 8 instants that are reported as <see cref="Mover.Marked"/>.</summary>
        public IList<(string Name, double Time)> Marks { get; } = new List<(string, double)>();

        /// <summary>Whether the keys are samples of a model's root, of which the first is the start.</summary>
        public bool IsOfRoot { get; set; }

        /// <summary>Whether the heights of such samples count.</summary>
        public bool Rises { get; set; }

        /// <summary>Whether it starts again from where it ends, until it is stopped.</summary>
        public bool Loops { get; set; }

        /// <summary>Whether the body keeps its last velocity. Otherwise it ends at rest.</summary>
        public bool KeepsVelocity { get; set; }

        /// <summary>Whether the keys are in the frame of the walk, and not as the body faces.</summary>
        public bool IgnoresFacing { get; set; }

        /// <summary>Whether the facing goes on turning, and turns the keys with it.</summary>
        public bool Steers { get; set; }

        internal unsafe int Play(long mover, double speed)
        {
            // One more than there is room for is enough to be refused, and spares the stack.
            var count = Math.Min(Marks.Count, 9);
            var name = new Text(Name);
            var names = stackalloc Text[count];
            var marks = stackalloc RawMark[count];
            for (var index = 0; index < count; index++)
            {
                names[index] = new Text(Marks[index].Name);
                marks[index] = new RawMark { Name = names + index, Time = Marks[index].Time };
            }
            fixed (MotionKey* start = keys)
            {
                var raw = new RawMotion
                {
                    Name = &name,
                    Keys = start,
                    KeyCount = (nuint)keys.Length,
                    Marks = marks,
                    MarkCount = (nuint)count,
                    IsOfRoot = IsOfRoot,
                    Rises = Rises,
                    Loops = Loops,
                    KeepsVelocity = KeepsVelocity,
                    IgnoresFacing = IgnoresFacing,
                    Steers = Steers,
                };
                return Native.anyhz_mover_play_motion(mover, &raw, speed);
            }
        }
    }
}
