//! A process group that cannot outlive the referee, so that no player is ever left running.
//!
//! The referee kills the group after each game. But the referee may be killed first, by a signal that
//! it cannot even catch. So the group is led by a shell, which waits for the end of a pipe that only
//! the referee holds, and then kills the group itself.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use crate::error::Error;

const SHELL: &str = "/bin/sh";

pub(super) struct Group {
    leader: Child,
}

impl Group {
    /// A new group, which `member` will join when it is spawned.
    pub(super) fn around(member: &mut Command) -> Result<Self, Error> {
        let leader = Command::new(SHELL)
            .args(["-c", "read line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map_err(|error| {
                Error::new(format!("`{SHELL}` cannot be started: {}", error.kind()))
            })?;
        member.process_group(leader.id() as i32);
        Ok(Self { leader })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // The leader is not yet reaped, so its id still names this group.
        let _ = killpg(Pid::from_raw(self.leader.id() as i32), Signal::SIGKILL);
        let _ = self.leader.wait();
    }
}
