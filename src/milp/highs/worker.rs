//! Work that cannot be asked to stop, done in a process that can be killed.
//!
//! The worker is a fork of this process, so it has its input already, and needs no executable of ours:
//! the library may be part of any program. It sends its reports as lines of JSON. The caller watches the
//! budget meanwhile, and the worker is killed and reaped before the call returns, so nothing is ever left
//! running. Where no process can be forked, the work is done in place.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::budget::Budget;
use crate::record::Halt;

/// Does the `work`, whose reports go to `hear`. It must take no lock but the allocator's, since a lock
/// that another thread held at the fork is never released.
pub(super) fn run<T: Serialize + DeserializeOwned>(
    budget: Budget<'_>,
    work: impl Fn(&mut dyn FnMut(T)),
    hear: &mut dyn FnMut(T),
) -> Result<(), Halt> {
    #[cfg(unix)]
    if let Ok(worker) = unix::Worker::start(&work) {
        return worker.attend(budget, hear);
    }
    budget.check()?;
    work(hear);
    Ok(())
}

#[cfg(unix)]
mod unix {
    use std::io::{self, BufRead, BufReader, ErrorKind, Write};
    use std::os::unix::net::UnixStream;
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::time::Duration;

    use nix::libc::_exit;
    use nix::sys::signal::{SigSet, Signal, kill};
    use nix::sys::wait::{WaitStatus, waitpid};
    use nix::unistd::{ForkResult, Pid, fork};

    use super::{Budget, DeserializeOwned, Halt, Serialize};
    use crate::budget::Limit;

    /// How often the budget is looked at.
    const TICK: Duration = Duration::from_millis(10);

    pub(super) struct Worker {
        /// Gone once it is reaped, when the number may become another's.
        pid: Option<Pid>,
        reports: BufReader<UnixStream>,
        /// The memory that it was born with, and shares with us.
        inherited: usize,
    }

    impl Worker {
        pub(super) fn start<T: Serialize>(work: &impl Fn(&mut dyn FnMut(T))) -> io::Result<Self> {
            let ((ours, theirs), parent) = (UnixStream::pair()?, Pid::this());
            ours.set_read_timeout(Some(TICK))?;
            let inherited = resident_bytes(parent);
            // SAFETY: the child takes no lock but the allocator's, which the C library hands over at a
            // fork, and it leaves by `_exit`, without returning or unwinding into the caller.
            match unsafe { fork() }? {
                ForkResult::Parent { child } => {
                    Ok(Self { pid: Some(child), reports: BufReader::new(ours), inherited })
                }
                ForkResult::Child => {
                    drop(ours);
                    let _ = catch_unwind(AssertUnwindSafe(|| serve(work, &theirs, parent)));
                    leave()
                }
            }
        }

        /// Passes on reports until the last, or until the budget is spent.
        pub(super) fn attend<T: DeserializeOwned>(
            mut self,
            budget: Budget<'_>,
            hear: &mut dyn FnMut(T),
        ) -> Result<(), Halt> {
            let mut line = Vec::new();
            loop {
                match self.reports.read_until(b'\n', &mut line).map_err(|error| error.kind()) {
                    Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                    _ => match serde_json::from_slice(&std::mem::take(&mut line)) {
                        Ok(Some(report)) => hear(report),
                        Ok(None) => return Ok(()),
                        Err(_) => return Err(self.cause_of_death(budget)),
                    },
                }
                budget.check()?;
                budget.afford(self.pid.map_or(0, resident_bytes).saturating_sub(self.inherited))?;
            }
        }

        fn cause_of_death(&mut self, budget: Budget<'_>) -> Halt {
            match (self.end(), budget.check()) {
                (_, Err(limit)) => limit.into(),
                // A failed allocation aborts, and a system that is out of memory kills.
                (Some(WaitStatus::Signaled(_, Signal::SIGABRT | Signal::SIGKILL, _)), _) => {
                    Limit::Memory.into()
                }
                _ => Halt::GaveUp("HiGHS crashed".to_owned()),
            }
        }

        fn end(&mut self) -> Option<WaitStatus> {
            let pid = self.pid.take()?;
            let _ = kill(pid, Signal::SIGKILL);
            std::iter::repeat_with(|| waitpid(pid, None))
                .find(|end| *end != Err(nix::Error::EINTR))?
                .ok()
        }
    }

