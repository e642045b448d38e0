//! The commands of the REPL, which start with a colon, and the words that it can complete.

use super::help;
use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::compile::session::{Mode, Session};
use crate::run::repl::Engine;
use crate::syntax::course;
use crate::syntax::directives::Budget;
use crate::value::builtins::Builtin;
use crate::value::print;

/// What a command has to say, or what it needs done outside the engine.
pub enum Reply {
    Answer(String),
    Load { file: String, mode: Mode },
    Save { file: String, program: String },
    Quit,
}

/// The error is a refusal, in French.
type Replied = Result<Reply, String>;

struct Command {
    usage: &'static str,
    summary: &'static str,
    run: fn(&mut Engine, &str) -> Replied,
}

static ALL: &[Command] = &[
    Command {
        usage: ":aide [SUJET]",
        summary: "cette aide ; SUJET est un mot du langage, « fonctions » ou un code d'erreur",
        run: |engine, topic| help(engine, topic).map(Reply::Answer),
    },
    Command {
        usage: ":variables",
        summary: "montre les variables, les constantes et les fonctions",
        run: variables,
    },
    Command {
        usage: ":charger FICHIER",
        summary: "exécute un fichier ; avec --définitions, n'en prend que les définitions",
        run: load,
    },
    Command {
        usage: ":enregistrer FICHIER",
        summary: "écrit dans un programme tout ce qui a réussi",
        run: save,
    },
    Command { usage: ":trace", summary: "montre chaque pas, ou cesse de le faire", run: trace },
    Command {
        usage: ":budget [N]",
        summary: "montre ou change le nombre de pas permis à chaque saisie",
        run: budget,
    },
    Command { usage: ":effacer", summary: "oublie tout ce qui a été défini", run: clear },
    Command { usage: ":quitter", summary: "sort, comme Ctrl-D", run: |_, _| Ok(Reply::Quit) },
];

impl Command {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }
}

pub fn command(engine: &mut Engine, line: &str) -> Replied {
    let (name, argument) = split(line);
    if let Some(command) = named(&name) {
        return (command.run)(engine, argument.trim());
    }
    let meant = nearest(&name, ALL.iter().map(Command::name));
    let help = suggest(meant).unwrap_or_else(|| "« :aide » donne la liste des commandes.".into());
    Err(format!("La commande {} n'existe pas. {help}", quote(&printable(&name))))
}

pub fn is_command(line: &str) -> bool {
    let word = line.trim_start().strip_prefix(':');
    word.is_some_and(|word| word.starts_with(char::is_alphabetic))
        && named(&split(line).0).is_some()
}

/// Whether this is `aide` or `quitter` without its colon, and not one of the user's names.
pub fn is_bare_command(line: &str, session: &Session) -> bool {
    let word = fold(line.trim());
    matches!(&*word, "aide" | "help" | "quitter" | "quit" | "exit")
        && !session.definitions.names().any(|name| fold(name) == word)
}

/// The start of a file's name, if that is what ends this line.
pub fn file_being_named(line: &str) -> Option<&str> {
    let (name, argument) = split(line.strip_prefix(':').filter(|line| line.contains(' '))?);
    let file = argument.split_once(' ').filter(|(first, _)| is_flag(first));
    let file = file.map_or(argument, |(_, file)| file).trim_start_matches([' ', '"', '\'']);
    named(&name)?.usage.ends_with("FICHIER").then_some(file)
}

/// A command's name, or the start of it, and its argument.
fn split(line: &str) -> (String, &str) {
    let line = line.trim_start().trim_start_matches(':').trim_start();
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = match &*fold(word) {
        "" | "?" | "h" | "help" => ":aide".into(),
        "quit" | "exit" => ":quitter".into(),
        word => format!(":{word}"),
    };
    (name, argument)
}

fn named(start: &str) -> Option<&'static Command> {
    let found = Vec::from_iter(ALL.iter().filter(|command| command.name().starts_with(start)));
    if let [only] = found[..] { Some(only) } else { None }
}

fn is_flag(word: &str) -> bool {
    fold(word) == "--definitions"
}

/// What Tab can complete.
pub fn words(engine: &Engine) -> Vec<String> {
    let keywords = course::heads().map(|head| head.0).chain(course::inner());
    let names =
        Builtin::listed().map(|builtin| builtin.name()).chain(engine.session.definitions.names());
    keywords
        .chain(names)
        .chain(engine.session.definitions.synonyms.list.iter().map(|synonym| &*synonym.written))
        .chain(ALL.iter().map(|command| command.name()))
        .map(String::from)
        .collect()
}

