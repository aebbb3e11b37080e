#nullable enable

using static Anyhz.Native;

namespace Anyhz
{
    /// <summary>Steps that are the same at any frame rate, for movement with no mover.</summary>
    public static unsafe class Exact
    {
        /// <summary>The exact form of <c>Lerp(from, to, rate * dt)</c>.</summary>
        public static double ExpDecay(double from, double to, double rate, double dt)
        {
            double result;
            Check(anyhz_exp_decay(from, to, rate, dt, &result));
            return result;
        }

        /// <summary>A step in which the gap to a target shrinks by a rate per second.</summary>
        public static DecayStep DecayToward(Vec3 from, Vec3 to, double rate, double dt)
        {
            DecayStep result;
            Check(anyhz_decay_toward(from, to, rate, dt, &result));
            return result;
        }

        /// <summary>A step that goes straight to a target at a steady rate, and stops there.</summary>
        public static DecayStep MoveToward(Vec3 from, Vec3 to, double rate, double dt)
        {
            DecayStep result;
            Check(anyhz_move_toward(from, to, rate, dt, &result));
            return result;
        }

        /// <summary>A step under a steady acceleration, such as gravity.</summary>
        public static DecayStep Accelerate(Vec3 velocity, Vec3 acceleration, double dt)
        {
            DecayStep result;
            Check(anyhz_accelerate(velocity, acceleration, dt, &result));
            return result;
        }

        /// <summary>The rate at which a gap halves in so many seconds.</summary>
        public static double RateOfHalfLife(double seconds)
        {
            double result;
            Check(anyhz_rate_of_half_life(seconds, &result));
            return result;
        }

        /// <summary>The rate that <c>v *= kept</c> had at some frames a second.</summary>
        public static double RateOfPerFrame(double kept, double hz)
        {
            double result;
            Check(anyhz_rate_of_per_frame(kept, hz, &result));
            return result;
        }

        /// <summary>The rate that <c>x = Lerp(x, to, weight)</c> had at some frames a second.</summary>
        public static double RateOfLerp(double weight, double hz)
        {
            double result;
            Check(anyhz_rate_of_lerp(weight, hz, &result));
            return result;
        }
    }
}
