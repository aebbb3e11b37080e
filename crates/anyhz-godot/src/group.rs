//! The node that advances the bodies under it together.

use std::collections::HashMap;
use std::error::Error;

use anyhz_host::Group;
use godot::prelude::*;

use crate::body::{AnyhzBody2D, AnyhzBody3D, Body, together, variables, with};
use crate::convert::{object, solid_of};

const WITHIN: &str = "the group is advancing, so a signal of one of its bodies cannot do this";

/// Advances the anyhz bodies under it on one clock.
///
/// They block, ride and nudge each other by their layers and masks, and their paths are the same at any
/// frame rate and in any order. Set their input, and call this node's `advance` in place of theirs.
#[derive(GodotClass)]
#[class(base = Node)]
pub struct AnyhzGroup {
    /// Of the 3D bodies and of the 2D ones. It is `None` while they advance.
    groups: Option<[Group; 2]>,
    base: Base<Node>,
}

#[derive(Default)]
struct Bodies {
    solid: Vec<Gd<AnyhzBody3D>>,
    flat: Vec<Gd<AnyhzBody2D>>,
}

/// The groups, the path of each solid that they name by its place in that list, and the paths of the
/// members whose states follow.
type Header = ([Group; 2], Vec<Option<String>>, Vec<String>);

#[godot_api]
impl INode for AnyhzGroup {
    fn init(base: Base<Node>) -> Self {
        Self { groups: Some(Default::default()), base }
    }
}

#[godot_api]
impl AnyhzGroup {
    /// Moves every body under it on by `delta` seconds, however deep it is. One that is paused is
    /// left out. In a handler, only the body that signals is at the event's time.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        let taken = match godot::init::is_main_thread() {
            true => this.bind_mut().groups.take().ok_or(WITHIN),
            false => Err("it must be called from the main thread"),
        };
        let Some(mut groups) = crate::report("AnyhzGroup.advance", taken) else { return };
        let Bodies { solid, flat } = Bodies::under(this.upcast_ref());
        if crate::report("AnyhzGroup.advance", Group::default().begin(delta)).is_some() {
            together::advance(&mut groups[0], solid, delta);
            together::advance(&mut groups[1], flat, delta);
        }
        if this.is_instance_valid() {
            this.bind_mut().groups = Some(groups);
        }
    }

    /// The seconds that it has been advanced by in all, as of the last frame that has ended.
    #[func]
    fn get_time(&self) -> f64 {
        let groups = crate::report("AnyhzGroup.get_time", self.groups.as_ref().ok_or(WITHIN));
        groups.map_or(0.0, |groups| groups[0].time().as_secs_f64())
    }

    /// The state of the group and of all its bodies, for a rollback or a peer that runs the same release.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> Array<PackedByteArray> {
        crate::report("AnyhzGroup.save_state", Self::save(&this)).unwrap_or_default()
    }

    /// Goes back to a state from `save_state`, and says whether it could. Bodies are matched by their
    /// paths, and one that is in only the state or only the scene is left out.
    #[func(gd_self)]
    fn restore_state(mut this: Gd<Self>, state: Array<PackedByteArray>) -> bool {
        crate::report("AnyhzGroup.restore_state", Self::restore(&mut this, &state)).is_some()
    }

    /// A 32-bit number that is equal on two peers whose groups are in the same state, whatever the
    /// order of their bodies.
    #[func(gd_self)]
    fn get_state_checksum(this: Gd<Self>) -> u32 {
        fn sum<B: Body>(group: &Group, bodies: Vec<Gd<B>>) -> u32 {
            let one = |body: Gd<B>| {
                let own = variables::checksum(&body).unwrap_or_default();
                own.wrapping_add(with(&body, |driver, _| group.checksum([&driver.body])))
            };
            bodies.into_iter().map(one).fold(0, u32::wrapping_add)
        }
        let groups = this.bind().groups.clone().ok_or(WITHIN);
        let Bodies { solid, flat } = Bodies::under(this.upcast_ref());
        let groups = crate::report("AnyhzGroup.get_state_checksum", groups);
        groups.map_or(0, |[one, other]| sum(&one, solid).wrapping_add(sum(&other, flat)))
    }
}

