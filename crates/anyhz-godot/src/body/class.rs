//! The members of both bodies, written once.

/// Declares a body's class from what is particular to it: its docs and base, its own fields with
/// their defaults, and its own methods. Those include `units`.
macro_rules! body_class {
    (
        $(#$doc:tt)*
        $class:ident: $base:ident + $interface:ident, $host:ident, $vector:ident, $path:ident, $area:ident,
            $collision:ident, $layers:ident, $solid:ident, $transform:ident;
        fields { $($(#$attribute:tt)* $field:ident: $type:ident $(<$inner:ty>)? = $default:expr,)* }
        methods { $($methods:tt)* }
    ) => {
        use anyhz::{Input, Mover, Tether};
        use $crate::body::variables;
        use $crate::root_motion::AnyhzMotion;
        use $crate::body::driver::Driver;
        use $crate::body::frame::{self, Body};
        use $crate::convert::object;
        use $crate::generated::{AnyhzAnimation, AnyhzMoves, AnyhzPush, AnyhzTuning};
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
            /// When it counts as walking or running. With none, it has no animation state or footsteps.
            #[export]
            #[var(get, set)]
            animation_tuning: PhantomVar<Option<Gd<AnyhzAnimation>>>,
            /// Whether the gravity overrides of its zones turn its `up_direction` and scale its
            /// gravity, under `advance`.
            #[export]
            #[var(get, set)]
            use_area_gravity: PhantomVar<bool>,
            /// Its script's variables that are saved, restored and summed with its state.
            #[export]
            #[var(get, set)]
            saved_properties: PhantomVar<PackedStringArray>,
            /// The layers of the areas that are zones to it. It can be in 64 at once.
            #[export($layers)]
            #[var(get, set)]
            zone_mask: PhantomVar<u32>,
            $($(#$attribute)* $field: $type $(<$inner>)?,)*
            driver: Driver<$host>,
            base: Base<$base>,
        }

        impl Body for $class {
            type Host = $host;

            fn drive<T>(&mut self, act: impl FnOnce(&mut Driver<$host>, &mut $host) -> T) -> T {
                let mut host = self.host();
                let result = act(&mut self.driver, &mut host);
                if host.owes_notice {
                    let _free_to_be_called = self.base_mut();
                    host.give_notice();
                }
                result
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn init(base: Base<$base>) -> Self {
                let (tuning, move_set, push_tuning, animation_tuning) = Default::default();
                let (use_area_gravity, saved_properties, zone_mask, driver) = Default::default();
                Self { tuning, move_set, push_tuning, animation_tuning, use_area_gravity, saved_properties, zone_mask, $($field: $default,)* driver, base }
            }

            fn ready(&mut self) {
                let body = self.to_gd();
                $crate::inspector::watch(body.clone().upcast(), move || body.bind().warning());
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
                frame::advance(&mut this, delta, None);
            }

            /// The engine's own, with all its settings. It also climbs steps up to the tuning's
            /// `step_height`, emits the body's signals, and runs its timers.
            #[func(gd_self)]
            fn move_and_slide(mut this: Gd<Self>) -> bool {
                frame::slide(&mut this)
            }

            /// Holds a walk direction in global space. Up and down are ignored, and a length over 1
            /// is cut to 1.
            #[func]
            fn set_walk(&mut self, direction: $vector) {
                let direction = self.units().direction_in(direction);
                self.drive(|driver, host| driver.go(host, "set_walk", direction, Input::Walk));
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
                let direction = self.units().direction_in(direction);
                self.drive(|driver, host| driver.go(host, "dash", direction, Input::Dash));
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

            /// Makes a call when `get_time` is `time`, from within `advance`, so that any input can be
            /// given between frames: `call_at(1.25, set_jump.bind(true))`. A time that has passed is at once.
            #[func]
            fn call_at(&mut self, time: f64, callable: Callable) {
                let is_moving = self.driver.phase != $crate::body::driver::Phase::Idle;
                $crate::report(concat!(stringify!($class), ".call_at"), self.driver.agenda.add(time, callable, is_moving));
            }

            /// Forgets the calls of `call_at` that have yet to be made. They are no part of a saved state.
            #[func]
            fn clear_calls(&mut self) {
                self.driver.agenda.clear();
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
            /// Setting `position` does the same under `advance`, and keeps the velocity. If it has
            /// gained or lost a floor, its next move emits `landed` or `left_floor`.
            #[func]
            fn teleport(&mut self, position: $vector, #[opt(default = $vector::ZERO)] velocity: $vector) {
                let units = self.units();
                self.drive(|driver, host| driver.teleport(host, units.meters(position), units.meters(velocity)));
            }

            /// The next landing within `seconds` if the input holds and no handler acts: its `time`
            /// from now, the body's `position` and the `impact_speed`. It is empty if there is none.
            #[func]
            fn predict_landing(&mut self, #[opt(default = 10.0)] seconds: f64) -> VarDictionary {
                self.drive(|driver, host| driver.predict_landing(host, seconds))
            }

            /// Where the body would be over the next `seconds`, up to 60, if the input holds and no
            /// handler acts. There are about 30 points to a second.
            #[func]
            fn predict_path(&mut self, seconds: f64) -> $path {
                let path = self.drive(|driver, host| driver.predict_path(host, seconds));
                path.into_iter().map(|origin| self.units().vector(origin)).collect()
            }

            /// The whole state of the motion, with its timers, buttons, moves and `saved_properties`, for rollback or a
            /// saved game.
            #[func(gd_self)]
            fn save_state(mut this: Gd<Self>) -> PackedByteArray {
                variables::save(&mut this).unwrap_or_default().into()
            }

            /// The same state in a third of the bytes, for a peer that runs the same release.
            #[func(gd_self)]
            fn save_compact_state(mut this: Gd<Self>) -> PackedByteArray {
                variables::save_compact(&mut this).unwrap_or_default().into()
            }

            /// A 32-bit number that is equal on two peers whose bodies are in the same state.
            #[func(gd_self)]
            fn get_state_checksum(mut this: Gd<Self>) -> u32 {
                variables::checksum(&mut this).unwrap_or_default()
            }

            /// Goes back to a state from `save_state` or `save_compact_state`, and says whether it
            /// could. Once the body has moves of its own, the tuning comes back too.
            #[func(gd_self)]
            fn restore_state(mut this: Gd<Self>, state: PackedByteArray) -> bool {
                variables::restore(&mut this, &state).is_some()
            }

            /// Makes the body read the world and plan its path anew. It notices changes without this.
            #[func]
            fn world_changed(&mut self) {
                self.driver.forget_world();
            }

            /// Says where a platform is at this instant of the body's clock, and how it moves on. The
            /// body then goes by that, and not by the engine's ticks, so peers and replays agree.
            #[func]
            fn set_platform_course(&mut self, platform: Option<Gd<$solid>>, transform: $transform, velocity: $vector) {
                let course = (self.units().placement(transform), self.units().meters(velocity));
                let platform = platform.map(|it| (it.get_rid(), $crate::convert::solid_of(&it)));
                self.drive(|driver, host| driver.set_platform_course(host, platform, Some(course)));
            }

            /// Has the body follow a platform by the engine's ticks again.
            #[func]
            fn clear_platform_course(&mut self, platform: Option<Gd<$solid>>) {
                let platform = platform.map(|it| (it.get_rid(), $crate::convert::solid_of(&it)));
                self.drive(|driver, host| driver.set_platform_course(host, platform, None));
            }

            /// Gives back air jumps, air dashes and wall runs, as a floor does.
            #[func]
            fn refill_moves(&mut self) {
                self.driver.body.moves.iter_mut().for_each(|moves| moves.refill());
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

            /// A body with no tuning may never call `advance`, and so is not told of its shape.
            fn warning(&self) -> Option<String> {
                let tuning = self.driver.settings.tuning.as_ref()?.bind().settings;
                let unscaled = || self.units().is_in_pixels().then(|| $crate::inspector::left_in_meters(&tuning))?;
                $crate::body::stature::outline_of(&self.host(), None)?.warning().or_else(unscaled)
            }

            fn show_units(&self) {
                // Resources are shared, and a scene may be built on any thread.
                if !godot::init::is_main_thread() {
                    return;
                }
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

            #[func]
            fn get_animation_tuning(&self) -> Option<Gd<AnyhzAnimation>> {
                self.driver.settings.animation.clone()
            }

            #[func]
            fn set_animation_tuning(&mut self, value: Option<Gd<AnyhzAnimation>>) {
                self.driver.settings.animation = value;
            }

            #[func]
            fn get_use_area_gravity(&self) -> bool {
                self.driver.uses_area_gravity
            }

            #[func]
            fn set_use_area_gravity(&mut self, value: bool) {
                self.driver.uses_area_gravity = value;
            }

            #[func]
            fn get_saved_properties(&self) -> PackedStringArray {
                self.driver.saved_properties.clone()
            }

            #[func]
            fn set_saved_properties(&mut self, value: PackedStringArray) {
                self.driver.saved_properties = value;
            }

            fn apply(&mut self, method: &str, input: Input) {
                self.drive(|driver, host| driver.apply(host, method, input));
            }

            fn host(&self) -> $host {
                $host::new(self.base().clone(), self.units())
            }

            $($methods)*
        }}

        $crate::body::readings::readings!($class, $vector, $area, $collision);
        $crate::body::guide::guide!($class, $vector);
    };
}

pub(super) use body_class;
