//! What a page shows of a run as it goes, and at any of its moments, as data ready to be drawn.

mod excerpts;
mod history;
mod host;
mod message;
mod outcome;
mod scene;
mod screen;
mod sentence;

pub use excerpts::{Needs, Player};
pub use history::{Calls, Trace};
#[cfg(any(test, target_family = "wasm"))]
pub use host::News;
pub use host::{OnNews, Question, WebHost};
pub use message::Message;
pub use outcome::{Outcome, Wait, play};
pub use scene::Scene;
pub use screen::{Screen, Tone};
