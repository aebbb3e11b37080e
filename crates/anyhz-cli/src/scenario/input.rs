//! The `[[input]]` entries.

use std::time::Duration;

use anyhow::Result;
use anyhz::{Input, Key, Motion, Mover, Name, OpenAir, Tether, Tuning};

use super::field::Field;

/// Those of one entry apply in this order.
const KEYS: [&str; 13] = [
    "walk",
    "climb",
    "aim",
    "crouch",
    "jump",
    "dash",
    "impulse",
    "up",
    "motion",
    "walk_to",
    "drop_through",
    "tether",
    "button",
];

/// In order of time, and none after `duration`.
pub fn read(entries: &[Field], duration: Duration) -> Result<Vec<(Duration, Input)>> {
    let (mut inputs, mut buttons) = (Vec::new(), Vec::new());
    let (mut late, mut untimed) = (Vec::new(), Vec::new());
    for entry in entries {
        entry.allow(&[&["at"], &KEYS[..]].concat())?;
        let at = entry.read("at", |at| at.up_to(f64::MAX))?.unwrap_or_default();
        untimed.extend(entry.get("at").is_none().then(|| entry.clone()));
        let time = Duration::try_from_secs_f64(at).ok().filter(|&time| time <= duration);
        for (key, field) in KEYS.into_iter().filter_map(|key| Some((key, entry.get(key)?))) {
            for input in read_key(key, &field)? {
                field.check(input.validate())?;
                inputs.extend(time.map(|time| (time, input)));
                if let (Some(time), Input::Button(name, held)) = (time, input) {
                    buttons.push((time, name, held, field.clone()));
                }
            }
        }
        late.extend(entry.get("at").filter(|_| time.is_none()));
    }
    check_room(buttons)?;
    let end = crate::pace::seconds(duration);
    warn(&late, &format!("this input is after the duration of {end} s, so it is ignored"));
    warn(&untimed, "this input has no `at`, so it comes at 0");
    inputs.sort_by_key(|&(time, _)| time);
    Ok(inputs)
}

fn read_key(key: &str, field: &Field) -> Result<Vec<Input>> {
    Ok(vec![match key {
        "walk" => Input::Walk(field.xz()?),
        "climb" => Input::Climb(field.number()?),
        "aim" => Input::Aim(field.xyz()?),
        "crouch" => Input::Crouch(field.flag()?),
        "jump" => Input::Jump(field.flag()?),
        "dash" => Input::Dash(field.xz()?),
        "impulse" => Input::Impulse(field.xyz()?),
        "up" => Input::Up(field.xyz()?),
        "motion" => return read_motion(field),
        "walk_to" => Input::WalkTo(field.xyz()?),
        "drop_through" if field.flag()? => Input::DropThrough,
        "drop_through" => return Ok(Vec::new()),
        "tether" => Input::Tether(field.table_or_false()?.map(read_tether).transpose()?),
        _ => return field.members()?.iter().map(read_button).collect(),
    }])
}

fn read_tether(table: &Field) -> Result<Tether> {
    table.allow(&["anchor", "length", "steering", "velocity"])?;
    let mut tether =
        Tether::new(table.require("anchor")?.xyz()?, table.require("length")?.number()?);
    tether.steering = table.read("steering", Field::number)?.unwrap_or_default();
    tether.velocity = table.read("velocity", Field::xyz)?.unwrap_or_default();
    Ok(tether)
}

/// A list of keys, a table that has one, or `false` to cut a motion short.
fn read_motion(field: &Field) -> Result<Vec<Input>> {
    if field.flag().is_ok() && field.table_or_false()?.is_none() {
        return Ok(vec![Input::StopMotion]);
    }
    let list = if field.is_table() {
        field.allow(&["keys", "speed", "loops", "keeps_velocity", "follows_facing", "target"])?;
        field.require("keys")?
    } else {
        field.clone()
    };
    let key = |item: &Field| {
        item.numbers("[time, x, y, z]").map(|[time, x, y, z]| Key::new(time, [x, y, z]))
    };
    let keys: Vec<_> = list.items()?.iter().map(key).collect::<Result<_>>()?;
    let mut motion = list.check(Motion::new(&keys))?;
    let (play, flag) =
        (&mut motion.play, |key| field.read(key, Field::flag).map(|it| it == Some(true)));
    (play.loops, play.keeps_velocity) = (flag("loops")?, flag("keeps_velocity")?);
    play.follows_facing = flag("follows_facing")?;
    play.speed = field.read("speed", Field::number)?.unwrap_or(1.0);
    let warp = field.read("target", Field::xyz)?.map(Input::Warp);
    if warp.is_some() && play.loops {
        return Err(field.error("a motion that loops has no end to put at a target"));
    }
    Ok(motion.inputs().chain(warp).collect())
}

fn read_button((name, held): &(&str, Field)) -> Result<Input> {
    Ok(Input::Button(held.check(Name::new(name))?, held.flag()?))
}

/// Finds a press that a mover would have no room for, before any frame has been printed.
fn check_room(mut buttons: Vec<(Duration, Name, bool, Field)>) -> Result<()> {
    buttons.sort_by_key(|&(time, ..)| time);
    let mut mover = Mover::new(Tuning::default(), [0.0; 3], &OpenAir)?;
    buttons.iter().try_for_each(|(_, name, held, field)| {
        let input = [(Duration::ZERO, Input::Button(*name, *held))];
        field.check(mover.replay(&input, Duration::ZERO, &OpenAir).map(drop))
    })
}

/// One warning for all the fields that share a cause.
fn warn(fields: &[Field], cause: &str) {
    match fields {
        [] => {}
        [only] => crate::tell("warning", only.error(cause)),
        [first, rest @ ..] => {
            crate::tell("warning", first.error(format_args!("{cause} (and {} more)", rest.len())))
        }
    }
}
