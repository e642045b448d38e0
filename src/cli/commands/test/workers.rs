//! Does the same work on many files at once, and hands the results over in order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::base::french::shorten;
use crate::base::{limits, stack};
use crate::cli::disk;
use crate::cli::exit::Stop;
use crate::cli::terminal::Progress;

pub fn for_each_file<F: AsRef<Path> + Sync, T: Send>(
    paths: &[F],
    work: impl Fn(&F) -> T + Sync,
    mut receive: impl FnMut(&Path, T) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let next = AtomicUsize::new(0);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers = cores.min(limits::WORKERS).min(paths.len());
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..workers {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                stack::on_large_stack(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    // A failed send means that the receiver has given up.
                    indices
                        .map_while(|index| sender.send((index, work(paths.get(index)?))).ok())
                        .count()
                })
            });
        }
        drop(sender);

        let (mut early, mut done, mut progress) = (BTreeMap::new(), 0, Progress::new());
        while done < paths.len() {
            match results.recv_timeout(Duration::from_millis(100)) {
                Ok((index, result)) => drop(early.insert(index, result)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            let name = || shorten(&disk::shown(paths[done].as_ref()), 50);
            progress.show(|| format!("{}/{} {}…", done + 1, paths.len(), name()));
            while let Some(result) = early.remove(&done) {
                progress.clear();
                receive(paths[done].as_ref(), result)?;
                done += 1;
            }
        }
        Ok(())
    })
}
