//! A body's ready-made moves, as a resource with a slot for each.

mod each;

use anyhz_moves::{Feel, Moves};
use godot::prelude::*;

use self::each::*;
use crate::report;
use crate::resource::Holder;

macro_rules! slots {
    ($($(#$attribute:tt)* $name:ident: $class:ident,)*) => {
        /// The ready-made moves of a body. Fill the slots of those that it has.
        ///
        /// They can be edited while the game runs, and shared, since each body has its own memory.
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct AnyhzMoves {
            $($(#$attribute)* #[export] $name: Option<Gd<$class>>,)*
            base: Base<Resource>,
        }

        impl AnyhzMoves {
            pub fn settings(&self) -> Moves {
                let mut moves = Moves::default();
                $(moves.$name = self.$name.as_ref().map(|slot| slot.bind().settings);)*
                moves
            }

            pub fn show_in_pixels(&self, is_in_pixels: bool) {
                $(if let Some(slot) = &self.$name {
                    $class::show_in_pixels(slot.clone(), is_in_pixels);
                })*
            }

            fn holding(moves: Moves) -> Gd<Self> {
                Gd::from_init_fn(|base| Self { $($name: moves.$name.map($class::holding),)* base })
            }
        }
    };
}

slots! {
    /// Jumps again in the air.
    air_jump: AnyhzAirJump,
    /// Jumps at each landing while jump is held.
    hop: AnyhzHop,
    /// Keeps a jump rising while jump is held.
    held_jump: AnyhzHeldJump,
    /// A timed dash, on `set_button(&"dash", held)`.
    dash: AnyhzDash,
    /// Runs faster, on `set_button(&"sprint", held)`.
    sprint: AnyhzSprint,
    /// Slides on crouching at a run.
    slide: AnyhzSlide,
    /// Slows a fall while the walk presses into a wall.
    wall_slide: AnyhzWallSlide,
    /// Jumps off a wall.
    wall_jump: AnyhzWallJump,
    /// Runs along a wall that is met at speed. It is for 3D.
    wall_run: AnyhzWallRun,
    /// Climbs onto a ledge that the walk presses toward.
    mantle: AnyhzMantle,
    /// Climbs within an area, by walking into the wall behind it or by `set_climb`.
    ladder: AnyhzLadder,
    /// Swims in an area. Jump goes up and crouch goes down.
    swim: AnyhzSwim,
    /// Flies, from one press of `set_button(&"fly", held)` to the next.
    fly: AnyhzFly,
    /// Hooks what `set_aim` points at, on `set_button(&"grapple", held)`.
    grapple: AnyhzGrapple,
}

#[godot_api]
impl AnyhzMoves {
    /// The moves of a feel: "default", "template", "strafe" or "platformer".
    #[func]
    fn from_feel(name: StringName) -> Option<Gd<Self>> {
        feel_named("AnyhzMoves", &name).map(|feel| Self::holding(feel.moves()))
    }
}

pub fn feel_named(class: &str, name: &StringName) -> Option<Feel> {
    let found = Feel::ALL.iter().copied().find(|feel| *name == feel.name());
    let names = || Feel::ALL.iter().map(|feel| feel.name()).collect::<Vec<_>>().join(", ");
    let unknown = || format!("there is no feel \"{name}\", only {}", names());
    report(format_args!("{class}.from_feel"), found.ok_or_else(unknown))
}
