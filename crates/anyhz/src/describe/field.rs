//! Reading and writing a setting without knowing its type.

use super::Kind;
use crate::decay::Decay;
use crate::error::{Error, within};

/// The value of a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// An `Option` with nothing in it.
    Unset,
    /// A flag is 0 or 1, a choice is its place in the list, and a table that is there is 1.
    Number(f64),
    /// x, y and z.
    Vector([f64; 3]),
}

impl Value {
    /// NaN, which no range holds, unless it is a number.
    pub fn number(self) -> f64 {
        if let Self::Number(number) = self { number } else { f64::NAN }
    }

    /// Refuses a number, or a part of a vector, that is out of the range.
    #[inline]
    pub fn check(self, name: &'static str, (min, max): (f64, f64)) -> Result<(), Error> {
        let check = |number| within(name, number, min, max).map(drop);
        match self {
            Self::Unset => Ok(()),
            Self::Number(number) => check(number),
            Self::Vector(parts) => parts.into_iter().try_for_each(check),
        }
    }
}

/// A setting of any type.
pub trait Field {
    /// What it holds now.
    fn value(&self) -> Value;

    /// Refuses only what the type cannot hold. Ranges are for its table to check.
    fn assign(&mut self, value: Value) -> Result<(), Error>;

    /// Whether it can be unset.
    fn is_optional(&self) -> bool {
        false
    }

    /// One setting of a table. A table that is unset is first given its defaults.
    fn member(&mut self, _name: &str) -> Option<&mut dyn Field> {
        None
    }
}

/// A type that a setting can have.
pub trait Described: Field + Copy + Default {
    /// What it holds.
    const KIND: Kind;

    /// The setting at a path such as `"air.speed"`.
    fn at(&mut self, path: &str) -> Option<&mut dyn Field> {
        path.split('.').try_fold(self as &mut dyn Field, Field::member)
    }
}

macro_rules! fields {
    ($($type:ty as $kind:ident: |$held:ident| $read:expr, |$value:ident| $write:expr;)+) => {$(
        impl Described for $type {
            const KIND: Kind = Kind::$kind;
        }

        impl Field for $type {
            #[inline]
            fn value(&self) -> Value {
                let $held = *self;
                $read
            }

            fn assign(&mut self, $value: Value) -> Result<(), Error> {
                *self = $write;
                Ok(())
            }
        }
    )+};
}

fields! {
    f64 as Number: |number| Value::Number(number), |value| value.number();
    bool as Flag: |flag| Value::Number(flag.into()), |value| value.number() == 1.0;
    u32 as Count: |count| Value::Number(count.into()),
        |value| within("it", value.number(), 0.0, u32::MAX.into())? as u32;
    Decay as Rate: |decay| Value::Number(decay.rate), |value| Decay::from_rate(value.number())?;
    [f64; 3] as Vector: |parts| Value::Vector(parts),
        |value| if let Value::Vector(parts) = value { parts } else { [f64::NAN; 3] };
}

impl<T: Described> Described for Option<T> {
    const KIND: Kind = T::KIND;
}

impl<T: Described> Field for Option<T> {
    #[inline]
    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Unset, T::value)
    }

    fn assign(&mut self, value: Value) -> Result<(), Error> {
        let mut held = self.unwrap_or_default();
        *self = (value != Value::Unset).then(|| held.assign(value).map(|()| held)).transpose()?;
        Ok(())
    }

    fn is_optional(&self) -> bool {
        true
    }

    fn member(&mut self, name: &str) -> Option<&mut dyn Field> {
        self.get_or_insert_default().member(name)
    }
}
