use std::fmt;

use plain::Appearance;
use serde::{Deserialize, Serialize};

/// A member's name: one short line of plain text, wherever it came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub const MAX_CHARS: usize = 20;

    pub fn new(typed: &str) -> Self {
        let name = plain::line(typed, Self::MAX_CHARS);
        Self(if plain::is_blank(&name) { "Player".into() } else { name })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This name, or the first of "name 2", "name 3"… that looks like none of `taken_names`.
    pub(crate) fn make_unique<'a>(self, taken_names: impl Iterator<Item = &'a Self>) -> Self {
        let taken: Vec<_> = taken_names.map(|name| Appearance::of(&name.0)).collect();
        let numbered = (2u32..).map(|number| {
            let suffix = format!(" {number}");
            Self(plain::line(&self.0, Self::MAX_CHARS - suffix.len()) + &suffix)
        });
        let is_free = |name: &Self| {
            let appearance = Appearance::of(&name.0);
            !taken.iter().any(|other| other.is_confusable_with(&appearance))
        };
        std::iter::once(self.clone()).chain(numbered).find(is_free).unwrap_or(self)
    }
}

impl From<String> for Name {
    fn from(typed: String) -> Self {
        Self::new(&typed)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_from_the_network_is_cleaned_too() {
        let name: Name = wire::decode(&wire::encode(&"\u{1b}[2J \u{202e}Zoë\n")).unwrap();
        assert_eq!(name.as_str(), "[2J Zoë");
        assert_eq!(Name::new(" \t").as_str(), "Player");
    }

    #[test]
    fn a_numbered_name_stays_within_the_limit() {
        let long = Name::new(&"x".repeat(30));
        let second = long.clone().make_unique([&long].into_iter());
        assert_eq!(second.as_str(), format!("{} 2", "x".repeat(18)));
    }
}
