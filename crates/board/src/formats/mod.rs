//! Packs as files: our TOML, and LBreakout's sets. `docs/levels.md` describes both.

mod built_in;
mod lbreakout;
mod native;
mod sections;
mod writer;

use std::fmt;

pub use built_in::{BUILT_IN, BuiltIn};
pub use sections::{PackText, comments_in};
pub use writer::{grid_rows, write, write_heading, write_level};

use crate::Pack;

/// Something wrong, or worth knowing, at a line of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PackFault {
    /// Counted from one; none for the file as a whole.
    pub line: Option<usize>,
    pub cause: String,
}

impl PackFault {
    fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: plain::line(&cause.into(), 400) }
    }

    pub fn of_file(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub fn too_large() -> Self {
        Self::of_file(format!("a pack may be {} MiB at most; split it", Pack::MAX_BYTES >> 20))
    }

    fn too_many_levels() -> Self {
        Self::of_file(format!("a pack may have {} levels at most; split it", Pack::MAX_LEVELS))
    }
}

impl fmt::Display for PackFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

#[derive(Clone, Debug)]
pub struct ParsedPack {
    pub pack: Pack,
    pub is_lbreakout: bool,
    /// What was read in a way that the author may not have meant.
    pub notes: Vec<PackFault>,
}

/// Reads either format, told apart by content. `name` is for a pack that names itself nothing.
pub fn read(bytes: &[u8], name: &str) -> Result<ParsedPack, PackFault> {
    if bytes.len() > Pack::MAX_BYTES {
        return Err(PackFault::too_large());
    }
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    let first_bad_byte = if has_bad_bytes { text.find(char::REPLACEMENT_CHARACTER) } else { None };
    let bad_line = first_bad_byte.map(|at| line_at(&text, at));
    if text.contains('\r') && !text.contains('\n') {
        return Err(PackFault::of_file("its lines end in CR alone; save it with LF or CRLF"));
    }
    let mut notes = Vec::new();
    let is_lbreakout = lbreakout::recognises(&text);
    let mut pack = if is_lbreakout {
        // These sets declare no encoding, and only a title can suffer.
        notes.extend(bad_line.map(|line| {
            PackFault::at(
                line,
                "a letter is not UTF-8 and shows as \u{fffd}; save the file as UTF-8",
            )
        }));
        lbreakout::read(&text, &mut notes)?
    } else if let Some(line) = bad_line {
        return Err(PackFault::at(
            line,
            "this is not UTF-8 text; save the file with the encoding UTF-8",
        ));
    } else {
        native::read(&text)?
    };
    if pack.name.is_empty() {
        pack.name = crate::Title::new(name);
    }
    let skipped = pack.levels.iter().zip(1..).filter(|(level, _)| !level.is_playable());
    notes.extend(skipped.map(|(_, number)| {
        PackFault::of_file(format!("level {number} has nothing to destroy and is skipped"))
    }));
    if !is_lbreakout {
        for (level, number) in pack.levels.iter().zip(1..) {
            let noted = |mistake| PackFault::of_file(format!("level {number}: {mistake}"));
            notes.extend(level.mistakes().into_iter().map(noted));
        }
    }
    Ok(ParsedPack { pack, is_lbreakout, notes })
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
