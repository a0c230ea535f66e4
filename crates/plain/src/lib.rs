//! Text from users, files and the network, made safe to show in a window or a terminal, and
//! numbers in words.

mod appearance;
mod numbers;

pub use appearance::{Appearance, is_blank};
pub use numbers::{clock, count, grouped, ordinal};

/// `text` as one line of at most `max_chars` characters: no control codes, nothing that hides or
/// reverses what follows, and single spaces between words.
pub fn line(text: &str, max_chars: usize) -> String {
    let words = text.split_whitespace().filter(|word| word.chars().any(is_shown));
    let spaced = words.flat_map(|word| word.chars().filter(|&c| is_shown(c)).chain([' ']));
    let mut line: String = spaced.take(max_chars).collect();
    line.truncate(line.trim_end().len());
    line
}

fn is_shown(c: char) -> bool {
    // The joiners U+200C and U+200D stay: Persian, Indic scripts and emoji need them.
    let steers_or_hides = matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
    );
    !c.is_control() && !steers_or_hides
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_survives_and_nothing_else_does() {
        assert_eq!(line("  Zoë \t 東京\r\nمرحبا ", 20), "Zoë 東京 مرحبا");
        assert_eq!(line("a\u{1b}[31m \u{202e} b\u{0}", 20), "a[31m b");
        assert_eq!(line("one two", 4), "one");
    }
}
