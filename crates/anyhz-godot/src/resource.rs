//! Settings as a resource. Every property is checked as it is set, so the whole is always valid.

/// Declares a class that holds some settings, with a getter and a checked setter for each property.
macro_rules! resource {
    (
        $(#$doc:tt)*
        $class:ident holds $held:ident: $settings:ty;
        $(methods { $($methods:tt)* })?
        properties {$(
            $(#$attribute:tt)* $name:ident($get:ident, $set:ident): $type:ident = $($field:ident).+;
        )*}
    ) => {
        $(#$doc)*
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct $class {
            $($(#$attribute)* #[var(get = $get, set = $set)] $name: PhantomVar<$type>,)*
            pub $held: $settings,
            is_in_pixels: bool,
            base: Base<Resource>,
        }

        impl $crate::resource::Holder for $class {
            type Settings = $settings;

            fn parts(&mut self) -> (&mut $settings, &mut bool) {
                (&mut self.$held, &mut self.is_in_pixels)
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
            $($($methods)*)?
            $(
                #[func]
                fn $get(&self) -> $type {
                    $crate::property::Property::show(self.$held.$($field).+)
                }

                #[func]
                fn $set(&mut self, value: $type) {
                    let mut settings = self.$held;
                    let checked = $crate::property::Property::take(value)
                        .map(|value| settings.$($field).+ = value)
                        .and_then(|()| settings.validate());
                    let name = concat!(stringify!($class), ".", stringify!($name));
                    if $crate::report(name, checked).is_some() {
                        self.$held = settings;
                        self.base_mut().emit_changed();
                    }
                }
            )*
        }
    };
}

use godot::obj::bounds::DeclUser;
use godot::obj::cap::GodotDefault;
use godot::obj::{Bounds, NewGd};
use godot::prelude::*;
pub(crate) use resource;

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
