//! The macros that declare settings.

/// Declares a struct of settings, with its `Default`, its description and its checks.
///
/// A field has a doc comment, a type and a default, and then any of these, in this order:
///
/// | Clause | Gives |
/// |---|---|
/// | `in "m/s"` | The unit |
/// | `from 0 to 1` | The range, if it is not from 0 to 10,000 |
/// | `slider 30` | The end of a slider, if it is not the usual one for the unit |
/// | `follows "gravity"` | What stands in for an `Option` that is unset |
/// | `laws [Approach]` | The laws that read it, if not all do |
/// | `group "Jump"` | The heading that it is listed under |
///
/// Each `fn` after the struct checks every range, and puts its text before the name in an error.
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    (
        $(#[doc = $help:literal])+
        $(#[cfg_attr $condition:tt])*
        pub struct $table:ident $fields:tt
        $($(#[$check_help:meta])* $visibility:vis fn $check:ident($prefix:expr);)*
    ) => {
        $crate::settings!(@struct [$($help)+] [$(#[cfg_attr $condition])*] $table $fields);
        impl $table {
            $($crate::settings!(@check [$(#[$check_help])* $visibility fn $check] $prefix, $fields);)*
        }
    };

    (@struct [$($table_help:literal)+] [$($attributes:tt)*] $table:ident {$(
        $(#[doc = $help:literal])+
        $(#[cfg_attr $condition:tt])*
        $field:ident: $type:ty = $default:expr
        $(, in $unit:literal)? $(, from $min:literal to $max:literal)? $(, slider $slider:literal)?
        $(, follows $follows:literal)? $(, laws [$($law:ident),+])? $(, group $group:literal)?;
    )+}) => {
        $(#[doc = $table_help])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        $($attributes)*
        #[non_exhaustive]
        pub struct $table {$(
            $(#[doc = $help])+
            #[doc = ""]
            $(#[doc = concat!(" In ", $unit, ".")])?
            $(#[doc = concat!(" From ", $min, " to ", $max, ".")])?
            $(#[doc = concat!(" `None` means the same as `", $follows, "`.")])?
            $(#[cfg_attr $condition])*
            pub $field: $type,
        )+}

        impl Default for $table {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        $crate::settings!(@describe $table, concat!($($table_help, "\n"),+), $($field: {
            #[allow(unused_mut)]
            let mut it = $crate::describe::Setting::new::<$type>(
                stringify!($field),
                concat!($($help, "\n"),+),
            );
            $(it.unit = $unit;)?
            $(it.range = ($min as f64, $max as f64);)?
            $(it.slider = Some($slider as f64);)?
            $(it.follows = $follows;)?
            $(it.laws = &[$($crate::Law::$law),+];)?
            $(it.group = $group;)?
            it
        }),+);
    };

    (@describe $table:ident, $help:expr, $($field:ident: $setting:expr),+) => {
        impl $crate::describe::Described for $table {
            const KIND: $crate::describe::Kind = $crate::describe::Kind::Table {
                name: stringify!($table),
                help: $help,
                members: &[$($setting),+],
            };
        }

        impl $crate::describe::Field for $table {
            fn value(&self) -> $crate::describe::Value {
                $crate::describe::Value::Number(1.0)
            }

            fn assign(&mut self, _: $crate::describe::Value) -> Result<(), $crate::Error> {
                Ok(())
            }

            fn member(&mut self, name: &str) -> Option<&mut dyn $crate::describe::Field> {
                match name {
                    $(stringify!($field) => Some(&mut self.$field),)+
                    _ => None,
                }
            }
        }
    };

    // It does not read the description, so that a game's build leaves the help out.
    (@check [$($signature:tt)+] $prefix:expr, {$(
        $(#$attribute:tt)+
        $field:ident: $type:ty = $default:expr
        $(, in $unit:literal)? $(, from $min:literal to $max:literal)? $(, slider $slider:literal)?
        $(, follows $follows:literal)? $(, laws $laws:tt)? $(, group $group:literal)?;
    )+}) => {
        $($signature)+(&self) -> Result<(), $crate::Error> {
            $(
                let [range, ..] =
                    [$(($min as f64, $max as f64),)? $crate::describe::Setting::USUAL_RANGE];
                let name = concat!($prefix, stringify!($field));
                $crate::describe::Field::value(&self.$field).check(name, range)?;
            )+
            Ok(())
        }
    };
}

/// Declares enums that settings can hold. The first variant of each is its default.
macro_rules! choices {
    ($(
        $(#[$help:meta])+
        pub enum $choice:ident {
            $(#[$first_help:meta])+ $first:ident,
            $($(#[$option_help:meta])+ $option:ident,)+
        }
    )+) => {$(
        $(#[$help])+
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
        #[cfg_attr(feature = "bevy_reflect", reflect(no_auto_register))]
        #[non_exhaustive]
        pub enum $choice {
            $(#[$first_help])+
            #[default]
            $first,
            $($(#[$option_help])+ $option,)+
        }

        impl $crate::describe::Described for $choice {
            const KIND: $crate::describe::Kind = $crate::describe::Kind::Choice {
                name: stringify!($choice),
                options: &[stringify!($first), $(stringify!($option)),+],
            };
        }

        impl $crate::describe::Field for $choice {
            fn value(&self) -> $crate::describe::Value {
                $crate::describe::Value::Number((*self as u8).into())
            }

            fn assign(&mut self, value: $crate::describe::Value) -> Result<(), $crate::Error> {
                let options = [Self::$first, $(Self::$option),+];
                let last = (options.len() - 1) as f64;
                *self = options[$crate::error::within("it", value.number(), 0.0, last)? as usize];
                Ok(())
            }
        }
    )+};
}

pub(crate) use choices;
