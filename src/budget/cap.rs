//! Living within `ulimit -v`. Past that cap an allocation ends the process, so limits must come first.

use std::sync::LazyLock;

/// Of the cap, each worker is left this much. Its stack and its heap reserve 96 MiB before any is used.
const A_WORKER: usize = 512 << 20;

/// The most address space that this process may have.
static CAP: LazyLock<usize> = LazyLock::new(|| address_space().unwrap_or(usize::MAX));

#[cfg(target_os = "linux")]
fn address_space() -> Option<usize> {
    use nix::sys::resource::{Resource, getrlimit};
    getrlimit(Resource::RLIMIT_AS).ok()?.0.try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<usize> {
    None
}

/// The highest memory limit that is safe. A table that doubles reserves more than it fills.
pub(crate) fn most_bytes() -> usize {
    *CAP / 2
}

pub(crate) fn most_workers() -> usize {
    (*CAP / A_WORKER).max(1)
}
