//! Walks through a run, forward and back. There is no undo: each move replays the run from its start.

mod screen;
mod walker;

use std::io::{self, Write};

use self::walker::{Goal, Walker};
use crate::base::french::fold;
use crate::cli::terminal::{self, Console, Typed};
use crate::run::eval::{Ending, Script};
use crate::run::figure::Figure;
use crate::run::record::{Detail, Recorder};

const HELP: &str = "  Entrée  avance d'un pas            r    recule d'un pas
  s       saute par-dessus l'appel   l N  va au prochain passage à la ligne N
  d       revient au début           p N  va au pas numéro N
  f       va à la fin                q    quitte
";

pub struct Stepper<'a> {
    figure: &'a Figure,
    script: Script<'a>,
    /// It keeps the input, so that going back never asks again.
    console: Console<'a>,
    /// How many moments of the run have passed, and the depth of the last.
    position: u64,
    depth: usize,
}

impl<'a> Stepper<'a> {
    pub fn new(figure: &'a Figure, script: Script<'a>, console: Console<'a>) -> Self {
        Self { figure, script, console, position: 0, depth: 0 }
    }

    pub fn run(mut self) -> io::Result<()> {
        if self.console.keyboard().is_terminal {
            terminal::say(HELP);
        }
        self.go(Goal::Position(0))?;
        loop {
            let line = match self.console.keyboard().read("pas> ", "") {
                Typed::Line(line) => fold(line.trim().trim_start_matches(':')),
                Typed::Interrupted => {
                    terminal::say_line("Pour sortir, tapez q ou Ctrl-D.");
                    continue;
                }
                Typed::End | Typed::TooLong => return Ok(()),
            };
            match self.goal(&line) {
                Some(goal) => self.go(goal)?,
                None if matches!(&*line, "q" | "quitter" | "quit") => return Ok(()),
                None => terminal::say(HELP),
            }
        }
    }

    fn goal(&self, command: &str) -> Option<Goal> {
        let word = command.trim_end_matches(|c: char| c.is_ascii_digit());
        let (after, number) = (self.position, command[word.len()..].parse::<u64>().ok());
        Some(match (word.trim(), number) {
            ("", None) | ("a" | "avancer", _) => Goal::Position(after.saturating_add(number.unwrap_or(1))),
            ("r" | "reculer" | "retour" | "b" | "back", _) => Goal::Position(after.saturating_sub(number.unwrap_or(1))),
            ("s" | "sauter", None) => Goal::Depth { after, depth: self.depth },
            ("l" | "ligne", Some(line)) => Goal::Line { after, line: line.try_into().ok()? },
            ("d" | "debut", None) | ("" | "p" | "pas", Some(0)) => Goal::Position(0),
            ("" | "p" | "pas", Some(step)) => Goal::Step(step),
            ("f" | "fin", None) => Goal::Position(u64::MAX),
            _ => return None,
        })
    }

    fn go(&mut self, goal: Goal) -> io::Result<()> {
        let mut walker = Walker::new(self.script.program, goal, self.position);
        self.console.rewind();
        let mut recorder = Recorder::new(self.script, &mut walker, Detail::Text(200));
        let outcome =
            self.script.watch(&mut self.figure.start(), self.figure.budget.steps(), &mut self.console, &mut recorder);
        recorder.finish()?;
        self.console.finish()?;
        if matches!(outcome.ending, Ending::Interrupted(_)) {
            terminal::say_line("Interrompu : la position n'a pas changé.");
            return Ok(());
        }
        if let (Goal::Line { line, .. }, false) = (goal, walker.has_arrived) {
            terminal::say_line(format!(
                "Aucun des pas suivants ne se fait à la ligne {line} : la position n'a pas changé."
            ));
            return Ok(());
        }
        (self.position, self.depth) = (walker.position, walker.frames.len() - 1);

        // Before the first step, the ending is only due if there is no step at all.
        let has_started = walker.position > 0 || outcome.steps == 0;
        let mut out = terminal::stdout();
        out.write_all(screen::draw(&walker, self.script, terminal::stdout_look()).as_bytes())?;
        if matches!(outcome.ending, Ending::Done) && has_started {
            writeln!(out, "Fin du programme, en {} pas.", outcome.steps)?;
        }
        out.flush()?;
        if !matches!(outcome.ending, Ending::Stopped) && has_started {
            terminal::report(
                &self.figure.conclude_replaying(outcome, self.console.replay()).diagnostics,
                self.script.sources,
            );
        }
        Ok(())
    }
}
