//! What a script can read of both bodies. No reading touches the physics space, or changes the motion.

/// Those that a `CharacterBody` has too are the mover's after `advance`, and otherwise the engine's.
macro_rules! readings {
    ($class:ident, $vector:ident, $area:ident, $collision:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Whether it is standing on something. Top-down under `advance`, it always is.
            #[func]
            fn is_on_floor(&self) -> bool {
                self.led().map_or_else(|| self.base().is_on_floor(), Mover::is_grounded)
            }

            /// Whether it touches a wall or a steep slope. Under `advance`, resting against one counts.
            #[func]
            fn is_on_wall(&self) -> bool {
                self.led().map_or_else(
                    || self.base().is_on_wall(),
                    |mover| mover.walls().next().is_some(),
                )
            }

            /// Whether it touches a ceiling.
            #[func]
            fn is_on_ceiling(&self) -> bool {
                self.led()
                    .map_or_else(|| self.base().is_on_ceiling(), |mover| mover.ceiling().is_some())
            }

            /// Whether it is on a floor, and touches no wall or ceiling.
            #[func]
            fn is_on_floor_only(&self) -> bool {
                self.is_on_floor() && !self.is_on_wall() && !self.is_on_ceiling()
            }

            /// Whether it touches a wall, and no floor or ceiling.
            #[func]
            fn is_on_wall_only(&self) -> bool {
                self.is_on_wall() && !self.is_on_floor() && !self.is_on_ceiling()
            }

            /// Whether it touches a ceiling, and no floor or wall.
            #[func]
            fn is_on_ceiling_only(&self) -> bool {
                self.is_on_ceiling() && !self.is_on_floor() && !self.is_on_wall()
            }

            /// The normal of the floor, or zero if there is none.
            #[func]
            fn get_floor_normal(&self) -> $vector {
                self.led().map_or_else(
                    || self.base().get_floor_normal(),
                    |mover| self.normal(mover.ground()),
                )
            }

            /// The normal of the wall that it met last, or zero if it touches none.
            #[func]
            fn get_wall_normal(&self) -> $vector {
                self.led().map_or_else(
                    || self.base().get_wall_normal(),
                    |mover| self.normal(mover.walls().next()),
                )
            }

            /// The angle between the floor's normal and `up_direction`, in radians. Under `advance` it
            /// is zero if there is no floor.
            #[func]
            fn get_floor_angle(&self, #[opt(default = $vector::UP)] up_direction: $vector) -> f64 {
                let Some(mover) = self.led() else {
                    return self
                        .base()
                        .get_floor_angle_ex()
                        .up_direction(up_direction)
                        .done()
                        .into();
                };
                let up = self.units().direction_in(up_direction).try_normalize();
                mover.ground().zip(up).map_or(0.0, |(ground, up)| ground.normal.angle_between(up))
            }

            /// How fast its position is changing: `velocity`, with the rise and fall of the floor.
            #[func]
            fn get_real_velocity(&self) -> $vector {
                let own = self.led().map(|mover| self.units().vector(mover.real_velocity()));
                own.unwrap_or_else(|| self.base().get_real_velocity())
            }

            /// The velocity of what it is standing on, or zero.
            #[func]
            fn get_platform_velocity(&self) -> $vector {
                let own = self.led().map(|mover| self.units().vector(mover.ground_velocity()));
                own.unwrap_or_else(|| self.base().get_platform_velocity())
            }

            /// How many things it touched in the last `advance` or `move_and_slide`.
            #[func]
            fn get_slide_collision_count(&self) -> i32 {
                match self.led() {
                    Some(_) => self.driver.mirror.collisions().len() as i32,
                    None => self.base().get_slide_collision_count(),
                }
            }

            /// One of those, counted from zero.
            #[func]
            fn get_slide_collision(&self, slide_idx: i32) -> Option<Gd<$collision>> {
                if self.led().is_none() {
                    return self.base().clone().get_slide_collision(slide_idx);
                }
                let found = self.driver.mirror.collisions().nth(slide_idx as usize).cloned();
                let missing = || format!("there is no collision {slide_idx}");
                $crate::report(
                    concat!(stringify!($class), ".get_slide_collision"),
                    found.ok_or_else(missing),
                )
            }

            /// The latest of those, or null.
            #[func]
            fn get_last_slide_collision(&self) -> Option<Gd<$collision>> {
                match self.led() {
                    Some(_) => self.driver.mirror.collisions().last().cloned(),
                    None => self.base().clone().get_last_slide_collision(),
                }
            }

            /// What it is standing on, or null.
            #[func]
            fn get_floor_collider(&self) -> Option<Gd<Object>> {
                let Driver { stock, body, .. } = &self.driver;
                object(
                    stock
                        .as_ref()
                        .map_or_else(|| body.mover.ground(), |stock| stock.floor())?
                        .solid,
                )
            }

            /// The `point`, `normal` and `collider` of each floor, wall and ceiling that it touches.
            #[func]
            fn get_touches(&self) -> Array<VarDictionary> {
                let (mover, units) = (&self.driver.body.mover, self.units());
                let touch = |contact: Contact| {
                    vdict! {
                        "point" => &units.vector(contact.point).to_variant(),
                        "normal" => &units.direction_out(contact.normal).to_variant(),
                        "collider" => &object::<Object>(contact.solid).to_variant(),
                    }
                };
                match &self.driver.stock {
                    Some(stock) => {
                        stock.floor().into_iter().chain(stock.contacts.clone()).map(touch).collect()
                    }
                    None => mover
                        .ground()
                        .into_iter()
                        .chain(mover.walls())
                        .chain(mover.ceiling())
                        .map(touch)
                        .collect(),
                }
            }

            /// Where to put a camera, from the body's origin and as if it were upright. It glides over steps and through
            /// crouches.
            #[func]
            fn get_eye_offset(&self) -> $vector {
                self.units().vector(self.driver.eye_offset(&self.host()))
            }

            /// Whether `set_jump` would jump now: from a floor, a wedge or within the coyote time.
            #[func]
            fn is_jump_ready(&self) -> bool {
                match (self.led(), &self.driver.stock) {
                    (Some(mover), _) => mover.can_jump(),
                    (None, Some(stock)) => {
                        stock.jump.is_ready(&self.host(), &self.driver.body.mover)
                    }
                    (None, None) => self.base().is_on_floor(),
                }
            }

            /// The areas that it is in.
            #[func]
            fn get_zones(&self) -> Array<Gd<$area>> {
                self.driver.body.mover.zones().filter_map(|zone| object(zone.id)).collect()
            }

            /// The names of the moves of the `move_set` that are going on.
            #[func]
            fn get_active_moves(&self) -> Array<StringName> {
                self.driver
                    .body
                    .moves
                    .iter()
                    .flat_map(|moves| moves.active())
                    .map(StringName::from)
                    .collect()
            }

            /// Where the grapple is hooked, or zero if it is not.
            #[func]
            fn get_grapple_anchor(&self) -> $vector {
                let anchor =
                    self.driver.body.moves.as_ref().and_then(|moves| moves.grapple_anchor());
                self.units().vector(anchor.unwrap_or_default())
            }

            /// Whether it is crouching, by choice or for lack of room.
            #[func]
            fn is_crouching(&self) -> bool {
                self.driver.body.mover.is_crouching()
            }

            /// The walk that is held, in global space.
            #[func]
            fn get_held_walk(&self) -> $vector {
                let (mover, walk) = (&self.driver.body.mover, self.driver.body.mover.walk());
                self.units().direction_out(mover.to_world(DVec3::new(walk.x, 0.0, walk.y)))
            }

            /// Whether a button from `set_button` is held.
            #[func]
            fn is_button_held(&self, name: StringName) -> bool {
                self.driver.body.mover.is_button_held(&name.to_string())
            }

            /// The seconds that a timer has left, or zero if it is not running.
            #[func]
            fn get_timer_left(&self, name: StringName) -> f64 {
                self.driver.body.mover.timer(&name.to_string()).unwrap_or_default().as_secs_f64()
            }

            /// How full the dash's bar is: 0 just after a dash, and 1 when it is ready.
            #[func]
            fn get_dash_progress(&self) -> f64 {
                self.driver.body.mover.dash_cooldown().progress()
            }

            /// How many dashes the `move_set` has ready. With no such move, it is zero.
            #[func]
            fn get_dash_charges(&self) -> u32 {
                let body = &self.driver.body;
                body.moves.and_then(|moves| moves.dash_charges(&body.mover)).unwrap_or_default()
            }

            /// The seconds that it has been advanced by in all. In a handler, that is the time of
            /// the event.
            #[func]
            fn get_time(&self) -> f64 {
                self.driver.body.mover.time().as_secs_f64()
            }

            /// When the latest event happened, on the clock of `get_time`.
            #[func]
            fn get_event_time(&self) -> f64 {
                self.driver.event_time
            }

            /// The mover, if it is what last put the node in its place.
            fn led(&self) -> Option<&Mover> {
                self.driver.anchor.is_holding(&self.host()).then_some(&self.driver.body.mover)
            }

            fn normal(&self, contact: Option<Contact>) -> $vector {
                self.units().direction_out(contact.map_or(DVec3::ZERO, |contact| contact.normal))
            }
        }
    };
}

pub(super) use readings;
