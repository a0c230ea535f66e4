//! Which key does what. A key is bound by its place, so that it works in any layout, and named by
//! what the layout prints on it.

use crate::{Action, Key, Settings};

const NAMED_KEYS: &str = "Left Right Up Down Space Enter Tab Backspace Insert Delete Home End PageUp \
    PageDown Shift Control Alt AltGraph ContextMenu LeftShift RightShift LeftCtrl RightCtrl LeftAlt \
    RightAlt F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12";

fn is_same_name(one: &str, other: &str) -> bool {
    let folded = |name: &str| name.replace(' ', "").to_uppercase();
    folded(one) == folded(other)
}

impl Settings {
    /// The name that the key had when it was bound.
    pub fn key(&self, action: Action) -> &str {
        self.keys.get(&action).map_or(action.usual_key(), String::as_str)
    }

    /// Nothing for a key that is known only by name: a usual one, or one written into the file.
    pub fn key_place(&self, action: Action) -> Option<&str> {
        self.key_places.get(self.key(action)).map(String::as_str)
    }

    pub fn action_of(&self, key: &Key) -> Option<Action> {
        let by_name = |name: &str| {
            Action::ALL.into_iter().find(|&action| {
                self.key_place(action).is_none() && is_same_name(self.key(action), name)
            })
        };
        Action::ALL
            .into_iter()
            .find(|&action| self.key_place(action) == Some(&key.place))
            .or_else(|| by_name(&key.name()))
            .or_else(|| by_name(&key.print))
            .or_else(|| by_name(key.latin_print()?))
    }

    /// An action that had this key takes the other's old one. The error is for the user.
    pub fn bind(&mut self, action: Action, key: &Key) -> Result<(), String> {
        let mut name = key.name();
        if let Some(purpose) = key.reserved_for() {
            return Err(format!("{name} {purpose}. Press another key."));
        }
        let is_this_key = |other: &Action| match self.key_place(*other) {
            Some(place) => place == key.place,
            None => is_same_name(self.key(*other), &name),
        };
        if let Some(other) = Action::ALL.into_iter().find(is_this_key) {
            self.keys.insert(other, self.key(action).into());
        }
        // Two layouts can print one letter in two places.
        if Action::ALL.into_iter().any(|other| other != action && self.key(other) == name) {
            name = format!("{name} ({})", key.place);
        }
        self.key_places.insert(name.clone(), key.place.clone());
        self.keys.insert(action, name);
        self.key_places.retain(|name, _| self.keys.values().any(|bound| bound == name));
        Ok(())
    }

    /// Where a name is on the keyboard shows only when its key is pressed.
    pub fn learn_place(&mut self, key: &Key) {
        let name = key.name();
        for bound in self.keys.values().filter(|bound| is_same_name(bound, &name)) {
            self.key_places.entry(bound.clone()).or_insert_with(|| key.place.clone());
        }
    }

    /// What is wrong with the keys of a file that was edited by hand.
    pub fn key_remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for (index, action) in Action::ALL.into_iter().enumerate() {
            let name = self.key(action);
            let is_known = self.key_place(action).is_some()
                || name.trim().chars().count() == 1
                || name.to_lowercase().starts_with("numpad")
                || NAMED_KEYS.split_whitespace().any(|known| is_same_name(known, name));
            if !is_known {
                remarks.push(format!("no key is called \"{name}\""));
            } else if Action::ALL[..index].iter().any(|&other| is_same_name(self.key(other), name))
            {
                remarks.push(format!("\"{name}\" is the key of two actions"));
            }
        }
        remarks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(place: &str, print: &str) -> Key {
        Key { place: place.into(), print: print.into() }
    }

    #[test]
    fn a_bound_key_works_in_any_layout_and_has_a_name_of_its_own() {
        let mut settings = Settings::default();
        let keys = [
            ("ShiftLeft", "Shift"),
            ("ShiftRight", "Shift"),
            ("Numpad4", "Left"),
            ("BracketLeft", ""),
        ];
        for (action, (place, print)) in Action::ALL.into_iter().zip(keys) {
            settings.bind(action, &key(place, print)).unwrap();
        }
        let names = Action::ALL.map(|action| settings.key(action));
        assert_eq!(names, ["Left Shift", "Right Shift", "Numpad 4", "Accent key"]);
        let actions = keys.map(|(place, _)| settings.action_of(&key(place, "Ж")));
        assert_eq!(actions, Action::ALL.map(Some));
        assert_eq!(settings.action_of(&key("ArrowLeft", "Left")), None);
    }

    #[test]
    fn a_key_known_by_name_alone_finds_its_place() {
        let mut settings = Settings::default();
        settings.keys.extend([(Action::Left, "a".into()), (Action::Launch, "Shift".into())]);
        assert_eq!(settings.action_of(&key("KeyA", "Ф")), Some(Action::Left));
        assert_eq!(settings.action_of(&key("KeyA", "Q")), None);
        assert_eq!(settings.action_of(&key("ShiftRight", "Shift")), Some(Action::Launch));

        settings.learn_place(&key("KeyQ", "A"));
        assert_eq!(settings.action_of(&key("KeyQ", "Й")), Some(Action::Left));
        assert_eq!(settings.action_of(&key("KeyA", "Ф")), None);
    }

    #[test]
    fn a_taken_key_is_swapped_and_a_reserved_one_refused() {
        let mut settings = Settings::default();
        settings.bind(Action::Left, &key("KeyA", "A")).unwrap();
        settings.bind(Action::Right, &key("KeyQ", "A")).unwrap();
        settings.bind(Action::Launch, &key("KeyA", "Q")).unwrap();
        let before = settings.clone();
        for (place, print) in [("F11", "F11"), ("Digit1", "&"), ("SuperLeft", "Super")] {
            assert!(settings.bind(Action::Left, &key(place, print)).is_err());
        }
        assert_eq!(settings, before);
        let actions = [("Space", "Space"), ("KeyQ", "A"), ("KeyA", "A")]
            .map(|(place, print)| settings.action_of(&key(place, print)));
        assert_eq!(actions, [Action::Left, Action::Right, Action::Launch].map(Some));
    }
}
