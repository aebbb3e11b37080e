//! Fingers as buttons, a stick and a mouse.

use anyhz_host::Action;
use bevy_input::touch::{TouchInput, TouchPhase};
use bevy_math::Vec2;

use super::CharacterControls;
use super::binding::Binding;
use super::devices::Source;

/// A finger that is this many logical pixels from where it came down holds its stick right over.
const STICK_REACH: f32 = 60.0;

/// A finger that is on no button.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finger {
    id: u64,
    is_stick: bool,
    /// Where a stick came down, or where any other last was.
    anchor: Vec2,
}

impl CharacterControls {
    pub(super) fn touch(
        &mut self,
        TouchInput { phase, position, id, .. }: TouchInput,
        window: Vec2,
    ) {
        let source = Source::Finger(id);
        if phase == TouchPhase::Moved {
            return self.drag(id, position);
        }
        self.grip.fingers.retain(|finger| finger.id != id);
        self.release(source, None);
        if phase != TouchPhase::Started || !source.is_on(self.device) {
            return;
        }
        let place = position / window;
        let pressed = Vec::from_iter(self.bindings.iter().filter_map(|&(binding, action)| {
            matches!(binding, Binding::Touch(area) if area.contains(place)).then_some(action)
        }));
        if pressed.is_empty() {
            self.grip.fingers.push(Finger { id, is_stick: place.x < 0.5, anchor: position });
        }
        pressed.into_iter().for_each(|action| self.hold(source, action, 1.0, None));
    }

    fn drag(&mut self, id: u64, position: Vec2) {
        let Some(finger) = self.grip.fingers.iter_mut().find(|it| it.id == id) else { return };
        let moved = position - finger.anchor;
        if !finger.is_stick {
            finger.anchor = position;
            return self.look(moved, None);
        }
        let Vec2 { x, y } = (moved / STICK_REACH).clamp_length_max(1.0);
        let parts =
            [(Action::Left, -x), (Action::Right, x), (Action::Forward, -y), (Action::Back, y)];
        for (action, part) in parts {
            self.hold(Source::Finger(id), action, part.max(0.0), None);
        }
    }
}
