//! The scenario file: a start, a tuning, moves, a level and timed inputs.

mod field;
mod input;
mod settings;
mod solid;
mod zone;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use anyhz::glam::DVec3;
use anyhz::{Event, EventKind, Floor, Input, Mover, OpenAir, Tuning, World};
use anyhz_host::{Character, Frame, Stage};
use anyhz_moves::Moves;
use anyhz_parry::Level;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use self::field::{Field, Source};
pub use self::solid::{Piece, Shape};
pub use self::zone::Pads;
use self::zone::Zone;
use crate::file;

const MAX_MIB: u64 = 32;

/// A day.
const MAX_SECONDS: f64 = 86_400.0;

pub struct Scenario {
    pub duration: Duration,
    pub tuning: Tuning,
    pub moves: Moves,
    /// At the start, as the file gives it.
    pub velocity: DVec3,
    /// In order of time, and none after `duration`.
    pub inputs: Vec<(Duration, Input)>,
    pub floor: Option<f64>,
    pub pieces: Vec<Piece>,
    pub zones: Vec<Zone>,
    /// Solids and zones have a level each, so that both are numbered from zero.
    pub world: (Option<Floor>, (Level, Level)),
    /// The mover at time zero, before any input.
    pub mover: Mover,
}

impl Scenario {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&file::text(path, MAX_MIB)?, path)
    }

    /// `path` names the text in errors, and mesh files are found from it.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let source = Source { name: &path.display().to_string(), text };
        let table = DeTable::parse(text).map_err(|error| file::toml_error(path, text, &error))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Self::read(&Field::root(source, &root), path.parent().unwrap_or(path))
    }

    /// The mover at time zero, with its moves.
    pub fn player(&self) -> Character {
        Character::new(self.mover, Some(self.moves).filter(|moves| *moves != Moves::default()))
    }

    /// Moves a player on to `until`, and reports each event.
    pub fn play(
        &self,
        player: &mut Character,
        inputs: &[(Duration, Input)],
        until: Duration,
        mut report: impl FnMut(Event),
    ) -> Result<(), anyhz::Error> {
        let mut frame = Frame::new(player.mover.begin_replay(inputs, until)?);
        while let Some(event) = frame.next(player, &mut &*self) {
            report(event);
        }
        frame.outcome
    }

    /// Whether anything in it can turn the body's up from y.
    pub fn is_ever_tilted(&self) -> bool {
        self.mover.given_up() != DVec3::Y
            || self.tuning.up_from_ground
            || self.zones.iter().any(|zone| zone.gravity.is_some())
            || self.inputs.iter().any(|(_, input)| matches!(input, Input::Up(_)))
    }

    pub fn pads(&self) -> Pads<'_> {
        Pads(&self.zones)
    }

    fn read(root: &Field, folder: &Path) -> Result<Self> {
        root.allow(&[
            "duration", "floor", "feel", "start", "tuning", "moves", "input", "solid", "zone",
        ])?;
        let duration = Duration::from_secs_f64(root.require("duration")?.up_to(MAX_SECONDS)?);
        let (tuning, moves) = settings::read(root)?;
        let entries = |key| root.read(key, Field::entries).map(Option::unwrap_or_default);
        let inputs = input::read(&entries("input")?, duration)?;

        let (solids, areas) = (entries("solid")?, entries("zone")?);
        let piece = |entry| Piece::read(entry, folder, &["one_way", "friction_scale"]);
        let pieces: Vec<_> = solids.iter().map(piece).collect::<Result<_>>()?;
        let zones: Vec<_> =
            areas.iter().map(|entry| Zone::read(entry, folder)).collect::<Result<_>>()?;
        let levels = (
            solid::level(&solids, pieces.iter().map(Piece::solid))?,
            solid::level(&areas, zones.iter().map(Zone::solid))?,
        );
        let floor = root.read("floor", Field::number)?;
        let world = (root.read("floor", |floor| floor.check(Floor::at(floor.number()?)))?, levels);

        let start = root.read("start", |start| {
            start.allow(&["position", "velocity", "up"]).map(|()| start.clone())
        })?;
        let field = |key| start.as_ref().and_then(|start| start.get(key));
        let vector = |key| field(key).map_or(Ok(DVec3::ZERO), |field| field.xyz());
        let (position, velocity) = (vector("position")?, vector("velocity")?);
        let up = field("up").map_or(Ok(DVec3::Y), |field| field.xyz())?;
        let placed = |mut mover: Mover| {
            mover.set_up(up, &OpenAir)?;
            mover.teleport(position, velocity, &world).map(|()| mover)
        };
        let mover = Mover::new(tuning, position, &OpenAir)
            .and_then(placed)
            .map_err(|error| field(error.name()).unwrap_or_else(|| root.clone()).error(error))?;
        Ok(Self { duration, tuning, moves, velocity, inputs, floor, pieces, zones, world, mover })
    }
}

impl Stage for &Scenario {
    fn world(&self) -> &dyn World {
        &self.world
    }

    fn react(&mut self, event: &Event, mover: &mut Mover) -> Result<(), anyhz::Error> {
        let EventKind::EnteredZone(zone) = event.kind else { return Ok(()) };
        let pad = self.world.zone_velocity(zone, &mover.body());
        self.pads().launch(zone).map_or(Ok(()), |launch| mover.set_velocity(pad + launch))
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
