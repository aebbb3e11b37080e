//! The `[[zone]]` entries.

use std::path::Path;

use anyhow::Result;
use anyhz::glam::DVec3;
use anyhz::{Down, Gravity, Input};
use anyhz_parry::Solid;

use super::field::Field;
use super::solid::Piece;

pub struct Zone {
    pub piece: Piece,
    /// From 1 to 32.
    layer: u32,
    /// The velocity that it gives a body that enters, over its own.
    pub launch: Option<DVec3>,
    pub gravity: Option<Gravity>,
}

impl Zone {
    /// Mesh files are found from `folder`.
    pub fn read(entry: &Field, folder: &Path) -> Result<Self> {
        let piece = Piece::read(entry, folder, &["layer", "launch", "gravity"])?;
        let layer = entry.read("layer", |field| match field.whole()? {
            layer @ 1..=u32::BITS => Ok(layer),
            layer => Err(field.error(format_args!("it must be from 1 to 32, but is {layer}"))),
        })?;
        let launch = entry.read("launch", |field| {
            let launch = field.xyz()?;
            field.check(Input::Velocity(launch).validate()).map(|()| launch)
        })?;
        let gravity = entry.read("gravity", read_gravity)?;
        Ok(Self { piece, layer: layer.unwrap_or(1), launch, gravity })
    }

    pub fn solid(&self) -> Solid {
        let zone = self.piece.solid().zone(1 << (self.layer - 1));
        self.gravity.into_iter().fold(zone, Solid::gravity)
    }
}

fn read_gravity(table: &Field) -> Result<Gravity> {
    table.allow(&["center", "direction", "away_from", "scale", "priority"])?;
    let mut gravity = Gravity::new(match table.one_of(&["center", "direction", "away_from"])? {
        ("center", point) => Down::Toward(point.xyz()?),
        ("away_from", point) => Down::AwayFrom(point.xyz()?),
        (_, direction) => Down::Along(direction.xyz()?),
    });
    gravity.scale = table.read("scale", Field::number)?.unwrap_or(1.0);
    let priority = |field: &Field| match field.number()? {
        number if f64::from(number as i32) == number => Ok(number as i32),
        number => Err(field.error(format_args!("it must be a whole number, but is {number}"))),
    };
    gravity.priority = table.read("priority", priority)?.unwrap_or_default();
    gravity.validate().map_err(|error| table.nearest(error.name()).error(error))?;
    Ok(gravity)
}

/// These zones, as jump pads.
#[derive(Clone, Copy)]
pub struct Pads<'a>(pub &'a [Zone]);

impl Pads<'_> {
    pub fn launch(self, entered: anyhz::Zone) -> Option<DVec3> {
        self.0[entered.id as usize].launch
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().all(|zone| zone.launch.is_none())
    }
}
