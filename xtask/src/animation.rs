//! Draws the README's animation from real runs: one knockback and one jump, at four frame rates.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use anyhz::glam::{DVec2, DVec3};
use anyhz::{Floor, Input, Mover, Tuning};

use crate::root;

const PATH: &str = "docs/drift.svg";

/// Frames a second, each with a colour that colour-blind readers can tell from the others.
const RATES: [(u32, &str); 4] =
    [(30, "#ff8a4c"), (60, "#f5d442"), (120, "#2fd0a0"), (240, "#5cb3ff")];

/// Pictures a second. Each rate is a multiple, so all runs get each input at the same instant.
const SHOWN: u32 = 30;
const PICTURES: u32 = 96;

/// How long the last picture stays, in seconds.
const PAUSE: f64 = 1.5;

/// The picture at which each input comes.
const SCRIPT: [(u32, Input); 5] = [
    (0, Input::Walk(DVec2::X)),
    (12, Input::Impulse(DVec3::new(26.0, 0.0, 0.0))),
    (27, Input::Impulse(DVec3::new(14.0, 11.0, 0.0))),
    (66, Input::Impulse(DVec3::new(16.0, 0.0, 0.0))),
    (72, Input::Walk(DVec2::ZERO)),
];

/// In pixels.
const SIZE: DVec2 = DVec2::new(860.0, 132.0);
const METRE: f64 = 17.0;
const START: DVec2 = DVec2::new(34.0, 112.0);

/// The share of the gap to the walk's speed that a frame closes, from the rate and its length.
type Weight = fn(f64, f64) -> f64;

/// The usual code is right for 60 fps, as its author would have tuned it.
const METHODS: [(&str, Option<Weight>); 3] = [
    ("v = lerp(v, target, weight)", Some(|rate, _| 1.0 - (-rate / 60.0).exp())),
    ("v = lerp(v, target, rate * delta)", Some(|rate, delta| rate * delta)),
    ("anyhz", None),
];

pub fn write() -> Result<()> {
    fs::write(root().join(PATH), draw()?).context(PATH)
}

/// Where the body is in each picture, seen from the side.
fn run(weight: Option<Weight>, fps: u32) -> Result<Vec<DVec2>> {
    let (tuning, floor, delta) = (Tuning::default(), Floor::at(0.0)?, 1.0 / f64::from(fps));
    let mut mover = Mover::new(tuning, DVec3::ZERO, &floor)?;
    let mut usual = Usual::default();
    let mut path = vec![DVec2::ZERO];
    for picture in 0..PICTURES {
        for (_, input) in SCRIPT.into_iter().filter(|&(at, _)| at == picture) {
            mover.apply(input)?;
            usual.apply(input);
        }
        for _ in 0..fps / SHOWN {
            match weight {
                Some(weight) => usual.step(&tuning, weight, delta),
                None => _ = mover.advance(delta, &floor)?,
            }
        }
        path.push(weight.map_or(mover.position().truncate(), |_| usual.position));
    }
    Ok(path)
}

/// Friction once a frame, and then a move by the velocity.
#[derive(Default)]
struct Usual {
    position: DVec2,
    velocity: DVec2,
    walk: f64,
}

impl Usual {
    fn apply(&mut self, input: Input) {
        match input {
            Input::Walk(walk) => self.walk = walk.x,
            Input::Impulse(impulse) => self.velocity += impulse.truncate(),
            _ => {}
        }
    }

    fn step(&mut self, tuning: &Tuning, weight: Weight, delta: f64) {
        let is_grounded = self.position.y == 0.0 && self.velocity.y <= 0.0;
        let law = if is_grounded { tuning.ground } else { tuning.air };
        let gap = self.walk * law.speed - self.velocity.x;
        self.velocity.x += gap * weight(law.friction.rate(), delta);
        self.velocity.y = if is_grounded { 0.0 } else { self.velocity.y - tuning.gravity * delta };
        self.position += self.velocity * delta;
        self.position.y = self.position.y.max(0.0);
    }
}

fn draw() -> Result<String> {
    let (width, height) = (SIZE.x, SIZE.y * METHODS.len() as f64 + 34.0);
    let mut svg = String::new();
    writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="16" fill="#e8ecf3">
<rect width="{width}" height="{height}" rx="8" fill="#161b26"/>
<text x="20" y="26">The same dash, blast and stop at</text>"##
    )?;
    for ((fps, colour), x) in RATES.into_iter().zip((310..).step_by(80)) {
        writeln!(svg, r#"<text x="{x}" y="26" fill="{colour}">{fps} fps</text>"#)?;
    }
    for (row, (name, weight)) in METHODS.into_iter().enumerate() {
        writeln!(svg, r#"<g transform="translate(0 {})">"#, 34.0 + SIZE.y * row as f64)?;
        let paths = RATES.iter().map(|&(fps, _)| run(weight, fps)).collect::<Result<Vec<_>>>()?;
        draw_row(&mut svg, name, &paths)?;
        writeln!(svg, "</g>")?;
    }
    Ok(svg + "</svg>\n")
}

fn draw_row(svg: &mut String, name: &str, paths: &[Vec<DVec2>]) -> Result<()> {
    let (ground, right, spread) = (START.y, SIZE.x - 20.0, spread(paths));
    writeln!(
        svg,
        r##"<text x="20" y="28" font-family="monospace">{name}</text>
<text x="{right}" y="28" text-anchor="end">{spread:.1} m apart</text>
<path d="M20 {ground}H{right}" stroke="#5a657a" stroke-width="2"/>"##
    )?;
    // Each body is smaller than the last, so that all show where they coincide.
    for ((path, (_, colour)), size) in paths.iter().zip(RATES).zip([24, 18, 12, 6]) {
        let held = (PAUSE * f64::from(SHOWN)) as usize;
        let places = path.iter().map(|it| START + DVec2::new(it.x, -it.y) * METRE);
        let places: Vec<_> = places.map(|it| format!("{:.1},{:.1}", it.x, it.y)).collect();
        let last = &places[places.len() - 1];
        let (trail, values) =
            (places.join(" "), places.join(";") + &format!(";{last}").repeat(held));
        let seconds = f64::from(PICTURES) / f64::from(SHOWN) + PAUSE;
        let (half, tall) = (size / 2, size + 12);
        writeln!(
            svg,
            r#"<polyline points="{trail}" fill="none" stroke="{colour}" opacity="0.35"/>
<rect x="-{half}" y="-{tall}" width="{size}" height="{tall}" rx="{half}" fill="{colour}" transform="translate({last})">
<animateTransform attributeName="transform" type="translate" dur="{seconds}s" repeatCount="indefinite" values="{values}"/>
</rect>"#,
        )?;
    }
    Ok(())
}

/// How far apart the runs end, in metres.
fn spread(paths: &[Vec<DVec2>]) -> f64 {
    let ends = || paths.iter().filter_map(|path| Some(path.last()?.x));
    ends().fold(f64::MIN, f64::max) - ends().fold(f64::MAX, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_readme_shows_todays_runs() {
        let found = fs::read_to_string(root().join(PATH)).unwrap();
        assert!(found.lines().eq(draw().unwrap().lines()), "run `cargo xtask animate`");
    }

    #[test]
    fn only_the_usual_code_drifts_apart() {
        for (name, weight) in METHODS {
            let spread = spread(&RATES.map(|(fps, _)| run(weight, fps).unwrap()));
            assert!(
                if weight.is_some() { spread > 0.5 } else { spread < 1e-6 },
                "{name}: {spread}"
            );
        }
    }
}