pub fn budget_sentence(budget: Budget) -> String {
    match budget {
        Budget::Steps(steps) => format!("Budget : {steps} pas par saisie."),
        Budget::Unlimited => "Budget : illimité. Ctrl-C arrête un calcul.".into(),
    }
}

fn variables(engine: &mut Engine, _: &str) -> Replied {
    let constants = engine.constants().map(|pair| ("Constante ", pair));
    let values = constants.chain(engine.variables().map(|pair| ("", pair)));
    let values = values.map(|(kind, (name, value))| match value.is_unset() {
        true => format!("{name} = ? (déclarée, sans valeur)"),
        false => format!("{kind}{name} = {}", print::abbreviated(value, 200)),
    });
    let headers = engine.session.definitions.routines().iter().map(|routine| routine.header.span);
    let headers = headers.map(|header| printable(&engine.session.sources.excerpt(header)));
    let lines = Vec::from_iter(values.chain(headers)).join("\n");
    Ok(Reply::Answer(if lines.is_empty() { "Rien n'est encore défini.".into() } else { lines }))
}

fn load(_: &mut Engine, argument: &str) -> Replied {
    let file = (argument.split_once(' ').filter(|(flag, _)| is_flag(flag)).map(|(_, file)| file))
        .or(argument.rsplit_once(' ').filter(|(_, flag)| is_flag(flag)).map(|(file, _)| file));
    let mode = if file.is_some() { Mode::Definitions } else { Mode::Loaded };
    Ok(Reply::Load { file: file_name(file.unwrap_or(argument), ":charger")?, mode })
}

fn save(engine: &mut Engine, argument: &str) -> Replied {
    let (file, program) = (file_name(argument, ":enregistrer")?, engine.program_text());
    if program.trim().is_empty() {
        return Err("Il n'y a encore rien à enregistrer.".into());
    }
    Ok(Reply::Save { file, program })
}

fn trace(engine: &mut Engine, switch: &str) -> Replied {
    engine.is_tracing = match &*fold(switch) {
        "" => !engine.is_tracing,
        "oui" | "on" => true,
        "non" | "off" => false,
        _ => return Err("Tapez « :trace » seul, puis l'instruction à suivre.".into()),
    };
    let answer = match engine.is_tracing {
        true => "Chaque pas sera montré. Retapez :trace pour arrêter.",
        false => "Les pas ne sont plus montrés.",
    };
    Ok(Reply::Answer(answer.into()))
}

fn budget(engine: &mut Engine, budget: &str) -> Replied {
    if !budget.is_empty() {
        let refusal = |expected| {
            format!("{} ne convient pas : il faut {expected}.", quote(&printable(budget)))
        };
        engine.budget = budget.parse().map_err(refusal)?;
    }
    Ok(Reply::Answer(budget_sentence(engine.budget)))
}

fn clear(engine: &mut Engine, _: &str) -> Replied {
    engine.clear();
    Ok(Reply::Answer("Les variables, les fonctions et les types sont oubliés.".into()))
}

/// A file's name as typed, in quotes, or with its spaces escaped.
fn file_name(argument: &str, command: &str) -> Result<String, String> {
    let argument = argument.trim();
    let unquoted = [('\'', '\''), ('"', '"'), ('«', '»')].iter().find_map(|&(opening, closing)| {
        let inside = argument.strip_prefix(opening)?;
        Some(inside.strip_suffix(closing).unwrap_or(inside).trim())
    });
    let name = unquoted.unwrap_or(argument).replace("\\ ", " ");
    if name.is_empty() {
        Err(format!("Il manque le nom du fichier : « {command} essai.algo »."))
    } else {
        Ok(name)
    }
}

fn help(engine: &Engine, topic: &str) -> Result<String, String> {
    let describe = |command: &Command| format!("  {:<22} {}\n", command.usage, command.summary);
    if topic.is_empty() {
        return Ok(format!(
            "Tapez un calcul (2 ^ 10), une instruction (x ← 5, ou x <- 5) ou un bloc entier.\nTab \
             complète un mot, les flèches rappellent une saisie, Ctrl-C arrête un calcul.\n\n{}",
            String::from_iter(ALL.iter().map(describe))
        ));
    }
    let command = ALL.iter().find(|command| command.name() == split(topic).0);
    match help::on(topic, &engine.session) {
        Ok(answer) if !topic.starts_with(':') => Ok(answer),
        answer => command.map(describe).map_or(answer, Ok),
    }
}
