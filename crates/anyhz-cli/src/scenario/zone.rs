//! The `[[zone]]` entries.

use std::path::Path;

use anyhow::Result;
use anyhz::Input;
use anyhz::glam::DVec3;
use anyhz_parry::Solid;

use super::field::Field;
use super::solid::Piece;

pub struct Zone {
    pub piece: Piece,
    /// From 1 to 32.
    layer: u32,
    /// The velocity that it gives a body that enters.
    pub launch: Option<DVec3>,
}

impl Zone {
    /// Mesh files are found from `folder`.
    pub fn read(entry: &Field, folder: &Path) -> Result<Self> {
        let piece = Piece::read(entry, folder, ["layer", "launch"])?;
        let layer = entry.read("layer", |field| match field.whole()? {
            layer @ 1..=u32::BITS => Ok(layer),
            layer => Err(field.error(format_args!("it must be from 1 to 32, but is {layer}"))),
        })?;
        let launch = entry.read("launch", |field| {
            let launch = field.xyz()?;
            field.check(Input::Velocity(launch).validate()).map(|()| launch)
        })?;
        Ok(Self { piece, layer: layer.unwrap_or(1), launch })
    }

    pub fn solid(&self) -> Solid {
        self.piece.solid().zone(1 << (self.layer - 1))
    }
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
