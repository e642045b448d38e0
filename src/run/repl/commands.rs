//! The commands of the REPL, which start with a colon.

use std::io::{self, Write};
use std::path::Path;

use super::Repl;
use crate::base::diagnostic::Code;
use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::cli::disk;
use crate::cli::terminal::{self, Typed};
use crate::compile::session::{Mode, Session};
use crate::value::{builtins, print};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Continue,
    Quit,
}

/// What a command has to say: an answer for standard output, or a refusal.
type Reply = Result<String, String>;

pub struct Command {
    usage: &'static str,
    summary: &'static str,
    /// `None` quits.
    run: Option<fn(&mut Repl, &str) -> io::Result<Reply>>,
}

pub static ALL: &[Command] = &[
    Command {
        usage: ":aide [SUJET]",
        run: Some(|_, topic| Ok(help(topic))),
        summary: "cette aide ; SUJET est « fonctions », une fonction ou un code d'erreur",
    },
    Command {
        usage: ":variables",
        run: Some(|repl, _| Ok(Ok(repl.variables()))),
        summary: "montre les variables, les constantes et les fonctions",
    },
    Command {
        usage: ":charger FICHIER",
        run: Some(Repl::load_command),
        summary: "exécute un fichier ; avec --définitions, n'en prend que les définitions",
    },
    Command {
        usage: ":enregistrer FICHIER",
        run: Some(|repl, file| Ok(repl.save(file))),
        summary: "écrit dans un programme tout ce qui a réussi",
    },
    Command {
        usage: ":trace",
        run: Some(|repl, switch| Ok(repl.trace(switch))),
        summary: "montre chaque pas, ou cesse de le faire",
    },
    Command {
        usage: ":budget [N]",
        run: Some(|repl, budget| Ok(repl.budget(budget))),
        summary: "montre ou change le nombre de pas permis à chaque saisie",
    },
    Command {
        usage: ":effacer",
        run: Some(|repl, _| Ok(Ok(repl.clear()))),
        summary: "oublie tout ce qui a été défini",
    },
    Command { usage: ":quitter", run: None, summary: "sort, comme Ctrl-D" },
];

impl Command {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }
}

impl Repl {
    /// `aide` or `quitter` without its colon, unless the user has given that name a meaning.
    pub(super) fn is_bare_command(&self, line: &str) -> bool {
        let word = fold(line);
        matches!(&*word, "aide" | "help" | "quitter" | "quit" | "exit")
            && !self.engine.session.definitions.names().any(|name| fold(name) == word)
    }

