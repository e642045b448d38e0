//! Reads, writes and finds files.

mod find;
mod handle;
mod messages;
mod paths;
mod patterns;
mod read;
mod saved;
pub mod snapshots;
mod write;

pub use find::{Found, find};
pub use messages::{cannot_read, cannot_write, folder_name, last_name, reason, shown};
pub use paths::{as_stored, folder_of};
pub use patterns::{expand, from_home};
pub use read::{
    Folder, load, load_to_run, read, read_program, read_up_to, read_whole, refuse_device,
};
pub use saved::save_written;
pub use write::Target;
