#nullable enable

using System;
using static Anyhz.Native;

namespace Anyhz
{
    // What a player and a game's own moves can do. Each acts at the mover's time.
    public sealed unsafe partial class Mover
    {
        /// <summary>Holds a walk direction. A length over 1 is cut to 1.</summary>
        public void SetWalk(double x, double z) => Check(anyhz_mover_set_walk(Id, x, z));

        /// <summary>Walks by a stick as seen from a view that turns. Call it before each frame of that dt.</summary>
        public void Steer(double x, double z, double yaw, double dt) => Check(anyhz_mover_steer(Id, x, z, yaw, dt));

        /// <summary>Walks straight to a point, stops on it, and reports <see cref="Arrived"/>.</summary>
        public void WalkTo(Vec3 point) => Check(anyhz_mover_walk_to(Id, point));

        /// <summary>Holds the upward part of the walk, from -1 to 1, for a body that flies or swims.</summary>
        public void SetClimb(double climb) => Check(anyhz_mover_set_climb(Id, climb));

        /// <summary>Says where the player points, for moves and weapons.</summary>
        public void SetAim(Vec3 aim) => Check(anyhz_mover_set_aim(Id, aim));

        /// <summary>Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.</summary>
        public void SetJump(bool held) => Check(anyhz_mover_set_jump(Id, held));

        /// <summary>Holds or releases crouch.</summary>
        public void SetCrouch(bool held) => Check(anyhz_mover_set_crouch(Id, held));

        /// <summary>Holds or releases a button. Ready-made moves answer to dash, fly, grapple and sprint.</summary>
        public void SetButton(string name, bool held)
        {
            var text = new Text(name);
            Check(anyhz_mover_set_button(Id, &text, held));
        }

        /// <summary>Adds the dash's speed along a direction. During the cooldown it does nothing.</summary>
        public void Dash(double x, double z) => Check(anyhz_mover_dash(Id, x, z));

        /// <summary>Drops through the one-way solid that it stands on.</summary>
        public void DropThrough() => Check(anyhz_mover_drop_through(Id));

        /// <summary>Gives back air jumps, air dashes and wall runs, as a floor does.</summary>
        public void RefillMoves() => Check(anyhz_mover_refill_moves(Id));

        /// <summary>Adds to the velocity. Walking steers this, and does not overwrite it.</summary>
        public void AddImpulse(Vec3 impulse) => Check(anyhz_mover_add_impulse(Id, impulse));

        /// <summary>Sets the velocity, as an impulse of the difference would.</summary>
        public void SetVelocity(Vec3 velocity) => Check(anyhz_mover_set_velocity(Id, velocity));

        /// <summary>Jumps at this velocity, with or without ground.</summary>
        public void JumpWith(Vec3 velocity) => Check(anyhz_mover_jump_with(Id, velocity));

        /// <summary>Puts it somewhere else, out of any solid.</summary>
        public void Teleport(Vec3 position, Vec3 velocity = default) =>
            Check(anyhz_mover_teleport(Id, position, velocity));

        /// <summary>Moves it and all that it knows of the world, as when a game shifts its origin.</summary>
        public void Shift(Vec3 by) => Check(anyhz_mover_shift(Id, by));

        /// <summary>Says which way is up, wherever no zone has gravity of its own.</summary>
        public void SetUp(Vec3 up) => Check(anyhz_mover_set_up(Id, up));

        /// <summary>Faces this way at once.</summary>
        public void SetYaw(double yaw) => Check(anyhz_mover_set_yaw(Id, yaw));

        /// <summary>Turns to keep facing a point, or with null as its settings say again.</summary>
        public void FaceToward(Vec3? point)
        {
            var target = point.GetValueOrDefault();
            Check(anyhz_mover_face_toward(Id, point is null ? null : &target));
        }

        /// <summary>Ties it to a point, or with null unties it.</summary>
        public void SetTether(Tether? tether)
        {
            var rope = tether.GetValueOrDefault();
            Check(anyhz_mover_set_tether(Id, tether is null ? null : &rope));
        }

        /// <summary>Starts a timer, or starts it again. It ends with <see cref="TimerEnded"/>.</summary>
        public void StartTimer(string name, double seconds)
        {
            var text = new Text(name);
            Check(anyhz_mover_start_timer(Id, &text, seconds));
        }

        /// <summary>Stops a timer, with no event.</summary>
        public void StopTimer(string name)
        {
            var text = new Text(name);
            Check(anyhz_mover_stop_timer(Id, &text));
        }

        /// <summary>Reports that a move of the game's own has started or ended.</summary>
        public void Announce(string name, bool hasStarted)
        {
            var text = new Text(name);
            Check(anyhz_mover_announce(Id, &text, hasStarted));
        }

        /// <summary>Plays root motion from now, in place of any that is playing.</summary>
        public void PlayMotion(RootMotion motion, double speed = 1) =>
            Check((motion ?? throw new ArgumentNullException(nameof(motion))).Play(Id, speed));

        /// <summary>Cuts the motion short.</summary>
        public void StopMotion() => Check(anyhz_mover_stop_motion(Id));

        /// <summary>Changes the motion's speed from now on. Zero pauses it.</summary>
        public void SetMotionSpeed(double speed) => Check(anyhz_mover_set_motion_speed(Id, speed));

        /// <summary>Bends the rest of the motion so that it ends at a point.</summary>
        public void WarpMotion(Vec3 target) => Check(anyhz_mover_warp_motion(Id, target));

        /// <summary>Adds to the orbit camera's yaw and pitch.</summary>
        public void TurnCamera(double yaw, double pitch) => Check(anyhz_mover_turn_camera(Id, yaw, pitch));

        /// <summary>Swings the orbit camera round behind it.</summary>
        public void RecentreCamera() => Check(anyhz_mover_recentre_camera(Id));

        /// <summary>Holds or releases the trigger of a hitscan gun, which points along the aim.</summary>
        public void SetFiring(bool held) => Check(anyhz_mover_set_firing(Id, held));

        /// <summary>Holds or releases the trigger of a grenade launcher.</summary>
        public void SetThrowing(bool held) => Check(anyhz_mover_set_throwing(Id, held));

        /// <summary>Makes a solid one that the weapons can hurt.</summary>
        public void SetTarget(long solid, Vec3 centre) => Check(anyhz_mover_set_target(Id, solid, centre));

        /// <summary>Has it look again, after a solid of an <see cref="IEngine"/> has changed near it.</summary>
        public void WorldChanged() => Check(anyhz_mover_world_changed(Id));

        /// <summary>Gives a physics engine its pushes and weight, for the step that that is about to take.</summary>
        public void PushBodies(IRigidBodies bodies, double dt) =>
            Check(Level.Callbacks.Push(Id, dt, bodies ?? throw new ArgumentNullException(nameof(bodies))));
    }
}
