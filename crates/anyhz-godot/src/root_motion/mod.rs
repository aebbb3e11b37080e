//! Root motion, from an animation's root track.

mod rig;

use anyhz::glam::{DMat3, DQuat, DVec3};
use anyhz::{Key, Motion, Name};
use anyhz_host::twist;
use godot::classes::Animation;
use godot::classes::animation::{LoopMode, TrackType};
use godot::prelude::*;

use crate::convert::wide;

/// A track is read at its keys, and this many times a second between them, for its curves.
const SAMPLE_RATE: f64 = 60.0;

/// The most readings between keys, however long the animation.
const MAX_SAMPLES: f64 = 2048.0;

/// A root that rises or sinks by less than this in all, in metres, is only bobbing.
const BOB: f64 = 0.05;

type Fault = Box<dyn std::error::Error>;

/// A path that a body plays in place of its walk, as a roll or a lunge.
///
/// Make one with `from_animation`, and give it to a body's `play_motion`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct AnyhzMotion {
    /// It starts and ends as a move of this name. At first that is the animation's.
    #[var]
    name: StringName,
    /// Seconds of the animation in each of the body's, from 0 to 100.
    #[var]
    speed: f64,
    /// Whether it starts again from where it ends, until `stop_motion`. At first, as the animation does.
    #[var]
    loops: bool,
    /// Whether the body keeps its last velocity. Otherwise it ends at rest.
    #[var]
    keeps_velocity: bool,
    /// Whether the body goes on turning as its tuning's `face` says, and turns the path with it.
    #[var]
    steers: bool,
    /// Whether the path's height takes the place of gravity, as for a vault. At first it does if the
    /// root ends at another height than it starts at. Until it is set, it is read here by `model_basis`
    /// alone, and is played by the body's model.
    #[var(get, set)]
    rises: PhantomVar<bool>,
    /// How the animated root's parent is turned and scaled within the body. Left as it is, that is
    /// read from the model under the body, with its skeleton's `motion_scale`.
    #[var(get, set)]
    model_basis: PhantomVar<Basis>,
    /// What `rises` and `model_basis` have been set to.
    given_rise: Option<bool>,
    given_basis: Option<Basis>,
    root_track: NodePath,
    samples: Vec<Sample>,
    marks: Vec<(String, f64)>,
}

/// The root at one time, in the scene's units. In 2D it has no z.
#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    position: Vector3,
    rotation: Quaternion,
}

#[godot_api]
impl AnyhzMotion {
    /// From the tracks that have this path, as in `AnimationMixer.root_motion_track`: a 3D position
    /// and rotation, or a property that is a `Vector2` or `Vector3`. The animation's markers become
    /// marks. It is null if there is no such track.
    #[func]
    pub fn from_animation(
        animation: Option<Gd<Animation>>,
        root_track: NodePath,
    ) -> Option<Gd<Self>> {
        let read = animation
            .ok_or("the animation is null".into())
            .and_then(|it| Self::read(it, &root_track));
        crate::report("AnyhzMotion.from_animation", read).map(Gd::from_object)
    }

    /// Adds an instant at which the body emits `marked`, in the animation's seconds. There is room for 8.
    #[func]
    fn add_mark(&mut self, name: StringName, time: f64) {
        self.marks.push((name.to_string(), time));
    }

    #[func]
    fn get_rises(&self) -> bool {
        self.rises_under(self.get_model_basis())
    }

    #[func]
    fn set_rises(&mut self, rises: bool) {
        self.given_rise = Some(rises);
    }

    #[func]
    fn get_model_basis(&self) -> Basis {
        self.given_basis.unwrap_or(Basis::IDENTITY)
    }

    #[func]
    fn set_model_basis(&mut self, basis: Basis) {
        self.given_basis = Some(basis);
    }
}

