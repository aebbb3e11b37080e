//! The arguments of one call: checked, and handed to the kernel whole or in parts.

use fearless_simd::{Level, dispatch};

use crate::error::{Error, MAX_DT, MAX_GRAVITY};
use crate::kernel;

pub(crate) struct Batch<'a, const AXES: usize> {
    pub positions: [&'a mut [f32]; AXES],
    pub velocities: [&'a mut [f32]; AXES],
    pub rates: Rates<'a>,
    pub gravity: [f32; AXES],
    pub dt: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Rates<'a> {
    Shared(f32),
    Each(&'a [f32]),
}

impl<const AXES: usize> Batch<'_, AXES> {
    pub fn run(self, level: Level) -> Result<(), Error> {
        self.check(level)?;
        // No time changes nothing, even at an infinite rate, where the product would be NaN.
        if self.dt > 0.0 {
            self.step(level);
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.positions.first().map_or(0, |axis| axis.len())
    }

    fn check(&self, level: Level) -> Result<(), Error> {
        let expected = self.len();
        let check_length = |name, length| {
            if length == expected { Ok(()) } else { Err(Error::Length { name, length, expected }) }
        };
        self.positions.iter().try_for_each(|axis| check_length("positions", axis.len()))?;
        self.velocities.iter().try_for_each(|axis| check_length("velocities", axis.len()))?;
        if !(0.0..=MAX_DT).contains(&self.dt) {
            return Err(Error::Dt { value: self.dt });
        }
        if let Some(&value) = self.gravity.iter().find(|g| !(..=MAX_GRAVITY).contains(&g.abs())) {
            return Err(Error::Gravity { value });
        }
        let Rates::Each(rates) = self.rates else { return Ok(()) };
        check_length("rates", rates.len())?;
        match dispatch!(level, simd => kernel::first_bad_rate(simd, rates)) {
            Some(index) => Err(Error::Rate { index, value: rates[index] }),
            None => Ok(()),
        }
    }

    fn step(self, level: Level) {
        #[cfg(feature = "threads")]
        if self.len() > Self::ONE_THREAD {
            let (front, back) = self.halves();
            rayon::join(|| front.step(level), || back.step(level));
            return;
        }
        dispatch!(level, simd => kernel::step(simd, self));
    }
}

#[cfg(feature = "threads")]
impl<const AXES: usize> Batch<'_, AXES> {
    /// This many particles take about as long as waking another thread does.
    const ONE_THREAD: usize = 1 << 16;

    fn halves(mut self) -> (Self, Self) {
        // A multiple of the widest vector, so that only the very end has a partial one.
        let middle = (self.len() / 2).next_multiple_of(16);
        let [positions, velocities] = [&mut self.positions, &mut self.velocities].map(|axes| {
            axes.each_mut().map(|axis| axis.split_off_mut(middle..).unwrap_or(&mut []))
        });
        let rates = match &mut self.rates {
            Rates::Each(rates) => Rates::Each(rates.split_off(middle..).unwrap_or(&[])),
            shared => *shared,
        };
        let back = Self { positions, velocities, rates, ..self };
        (self, back)
    }
}
