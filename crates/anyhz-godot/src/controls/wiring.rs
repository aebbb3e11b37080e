//! What a controls node does as it enters the tree, in each frame and at each event.
//!
//! The node is never bound while its body is, so a handler of the body's can call it or free it.

use std::time::Duration;

use anyhz_host::Character;
use godot::classes::{Input, InputEvent, Window};
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use godot::signal::ConnectHandle;

use super::desk;
use super::pointer::{self, Mouse};
use super::seat::{Options, Seat};
use crate::body::{self, Body};
use crate::group;

pub trait Controls: GodotClass + Bounds<Declarer = DeclUser> + Inherits<Node> {
    type Body: Body;

    fn options(&self) -> Options;
    fn wiring(&mut self) -> &mut Wiring;
    /// Shows the view, once the body has moved.
    fn show(_this: Gd<Self>) {}
}

#[derive(Default)]
pub struct Wiring {
    seat: Seat,
    /// `Some` while it is in the tree under a body.
    connections: Option<Vec<ConnectHandle>>,
    /// Whether it has given the body a pilot.
    is_piloting: bool,
    /// The yaw and the pitch that the next pilot starts with. With no yaw, that is the body's.
    pub angles: (Option<f64>, f64),
    /// The body's time when it was given this frame's input.
    fed_at: Option<Duration>,
}

pub fn enter<C: Controls>(mut this: Gd<C>) {
    if body_of(&this).is_none() {
        let parent = C::Body::class_id();
        return complain(&this, &format!("it must be a child of an {parent}"));
    }
    let (node, id) = (this.upcast_ref::<Node>(), this.instance_id());
    let (tree, Some(root)) = (node.get_tree(), root_of(node)) else { return };
    let window = node.get_window().filter(|window| !window.is_embedded()).unwrap_or(root.clone());
    // A signal that is being emitted still calls what has just been disconnected.
    let find = move || {
        let this = Gd::<C>::try_from_instance_id(id).ok();
        this.filter(|it| it.upcast_ref::<Node>().is_inside_tree())
    };
    let seat = move |act: &dyn Fn(&mut Seat)| {
        find().into_iter().for_each(|mut it| act(&mut it.bind_mut().wiring().seat));
    };
    let connections = vec![
        tree.signals().physics_frame().connect(move || desk::with(|desk| desk.begin_frame(&root))),
        tree.signals().process_frame().connect(move || find().into_iter().for_each(feed)),
        window.signals().window_input().connect(move |event: Gd<InputEvent>| {
            find().into_iter().for_each(|this| overhear(this, &event));
        }),
        window.signals().focus_exited().connect(move || seat(&Seat::release_all)),
        Input::singleton().signals().joy_connection_changed().connect(move |pad: i64, _: bool| {
            seat(&|seat| seat.unplug(pad as i32));
        }),
    ];
    this.bind_mut().wiring().connections = Some(connections);
    desk::with(desk::Desk::sit);
}

pub fn leave<C: Controls>(mut this: Gd<C>) {
    let Some(connections) = this.bind_mut().wiring().connections.take() else { return };
    connections.into_iter().filter(ConnectHandle::is_connected).for_each(ConnectHandle::disconnect);
    desk::with(desk::Desk::leave);
    let angles = with_character(&mut this, |character| {
        let angles = character.look_angles();
        crate::report(C::class_id(), character.dismiss_pilot());
        angles
    });
    let mut controls = this.bind_mut();
    let wiring = controls.wiring();
    wiring.seat.pointer.take_charge(false);
    let angles = angles.flatten().map_or(wiring.angles, |(yaw, pitch)| (Some(yaw), pitch));
    *wiring = Wiring { angles, ..Wiring::default() };
}

fn overhear<C: Controls>(mut this: Gd<C>, event: &Gd<InputEvent>) {
    root_of(this.upcast_ref()).inspect(|root| desk::with(|desk| desk.stamp(event, root)));
    refresh(&mut this);
    this.bind_mut().wiring().seat.overhear(event);
    if is_placeless(this.upcast_ref(), event) && this.upcast_ref::<Node>().can_process() {
        take(this, event);
    }
}

pub fn hear<C: Controls>(this: Gd<C>, event: &Gd<InputEvent>) {
    if !is_placeless(this.upcast_ref(), event) {
        take(this, event);
    }
}

