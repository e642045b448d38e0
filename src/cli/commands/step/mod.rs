//! `algo step`.

mod keys;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::base::french::fold;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::options::Running;
use crate::cli::report::require_runnable;
use crate::cli::terminal::{self, Console, Keyboard, Output, Typed, interrupt};
use crate::run::stepper::{Move, Refusal, Scene, Stepper};
use crate::run::{Conclusion, Input, Runnable, Script};
use crate::view::stepper::draw;

const HELP: &str = "  Entrée  avance d'un pas            r    recule d'un pas
  s       saute par-dessus l'appel   l N  va au prochain passage à la ligne N
  d       revient au début           p N  va au pas numéro N
  f       va à la fin                q    quitte
";

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    #[command(flatten)]
    running: Running,
}

pub fn main(Arguments { file, running }: Arguments) -> Outcome {
    let figure = running.load(&file);
    let runnable = require_runnable(&figure)?;
    let (mut keyboard, _catches) = (Keyboard::new(), interrupt::catch());
    // On a pipe, standard input holds the commands: the file's own input comes before it.
    let given = if running.input.is_empty() && !keyboard.is_terminal {
        figure.default_input()
    } else {
        &running.input
    };
    let stepper = Stepper::new(runnable, Input::given(given));
    let has_screen =
        keyboard.editor().is_some() && io::stdout().is_terminal() && terminal::can_redraw();
    let walk = Walk { stepper, runnable, keyboard, asks_input: given.is_empty(), has_screen };
    if has_screen { keys::converse(walk) } else { converse(walk) }?;
    Ok(Exit::Done)
}

struct Walk<'f> {
    stepper: Stepper<'f>,
    runnable: Runnable<'f>,
    keyboard: Keyboard,
    asks_input: bool,
    has_screen: bool,
}

impl Walk<'_> {
    fn go(&mut self, motion: Move) -> io::Result<Result<Scene, Refusal>> {
        let keyboard = self.asks_input.then_some(&mut self.keyboard);
        let is_far = self.has_screen && !matches!(motion, Move::Forward(1));
        let output = if is_far { Output::BeforeQuestions } else { Output::InView };
        let mut console = Console::new(output, keyboard, self.runnable.figure.default_input());
        let reached = self.stepper.go(motion, &mut console);
        console.finish().map(|()| reached)
    }
}

/// A command on each line, and each scene under the last.
fn converse(mut walk: Walk) -> io::Result<()> {
    if walk.keyboard.is_terminal {
        terminal::say(HELP);
    }
    let mut next = Some(Move::ToStart);
    while let Some(motion) = next {
        match walk.go(motion)? {
            Ok(scene) => show(&scene, walk.runnable.script)?,
            Err(refusal) => terminal::say_line(refused(refusal)),
        }
        next = ask(&mut walk.keyboard);
    }
    Ok(())
}

fn refused(refusal: Refusal) -> String {
    match refusal {
        Refusal::Interrupted => "Interrompu : la position n'a pas changé.".into(),
        Refusal::LineNotReached(line) => format!(
            "Aucun des pas suivants ne se fait à la ligne {line} : la position n'a pas changé."
        ),
    }
}

fn show(scene: &Scene, script: Script) -> io::Result<()> {
    let mut out = terminal::stdout();
    out.write_all(draw(scene, script, terminal::stdout_look()).as_bytes())?;
    out.flush()?;
    terminal::report(scene.conclusion.iter().flat_map(Conclusion::diagnostics), script.sources);
    Ok(())
}

/// `None` once the user quits.
fn ask(keyboard: &mut Keyboard) -> Option<Move> {
    loop {
        match keyboard.read("pas> ") {
            Typed::Line(line) => match &*fold(line.trim().trim_start_matches(':')) {
                "q" | "quitter" | "quit" => return None,
                command => match parse(command) {
                    Some(motion) => return Some(motion),
                    None => terminal::say(HELP),
                },
            },
            Typed::Interrupted => terminal::say_line("Pour sortir, tapez q ou Ctrl-D."),
            Typed::End | Typed::TooLong => return None,
        }
    }
}

fn parse(command: &str) -> Option<Move> {
    let word = command.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = command[word.len()..].parse::<u64>().ok();
    Some(match (word.trim(), number) {
        ("", None) | ("a" | "avancer", _) => Move::Forward(number.unwrap_or(1)),
        ("r" | "reculer" | "retour" | "b" | "back", _) => Move::Back(number.unwrap_or(1)),
        ("s" | "sauter", None) => Move::OverCall,
        ("l" | "ligne", Some(line)) => Move::ToLine(line.try_into().ok()?),
        ("" | "p" | "pas", Some(step)) => Move::ToStep(step),
        ("d" | "debut", None) => Move::ToStart,
        ("f" | "fin", None) => Move::ToEnd,
        _ => return None,
    })
}
