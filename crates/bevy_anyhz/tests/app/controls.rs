//! A player's devices, as Bevy reports them.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use bevy::input::gamepad::{
    RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseMotion};
use bevy::input::touch::TouchPhase;
use bevy::input::{ButtonState, InputPlugin, InputSystems};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};
use bevy_anyhz::anyhz::Floor;
use bevy_anyhz::{
    Action, AnyhzPlugin, Character, CharacterCamera, CharacterControls, Device, Solids,
};

use crate::game::{Game, USUAL, assert_near, steady, walked};

/// A game with a window, whose player has controls.
struct Desk {
    game: Game,
    window: Entity,
}

impl Desk {
    fn with(plugin: AnyhzPlugin) -> Self {
        let mut game = Game::with(|app| app.add_plugins((InputPlugin, plugin)));
        game.app.insert_resource(Solids::new(Floor::default()));
        game.insert(CharacterControls::default());
        let window = game.spawn((Window::default(), PrimaryWindow));
        game.frame(Duration::ZERO);
        Self { game, window }
    }

    fn new() -> Self {
        Self::with(AnyhzPlugin::default())
    }

    /// It gives the camera, which is the player's child.
    fn add_eyes(&mut self) -> Entity {
        let camera = self.game.spawn((Transform::default(), ChildOf(self.game.player)));
        self.game.insert(CharacterControls::first_person(camera));
        self.game.frame(Duration::ZERO);
        camera
    }

    fn send(&mut self, message: impl Message) {
        self.game.app.world_mut().write_message(message);
    }

    fn key(&mut self, key_code: KeyCode, is_pressed: bool) {
        let (state, window) = (state(is_pressed), self.window);
        let logical_key = Key::Dead(None);
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    fn tap(&mut self, key: KeyCode) {
        [true, false].into_iter().for_each(|is_pressed| self.key(key, is_pressed));
    }

    fn click(&mut self) {
        for state in [true, false].map(state) {
            self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
        }
        self.game.wait(0.02);
    }

    /// At the default sensitivity, to the right.
    fn move_mouse(&mut self, radians: f32) {
        self.send(MouseMotion { delta: Vec2::X * radians / 0.002 });
        self.game.wait(0.02);
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput { phase, position, window: self.window, force: None, id });
    }

    fn push_stick(&mut self, pad: Entity, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, value)));
    }

    fn clock(&mut self) -> Mut<'_, Time<Virtual>> {
        self.game.app.world_mut().resource_mut()
    }

    fn is_captured(&self) -> bool {
        let options = self.game.app.world().get::<CursorOptions>(self.window).unwrap();
        options.grab_mode != CursorGrabMode::None
    }

    /// What the player is holding after another frame.
    fn walk(&mut self) -> Vec2 {
        self.game.wait(0.02);
        self.game.character().mover().walk().as_vec2()
    }
}

fn state(is_pressed: bool) -> ButtonState {
    if is_pressed { ButtonState::Pressed } else { ButtonState::Released }
}

#[test]
fn a_held_key_walks_and_a_tap_within_one_frame_jumps_once() {
    for (hz, is_fixed) in USUAL.into_iter().flat_map(|hz| [(hz, false), (hz, true)]) {
        let mut desk = Desk::with(if is_fixed { AnyhzPlugin::new(FixedUpdate) } else { default() });
        desk.key(KeyCode::KeyD, true);
        desk.game.play(0.25, steady(hz));
        assert_near(desk.game.translation(), [walked(0.25), 0.0, 0.0], 1e-5);
        desk.tap(KeyCode::Space);
        desk.game.play(1.0, steady(hz));
        assert_eq!([desk.game.count("jumped"), desk.game.count("landed")], [1, 1]);
        assert_eq!(desk.game.events()[0].time, Duration::from_millis(250));
        assert!(!desk.game.edit::<CharacterControls>().was_timed());
    }
}

#[test]
fn an_action_is_held_until_all_its_keys_are_up_even_one_that_is_bound_anew() {
    let mut desk = Desk::new();
    [KeyCode::KeyW, KeyCode::ArrowUp].into_iter().for_each(|key| desk.key(key, true));
    desk.game.wait(0.02);
    desk.key(KeyCode::ArrowUp, false);
    assert_eq!(desk.walk(), Vec2::NEG_Y);
    let mut controls = desk.game.edit::<CharacterControls>();
    *controls = controls.clone().with(KeyCode::KeyW, Action::Jump);
    desk.key(KeyCode::KeyW, false);
    assert_eq!(desk.walk(), Vec2::ZERO);
}

