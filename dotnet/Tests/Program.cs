using System;
using System.Reflection;

namespace Anyhz.Tests
{
    internal static class Program
    {
        /// <summary>Runs every test, and then the replay whose script is on the standard input.</summary>
        private static void Main()
        {
            foreach (var test in typeof(Library).GetMethods(BindingFlags.Public | BindingFlags.Static))
            {
                using var level = new Level(floor: 0);
                test.Invoke(null, new object[] { level, new Mover(level) });
                Console.WriteLine($"ok {test.Name}");
            }
            Replay.Play(Console.In);
        }
    }

    internal static class Check
    {
        public static void That(bool holds, string claim)
        {
            if (!holds) throw new InvalidOperationException($"it is not so that {claim}");
        }

        public static void Near(double found, double wanted) =>
            That(Math.Abs(found - wanted) < 1e-6, $"{found} is {wanted}");

        public static void Throws<T>(string words, Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T exception) when (exception.Message.Contains(words))
            {
                return;
            }
            That(false, $"it throws for {words}");
        }
    }
}
