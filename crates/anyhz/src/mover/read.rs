//! What a game can read of a mover. Reading changes nothing.

use core::time::Duration;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use super::Mover;
use super::advance::Hook;
use super::contact::{Body, Probe};
use super::event::Contact;
use super::law::Tether;
use super::name::Name;
use crate::clock;
use crate::cooldown::Cooldown;
use crate::limits::MAX_WALLS;
use crate::tuning::Tuning;
use crate::world::{Hit, World, Zone};

impl Mover {
    /// The time since the mover was made.
    pub fn time(&self) -> Duration {
        self.timeline.clock.time()
    }

    /// When it last planned its path, which rests on no sweep from before then.
    pub fn planned_at(&self) -> Duration {
        Duration::from_nanos(self.timeline.state.body.time)
    }

    /// The lowest point of the body, along its up.
    pub fn position(&self) -> DVec3 {
        self.to_world(self.timeline.motion().0)
    }

    /// How far above the [`position`](Self::position) to put a camera, in metres.
    ///
    /// The eye glides over steps and through crouches, by [`eye_glide`](Tuning::eye_glide). It
    /// follows jumps, falls, platforms and teleports at once.
    #[doc(alias = "view_height", alias = "camera")]
    pub fn eye_height(&self) -> f64 {
        self.timeline.state.eye_height(self.timeline.clock.now, self.timeline.motion().0)
    }

    /// The velocity, in m/s. It includes the motion of a platform. It leaves out the rise and fall
    /// of slopes and steps, so on still ground it has no part along up.
    pub fn velocity(&self) -> DVec3 {
        self.to_world(self.timeline.motion().1)
    }

    /// How fast the position is changing, in m/s: the velocity, with the rise and fall of the ground.
    pub fn real_velocity(&self) -> DVec3 {
        self.to_world(self.timeline.state.body.with_climb(self.timeline.motion().1))
    }

    /// The velocity of what the body is standing on, in m/s, or zero.
    pub fn ground_velocity(&self) -> DVec3 {
        let ground = self.timeline.state.body.underfoot();
        ground.map_or(DVec3::ZERO, |ground| self.to_world(ground.velocity))
    }

    /// The velocity that the laws act relative to, in m/s: that of the ground, or in the air of the
    /// last ground or a [carrier](Self::set_carrier).
    pub fn carry(&self) -> DVec3 {
        self.to_world(self.timeline.state.body.ground_velocity())
    }

    /// How far spinning ground has turned the body about its up in all, in radians. Add its change to the
    /// yaw of a camera, and the view turns with a platform.
    pub fn ground_turn(&self) -> f64 {
        self.timeline.state.body.turned_after(self.timeline.elapsed())
    }

    /// Whether the body is standing on something, or is off it too briefly for a player to notice.
    #[doc(alias = "is_on_floor")]
    pub fn is_grounded(&self) -> bool {
        self.timeline.state.body.is_on_foot()
    }

    /// What the body is standing on. In [`Mode::TopDown`](crate::Mode::TopDown) that is nothing.
    #[inline]
    pub fn ground(&self) -> Option<Contact> {
        let body = &self.timeline.state.body;
        let ground = body.underfoot()?.later(clock::seconds(self.timeline.elapsed()));
        Some(body.contact(&ground, self.timeline.motion().0))
    }

    /// The walls and steep slopes that the body touches, the latest first. Resting against one
    /// counts, once the body has met it.
    #[doc(alias = "is_on_wall")]
    pub fn walls(&self) -> impl Iterator<Item = Contact> + use<> {
        // They are copied out, so that a move can change the mover while it looks at them.
        self.beside(Body::is_wall).collect::<ArrayVec<_, MAX_WALLS>>().into_iter()
    }

    /// The ceiling that the body touches.
    #[doc(alias = "is_on_ceiling")]
    pub fn ceiling(&self) -> Option<Contact> {
        self.beside(|body, normal| body.build.is_ceiling(normal)).next()
    }

    /// The walk that is held, as x and z.
    pub fn walk(&self) -> DVec2 {
        self.timeline.state.controls.walk
    }

    /// The upward part of the walk that is held.
    pub fn climb(&self) -> f64 {
        self.timeline.state.controls.climb
    }

    /// Where the player is pointing, as a unit vector. Until it is first set, it is the way that
    /// [`steer`](Self::steer) faces, or -z.
    pub fn aim(&self) -> DVec3 {
        if self.timeline.aim != DVec3::ZERO {
            return self.timeline.aim;
        }
        self.facing().unwrap_or(self.to_world(DVec3::NEG_Z))
    }

