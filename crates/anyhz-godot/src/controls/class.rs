//! The members of both controls, written once.

/// Declares a class from what is particular to it: its docs, its body, its own fields and its own methods.
/// Those include `adapt`, which adds its own fields to the options, and `show`.
macro_rules! controls_class {
    (
        $(#$doc:tt)*
        $class:ident: $body:ident, drop = $drop:literal;
        fields { $($fields:tt)* }
        methods { $($methods:tt)* }
    ) => {
        use anyhz_host::{Action, Piloting};
        use godot::classes::InputEvent;
        use $crate::controls::seat::{ANY_PAD, NO_PAD, Options};
        use $crate::controls::wiring::{self, Controls, Wiring};

        $(#$doc)*
        #[derive(GodotClass)]
        #[class(init, base = Node)]
        pub struct $class {
            /// Whether it hears the player. If not, it lets go of everything and still advances the body.
            #[export]
            #[init(val = true)]
            enabled: bool,
            /// Whether it advances the body, or the group that the body is under. Turn it off if a
            /// script does that, from `_process`.
            #[export]
            #[init(val = true)]
            advance_body: bool,
            /// Whether it gives the body its aim. Turn it off to call `set_aim` yourself.
            #[export]
            #[init(val = true)]
            aim_body: bool,
            $($fields)*
            /// Walks to the left.
            #[export_group(name = "Actions")]
            #[export]
            #[init(val = "ui_left".into())]
            left_action: StringName,
            /// Walks to the right.
            #[export]
            #[init(val = "ui_right".into())]
            right_action: StringName,
            /// Walks forward, or in a side view climbs.
            #[export]
            #[init(val = "ui_up".into())]
            up_action: StringName,
            /// Walks back, or in a side view climbs down.
            #[export]
            #[init(val = "ui_down".into())]
            down_action: StringName,
            /// Holds jump.
            #[export]
            #[init(val = "ui_accept".into())]
            jump_action: StringName,
            /// Holds crouch.
            #[export]
            crouch_action: StringName,
            /// Dashes, by the `dash` of the body's `move_set` or else by its tuning.
            #[export]
            dash_action: StringName,
            /// Drops through a one-way floor.
            #[export]
            #[init(val = $drop.into())]
            drop_action: StringName,
            /// Actions that each hold the body's button of the same name, less any `anyhz_`. These start
            /// moves such as `sprint`, and emit `button_pressed` at the instant of the press.
            #[export]
            buttons: Array<StringName>,
            /// Whether it hears the keyboard and the mouse.
            #[export_group(name = "Devices")]
            #[export]
            #[init(val = true)]
            use_keyboard: bool,
            /// Whether a finger on the left of the screen is a stick, and one on the right jumps or looks.
            #[export]
            #[init(val = true)]
            use_touch: bool,
            /// The gamepad that it hears, by its device number.
            #[export(enum = (None = -2, Any = -1, First = 0, Second = 1, Third = 2, Fourth = 3))]
            #[init(val = ANY_PAD)]
            gamepad: i32,
            /// The share of a stick's reach that does nothing.
            #[export(range = (0.0, 0.99, 0.01))]
            #[init(val = Piloting::default().dead_zone)]
            dead_zone: f64,
            wiring: Wiring,
            base: Base<Node>,
        }

        impl Controls for $class {
            type Body = $body;

            fn options(&self) -> Options {
                let actions = [
                    (&self.left_action, Action::Left),
                    (&self.right_action, Action::Right),
                    (&self.up_action, Action::Forward),
                    (&self.down_action, Action::Back),
                    (&self.jump_action, Action::Jump),
                    (&self.crouch_action, Action::Crouch),
                    (&self.dash_action, Action::Dash),
                    (&self.drop_action, Action::Drop),
                ];
                self.adapt(Options {
                    actions: actions.map(|(action, does)| (action.clone(), does)).into(),
                    buttons: self.buttons.iter_shared().collect(),
                    is_enabled: self.enabled,
                    advances: self.advance_body,
                    has_keyboard: self.use_keyboard,
                    has_touch: self.use_touch,
                    gamepad: self.gamepad,
                    piloting: Piloting { dead_zone: self.dead_zone, aims: self.aim_body, ..Piloting::default() },
                    ..Options::default()
                })
            }

            fn wiring(&mut self) -> &mut Wiring {
                &mut self.wiring
            }

            fn show(this: Gd<Self>) {
                Self::place_camera(this);
            }
        }

        #[godot_api]
        impl INode for $class {
            #[func(gd_self)]
            fn enter_tree(this: Gd<Self>) {
                wiring::enter(this);
            }

            #[func(gd_self)]
            fn exit_tree(this: Gd<Self>) {
                wiring::leave(this);
            }

            #[func(gd_self)]
            fn process(this: Gd<Self>, delta: f64) {
                wiring::process(this, delta);
            }

            #[func(gd_self)]
            fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
                wiring::hear(this, &event);
            }
        }

        #[godot_api]
        impl $class {
            /// A `gamepad` for a player who has none.
            #[constant]
            const GAMEPAD_NONE: i32 = NO_PAD;
            /// A `gamepad` that hears them all.
            #[constant]
            const GAMEPAD_ANY: i32 = ANY_PAD;

            /// Whether the latest press was given at the time that it really happened. If not, it was
            /// given at the start of its frame.
            #[func(gd_self)]
            fn was_timed(mut this: Gd<Self>) -> bool {
                let was_timed = |it: &mut anyhz_host::Character| it.pilot.as_ref().map(|it| it.was_timed());
                wiring::with_character(&mut this, was_timed).flatten().unwrap_or(false)
            }

            $($methods)*
        }
    };
}

pub(super) use controls_class;
