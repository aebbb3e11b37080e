//! The areas round a body, as zones.

use std::rc::Rc;

use anyhz::{Sweep, Zone};

use super::areas::{Areas, Volume};
use super::region::{Ball, Region};

/// How far beyond a sweep areas are looked for, in metres, so that the next sweeps need no query.
const SPARE: f64 = 2.0;

/// How long a query holds, in seconds. It is how late an area that appears can be noticed.
const STALE: f64 = 0.1;

pub struct Zones<A> {
    areas: A,
    mask: u32,
    grain: f64,
    /// What the last query covered, when, and what it found.
    ball: Ball,
    time: f64,
    near: Vec<u64>,
    volumes: Vec<Volume>,
}

impl<A: Areas> Zones<A> {
    pub fn new(areas: A) -> Self {
        let (mask, ball, time, near, volumes) = Default::default();
        Self { areas, mask, grain: 1.0, ball, time, near, volumes }
    }

    /// Takes in what has changed at `time`, and says whether any of it is within `path`.
    pub fn look(&mut self, mask: u32, path: Region, time: f64, grain: f64) -> bool {
        let is_stale = (time - self.time).abs() >= STALE || mask != self.mask;
        (self.mask, self.grain) = (mask, grain);
        if is_stale {
            self.find(Ball { centre: path.centre(), radius: path.half().length() }, time);
        }
        let old = self.read();
        let is_on_path = |volume: &&Volume| volume.bounds().meets(path);
        let mut new = self.volumes.iter().filter(is_on_path);
        !old.iter().filter(is_on_path).all(|old| new.next().is_some_and(|new| new.is_same(old)))
            || new.next().is_some()
    }

    pub fn meet(&mut self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        let path = Region::of(sweep);
        if Ball::holding(sweep, self.ball.centre).radius > self.ball.radius {
            self.find(Ball::holding(sweep, path.centre()), sweep.time.as_secs_f64());
            self.read();
        }
        for volume in self.volumes.iter().filter(|volume| volume.bounds().meets(path)) {
            if volume.form.sweep(sweep, volume.transform).is_some() {
                found(volume.zone);
            }
        }
    }

    fn find(&mut self, ball: Ball, time: f64) {
        // Jolt builds the ball anew for each radius, so there are few.
        let spare = SPARE * self.grain;
        let radius = (ball.radius / spare + 1.0).ceil() * spare;
        (self.ball, self.time) = (Ball { radius, ..ball }, time);
        self.near = if self.mask == 0 { Vec::new() } else { self.areas.find(self.ball, self.mask) };
    }

    /// Reads the near areas, and gives them as they were.
    fn read(&mut self) -> Vec<Volume> {
        let old = std::mem::take(&mut self.volumes);
        self.near.iter().for_each(|&area| self.areas.read(area, &mut self.volumes));
        self.volumes.retain(|volume| volume.zone.layers & self.mask != 0);
        old
    }
}

impl Volume {
    fn bounds(&self) -> Region {
        self.form.bounds.placed(&self.transform)
    }

    fn is_same(&self, other: &Self) -> bool {
        (self.zone, self.transform) == (other.zone, other.transform)
            && Rc::ptr_eq(&self.form, &other.form)
    }
}
