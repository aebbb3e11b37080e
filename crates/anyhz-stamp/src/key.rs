//! Keys, by their places on the keyboard.

/// The keys whose codes count up from 1, in both Linux and a PC's scan codes. `-` is no key.
const PLAIN: &str = "Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 \
    Minus Equal Backspace Tab KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft \
    BracketRight Enter ControlLeft KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote \
    Backquote ShiftLeft Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash ShiftRight \
    NumpadMultiply AltLeft Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock Numpad7 \
    Numpad8 Numpad9 NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0 \
    NumpadDecimal - - IntlBackslash F11 F12";

/// The rest, each with its Linux code and its scan code.
const EXTENDED: [(&str, u16, u16); 14] = [
    ("NumpadEnter", 96, 0xe01c),
    ("ControlRight", 97, 0xe01d),
    ("NumpadDivide", 98, 0xe035),
    ("AltRight", 100, 0xe038),
    ("Home", 102, 0xe047),
    ("ArrowUp", 103, 0xe048),
    ("PageUp", 104, 0xe049),
    ("ArrowLeft", 105, 0xe04b),
    ("ArrowRight", 106, 0xe04d),
    ("End", 107, 0xe04f),
    ("ArrowDown", 108, 0xe050),
    ("PageDown", 109, 0xe051),
    ("Insert", 110, 0xe052),
    ("Delete", 111, 0xe053),
];

/// A key's place on the keyboard, whatever the layout prints on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub(crate) u16);

impl Key {
    /// By its name in a browser's `KeyboardEvent.code`, such as `KeyW`, `Space` or `ArrowUp`. Media keys
    /// and the system's own have none.
    pub fn named(name: &str) -> Option<Self> {
        let plain = PLAIN.split(' ').zip(1..).filter(|&(name, _)| name != "-");
        let mut all = plain.chain(EXTENDED.iter().map(|&(name, code, _)| (name, code)));
        all.find(|&(known, _)| known == name).map(|(_, code)| Self(code))
    }

    #[cfg(any(windows, test))]
    pub(crate) fn scan_code(self) -> u16 {
        EXTENDED.iter().find(|&&(_, code, _)| code == self.0).map_or(self.0, |&(.., scan)| scan)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_have_the_codes_of_linux_and_of_a_pc() {
        let codes = |name| Key::named(name).map(|key| (key.0, key.scan_code()));
        assert_eq!(codes("KeyW"), Some((17, 0x11)));
        assert_eq!(codes("Space"), Some((57, 0x39)));
        assert_eq!(codes("Numpad0"), Some((82, 0x52)));
        assert_eq!(codes("F12"), Some((88, 0x58)));
        assert_eq!(codes("ArrowDown"), Some((108, 0xe050)));
        assert_eq!([codes("-"), codes(""), codes("MediaStop")], [None; 3]);
    }
}
