//! What an explosion does at a distance. Walls give no cover.

use anyhz::glam::DVec3;

use crate::settings::Settings;

/// The share of the blast's full strength that reaches `point`.
pub(crate) fn strength(centre: DVec3, point: DVec3, settings: &Settings) -> f64 {
    (1.0 - point.distance(centre) / settings.blast_radius).max(0.0)
}

/// The velocity that it adds to a body whose middle is at `point`.
pub(crate) fn impulse(centre: DVec3, point: DVec3, up: DVec3, settings: &Settings) -> DVec3 {
    let away = (point - centre).normalize_or(up);
    let rise = away.project_onto_normalized(up);
    (rise + (away - rise) * settings.blast_horizontal_bias)
        * settings.blast_speed
        * strength(centre, point, settings)
}