#[test]
fn a_click_captures_the_mouse_which_then_turns_the_eyes_and_the_walk() -> Result {
    let mut desk = Desk::new();
    let camera = desk.add_eyes();
    let controls =
        CharacterControls::first_person(camera).with_button(MouseButton::Left, "fire")?;
    desk.game.insert(controls);
    desk.move_mouse(1.0);
    desk.click();
    assert!(desk.is_captured() && desk.game.count("pressed") == 0);
    desk.move_mouse(FRAC_PI_2);
    desk.click();
    desk.key(KeyCode::KeyW, true);
    assert!(desk.walk().abs_diff_eq(Vec2::X, 1e-6) && desk.game.count("pressed") == 1);
    let view = desk.game.get::<GlobalTransform>(camera);
    assert_near(*view.forward(), [1.0, 0.0, 0.0], 1e-6);
    let eye = desk.game.translation() + Vec3::Y * desk.game.character().eye_height();
    assert_near(view.translation(), eye.into(), 1e-6);
    desk.tap(KeyCode::Escape);
    desk.game.wait(0.02);
    assert!(!desk.is_captured());
    Ok(())
}

#[test]
fn it_steers_by_an_orbit_camera_from_where_that_was_turned() {
    let mut desk = Desk::new();
    let camera = desk.game.spawn(Transform::default());
    let mut orbit = CharacterCamera::new(camera);
    orbit.turn(FRAC_PI_2, 0.0);
    desk.game.insert((orbit, CharacterControls::default()));
    desk.key(KeyCode::KeyW, true);
    assert!(desk.walk().abs_diff_eq(Vec2::NEG_X, 1e-6));
    desk.click();
    desk.move_mouse(FRAC_PI_2);
    assert!(desk.walk().abs_diff_eq(Vec2::NEG_Y, 1e-6));
    assert_near(*desk.game.get::<Transform>(camera).forward(), [0.0, 0.0, -1.0], 1e-6);
}

#[test]
fn with_no_view_the_mouse_is_left_alone() {
    let mut desk = Desk::new();
    desk.click();
    desk.move_mouse(1.0);
    desk.key(KeyCode::KeyW, true);
    assert!(desk.walk() == Vec2::NEG_Y && !desk.is_captured());
}

#[test]
fn a_stick_turns_the_view_as_far_at_any_rate_and_less_in_slow_motion() {
    for (hz, speed) in USUAL.into_iter().zip([1.0, 1.0, 0.5]) {
        let mut desk = Desk::new();
        desk.add_eyes();
        desk.clock().set_relative_speed(speed);
        let pad = desk.game.spawn(Gamepad::default());
        desk.push_stick(pad, GamepadAxis::RightStickX, -1.0);
        desk.game.play(0.4, steady(hz));
        let angles = desk.game.edit::<CharacterControls>().look_angles();
        assert!(angles.abs_diff_eq(Vec2::X * speed, 1e-6), "{angles} at {hz} Hz");
    }
}

#[test]
fn each_player_of_a_split_screen_has_its_own_device_until_that_is_unplugged() {
    let mut desk = Desk::new();
    let [own, other] = [(); 2].map(|()| desk.game.spawn(Gamepad::default()));
    desk.game.insert(CharacterControls::default().on(Device::Gamepad(own)));
    let typist = CharacterControls::default().on(Device::Keyboard);
    let typist = desk.game.spawn((typist, Transform::from_xyz(9.0, 0.0, 0.0)));
    desk.key(KeyCode::KeyS, true);
    desk.push_stick(own, GamepadAxis::LeftStickX, -1.0);
    let jump = RawGamepadButtonChangedEvent::new(other, GamepadButton::South, 1.0);
    desk.send(RawGamepadEvent::Button(jump));
    assert_eq!((desk.walk(), desk.game.count("jumped")), (Vec2::NEG_X, 0));
    assert_near(desk.game.get::<Transform>(typist).translation, [9.0, 0.0, walked(0.02)], 1e-6);
    desk.game.entity(own).remove::<Gamepad>();
    assert_eq!(desk.walk(), Vec2::ZERO);
}

#[test]
fn fingers_walk_look_and_jump() {
    let mut desk = Desk::new();
    desk.add_eyes();
    let (left, right) = (vec2(200.0, 500.0), vec2(700.0, 200.0));
    for (id, start, way) in [(1, left, Vec2::NEG_Y * 90.0), (2, right, Vec2::X * 250.0)] {
        desk.touch(id, TouchPhase::Started, start);
        desk.touch(id, TouchPhase::Moved, start + way);
    }
    desk.touch(3, TouchPhase::Started, vec2(1200.0, 650.0));
    desk.game.wait(0.02);
    assert!(desk.walk().abs_diff_eq(vec2(0.5_f32.sin(), -0.5_f32.cos()), 1e-6));
    desk.touch(1, TouchPhase::Canceled, left);
    assert_eq!((desk.walk(), desk.game.count("jumped")), (Vec2::ZERO, 1));
}

