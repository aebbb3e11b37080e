//! A body's ready-made moves, as a resource with a slot for each.

macro_rules! slots {
    ($($(#$attribute:tt)* $name:ident($set:ident): $class:ident,)*) => {
        /// The ready-made moves of a body. Fill the slots of those that it has.
        ///
        /// They can be edited while the game runs, and shared, since each body has its own memory.
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct AnyhzMoves {
            $($(#$attribute)* #[export] #[var(set = $set)] $name: Option<Gd<$class>>,)*
            base: Base<Resource>,
        }

        impl AnyhzMoves {
            pub fn settings(&self) -> anyhz_moves::Moves {
                let mut moves = anyhz_moves::Moves::default();
                $(moves.$name = self.$name.as_ref().map(|slot| slot.bind().settings);)*
                moves
            }

            pub fn show_in_pixels(&self, is_in_pixels: bool) {
                $(if let Some(slot) = &self.$name {
                    $crate::resource::Holder::show_in_pixels(slot.clone(), is_in_pixels);
                })*
            }

            pub fn holding(moves: anyhz_moves::Moves) -> Gd<Self> {
                Gd::from_init_fn(|base| Self { $($name: moves.$name.map($crate::resource::Holder::holding),)* base })
            }
        }

        #[godot_api]
        impl AnyhzMoves {
            $(
                #[func]
                fn $set(&mut self, value: Option<Gd<$class>>) {
                    self.$name = value;
                    $crate::resource::count_edit();
                }
            )*
        }
    };
}

pub(crate) use slots;
