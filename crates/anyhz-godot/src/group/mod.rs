//! The nodes that advance the bodies under them together.

mod state;

use std::time::Duration;

use anyhz_host::Group;
use godot::prelude::*;

use crate::body::together::{self, Escort};
use crate::body::{AnyhzBody2D, AnyhzBody3D};
use crate::report;

const WITHIN: &str = "the group is advancing, so a signal of one of its bodies cannot do this";

/// Of the 3D bodies and of the 2D ones.
type Groups = [Group; 2];

#[derive(Default)]
struct Bodies {
    solid: Vec<Gd<AnyhzBody3D>>,
    flat: Vec<Gd<AnyhzBody2D>>,
}

macro_rules! group_class {
    ($class:ident: $base:ident) => {
        /// Advances the anyhz bodies under it on one clock. An `AnyhzGroup` is a `Node3D`, and an
        /// `AnyhzGroup2D` is a `Node2D`.
        ///
        /// They block, ride and nudge each other by their layers and masks, and their paths are the same at any
        /// frame rate and in any order. Set their input, and call this node's `advance` in place of theirs.
        #[derive(GodotClass)]
        #[class(init, base = $base)]
        pub struct $class {
            /// `None` while they advance.
            #[init(val = Some(Groups::default()))]
            groups: Option<Groups>,
            /// When the frame that they are in began.
            started: Duration,
            base: Base<$base>,
        }

        impl $class {
            fn play(mut this: Gd<Self>, delta: f64, escort: Escort) {
                let taken = match godot::init::is_main_thread() {
                    true => this.bind_mut().groups.take().ok_or(WITHIN),
                    false => Err("it must be called from the main thread"),
                };
                let Some(mut groups) = report("AnyhzGroup.advance", taken) else { return };
                this.bind_mut().started = groups[0].time();
                Bodies::under(this.upcast_ref()).advance(&mut groups, delta, escort);
                if this.is_instance_valid() {
                    this.bind_mut().groups = Some(groups);
                }
            }
        }

        #[godot_api]
        impl $class {
            /// Moves every body under it on by `delta` seconds, however deep it is. One that is paused is
            /// left out. In a handler, only the body that signals is at the event's time.
            #[func(gd_self)]
            fn advance(this: Gd<Self>, delta: f64) {
                Self::play(this, delta, None);
            }

            /// The seconds that it has been advanced by in all, as of the last frame that has ended.
            #[func]
            fn get_time(&self) -> f64 {
                self.groups.as_ref().map_or(self.started, |groups| groups[0].time()).as_secs_f64()
            }

            /// The state of the group and of all its bodies, for a rollback or a peer that runs the same release.
            #[func(gd_self)]
            fn save_state(this: Gd<Self>) -> Array<PackedByteArray> {
                let groups = this.bind().groups.clone().ok_or(WITHIN.into());
                let state = groups.and_then(|groups| state::save(this.upcast_ref(), groups));
                report("AnyhzGroup.save_state", state).unwrap_or_default()
            }

            /// Goes back to a state from `save_state`, and says whether it could. Bodies are matched by their
            /// paths, and one that is in only the state or only the scene is left out.
            #[func(gd_self)]
            fn restore_state(mut this: Gd<Self>, state: Array<PackedByteArray>) -> bool {
                let idle = this.bind().groups.is_some().then_some(()).ok_or(WITHIN.into());
                let groups = idle.and_then(|()| state::restore(this.upcast_ref(), &state));
                let groups = report("AnyhzGroup.restore_state", groups);
                groups.map(|groups| this.bind_mut().groups = Some(groups)).is_some()
            }

            /// A 32-bit number that is equal on two peers whose groups are in the same state, whatever the
            /// order of their bodies.
            #[func(gd_self)]
            fn get_state_checksum(this: Gd<Self>) -> u32 {
                let groups = this.bind().groups.clone().ok_or(WITHIN);
                let groups = report("AnyhzGroup.get_state_checksum", groups);
                groups.map_or(0, |groups| state::checksum(this.upcast_ref(), &groups))
            }
        }
    };
}

// Any other node between a level and its bodies would cut them off from its transform and visibility.
group_class!(AnyhzGroup: Node3D);
group_class!(AnyhzGroup2D: Node2D);

/// The group that advances a `body`. There is none for one that is under another body.
pub fn of(body: &Node) -> Option<Gd<Node>> {
    let is = |node: &Gd<Node>, classes: [godot::meta::ClassId; 2]| {
        classes.iter().any(|class| node.is_class(&class.to_gstring()))
    };
    std::iter::successors(body.get_parent(), |node| node.get_parent())
        .take_while(|node| !is(node, [AnyhzBody3D::class_id(), AnyhzBody2D::class_id()]))
        .find(|node| is(node, [AnyhzGroup::class_id(), AnyhzGroup2D::class_id()]))
}

/// Advances a `group` of either class.
pub fn advance(group: Gd<Node>, delta: f64, escort: Escort) {
    match_class! { group,
        group @ AnyhzGroup => AnyhzGroup::play(group, delta, escort),
        group @ AnyhzGroup2D => AnyhzGroup2D::play(group, delta, escort),
    }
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
                _ @ AnyhzGroup2D => {},
                other => self.gather(&other),
            }
        }
    }

    fn advance(self, [solid, flat]: &mut Groups, delta: f64, escort: Escort) {
        if report("AnyhzGroup.advance", Group::default().begin(delta)).is_some() {
            together::advance(solid, self.solid, delta, escort);
            together::advance(flat, self.flat, delta, None);
        }
    }
}
