//! What the WebAssembly module imports and exports. `playground/src/core/instance.ts` is the other
//! side, and throws an instance away once a call into it has failed.

#![allow(unsafe_code, reason = "JavaScript is reached through raw pointers")]

use std::cell::RefCell;

use super::Server;
use crate::base::{limits, stack};
use crate::view::player::News;

type Work<'w> = &'w mut dyn FnMut();

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Writes the request there. It has the length that [`serve`] or [`await_request`] got.
    fn read_request(start: *mut u8);
    /// `send_answer` and `send_news` only read, and only until they return.
    safe fn send_answer(start: *const u8, length: usize);
    safe fn send_news(start: *const u8, length: usize);
    safe fn wants_news() -> bool;
    safe fn can_await() -> bool;
    /// Returns once there is another request, with its length. The module is not entered meanwhile.
    safe fn await_request() -> usize;
    /// Calls [`resume`] with `work` once at most, before it returns.
    fn extend_stack(work: *mut ());
    /// Tells a fault of ours from a lack of memory, as both end in a trap.
    safe fn note_panic();
}

thread_local! {
    static SERVER: RefCell<Server> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn serve(length: usize) {
    std::panic::set_hook(Box::new(|_| note_panic()));
    stack::adopt(limits::WASM_STACK_BYTES, on_more_stack);
    let answer = SERVER.with_borrow_mut(|server| {
        server.wait = can_await().then_some(|answer| {
            send_answer(answer.as_ptr(), answer.len());
            request(await_request())
        });
        server.answer(&request(length), tell_news)
    });
    send_answer(answer.as_ptr(), answer.len());
}

/// `length` is the one that the host has just given.
fn request(length: usize) -> Vec<u8> {
    let mut request = vec![0; length];
    // SAFETY: the host writes `length` bytes.
    unsafe { read_request(request.as_mut_ptr()) };
    request
}

/// # Safety
///
/// `work` must be what [`extend_stack`] was given, in a call that has not returned.
#[unsafe(no_mangle)]
unsafe extern "C" fn resume(work: *mut ()) {
    // SAFETY: it points into the frame of `on_more_stack`, which waits and does not touch it.
    unsafe { (*work.cast::<Work>())() }
}

fn on_more_stack(mut work: Work) {
    // SAFETY: `work` outlives the call.
    unsafe { extend_stack((&raw mut work).cast()) }
}

fn tell_news(news: News) {
    if wants_news() {
        let news = serde_json::to_string(&news).expect("its keys are texts");
        send_news(news.as_ptr(), news.len());
    }
}
