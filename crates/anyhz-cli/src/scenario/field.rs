//! A TOML value that knows where it stands, so that every error has a file, line and key.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow};
use anyhz::glam::{DVec2, DVec3};
use toml::Spanned;
use toml::de::DeValue;

/// How alike two words must be, from 0 to 1, for one to be suggested for the other.
const NEAR_WORD: f64 = 0.7;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    /// `file:line` for a byte of the text.
    fn place(&self, offset: usize) -> String {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        format!("{}:{line}", self.name)
    }
}

#[derive(Clone)]
pub struct Field<'a> {
    source: Source<'a>,
    /// Dotted from the top of the file.
    key: String,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Field<'a> {
    pub fn root(source: Source<'a>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { source, key: String::new(), value }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        let place = self.source.place(self.value.span().start);
        if self.key.is_empty() {
            anyhow!("{place}: {cause}")
        } else {
            anyhow!("{place}: {}: {cause}", self.key)
        }
    }

    /// Passes on a result of the library, with this field's place on its error.
    pub fn check<T>(&self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|cause| self.error(cause))
    }

    /// Checks that this is a table with no keys but these.
    pub fn allow(&self, known: &[&str]) -> Result<()> {
        match self.members()?.iter().find(|(key, _)| !known.contains(key)) {
            Some((key, field)) => {
                Err(field.error(format_args!("unknown key; {}", suggestion(key, known))))
            }
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.child(key, self.value.get_ref().get(key)?))
    }

    pub fn require(&self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| self.error(format_args!("`{key}` is missing")))
    }

    /// Reads a key that may be left out.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// The one key out of `choices` that this table has.
    pub fn one_of<'k>(&self, choices: &[&'k str]) -> Result<(&'k str, Self)> {
        let mut present = choices.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (present.next(), present.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(self.error(format_args!("it needs exactly one of {}", choices.join(", ")))),
        }
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    /// `false` turns off what a table would set.
    pub fn table_or_false(&self) -> Result<Option<&Self>> {
        match self.value.get_ref() {
            DeValue::Table(_) => Ok(Some(self)),
            DeValue::Boolean(false) => Ok(None),
            DeValue::Boolean(true) => Err(self.error("to turn it on, give a table, such as {}")),
            _ => Err(self.expected("a table or false")),
        }
    }

    /// The keys and values of a table, in the order of the file.
    pub fn members(&self) -> Result<Vec<(&'a str, Self)>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let named = table.iter().map(|(key, value)| (key.get_ref().as_ref(), value));
        Ok(named.map(|(key, value)| (key, self.child(key, value))).collect())
    }

    /// The field at a dotted key, or else the last one on the way to it.
    pub fn nearest(&self, key: &str) -> Self {
        let found = key.split('.').try_fold(self.clone(), |table, key| table.get(key).ok_or(table));
        found.unwrap_or_else(|table| table)
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.expected("an array"))?;
        Ok(array.iter().map(|value| Self { value, ..self.clone() }).collect())
    }

    /// The entries of an array of tables.
    pub fn entries(&self) -> Result<Vec<Self>> {
        if self.is_table() {
            return Err(
                self.error(format_args!("write it as [[{}]], with double brackets", self.key))
            );
        }
        self.items()
    }

    pub fn number(&self) -> Result<f64> {
        let (number, text) = match self.value.get_ref() {
            DeValue::Float(float) => (float.as_str().parse().ok(), float.as_str()),
            DeValue::Integer(integer) => {
                let whole = i128::from_str_radix(integer.as_str(), integer.radix());
                (whole.ok().map(|whole| whole as f64), integer.as_str())
            }
            _ => return Err(self.expected("a number")),
        };
        let finite = number.filter(|number: &f64| number.is_finite());
        finite.ok_or_else(|| self.error(format_args!("it must be a finite number, but is {text}")))
    }

    /// A number from zero to `max`.
    pub fn up_to(&self, max: f64) -> Result<f64> {
        match self.number()? {
            number @ ..0.0 => {
                Err(self.error(format_args!("it must not be negative, but is {number:?}")))
            }
            number if number > max => {
                Err(self.error(format_args!("{number:?} is over the limit of {max}")))
            }
            number => Ok(number.abs()),
        }
    }

    pub fn whole(&self) -> Result<u32> {
        match self.up_to(u32::MAX.into())? {
            number if number.fract() == 0.0 => Ok(number as u32),
            number => Err(self.error(format_args!("it must be a whole number, but is {number}"))),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("a string"))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let (text, names) =
            (self.text()?, choices.iter().map(|&(name, _)| name).collect::<Vec<_>>());
        let chosen = choices.iter().find(|&&(name, _)| name == text).map(|&(_, value)| value);
        chosen.ok_or_else(|| {
            self.error(format_args!("unknown value \"{text}\"; {}", suggestion(text, &names)))
        })
    }

    pub fn xz(&self) -> Result<DVec2> {
        self.numbers("[x, z]").map(DVec2::from_array)
    }

    pub fn xyz(&self) -> Result<DVec3> {
        self.numbers("[x, y, z]").map(DVec3::from_array)
    }

    pub fn numbers<const N: usize>(&self, form: &str) -> Result<[f64; N]> {
        let items = self.items().map_err(|_| self.expected(form))?;
        let numbers: Vec<f64> = items.iter().map(Self::number).collect::<Result<_>>()?;
        let wrong_length = |_| {
            self.error(format_args!(
                "expected {N} numbers, {form}, but its length is {}",
                items.len()
            ))
        };
        numbers.try_into().map_err(wrong_length)
    }

    fn child(&self, key: &str, value: &'a Spanned<DeValue<'a>>) -> Self {
        let key = if self.key.is_empty() { key.to_owned() } else { format!("{}.{key}", self.key) };
        Self { source: self.source, key, value }
    }

    fn expected(&self, what: &str) -> Error {
        self.error(format_args!("expected {what}, but found {}", self.value.get_ref().type_str()))
    }
}

fn suggestion(word: &str, known: &[&str]) -> String {
    let likeness = |candidate: &str| strsim::jaro_winkler(&word.to_lowercase(), candidate);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(near) if likeness(near) >= NEAR_WORD => format!("did you mean `{near}`?"),
        _ => format!("expected one of {}", known.join(", ")),
    }
}
