#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("shorter than an empty frame")]
    Truncated,
    #[error("longer than 1,200 bytes")]
    Oversized,
    #[error("not a Ringout frame")]
    Foreign,
    #[error("the CRC does not match")]
    Corrupt,
    #[error("the body does not fit the frame's type")]
    Malformed,
    #[error("it is encrypted under another key")]
    Unreadable,
}
