//! `feel`, and the `[tuning]` and `[moves]` tables, whose keys come from the settings' description.

use anyhow::Result;
use anyhz::describe::{self, Described, Kind, Setting, Value};
use anyhz::{Decay, Tuning};
use anyhz_moves::{Feel, Moves};
use heck::ToSnakeCase;

use super::field::Field;

/// The feel, as the file's own tables change it.
pub fn read(root: &Field) -> Result<(Tuning, Moves)> {
    let feels: Vec<_> = Feel::ALL.iter().map(|&feel| (feel.name(), feel)).collect();
    let feel = root.read("feel", |feel| feel.choice(&feels))?.unwrap_or_default();
    let (mut tuning, mut moves) = (feel.tuning(), feel.moves());
    root.read("tuning", |table| {
        read_table(table, Tuning::KIND, &mut tuning)?;
        tuning.validate().map_err(|error| {
            let named = error.name().split('.').try_fold(table.clone(), |it, key| it.get(key));
            // A default is at fault only when it is the height, and the radius has outgrown it.
            named.or_else(|| table.get("radius")).unwrap_or_else(|| table.clone()).error(error)
        })
    })?;
    root.read("moves", |table| {
        each_given(table, Moves::KIND, &mut moves, |given, setting, slot| {
            let table = given.table_or_false()?;
            slot.assign(table.map_or(Value::Unset, |_| Value::Number(1.0)))?;
            table.map_or(Ok(()), |table| read_table(table, setting.kind, slot))
        })
    })?;
    let checked = moves.validate(tuning.mode);
    checked.map_err(|error| root.nearest(&format!("moves.{}", error.name())).error(error))?;
    Ok((tuning, moves))
}

fn each_given(
    table: &Field,
    kind: Kind,
    held: &mut dyn describe::Field,
    read: impl Fn(&Field, &Setting, &mut dyn describe::Field) -> Result<()>,
) -> Result<()> {
    table.allow(&kind.members().iter().map(|setting| setting.name).collect::<Vec<_>>())?;
    kind.members().iter().try_for_each(|setting| {
        let pair = table.get(setting.name).zip(held.member(setting.name));
        pair.map_or(Ok(()), |(given, member)| read(&given, setting, member))
    })
}

fn read_table(table: &Field, kind: Kind, held: &mut dyn describe::Field) -> Result<()> {
    each_given(table, kind, held, read_setting)?;
    // A setting of another law would do nothing, which is a mistake worth hearing of.
    let law = held.member("law").map(|law| law.value());
    for Setting { name, laws, .. } in kind.members().iter().filter(|it| !it.laws.is_empty()) {
        let is_read = laws.iter().any(|own| Some(describe::Field::value(own)) == law);
        if let Some(unread) = table.get(name).filter(|_| !is_read) {
            crate::tell("warning", unread.error("this table's `law` does not read it"));
        }
    }
    Ok(())
}

fn read_setting(given: &Field, setting: &Setting, held: &mut dyn describe::Field) -> Result<()> {
    let value = match setting.kind {
        Kind::Flag => Value::Number(given.flag()?.into()),
        Kind::Count => Value::Number(given.whole()?.into()),
        Kind::Number => Value::Number(given.number()?),
        Kind::Rate => Value::Number(rate(given)?.rate()),
        Kind::Vector => Value::Vector(given.xyz()?.into()),
        Kind::Choice { options, .. } => {
            let names: Vec<_> = options.iter().map(|option| option.to_snake_case()).collect();
            let places: Vec<_> = names.iter().map(String::as_str).zip(0_u8..).collect();
            Value::Number(given.choice(&places)?.into())
        }
        Kind::Table { .. } => return read_table(given, setting.kind, held),
    };
    given.check(held.assign(value))
}

fn rate(field: &Field) -> Result<Decay> {
    if !field.is_table() {
        return field.check(Decay::from_rate(field.number()?));
    }
    field.allow(&["half_life", "per_second", "per_frame", "hz"])?;
    let (form, value) = field.one_of(&["half_life", "per_second", "per_frame"])?;
    let decay = match (form, field.get("hz")) {
        ("per_frame", _) => Decay::from_per_frame(value.number()?, field.require("hz")?.number()?),
        (_, Some(hz)) => return Err(hz.error("it goes only with per_frame")),
        ("half_life", _) => Decay::from_half_life(value.number()?),
        _ => Decay::from_per_second(value.number()?),
    };
    match decay {
        Ok(Decay::INSTANT) => {
            Err(value.error("this makes the rate infinite, and the limit is 10000"))
        }
        Ok(decay) => Ok(decay),
        Err(error) => Err(field.get(error.name()).unwrap_or(value).error(error)),
    }
}
