//! The library's settings, as Godot's properties.

use anyhz::Error;
use anyhz::describe::{Described, Value};
use godot::prelude::*;

use crate::convert::{narrow, wide};

/// The number that stands for `None`.
const UNSET: f64 = -1.0;

/// A type that a property can have.
pub trait Property {
    fn show(value: Value) -> Self;
    fn take(self) -> Value;
}

macro_rules! properties {
    ($($type:ty: $show:expr, $take:expr;)+) => {$(
        impl Property for $type {
            fn show(value: Value) -> Self {
                ($show as fn(Value) -> Self)(value)
            }

            fn take(self) -> Value {
                ($take as fn(Self) -> Value)(self)
            }
        }
    )+};
}

properties! {
    f64: |it| if it == Value::Unset { UNSET } else { it.number() }, Value::Number;
    i64: |it| it.number() as i64, |it| Value::Number(it as f64);
    bool: |it| it.number() == 1.0, |it| Value::Number(it.into());
    Vector3: |it| if let Value::Vector(parts) = it { narrow(parts.into()) } else { Vector3::ZERO },
        |it| Value::Vector(wide(it).into());
}

pub fn get<P: Property>(mut settings: impl Described, path: &str) -> P {
    P::show(settings.at(path).map_or(Value::Unset, |field| field.value()))
}

/// The same settings but for one, which is yet to be checked against its range.
pub fn with<S: Described>(mut settings: S, path: &str, shown: impl Property) -> Result<S, Error> {
    if let Some(field) = settings.at(path) {
        let value = shown.take();
        // A slider passes through the values between.
        let is_unset = (UNSET..0.0).contains(&value.number()) && field.is_optional();
        field.assign(if is_unset { Value::Unset } else { value })?;
    }
    Ok(settings)
}
