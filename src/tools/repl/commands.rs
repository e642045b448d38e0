//! The commands of the REPL, which start with a colon, and the words that it can complete.

use crate::base::diagnostic::Code;
use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::compile::directives::Budget;
use crate::compile::session::Mode;
use crate::compile::syntax::course;
use crate::run::repl::Engine;
use crate::value::{builtins, print};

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
        summary: "cette aide ; SUJET est « fonctions », une fonction ou un code d'erreur",
        run: |_, topic| help(topic).map(Reply::Answer),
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
    let line = line.trim().trim_start_matches(':').trim();
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = match &*fold(word) {
        "" | "?" | "h" | "help" => ":aide".into(),
        "quit" | "exit" => ":quitter".into(),
        word => format!(":{word}"),
    };
    if let [command] =
        ALL.iter().filter(|command| command.name().starts_with(&name)).collect::<Vec<_>>()[..]
    {
        return (command.run)(engine, argument.trim());
    }
    let meant = nearest(&name, ALL.iter().map(Command::name));
    let help = suggest(meant).unwrap_or_else(|| "« :aide » donne la liste des commandes.".into());
    Err(format!("La commande {} n'existe pas. {help}", quote(&printable(&name))))
}

/// What Tab can complete.
pub fn words(engine: &Engine) -> Vec<String> {
    let keywords = course::HEADS.iter().map(|(spelling, _)| *spelling).chain(course::inner());
    let names = builtins::ALL
        .iter()
        .map(|builtin| builtin.name())
        .chain(engine.session.definitions.names());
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
    let values = engine
        .constants()
        .map(|pair| ("Constante ", pair))
        .chain(engine.variables().map(|pair| ("", pair)));
    let values = values
        .map(|(kind, (name, value))| format!("{kind}{name} = {}", print::abbreviated(value, 200)));
    let headers = engine.session.definitions.routines().iter().map(|routine| routine.header.span);
    let lines: Vec<String> = values
        .chain(headers.map(|header| printable(&engine.session.sources.excerpt(header))))
        .collect();
    Ok(Reply::Answer(if lines.is_empty() {
        "Rien n'est encore défini.".into()
    } else {
        lines.join("\n")
    }))
}

fn load(_: &mut Engine, argument: &str) -> Replied {
    let is_flag = |word: &str| fold(word) == "--definitions";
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

/// A file's name as typed, in quotes, or as completion escapes it.
fn file_name(argument: &str, command: &str) -> Result<String, String> {
    let name = argument.trim().trim_matches('"').replace("\\ ", " ");
    if name.is_empty() {
        Err(format!("Il manque le nom du fichier : « {command} essai.algo »."))
    } else {
        Ok(name)
    }
}

fn help(topic: &str) -> Result<String, String> {
    let describe =
        |builtin: &builtins::Builtin| format!("{:<32} {}\n", builtin.signature, builtin.summary);
    if topic.is_empty() {
        let commands: String = ALL
            .iter()
            .map(|command| format!("  {:<22} {}\n", command.usage, command.summary))
            .collect();
        return Ok(format!(
            "Tapez un calcul (2 ^ 10), une instruction (x ← 5, ou x <- 5) ou un bloc entier.\nTab \
             complète un mot, les flèches rappellent une saisie, Ctrl-C arrête un \
             calcul.\n\n{commands}"
        ));
    }
    if fold(topic) == "fonctions" {
        return Ok(builtins::ALL.iter().map(describe).collect());
    }
    let explained = || Code::named(topic).map(|code| code.explanation(|code| code.into()));
    builtins::listed(topic).map(describe).or_else(explained).ok_or_else(|| {
        format!(
            "Il n'y a pas d'aide sur {}. Essayez « :aide fonctions ».",
            quote(&printable(topic))
        )
    })
}
