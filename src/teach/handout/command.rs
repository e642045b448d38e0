//! Reads the command of a handout's marker, with the options of the command itself.

use clap::{Arg, ArgAction, FromArgMatches, Subcommand};

use super::live::LiveAction;
use super::printing::PrintAction;
use crate::base::french::{between, printable, quote};
use crate::base::range::Range;
use crate::compile::session::Settings;
use crate::teach::page::levels::Level;
use crate::teach::quiz::AboutRun;
use crate::teach::request::misuse::in_french;
use crate::teach::request::options::{Running, inputs, natural, one_of};
use crate::teach::request::{compare, export, trace, view};

/// What a marker asks for.
pub struct Marker {
    /// The names of its figures. A comparison may have several, and a multiple choice has none.
    pub files: Vec<String>,
    pub settings: Settings,
    pub action: Action,
}

pub enum Action {
    Print(PrintAction),
    Live(LiveAction),
}

#[derive(Subcommand)]
enum Command {
    Steps(Plain),
    Run(Plain),
    Source {
        #[arg(value_name = "FICHIER")]
        file: String,
        #[arg(long)]
        whole: bool,
    },
    Trace {
        #[command(flatten)]
        plain: Plain,
        #[command(flatten)]
        request: trace::Request,
    },
    View {
        #[command(flatten)]
        plain: Plain,
        #[command(flatten)]
        request: view::Request,
    },
    Compare {
        #[arg(value_name = "FICHIER", required = true)]
        files: Vec<String>,
        #[command(flatten)]
        options: compare::Options,
    },
    Format {
        #[arg(value_name = "FICHIER")]
        file: String,
        #[arg(long)]
        ascii: bool,
    },
    Export {
        #[arg(value_name = "FICHIER")]
        file: String,
        #[command(flatten)]
        request: export::Request,
    },
    Value {
        #[command(flatten)]
        plain: Plain,
        #[arg(value_name = "EXPRESSION", required = true)]
        words: Vec<String>,
    },
    Figure(Shown),
    #[command(subcommand)]
    Ask(Question),
    Exercise {
        #[arg(value_name = "FICHIER")]
        file: String,
        #[arg(long, value_name = "NIVEAUX", value_delimiter = ',', value_parser = one_of(&LEVELS))]
        levels: Vec<Level>,
    },
}

#[derive(Subcommand)]
enum Question {
    Steps(Shown),
    Output(Shown),
    Value {
        #[command(flatten)]
        shown: Shown,
        #[arg(value_name = "EXPRESSION", required = true)]
        words: Vec<String>,
    },
    Trace {
        #[command(flatten)]
        shown: Shown,
        #[arg(long, value_name = "NOMS")]
        vars: Vec<String>,
        #[arg(long, value_name = "LIGNE", value_parser = natural)]
        at: Option<u64>,
    },
    Choice {
        #[arg(value_name = "NUMÉRO", required = true, value_delimiter = ',')]
        #[arg(value_parser = natural)]
        right: Vec<u64>,
    },
}

#[derive(clap::Args)]
struct Plain {
    #[arg(value_name = "FICHIER")]
    file: String,
    #[command(flatten)]
    running: Running,
}

/// A program that a page shows.
#[derive(clap::Args)]
struct Shown {
    #[arg(value_name = "FICHIER")]
    file: String,
    #[command(flatten)]
    running: Running,
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = Range::parse)]
    range: Option<Range>,
    #[arg(long)]
    folded: bool,
}

const LEVELS: [(&str, Level); 3] =
    [("order", Level::Order), ("gaps", Level::Gaps), ("write", Level::Write)];

