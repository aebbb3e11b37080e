use anyhz::glam::DVec3;

/// The share of the full width that a tracer has at its start.
const TAIL_WIDTH: f64 = 0.03;

/// The streak that a shot leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracer {
    from: DVec3,
    to: DVec3,
}

/// A corner of a tracer's mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: DVec3,
    /// How opaque it is, from 0 to 1.
    pub alpha: f64,
}

impl Tracer {
    /// A streak between two points.
    pub fn new(from: impl Into<DVec3>, to: impl Into<DVec3>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// Two triangles that face `camera`, `width` wide at the far end and tapering to the near one.
    /// As `age` goes from 0 to 1, the streak thins and fades, from its near end first.
    pub fn triangles(&self, camera: DVec3, width: f64, age: f64) -> [Vertex; 6] {
        let life = (1.0 - age).clamp(0.0, 1.0);
        // Seen end on, the streak has no side to show, and its area is zero.
        let side = (self.to - self.from).cross(camera - self.from).normalize_or_zero()
            * (width * life / 2.0);
        let edge = |centre: DVec3, share: f64, alpha| {
            [-share, share].map(|s| Vertex { position: centre + side * s, alpha })
        };
        let ([a, b], [c, d]) = (edge(self.from, TAIL_WIDTH, life * life), edge(self.to, 1.0, life));
        [a, b, c, c, b, d]
    }
}
