//! A native stack large enough for 20,000 calls of an interpreted program.

use std::cell::Cell;
use std::thread;

use crate::base::limits;

thread_local! {
    /// The address below which no more calls may start; `None` on a thread that was not made here.
    static FLOOR: Cell<Option<usize>> = const { Cell::new(None) };
    static HOST: Cell<Option<Host>> = const { Cell::new(None) };
}

/// A browser, whose own stack WebAssembly fills too, and cannot measure. It runs the work if it has
/// room for [`limits::CALLS_PER_STRETCH`] more calls, or can make some.
pub type Host = fn(&mut dyn FnMut());

/// Takes the current stack, of that many bytes, as the large one.
#[cfg(target_family = "wasm")]
pub fn adopt(bytes: usize, host: Host) {
    FLOOR.set(Some(floor_within(bytes)));
    HOST.set(Some(host));
}

/// Whether the call at this depth must go through [`on_next_stretch`].
#[inline(always)]
pub fn starts_stretch(depth: usize) -> bool {
    cfg!(target_family = "wasm") && depth.is_multiple_of(limits::CALLS_PER_STRETCH)
}

/// `None` if the host has no more room.
pub fn on_next_stretch<T>(mut work: impl FnMut() -> T) -> Option<T> {
    let Some(host) = HOST.get() else { return Some(work()) };
    let mut result = None;
    host(&mut || result = Some(work()));
    result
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
                FLOOR.set(Some(floor_within(size)));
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

/// The margin is for the longest expression that the last call may evaluate.
fn floor_within(bytes: usize) -> usize {
    position().saturating_sub(bytes - bytes / 4)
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
