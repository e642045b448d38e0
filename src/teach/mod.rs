//! A teacher's jobs: checking figures and handouts, marking, comparing programs and publishing
//! pages and courses.

pub mod answer;
pub mod archive;
pub mod case;
pub mod check;
pub mod class;
pub mod compare;
pub mod course;
pub mod doubt;
pub mod exact;
pub mod form;
pub mod handle;
pub mod handout;
pub mod marking;
pub mod memory;
pub mod moodle;
pub mod page;
mod picture;
pub mod quiz;
pub mod request;
pub mod shown;
pub mod snapshot;
pub mod verify;
