//! The protocol's behaviour, as short stories in virtual time.

mod admission;
mod decoder;
mod health;
mod loops;
mod operations;
mod recovery;
mod room;
mod seats;
mod services;
mod specification;
mod succession;
