//! A body's node, in the mover's units, and the engine's own character code.

use anyhz::glam::{DAffine3, DMat3, DQuat, DVec3};
use anyhz::{Contact, Mode, RigidBodies};
use anyhz_host::Layers;
use godot::prelude::*;

use super::outline::{Outline, Piece};
use crate::convert::Units;
use crate::physics::Server;

/// The settings of a `CharacterBody` that a tuning has too, as the engine holds them.
#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    /// In radians.
    pub floor_max_angle: f32,
    /// In the scene's units.
    pub floor_snap_length: f32,
    pub floor_constant_speed: bool,
    pub slide_on_ceiling: bool,
    pub platform_on_leave: i32,
}

impl Rules {
    /// The `platform_on_leave` that adds no velocity.
    pub const DO_NOTHING: i32 = 2;

    /// What a new node has, which differs between 2D and 3D only in this.
    pub const fn usual(floor_snap_length: f32) -> Self {
        Self {
            floor_max_angle: std::f32::consts::FRAC_PI_4,
            floor_snap_length,
            floor_constant_speed: false,
            slide_on_ceiling: true,
            platform_on_leave: 0,
        }
    }
}

/// What differs between 2D and 3D.
pub trait Dimension {
    type Units: Units + RigidBodies + 'static;
    type Server: Server<Units = Self::Units>;
    type Collision: GodotClass;
    /// All that places the node, to put it back by.
    type Pose: Copy;

    /// The class, for messages.
    const NAME: &'static str;
    /// What a new node has.
    const USUAL_RULES: Rules;
    const USUAL_UNITS: Self::Units;

    fn units(&self) -> Self::Units;
    /// Takes in what the node says of its units.
    fn read_units(&mut self) {}
    fn mode(&self) -> Mode;
    fn pose(&self) -> Self::Pose;
    fn set_pose(&mut self, pose: Self::Pose);
    /// Whether it has a yaw, which the mover's facing can turn.
    fn can_face(&self) -> bool;
    /// Gives it a [`basis`](Host::basis) that is only turned from the one that it has.
    fn set_basis(&mut self, basis: DMat3);
    /// A point of an animation's track. In 2D that has no z.
    fn vector_of(point: Vector3) -> <Self::Units as Units>::Vector;
    /// Puts it just past the one-way floor that the engine has it on, if it is on one.
    fn sink_through(&mut self) {}
    /// What one of the engine's collisions touches.
    fn contacts(&self, collision: &Gd<Self::Collision>) -> Vec<Contact>;
}

pub trait Host: Dimension {
    /// Forgets what it has read of the node, since a script has had its turn.
    fn wake(&mut self);
    /// What tells the node's script that it has moved, if it has and the script wants to know.
    fn take_notice(&mut self) -> Option<Box<dyn FnOnce()>>;

    fn node(&self) -> &Gd<Node>;
    fn physics_node(&self) -> &<Self::Server as Server>::Node;
    /// Whether it is in a space that can be queried now. Asking does not touch the space.
    fn is_space_free(&self) -> bool;
    /// Whether the engine can move it. A node that is disabled is in the tree, and in no space.
    fn is_in_space(&self) -> bool;

    /// The node's turn and scale, and its enabled shapes.
    fn pieces(&self) -> (DAffine3, Vec<Piece>);
    /// The names of the nodes that hold those, in quotes.
    fn shape_names(&self) -> Vec<String>;
    /// Has other bodies meet this shape in place of the node's own, which are left as they are.
    fn stand_in(&mut self, outline: Outline, tilt: DQuat) -> Gd<Resource>;
    fn stand_down(&mut self, stand_in: &Gd<Resource>);

    /// Out of the tree, it is where its parents would put it.
    fn origin(&self) -> DVec3;
    fn set_origin(&mut self, origin: DVec3);
    /// Its `position`.
    fn local_origin(&self) -> DVec3;
    fn velocity(&self) -> DVec3;
    fn set_velocity(&mut self, velocity: DVec3);
    fn up(&self) -> DVec3;
    fn set_up(&mut self, up: DVec3);
    /// Its turn and scale in the mover's space.
    fn basis(&self) -> DMat3;
    fn layers(&self) -> Layers;
    fn is_floating(&self) -> bool;
    /// How far the engine keeps it from solids.
    fn margin(&self) -> f64;
    fn rules(&self) -> Rules;
    fn set_rules(&mut self, rules: Rules);

    fn move_and_slide(&mut self) -> bool;
    /// A `move_and_slide` that meets nothing, so that the engine takes it to be in the air.
    fn forget_contacts(&mut self);
    fn apply_floor_snap(&mut self);
    fn floor_normal(&self) -> Option<DVec3>;
    fn is_on_wall(&self) -> bool;
    fn is_on_ceiling(&self) -> bool;
    fn platform_velocity(&self) -> DVec3;
    fn slide_collisions(&self) -> Vec<Gd<Self::Collision>>;
    /// How far it gets along `motion` from an origin, and what stops it, if anything does.
    fn test_move(&self, from: DVec3, motion: DVec3) -> Option<(DVec3, Contact)>;
    /// From inside a solid, it hits that with no normal.
    fn ray(&self, from: DVec3, motion: DVec3) -> Option<Contact>;

    /// Acts under other rules, and then puts the node's own back.
    fn under<T>(&mut self, edit: impl FnOnce(&mut Rules), act: impl FnOnce(&mut Self) -> T) -> T {
        let (own, mut rules) = (self.rules(), self.rules());
        edit(&mut rules);
        if rules == own {
            return act(self);
        }
        self.set_rules(rules);
        let result = act(self);
        self.set_rules(own);
        result
    }

    /// Snaps down by up to `depth` metres, onto anything but a sheer wall.
    fn snap_to_anything(&mut self, depth: f64) {
        let (angle, length) = (89_f32.to_radians(), (depth * self.units().scale()) as f32);
        let edit =
            |rules: &mut Rules| (rules.floor_max_angle, rules.floor_snap_length) = (angle, length);
        self.under(edit, Self::apply_floor_snap);
    }

    /// The time that `move_and_slide` would move by, in seconds.
    fn delta(&self) -> f64 {
        match godot::classes::Engine::singleton().is_in_physics_frame() {
            true => self.node().get_physics_process_delta_time(),
            false => self.node().get_process_delta_time(),
        }
    }
}

pub fn contact(point: DVec3, normal: DVec3, solid: u64) -> Contact {
    let mut contact = Contact::default();
    (contact.point, contact.normal, contact.solid) = (point, normal, solid);
    contact
}
