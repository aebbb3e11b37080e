//! A host's calls into the engine, which differ between 2D and 3D only in their names.

/// Declares a host. The module that calls this gives `gauge` and `shape_of`.
macro_rules! host {
    (
        $host:ident: $character:ident, $module:ident, $body:ident, $spatial:ident, $transform:ident,
        $server:ident, $collision:ident, $ray:ident, $get_world:ident, $notice:expr, $threaded:literal
    ) => {
        pub struct $host {
            node: Gd<$character>,
            /// The same one, since a cast is a call into the engine.
            plain: Gd<Node>,
            units: <Self as Dimension>::Units,
            /// Whether the node has moved, and its script wants to hear of that.
            owes_notice: bool,
            /// What has been read since a script last had its turn.
            transform: std::cell::OnceCell<$transform>,
            is_space_free: std::cell::OnceCell<bool>,
            /// How many shapes the server had when the node's were listed, and that list.
            held: std::cell::RefCell<(Option<i32>, Vec<Held>)>,
        }

        /// One of the node's shapes. To list them is dear, and to check the list is cheap.
        struct Held {
            index: i32,
            owner: u32,
            /// What the server had at that index.
            rid: Option<Rid>,
            gauge: Option<Gauge>,
        }

        impl $host {
            fn new(node: Gd<$character>) -> Self {
                let (owes_notice, transform, is_space_free, held) = Default::default();
                Self {
                    plain: node.clone().upcast(),
                    node,
                    units: Self::USUAL_UNITS,
                    owes_notice,
                    transform,
                    is_space_free,
                    held,
                }
            }

            /// A script that heard of a move at once could call the body while it is locked.
            fn quietly<T>(&mut self, act: impl FnOnce(&mut Gd<$character>) -> T) -> T {
                self.transform.take();
                if !self.node.is_local_transform_notification_enabled() {
                    return act(&mut self.node);
                }
                self.node.set_notify_local_transform(false);
                let result = act(&mut self.node);
                self.node.set_notify_local_transform(true);
                self.owes_notice = true;
                result
            }

            fn set_mask(&mut self, mask: u32) {
                self.node.set_collision_mask(mask);
                // With physics on a thread, a write waits in a queue until something is read.
                $server::singleton().body_get_collision_mask(self.node.get_rid());
            }

            /// What its parents add to its transform, which Godot gives only in the tree.
            fn above(&self) -> $transform {
                let parent = |node: &Node| node.get_parent()?.try_cast::<$spatial>().ok();
                let parents = std::iter::successors(parent(&self.node), |node| parent(node));
                parents.fold($transform::IDENTITY, |below, parent| parent.get_transform() * below)
            }

            fn transform(&self) -> $transform {
                *self.transform.get_or_init(|| match self.is_in_tree() {
                    true => self.node.get_global_transform(),
                    false => self.above() * self.node.get_transform(),
                })
            }

            fn is_in_tree(&self) -> bool {
                self.is_space_free() || self.node.is_inside_tree()
            }

            fn transform_at(&self, origin: DVec3) -> $transform {
                $transform { origin: self.units.vector(origin), ..self.transform() }
            }

            /// Each shape's owner, and its place there.
            fn shapes(&self) -> impl Iterator<Item = (u32, i32)> {
                let owners = self.node.get_shape_owners().to_vec().into_iter().map(|it| it as u32);
                owners.flat_map(|owner| {
                    (0..self.node.shape_owner_get_shape_count(owner)).map(move |nth| (owner, nth))
                })
            }

            fn enabled_shapes(&self) -> impl Iterator<Item = (u32, i32)> {
                self.shapes().filter(|&(owner, _)| !self.node.is_shape_owner_disabled(owner))
            }

            /// Brings the list of shapes up to date. Only a free server is asked.
            fn list_shapes(&self) {
                let (counted, held) = &mut *self.held.borrow_mut();
                let server = self.is_space_free().then($server::singleton);
                let (body, server) = (self.node.get_rid(), server.as_ref());
                let rid_at = |index| Some(server?.body_get_shape(body, index));
                let count = server.map(|server| server.body_get_shape_count(body));
                let is_same = |&Held { index, owner, rid, .. }: &Held| {
                    rid_at(index) == rid && self.node.shape_find_owner(index) == owner
                };
                if count.is_some() && count == *counted && held.iter().all(is_same) {
                    return;
                }
                let list = |(owner, nth)| {
                    let index = self.node.shape_owner_get_shape_index(owner, nth);
                    let gauge = self.node.shape_owner_get_shape(owner, nth).and_then(gauge);
                    Held { index, owner, rid: rid_at(index), gauge }
                };
                (*counted, *held) = (count, self.shapes().map(list).collect());
            }
        }

        impl Host for $host {
            fn wake(&mut self) {
                (self.transform, self.is_space_free) = Default::default();
                self.read_units();
            }

            fn take_notice(&mut self) -> Option<Box<dyn FnOnce()>> {
                let mut node = std::mem::take(&mut self.owes_notice).then(|| self.node.clone())?;
                Some(Box::new(move || node.notify($notice)))
            }

            fn node(&self) -> &Gd<Node> {
                &self.plain
            }

            fn physics_node(&self) -> &$body {
                &self.node
            }

            fn is_space_free(&self) -> bool {
                // The engine reads it once, as it starts.
                static HAS_THREAD: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
                    ProjectSettings::singleton().get_setting_with_override($threaded).booleanize()
                });
                *self.is_space_free.get_or_init(|| {
                    godot::init::is_main_thread()
                        && self.node.is_inside_tree()
                        && (!*HAS_THREAD || Engine::singleton().is_in_physics_frame())
                })
            }

            fn is_in_space(&self) -> bool {
                $server::singleton().body_get_space(self.node.get_rid()).is_valid()
            }

            fn pieces(&self) -> (DAffine3, Vec<Piece>) {
                let basis = $transform { origin: Default::default(), ..self.transform() };
                let read = |Held { owner, gauge, .. }: &Held| {
                    let is_enabled = !self.node.is_shape_owner_disabled(*owner);
                    let (form, bounds) = gauge.as_ref().filter(|_| is_enabled)?;
                    let own = self.node.shape_owner_get_transform(*owner);
                    let (offset, placed) =
                        (self.units.offset(own), self.units.placement(basis * own));
                    Some(Piece { form: *form, bounds: bounds(), offset, placed })
                };
                self.list_shapes();
                (
                    self.units.placement(basis),
                    self.held.borrow().1.iter().filter_map(read).collect(),
                )
            }

            fn shape_names(&self) -> Vec<String> {
                let name = |(owner, _)| {
                    let holder = self.node.shape_owner_get_owner(owner)?.try_cast::<Node>().ok()?;
                    Some(format!("\"{}\"", holder.get_name()))
                };
                let mut names: Vec<_> = self.enabled_shapes().filter_map(name).collect();
                names.dedup();
                names
            }

            fn stand_in(&mut self, outline: Outline, tilt: anyhz::glam::DQuat) -> Gd<Resource> {
                let (shape, mut server) = (shape_of(outline, self.units), $server::singleton());
                let own = $transform { origin: Default::default(), ..self.transform() };
                let origin =
                    self.units.vector(tilt * (outline.foot + DVec3::Y * (outline.height / 2.0)));
                let offset = own.affine_inverse() * $transform { origin, ..own.orthonormalized() };
                for (owner, nth) in self.enabled_shapes().filter(|_| offset.is_finite()) {
                    let index = self.node.shape_owner_get_shape_index(owner, nth);
                    server.body_set_shape(self.node.get_rid(), index, shape.get_rid());
                    server.body_set_shape_transform(self.node.get_rid(), index, offset);
                }
                shape.upcast()
            }

            fn stand_down(&mut self, stand_in: &Gd<Resource>) {
                let (body, mut server) = (self.node.get_rid(), $server::singleton());
                for (owner, nth) in self.shapes() {
                    let index = self.node.shape_owner_get_shape_index(owner, nth);
                    let own = self.node.shape_owner_get_shape(owner, nth);
                    let is_replaced = server.body_get_shape(body, index) == stand_in.get_rid();
                    let Some(own) = own.filter(|_| is_replaced) else { continue };
                    server.body_set_shape(body, index, own.get_rid());
                    server.body_set_shape_transform(
                        body,
                        index,
                        self.node.shape_owner_get_transform(owner),
                    );
                    // Jolt enables a shape that is set.
                    if self.node.is_shape_owner_disabled(owner) {
                        server.body_set_shape_disabled(body, index, true);
                    }
                }
            }

            fn origin(&self) -> DVec3 {
                self.units.meters(self.transform().origin)
            }

            fn set_origin(&mut self, origin: DVec3) {
                let origin = self.units.vector(origin);
                let local = (!self.is_in_tree()).then(|| self.above().affine_inverse() * origin);
                self.quietly(|node| match local {
                    Some(local) => node.set_position(local),
                    None => node.set_global_position(origin),
                });
            }

            fn local_origin(&self) -> DVec3 {
                self.units.meters(self.node.get_position())
            }

            fn velocity(&self) -> DVec3 {
                self.units.meters(self.node.get_velocity())
            }

            fn set_velocity(&mut self, velocity: DVec3) {
                self.node.set_velocity(self.units.vector(velocity));
            }

            fn up(&self) -> DVec3 {
                self.units.direction_in(self.node.get_up_direction())
            }

            fn set_up(&mut self, up: DVec3) {
                self.node.set_up_direction(self.units.direction_out(up));
            }

            fn basis(&self) -> DMat3 {
                let axes = |transform| self.units.placement(transform).matrix3;
                axes(self.transform()) * axes($transform::IDENTITY).inverse()
            }

            fn layers(&self) -> anyhz_host::Layers {
                let (layer, mask) =
                    (self.node.get_collision_layer(), self.node.get_collision_mask());
                anyhz_host::Layers { layer, mask }
            }

            fn is_floating(&self) -> bool {
                self.node.get_motion_mode() == $module::MotionMode::FLOATING
            }

            fn margin(&self) -> f64 {
                f64::from(self.node.get_safe_margin()) / self.units.scale()
            }

            fn rules(&self) -> Rules {
                Rules {
                    floor_max_angle: self.node.get_floor_max_angle(),
                    floor_snap_length: self.node.get_floor_snap_length(),
                    floor_constant_speed: self.node.is_floor_constant_speed_enabled(),
                    slide_on_ceiling: self.node.is_slide_on_ceiling_enabled(),
                    platform_on_leave: self.node.get_platform_on_leave().ord(),
                }
            }

            fn set_rules(&mut self, rules: Rules) {
                self.node.set_floor_max_angle(rules.floor_max_angle);
                self.node.set_floor_snap_length(rules.floor_snap_length);
                self.node.set_floor_constant_speed_enabled(rules.floor_constant_speed);
                self.node.set_slide_on_ceiling_enabled(rules.slide_on_ceiling);
                if let Some(on_leave) =
                    $module::PlatformOnLeave::try_from_ord(rules.platform_on_leave)
                {
                    self.node.set_platform_on_leave(on_leave);
                }
            }

            fn move_and_slide(&mut self) -> bool {
                self.quietly(|node| node.move_and_slide())
            }

            fn forget_contacts(&mut self) {
                let mask = self.node.get_collision_mask();
                self.set_mask(0);
                self.move_and_slide();
                self.set_mask(mask);
            }

            fn apply_floor_snap(&mut self) {
                self.quietly(|node| node.apply_floor_snap());
            }

            fn floor_normal(&self) -> Option<DVec3> {
                self.node
                    .is_on_floor()
                    .then(|| self.units.direction_in(self.node.get_floor_normal()))
            }

            fn is_on_wall(&self) -> bool {
                self.node.is_on_wall()
            }

            fn is_on_ceiling(&self) -> bool {
                self.node.is_on_ceiling()
            }

            fn platform_velocity(&self) -> DVec3 {
                self.units.meters(self.node.get_platform_velocity())
            }

            fn slide_collisions(&self) -> Vec<Gd<$collision>> {
                let node = &self.node;
                (0..node.get_slide_collision_count())
                    .filter_map(|it| node.get_slide_collision(it))
                    .collect()
            }

            fn test_move(&self, from: DVec3, motion: DVec3) -> Option<(DVec3, Contact)> {
                let (mut node, collision) = (self.node.clone(), $collision::new_gd());
                let test = node.test_move_ex(self.transform_at(from), self.units.vector(motion));
                test.collision(&collision)
                    .safe_margin(self.node.get_safe_margin())
                    .done()
                    .then_some(())?;
                Some((
                    self.units.meters(collision.get_travel()),
                    *self.contacts(&collision).first()?,
                ))
            }

            fn ray(&self, from: DVec3, motion: DVec3) -> Option<Contact> {
                let mut ray =
                    $ray::create(self.units.vector(from), self.units.vector(from + motion))?;
                ray.set_collision_mask(self.node.get_collision_mask());
                ray.set_hit_from_inside(true);
                ray.set_exclude(&array![self.node.get_rid()]);
                let hit = self.node.$get_world()?.get_direct_space_state()?.intersect_ray(&ray);
                Some(contact(
                    self.units.meters(hit.get("position")?.try_to().ok()?),
                    self.units.direction_in(hit.get("normal")?.try_to().ok()?),
                    hit.get("collider_id")?.try_to::<i64>().ok()? as u64,
                ))
            }
        }
    };
}

pub(super) use host;
