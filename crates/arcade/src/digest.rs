/// Tells one result, or one whole log, from another.
pub(crate) type Digest = [u8; 4];
