#![allow(unsafe_code, reason = "Windows has no safe interface to these")]

use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, PROCESS_POWER_THROTTLING_CURRENT_VERSION,
    PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, PROCESS_POWER_THROTTLING_STATE,
    ProcessPowerThrottling, SetProcessInformation,
};

/// A windowed program gets no console of its own, but can print to the one that it was run from.
pub fn attach_console() {
    // SAFETY: it takes no pointer, and merely fails where there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Waits would otherwise end on a 15.6 ms tick, which is longer than a lap.
pub fn sharpen_timers() {
    // Windows 11 takes the finer tick away again from a minimised window, unless told not to.
    let never_throttled = PROCESS_POWER_THROTTLING_STATE {
        Version: PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        ControlMask: PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
        StateMask: 0,
    };
    // SAFETY: the pointer and the size are those of one structure, which outlives the call.
    unsafe {
        timeBeginPeriod(1);
        SetProcessInformation(
            GetCurrentProcess(),
            ProcessPowerThrottling,
            (&raw const never_throttled).cast(),
            size_of_val(&never_throttled) as u32,
        );
    }
}
