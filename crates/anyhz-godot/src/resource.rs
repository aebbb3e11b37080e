//! Settings as a resource. Each is checked against its range as it is set. Whether they suit each
//! other is for the body to say, so that edits can come in any order.

/// Declares a class that holds some settings, with a getter and a checked setter for each property.
macro_rules! resource {
    (
        $(#$doc:tt)*
        $class:ident holds $settings:ty;
        $([$($(#$meaning:tt)* $constant:ident = $number:literal,)*])?
        $($(#$attribute:tt)* $name:ident($get:ident, $set:ident): $type:ident = $path:literal;)*
    ) => {
        $(#$doc)*
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct $class {
            $($(#$attribute)* #[var(get = $get, set = $set)] $name: PhantomVar<$type>,)*
            pub settings: $settings,
            is_in_pixels: bool,
            base: Base<Resource>,
        }

        impl $crate::resource::Holder for $class {
            type Settings = $settings;

            fn parts(&mut self) -> (&mut $settings, &mut bool) {
                (&mut self.settings, &mut self.is_in_pixels)
            }
        }

        #[godot_api]
        impl IResource for $class {
            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                if self.is_in_pixels {
                    $crate::inspector::to_pixels(property);
                }
            }
        }

        #[godot_api]
        impl $class {
            $($($(#$meaning)* #[constant] const $constant: i64 = $number;)*)?

            $(
                #[func]
                fn $get(&self) -> $type {
                    $crate::property::get(self.settings, $path)
                }

                #[func]
                fn $set(&mut self, value: $type) {
                    let checked = $crate::property::with(self.settings, $path, value)
                        .and_then(|settings| settings.validate().map(|()| settings));
                    let name = concat!(stringify!($class), ".", stringify!($name));
                    if let Some(settings) = $crate::report(name, checked) {
                        self.settings = settings;
                        $crate::resource::count_edit();
                        self.base_mut().emit_changed();
                    }
                }
            )*
        }
    };
}

use std::sync::atomic::{AtomicU64, Ordering};

use godot::obj::bounds::DeclUser;
use godot::obj::cap::GodotDefault;
use godot::obj::{Bounds, NewGd};
use godot::prelude::*;
pub(crate) use resource;

static EDITS: AtomicU64 = AtomicU64::new(0);

/// How often any resource has been edited. While that stands, no body need read its own.
pub fn edits() -> u64 {
    EDITS.load(Ordering::Acquire)
}

pub fn count_edit() {
    EDITS.fetch_add(1, Ordering::Release);
}

pub trait Holder: Bounds<Declarer = DeclUser> + GodotDefault + NewGd + Inherits<Object> {
    type Settings;

    /// The settings, and whether the inspector shows them in pixels.
    fn parts(&mut self) -> (&mut Self::Settings, &mut bool);

    fn holding(settings: Self::Settings) -> Gd<Self> {
        let mut resource = Self::new_gd();
        *resource.bind_mut().parts().0 = settings;
        resource
    }

    /// Has the inspector show lengths in the unit of the body that was last given this.
    fn show_in_pixels(mut this: Gd<Self>, is_in_pixels: bool) {
        let was_in_pixels = std::mem::replace(this.bind_mut().parts().1, is_in_pixels);
        if was_in_pixels != is_in_pixels {
            this.upcast_mut::<Object>().notify_property_list_changed();
        }
    }
}