/// Of a split screen's views, only one that is at the window's centre is told of a captured mouse.
fn is_placeless(node: &Node, event: &InputEvent) -> bool {
    event.is_class("InputEventMouseMotion")
        && node.get_viewport().is_some_and(|it| it.is_class("SubViewport"))
        && pointer::is_captured()
}

fn take<C: Controls>(mut this: Gd<C>, event: &Gd<InputEvent>) {
    let viewport = this.upcast_ref::<Node>().get_viewport();
    if let Some(viewport) = viewport.filter(|_| this.bind_mut().wiring().connections.is_some()) {
        refresh(&mut this);
        this.bind_mut().wiring().seat.hear(event, viewport.get_visible_rect().size);
    }
}

/// Gives the body this frame's input, before any node's `_process` can advance it.
fn feed<C: Controls>(mut this: Gd<C>) {
    let node = this.clone().upcast::<Node>();
    let Some((body, root)) = body_of(&this).zip(root_of(&node)) else { return };
    let time = desk::with(|desk| {
        desk.begin_frame(&root);
        desk.frame_time(node.get_process_delta_time())
    });
    refresh(&mut this);
    let (news, settings, angles) = {
        let mut controls = this.bind_mut();
        let Wiring { seat, is_piloting, angles, .. } = controls.wiring();
        let Options { is_enabled, has_keyboard, mouse, .. } = seat.options;
        let is_running = node.can_process();
        seat.pointer
            .take_charge(is_running && is_enabled && has_keyboard && mouse == Mouse::Capture);
        seat.poll(is_running);
        if !is_running {
            return;
        }
        *is_piloting = true;
        (std::mem::take(&mut seat.news), seat.options.piloting.clone(), *angles)
    };
    let fed_at = body::with(&body, |driver, host| {
        let (pilot, mover) = driver.pilot(host, angles);
        pilot.settings = settings;
        pilot.begin_frame(mover, time);
        news.into_iter().for_each(|news| news.tell(pilot));
        mover.time()
    });
    if this.is_instance_valid() {
        this.bind_mut().wiring().fed_at = Some(fed_at);
    }
}

/// Advances the body or its group, unless a script or another player's controls have in this frame.
pub fn process<C: Controls>(mut this: Gd<C>, delta: f64) {
    let fed_at = this.bind_mut().wiring().fed_at.take();
    let Some((body, fed_at)) = body_of(&this).zip(fed_at) else { return };
    let advances = this.bind_mut().wiring().seat.options.advances;
    if advances && body::with(&body, |driver, _| driver.body.mover.time() <= fed_at) {
        match group::of(body.upcast_ref()) {
            Some(mut group) => _ = group.call("advance", &[delta.to_variant()]),
            None => body::advance(&body, delta, None),
        }
    }
    if this.is_instance_valid() {
        C::show(this.clone());
    }
    // A script may advance it later in the frame.
    if this.is_instance_valid() && !advances {
        this.run_deferred_gd(|it| {
            Some(it).filter(Gd::is_instance_valid).into_iter().for_each(C::show)
        });
    }
}

/// Acts on the body's character, while that has this node's pilot.
pub fn with_character<C: Controls, T>(
    this: &mut Gd<C>,
    act: impl FnOnce(&mut Character) -> T,
) -> Option<T> {
    let body = body_of(this).filter(|_| this.bind_mut().wiring().is_piloting)?;
    Some(body::with(&body, |driver, _| act(&mut driver.body)))
}

pub fn body_of<C: Controls>(this: &Gd<C>) -> Option<Gd<C::Body>> {
    this.upcast_ref::<Node>().get_parent()?.try_cast().ok()
}

fn refresh<C: Controls>(this: &mut Gd<C>) {
    let options = this.bind().options();
    let faults = this.bind_mut().wiring().seat.accept(options);
    faults.iter().for_each(|fault| complain(this, fault));
}

fn complain<C: Controls>(this: &Gd<C>, fault: &str) {
    godot_error!("{} \"{}\": {fault}", C::class_id(), this.upcast_ref::<Node>().get_name());
}

fn root_of(node: &Node) -> Option<Gd<Window>> {
    node.get_tree().get_root()
}
