//! A mesh whose tree is built in parts, as they are needed. A whole one can take a second.
//!
//! How it is divided depends on the mesh alone, and never on where a body has been.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use anyhz::glam::{DVec3, Vec3};
use anyhz_parry::Collider;
use godot::prelude::*;

use super::form::soup;
use super::region::{Region, Swath};
use crate::convert::wide;

/// The most triangles in a part. A mesh of only a few parts is built whole.
const PART: usize = 512;
const WHOLE: usize = 4 * PART;

/// Triangles that are listed together mostly lie together, so they are sorted in runs of this many.
const RUN: usize = 32;

/// A run that is this many times as wide as its first triangle is scattered, and is broken up.
const SCATTERED: f32 = 4.0 * RUN as f32;

type Face = [Vector3; 3];

pub struct LargeMesh {
    faces: PackedVector3Array,
    is_one_sided: bool,
    /// Each branch sorts its own stretch of these, when it is first opened.
    runs: RefCell<Vec<Run>>,
    root: Branch,
}

struct Run {
    low: Vec3,
    high: Vec3,
    faces: Range<usize>,
}

struct Branch {
    bounds: Region,
    runs: Range<usize>,
    inside: OnceCell<Inside>,
}

enum Inside {
    Halves(Box<[Branch; 2]>),
    /// `None` if none of its triangles has any area.
    Part(Option<Box<Collider>>),
}

/// Godot's triangles face the side from which they wind clockwise.
pub fn corners(&[a, b, c]: &Face) -> [DVec3; 3] {
    [a, c, b].map(wide)
}

impl LargeMesh {
    /// `None` if it is small, or has a corner that is not finite.
    pub fn new(faces: &PackedVector3Array, is_one_sided: bool) -> Option<Self> {
        let all: &[Face] = faces.as_slice().as_chunks().0;
        (all.len() > WHOLE).then_some(())?;
        let mut runs = Vec::with_capacity(all.len().div_ceil(RUN));
        for first in (0..all.len()).step_by(RUN) {
            let run = Run::new(all, first..all.len().min(first + RUN))?;
            if run.width() <= SCATTERED * Run::new(all, first..first + 1)?.width() {
                runs.push(run);
            } else {
                runs.extend(run.faces.filter_map(|face| Run::new(all, face..face + 1)));
            }
        }
        let root = Branch::new(&runs, 0..runs.len());
        Some(Self { faces: faces.clone(), is_one_sided, runs: runs.into(), root })
    }

    pub fn bounds(&self) -> Region {
        self.root.bounds
    }

    /// The widest of some that are spread through the list.
    pub fn wide_triangle(&self) -> [DVec3; 3] {
        let area = |&[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).length_squared();
        let some = self.all().iter().step_by(self.all().len() / PART).map(corners);
        some.max_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or_default()
    }

    pub fn each_part(&self, swath: Swath, visit: &mut dyn FnMut(&Collider)) {
        self.visit(&self.root, swath, visit);
    }

    fn all(&self) -> &[Face] {
        self.faces.as_slice().as_chunks().0
    }

    fn visit(&self, branch: &Branch, swath: Swath, visit: &mut dyn FnMut(&Collider)) {
        if !swath.meets(branch.bounds) {
            return;
        }
        match branch.inside.get_or_init(|| self.open(branch)) {
            Inside::Halves(halves) => halves.iter().for_each(|it| self.visit(it, swath, visit)),
            Inside::Part(part) => part.iter().for_each(|part| visit(part)),
        }
    }

    fn open(&self, Branch { bounds, runs: span, .. }: &Branch) -> Inside {
        let runs = &mut *self.runs.borrow_mut();
        let own = &mut runs[span.clone()];
        if own.len() <= PART && own.iter().map(|run| run.faces.len()).sum::<usize>() <= PART {
            let faces = own.iter().flat_map(|run| &self.all()[run.faces.clone()]);
            let mesh = soup(faces.map(corners).collect());
            let part = Collider::new(if self.is_one_sided { mesh.one_sided() } else { mesh });
            return Inside::Part(part.ok().map(Box::new));
        }
        let (axis, half) = (bounds.half().max_position(), own.len() / 2);
        let middle = |run: &Run| run.low[axis] + run.high[axis];
        own.select_nth_unstable_by(half, |a, b| {
            middle(a).total_cmp(&middle(b)).then(a.faces.start.cmp(&b.faces.start))
        });
        let halves = [span.start..span.start + half, span.start + half..span.end];
        Inside::Halves(Box::new(halves.map(|span| Branch::new(runs, span))))
    }
}

impl Run {
    /// `None` if a corner is not finite.
    fn new(all: &[Face], faces: Range<usize>) -> Option<Self> {
        // Each of a triangle's nine numbers has a lane, so that the compiler can take several at once.
        let (mut low, mut high, mut sum) = ([f32::MAX; 9], [f32::MIN; 9], [0.0; 9]);
        for &[a, b, c] in &all[faces.clone()] {
            for (lane, number) in
                [a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z].into_iter().enumerate()
            {
                low[lane] = if number < low[lane] { number } else { low[lane] };
                high[lane] = if number > high[lane] { number } else { high[lane] };
                sum[lane] += number;
            }
        }
        let corners =
            |lanes: [f32; 9]| [0, 3, 6].map(|first| Vec3::from_slice(&lanes[first..])).into_iter();
        let (low, high) = (corners(low).reduce(Vec3::min)?, corners(high).reduce(Vec3::max)?);
        corners(sum).all(Vec3::is_finite).then_some(Self { low, high, faces })
    }

    fn width(&self) -> f32 {
        (self.high - self.low).max_element()
    }
}

impl Branch {
    fn new(all: &[Run], runs: Range<usize>) -> Self {
        let join = |(low, high): (Vec3, Vec3), run: &Run| (low.min(run.low), high.max(run.high));
        let (low, high) = all[runs.clone()].iter().fold((Vec3::MAX, Vec3::MIN), join);
        Self { bounds: (low.as_dvec3(), high.as_dvec3()).into(), runs, inside: OnceCell::new() }
    }
}
