//! `algo test --review`: asks the teacher about each figure that changed.

use std::io::Write;
use std::path::Path;

use super::choice::Chooser;
use super::judged::Judged;
use crate::base::french::{printable, shorten};
use crate::base::limits;
use crate::cli::disk::{self, Target};
use crate::cli::exit::Stop;
use crate::cli::terminal;
use crate::compile::session::Settings;
use crate::teach::snapshot::folders::Folders;
use crate::teach::verify::rewrite::{self, Correction};
use crate::teach::verify::{BrokenClaim, Finding, Kind, Recording, Verdict, describe};
use crate::view::look::Look;

pub struct Review {
    chooser: Chooser,
    settings: Settings,
    look: Look,
}

impl Review {
    pub fn new(settings: Settings, look: Look) -> Self {
        Self { chooser: Chooser::new(), settings, look }
    }

    /// Offers what can be done about a verdict that has just been shown.
    pub fn ask(
        &mut self,
        path: &Path,
        judged: &mut Judged,
        out: &mut impl Write,
    ) -> Result<(), Stop> {
        let mut is_accepted = false;
        while !self.chooser.is_over
            && let corrections @ [_, ..] = &judged.verdict.corrections()[..]
            && let Some(source) = &judged.source
        {
            terminal::say_line("    Pour suivre la figure, ses affirmations deviendraient :");
            for (claim, correction) in corrections {
                let preview = preview(claim, correction);
                terminal::say_line(format!("      ligne {} : {preview}", claim.line));
            }
            terminal::say_line(
                "    Le texte du cours cite sans doute ces valeurs : pensez à l'y corriger aussi.",
            );
            if !self
                .confirm("Réécrire ces lignes dans la figure, puis enregistrer son instantané ?")?
            {
                return Ok(());
            }
            rewrite_claims(source, &judged.verdict)?;
            (*judged, is_accepted) = (
                Judged::figure(
                    path,
                    &Folders::default(),
                    self.settings,
                    self.look,
                    Recording::Changes,
                ),
                true,
            );
            if !judged.verdict.claims.is_empty() {
                describe(out, &judged.verdict, self.look)?;
                out.flush()?;
            }
        }
        let question = match judged.verdict.status {
            Finding::BrokenClaim | Finding::Error => return Ok(()),
            _ if judged.verdict.kind == Kind::Handout => "Mettre ce document à jour ?",
            Finding::Renamed => "Renommer son instantané ?",
            _ => "Enregistrer ce nouvel instantané ?",
        };
        if is_accepted || (judged.pending.is_some() && self.confirm(question)?) {
            judged.record();
            judged.verdict.changes.clear();
            describe(out, &judged.verdict, self.look)?;
        }
        Ok(out.flush()?)
    }

    fn confirm(&mut self, question: &str) -> Result<bool, Stop> {
        self.chooser.confirm(&format!("    {question}"))
    }
}

fn preview(claim: &BrokenClaim, correction: &Correction) -> String {
    let directive = claim.directive.as_deref().unwrap_or_default();
    match rewrite::corrected(directive.as_bytes(), 1, correction) {
        Some(line) if !line.is_empty() => printable(&shorten(&String::from_utf8_lossy(&line), 200)),
        _ => format!("{directive} (supprimée)"),
    }
}

fn rewrite_claims(figure: &Target, verdict: &Verdict) -> Result<(), Stop> {
    let path = figure.path();
    let rewritten = verdict.corrected(disk::read(path, limits::SOURCE_BYTES)?).ok_or_else(|| {
        Stop::Because(format!(
            "« {} » ne peut pas être réécrit : il a changé entre-temps, ou il faut l'enregistrer \
             en UTF-8.",
            disk::shown(path)
        ))
    })?;
    figure.write(&rewritten[..]).map_err(Stop::Because)
}
