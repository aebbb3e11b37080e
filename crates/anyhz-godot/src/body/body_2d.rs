use anyhz::Input;
use godot::classes::{AnimatableBody2D, IAnimatableBody2D};
use godot::prelude::*;

use super::driver::{Driver, Emission};
use super::host_2d::Host2D;
use super::{Host, horizontal, warnings, watch_shape};
use crate::convert::{Canvas, object};
use crate::tuning::AnyhzTuning;

/// A 2D character whose path is the same at any frame rate, in pixels with y down.
///
/// Give it one `CollisionShape2D` with an upright capsule or a circle. Each frame, set its input
/// and call `advance`.
#[derive(GodotClass)]
#[class(tool, base = AnimatableBody2D)]
pub struct AnyhzBody2D {
    /// How it feels. With none, it uses the defaults of `AnyhzTuning`.
    #[export]
    #[var(get, set)]
    tuning: PhantomVar<Option<Gd<AnyhzTuning>>>,
    /// Seen from above: there is no gravity, and every solid is a wall. The shape must be a circle.
    #[export]
    top_down: bool,
    /// The pixels in one of the tuning's metres. Set it to 1 to tune in pixels.
    #[export(range = (1.0, 256.0, or_greater, suffix = "px"))]
    #[var(set)]
    pixels_per_meter: f64,
    /// The velocity, in px/s. On a still floor its y is zero, even on a slope. Setting it is an
    /// impulse of the difference.
    #[var(get, set)]
    velocity: PhantomVar<Vector2>,
    driver: Driver,
    base: Base<AnimatableBody2D>,
}

#[godot_api]
impl IAnimatableBody2D for AnyhzBody2D {
    fn init(base: Base<AnimatableBody2D>) -> Self {
        base.to_init_gd().set_sync_to_physics(false);
        let (tuning, velocity) = Default::default();
        Self {
            tuning,
            top_down: false,
            pixels_per_meter: 32.0,
            velocity,
            driver: Driver::default(),
            base,
        }
    }

    fn ready(&mut self) {
        let body = self.to_gd();
        watch_shape(body.clone().upcast(), move || body.bind().host().outline().err());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(&self.host())
    }
}

#[godot_api]
impl AnyhzBody2D {
    /// It jumped.
    #[signal]
    fn jumped();
    /// It dashed.
    #[signal]
    fn dashed();
    /// It walked off the floor, or an impulse lifted it off.
    #[signal]
    fn left_floor();
    /// It came down on a floor, falling at this speed.
    #[signal]
    fn landed(impact_speed: f64);
    /// It met a wall, a ceiling or a steep slope. Sliding on along it is the same collision.
    #[signal]
    fn collided(collider: Option<Gd<Object>>, point: Vector2, normal: Vector2, impact_speed: f64);
    /// It is caught between surfaces that it cannot stand on. It can still steer and jump.
    #[signal]
    fn wedged();
    /// Solids leave it no room. It holds still until they do.
    #[signal]
    fn crushed();

    /// Moves on by `delta` seconds, and emits the signals of that time. It replaces
    /// `move_and_slide`. Call it once a frame, from `_process` or `_physics_process`.
    #[func]
    fn advance(&mut self, delta: f64) {
        for Emission { time, name, arguments } in self.driver.advance(&self.host(), delta) {
            self.driver.event_time = time;
            self.base_mut().emit_signal(name, &arguments);
        }
    }

    /// Holds a walk direction in global space. In a side view its y is ignored. A length over 1 is cut to 1.
    #[func]
    fn set_walk(&mut self, direction: Vector2) {
        self.apply("set_walk", Input::Walk(horizontal(self.canvas().direction(direction))));
    }

    /// Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.
    #[func]
    fn set_jump(&mut self, held: bool) {
        self.apply("set_jump", Input::Jump(held));
    }

    /// Holds or releases crouch. After a release, it stands as soon as there is room.
    #[func]
    fn set_crouch(&mut self, held: bool) {
        self.apply("set_crouch", Input::Crouch(held));
    }

    /// Dashes along a direction in global space, unless the dash is cooling down. In a side view its y is ignored.
    #[func]
    fn dash(&mut self, direction: Vector2) {
        self.apply("dash", Input::Dash(horizontal(self.canvas().direction(direction))));
    }

