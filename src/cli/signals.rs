//! Ctrl-C, and the signals that ask the same: SIGTERM from `timeout` or a scheduler, and SIGHUP.

use std::process;
use std::time::{Duration, Instant};

use crate::budget::Interrupt;

/// The status of a process that SIGINT has killed.
const KILLED: i32 = 130;

/// `timeout` signals a process and then its group, so a signal this soon after the first is the same one.
const ECHO: Duration = Duration::from_secs(1);

/// The first signal lets the engines wind down. If something still waits, such as a full pipe, a second
/// one exits.
pub(super) fn on_ctrl_c() -> Interrupt {
    let interrupt = Interrupt::default();
    let (own, mut first) = (interrupt.clone(), None);
    let handler = move || {
        own.trigger();
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            process::exit(KILLED)
        }
    };
    // Without a handler, a signal still ends the process.
    heeding_nohup(|| _ = ctrlc::set_handler(handler));
    interrupt
}

/// Sets the handlers, but leaves SIGHUP ignored if it was.
#[cfg(unix)]
#[allow(unsafe_code, reason = "only the C library knows which signals are ignored")]
fn heeding_nohup(set_handlers: impl FnOnce()) {
    use nix::sys::signal::{SigHandler, Signal, signal};

    // SAFETY: ignoring a signal runs no code, and the old handler is not called.
    let ignore = || unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) };
    let was_ignored = matches!(ignore(), Ok(SigHandler::SigIgn));
    set_handlers();
    if was_ignored {
        let _ = ignore();
    }
}

#[cfg(not(unix))]
fn heeding_nohup(set_handlers: impl FnOnce()) {
    set_handlers();
}
