//! Threads that work for microseconds at a time, and must not wait for one that paints a window.

use std::thread::{Builder, JoinHandle};

pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    let thread = Builder::new().name(name.into()).spawn(|| {
        #[cfg(target_os = "linux")]
        linux::shorten_slice();
        work();
    });
    thread.expect("the system can start a thread")
}

/// From Linux 6.12 on, a waking thread with a short time slice goes ahead of a running one with a
/// longer. It gets no more of the processor for it, so asking takes no privilege.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "neither rustix nor nix wraps these two system calls")]
mod linux {
    use libc::{SYS_sched_getattr, SYS_sched_setattr, sched_attr, syscall};

    const SHORTEST_SLICE_NANOS: u64 = 100_000;

    fn attributes() -> Option<sched_attr> {
        // SAFETY: the structure is plain integers, and the kernel writes no more than its size.
        unsafe {
            let mut attributes: sched_attr = std::mem::zeroed();
            let status =
                syscall(SYS_sched_getattr, 0, &raw mut attributes, size_of::<sched_attr>(), 0);
            (status == 0).then_some(attributes)
        }
    }

    /// A niceness or a policy that the user has chosen stays. A refusal only costs some delay.
    pub fn shorten_slice() {
        let is_ordinary = |now: &sched_attr| now.sched_policy == libc::SCHED_OTHER as u32;
        if let Some(now) = attributes().filter(is_ordinary) {
            let wanted = sched_attr { sched_runtime: SHORTEST_SLICE_NANOS, ..now };
            // SAFETY: the kernel reads only `wanted.size` bytes, a number that it has just filled in.
            unsafe { syscall(SYS_sched_setattr, 0, &raw const wanted, 0) };
        }
    }

    #[test]
    fn the_slice_is_short_and_the_niceness_is_kept() {
        let is_supported = attributes().unwrap().sched_runtime > 0;
        rustix::process::setpriority_process(None, 19).unwrap();
        let check = move || {
            let sched_attr { sched_nice, sched_runtime, .. } = attributes().unwrap();
            let slice = if is_supported { SHORTEST_SLICE_NANOS } else { 0 };
            assert_eq!((sched_nice, sched_runtime), (19, slice));
        };
        super::spawn("test", check).join().unwrap();
    }
}
