//! Draws a comparison: a column for each method, and a row for each view.

use std::collections::BTreeMap;

use anyhow::Result;
use anyhz::glam::{DVec2, DVec3};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::method::{Run, Sample};
use super::{Comparison, metres, outline, spread};
use crate::pace::{Pace, seconds};
use crate::scenario::Scenario;

/// Sizes are in pixels.
const WIDTH: u32 = 1400;
const HEADER: u32 = 96;
const ROW_HEIGHTS: [u32; 3] = [280, 200, 200];
const AXIS_LABELS: (u32, u32) = (46, 38);
const GUTTER: u32 = 8;

/// One for each pace, from the Okabe-Ito palette, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 5] = [
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(0, 114, 178),
    RGBColor(0, 0, 0),
];
const TRUTH: RGBColor = RGBColor(205, 205, 205);
const LEVEL: RGBColor = RGBColor(150, 160, 175);

/// More would only make the file larger.
const MAX_POINTS: usize = 300;
const MAX_LINES: usize = 3000;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// One way to look at the runs. All methods share its scale.
struct View {
    axes: [&'static str; 2],
    project: Box<dyn Fn(&Sample) -> DVec2>,
    low: DVec2,
    high: DVec2,
    /// Whether the second axis points down the page, as z does when seen from above.
    downward: bool,
    level: Vec<[DVec2; 2]>,
}

pub fn draw(scenario: &Scenario, comparison: &Comparison) -> Result<String> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (WIDTH, HEADER + ROW_HEIGHTS.iter().sum::<u32>()))
        .into_drawing_area();
    page.fill(&WHITE)?;
    draw_legend(&page, scenario, comparison)?;

    let views = views(scenario, comparison);
    let truth = comparison.truth.iter().flatten().max_by_key(|samples| samples.len());
    for (column, (method, runs)) in
        page.split_evenly((1, comparison.runs.len())).iter().zip(&comparison.runs)
    {
        let indent = (AXIS_LABELS.0 + GUTTER) as i32;
        column.draw_text(
            method.name(),
            &("sans-serif", 22, FontStyle::Bold).into(),
            (indent, 54),
        )?;
        column.draw_text(
            &format!("spread {} m", metres(spread(runs))),
            &("sans-serif", 18).into(),
            (indent, 78),
        )?;
        let mut rest = column.split_vertically(HEADER).1;
        for (view, height) in views.iter().zip(ROW_HEIGHTS) {
            let (panel, below) = rest.split_vertically(height);
            view.draw(&panel, runs, comparison.paces, truth)?;
            rest = below;
        }
    }
    page.present()?;
    drop(page);
    Ok(svg)
}

fn draw_legend(page: &Area, scenario: &Scenario, comparison: &Comparison) -> Result<()> {
    let line = |x, style| PathElement::new([(x, 24), (x + 30, 24)], style);
    let mut slots = (54..).step_by(150);
    let mut label = |text: &str| -> Result<i32> {
        let x = slots.next().unwrap_or_default();
        page.draw_text(text, &("sans-serif", 18).into(), (x + 38, 18))?;
        Ok(x)
    };
    for (pace, colour) in comparison.paces.iter().zip(COLOURS) {
        let x = label(&pace.label())?;
        match pace {
            Pace::Steady(_) => page.draw(&line(x, colour.stroke_width(2)))?,
            _ => [2, 9, 14, 26]
                .iter()
                .try_for_each(|along| page.draw(&dot((x + along, 24), colour)))?,
        }
    }
    if comparison.truth.is_some() {
        page.draw(&line(label("true path")?, TRUTH.stroke_width(7)))?;
    }
    if scenario.floor.is_some() || !scenario.pieces.is_empty() || !scenario.zones.is_empty() {
        page.draw(&line(label("level")?, LEVEL.into()))?;
    }
    label(comparison.feed.title())?;
    Ok(())
}

fn views(scenario: &Scenario, comparison: &Comparison) -> [View; 3] {
    let runs = comparison.runs.iter().flat_map(|(_, runs)| runs).map(|run| &run.samples);
    let samples: Vec<&Sample> = runs.chain(comparison.truth.iter().flatten()).flatten().collect();
    let pieces = scenario.pieces.iter().chain(scenario.zones.iter().map(|zone| &zone.piece));
    let mut edges: Vec<_> = pieces.flat_map(outline::edges).collect();
    let panel_width = WIDTH / comparison.runs.len() as u32 - AXIS_LABELS.0 - 2 * GUTTER;
    let panel = |row: usize| {
        DVec2::new(panel_width.into(), (ROW_HEIGHTS[row] - AXIS_LABELS.1 - 2 * GUTTER).into())
    };

    let mut above =
        View::of_place(["x (m)", "z (m), from above"], [0, 2], &samples, &edges, panel(0), true);
    above.downward = true;
    let extent = |axis: usize| {
        let (low, high) = bounds(samples.iter().map(|sample| DVec2::splat(sample.position[axis])));
        (low.x, high.x)
    };
    let ((x_low, x_high), (z_low, z_high)) = (extent(0), extent(2));
    let (axis, name, middle) =
        if x_high - x_low >= z_high - z_low { (0, "x (m)", x_low) } else { (2, "z (m)", z_low) };
    let across = |y| [-1e9, 1e9].map(|reach| DVec3::splat(middle + reach).with_y(y));
    edges.extend(scenario.floor.map(across));
    let side = View::of_place(
        [name, "y (m), from the side"],
        [axis, 1],
        &samples,
        &edges,
        panel(1),
        false,
    );

    let speed = |sample: &Sample| DVec2::new(seconds(sample.time), sample.velocity.length());
    let high = bounds(samples.iter().map(|sample| speed(sample))).1.max(DVec2::splat(1e-3))
        * DVec2::new(1.0, 1.05);
    let axes = ["time (s)", "speed (m/s)"];
    [
        above,
        side,
        View {
            axes,
            project: Box::new(speed),
            low: DVec2::ZERO,
            high,
            downward: false,
            level: Vec::new(),
        },
    ]
}

