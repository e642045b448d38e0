//! A teacher's jobs: checking figures, marking, comparing programs and publishing pages.

pub mod answer;
pub mod case;
pub mod check;
pub mod compare;
pub mod marking;
pub mod page;
pub mod range;
pub mod shown;
pub mod snapshot;
pub mod verify;
