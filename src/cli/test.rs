//! `algo test`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::check::{find_programs, nothing_in};
use super::options::Rules;
use super::review::Review;
use super::workers::for_each_file;
use super::{Exit, Outcome, Stop, require_runnable, write_json};
use crate::base::french::{count, list, shorten};
use crate::cli::terminal::{self, BAD, BOLD, GOOD};
use crate::compile::directives::Budget;
use crate::compile::session::{Mode, Settings};
use crate::run::figure::Figure;
use crate::tools::message::Look;
use crate::tools::snapshot;
use crate::tools::table::{Format, Table};
use crate::tools::verify::marking::Model;
use crate::tools::verify::{Finding, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// Des figures, ou des dossiers où les chercher ; sinon, le dossier courant
    #[arg(value_name = "CHEMIN", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Enregistre les instantanés des figures dont les affirmations tiennent
    #[arg(long, conflicts_with_all = ["review", "against"])]
    update: bool,
    /// Demande, figure par figure, s'il faut accepter le changement
    #[arg(long, conflicts_with_all = ["json", "against"])]
    review: bool,
    /// Corrige des copies sur les cas et les « affiche » de ce modèle
    #[arg(long, value_name = "MODÈLE")]
    against: Option<PathBuf>,
    /// Remplace le budget de chaque figure ; « illimité » vaut ici 20 millions de pas
    #[arg(long, short, value_name = "N", value_parser = str::parse::<Budget>)]
    budget: Option<Budget>,
    /// Remplace la graine de « Hasard »
    #[arg(long, value_name = "N", value_parser = super::options::natural)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    /// Donne une ligne de JSON par fichier
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: Arguments) -> Outcome {
    let settings = Settings { budget: arguments.budget, seed: arguments.seed, ..arguments.rules.settings() };
    if arguments.paths.iter().any(|path| path == Path::new("-")) {
        return Err(Stop::Because("« algo test » vérifie des fichiers, pas l'entrée standard.".into()));
    }
    match &arguments.against {
        Some(model) => mark(model, &arguments, settings),
        None => verify(&arguments, settings),
    }
}

fn verify(arguments: &Arguments, settings: Settings) -> Outcome {
    let (found, mut exit) = find_programs(&arguments.paths)?;
    let (mut out, look) = (terminal::stdout(), terminal::stdout_look());
    let mut review = arguments.review.then(|| Review::new(settings, look));
    let mut findings = Vec::new();
    let mut receive = |mut verdict: Verdict| {
        if arguments.json { write_json(&mut out, &verdict) } else { describe(&mut out, &verdict, look) }?;
        out.flush()?;
        if let Some(review) = &mut review {
            verdict = review.ask(verdict, &mut out)?;
        }
        findings.push(verdict.status);
        exit = exit.max(match verdict.status {
            Finding::Unreadable => Exit::Usage,
            _ if verdict.passes() => Exit::Done,
            _ => Exit::Failed,
        });
        Ok(())
    };
    let judge = |path: &Path| {
        let mut verdict = Verdict::of(path, settings, look);
        if arguments.update {
            verdict.record();
        }
        verdict
    };
    for_each_file(&found.programs, judge, &mut receive)?;
    for orphan in found.snapshots.iter().filter(|path| snapshot::file::is_orphan(path)) {
        receive(Verdict::orphan(orphan))?;
    }
    if found.programs.is_empty() {
        return Err(nothing_in(&arguments.paths));
    }
    if !arguments.json {
        summarize(&mut out, &findings, arguments, look)?;
    }
    out.flush()?;
    Ok(exit)
}

pub fn describe(out: &mut impl Write, verdict: &Verdict, look: Look) -> io::Result<()> {
    let label = match verdict.status {
        Finding::Ok => "conforme",
        Finding::Recorded => "enregistrée",
        Finding::Changed => "MODIFIÉE",
        Finding::Missing => "SANS INSTANTANÉ",
        Finding::Damaged => "INSTANTANÉ ABÎMÉ",
        Finding::Newer => "INSTANTANÉ TROP RÉCENT",
        Finding::BrokenClaim => "AFFIRMATION FAUSSE",
        Finding::Error | Finding::Unreadable => "ERREUR",
        Finding::Orphan => "SANS FIGURE",
    };
    let (sign, style) = if verdict.passes() { ("✓", GOOD) } else { ("✗", BAD) };
    writeln!(out, "{} {} : {}", look.paint(style, sign), verdict.file, look.paint(style, label))?;
    for line in verdict.errors.lines().chain(verdict.message.as_deref()) {
        writeln!(out, "    {line}")?;
    }
    for claim in &verdict.claims {
        writeln!(out, "    {claim}")?;
    }
    for stop in verdict.stops.iter().filter(|_| matches!(verdict.status, Finding::Recorded | Finding::Missing)) {
        writeln!(out, "    {stop}")?;
    }
    for alike in verdict.changes.chunk_by(|first, second| first.summary == second.summary) {
        writeln!(out, "    {}", look.paint(BOLD, list(alike.iter().map(|change| &change.case))))?;
        alike[0].summary.iter().try_for_each(|sentence| writeln!(out, "      {sentence}"))?;
    }
    // The other cases mostly differ in the same way.
    let diff = verdict.changes.iter().map(|change| &change.diff).find(|diff| !diff.is_empty());
    for line in diff.filter(|_| !verdict.passes()).into_iter().flatten() {
        let style = if line.starts_with('-') {
            BAD
        } else if line.starts_with('+') {
            GOOD
        } else {
            terminal::DIM
        };
        writeln!(out, "        {}", look.paint(style, line))?;
    }
    Ok(())
}

