//! Characters that meet each other.

use anyhow::{Result, ensure};
use anyhz::glam::{DVec2, DVec3, Vec3Swizzles};
use anyhz::{Floor, Mover, Tuning};
use anyhz_host::{Character, Group, Member};

use crate::course::Run;
use crate::movers::STEER;
use crate::race::{Medians, race};

const DT: f64 = 1.0 / 60.0;

/// Frames in one timing, and those played beforehand, in which members come to meet.
const FRAMES: usize = 10;
const SETTLING: usize = 60;

/// The metres between members at the start. A wanderer then meets another every few seconds.
const SPACING: f64 = 4.0;

#[derive(Clone)]
struct Crowd {
    group: Group,
    members: Vec<Member>,
}

impl Crowd {
    /// In a square about the origin.
    fn new(count: usize, spacing: f64) -> Result<Self> {
        let side = count.isqrt();
        let member = |index: usize| {
            let cell = DVec2::new((index % side) as f64, (index / side) as f64) - side as f64 / 2.1;
            let foot = DVec3::new(cell.x, 0.0, cell.y) * spacing;
            let mover = Mover::new(Tuning::default(), foot, &Floor::default())?;
            Ok(Member::new(index as u64, Character::new(mover, None)))
        };
        Ok(Self {
            group: Group::default(),
            members: (0..count).map(member).collect::<Result<_>>()?,
        })
    }

    fn steer(&mut self, walk: impl Fn(usize, &Mover) -> DVec2) -> Result<()> {
        for (index, Member { character, .. }) in self.members.iter_mut().enumerate() {
            character.mover.set_walk(walk(index, &character.mover))?;
        }
        Ok(())
    }

    fn together(&mut self) -> Result<()> {
        Ok(self.group.advance(DT, &mut self.members, &Floor::default(), |_, _| {})?)
    }

    fn alone(&mut self) -> Result<()> {
        for member in &mut self.members {
            member.character.mover.advance(DT, &Floor::default())?;
        }
        Ok(())
    }
}

/// Members that wander, and have had time to meet. It plays on from one timing to the next.
struct Wanderers {
    crowd: Crowd,
    walks: Vec<Vec<DVec2>>,
    frame: usize,
}

impl Wanderers {
    fn new(count: usize) -> Result<Self> {
        let walks = (0..count).map(|seed| Run::new(seed, 7 * SETTLING, 1, STEER).walks).collect();
        let mut all = Self { crowd: Crowd::new(count, SPACING)?, walks, frame: 0 };
        all.play(SETTLING, Crowd::together).map(|()| all)
    }

    fn play(&mut self, frames: usize, advance: fn(&mut Crowd) -> Result<()>) -> Result<()> {
        for _ in 0..frames {
            self.crowd.steer(|index, _| self.walks[index][self.frame % self.walks[index].len()])?;
            advance(&mut self.crowd)?;
            self.frame += 1;
        }
        Ok(())
    }
}

pub fn spread() -> Result<Medians> {
    let (mut grouped, mut alone) = (Wanderers::new(1000)?, Wanderers::new(1000)?);
    race(
        1000 * FRAMES,
        || grouped.play(FRAMES, Crowd::together),
        || alone.play(FRAMES, Crowd::alone),
    )
}

/// Ten groups of 1,000, one after another, have as many members as one of 10,000.
pub fn large() -> Result<Medians> {
    let mut large = Wanderers::new(10_000)?;
    let mut small = (0..10).map(|_| Wanderers::new(1000)).collect::<Result<Vec<_>>>()?;
    let each_small = || small.iter_mut().try_for_each(|it| it.play(FRAMES, Crowd::together));
    race(10_000 * FRAMES, || large.play(FRAMES, Crowd::together), each_small)
}

/// All of 200 chase a point that circles in their midst.
pub fn packed() -> Result<Medians> {
    let chase = |crowd: &mut Crowd, frames| {
        (0..frames).try_for_each(|_| {
            let target = DVec2::from_angle(crowd.group.time().as_secs_f64()) * 3.0;
            crowd.steer(|_, mover| (target - mover.position().xz()).normalize_or_zero())?;
            crowd.together()
        })
    };
    let (mut pack, mut alone) = (Crowd::new(200, 1.0)?, Wanderers::new(200)?);
    chase(&mut pack, SETTLING)?;
    let medians =
        race(200 * FRAMES, || chase(&mut pack, FRAMES), || alone.play(FRAMES, Crowd::alone))?;
    let feet = Vec::from_iter(pack.members.iter().map(|it| it.character.mover.position()));
    let is_clear = |a: &DVec3| feet.iter().all(|b| a == b || a.distance(*b) > 0.79);
    ensure!(
        feet.iter().all(|foot| is_clear(foot) && foot.length() < 12.0),
        "the pack is not packed"
    );
    Ok(medians)
}
