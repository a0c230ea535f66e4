//! How text looks, by Unicode's algorithms: normalization (UAX #15), case folding, and confusable
//! detection (UTS #39).

use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::general_security_profile::IdentifierType;
use unicode_security::{GeneralSecurityProfile, skeleton};

/// Fonts draw nothing for the blank Braille pattern and the null notehead, but Unicode lists both as symbols.
const BLANK_SYMBOLS: [char; 2] = ['\u{2800}', '\u{1d159}'];

/// The comparison keys of one text.
pub struct Appearance {
    skeleton: String,
    /// Separate from `skeleton`, since folding would hide that "I" looks like "l".
    caseless_skeleton: String,
}

impl Appearance {
    pub fn of(text: &str) -> Self {
        let visible: String = text.chars().filter(|&c| !is_invisible(c)).nfkc().collect();
        let visible = Vec::from_iter(visible.split_whitespace()).join(" ");
        Self {
            skeleton: skeleton(&visible).collect(),
            caseless_skeleton: skeleton(&UniCase::new(&visible).to_folded_case()).collect(),
        }
    }

    pub fn is_confusable_with(&self, other: &Self) -> bool {
        self.skeleton == other.skeleton || self.caseless_skeleton == other.caseless_skeleton
    }
}

/// Whether `text` has no character that is drawn by itself.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || is_invisible(c) || is_combining_mark(c))
}

fn is_invisible(c: char) -> bool {
    c.identifier_type() == Some(IdentifierType::Default_Ignorable) || BLANK_SYMBOLS.contains(&c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_confusable(left: &str, right: &str) -> bool {
        Appearance::of(left).is_confusable_with(&Appearance::of(right))
    }

    #[test]
    fn lookalikes_are_confusable() {
        for (left, right) in [
            ("Zoë", "Zoe\u{308}"),
            ("Zoe", "Z\u{43e}\u{435}"),
            ("Zoe", "zOE"),
            ("Zoe", "Ｚｏｅ"),
            ("Zoe", "Zo\u{200d}e\u{fe0f}"),
            ("Zoe", "Zoe \u{3164}"),
            ("Ian", "lan"),
            ("Strauß", "STRAUSS"),
        ] {
            assert!(are_confusable(left, right), "{left:?} and {right:?}");
        }
    }

    #[test]
    fn distinct_names_are_not_confusable() {
        for (left, right) in [("Zoe", "Zoë"), ("Ali", "All"), ("東京", "京都"), ("🦊", "🐱")]
        {
            assert!(!are_confusable(left, right), "{left:?} and {right:?}");
        }
    }

    #[test]
    fn text_without_a_visible_character_is_blank() {
        for text in
            ["", "\u{3164}", "\u{2800} \u{2800}", "\u{200d}", "\u{fe0f}\u{301}", "\u{e0041}"]
        {
            assert!(is_blank(text), "{text:?}");
        }
        assert!(!is_blank(".") && !is_blank("\u{200d}🦊"));
    }
}