impl AnyhzGroup {
    fn save(this: &Gd<Self>) -> Result<Array<PackedByteArray>, Box<dyn Error>> {
        let (mut groups, node) =
            (this.bind().groups.clone().ok_or(WITHIN)?, this.upcast_ref::<Node>());
        let path = |solid| {
            let other =
                object::<Node>(solid).filter(|it| it.is_inside_tree() && node.is_inside_tree());
            other.map(|other| node.get_path_to(&other).to_string())
        };
        let (mut places, mut solids) = (HashMap::new(), Vec::new());
        for group in &mut groups {
            group.renumber(|solid| {
                *places.entry(solid).or_insert_with(|| {
                    solids.push(path(solid));
                    solids.len() as u64 - 1
                })
            });
        }
        let Bodies { solid, flat } = Bodies::under(node);
        let (mut members, mut states) = (Vec::new(), Array::new());
        for (id, state) in solid.into_iter().map(save).chain(flat.into_iter().map(save)) {
            members.push(path(id).ok_or("it must be in the scene tree")?);
            states.push(&PackedByteArray::from(state.ok_or("one of its bodies cannot be saved")?));
        }
        let header: Header = (groups, solids, members);
        states.push_front(&PackedByteArray::from(serde_json::to_vec(&header)?));
        Ok(states)
    }

    fn restore(this: &mut Gd<Self>, state: &Array<PackedByteArray>) -> Result<(), Box<dyn Error>> {
        this.bind().groups.as_ref().ok_or(WITHIN)?;
        let header = serde_json::from_slice::<Header>(state.front().unwrap_or_default().as_slice());
        let (mut groups, solids, members) =
            header.map_err(|error| format!("this is not a group's state: {error}"))?;
        (members.len() + 1 == state.len())
            .then_some(())
            .ok_or("some of its bodies' states are missing")?;
        let node = this.upcast_ref::<Node>();
        let find = |path: &String| node.get_node_or_null(path.as_str());
        // A bad state changes nothing, so all are read before any is given.
        let found = members.iter().map(find).zip(state.iter_shared().skip(1));
        let found: Vec<_> = found.filter_map(|(body, state)| Some((body?, state))).collect();
        found.iter().try_for_each(|(body, state)| crate::body::check_state(state, body))?;
        let id = |place: u64| solids.get(usize::try_from(place).ok()?)?.as_ref().and_then(find);
        for group in &mut groups {
            // Those that are not here get numbers that are no object's.
            group.renumber(|place| id(place).map_or(place, |it| solid_of(&it)));
        }
        for (body, state) in found.into_iter().filter(|(body, _)| body.is_instance_valid()) {
            match body.try_cast::<AnyhzBody3D>().map_err(Gd::try_cast::<AnyhzBody2D>) {
                Ok(body) => _ = variables::restore(&body, &state),
                Err(Ok(body)) => _ = variables::restore(&body, &state),
                Err(Err(_)) => {}
            }
        }
        this.bind_mut().groups = Some(groups);
        Ok(())
    }
}

fn save<B: Body>(body: Gd<B>) -> (u64, Option<Vec<u8>>) {
    (solid_of(&body), variables::save_compact(&body))
}

impl Bodies {
    fn under(node: &Node) -> Self {
        let mut bodies = Self::default();
        bodies.gather(node);
        bodies
    }

    /// It looks no further than a body or another group.
    fn gather(&mut self, node: &Node) {
        for child in node.get_children().iter_shared() {
            match_class! { child,
                body @ AnyhzBody3D => self.solid.push(body),
                body @ AnyhzBody2D => self.flat.push(body),
                _ @ AnyhzGroup => {},
                other => self.gather(&other),
            }
        }
    }
}