    impl Drop for Worker {
        fn drop(&mut self) {
            self.end();
        }
    }

    /// The worker's life. Each report is sent as `Some`, and `None` says that there are no more.
    fn serve<T: Serialize>(work: &impl Fn(&mut dyn FnMut(T)), mut out: &UnixStream, parent: Pid) {
        // These are sent to a whole group of processes, and it is for the parent to act on them.
        let _ = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]).thread_block();
        #[cfg(target_os = "linux")]
        detach(out);
        if Pid::parent() != parent {
            return;
        }
        let mut send = |report: Option<T>| {
            let mut line = serde_json::to_vec(&report).expect("every key is a string");
            line.push(b'\n');
            out.write_all(&line).unwrap_or_else(|_| leave());
        };
        work(&mut |report| send(Some(report)));
        send(None);
    }

    /// Has this process die with its parent, and lets go of the parent's files, locks and sockets.
    #[cfg(target_os = "linux")]
    fn detach(kept: &UnixStream) {
        use nix::libc::{SYS_close_range, syscall};

        let _ = nix::sys::prctl::set_pdeathsig(Signal::SIGKILL);
        let kept = std::os::fd::AsRawFd::as_raw_fd(kept);
        for (first, last) in [(0, kept - 1), (kept + 1, i32::MAX)] {
            if first <= last {
                // SAFETY: the owners of these descriptors never run again in this process.
                unsafe { syscall(SYS_close_range, first, last, 0) };
            }
        }
    }

    fn leave() -> ! {
        // SAFETY: it runs no destructor and flushes no buffer, all of which are the parent's.
        unsafe { _exit(0) }
    }

    /// The memory of its own that a process holds, or 0 where the system does not say.
    fn resident_bytes(pid: Pid) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
        let figure =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.strip_suffix("kB"));
        figure.and_then(|kibibytes| kibibytes.trim().parse().ok()).unwrap_or(0_usize) << 10
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::hint::black_box;
    use std::time::{Duration, Instant};

    use nix::sys::signal::{Signal, kill, raise};
    use nix::unistd::Pid;

    use super::*;
    use crate::budget::{Interrupt, Limit};

    /// The worker tells its process id, and then does `rest`. It must be gone afterwards.
    fn ending(budget: Budget<'_>, on_report: impl Fn(), rest: fn()) -> Result<(), Halt> {
        let mut told = None;
        let work = |tell: &mut dyn FnMut(i32)| {
            tell(Pid::this().as_raw());
            rest();
        };
        let ending = run(budget, work, &mut |pid| {
            told = Some(Pid::from_raw(pid));
            on_report();
        });
        assert!(told.is_none_or(|pid| kill(pid, None).is_err()));
        ending
    }

    fn for_ever() {
        std::thread::sleep(Duration::MAX);
    }

    #[test]
    fn work_that_heeds_nothing_ends_with_its_budget() {
        let interrupt = Interrupt::default();
        let budget = |time, bytes| Budget::new(Instant::now(), time, bytes, Some(&interrupt));
        let hoard = || {
            let _held = black_box(vec![1_u8; 128 << 20]);
            for_ever();
        };
        let brief = Some(Duration::from_millis(20));
        assert_eq!(ending(budget(None, usize::MAX), || (), || ()), Ok(()));
        assert_eq!(ending(budget(brief, usize::MAX), || (), for_ever), Err(Limit::Time.into()));
        assert_eq!(ending(budget(None, 16 << 20), || (), hoard), Err(Limit::Memory.into()));
        let interrupted = ending(budget(None, usize::MAX), || interrupt.trigger(), for_ever);
        assert_eq!(interrupted, Err(Limit::Interrupt.into()));
    }

    #[test]
    fn a_worker_that_dies_leaves_the_question_open() {
        let killed = ending(Budget::UNLIMITED, || (), || _ = raise(Signal::SIGKILL));
        assert_eq!(killed, Err(Limit::Memory.into()));
        let crashed = ending(Budget::UNLIMITED, || (), || _ = raise(Signal::SIGUSR1));
        assert!(matches!(crashed, Err(Halt::GaveUp(_))));
    }
}