/// The error is in French.
pub fn parse(line: &str) -> Result<Marker, String> {
    let print = |files: &[String], settings, action| marker(files, settings, Action::Print(action));
    Ok(match command(line)? {
        Command::Steps(Plain { file, running }) => {
            print(&[file], running.settings(), PrintAction::Steps { input: running.input })
        }
        Command::Run(Plain { file, running }) => {
            print(&[file], running.settings(), PrintAction::Run { input: running.input })
        }
        Command::Value { plain: Plain { file, running }, words } => {
            let expression = expression(&words);
            let settings = as_written(running.settings());
            print(&[file], settings, PrintAction::Value { input: running.input, expression })
        }
        Command::Source { file, whole } => {
            print(&[file], Settings::default(), PrintAction::Source { whole })
        }
        Command::Trace { plain: Plain { file, running }, request } => {
            print(&[file], running.settings(), PrintAction::Trace { input: running.input, request })
        }
        Command::View { plain: Plain { file, running }, request } => {
            print(&[file], running.settings(), PrintAction::View { input: running.input, request })
        }
        Command::Compare { files, options } => {
            print(&files, options.settings(), PrintAction::Compare(options.request()?))
        }
        Command::Format { file, ascii } => {
            print(&[file], as_written(Settings::default()), PrintAction::Format { ascii })
        }
        Command::Export { file, request } => {
            print(&[file], request.settings(), PrintAction::Export(request))
        }
        Command::Figure(Shown { file, running, range, folded }) => {
            let (settings, suggested) = (running.settings(), inputs(range.as_ref(), &[]));
            let action = LiveAction::Figure { input: running.input, suggested, is_folded: folded };
            marker(&[file], settings, Action::Live(action))
        }
        Command::Ask(question) => ask(question),
        Command::Exercise { file, levels } => {
            marker(&[file], Settings::default(), Action::Live(LiveAction::Exercise { levels }))
        }
    })
}

fn ask(question: Question) -> Marker {
    let rank = |number: u64| number.try_into().unwrap_or(usize::MAX);
    let (Shown { file, running, range, folded }, about) = match question {
        Question::Steps(shown) => (shown, AboutRun::Steps),
        Question::Output(shown) => (shown, AboutRun::Output),
        Question::Value { shown, words } => (shown, AboutRun::Value(expression(&words))),
        Question::Trace { shown, vars, at } => (shown, AboutRun::Trace { vars, at: at.map(rank) }),
        Question::Choice { right } => {
            let action = LiveAction::Choice(right.into_iter().map(rank).collect());
            return marker(&[], Settings::default(), Action::Live(action));
        }
    };
    let settings = as_written(running.settings());
    let given = (!running.input.is_empty()).then_some(running.input);
    let inputs = given.into_iter().chain(inputs(range.as_ref(), &[])).collect();
    marker(&[file], settings, Action::Live(LiveAction::Ask { about, inputs, is_folded: folded }))
}

/// A word processor curls the quotes around an expression, which would make a mere text of it.
fn expression(words: &[String]) -> String {
    let text = words.join(" ");
    between(&text, &[("“", "”"), ("«", "»"), ("‘", "’")]).unwrap_or(&text).trim().into()
}

fn as_written(settings: Settings) -> Settings {
    Settings { skips_optimiser: true, ..settings }
}

fn marker(files: &[String], settings: Settings, action: Action) -> Marker {
    let files = files.iter().map(|file| printable(file.trim_start_matches("./")));
    Marker { files: files.collect(), settings, action }
}

fn command(line: &str) -> Result<Command, String> {
    // A word processor makes some spaces unbreakable.
    let line = line.replace(char::is_whitespace, " ");
    let words = shlex::split(&line).ok_or("Un guillemet ou une apostrophe n'est pas refermé.")?;
    if !words.first().is_some_and(|name| Command::has_subcommand(name)) {
        let name = quote(&printable(words.first().map_or("", String::as_str)));
        return Err(format!(
            "{name} n'est pas possible ici : il faut steps, source, run, value, trace, view, \
             compare, format, export, figure, ask ou exercise."
        ));
    }
    if words[0] == "ask" && !words.get(1).is_some_and(|name| Question::has_subcommand(name)) {
        return Err("Après « ask », il faut steps, output, value, trace ou choice.".into());
    }
    // A command that is copied from a terminal may have these.
    let quiet = Arg::new("quiet").long("quiet").short('q').action(ArgAction::SetTrue);
    let output = Arg::new("file to write").long("output").short('o');
    let root = clap::Command::new("algo").no_binary_name(true).disable_help_flag(true);
    let root = root.args([quiet, output].map(|argument| argument.global(true)));
    let definition = Command::augment_subcommands(root).args_override_self(true);
    let refusal = |error| printable(&in_french(&error));
    let matches = definition.try_get_matches_from(words).map_err(refusal)?;
    if matches.contains_id("file to write") {
        return Err("Une marque n'écrit pas de fichier : retirez « -o ».".into());
    }
    Command::from_arg_matches(&matches).map_err(refusal)
}
