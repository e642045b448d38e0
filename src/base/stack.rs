//! A native stack large enough for 20,000 calls of an interpreted program.

use std::cell::Cell;
use std::thread;

use crate::base::limits;

thread_local! {
    /// The address below which no more calls may start; `None` on a thread that was not made here.
    static FLOOR: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `work` on a large stack. Values cannot cross threads, so a whole session lives inside.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if FLOOR.get().is_some() {
        return work();
    }
    let (mut work, mut result) = (Some(work), None);
    for size in limits::STACK_BYTES {
        let outcome = thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(size).spawn_scoped(scope, || {
                // The margin is for the longest expression that the last call may evaluate.
                FLOOR.set(Some(position().saturating_sub(size - size / 4)));
                result = work.take().map(|work| work());
            });
            thread.map(|thread| thread.join())
        });
        match outcome {
            Ok(Err(panic)) => std::panic::resume_unwind(panic),
            Ok(Ok(())) => break,
            Err(_) => {}
        }
    }
    result
        .or_else(|| work.map(|work| work()))
        .expect("the work ran, on a new thread or on this one")
}

/// The lowest [`position`] at which a call may start.
pub fn floor() -> usize {
    FLOOR.get().unwrap_or_else(|| position().saturating_sub(limits::FOREIGN_STACK_BYTES))
}

/// How far the stack has grown; it grows down on every supported platform.
#[inline(always)]
pub fn position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}