fn dot<T>(centre: T, colour: RGBColor) -> Circle<T, f64> {
    Circle::new(centre, 1.0, colour.filled())
}

fn bounds(points: impl Iterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(low, high), point| {
        (low.min(point), high.max(point))
    })
}

impl View {
    /// A view of two coordinates of the position, in a panel of `pixels`.
    fn of_place(
        axes: [&'static str; 2],
        [across, up]: [usize; 2],
        samples: &[&Sample],
        edges: &[[DVec3; 2]],
        pixels: DVec2,
        to_scale: bool,
    ) -> Self {
        let flat = move |point: DVec3| DVec2::new(point[across], point[up]);
        let (low, high) = bounds(samples.iter().map(|sample| flat(sample.position)));
        // The extra metres show the walls that the body stops short of.
        let mut size = (high - low) * 1.05 + 2.5;
        if to_scale {
            size = pixels * (size / pixels).max_element();
        }
        let (low, high) = ((low + high - size) / 2.0, (low + high + size) / 2.0);

        // Edges that land on the same pixels are drawn once, and then the longest are kept.
        let visible = edges.iter().filter_map(|edge| outline::clip(edge.map(flat), low, high));
        let key = |line: [DVec2; 2]| {
            let mut ends = line.map(|end| ((end - low) / size * pixels).as_ivec2().to_array());
            ends.sort_unstable();
            ends
        };
        let mut level: Vec<_> = visible
            .map(|line| (key(line), line))
            .collect::<BTreeMap<_, _>>()
            .into_values()
            .collect();
        level.sort_by(|a, b| b[0].distance(b[1]).total_cmp(&a[0].distance(a[1])));
        level.truncate(MAX_LINES);
        Self {
            axes,
            project: Box::new(move |sample| flat(sample.position)),
            low,
            high,
            downward: false,
            level,
        }
    }

    fn draw(
        &self,
        panel: &Area,
        runs: &[Run],
        paces: &[Pace],
        truth: Option<&Vec<Sample>>,
    ) -> Result<()> {
        let sign = if self.downward { -1.0 } else { 1.0 };
        let (bottom, top) =
            if self.downward { (-self.high.y, -self.low.y) } else { (self.low.y, self.high.y) };
        let mut chart = ChartBuilder::on(panel)
            .margin(GUTTER)
            .y_label_area_size(AXIS_LABELS.0)
            .x_label_area_size(AXIS_LABELS.1)
            .build_cartesian_2d(self.low.x..self.high.x, bottom..top)?;
        let label = |value: f64| ((value * 1e6).round() / 1e6 + 0.0).to_string();
        chart
            .configure_mesh()
            .disable_mesh()
            .x_labels(6)
            .y_labels(6)
            .x_label_formatter(&|x| label(*x))
            .y_label_formatter(&|y| label(y * sign))
            .x_desc(self.axes[0])
            .y_desc(self.axes[1])
            .label_style(("sans-serif", 15))
            .draw()?;

        let place = |point: DVec2| (point.x, point.y * sign);
        chart
            .draw_series(self.level.iter().map(|line| PathElement::new(line.map(place), LEVEL)))?;
        let area = chart.plotting_area();
        let points = |samples: &[Sample]| {
            let kept =
                samples.iter().step_by(samples.len().div_ceil(MAX_POINTS)).chain(samples.last());
            let mut points: Vec<_> = kept.map(|sample| place((self.project)(sample))).collect();
            points.dedup_by_key(|point| area.map_coordinate(point));
            points
        };
        if let Some(truth) = truth {
            area.draw(&PathElement::new(points(truth), TRUTH.stroke_width(7)))?;
        }
        for ((run, pace), colour) in runs.iter().zip(paces).zip(COLOURS) {
            let points = points(&run.samples);
            match pace {
                Pace::Steady(_) => area.draw(&PathElement::new(points, colour.stroke_width(2)))?,
                // A line across a stall would cut corners that the body does not.
                _ => points
                    .into_iter()
                    .step_by(3)
                    .try_for_each(|point| area.draw(&dot(point, colour)))?,
            }
        }
        Ok(())
    }
}
