//! Ctrl-C. A run that is being watched for it stops at its next poll; otherwise the process ends.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

pub const EXIT_CODE: u8 = 130;

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// The handler takes a thread, which would show in the start-up of a short run: `algo run` only
/// installs it once the run lasts or waits.
pub fn install() {
    static ONCE: Once = Once::new();
    // Without a handler, Ctrl-C still ends the process.
    ONCE.call_once(|| {
        let _ = ctrlc::set_handler(|| {
            IS_REQUESTED.store(true, Ordering::SeqCst);
            if !IS_CAUGHT.load(Ordering::SeqCst) {
                super::say("\nInterrompu.\n");
                std::process::exit(EXIT_CODE.into());
            }
        });
    });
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
