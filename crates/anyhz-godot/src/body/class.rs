//! The members of both bodies, written once.

/// Declares a body's class from what is particular to it: its docs and base, its own fields with
/// their defaults, and its own methods.
macro_rules! body_class {
    (
        $(#$doc:tt)*
        $class:ident: $base:ident + $interface:ident, $host:ident, $vector:ident, $path:ident, $area:ident,
            $collision:ident, $layers:ident, $solid:ident, $transform:ident;
        fields { $($(#$attribute:tt)* $field:ident: $type:ident $(<$inner:ty>)? = $default:expr,)* }
        methods { $($methods:tt)* }
    ) => {
        use anyhz::{Input, Tether};
        use $crate::body::variables;
        use $crate::root_motion::AnyhzMotion;
        use $crate::body::frame;
        use $crate::body::rig::{Body, Rig, Rigs, with};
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
            rig: std::sync::Arc<Rig<$host>>,
            base: Base<$base>,
        }

        impl Body for $class {
            type Host = $host;

            fn rig(&self) -> &std::sync::Arc<Rig<$host>> {
                &self.rig
            }

            fn rigs() -> &'static std::thread::LocalKey<Rigs<$host>> {
                thread_local! { static RIGS: Rigs<$host> = Rigs::default(); }
                &RIGS
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn init(base: Base<$base>) -> Self {
                let (tuning, move_set, push_tuning, animation_tuning) = Default::default();
                let (use_area_gravity, saved_properties, zone_mask) = Default::default();
                let rig = Rig::new($host::new(base.to_init_gd()));
                Self { tuning, move_set, push_tuning, animation_tuning, use_area_gravity, saved_properties, zone_mask, $($field: $default,)* rig, base }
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
            fn advance(this: Gd<Self>, delta: f64) {
                frame::advance(&this, delta, None);
            }

            /// The engine's own, with all its settings. It also climbs steps up to the tuning's
            /// `step_height`, emits the body's signals, and runs its timers.
            #[func(gd_self)]
            fn move_and_slide(this: Gd<Self>) -> bool {
                frame::slide(&this)
            }

            /// Holds a walk direction in global space. Up and down are ignored, and a length over 1
            /// is cut to 1.
            #[func(gd_self)]
            fn set_walk(this: Gd<Self>, direction: $vector) {
                with(&this, |driver, host| {
                    let direction = host.units().direction_in(direction);
                    driver.go(host, "set_walk", direction, Input::Walk);
                });
            }

            /// Holds up, at 1, or down, at -1, for ladders, swimming and flight.
            #[func(gd_self)]
            fn set_climb(this: Gd<Self>, climb: f64) {
                with(&this, |driver, host| driver.apply(host, "set_climb", Input::Climb(climb)));
            }

            /// Says where the player is pointing, in global space, for the moves that follow that.
            #[func(gd_self)]
            fn set_aim(this: Gd<Self>, direction: $vector) {
                with(&this, |driver, host| {
                    driver.apply(host, "set_aim", Input::Aim(host.units().direction_in(direction)));
                });
            }

            /// Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.
            #[func(gd_self)]
            fn set_jump(this: Gd<Self>, held: bool) {
                with(&this, |driver, host| driver.apply(host, "set_jump", Input::Jump(held)));
            }

            /// Holds or releases crouch. After a release, it stands as soon as there is room.
            #[func(gd_self)]
            fn set_crouch(this: Gd<Self>, held: bool) {
                with(&this, |driver, host| driver.apply(host, "set_crouch", Input::Crouch(held)));
            }

            /// Drops through the one-way floor that it stands on. Anywhere else it does nothing.
            #[func(gd_self)]
            fn drop_through(this: Gd<Self>) {
                with(&this, |driver, host| driver.apply(host, "drop_through", Input::DropThrough));
            }

            /// Dashes along a direction in global space, unless the dash is cooling down. Up and
            /// down are ignored.
            #[func(gd_self)]
            fn dash(this: Gd<Self>, direction: $vector) {
                with(&this, |driver, host| {
                    let direction = host.units().direction_in(direction);
                    driver.go(host, "dash", direction, Input::Dash);
                });
            }

            /// Adds to the velocity. On a floor, an upward part lifts the body off.
            #[func(gd_self)]
            fn add_impulse(this: Gd<Self>, impulse: $vector) {
                with(&this, |driver, host| {
                    driver.apply(host, "add_impulse", Input::Impulse(host.units().meters(impulse)));
                });
            }

            /// Jumps at this velocity, with or without a floor. It emits `jumped`, and can be cut.
            #[func(gd_self)]
            fn jump_with(this: Gd<Self>, velocity: $vector) {
                with(&this, |driver, host| {
                    driver.apply(host, "jump_with", Input::JumpWith(host.units().meters(velocity)));
                });
            }

            /// Ties the body's feet to a global point, by a rope that is let out until it reaches.
            /// `steering` is the acceleration that the walk gives a swing.
            #[func(gd_self)]
            fn set_tether(this: Gd<Self>, anchor: $vector, length: f64, #[opt(default = 0.0)] steering: f64) {
                with(&this, |driver, host| {
                    let units = host.units();
                    let mut tether = Tether::new(units.meters(anchor), length / units.scale());
                    tether.steering = steering / units.scale();
                    driver.apply(host, "set_tether", Input::Tether(Some(tether)));
                });
            }

            /// Unties the rope of `set_tether`.
            #[func(gd_self)]
            fn clear_tether(this: Gd<Self>) {
                with(&this, |driver, host| driver.apply(host, "clear_tether", Input::Tether(None)));
            }

            /// Holds or releases a button of your own. A change emits `button_pressed` or
            /// `button_released` in the next `advance`, or from a handler at that instant. Up to 16
            /// can be held at once.
            #[func(gd_self)]
            fn set_button(this: Gd<Self>, name: StringName, held: bool) {
                with(&this, |driver, _| driver.cue("set_button", &name, |name| Input::Button(name, held)));
            }

            /// Makes a call when `get_time` is `time`, from within `advance`, so that any input can be
            /// given between frames: `call_at(1.25, set_jump.bind(true))`. A time that has passed is at once.
            #[func(gd_self)]
            fn call_at(this: Gd<Self>, time: f64, callable: Callable) {
                with(&this, |driver, _| {
                    let is_moving = driver.phase != $crate::body::driver::Phase::Idle;
                    $crate::report(concat!(stringify!($class), ".call_at"), driver.agenda.add(time, callable, is_moving));
                });
            }

            /// Forgets the calls of `call_at` that have yet to be made. They are no part of a saved state.
            #[func(gd_self)]
            fn clear_calls(this: Gd<Self>) {
                with(&this, |driver, _| driver.agenda.clear());
            }

            /// Starts a timer on the body's clock, or starts it again. It emits `timer_ended` once.
            /// Up to 16 can run at once, and a name has up to 32 bytes.
            #[func(gd_self)]
            fn start_timer(this: Gd<Self>, name: StringName, seconds: f64) {
                with(&this, |driver, _| driver.cue("start_timer", &name, |name| Input::StartTimer(name, seconds)));
            }

            /// Stops a timer, if it is running, with no signal.
            #[func(gd_self)]
            fn stop_timer(this: Gd<Self>, name: StringName) {
                with(&this, |driver, _| driver.cue("stop_timer", &name, Input::StopTimer));
            }

            /// Puts the body at a global position, out of any solid, with a new velocity.
            /// Setting `position` does the same under `advance`, and keeps the velocity. If it has
            /// gained or lost a floor, its next move emits `landed` or `left_floor`.
            #[func(gd_self)]
            fn teleport(this: Gd<Self>, position: $vector, #[opt(default = $vector::ZERO)] velocity: $vector) {
                with(&this, |driver, host| {
                    let units = host.units();
                    driver.teleport(host, units.meters(position), units.meters(velocity));
                });
            }

            /// The next landing within `seconds` if the input holds and no handler acts: its `time`
            /// from now, the body's `position` and the `impact_speed`. It is empty if there is none.
            #[func(gd_self)]
            fn predict_landing(this: Gd<Self>, #[opt(default = 10.0)] seconds: f64) -> VarDictionary {
                with(&this, |driver, host| driver.predict_landing(host, seconds))
            }

            /// Where the body would be over the next `seconds`, up to 60, if the input holds and no
            /// handler acts. There are about 30 points to a second.
            #[func(gd_self)]
            fn predict_path(this: Gd<Self>, seconds: f64) -> $path {
                with(&this, |driver, host| {
                    let path = driver.predict_path(host, seconds);
                    path.into_iter().map(|origin| host.units().vector(origin)).collect()
                })
            }

            /// The whole state of the motion, with its timers, buttons, moves and `saved_properties`, for rollback or a
            /// saved game.
            #[func(gd_self)]
            fn save_state(this: Gd<Self>) -> PackedByteArray {
                variables::save(&this).unwrap_or_default().into()
            }

            /// The same state in a third of the bytes, for a peer that runs the same release.
            #[func(gd_self)]
            fn save_compact_state(this: Gd<Self>) -> PackedByteArray {
                variables::save_compact(&this).unwrap_or_default().into()
            }

            /// A 32-bit number that is equal on two peers whose bodies are in the same state.
            #[func(gd_self)]
            fn get_state_checksum(this: Gd<Self>) -> u32 {
                variables::checksum(&this).unwrap_or_default()
            }

            /// Goes back to a state from `save_state` or `save_compact_state`, and says whether it
            /// could. Once the body has moves of its own, the tuning comes back too.
            #[func(gd_self)]
            fn restore_state(this: Gd<Self>, state: PackedByteArray) -> bool {
                variables::restore(&this, &state).is_some()
            }

            /// Makes the body read the world and plan its path anew. It notices changes without this.
            #[func(gd_self)]
            fn world_changed(this: Gd<Self>) {
                with(&this, |driver, _| driver.forget_world());
            }

            /// Says where a platform is at this instant of the body's clock, and how it moves on. The
            /// body then goes by that, and not by the engine's ticks, so peers and replays agree.
            #[func(gd_self)]
            fn set_platform_course(this: Gd<Self>, platform: Option<Gd<$solid>>, transform: $transform, velocity: $vector) {
                with(&this, |driver, host| {
                    let course = (host.units().placement(transform), host.units().meters(velocity));
                    let platform = platform.map(|it| (it.get_rid(), $crate::convert::solid_of(&it)));
                    driver.set_platform_course(host, platform, Some(course));
                });
            }

            /// Has the body follow a platform by the engine's ticks again.
            #[func(gd_self)]
            fn clear_platform_course(this: Gd<Self>, platform: Option<Gd<$solid>>) {
                with(&this, |driver, host| {
                    let platform = platform.map(|it| (it.get_rid(), $crate::convert::solid_of(&it)));
                    driver.set_platform_course(host, platform, None);
                });
            }

            /// Gives back air jumps, air dashes and wall runs, as a floor does.
            #[func(gd_self)]
            fn refill_moves(this: Gd<Self>) {
                with(&this, |driver, _| driver.body.refill_moves());
            }

            #[func]
            fn get_tuning(&self) -> Option<Gd<AnyhzTuning>> {
                self.rig.drive(|driver, _| driver.settings.given().tuning.clone())
            }

            #[func]
            fn set_tuning(&mut self, tuning: Option<Gd<AnyhzTuning>>) {
                self.rig.drive(|driver, _| driver.settings.edit().tuning = tuning);
                self.show_units();
            }

            /// A body with no tuning may never call `advance`, and so is not told of its shape.
            fn warning(&self) -> Option<String> {
                self.rig.drive(|driver, host| {
                    let tuning = driver.settings.given().tuning.as_ref()?.bind().settings;
                    let unscaled = || host.units().is_in_pixels().then(|| $crate::inspector::left_in_meters(&tuning))?;
                    $crate::body::stature::outline_of(host, None)?.warning(host.shape_names()).or_else(unscaled)
                })
            }

            fn show_units(&self) {
                // Resources are shared, and a scene may be built on any thread.
                if !godot::init::is_main_thread() {
                    return;
                }
                let is_in_pixels = self.rig.drive(|_, host| host.units().is_in_pixels());
                if let Some(tuning) = self.get_tuning() {
                    AnyhzTuning::show_in_pixels(tuning, is_in_pixels);
                }
                if let Some(move_set) = self.get_move_set() {
                    move_set.bind().show_in_pixels(is_in_pixels);
                }
            }

            #[func]
            fn get_move_set(&self) -> Option<Gd<AnyhzMoves>> {
                self.rig.drive(|driver, _| driver.settings.given().move_set.clone())
            }

            #[func]
            fn set_move_set(&mut self, move_set: Option<Gd<AnyhzMoves>>) {
                self.rig.drive(|driver, _| driver.settings.edit().move_set = move_set);
                self.show_units();
            }

            #[func]
            fn get_zone_mask(&self) -> u32 {
                self.rig.drive(|driver, _| driver.zone_mask)
            }

            #[func]
            fn set_zone_mask(&mut self, mask: u32) {
                self.rig.drive(|driver, _| driver.zone_mask = mask);
            }

            #[func]
            fn get_push_tuning(&self) -> Option<Gd<AnyhzPush>> {
                self.rig.drive(|driver, _| driver.settings.given().push.clone())
            }

            #[func]
            fn set_push_tuning(&mut self, push: Option<Gd<AnyhzPush>>) {
                self.rig.drive(|driver, _| driver.settings.edit().push = push);
            }

            #[func]
            fn get_animation_tuning(&self) -> Option<Gd<AnyhzAnimation>> {
                self.rig.drive(|driver, _| driver.settings.given().animation.clone())
            }

            #[func]
            fn set_animation_tuning(&mut self, value: Option<Gd<AnyhzAnimation>>) {
                self.rig.drive(|driver, _| driver.settings.edit().animation = value);
            }

            #[func]
            fn get_use_area_gravity(&self) -> bool {
                self.rig.drive(|driver, _| driver.uses_area_gravity)
            }

            #[func]
            fn set_use_area_gravity(&mut self, value: bool) {
                self.rig.drive(|driver, _| driver.uses_area_gravity = value);
            }

            #[func]
            fn get_saved_properties(&self) -> PackedStringArray {
                self.rig.drive(|driver, _| driver.saved_properties.clone())
            }

            #[func]
            fn set_saved_properties(&mut self, value: PackedStringArray) {
                self.rig.drive(|driver, _| driver.saved_properties = value);
            }

            $($methods)*
        }}

        $crate::body::readings::readings!($class, $vector, $area, $collision);
        $crate::body::guide::guide!($class, $vector);
    };
}

pub(super) use body_class;
