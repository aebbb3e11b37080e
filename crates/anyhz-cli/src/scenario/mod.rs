//! The scenario file: a start, a tuning, a level and timed inputs.

mod field;
mod solid;
mod tuning;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use anyhz::glam::DVec3;
use anyhz::{Floor, Input, Mover, Tuning};
use anyhz_parry::Level;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use self::field::{Field, Source};
pub use self::solid::{Piece, Shape};

const MAX_MIB: u64 = 32;

/// A day.
const MAX_SECONDS: f64 = 86_400.0;

pub struct Scenario {
    pub duration: Duration,
    pub tuning: Tuning,
    /// At the start, as the file gives it.
    pub velocity: DVec3,
    /// In order of time, and none after `duration`.
    pub inputs: Vec<(Duration, Input)>,
    pub floor: Option<f64>,
    pub pieces: Vec<Piece>,
    pub world: (Option<Floor>, Level),
    /// The mover at time zero, before any input.
    pub mover: Mover,
}

impl Scenario {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&crate::file::text(path, MAX_MIB)?, path)
    }

    /// `path` names the text in errors, and mesh files are found from it.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let source = Source { name: &path.display().to_string(), text };
        let table = DeTable::parse(text).map_err(|error| syntax_error(source, &error))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Self::read(&Field::root(source, &root), path.parent().unwrap_or(path))
    }

    fn read(root: &Field, folder: &Path) -> Result<Self> {
        root.allow(&["duration", "floor", "start", "tuning", "input", "solid"])?;
        let duration = Duration::from_secs_f64(root.require("duration")?.up_to(MAX_SECONDS)?);
        let tuning = root.read("tuning", tuning::read)?.unwrap_or_default();
        let inputs =
            read_inputs(&root.read("input", Field::entries)?.unwrap_or_default(), duration)?;

        let entries = root.read("solid", Field::entries)?.unwrap_or_default();
        let pieces: Vec<_> =
            entries.iter().map(|entry| Piece::read(entry, folder)).collect::<Result<_>>()?;
        let level = Level::new(pieces.iter().map(Piece::solid))
            .map_err(|error| solid::blame(&entries[error.solid], &error.cause))?;
        let floor = root.read("floor", Field::number)?;
        let world = (root.read("floor", |floor| floor.check(Floor::at(floor.number()?)))?, level);

        let start = root.read("start", |start| {
            start.allow(&["position", "velocity"]).map(|()| start.clone())
        })?;
        let field = |key| start.as_ref().and_then(|start| start.get(key));
        let vector = |key| field(key).map_or(Ok(DVec3::ZERO), |field| field.xyz());
        let (position, velocity) = (vector("position")?, vector("velocity")?);
        let mover = Mover::new(tuning, position, &world)
            .and_then(|mut mover| mover.teleport(position, velocity, &world).map(|()| mover))
            .map_err(|error| field(error.name()).unwrap_or_else(|| root.clone()).error(error))?;
        Ok(Self { duration, tuning, velocity, inputs, floor, pieces, world, mover })
    }
}

/// Takes from the front of `inputs` those that are due by `time`.
pub fn take_due<'a>(
    inputs: &mut &'a [(Duration, Input)],
    time: Duration,
) -> &'a [(Duration, Input)] {
    let (due, later) = inputs.split_at(inputs.partition_point(|&(at, _)| at <= time));
    *inputs = later;
    due
}

fn read_inputs(entries: &[Field], duration: Duration) -> Result<Vec<(Duration, Input)>> {
    type Reader = fn(&Field) -> Result<Input>;
    let readers: [(&str, Reader); 5] = [
        ("walk", |field| field.xz().map(Input::Walk)),
        ("crouch", |field| field.flag().map(Input::Crouch)),
        ("jump", |field| field.flag().map(Input::Jump)),
        ("dash", |field| field.xz().map(Input::Dash)),
        ("impulse", |field| field.xyz().map(Input::Impulse)),
    ];
    let keys: Vec<_> =
        ["at", "drop_through"].into_iter().chain(readers.map(|(key, _)| key)).collect();
    let (mut inputs, mut late, mut untimed) = (Vec::new(), Vec::new(), Vec::new());
    for entry in entries {
        entry.allow(&keys)?;
        let at = entry.read("at", |at| at.up_to(f64::MAX))?.unwrap_or_default();
        untimed.extend(entry.get("at").is_none().then(|| entry.clone()));
        let time = Duration::try_from_secs_f64(at).ok().filter(|&time| time <= duration);
        for (key, read) in readers {
            let Some(field) = entry.get(key) else { continue };
            let input = read(&field)?;
            field.check(input.validate())?;
            inputs.extend(time.map(|time| (time, input)));
        }
        let drops = entry.read("drop_through", Field::flag)?.unwrap_or_default();
        inputs.extend(time.filter(|_| drops).map(|time| (time, Input::DropThrough)));
        late.extend(entry.get("at").filter(|_| time.is_none()));
    }
    let end = crate::pace::seconds(duration);
    warn(&late, &format!("this input is after the duration of {end} s, so it is ignored"));
    warn(&untimed, "this input has no `at`, so it comes at 0");
    inputs.sort_by_key(|&(time, _)| time);
    Ok(inputs)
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

/// A syntax error has no key yet, so it shows the start of the line instead.
fn syntax_error(source: Source, error: &toml::de::Error) -> anyhow::Error {
    let offset = error.span().map_or(0, |span| span.start);
    let start =
        source.text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line: String = source.text[start..].chars().take_while(|&c| c != '\n').take(60).collect();
    anyhow!("{}: `{}`: {}", source.place(offset), line.trim(), error.message())
}