    pub(super) fn command(&mut self, line: &str) -> io::Result<Next> {
        let (word, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let name = match &*fold(word) {
            "" | "?" | "h" | "help" => ":aide".into(),
            "quit" | "exit" => ":quitter".into(),
            word => format!(":{word}"),
        };
        let reply = match ALL.iter().filter(|command| command.name().starts_with(&name)).collect::<Vec<_>>()[..] {
            [Command { run: None, .. }] => return Ok(Next::Quit),
            [Command { run: Some(run), .. }] => run(self, argument.trim())?,
            _ => {
                let meant = nearest(&name, ALL.iter().map(Command::name));
                let help = suggest(meant).unwrap_or_else(|| "« :aide » donne la liste des commandes.".into());
                Err(format!("La commande {} n'existe pas. {help}", quote(&printable(&name))))
            }
        };
        match reply {
            Ok(answer) if answer.is_empty() => {}
            Ok(answer) => writeln!(io::stdout(), "{}", answer.trim_end())?,
            Err(refusal) => terminal::say_line(format!("Erreur : {refusal}")),
        }
        Ok(Next::Continue)
    }

    fn variables(&self) -> String {
        let (session, state) = (&self.engine.session, &self.engine.state);
        let constants = session.definitions.constants().zip(&state.constants).map(|pair| ("Constante ", pair));
        let values = constants.chain(session.definitions.variables().zip(&state.variables).map(|pair| ("", pair)));
        let values = values.filter(|(_, (name, value))| !name.is_empty() && !value.is_unset());
        let values = values.map(|(kind, (name, value))| format!("{kind}{name} = {}", print::abbreviated(value, 200)));
        let routines = session
            .definitions
            .routines()
            .iter()
            .map(|routine| printable(&session.sources.excerpt(routine.header.span)));
        let lines: Vec<String> = values.chain(routines).collect();
        if lines.is_empty() { "Rien n'est encore défini.".into() } else { lines.join("\n") }
    }

    fn load_command(&mut self, argument: &str) -> io::Result<Reply> {
        let is_flag = |word: &str| fold(word) == "--definitions";
        let file = (argument.split_once(' ').filter(|(flag, _)| is_flag(flag)).map(|(_, file)| file))
            .or(argument.rsplit_once(' ').filter(|(_, flag)| is_flag(flag)).map(|(file, _)| file));
        let mode = if file.is_some() { Mode::Definitions } else { Mode::Loaded };
        match file_name(file.unwrap_or(argument), ":charger") {
            Ok(file) => Ok(self.load(Path::new(&file), mode)?.map(|()| String::new())),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn save(&mut self, argument: &str) -> Reply {
        let file = file_name(argument, ":enregistrer")?;
        let (path, program) = (Path::new(&file), self.engine.program_text());
        if program.trim().is_empty() {
            return Err("Il n'y a encore rien à enregistrer.".into());
        }
        let shown = disk::shown(path);
        if path.is_file() && !self.engine.saved_files.contains(&file) {
            let question = format!("« {shown} » existe déjà. Le remplacer ? [o]ui, [n]on : ");
            let answer = self.keyboard.is_terminal.then(|| self.keyboard.read(&question, ""));
            if !matches!(answer, Some(Typed::Line(answer)) if matches!(&*fold(answer.trim()), "o" | "oui")) {
                return Err(format!("« {shown} » existe déjà, et reste tel quel. Choisissez un autre nom."));
            }
        }
        disk::write_atomically(path, program.as_bytes()).map_err(|error| disk::cannot_write(path, &error))?;
        self.engine.saved_files.push(file.clone());
        let runs = Session::default().compile(&shown, program, Mode::File).program.is_some();
        Ok(format!(
            "Enregistré dans « {shown} », avec la dernière définition de chaque fonction.{}",
            if runs { "" } else { " Il demande une retouche : « algo check » dit laquelle." }
        ))
    }

    fn trace(&mut self, switch: &str) -> Reply {
        self.engine.is_tracing = match &*fold(switch) {
            "" => !self.engine.is_tracing,
            "oui" | "on" => true,
            "non" | "off" => false,
            _ => return Err("Tapez « :trace » seul, puis l'instruction à suivre.".into()),
        };
        Ok(if self.engine.is_tracing {
            "Chaque pas sera montré. Retapez :trace pour arrêter."
        } else {
            "Les pas ne sont plus montrés."
        }
        .into())
    }

    fn budget(&mut self, budget: &str) -> Reply {
        if !budget.is_empty() {
            self.engine.budget = budget
                .parse()
                .map_err(|expected| format!("{} ne convient pas : il faut {expected}.", quote(&printable(budget))))?;
        }
        Ok(self.engine.budget_sentence())
    }

    fn clear(&mut self) -> String {
        self.engine.clear();
        self.pending.clear();
        "Les variables, les fonctions et les types sont oubliés.".into()
    }
}

/// A file's name as typed, in quotes, or as completion escapes it.
fn file_name(argument: &str, command: &str) -> Result<String, String> {
    let name = argument.trim().trim_matches('"').replace("\\ ", " ");
    if name.is_empty() { Err(format!("Il manque le nom du fichier : « {command} essai.algo ».")) } else { Ok(name) }
}

fn help(topic: &str) -> Reply {
    let describe = |builtin: &builtins::Builtin| format!("{:<32} {}\n", builtin.signature, builtin.summary);
    if topic.is_empty() {
        let commands: String =
            ALL.iter().map(|command| format!("  {:<22} {}\n", command.usage, command.summary)).collect();
        return Ok(format!(
            "Tapez un calcul (2 ^ 10), une instruction (x ← 5, ou x <- 5) ou un bloc entier.\nTab complète un mot, \
             les flèches rappellent une saisie, Ctrl-C arrête un calcul.\n\n{commands}"
        ));
    }
    if fold(topic) == "fonctions" {
        return Ok(builtins::ALL.iter().map(describe).collect());
    }
    let explained = || Code::named(topic).map(|code| code.explanation(|code| code.into()));
    builtins::find(topic)
        .map(describe)
        .or_else(explained)
        .ok_or_else(|| format!("Il n'y a pas d'aide sur {}. Essayez « :aide fonctions ».", quote(&printable(topic))))
}
