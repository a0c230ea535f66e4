//! The board through its public interface.

mod formats;
mod games;
