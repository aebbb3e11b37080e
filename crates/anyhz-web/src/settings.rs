//! Settings, to and from JavaScript's objects.
//!
//! A struct is read as a sequence, by looking up each field in turn. That leaves serde's code for
//! maps out of the download, and JavaScript has already refused any unknown key.

use js_sys::{Array, Reflect};
use serde::de::value::{Error, SeqDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, SeqAccess,
    Visitor,
};
use wasm_bindgen::prelude::*;

use crate::port::{Fault, fault};

pub fn to_object(settings: &impl serde::Serialize) -> Result<JsValue, Fault> {
    settings.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(fault)
}

pub fn from_object<T: DeserializeOwned>(settings: JsValue) -> Result<T, Fault> {
    T::deserialize(Setting(settings)).map_err(fault)
}

type Names = &'static [&'static str];

struct Setting(JsValue);

impl<'de> Deserializer<'de> for Setting {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match (self.0.as_f64(), self.0.as_bool(), self.0.as_string()) {
            (Some(number), ..) => visitor.visit_f64(number),
            (_, Some(flag), _) => visitor.visit_bool(flag),
            (.., Some(text)) => visitor.visit_str(&text),
            _ => Err(Error::custom("it cannot be null")),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let whole = self.0.as_f64().filter(|&number| number == number as u64 as f64);
        let whole = whole.ok_or_else(|| Error::custom("it must be a whole number from 0"))?;
        visitor.visit_u64(whole as u64)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.0.as_string().unwrap_or_default().as_str().into_deserializer())
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_seq(Fields { table: self.0, names })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        match self.0.dyn_ref::<Array>() {
            Some(list) => SeqDeserializer::new(list.iter().map(Setting)).deserialize_any(visitor),
            None => self.deserialize_struct("", &["x", "y", "z"], visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq map identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Setting {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Fields {
    table: JsValue,
    names: Names,
}

impl Fields {
    /// `None` for a field that is left out, which takes its default.
    fn take(&mut self) -> Option<(&'static str, JsValue)> {
        let name = *self.names.split_off_first()?;
        let value = Reflect::get(&self.table, &name.into()).ok()?;
        (!value.is_undefined()).then_some((name, value))
    }
}

impl<'de> SeqAccess<'de> for Fields {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some((name, value)) = self.take() else { return Ok(None) };
        let joint = if value.is_object() { "." } else { ": " };
        let named = |error| Error::custom(format_args!("{name}{joint}{error}"));
        seed.deserialize(Setting(value)).map(Some).map_err(named)
    }
}
