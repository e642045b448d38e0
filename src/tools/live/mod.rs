//! What a page shows of a run as it goes, and at any of its moments, as data ready to be drawn.

mod claims;
mod history;
mod marks;
mod message;
mod outcome;
mod player;
mod scene;
mod screen;
mod sentence;
mod spectator;

pub use claims::check_claims;
pub use marks::mark;
pub use message::Message;
pub use outcome::play;
pub use player::Player;
pub use screen::{Screen, Tone};
pub use spectator::{News, Question, Spectator};