impl AnyhzMotion {
    fn read(mut animation: Gd<Animation>, path: &NodePath) -> Result<Self, Fault> {
        let find = |kind| {
            let track = animation.find_track(path, kind);
            let is_used = track >= 0 && animation.track_is_enabled(track);
            (is_used && animation.track_get_key_count(track) > 0).then_some(track)
        };
        let tracks = [TrackType::POSITION_3D, TrackType::ROTATION_3D, TrackType::VALUE].map(find);
        let ([moves, turns, value], length) = (tracks, f64::from(animation.get_length()));
        if tracks == [None; 3] {
            return Err(format!("the animation has no keys for \"{path}\"").into());
        }
        // At the end of a loop, the engine would give the start again.
        let mode = animation.get_loop_mode();
        let loops = mode != LoopMode::NONE;
        if loops {
            animation = animation.duplicate_resource();
            animation.set_loop_mode(LoopMode::NONE);
        }
        let sample = |time: f64| {
            let position = match (moves, value) {
                (Some(track), _) => animation.position_track_interpolate(track, time),
                (None, Some(track)) => point(&animation.value_track_interpolate(track, time))?,
                (None, None) => Vector3::ZERO,
            };
            let rotation = turns.map(|track| animation.rotation_track_interpolate(track, time));
            Ok(Sample { time, position, rotation: rotation.unwrap_or_default() })
        };
        let times = times(&animation, tracks.into_iter().flatten(), length);
        let mut samples: Vec<_> = times.into_iter().map(sample).collect::<Result<_, Fault>>()?;
        if mode == LoopMode::PINGPONG {
            let back = samples.iter().rev().skip(1);
            samples.extend(Vec::from_iter(
                back.map(|&it| Sample { time: 2.0 * length - it.time, ..it }),
            ));
        }
        let name = animation.get_name();
        Ok(Self {
            name: if name.is_empty() { "motion".into() } else { StringName::from(&name) },
            speed: 1.0,
            loops,
            keeps_velocity: false,
            steers: false,
            rises: PhantomVar::default(),
            model_basis: PhantomVar::default(),
            given_rise: None,
            given_basis: None,
            root_track: path.clone(),
            samples,
            marks: markers(&mut animation),
        })
    }

    fn rises_under(&self, model: Basis) -> bool {
        let ends = self.samples.first().zip(self.samples.last());
        let rise = ends.map_or(0.0, |(first, last)| (model * (last.position - first.position)).y);
        self.given_rise.unwrap_or(f64::from(rise.abs()) > BOB)
    }

    pub fn name(&self) -> &StringName {
        &self.name
    }

    /// `place` takes a point in the `body` into the frame of a motion's keys.
    pub fn bake(&self, body: &Node, place: impl Fn(Vector3) -> DVec3) -> Result<Motion, Fault> {
        let found = || rig::basis_in(body, &self.root_track);
        let model = self.given_basis.or_else(found).unwrap_or(Basis::IDENTITY);
        if !model.determinant().is_normal() {
            return Err(format!("the model's basis must have an inverse, but is {model}").into());
        }
        let first = self.samples.first().map(|sample| sample.rotation).unwrap_or_default();
        let mut yaw = 0.0;
        let key = |&Sample { time, position, rotation }: &Sample| {
            let turned = Basis::from_quaternion((rotation * first.inverse()).normalized());
            let [x, y, z] = (model * turned * model.inverse()).to_cols().map(wide);
            yaw = twist(DQuat::from_mat3(&DMat3::from_cols(x, y, z)).normalize()).unwrap_or(yaw);
            Key::new(time, place(model * position)).turned(yaw)
        };
        let mut keys = Vec::from_iter(self.samples.iter().map(key));
        let mut motion = Motion::of_root(&mut keys, self.rises_under(model))?;
        for (name, time) in &self.marks {
            motion = motion.marked(name, *time)?;
        }
        let play = &mut motion.play;
        (play.name, play.speed) = (Name::new(&self.name.to_string())?, self.speed);
        (play.loops, play.keeps_velocity, play.steers) =
            (self.loops, self.keeps_velocity, self.steers);
        Ok(motion)
    }
}

/// When to read some tracks, in order from zero to `length`.
fn times(animation: &Animation, tracks: impl Iterator<Item = i32>, length: f64) -> Vec<f64> {
    /// Times that are closer than this, in seconds, are one that was rounded to an `f32`.
    const SAME_TIME: f64 = 1e-5;
    let keys = |track| (0..animation.track_get_key_count(track)).map(move |key| (track, key));
    let mut times: Vec<_> = tracks
        .flat_map(keys)
        .map(|(track, key)| animation.track_get_key_time(track, key))
        .collect();
    let steps = (length * SAMPLE_RATE).ceil().clamp(1.0, MAX_SAMPLES);
    times.extend((0..=steps as u32).map(|step| length * f64::from(step) / steps));
    times.retain(|&time| time == length || (0.0..length - SAME_TIME).contains(&time));
    times.sort_by(f64::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier < SAME_TIME);
    times
}

fn point(value: &Variant) -> Result<Vector3, Fault> {
    let flat = value.try_to::<Vector2>().map(|it| Vector3::new(it.x, it.y, 0.0));
    let point = flat.or_else(|_| value.try_to());
    point.map_err(|_| format!("the root track holds {value}, which is not a vector").into())
}

/// Godot has had these since 4.4.
fn markers(animation: &mut Gd<Animation>) -> Vec<(String, f64)> {
    if !animation.has_method("get_marker_names") {
        return Vec::new();
    }
    let names: PackedStringArray =
        animation.call("get_marker_names", &[]).try_to().unwrap_or_default();
    let length = f64::from(animation.get_length());
    let mark = |name: &GString| {
        let time: f64 = animation.call("get_marker_time", &[name.to_variant()]).try_to().ok()?;
        Some((name.to_string(), time.min(length)))
    };
    names.as_slice().iter().filter_map(mark).collect()
}
