//! What an explosion does at a distance. Walls give no cover.

use anyhz::glam::DVec3;

use crate::settings::Settings;

/// The share of the blast's full strength that reaches `point`.
pub(crate) fn strength(centre: DVec3, point: DVec3, settings: &Settings) -> f64 {
    (1.0 - point.distance(centre) / settings.blast_radius).max(0.0)
}

/// The velocity that it adds to a body whose middle is at `point`.
pub(crate) fn impulse(centre: DVec3, point: DVec3, settings: &Settings) -> DVec3 {
    let bias = DVec3::splat(settings.blast_horizontal_bias).with_y(1.0);
    (point - centre).normalize_or(DVec3::Y)
        * bias
        * settings.blast_speed
        * strength(centre, point, settings)
}
