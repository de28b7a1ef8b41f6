//! Processes that end together. A worker leads a process group, and kills it when its input closes.
//! So an outside program that joins the group dies with the parent too, however the parent dies.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::{Launch, WORKER_VARIABLE};
use crate::util::budget::{Limit, Meter};

/// The time between checks of the limits.
const POLL: Duration = Duration::from_millis(20);

/// A worker and any outside program. Dropping it kills both, and whatever they started.
pub(super) struct Group {
    leader: Child,
    /// The outside program, if there is one.
    member: Option<Child>,
    memory: Option<u64>,
    last_memory_check: Instant,
}

/// Why no message came.
pub(super) enum Silence {
    Limit(Limit),
    Exited,
}

impl Group {
    /// `memory` is the most bytes that the working process and its children may hold.
    pub fn start(launch: &Launch, memory: Option<u64>) -> io::Result<Self> {
        if std::env::var_os(WORKER_VARIABLE).is_some() {
            return Err(io::Error::other(
                "a worker may not start workers: call `ninefold::worker::serve_if_requested` first in `main`",
            ));
        }
        let leader = spawn(launch.command().env(WORKER_VARIABLE, "1"), 0)?;
        Ok(Self { leader, member: None, memory, last_memory_check: Instant::now() })
    }

    /// Starts an outside program, once any before it has ended.
    pub fn admit(&mut self, command: &mut Command) -> io::Result<&mut Child> {
        Ok(self.member.insert(spawn(command, self.leader.id())?))
    }

    /// The process that does the work.
    pub fn working(&mut self) -> &mut Child {
        self.member.as_mut().unwrap_or(&mut self.leader)
    }

    /// Waits for a message, and holds the group to its limits meanwhile.
    pub fn receive<T>(&mut self, messages: &Receiver<T>, meter: &Meter) -> Result<T, Silence> {
        loop {
            if let Some(most) = self.memory.filter(|_| self.last_memory_check.elapsed() >= POLL) {
                self.last_memory_check = Instant::now();
                if resident_bytes(self.working().id()) > most {
                    return messages.try_recv().map_err(|_| Silence::Limit(Limit::Memory));
                }
            }
            match messages.recv_timeout(meter.remaining().unwrap_or(POLL).min(POLL)) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => meter.check().map_err(Silence::Limit)?,
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Exited),
            }
        }
    }

    /// How the working process ended. Its output has closed, so it gets a moment to exit and is then killed.
    pub fn exit_status(&mut self) -> io::Result<ExitStatus> {
        let working = self.working();
        let_exit(working).and_then(|()| working.wait())
    }

    /// As [`Group::exit_status`] for the outside program, with its processor time and that of its children.
    pub fn reap_member(&mut self) -> io::Result<(ExitStatus, Duration)> {
        // It leaves the group first: once it is reaped, its id may pass to another process.
        let mut member = self.member.take().expect("a program was admitted");
        let ended = let_exit(&mut member).and_then(|()| member.wait4())?;
        Ok((ended.status, ended.rusage.utime + ended.rusage.stime))
    }
}

/// Gives a process a moment to exit, and then kills it. It is left for the caller to reap.
fn let_exit(child: &mut Child) -> io::Result<()> {
    let started = Instant::now();
    while !has_exited(child)? && started.elapsed() < 10 * POLL {
        std::thread::yield_now();
    }
    drop(child.kill());
    Ok(())
}

#[cfg(unix)]
fn has_exited(child: &mut Child) -> io::Result<bool> {
    use rustix::process::{Pid, WaitId, WaitIdOptions as Wait, waitid};
    Ok(waitid(WaitId::Pid(Pid::from_child(child)), Wait::EXITED | Wait::NOHANG | Wait::NOWAIT)?.is_some())
}

#[cfg(not(unix))]
fn has_exited(child: &mut Child) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

impl Drop for Group {
    fn drop(&mut self) {
        // Until the leader has been waited for, its id cannot have passed to another process group.
        #[cfg(unix)]
        if matches!(self.leader.try_wait(), Ok(None)) {
            let group = rustix::process::Pid::from_child(&self.leader);
            _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        for child in self.member.iter_mut().chain([&mut self.leader]) {
            drop(child.kill());
            drop(child.wait());
        }
    }
}

/// `group` is the leader's id, or 0 for a new group.
fn spawn(command: &mut Command, group: u32) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, group as i32);
    #[cfg(not(unix))]
    let _ = group;
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    spawned.map_err(|error| io::Error::other(format!("cannot start {}: {error}", command.get_program().display())))
}

/// Ends a worker, and all that joined it.
pub(super) fn end_own_group() -> ! {
    #[cfg(unix)]
    if rustix::process::getpgrp() == rustix::process::getpid() {
        _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
    }
    std::process::exit(0)
}

/// Whether a process was ended by a user or a scheduler, and not by a fault of its own.
pub(super) fn was_interrupted(status: ExitStatus) -> bool {
    #[cfg(unix)]
    return {
        use rustix::process::Signal;
        let signals = [Signal::HUP, Signal::INT, Signal::KILL, Signal::TERM].map(|signal| Some(signal.as_raw()));
        signals.contains(&std::os::unix::process::ExitStatusExt::signal(&status))
    };
    #[cfg(not(unix))]
    // The status that Windows gives for Ctrl-C.
    return status.code() == Some(0xC000_013A_u32 as i32);
}

/// The memory of a process and its descendants, where Linux's /proc tells it, and otherwise 0.
fn resident_bytes(id: u32) -> u64 {
    let read = |path: PathBuf| std::fs::read_to_string(path).unwrap_or_default();
    let folder = PathBuf::from(format!("/proc/{id}"));
    let status = read(folder.join("status"));
    let own_kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    // A child is listed only under the thread that started it.
    let threads = std::fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
    let children: String = threads.map(|thread| read(thread.path().join("children")) + " ").collect();
    let descendants: u64 = children.split_whitespace().flat_map(str::parse).map(resident_bytes).sum();
    1024 * own_kilobytes.unwrap_or(0) + descendants
}
