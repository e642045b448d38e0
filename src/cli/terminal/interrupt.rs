//! Ctrl-C. A run that is being watched for it stops at its next poll; otherwise the process ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, RwLock};

pub const EXIT_CODE: u8 = 130;

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
/// Shared by the writes in progress, and taken whole to end the process.
static WRITES: RwLock<()> = RwLock::new(());

/// The handler takes a thread, which would show in the start-up of a short run: `algo run` only
/// installs it once the run lasts or waits.
pub fn install() {
    static ONCE: Once = Once::new();
    // Without a handler, Ctrl-C still ends the process.
    ONCE.call_once(|| {
        let _ = ctrlc::set_handler(|| {
            IS_REQUESTED.store(true, Ordering::SeqCst);
            if !IS_CAUGHT.load(Ordering::SeqCst) {
                let _no_write = WRITES.write();
                super::say("\nInterrompu.\n");
                std::process::exit(EXIT_CODE.into());
            }
        });
    });
}

/// Makes the other signals that end a process wait for [`uninterrupted`] work too. To be called
/// before any thread starts, as threads inherit what is blocked.
#[cfg(unix)]
pub fn install_for_termination() {
    use nix::sys::signal::{SigSet, Signal, raise};

    // A file that is too large is then a mere error.
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    let ending = Signal::SIGTERM | Signal::SIGHUP | Signal::SIGQUIT;
    let _ = ending.thread_block();
    let waiter = std::thread::Builder::new().spawn(move || {
        while let Ok(signal) = ending.wait() {
            let _no_write = WRITES.write();
            // This only returns if the signal is ignored, as under `nohup`.
            let _ = ending.thread_unblock().and_then(|()| raise(signal));
            let _ = ending.thread_block();
        }
    });
    if waiter.is_err() {
        let _ = ending.thread_unblock();
    }
}

/// Does short work to its end, even if the process is asked to stop meanwhile.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _writing = WRITES.read();
    work()
}

/// Whether Ctrl-C was pressed since the last call.
pub fn take_request() -> bool {
    IS_REQUESTED.swap(false, Ordering::SeqCst)
}

/// Decides what Ctrl-C does until it is dropped.
pub struct Guard {
    was_caught: bool,
}

/// Ctrl-C only sets a request.
pub fn catch() -> Guard {
    Guard { was_caught: IS_CAUGHT.swap(true, Ordering::SeqCst) }
}

/// Ctrl-C ends the process, as nothing else can end a wait on a pipe.
pub fn let_through() -> Guard {
    install();
    Guard { was_caught: IS_CAUGHT.swap(false, Ordering::SeqCst) }
}

impl Drop for Guard {
    fn drop(&mut self) {
        IS_CAUGHT.store(self.was_caught, Ordering::SeqCst);
    }
}
