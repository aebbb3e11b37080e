//! The geometry of a Godot shape, built once and shared by all bodies.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Hit, Sweep};
use anyhz_parry::{Collider, Solid};
use godot::builtin::{Rid, Variant};

use crate::convert::object;

pub enum Form {
    /// None at all for a shape that has no area, or that nothing can stand on, such as a ray.
    Pieces(Vec<Collider>),
    /// All that is behind `normal · x = distance`.
    HalfSpace { normal: DVec3, distance: f64 },
    /// Rows of `width` heights, a unit apart and centred on the origin. NaN is a hole.
    Heights { width: usize, heights: Vec<f32> },
}

struct Entry {
    form: Rc<Form>,
    hash: u32,
    owner: u64,
}

thread_local! {
    static FORMS: RefCell<HashMap<Rid, Entry>> = RefCell::default();
}

pub fn forget_all() {
    FORMS.take();
}

/// The form of a shape of the solid `owner`. A small shape is built anew whenever its data changes.
/// Reading a `large` one would take as long as building it, so it is read only once.
pub fn cached(
    shape: Rid,
    owner: u64,
    large: bool,
    data: impl Fn() -> Variant,
    build: impl Fn(&Variant) -> Option<Form>,
) -> Rc<Form> {
    /// How many new shapes come between looks for those whose owners have been freed.
    const TIDY_EVERY: usize = 256;
    let small = (!large).then(&data);
    let hash = small.as_ref().map_or(0, Variant::hash_u32);
    FORMS.with_borrow_mut(|forms| {
        if let Some(entry) = forms.get(&shape).filter(|entry| entry.hash == hash) {
            return entry.form.clone();
        }
        if large || forms.len().is_multiple_of(TIDY_EVERY) {
            forms.retain(|_, entry| object(entry.owner).is_some());
        }
        let form = Rc::new(build(&small.unwrap_or_else(data)).unwrap_or(Form::Pieces(Vec::new())));
        forms.insert(shape, Entry { form: form.clone(), hash, owner });
        form
    })
}

impl Form {
    pub fn of(solids: impl IntoIterator<Item = Solid>) -> Self {
        Self::Pieces(solids.into_iter().filter_map(|solid| Collider::new(solid).ok()).collect())
    }

    pub fn sweep(&self, sweep: &Sweep, transform: DAffine3) -> Option<Hit> {
        match self {
            Self::Pieces(pieces) => {
                sweep.first(pieces.iter().filter_map(|piece| piece.sweep(sweep, transform)))
            }
            Self::HalfSpace { normal, distance } => {
                let on_plane = transform.transform_point3(normal * distance);
                let normal =
                    (transform.matrix3.try_inverse()?.transpose() * normal).try_normalize()?;
                sweep.hit_convex(|point| point - normal * normal.dot(point - on_plane).max(0.0))
            }
            Self::Heights { width, heights } => {
                Collider::new(patch(*width, heights, sweep, transform)?)
                    .ok()?
                    .sweep(sweep, transform)
            }
        }
    }
}

/// The cells of a height map that are under a sweep. A whole map could be millions of triangles.
fn patch(width: usize, heights: &[f32], sweep: &Sweep, transform: DAffine3) -> Option<Solid> {
    let depth = heights.len().checked_div(width).filter(|&depth| depth > 0)?;
    let last = DVec3::new((width - 1) as f64, 0.0, (depth - 1) as f64);
    let ((low, high), inverse) = (sweep.bounds(), transform.matrix3.try_inverse()?);
    let (centre, half) = (
        inverse * (low.midpoint(high) - transform.translation),
        inverse.abs() * (high - low) / 2.0,
    );
    let [low, high] = [(centre - half + last / 2.0).floor(), (centre + half + last / 2.0).ceil()]
        .map(|end| end.min(last).as_usizevec3());

    let vertex = |(x, z): (usize, usize)| {
        DVec3::new(x as f64, heights[z * width + x].into(), z as f64) - last / 2.0
    };
    let cells = (low.z..high.z).flat_map(|z| (low.x..high.x).map(move |x| (x, z)));
    let corners = cells.flat_map(|(x, z)| {
        [[(x, z), (x, z + 1), (x + 1, z)], [(x + 1, z), (x, z + 1), (x + 1, z + 1)]]
    });
    let triangles = corners
        .map(|triangle| triangle.map(vertex))
        .filter(|triangle| triangle.iter().all(|v| v.y.abs() < 1e9));
    Some(soup(triangles.flatten().collect()))
}

/// A mesh of each three vertices in turn.
pub fn soup(vertices: Vec<DVec3>) -> Solid {
    let triangles = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
    Solid::mesh(vertices, triangles)
}