#[test]
fn a_pause_keeps_what_is_held_and_takes_no_press() {
    let mut desk = Desk::new();
    [KeyCode::KeyW, KeyCode::KeyD].into_iter().for_each(|key| desk.key(key, true));
    desk.game.wait(0.02);
    desk.clock().pause();
    desk.key(KeyCode::KeyD, false);
    desk.key(KeyCode::Space, true);
    desk.game.wait(0.1);
    desk.clock().unpause();
    assert_eq!((desk.walk(), desk.game.count("jumped")), (Vec2::NEG_Y, 0));
}

#[test]
fn losing_focus_or_being_turned_off_lets_go_and_only_a_walk_is_taken_up_again() {
    for is_by_focus in [false, true] {
        let mut desk = Desk::new();
        let switch = |desk: &mut Desk, is_on| match is_by_focus {
            true => desk.game.entity(desk.window).get_mut::<Window>().unwrap().focused = is_on,
            false => desk.game.edit::<CharacterControls>().is_enabled = is_on,
        };
        desk.add_eyes();
        desk.key(KeyCode::KeyW, true);
        desk.click();
        switch(&mut desk, false);
        desk.key(KeyCode::Space, true);
        assert!(desk.walk() == Vec2::ZERO && !desk.is_captured());
        switch(&mut desk, true);
        assert_eq!((desk.walk(), desk.game.count("jumped")), (Vec2::NEG_Y, 0));
    }
}

#[test]
fn input_that_a_ui_has_cleared_does_nothing() {
    let mut desk = Desk::new();
    desk.key(KeyCode::KeyW, true);
    desk.game.wait(0.02);
    let absorb = |mut keys: ResMut<ButtonInput<KeyCode>>| keys.reset_all();
    desk.game.app.add_systems(PreUpdate, absorb.after(InputSystems));
    desk.key(KeyCode::Space, true);
    assert_eq!((desk.walk(), desk.game.count("jumped")), (Vec2::ZERO, 0));
}

#[test]
fn a_restored_character_holds_what_the_player_does_and_one_without_controls_nothing() {
    let mut desk = Desk::new();
    [KeyCode::KeyW, KeyCode::ControlLeft].into_iter().for_each(|key| desk.key(key, true));
    desk.game.wait(0.02);
    let saved = desk.game.character().snapshot();
    [KeyCode::KeyW, KeyCode::ControlLeft].into_iter().for_each(|key| desk.key(key, false));
    desk.key(KeyCode::KeyD, true);
    desk.game.wait(0.1);
    desk.game.insert(Character::from(saved));
    assert!(desk.walk() == Vec2::X && !desk.game.character().mover().is_crouch_held());
    let player = desk.game.player;
    desk.game.entity(player).remove::<CharacterControls>();
    assert_eq!(desk.walk(), Vec2::ZERO);
}

#[test]
fn a_menu_that_gates_its_systems_keeps_its_keys() {
    #[derive(Resource)]
    struct Menu;
    let mut desk = Desk::new();
    let is_playing = not(resource_exists::<Menu>);
    desk.game.app.configure_sets(Update, bevy_anyhz::AnyhzSystems.run_if(is_playing));
    desk.game.play(0.25, steady(60.0));
    desk.game.app.insert_resource(Menu);
    desk.game.play(0.25, steady(60.0));
    desk.tap(KeyCode::Space);
    desk.game.play(0.25, steady(60.0));
    desk.game.app.world_mut().remove_resource::<Menu>();
    desk.game.play(1.0, steady(60.0));
    assert_eq!(desk.game.count("jumped"), 0);
    desk.tap(KeyCode::Space);
    desk.game.play(0.1, steady(60.0));
    assert_eq!(desk.game.count("jumped"), 1);
}

#[test]
fn a_cutscene_takes_over_from_a_held_key() {
    let mut desk = Desk::new();
    desk.key(KeyCode::KeyW, true);
    desk.game.play(0.25, steady(60.0));
    desk.game.edit::<CharacterControls>().is_enabled = false;
    desk.game.input().walk_to(Vec3::X * 3.0);
    desk.game.play(2.0, steady(60.0));
    assert_near(desk.game.translation(), [3.0, 0.0, 0.0], 1e-5);
}
