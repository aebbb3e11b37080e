/// The world that the movers of version 2 were stored in. It has a floor, a wall at x = 5, a bank of
/// 60° that rises from z = -20, and a carousel about x = -20, in a zone.
struct Yard;

impl World for Yard {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let behind = |point: DVec3, normal: DVec3| {
            sweep.hit_convex(|from| from - normal * normal.dot(from - point).max(0.0))
        };
        let (mut carousel, middle) = (Course::default(), DVec3::X * -20.0);
        (carousel.pivot, carousel.spin) = (middle, DVec3::Y / 2.0);
        let disc = |from: DVec3| {
            (middle + (from - middle).with_y(0.0).clamp_length_max(6.0)).with_y(from.y.min(1.0))
        };
        let hits = [
            behind(DVec3::ZERO, DVec3::Y),
            behind(DVec3::X * 5.0, DVec3::NEG_X),
            behind(DVec3::Z * -20.0, DVec3::new(0.0, 0.5, 0.75_f64.sqrt())),
            carousel.sweep(sweep, |sweep, _| sweep.hit_convex(disc)),
        ];
        let numbered = |(solid, hit): (u64, Option<Hit>)| {
            let mut hit = hit?;
            hit.solid = solid;
            Some(hit)
        };
        sweep.first((0..).zip(hits).filter_map(numbered))
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        if sweep.from.x < -10.0 {
            found(Zone::new(7, 0b10));
        }
    }
}
