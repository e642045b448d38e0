//! What a page holds of a course: its text, and what runs in it.

use serde::Serialize;

use super::offer::Offer;
use super::rules::Rules;
use crate::compile::session::Settings;
use crate::teach::handle::split_extension;
use crate::teach::quiz::Quiz;

#[derive(Default)]
pub struct Chapters {
    pub title: String,
    pub count: usize,
    pub html: String,
    /// Each role, with its program unless it is a multiple choice.
    pub blocks: Vec<(Role, Option<Offer>)>,
    /// What the teacher should know, a sentence each.
    pub remarks: Vec<String>,
    /// The documents whose own text is behind the page's, each with how many passages are.
    pub stale: Vec<(String, usize)>,
    /// Whether a marker has failed, so that a block may be missing.
    pub lacks_a_block: bool,
    pub has_solutions: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Block {
    /// The page's file that it runs, or an empty text.
    path: String,
    #[serde(flatten)]
    pub role: Role,
}

/// A `key` is what a browser keeps a student's answer under. A `subject` names the same task in a
/// file of work, wherever its chapter lies.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "role", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Role {
    Figure {
        /// `None` if it reads nothing, or asks as it goes.
        input: Option<String>,
        suggestions: Vec<String>,
        /// Whether the run that the page shows has come to its end, and left nothing but text.
        is_whole: bool,
    },
    Question {
        key: String,
        subject: String,
        quiz: Quiz,
        /// The inputs that a try may draw.
        inputs: Vec<String>,
    },
    Exercise {
        key: String,
        subject: String,
        /// What follows the lines of an easier level, to make a program of them.
        settings: String,
    },
}

/// Gives each block a file among `offers`, which run under `settings` unless they have their own.
pub fn add_files(
    blocks: Vec<(Role, Option<Offer>)>,
    offers: &mut Vec<Offer>,
    settings: Settings,
) -> Vec<Block> {
    let mut place = |mut offer: Offer| {
        let rules = |offer: &Offer| Rules::from(offer.chapter_settings.unwrap_or(settings));
        let wanted = offer.figure.name.clone();
        let (stem, extension) = split_extension(&wanted);
        for rank in 1.. {
            let Some(known) = offers.iter_mut().find(|it| it.figure.name == offer.figure.name)
            else {
                break;
            };
            if known.figure.text() == offer.figure.text() && rules(known) == rules(&offer) {
                known.absorb(offer);
                return known.figure.name.clone();
            }
            let rank = if rank > 1 { format!(" {rank}") } else { String::new() };
            offer.figure.rename(format!("{stem} (cours{rank}).{extension}"));
        }
        offers.push_mut(offer).figure.name.clone()
    };
    let block = |(role, offer): (Role, Option<Offer>)| Block {
        path: offer.map(&mut place).unwrap_or_default(),
        role,
    };
    blocks.into_iter().map(block).collect()
}
