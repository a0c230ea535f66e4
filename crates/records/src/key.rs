use serde::{Deserialize, Serialize};

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Launch,
    Target,
}

impl Action {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Launch, Self::Target];

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "Move left",
            Self::Right => "Move right",
            Self::Launch => "Launch",
            Self::Target => "Change target",
        }
    }

    pub(crate) fn usual_key(self) -> &'static str {
        match self {
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Launch => "Space",
            Self::Target => "Up",
        }
    }
}

/// A key as it was pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// The W3C's code for where it is, such as `KeyA` or `ShiftLeft`.
    pub place: String,
    /// What the present layout makes of it, such as `Q` or `Shift`. Empty for some dead keys.
    pub print: String,
}

impl Key {
    pub fn name(&self) -> String {
        if let Some(label) = self.place.strip_prefix("Numpad") {
            let signs = [
                ("Add", "+"),
                ("Subtract", "-"),
                ("Multiply", "*"),
                ("Divide", "/"),
                ("Decimal", "."),
            ];
            let sign = signs.into_iter().find(|&(word, _)| word == label);
            return format!("Numpad {}", sign.map_or(label, |(_, sign)| sign));
        }
        let name = match self.place.as_str() {
            "ShiftLeft" => "Left Shift",
            "ShiftRight" => "Right Shift",
            "ControlLeft" => "Left Ctrl",
            "ControlRight" => "Right Ctrl",
            "AltLeft" => "Left Alt",
            "AltRight" => "Right Alt",
            _ if self.print.is_empty() => "Accent key",
            _ => &self.print,
        };
        name.into()
    }

    /// What the key is kept for, if it cannot be bound.
    pub(crate) fn reserved_for(&self) -> Option<&'static str> {
        match (self.place.as_str(), self.print.as_str()) {
            (_, "Escape") => Some("opens the menu"),
            (_, "F11") => Some("switches to fullscreen"),
            ("Digit1" | "Digit2" | "Digit3" | "Digit4", _) => Some("chooses a target in Versus"),
            (_, "Super" | "PrintScreen" | "CapsLock" | "NumLock") => Some("belongs to the system"),
            _ => None,
        }
    }

    /// A keyboard for another script also has the Latin letters printed on it, where the US has them.
    pub(crate) fn latin_print(&self) -> Option<&str> {
        if self.print.is_ascii() { None } else { self.place.strip_prefix("Key") }
    }
}
