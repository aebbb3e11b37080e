//! How a move declares its settings.

/// The highest speed, acceleration, length or time that a tuning takes.
pub const MOST: f64 = anyhz::describe::Setting::USUAL_RANGE.1;

/// The core's `settings!`, with what every move has in common.
macro_rules! settings {
    ($(#[doc = $help:literal])+ pub struct $type:ident as $name:literal $fields:tt) => {
        anyhz::settings! {
            $(#[doc = $help])+
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
            #[cfg_attr(feature = "bevy_ecs", derive(bevy_ecs::component::Component))]
            #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
            #[cfg_attr(feature = "bevy_reflect", reflect(no_auto_register))]
            pub struct $type $fields

            /// Checks every setting against its range.
            pub fn validate(concat!($name, "."));
        }

        impl $type {
            /// What it is called in events and errors.
            pub const NAME: &'static str = $name;
        }
    };
}

pub(crate) use settings;
