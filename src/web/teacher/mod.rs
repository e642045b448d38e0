//! The teacher's side of a page: a course and a class's files in memory, and the jobs on them.

pub mod figures;
pub mod listing;
pub mod marking;
pub mod pages;
mod side_by_side;

use serde::Deserialize;

use self::figures::Report;
use self::marking::{Marking, Roster};
use self::pages::{Assessment, Order, Preview};
use super::publishing::Published;
use crate::teach::handle::FileHandle;
use crate::teach::memory::{InMemory, Tree};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Volume {
    Course,
    Handed,
}

#[derive(Default)]
pub struct Teacher {
    course: Tree,
    handed: Tree,
    marking: Option<Marking>,
}

impl Teacher {
    /// Returns how many files the volume then holds, as [`Self::remove`] does.
    pub fn put(&mut self, volume: Volume, path: String, bytes: &[u8]) -> usize {
        self.tree(volume).insert(path, bytes.into());
        self.tree(volume).len()
    }

    pub fn remove(&mut self, volume: Volume, paths: &[String]) -> usize {
        paths.iter().for_each(|path| _ = self.tree(volume).remove(path));
        self.tree(volume).len()
    }

    pub fn verify(&self, path: &str) -> Option<Report> {
        figures::verify(&self.course(), path)
    }

    /// `text` stands for the chapter's own.
    pub fn preview(&self, path: &str, text: &[u8]) -> Result<Preview, String> {
        let mut tree = self.course.clone();
        tree.insert(path.into(), text.into());
        pages::preview(&InMemory::root("cours", tree), path)
    }

    pub fn assess(&self, path: &str) -> Result<Assessment, String> {
        pages::assess(&self.course().child(path))
    }

    pub fn publish(&self, order: &Order) -> Result<Published, String> {
        order.publish(&self.course())
    }

    pub fn start_marking(&mut self, path: &str) -> Result<Roster, String> {
        self.marking = None;
        let handed = InMemory::root("copies", self.handed.clone());
        let (marking, roster) = Marking::start(&self.course().child(path), &handed)?;
        self.marking = Some(marking);
        Ok(roster)
    }

    /// The marking under way, with the decisions that the course now holds.
    pub fn marking(&mut self) -> Result<&mut Marking, String> {
        let course = self.course();
        let marking = self.marking.as_mut().ok_or("La correction est à relancer.")?;
        marking.read_decisions(&course)?;
        Ok(marking)
    }

    fn course(&self) -> InMemory {
        InMemory::root("cours", self.course.clone())
    }

    fn tree(&mut self, volume: Volume) -> &mut Tree {
        match volume {
            Volume::Course => &mut self.course,
            Volume::Handed => &mut self.handed,
        }
    }
}
