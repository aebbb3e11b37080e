//! Which members are near each other.

use anyhz::glam::{DVec3, I64Vec3};

/// Each range is kept with this much to spare, as a share of its least side, so that the pairs last
/// for some beats.
const SPARE: f64 = 0.4;

/// A range that covers more cells than this is held against every other.
const MAX_CELLS: f64 = 64.0;

/// The low and high corners of a box.
#[derive(Clone, Copy, Debug, Default)]
pub struct Range {
    pub low: DVec3,
    pub high: DVec3,
}

impl Range {
    fn meets(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }

    fn holds(&self, other: &Self) -> bool {
        (self.low.cmple(other.low) & other.high.cmple(self.high)).all()
    }

    fn loosened(self) -> Self {
        let spare = SPARE * (self.high - self.low).min_element();
        Self { low: self.low - spare, high: self.high + spare }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    ranges: Vec<Range>,
    /// For each member, those whose ranges meet its own.
    lists: Vec<Vec<u32>>,
    /// The pairs hold all of those for as long as each member keeps within its loose range.
    loose: Vec<Range>,
    pairs: Vec<[u32; 2]>,
    /// Room to work in, kept so that a frame allocates nothing.
    entries: Vec<(u64, u32)>,
}

impl Neighbours {
    pub fn of(&self, member: usize) -> &[u32] {
        &self.lists[member]
    }

    pub fn update(&mut self, ranges: impl Iterator<Item = Range>) {
        self.ranges.clear();
        self.ranges.extend(ranges);
        let is_held = self.ranges.len() == self.loose.len()
            && self.ranges.iter().zip(&self.loose).all(|(now, loose)| loose.holds(now));
        if !is_held {
            self.loose.clear();
            self.loose.extend(self.ranges.iter().map(|range| range.loosened()));
            self.pair();
        }
        self.lists.resize_with(self.ranges.len(), Vec::new);
        self.lists.iter_mut().for_each(Vec::clear);
        for &[a, b] in &self.pairs {
            if self.ranges[a as usize].meets(&self.ranges[b as usize]) {
                self.lists[a as usize].push(b);
                self.lists[b as usize].push(a);
            }
        }
    }

    fn pair(&mut self) {
        let Self { loose, pairs, entries, .. } = self;
        pairs.clear();
        let per_metre = 1.0 / cell_size(loose, entries);
        let cell = |point: DVec3| (point * per_metre).floor().as_i64vec3();
        let is_huge =
            |it: &Range| ((it.high - it.low) * per_metre + 1.0).element_product() > MAX_CELLS;

        entries.clear();
        for (index, range) in (0..).zip(loose.iter()) {
            if is_huge(range) {
                let is_left = |&(other, it): &(u32, &Range)| other < index || !is_huge(it);
                let others = (0..).zip(loose.iter()).filter(is_left);
                pairs.extend(others.filter(|(_, it)| it.meets(range)).map(|(it, _)| [index, it]));
                continue;
            }
            let (low, high) = (cell(range.low), cell(range.high));
            for x in low.x..=high.x {
                for y in low.y..=high.y {
                    entries.extend((low.z..=high.z).map(|z| (key(I64Vec3::new(x, y, z)), index)));
                }
            }
        }
        sort(entries);
        for mut sharing in entries.chunk_by(|a, b| a.0 == b.0) {
            while let Some(&(shared, a)) = sharing.split_off_first() {
                for &(_, b) in sharing {
                    let (one, other) = (&loose[a as usize], &loose[b as usize]);
                    // Two may share several cells, and are joined in the lowest.
                    if one.meets(other) && key(cell(one.low.max(other.low))) == shared {
                        pairs.push([a, b]);
                    }
                }
            }
        }
    }
}

/// Twice the longest side of the usual range, so that most cover few cells.
fn cell_size(ranges: &[Range], sides: &mut Vec<(u64, u32)>) -> f64 {
    sides.clear();
    // Positive floats are in the order of their bits.
    sides.extend(ranges.iter().map(|it| (it.high - it.low).max_element().to_bits()).zip(0..));
    sort(sides);
    sides.get(sides.len() / 2).map_or(1.0, |&(side, _)| 2.0 * f64::from_bits(side))
}

/// One sort serves both uses, since each adds a kilobyte to the web's download.
fn sort(entries: &mut [(u64, u32)]) {
    entries.sort_unstable_by_key(|&(key, _)| key);
}

/// Cells that are two million apart share one, which costs only a test.
fn key(cell: I64Vec3) -> u64 {
    cell.to_array().into_iter().fold(0, |key, along| key << 21 | (along as u64 & 0x1F_FFFF))
}
