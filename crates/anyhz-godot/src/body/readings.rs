//! What a script can read of both bodies. No reading touches the physics space, or changes the motion.

/// Those that a `CharacterBody` has too are the mover's after `advance`, and otherwise the engine's.
macro_rules! readings {
    ($class:ident, $vector:ident, $area:ident, $collision:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Whether it is standing on something. Top-down under `advance`, it always is.
            #[func(gd_self)]
            fn is_on_floor(this: Gd<Self>) -> bool {
                with(&this, |driver, host| match driver.led(host) {
                    Some(mover) => mover.is_grounded(),
                    None => host.node.is_on_floor(),
                })
            }

            /// Whether it touches a wall or a steep slope. Under `advance`, resting against one counts.
            #[func(gd_self)]
            fn is_on_wall(this: Gd<Self>) -> bool {
                with(&this, |driver, host| match driver.led(host) {
                    Some(mover) => mover.walls().next().is_some(),
                    None => host.node.is_on_wall(),
                })
            }

            /// Whether it touches a ceiling.
            #[func(gd_self)]
            fn is_on_ceiling(this: Gd<Self>) -> bool {
                with(&this, |driver, host| match driver.led(host) {
                    Some(mover) => mover.ceiling().is_some(),
                    None => host.node.is_on_ceiling(),
                })
            }

            /// Whether it is on a floor, and touches no wall or ceiling.
            #[func(gd_self)]
            fn is_on_floor_only(this: Gd<Self>) -> bool {
                Self::touches(this) == [true, false, false]
            }

            /// Whether it touches a wall, and no floor or ceiling.
            #[func(gd_self)]
            fn is_on_wall_only(this: Gd<Self>) -> bool {
                Self::touches(this) == [false, true, false]
            }

            /// Whether it touches a ceiling, and no floor or wall.
            #[func(gd_self)]
            fn is_on_ceiling_only(this: Gd<Self>) -> bool {
                Self::touches(this) == [false, false, true]
            }

            /// The normal of the floor, or zero if there is none.
            #[func(gd_self)]
            fn get_floor_normal(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| match driver.led(host) {
                    Some(mover) => host
                        .units()
                        .direction_out(mover.ground().map_or(DVec3::ZERO, |it| it.normal)),
                    None => host.node.get_floor_normal(),
                })
            }

            /// The normal of the wall that it met last, or zero if it touches none.
            #[func(gd_self)]
            fn get_wall_normal(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| match driver.led(host) {
                    Some(mover) => host
                        .units()
                        .direction_out(mover.walls().next().map_or(DVec3::ZERO, |it| it.normal)),
                    None => host.node.get_wall_normal(),
                })
            }

            /// The angle between the floor's normal and `up_direction`, in radians. Under `advance` it
            /// is zero if there is no floor.
            #[func(gd_self)]
            fn get_floor_angle(
                this: Gd<Self>,
                #[opt(default = $vector::UP)] up_direction: $vector,
            ) -> f64 {
                with(&this, |driver, host| {
                    let Some(mover) = driver.led(host) else {
                        return host
                            .node
                            .get_floor_angle_ex()
                            .up_direction(up_direction)
                            .done()
                            .into();
                    };
                    let up = host.units().direction_in(up_direction).try_normalize();
                    mover
                        .ground()
                        .zip(up)
                        .map_or(0.0, |(ground, up)| anyhz_host::angle_between(ground.normal, up))
                })
            }

            /// How fast its position is changing: `velocity`, with the rise and fall of the floor.
            #[func(gd_self)]
            fn get_real_velocity(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| match driver.led(host) {
                    Some(mover) => host.units().vector(mover.real_velocity()),
                    None => host.node.get_real_velocity(),
                })
            }

            /// The velocity of what it is standing on, or zero.
            #[func(gd_self)]
            fn get_platform_velocity(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| match driver.led(host) {
                    Some(mover) => host.units().vector(mover.ground_velocity()),
                    None => host.node.get_platform_velocity(),
                })
            }

            /// How many things it touched in the last `advance` or `move_and_slide`.
            #[func(gd_self)]
            fn get_slide_collision_count(this: Gd<Self>) -> i32 {
                with(&this, |driver, host| match driver.led(host) {
                    Some(_) => driver.mirror.collisions().len() as i32,
                    None => host.node.get_slide_collision_count(),
                })
            }

            /// One of those, counted from zero.
            #[func(gd_self)]
            fn get_slide_collision(this: Gd<Self>, slide_idx: i32) -> Option<Gd<$collision>> {
                with(&this, |driver, host| {
                    if driver.led(host).is_none() {
                        return host.node.get_slide_collision(slide_idx);
                    }
                    let found = driver.mirror.collisions().nth(slide_idx as usize).cloned();
                    let missing = || format!("there is no collision {slide_idx}");
                    $crate::report(
                        concat!(stringify!($class), ".get_slide_collision"),
                        found.ok_or_else(missing),
                    )
                })
            }

            /// The latest of those, or null.
            #[func(gd_self)]
            fn get_last_slide_collision(this: Gd<Self>) -> Option<Gd<$collision>> {
                with(&this, |driver, host| match driver.led(host) {
                    Some(_) => driver.mirror.collisions().last().cloned(),
                    None => host.node.get_last_slide_collision(),
                })
            }

            /// What it is standing on, or null.
            #[func(gd_self)]
            fn get_floor_collider(this: Gd<Self>) -> Option<Gd<Object>> {
                with(&this, |driver, _| {
                    let ground = || driver.body.mover.ground();
                    object(driver.stock.as_ref().map_or_else(ground, |stock| stock.floor())?.solid)
                })
            }

            /// The `point`, `normal` and `collider` of each floor, wall and ceiling that it touches.
            #[func(gd_self)]
            fn get_touches(this: Gd<Self>) -> Array<VarDictionary> {
                with(&this, |driver, host| {
                    let (mover, units) = (&driver.body.mover, host.units());
                    let touch = |contact: Contact| {
                        vdict! {
                            "point" => &units.vector(contact.point).to_variant(),
                            "normal" => &units.direction_out(contact.normal).to_variant(),
                            "collider" => &object::<Object>(contact.solid).to_variant(),
                        }
                    };
                    match &driver.stock {
                        Some(stock) => stock
                            .floor()
                            .into_iter()
                            .chain(stock.contacts.clone())
                            .map(touch)
                            .collect(),
                        None => mover
                            .ground()
                            .into_iter()
                            .chain(mover.walls())
                            .chain(mover.ceiling())
                            .map(touch)
                            .collect(),
                    }
                })
            }

            /// Where to put a camera, from the body's origin and as if it were upright. It glides over steps and through
            /// crouches.
            #[func(gd_self)]
            fn get_eye_offset(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| host.units().vector(driver.eye_offset(host)))
            }

            /// Whether `set_jump` would jump now: from a floor, a wedge or within the coyote time.
            #[func(gd_self)]
            fn is_jump_ready(this: Gd<Self>) -> bool {
                with(&this, |driver, host| match (driver.led(host), &driver.stock) {
                    (Some(mover), _) => mover.can_jump(),
                    (None, Some(stock)) => stock.jump.is_ready(host, &driver.body.mover),
                    (None, None) => host.node.is_on_floor(),
                })
            }

            /// The areas that it is in.
            #[func(gd_self)]
            fn get_zones(this: Gd<Self>) -> Array<Gd<$area>> {
                with(&this, |driver, _| {
                    driver.body.mover.zones().filter_map(|zone| object(zone.id)).collect()
                })
            }

            /// The names of the moves of the `move_set` that are going on.
            #[func(gd_self)]
            fn get_active_moves(this: Gd<Self>) -> Array<StringName> {
                with(&this, |driver, _| {
                    driver
                        .body
                        .moves
                        .iter()
                        .flat_map(|moves| moves.active())
                        .map(StringName::from)
                        .collect()
                })
            }

            /// Where the grapple is hooked, or zero if it is not.
            #[func(gd_self)]
            fn get_grapple_anchor(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| {
                    let anchor =
                        driver.body.moves.as_ref().and_then(|moves| moves.grapple_anchor());
                    host.units().vector(anchor.unwrap_or_default())
                })
            }

            /// Whether it is crouching, by choice or for lack of room.
            #[func(gd_self)]
            fn is_crouching(this: Gd<Self>) -> bool {
                with(&this, |driver, _| driver.body.mover.is_crouching())
            }

            /// The walk that is held, in global space.
            #[func(gd_self)]
            fn get_held_walk(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| {
                    let (mover, walk) = (&driver.body.mover, driver.body.mover.walk());
                    host.units().direction_out(mover.to_world(DVec3::new(walk.x, 0.0, walk.y)))
                })
            }

            /// Whether a button from `set_button` is held.
            #[func(gd_self)]
            fn is_button_held(this: Gd<Self>, name: StringName) -> bool {
                with(&this, |driver, _| driver.body.mover.is_button_held(&name.to_string()))
            }

            /// The seconds that a timer has left, or zero if it is not running.
            #[func(gd_self)]
            fn get_timer_left(this: Gd<Self>, name: StringName) -> f64 {
                with(&this, |driver, _| {
                    driver.body.mover.timer(&name.to_string()).unwrap_or_default().as_secs_f64()
                })
            }

            /// How full the dash's bar is: 0 just after a dash, and 1 when it is ready.
            #[func(gd_self)]
            fn get_dash_progress(this: Gd<Self>) -> f64 {
                with(&this, |driver, _| driver.body.mover.dash_cooldown().progress())
            }

            /// How many dashes the `move_set` has ready. With no such move, it is zero.
            #[func(gd_self)]
            fn get_dash_charges(this: Gd<Self>) -> u32 {
                with(&this, |driver, _| {
                    let body = &driver.body;
                    body.moves.and_then(|moves| moves.dash_charges(&body.mover)).unwrap_or_default()
                })
            }

            /// The seconds that it has been advanced by in all. In a handler, that is the time of
            /// the event.
            #[func(gd_self)]
            fn get_time(this: Gd<Self>) -> f64 {
                with(&this, |driver, _| driver.body.mover.time().as_secs_f64())
            }

            /// When the latest event happened, on the clock of `get_time`.
            #[func(gd_self)]
            fn get_event_time(this: Gd<Self>) -> f64 {
                with(&this, |driver, _| driver.event_time)
            }

            fn touches(this: Gd<Self>) -> [bool; 3] {
                [Self::is_on_floor, Self::is_on_wall, Self::is_on_ceiling]
                    .map(|is_on| is_on(this.clone()))
            }
        }
    };
}

pub(super) use readings;