    /// The level direction that [`steer`](Self::steer) faces, as the input clock last took it up.
    /// `None` if the walk was set in another way.
    pub fn facing(&self) -> Option<DVec3> {
        self.timeline.view_ahead().map(|ahead| self.to_world(ahead))
    }

    /// Whether crouch is held.
    pub fn is_crouch_held(&self) -> bool {
        self.timeline.state.controls.crouch
    }

    /// Whether jump is held.
    pub fn is_jump_held(&self) -> bool {
        self.timeline.state.controls.jump
    }

    /// Whether a press of jump would jump now: from the ground, a wedge or within the coyote time.
    pub fn can_jump(&self) -> bool {
        let state = &self.timeline.state;
        state.controls.can_jump(&state.body, &state.tuning, self.timeline.elapsed())
    }

    /// Whether one of the game's own buttons is held.
    pub fn is_button_held(&self, name: &str) -> bool {
        self.timeline.buttons.0.iter().any(|held| *held == name)
    }

    /// The timers that are running and the time that each has left, soonest first.
    pub fn timers(&self) -> impl Iterator<Item = (Name, Duration)> {
        let left = |end| Duration::from_nanos(end - self.timeline.clock.now);
        self.timeline.timers.0.iter().map(move |&(name, end)| (name, left(end)))
    }

    /// The time that a timer has left, if it is running.
    pub fn timer(&self, name: &str) -> Option<Duration> {
        self.timers().find_map(|(running, left)| (running == name).then_some(left))
    }

    /// Whether the body is crouching, by choice or for lack of room.
    pub fn is_crouching(&self) -> bool {
        self.timeline.state.controls.crouching
    }

    /// A copy of the dash's cooldown, for a bar on the screen.
    pub fn dash_cooldown(&self) -> Cooldown {
        self.timeline.state.controls.dash_after(self.timeline.elapsed())
    }

    /// The game's own tuning.
    pub fn tuning(&self) -> &Tuning {
        self.timeline.base.as_ref().unwrap_or(self.tuning_in_force())
    }

    /// The game's own tuning, or that which [overrides](Self::override_tuning) it.
    pub fn tuning_in_force(&self) -> &Tuning {
        &self.timeline.state.tuning
    }

    /// The rope that the body is tied by, with its anchor where that is now.
    pub fn tether(&self) -> Option<Tether> {
        self.timeline.tether()
    }

    /// Whether the solid that the tether was tied to has gone from its anchor.
    pub fn is_unhooked(&self, world: &dyn World) -> bool {
        let (state, now) = (&self.timeline.state, self.timeline.clock.now);
        let probe = Probe { time: now, ..Probe::new(&state.body, world) };
        let is_clear = |anchor: DVec3| {
            let ball = probe.ball();
            ball.overlap(anchor - DVec3::Y * ball.shape.radius).is_none()
                && probe.overlap(anchor - probe.shape.centre(DVec3::ZERO)).is_none()
        };
        matches!(state.hook, Hook::Solid(_))
            && self.tether().is_some_and(|rope| is_clear(probe.basis.back(rope.anchor)))
    }

    /// The zones that the body is in. There is room for 64, and an [`Advance`](crate::Advance) gives one
    /// error on meeting more.
    pub fn zones(&self) -> impl Iterator<Item = Zone> + use<> {
        self.timeline.zones.inside.into_iter()
    }

    /// The first solid that the body would meet on going straight from `from` by `motion`, now.
    /// Sliding along a solid is not meeting it.
    #[doc(alias = "test_move")]
    pub fn cast(&self, from: DVec3, motion: DVec3, world: &dyn World) -> Option<Hit> {
        let probe = Probe::new(&self.timeline.state.body, world);
        Probe { time: self.timeline.clock.now, ..probe }
            .hit(self.to_frame(from), self.to_frame(motion))
    }

    fn beside(&self, is_kind: fn(&Body, DVec3) -> bool) -> impl Iterator<Item = Contact> {
        let (body, position) = (&self.timeline.state.body, self.timeline.motion().0);
        let seconds = clock::seconds(self.timeline.elapsed());
        body.beside(self.timeline.elapsed(), position)
            .filter(move |surface| is_kind(body, surface.normal))
            .map(move |surface| body.contact(&surface.later(seconds), position))
    }
}
