//! How a move declares its settings, each with its default and its range in one place.

/// The highest speed, acceleration, length or time that a tuning takes.
pub const MOST: f64 = 10_000.0;

/// The least of a speed or length that is divided by.
pub const LEAST: f64 = 0.01;

macro_rules! settings {
    (
        $(#[$doc:meta])*
        pub struct $type:ident as $name:literal {$(
            $(#[$field_doc:meta])*
            $field:ident: $field_type:ty = $default:expr $(, from $min:expr, to $max:expr)?;
        )+}
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
        #[cfg_attr(feature = "bevy_ecs", derive(bevy_ecs::component::Component))]
        #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
        #[cfg_attr(feature = "bevy_reflect", reflect(no_auto_register))]
        #[non_exhaustive]
        pub struct $type {$(
            $(#[$field_doc])*
            pub $field: $field_type,
        )+}

        impl Default for $type {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $type {
            /// What it is called in events and errors.
            pub const NAME: &'static str = $name;

            /// Checks every setting against its range.
            pub fn validate(&self) -> Result<(), anyhz::Error> {
                $($(
                    let name = concat!($name, ".", stringify!($field));
                    anyhz::Error::check_range(name, self.$field.into(), $min, $max)?;
                )?)+
                Ok(())
            }
        }
    };
}

pub(crate) use settings;
