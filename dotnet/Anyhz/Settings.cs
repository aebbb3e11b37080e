#nullable enable

using System;
using System.Collections.Generic;

namespace Anyhz
{
    /// <summary>A mover's settings. Setting any part of a ready-made move turns that on.</summary>
    public sealed unsafe partial class Settings
    {
        private readonly Mover? mover;

        // Null where each change acts at once.
        private readonly List<(string Name, double Value)>? batch;

        private readonly bool isSpent;

        internal Settings(Mover mover) => this.mover = mover;

        internal Settings(Mover? mover, Action<Settings>? configure)
        {
            (this.mover, batch) = (mover, new());
            configure?.Invoke(this);
            isSpent = true;
        }

        internal delegate int Taker(RawSetting* settings, nuint count);

        /// <summary>Reads one by its name, such as <c>"air.speed"</c> or <c>"moves.dash"</c>.</summary>
        public double Get(string name)
        {
            var changed = batch is null ? -1 : LastChangeOf(name);
            if (changed >= 0) return batch![changed].Value;
            if (mover is null) throw new InvalidOperationException($"{name} cannot be read before its mover is made");
            if (batch is not null && LastChangeOf("feel") is >= 0 and var feel)
            {
                using var trial = mover.Clone();
                trial.Settings.Set("feel", batch[feel].Value);
                return trial.Settings.Get(name);
            }
            var text = new Text(name);
            double value;
            mover.Check(Native.anyhz_mover_get(mover.Id, &text, &value));
            return value;
        }

        /// <summary>Changes one by its name. A flag is 0 or 1.</summary>
        public void Set(string name, double value)
        {
            if (isSpent) throw new InvalidOperationException("these settings lasted for one call: use the mover's own");
            var text = new Text(name);
            if (batch is not null) batch.Add((name, value));
            else mover!.Check(Native.anyhz_mover_set(mover.Id, &text, value));
        }

        /// <summary>Hands the whole batch to C.</summary>
        internal int Give(Taker take)
        {
            var (texts, raw) = (new Text[batch!.Count], new RawSetting[batch.Count]);
            fixed (Text* names = texts)
            fixed (RawSetting* settings = raw)
            {
                for (var index = 0; index < raw.Length; index++)
                {
                    names[index] = new Text(batch[index].Name);
                    settings[index] = new RawSetting { Name = names + index, Value = batch[index].Value };
                }
                return take(settings, (nuint)raw.Length);
            }
        }

        private static double? OrNull(double value) => value == Native.ANYHZ_UNSET ? null : value;

        private int LastChangeOf(string name) => batch!.FindLastIndex(change => change.Name == name);
    }
}
