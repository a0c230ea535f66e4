use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use data_encoding::{Encoding, Specification};

const CODE_LEN: usize = 6;

static CROCKFORD: LazyLock<Encoding> = LazyLock::new(|| {
    let mut spec = Specification::new();
    spec.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    spec.translate.from.push_str("OIL");
    spec.translate.to.push_str("011");
    spec.encoding().expect("the alphabet is valid")
});

/// Six Crockford base-32 characters that let a station into a room.
#[derive(Clone, PartialEq, Eq)]
pub struct RoomCode(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is six letters and digits, such as 7KQ-2MX, and has no U")]
pub struct BadCode;

impl RoomCode {
    pub fn from_random(bytes: [u8; 5]) -> Self {
        let mut code = CROCKFORD.encode(&bytes);
        code.truncate(CODE_LEN);
        Self(code)
    }

    /// What is in a form's field, which is left blank for an open room.
    pub fn from_field(typed: &str) -> Result<Option<Self>, BadCode> {
        (!typed.trim().is_empty()).then(|| typed.parse()).transpose()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// In two groups, for reading aloud.
    pub fn grouped(&self) -> String {
        let (first, second) = self.0.split_at(CODE_LEN / 2);
        format!("{first}-{second}")
    }
}

impl FromStr for RoomCode {
    type Err = BadCode;

    fn from_str(typed: &str) -> Result<Self, BadCode> {
        let separator = |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let bare = typed.replace(separator, "").to_ascii_uppercase();
        // Two more characters make a whole base-32 block, and only if six were typed.
        let block = CROCKFORD.decode(format!("{bare}00").as_bytes()).map_err(|_| BadCode)?;
        block.try_into().map(Self::from_random).map_err(|_| BadCode)
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RoomCode(hidden)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_dashes_and_lookalikes_do_not_matter() {
        for typed in ["7K01MX", "7k0-1mx", " 7KO lMX ", "7ko\u{2013}imx"] {
            assert_eq!(typed.parse::<RoomCode>().unwrap().as_str(), "7K01MX", "{typed}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for typed in ["", "7K01M", "7K01MXX", "7K01MU", "7K01Mé", "7K01MX7K01MX00"] {
            assert_eq!(typed.parse::<RoomCode>(), Err(BadCode), "{typed}");
        }
    }
}
