//! The program as its users run it: real processes, sockets and windows. Timeouts here only keep a
//! failure from hanging; how fast things are is for the benchmarks.
#![cfg(unix)]

mod bad_input;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod gateway;
mod levels;
#[cfg(target_os = "linux")]
mod namespaces;
#[cfg(target_os = "linux")]
mod networks;
mod page_build;
#[cfg(target_os = "linux")]
mod phones;
mod process;
mod remote_board;
mod results;
mod rooms;
mod seats;
#[cfg(target_os = "linux")]
mod sleep;
mod solo;
mod storage_failures;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod windows;