    /// Adds to the velocity, in px/s. On a floor, an upward part lifts the body off.
    #[func]
    fn add_impulse(&mut self, impulse: Vector2) {
        self.apply("add_impulse", Input::Impulse(self.canvas().meters(impulse)));
    }

    /// Puts the body at a global position, out of any solid, with a new velocity.
    /// Setting `position` does the same and keeps the velocity.
    #[func]
    fn teleport(&mut self, position: Vector2, #[opt(default = Vector2::ZERO)] velocity: Vector2) {
        self.driver.teleport(
            &self.host(),
            self.canvas().meters(position),
            self.canvas().meters(velocity),
        );
    }

    /// The next landing within `seconds` if the input holds: its `time` from now, the body's
    /// `position` and the `impact_speed`. It is empty if there is none.
    #[func]
    fn predict_landing(&mut self, #[opt(default = 10.0)] seconds: f64) -> VarDictionary {
        self.driver.predict_landing(&self.host(), seconds)
    }

    /// The whole state of the motion, for rollback or a saved game.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.driver.save(&self.host())
    }

    /// Goes back to a state from `save_state`, and says whether it could.
    #[func]
    fn restore_state(&mut self, state: PackedByteArray) -> bool {
        self.driver.restore(&self.host(), &state)
    }

    /// Makes the body look again now. It can take 0.1 s to notice a solid that appears or vanishes.
    #[func]
    fn world_changed(&mut self) {
        self.driver.mover.world_changed();
    }

    /// Whether it is standing on something. Top-down, it always is.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.driver.mover.is_grounded()
    }

    /// The normal of the floor, or zero if there is none.
    #[func]
    fn get_floor_normal(&self) -> Vector2 {
        self.driver.mover.ground().map_or(Vector2::ZERO, |ground| {
            self.canvas().pixels(ground.normal / self.pixels_per_meter)
        })
    }

    /// What it is standing on, or null.
    #[func]
    fn get_floor_collider(&self) -> Option<Gd<Object>> {
        object(self.driver.mover.ground()?.solid)
    }

    /// Whether it is crouching, by choice or for lack of room.
    #[func]
    fn is_crouching(&self) -> bool {
        self.driver.mover.is_crouching()
    }

    /// How full the dash's bar is: 0 just after a dash, and 1 when it is ready.
    #[func]
    fn get_dash_progress(&self) -> f64 {
        self.driver.mover.dash_cooldown().progress()
    }

    /// The seconds that it has been advanced by in all.
    #[func]
    fn get_time(&self) -> f64 {
        self.driver.mover.time().as_secs_f64()
    }

    /// When the signal that is being emitted truly happened, on the clock of `get_time`.
    #[func]
    fn get_event_time(&self) -> f64 {
        self.driver.event_time
    }

    #[func]
    fn get_velocity(&self) -> Vector2 {
        self.canvas().pixels(self.driver.mover.velocity())
    }

    #[func]
    fn set_velocity(&mut self, velocity: Vector2) {
        self.apply(
            "velocity",
            Input::Impulse(self.canvas().meters(velocity - self.get_velocity())),
        );
    }

    #[func]
    fn get_tuning(&self) -> Option<Gd<AnyhzTuning>> {
        self.driver.tuning.clone()
    }

    #[func]
    fn set_tuning(&mut self, tuning: Option<Gd<AnyhzTuning>>) {
        self.driver.tuning = tuning;
    }

    #[func]
    fn set_pixels_per_meter(&mut self, pixels: f64) {
        if (1.0..=4096.0).contains(&pixels) {
            self.pixels_per_meter = pixels;
        } else {
            godot_error!(
                "AnyhzBody2D.pixels_per_meter: it must be from 1 to 4096, but is {pixels}"
            );
        }
    }

    fn canvas(&self) -> Canvas {
        Canvas { pixels_per_meter: self.pixels_per_meter, top_down: self.top_down }
    }

    fn apply(&mut self, method: &str, input: Input) {
        self.driver.apply(&self.host(), method, input);
    }

    fn host(&self) -> Host2D {
        Host2D(self.base().clone(), self.canvas())
    }
}
