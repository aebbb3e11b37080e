using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Anyhz.Tests
{
    /// <summary>Plays the script that crates/anyhz-c/examples/script.rs prints.</summary>
    internal static class Replay
    {
        private static readonly List<Vec3> vertices = new();
        private static readonly List<int> indices = new();
        private static readonly List<Solid> solids = new();
        private static readonly List<(string Name, double Value)> settings = new();
        private static ulong hash = 0xcbf29ce484222325;
        private static Mover mover = null!;

        public static void Play(TextReader script)
        {
            while (true)
            {
                var words = script.ReadLine()?.Split(' ') ?? throw new EndOfStreamException();
                if (words[0] == "expect")
                {
                    Console.WriteLine($"path {hash:x16}");
                    Check.That(hash == Convert.ToUInt64(words[1], 16), $"the hash is {words[1]}");
                    return;
                }
                var numbers = words.Skip(3).Select(bits => BitConverter.Int64BitsToDouble(Convert.ToInt64(bits, 16)));
                Obey(words[0], words[1], numbers.ToArray());
            }
        }

        private static void Obey(string verb, string name, double[] n)
        {
            switch (verb)
            {
                case "vertex": vertices.Add(At(n, 0)); break;
                case "index": indices.Add((int)n[0]); break;
                case "solid": AddSolid(n); break;
                case "set": settings.Add((name, n[0])); break;
                case "start": Start(hasOwnMove: n[0] != 0); break;
                case "until": mover.AdvanceTo(n[0]); break;
                case "frame": Mix(mover.Position); Mix(mover.Velocity); break;
                case "reload": mover.Restore(mover.Save()); break;
                case "walk": mover.SetWalk(n[0], n[1]); break;
                case "steer": mover.Steer(n[0], n[1], n[2], n[3]); break;
                case "jump": mover.SetJump(n[0] != 0); break;
                case "crouch": mover.SetCrouch(n[0] != 0); break;
                case "dash": mover.Dash(n[0], n[1]); break;
                case "climb": mover.SetClimb(n[0]); break;
                case "aim": mover.SetAim(At(n, 0)); break;
                case "impulse": mover.AddImpulse(At(n, 0)); break;
                case "button": mover.SetButton(name, n[0] != 0); break;
                case "drop": mover.DropThrough(); break;
                case "teleport": mover.Teleport(At(n, 0), At(n, 3)); break;
                case "tether": mover.SetTether(new Tether { Anchor = At(n, 0), Length = n[3], Steering = n[4] }); break;
                default: throw new InvalidDataException(verb);
            }
        }

        private static void AddSolid(double[] n)
        {
            Solid solid = n[0] switch
            {
                0 => new BoxSolid(At(n, 1)),
                2 => new CapsuleSolid(n[4], n[5]),
                3 => new CylinderSolid(n[4], n[5]),
                4 => new HullSolid(vertices.ToArray()),
                _ => new MeshSolid(vertices.ToArray(), indices.ToArray()),
            };
            (solid.IsOneSided, solid.Position, solid.Rotation) = (n[6] != 0, At(n, 7), new Quat(n[10], n[11], n[12], n[13]));
            (solid.Velocity, solid.Spin, solid.Belt) = (At(n, 14), At(n, 17), At(n, 20));
            (solid.FrictionScale, solid.Zone, solid.IsOneWay) = (n[23], (uint)n[24], n[25] != 0);
            solids.Add(solid);
            vertices.Clear();
            indices.Clear();
        }

        private static void Start(bool hasOwnMove)
        {
            mover = new Mover(new Level(solids), configure: all => settings.ForEach(it => all.Set(it.Name, it.Value)));
            settings.Clear();
            mover.Happened += (Mover _, in MoverEvent it) => Mix((long)Math.Round(it.Time * 1e9));
            if (!hasOwnMove) return;
            mover.Pressed += (Mover it, in MoverEvent _) => it.StartTimer("hop", 0.15);
            mover.TimerEnded += (Mover it, in MoverEvent _) => it.AddImpulse((0, 4, 0));
            mover.EnteredZone += (Mover it, in MoverEvent entry) =>
            {
                if (entry.Zone == 1) it.JumpWith((1, 9, 0));
            };
        }

        private static Vec3 At(double[] n, int first) => (n[first], n[first + 1], n[first + 2]);

        private static void Mix(Vec3 vector)
        {
            foreach (var part in new[] { vector.X, vector.Y, vector.Z }) Mix(BitConverter.DoubleToInt64Bits(part));
        }

        private static void Mix(long word)
        {
            for (var shift = 0; shift < 64; shift += 8) hash = (hash ^ (byte)(word >> shift)) * 0x100000001b3;
        }
    }
}