fn summarize(out: &mut impl Write, findings: &[Finding], arguments: &Arguments, look: Look) -> io::Result<()> {
    let among = |wanted: &[Finding]| findings.iter().filter(|finding| wanted.contains(finding)).count();
    let (unchanged, recorded, orphans) =
        (among(&[Finding::Ok]), among(&[Finding::Recorded]), among(&[Finding::Orphan]));
    let failed = findings.len() - unchanged - recorded - orphans;
    let parts = [
        (unchanged, count(unchanged, "conforme")),
        (recorded, count(recorded, "enregistrée")),
        (failed, format!("{failed} en échec")),
        (orphans, format!("{} sans figure", count(orphans, "instantané"))),
    ];
    let parts: Vec<String> = parts.into_iter().filter(|(number, _)| *number > 0).map(|(_, part)| part).collect();
    writeln!(
        out,
        "\n{}",
        look.paint(BOLD, format_args!("{} : {}.", count(findings.len() - orphans, "figure"), parts.join(", ")))
    )?;
    if arguments.update && failed > 0 {
        writeln!(out, "Rien n'est enregistré pour une figure en échec.")?;
    }
    if !arguments.review && among(&[Finding::Changed, Finding::BrokenClaim]) > 0 {
        writeln!(out, "Si ces changements sont voulus, « algo test --review » les propose un par un.")?;
    }
    Ok(())
}

fn mark(model_path: &Path, arguments: &Arguments, settings: Settings) -> Outcome {
    let model = Figure::load(model_path, Settings { strict: false, ..settings }, Mode::File);
    require_runnable(&model).map_err(|_| Stop::Because(format!("Le modèle « {} » est inutilisable.", model.name)))?;
    let no_claim = || {
        Stop::Because(format!(
            "Le modèle « {} » n'a aucune ligne « //@ affiche : … » : il n'y a rien à vérifier.",
            model.name
        ))
    };
    let model = Model::new(&model, settings).ok_or_else(no_claim)?;

    let (mut found, mut exit) = find_programs(&arguments.paths)?;
    let model_path = model_path.canonicalize().ok();
    found.programs.retain(|path| arguments.paths.contains(path) || path.canonicalize().ok() != model_path);
    if found.programs.is_empty() {
        return Err(nothing_in(&arguments.paths));
    }
    let mut marks = Vec::new();
    for_each_file(
        &found.programs,
        |path| model.mark(path),
        |mark| {
            marks.push(mark);
            Ok(())
        },
    )?;
    let right = marks.iter().filter(|mark| mark.failure.is_none()).count();
    if right < marks.len() {
        exit = exit.max(if found.programs.iter().all(|path| path.exists()) { Exit::Failed } else { Exit::Usage });
    }

    let mut out = terminal::stdout();
    if arguments.json {
        marks.iter().try_for_each(|mark| write_json(&mut out, mark))?;
    } else {
        let mut table = Table::new(
            &mut out,
            Format::Text,
            ["copie", "cas réussis", "pas", "premier échec"].map(String::from).into(),
        )?;
        for mark in &marks {
            let steps: Vec<String> = mark.steps.iter().map(u64::to_string).collect();
            let score = format!("{} {}/{}", if mark.failure.is_none() { "✓" } else { "✗" }, mark.passed, mark.cases);
            table.row(vec![
                mark.file.clone(),
                score,
                steps.join(", "),
                shorten(mark.failure.as_deref().unwrap_or_default(), 240),
            ])?;
        }
        table.flush()?;
        writeln!(out, "\n{} : {}.", count(marks.len(), "copie"), count(right, "juste"))?;
    }
    out.flush()?;
    Ok(exit)
}
