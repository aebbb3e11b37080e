//! A floor, a row of every kind of solid, and zones among them.

use anyhz::glam::{DQuat, DVec3};
use anyhz_parry::Solid;

/// From one solid of the row to the next, in metres. They are close, so that a body meets several.
const SPACING: f64 = 7.0;

/// Every solid and zone of the replay.
pub fn all() -> Vec<Solid> {
    [solids(), zones()].concat()
}

/// The floor comes first. No other solid reaches more than 3 m above its origin.
pub fn solids() -> Vec<Solid> {
    let tilt = DQuat::from_xyzw(0.1, 0.3, 0.2, 0.9).normalize();
    let slab = || Solid::cuboid([5.0, 0.5, 5.0]);
    let cube: Vec<_> = grid([-1.5, 1.5], [-1.5, 1.5], [-1.5, 1.5]).collect();
    let wedge = cube.iter().copied().filter(|corner| corner.x >= corner.y);
    let octahedron = DVec3::AXES.into_iter().flat_map(|axis| [axis * 2.5, axis * -2.5]);
    let rock = (0..20).map(|i| DVec3::from([7, 5, 3].map(|k| f64::from(i * i * k % 23) / 7.0)));
    let row = [
        Solid::cuboid([4.0, 4.0, 4.0]),
        slab().rotated(tilt),
        Solid::sphere(2.0),
        Solid::capsule(1.0, 5.0).rotated(tilt),
        Solid::cylinder(2.0, 1.0).rotated(tilt),
        // The faces of a symmetric hull hang on ties.
        Solid::convex_hull(cube.clone()),
        Solid::convex_hull(cube.clone()).rotated(tilt),
        Solid::convex_hull(wedge.map(|corner| corner + DVec3::Y)),
        Solid::convex_hull(octahedron),
        Solid::convex_hull(rock.map(|point| point - 1.5)),
        Solid::convex_hull(grid([-2.0, 2.0], [0.5], [-2.0, 2.0])).rotated(tilt),
        heights(|x, z| f64::from((x * x * 3 + z * 5) % 7) / 8.0),
        heights(|x, _| f64::from(x) * 0.3).one_sided(),
        slab().friction_scale(0.05),
        Solid::cuboid([5.0, 2.0, 5.0]).one_way(),
        slab().conveying([2.0, 0.0, 1.0]),
        slab().spinning([0.0, 1.0, 0.0]),
        Solid::convex_hull(cube).spinning([0.3, 0.2, 0.1]),
        slab().moving([0.0, 0.02, 0.0]),
        slab().moving([0.4, 0.0, 0.1]),
    ];
    let floor = Solid::cuboid([2000.0, 1.0, 2000.0]).at([0.0, -0.5, 0.0]);
    let placed = (1..).zip(row).map(|(i, solid)| solid.at([f64::from(i) * SPACING, 0.05, 0.0]));
    [floor].into_iter().chain(placed).collect()
}

/// The layers of the zones, as bits. The last two are those that the ready-made moves look for.
pub const PAD: u32 = 1;
const WATER: u32 = 2;
const LADDER: u32 = 4;

pub fn zones() -> Vec<Solid> {
    let beside = |solid: f64, y: f64| [solid * SPACING, y, 0.0];
    vec![
        Solid::cuboid([1.0, 5.0, 5.0]).at(beside(0.64, 0.0)).zone(LADDER),
        Solid::cylinder(3.0, 8.0).at(beside(6.0, 0.0)).zone(LADDER),
        Solid::cuboid([12.0, 5.0, 30.0]).at(beside(12.5, 1.0)).zone(WATER),
        Solid::sphere(1.5).at(beside(3.1, 2.0)).zone(PAD),
        heights(|_, z| f64::from(z) * 0.1).at(beside(16.2, 1.0)).zone(PAD),
        Solid::capsule(1.0, 8.0).at(beside(8.6, 0.0)).moving([0.1, 0.0, 0.01]).zone(PAD),
        Solid::cuboid([9.0, 1.0, 0.5]).at(beside(19.0, 1.0)).spinning([0.0, 2.0, 0.0]).zone(PAD),
    ]
}

fn grid<const N: usize>(xs: [f64; 2], ys: [f64; N], zs: [f64; 2]) -> impl Iterator<Item = DVec3> {
    let row = move |x| ys.into_iter().flat_map(move |y| zs.map(|z| DVec3::new(x, y, z)));
    xs.into_iter().flat_map(row)
}

/// A mesh of six by six vertices, a metre apart.
fn heights(height: impl Fn(u32, u32) -> f64) -> Solid {
    let vertex = |i: u32| [f64::from(i % 6) - 2.5, height(i % 6, i / 6), f64::from(i / 6) - 2.5];
    let cells = (0..30).filter(|i| i % 6 < 5);
    Solid::mesh((0..36).map(vertex), cells.flat_map(|i| [[i, i + 6, i + 1], [i + 1, i + 6, i + 7]]))
}
