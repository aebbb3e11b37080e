#nullable enable

using static Anyhz.Native;

namespace Anyhz
{
    // Reading changes nothing.
    public sealed unsafe partial class Mover
    {
        /// <summary>All of its state at once.</summary>
        public MoverState State
        {
            get
            {
                MoverState result;
                Check(anyhz_mover_state(Id, &result));
                return result;
            }
        }

        /// <summary>The time on its clock.</summary>
        public double Time
        {
            get
            {
                double result;
                Check(anyhz_mover_time(Id, &result));
                return result;
            }
        }

        /// <summary>The lowest point of the body.</summary>
        public Vec3 Position
        {
            get
            {
                Vec3 result;
                Check(anyhz_mover_position(Id, &result));
                return result;
            }
        }

        /// <summary>With the motion of a platform, and without the rise and fall of slopes and steps.</summary>
        public Vec3 Velocity
        {
            get
            {
                Vec3 result;
                Check(anyhz_mover_velocity(Id, &result));
                return result;
            }
        }

        /// <summary>Whether it stands on something.</summary>
        public bool IsGrounded => Check(anyhz_mover_is_grounded(Id));

        /// <summary>What it stands on.</summary>
        public Contact? Ground
        {
            get
            {
                Contact result;
                return Check(anyhz_mover_ground(Id, &result)) ? result : null;
            }
        }

        /// <summary>The wall or steep slope that it touches.</summary>
        public Contact? Wall
        {
            get
            {
                Contact result;
                return Check(anyhz_mover_wall(Id, &result)) ? result : null;
            }
        }

        /// <summary>The ceiling that it touches.</summary>
        public Contact? Ceiling
        {
            get
            {
                Contact result;
                return Check(anyhz_mover_ceiling(Id, &result)) ? result : null;
            }
        }

        /// <summary>The rope that it is tied by.</summary>
        public Tether? Tether
        {
            get
            {
                Tether result;
                return Check(anyhz_mover_tether(Id, &result)) ? result : null;
            }
        }

        /// <summary>Where the ready-made grapple is hooked.</summary>
        public Vec3? GrappleAnchor
        {
            get
            {
                Vec3 result;
                return Check(anyhz_mover_grapple_anchor(Id, &result)) ? result : null;
            }
        }

        /// <summary>The point that it is walking to.</summary>
        public Vec3? Destination
        {
            get
            {
                Vec3 result;
                return Check(anyhz_mover_destination(Id, &result)) ? result : null;
            }
        }

        /// <summary>Where its orbit camera is.</summary>
        public CameraView Camera
        {
            get
            {
                CameraView result;
                Check(anyhz_mover_camera(Id, &result));
                return result;
            }
        }

        /// <summary>The root motion that is playing, and the time to seek its animation to.</summary>
        public (string Name, double Time)? Motion
        {
            get
            {
                RawName name;
                double number;
                return Check(anyhz_mover_motion(Id, &name, &number)) ? (name.ToString(), number) : null;
            }
        }

        /// <summary>Its animation state and how far it has walked, if <see cref="Settings.Animation"/> is on.</summary>
        public (string State, double Distance)? Animation
        {
            get
            {
                RawName name;
                double number;
                return Check(anyhz_mover_animation(Id, &name, &number)) ? (name.ToString(), number) : null;
            }
        }

        /// <summary>How far the grenade launcher's cooldown has got, from 0 to 1.</summary>
        public double GrenadeProgress
        {
            get
            {
                double result;
                Check(anyhz_mover_grenade_progress(Id, &result));
                return result;
            }
        }

        /// <summary>A number that peers compare at the same time, to learn whether they agree.</summary>
        public uint Checksum
        {
            get
            {
                uint result;
                Check(anyhz_mover_checksum(Id, &result));
                return result;
            }
        }

        /// <summary>Whether a ready-made move, such as wall_run, or a motion is going on.</summary>
        public bool IsDoing(string name)
        {
            var text = new Text(name);
            return Check(anyhz_mover_is_doing(Id, &text));
        }

        /// <summary>Whether a button is held.</summary>
        public bool IsButtonHeld(string name)
        {
            var text = new Text(name);
            return Check(anyhz_mover_is_button_held(Id, &text));
        }

        /// <summary>The seconds that a timer has left, if it is running.</summary>
        public double? GetTimer(string name)
        {
            var text = new Text(name);
            double left;
            return Check(anyhz_mover_timer(Id, &text, &left)) ? left : null;
        }

        /// <summary>Where a grenade is, if so many are in flight.</summary>
        public Vec3? GetGrenade(int index)
        {
            Vec3 position;
            return Check(anyhz_mover_grenade(Id, (nuint)index, &position)) ? position : null;
        }

        /// <summary>The first solid that the body would meet on going straight.</summary>
        public Hit? Cast(Vec3 from, Vec3 motion)
        {
            Hit hit;
            return Check(anyhz_mover_cast(Id, from, motion, &hit)) ? hit : null;
        }

        /// <summary>The next landing within some seconds, if the input stays as it is.</summary>
        public MoverEvent? PredictLanding(double seconds)
        {
            MoverEvent landing;
            return Check(anyhz_mover_predict_landing(Id, seconds, &landing)) ? landing : null;
        }
    }
}
