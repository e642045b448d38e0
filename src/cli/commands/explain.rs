//! `algo explain`: a section of the manual's page on errors.

use std::io::Write;

use crate::base::diagnostic::Code;
use crate::base::french::{printable, quote, suggest};
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::terminal;
use crate::view::look::BOLD;

#[derive(clap::Args)]
pub struct Arguments {
    /// Le code entre crochets dans un message ; sans code, leur liste
    #[arg(value_name = "CODE")]
    code: Option<String>,
}

pub fn main(arguments: Arguments) -> Outcome {
    let (mut out, look) = (terminal::stdout(), terminal::stdout_look());
    if let Some(name) = arguments.code {
        let name = name.trim_matches(['[', ']']);
        let code = Code::named(name).ok_or_else(|| unknown(name))?;
        writeln!(out, "{}\n", look.paint(BOLD, code.name()))?;
        let is_narrow = look.width.is_some_and(|width| width < 80);
        let explanation = code.explanation(is_narrow, |example| look.code(example));
        writeln!(out, "{}", look.wrap(&explanation))?;
    } else {
        for code in Code::ALL {
            writeln!(out, "{}", look.wrap(&format!("{:<26} {}", code.name(), code.summary())))?;
        }
    }
    out.flush()?;
    Ok(Exit::Done)
}

fn unknown(name: &str) -> Stop {
    let help = suggest(Code::nearest(name))
        .unwrap_or_else(|| "« algo explain » en donne la liste.".into());
    Stop::Because(format!("Le code {} n'existe pas. {help}", quote(&printable(name))))
}
