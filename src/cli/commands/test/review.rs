//! `algo test --review`: asks the teacher about each figure that changed.

use std::io::Write;
use std::path::Path;

use super::describe::describe;
use super::snapshots;
use crate::base::french::fold;
use crate::base::limits;
use crate::cli::disk;
use crate::cli::exit::{Exit, Stop};
use crate::cli::terminal::{self, Keyboard, Typed};
use crate::compile::session::Settings;
use crate::tools::look::Look;
use crate::tools::verify::{Finding, Verdict, rewrite};

pub struct Review {
    keyboard: Keyboard,
    settings: Settings,
    look: Look,
    /// Whether the teacher has quit, or the answers have run out.
    is_over: bool,
}

impl Review {
    pub fn new(settings: Settings, look: Look) -> Self {
        Self { keyboard: Keyboard::new(), settings, look, is_over: false }
    }

    /// Offers what can be done about a verdict that has just been shown, and returns it as it then
    /// stands.
    pub fn ask(
        &mut self,
        path: &Path,
        mut verdict: Verdict,
        out: &mut impl Write,
    ) -> Result<Verdict, Stop> {
        let is_only_counts = verdict.status == Finding::BrokenClaim
            && verdict.claims.iter().all(|claim| claim.correction.is_some());
        if is_only_counts && !self.is_over {
            terminal::say_line(
                "    Le texte du cours cite sans doute ces nombres : pensez à l'y corriger aussi.",
            );
            if !self
                .confirm("Réécrire ces nombres dans la figure, puis enregistrer son instantané ?")?
            {
                return Ok(verdict);
            }
            rewrite_counts(path, &verdict)?;
            verdict = snapshots::judge(path, self.settings, self.look);
        } else if verdict.to_record.is_none()
            || !self.confirm("Enregistrer ce nouvel instantané ?")?
        {
            return Ok(verdict);
        }
        snapshots::record(path, &mut verdict);
        verdict.changes.clear();
        describe(out, &verdict, self.look)?;
        out.flush()?;
        Ok(verdict)
    }

    fn confirm(&mut self, question: &str) -> Result<bool, Stop> {
        let prompt = format!("    {question} [o]ui, [n]on, [q]uitter : ");
        while !self.is_over {
            if !self.keyboard.is_terminal {
                terminal::say_line(&prompt);
            }
            match self.keyboard.read(&prompt, "") {
                Typed::Line(answer) => match fold(answer.trim()).as_str() {
                    "o" | "oui" | "y" => return Ok(true),
                    "n" | "non" | "" => return Ok(false),
                    "q" | "quitter" => self.is_over = true,
                    _ => {}
                },
                Typed::Interrupted => return Err(Stop::Quietly(Exit::Interrupted)),
                Typed::End | Typed::TooLong => self.is_over = true,
            }
        }
        Ok(false)
    }
}

fn rewrite_counts(path: &Path, verdict: &Verdict) -> Result<(), Stop> {
    let bytes = disk::read_up_to(path, limits::SOURCE_BYTES)
        .map_err(|error| Stop::Because(disk::cannot_read(path, &error)))?;
    let rewritten = verdict
        .claims
        .iter()
        .try_fold(bytes, |bytes, claim| rewrite::with_count(&bytes, claim.line, claim.correction?));
    let rewritten = rewritten.ok_or_else(|| {
        Stop::Because(format!("« {} » a changé entre-temps : relancez la commande.", verdict.file))
    })?;
    disk::write_atomically(path, &rewritten)
        .map_err(|error| Stop::Because(disk::cannot_write(path, &error)))
}
