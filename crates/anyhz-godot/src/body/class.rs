//! The members of both bodies, written once.

use anyhz::glam::{DVec2, DVec3};

/// Declares a body's class from what is particular to it: its docs and base, its own fields with
/// their defaults, and its own methods. Those include `host`.
macro_rules! body_class {
    (
        $(#$doc:tt)*
        $class:ident: $base:ident + $interface:ident, $host:ident, $vector:ident, $path:ident, $area:ident, $layers:ident;
        fields { $($(#$attribute:tt)* $field:ident: $type:ident = $default:expr,)* }
        methods { $($methods:tt)* }
    ) => {
        use anyhz::{Contact, Input, Tether};
        use $crate::body::class::horizontal;
        use $crate::body::driver::{Driver, Pilot};
        use $crate::body::frame::{self, Body};
        use $crate::convert::object;
        use $crate::generated::{AnyhzMoves, AnyhzPush, AnyhzTuning};
        use $crate::resource::Holder;

        $(#$doc)*
        #[derive(GodotClass)]
        #[class(tool, base = $base)]
        pub struct $class {
            /// How it feels. With none, it uses the defaults of `AnyhzTuning`.
            #[export]
            #[var(get, set)]
            tuning: PhantomVar<Option<Gd<AnyhzTuning>>>,
            /// Its ready-made moves, such as a wall run. `move_and_slide` does without them.
            #[export]
            #[var(get, set)]
            move_set: PhantomVar<Option<Gd<AnyhzMoves>>>,
            /// How it pushes rigid bodies and nudges other characters. With none, it does neither.
            #[export]
            #[var(get, set)]
            push_tuning: PhantomVar<Option<Gd<AnyhzPush>>>,
            /// The layers of the areas that are zones to it. It can be in 8 at once.
            #[export($layers)]
            #[var(get, set)]
            zone_mask: PhantomVar<u32>,
            $($(#$attribute)* $field: $type,)*
            /// The velocity. On a still floor its y is zero, even on a slope. Setting it is an
            /// impulse of the difference.
            #[var(get, set)]
            velocity: PhantomVar<$vector>,
            driver: Driver<$host>,
            base: Base<$base>,
        }

        impl Body for $class {
            type Host = $host;

            fn parts(&mut self) -> (&mut Driver<$host>, $host) {
                let host = self.host();
                (&mut self.driver, host)
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn init(base: Base<$base>) -> Self {
                base.to_init_gd().set_sync_to_physics(false);
                let (tuning, move_set, push_tuning, zone_mask, velocity, driver) = Default::default();
                Self { tuning, move_set, push_tuning, zone_mask, $($field: $default,)* velocity, driver, base }
            }

            fn ready(&mut self) {
                let body = self.to_gd();
                outline::watch(body.clone().upcast(), move || body.bind().warning());
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.warning().iter().map(GString::from).collect()
            }
        }

        $crate::generated::with_signals! { $vector, $area, impl $class {
            /// Moves on by `delta` seconds. Call it once a frame, from `_process` or
            /// `_physics_process`. Each signal is emitted with the body at the instant of its
            /// event, and what a handler does takes effect then.
            #[func(gd_self)]
            fn advance(mut this: Gd<Self>, delta: f64) {
                frame::advance(&mut this, delta, Pilot::Tuning, None);
            }

            /// Moves by `velocity` for the current delta, with no gravity or friction, as a
            /// `CharacterBody` does. It says whether the body touches anything.
            #[func(gd_self)]
            fn move_and_slide(mut this: Gd<Self>) -> bool {
                frame::slide(&mut this)
            }

            /// Holds a walk direction in global space. Up and down are ignored, and a length over 1
            /// is cut to 1.
            #[func]
            fn set_walk(&mut self, direction: $vector) {
                self.apply("set_walk", Input::Walk(horizontal(self.units().direction_in(direction))));
            }

            /// Holds up, at 1, or down, at -1, for ladders, swimming and flight.
            #[func]
            fn set_climb(&mut self, climb: f64) {
                self.apply("set_climb", Input::Climb(climb));
            }

            /// Says where the player is pointing, in global space, for the moves that follow that.
            #[func]
            fn set_aim(&mut self, direction: $vector) {
                self.apply("set_aim", Input::Aim(self.units().direction_in(direction)));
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

            /// Drops through the one-way floor that it stands on. Anywhere else it does nothing.
            #[func]
            fn drop_through(&mut self) {
                self.apply("drop_through", Input::DropThrough);
            }

            /// Dashes along a direction in global space, unless the dash is cooling down. Up and
            /// down are ignored.
            #[func]
            fn dash(&mut self, direction: $vector) {
                self.apply("dash", Input::Dash(horizontal(self.units().direction_in(direction))));
            }

            /// Adds to the velocity. On a floor, an upward part lifts the body off.
            #[func]
            fn add_impulse(&mut self, impulse: $vector) {
                self.apply("add_impulse", Input::Impulse(self.units().meters(impulse)));
            }

            /// Jumps at this velocity, with or without a floor. It emits `jumped`, and can be cut.
            #[func]
            fn jump_with(&mut self, velocity: $vector) {
                self.apply("jump_with", Input::JumpWith(self.units().meters(velocity)));
            }

            /// Ties the body's feet to a global point, by a rope that is let out until it reaches.
            /// `steering` is the acceleration that the walk gives a swing.
            #[func]
            fn set_tether(&mut self, anchor: $vector, length: f64, #[opt(default = 0.0)] steering: f64) {
                let units = self.units();
                let mut tether = Tether::new(units.meters(anchor), length / units.scale());
                tether.steering = steering / units.scale();
                self.apply("set_tether", Input::Tether(Some(tether)));
            }

            /// Unties the rope of `set_tether`.
            #[func]
            fn clear_tether(&mut self) {
                self.apply("clear_tether", Input::Tether(None));
            }

            /// Holds or releases a button of your own. A change emits `button_pressed` or
            /// `button_released` in the next `advance`, or from a handler at that instant. Up to 16
            /// can be held at once.
            #[func]
            fn set_button(&mut self, name: StringName, held: bool) {
                self.driver.cue("set_button", &name, |name| Input::Button(name, held));
            }

            /// Starts a timer on the body's clock, or starts it again. It emits `timer_ended` once.
            /// Up to 16 can run at once, and a name has up to 32 bytes.
            #[func]
            fn start_timer(&mut self, name: StringName, seconds: f64) {
                self.driver.cue("start_timer", &name, |name| Input::StartTimer(name, seconds));
            }

            /// Stops a timer, if it is running, with no signal.
            #[func]
            fn stop_timer(&mut self, name: StringName) {
                self.driver.cue("stop_timer", &name, Input::StopTimer);
            }

            /// Puts the body at a global position, out of any solid, with a new velocity.
            /// Setting `position` does the same and keeps the velocity. Neither emits `landed` or
            /// `left_floor`.
            #[func]
            fn teleport(&mut self, position: $vector, #[opt(default = $vector::ZERO)] velocity: $vector) {
                let units = self.units();
                self.driver.teleport(&mut self.host(), units.meters(position), units.meters(velocity));
            }

            /// The next landing within `seconds` if the input holds and no handler acts: its `time`
            /// from now, the body's `position` and the `impact_speed`. It is empty if there is none.
            #[func]
            fn predict_landing(&mut self, #[opt(default = 10.0)] seconds: f64) -> VarDictionary {
                self.driver.predict_landing(&mut self.host(), seconds)
            }

            /// Where the body would be over the next `seconds`, up to 60, if the input holds and no
            /// handler acts. There are about 30 points to a second.
            #[func]
            fn predict_path(&mut self, seconds: f64) -> $path {
                let path = self.driver.predict_path(&mut self.host(), seconds);
                path.into_iter().map(|origin| self.units().vector(origin)).collect()
            }

            /// The whole state of the motion, with its timers, buttons and moves, for rollback or a
            /// saved game.
            #[func]
            fn save_state(&mut self) -> PackedByteArray {
                self.driver.save(&mut self.host())
            }

            /// The same state in a third of the bytes, for a peer that runs the same release.
            #[func]
            fn save_compact_state(&mut self) -> PackedByteArray {
                self.driver.save_compact(&mut self.host())
            }

            /// A 32-bit number that is equal on two peers whose bodies are in the same state.
            #[func]
            fn get_state_checksum(&mut self) -> u32 {
                self.driver.checksum(&mut self.host())
            }

            /// Goes back to a state from `save_state` or `save_compact_state`, and says whether it
            /// could. Once the body has moves of its own, the tuning comes back too.
            #[func]
            fn restore_state(&mut self, state: PackedByteArray) -> bool {
                self.driver.restore(&mut self.host(), &state)
            }

            /// Makes the body read the world and plan its path anew. It notices changes without this.
            #[func]
            fn world_changed(&mut self) {
                self.driver.forget_world();
            }

            /// Whether it is standing on something. Top-down, it always is.
            #[func]
            fn is_on_floor(&self) -> bool {
                self.driver.body.mover.is_grounded()
            }

            /// Whether it touches a wall or a steep slope. Resting against one counts.
            #[func]
            fn is_on_wall(&self) -> bool {
                self.driver.body.mover.walls().next().is_some()
            }

            /// Whether it touches a ceiling.
            #[func]
            fn is_on_ceiling(&self) -> bool {
                let (mover, slide) = (&self.driver.body.mover, &self.driver.slide);
                mover.ceiling().is_some() && slide.as_ref().is_none_or(|slide| slide.rose)
            }

            /// Whether it is on a floor, and touches no wall or ceiling.
            #[func]
            fn is_on_floor_only(&self) -> bool {
                self.is_on_floor() && !self.is_on_wall() && !self.is_on_ceiling()
            }

            /// Whether it touches a wall, and no floor or ceiling.
            #[func]
            fn is_on_wall_only(&self) -> bool {
                self.is_on_wall() && !self.is_on_floor() && !self.is_on_ceiling()
            }

            /// Whether it touches a ceiling, and no floor or wall.
            #[func]
            fn is_on_ceiling_only(&self) -> bool {
                self.is_on_ceiling() && !self.is_on_floor() && !self.is_on_wall()
            }

            /// The normal of the floor, or zero if there is none.
            #[func]
            fn get_floor_normal(&self) -> $vector {
                self.normal(self.driver.body.mover.ground())
            }

            /// The normal of the wall that it met last, or zero if it touches none.
            #[func]
            fn get_wall_normal(&self) -> $vector {
                self.normal(self.driver.body.mover.walls().next())
            }

            /// The angle between the floor's normal and `up_direction`, in radians, or zero if
            /// there is no floor.
            #[func]
            fn get_floor_angle(&self, #[opt(default = $vector::UP)] up_direction: $vector) -> f64 {
                let up = self.units().direction_in(up_direction).try_normalize();
                let angle = |(ground, up): (Contact, _)| ground.normal.angle_between(up);
                self.driver.body.mover.ground().zip(up).map_or(0.0, angle)
            }

            /// What it is standing on, or null.
            #[func]
            fn get_floor_collider(&self) -> Option<Gd<Object>> {
                object(self.driver.body.mover.ground()?.solid)
            }

            /// The `point`, `normal` and `collider` of each floor, wall and ceiling that it touches.
            #[func]
            fn get_touches(&self) -> Array<VarDictionary> {
                let (mover, units) = (&self.driver.body.mover, self.units());
                let touch = |contact: Contact| vdict! {
                    "point" => &units.vector(contact.point).to_variant(),
                    "normal" => &units.direction_out(contact.normal).to_variant(),
                    "collider" => &object::<Object>(contact.solid).to_variant(),
                };
                mover.ground().into_iter().chain(mover.walls()).chain(mover.ceiling()).map(touch).collect()
            }

            /// The areas that it is in.
            #[func]
            fn get_zones(&self) -> Array<Gd<$area>> {
                self.driver.body.mover.zones().filter_map(|zone| object(zone.id)).collect()
            }

            /// The names of the moves of the `move_set` that are going on.
            #[func]
            fn get_active_moves(&self) -> Array<StringName> {
                self.driver.body.moves.iter().flat_map(|moves| moves.active()).map(StringName::from).collect()
            }

            /// Gives back air jumps, air dashes and wall runs, as a floor does.
            #[func]
            fn refill_moves(&mut self) {
                self.driver.body.moves.iter_mut().for_each(|moves| moves.refill());
            }

            /// Where the grapple is hooked, or zero if it is not.
            #[func]
            fn get_grapple_anchor(&self) -> $vector {
                let anchor = self.driver.body.moves.as_ref().and_then(|moves| moves.grapple_anchor());
                self.units().vector(anchor.unwrap_or_default())
            }

            /// How fast its position is changing: `velocity`, with the rise and fall of the floor.
            #[func]
            fn get_real_velocity(&self) -> $vector {
                self.units().vector(self.driver.body.mover.real_velocity())
            }

            /// The velocity of what it is standing on, or zero.
            #[func]
            fn get_platform_velocity(&self) -> $vector {
                self.units().vector(self.driver.body.mover.ground_velocity())
            }

            /// Where to put a camera, from the body's origin. It glides over steps and through
            /// crouches.
            #[func]
            fn get_eye_offset(&mut self) -> $vector {
                self.driver.take_in(&mut self.host());
                self.units().vector(self.driver.eye_offset())
            }

            /// Whether it is crouching, by choice or for lack of room.
            #[func]
            fn is_crouching(&self) -> bool {
                self.driver.body.mover.is_crouching()
            }

            /// Whether `set_jump` would jump now: from a floor, a wedge or within the coyote time.
            #[func]
            fn is_jump_ready(&mut self) -> bool {
                self.driver.take_in(&mut self.host());
                self.driver.body.mover.can_jump()
            }

            /// The walk that is held, in global space.
            #[func]
            fn get_held_walk(&self) -> $vector {
                let walk = self.driver.body.mover.walk();
                self.units().direction_out(DVec3::new(walk.x, 0.0, walk.y))
            }

            /// Whether a button from `set_button` is held.
            #[func]
            fn is_button_held(&self, name: StringName) -> bool {
                self.driver.body.mover.is_button_held(&name.to_string())
            }

            /// The seconds that a timer has left, or zero if it is not running.
            #[func]
            fn get_timer_left(&self, name: StringName) -> f64 {
                self.driver.body.mover.timer(&name.to_string()).unwrap_or_default().as_secs_f64()
            }

            /// How full the dash's bar is: 0 just after a dash, and 1 when it is ready.
            #[func]
            fn get_dash_progress(&self) -> f64 {
                self.driver.body.mover.dash_cooldown().progress()
            }

            /// The seconds that it has been advanced by in all. In a handler, that is the time of
            /// the event.
            #[func]
            fn get_time(&self) -> f64 {
                self.driver.body.mover.time().as_secs_f64()
            }

            /// When the latest event happened, on the clock of `get_time`.
            #[func]
            fn get_event_time(&self) -> f64 {
                self.driver.event_time
            }

            #[func]
            fn get_velocity(&self) -> $vector {
                self.units().vector(self.driver.velocity())
            }

            #[func]
            fn set_velocity(&mut self, velocity: $vector) {
                self.driver.set_velocity(&mut self.host(), self.units().meters(velocity));
            }

            #[func]
            fn get_tuning(&self) -> Option<Gd<AnyhzTuning>> {
                self.driver.settings.tuning.clone()
            }

            #[func]
            fn set_tuning(&mut self, tuning: Option<Gd<AnyhzTuning>>) {
                self.driver.settings.tuning = tuning;
                self.show_units();
            }

            fn warning(&self) -> Option<String> {
                let in_pixels = self.driver.settings.tuning.as_ref().filter(|_| self.units().is_in_pixels());
                let unscaled = || $crate::inspector::left_in_meters(&in_pixels?.bind().settings);
                self.host().outline().err().map(String::from).or_else(unscaled)
            }

            fn show_units(&self) {
                if let Some(tuning) = &self.driver.settings.tuning {
                    AnyhzTuning::show_in_pixels(tuning.clone(), self.units().is_in_pixels());
                }
                if let Some(move_set) = &self.driver.settings.move_set {
                    move_set.bind().show_in_pixels(self.units().is_in_pixels());
                }
            }

            #[func]
            fn get_move_set(&self) -> Option<Gd<AnyhzMoves>> {
                self.driver.settings.move_set.clone()
            }

            #[func]
            fn set_move_set(&mut self, move_set: Option<Gd<AnyhzMoves>>) {
                self.driver.settings.move_set = move_set;
                self.show_units();
            }

            #[func]
            fn get_zone_mask(&self) -> u32 {
                self.driver.zone_mask
            }

            #[func]
            fn set_zone_mask(&mut self, mask: u32) {
                self.driver.zone_mask = mask;
            }

            #[func]
            fn get_push_tuning(&self) -> Option<Gd<AnyhzPush>> {
                self.driver.settings.push.clone()
            }

            #[func]
            fn set_push_tuning(&mut self, push: Option<Gd<AnyhzPush>>) {
                self.driver.settings.push = push;
            }

            fn apply(&mut self, method: &str, input: Input) {
                self.driver.apply(&mut self.host(), method, input);
            }

            fn normal(&self, contact: Option<Contact>) -> $vector {
                self.units().direction_out(contact.map_or(DVec3::ZERO, |contact| contact.normal))
            }

            $($methods)*
        }}
    };
}

pub(super) use body_class;

/// The x and z of a direction. A y that is not finite spoils them, and so is not let pass.
pub fn horizontal(direction: DVec3) -> DVec2 {
    DVec2::new(direction.x, direction.z) + direction.y * 0.0
}
