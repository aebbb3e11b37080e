/// Declares a stored enum or struct whose members are those of a live one, and both conversions.
/// A live struct may have later fields, which `..base` fills in.
macro_rules! frozen {
    (
        $(#$attribute:tt)*
        enum $name:ident = $module:ident::$live:ident {
            $($(#$mark:tt)? $variant:ident $(($field:ident: $type:ty))?),*
        }
    ) => {
        #[derive(Clone, Copy, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        $(#$attribute)*
        pub(super) enum $name { $($(#$mark)? $variant $(($type))?),* }

        impl From<$module::$live> for $name {
            fn from(live: $module::$live) -> Self {
                match live { $($module::$live::$variant $(($field))? => Self::$variant $(($field.into()))?),* }
            }
        }

        impl From<$name> for $module::$live {
            fn from(stored: $name) -> Self {
                match stored { $($name::$variant $(($field))? => Self::$variant $(($field.into()))?),* }
            }
        }
    };
    (
        $(#$attribute:tt)*
        struct $name:ident = $live:ty { $($field:ident: $type:ty,)* $(..$base:expr)? }
    ) => {
        #[derive(Clone, Copy, Serialize, Deserialize)]
        $(#$attribute)*
        pub(super) struct $name { $($field: $type),* }

        impl From<$live> for $name {
            fn from(live: $live) -> Self {
                Self { $($field: live.$field.into()),* }
            }
        }

        impl From<$name> for $live {
            fn from(stored: $name) -> Self {
                Self { $($field: stored.$field.into(),)* $(..$base)? }
            }
        }
    };
}

pub(super) use frozen;
