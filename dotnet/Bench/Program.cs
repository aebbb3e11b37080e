// The frames of crates/anyhz-c/examples/frame.rs, which says what it takes and prints.

using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Anyhz;

const int Frames = 4000, Rounds = 40;

var hz = double.Parse(args[0], CultureInfo.InvariantCulture);
var hold = int.Parse(args[1], CultureInfo.InvariantCulture);
var solids = Enumerable.Range(0, 400)
    .Select(it => new BoxSolid((1.5, it % 3 == 0 ? 4 : 0.5, 1.5)) { Position = (it % 20 * 4 - 38, 0, it / 20 * 4 - 38) })
    .Append(new BoxSolid((400, 1, 400)) { Position = (0, -0.5, 0) });
var walks = Enumerable.Range(0, Frames)
    .Select(frame => (frame - frame % hold) / hz)
    .Select(it => (X: Math.Cos(it), Z: Math.Sin(1.3 * it)))
    .ToArray();

var (least, sum) = (double.PositiveInfinity, 0.0);
for (var round = 0; round < Rounds; round++)
{
    using var level = new Level(solids);
    using var mover = new Mover(level);
    var watch = Stopwatch.StartNew();
    foreach (var (x, z) in walks)
    {
        mover.SetWalk(x, z);
        mover.Advance(1 / hz);
        sum += mover.Position.X;
    }
    least = Math.Min(least, watch.Elapsed.TotalSeconds);
}
Console.WriteLine(FormattableString.Invariant($"{least * 1e9 / Frames} {sum:F6}"));
