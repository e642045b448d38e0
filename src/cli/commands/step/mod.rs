//! `algo step`.

mod keys;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::base::french::fold;
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::report::require_runnable;
use crate::cli::terminal::{self, Console, Keyboard, Output, Typed, interrupt};
use crate::run::replay::{Move, Refusal};
use crate::run::{Conclusion, Input};
use crate::teach::request::options::Running;
use crate::view::stepper::{Scene, Stepper, draw};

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
    let figure = disk::load_to_run(&file, running.settings());
    let runnable = require_runnable(&figure)?;
    let (mut keyboard, _catches) = (Keyboard::new(), interrupt::catch());
    // On a pipe, standard input holds the commands: the file's own input comes before it.
    let given = if running.input.is_empty() && !keyboard.is_terminal {
        figure.default_input()
    } else {
        &running.input
    };
    let stepper = Stepper { runnable, input: Input::given(given), scene: Scene::default() };
    let has_screen =
        keyboard.editor().is_some() && io::stdout().is_terminal() && terminal::can_redraw();
    let session = Session { stepper, keyboard, asks_input: given.is_empty(), has_screen };
    if has_screen { keys::converse(session) } else { converse(session) }?;
    Ok(Exit::Done)
}

struct Session<'f> {
    stepper: Stepper<'f>,
    keyboard: Keyboard,
    asks_input: bool,
    has_screen: bool,
}

impl Session<'_> {
    /// Returns why the position has not changed, if the move is refused.
    fn go(&mut self, motion: Move) -> io::Result<Option<String>> {
        let keyboard = self.asks_input.then_some(&mut self.keyboard);
        let is_far = self.has_screen && !matches!(motion, Move::By(1));
        let output = if is_far { Output::BeforeQuestions } else { Output::InView };
        let mut console =
            Console::new(output, keyboard, self.stepper.runnable.figure.default_input());
        let refusal = self.stepper.go(motion, &mut console).err();
        console.finish().map(|()| refusal.map(refused))
    }
}

/// A command on each line, and each scene under the last.
fn converse(mut session: Session) -> io::Result<()> {
    if session.keyboard.is_terminal {
        terminal::say(HELP);
    }
    let mut next = Some(Move::Position(0));
    while let Some(motion) = next {
        match session.go(motion)? {
            None => show(&session.stepper)?,
            Some(refusal) => terminal::say_line(refusal),
        }
        next = ask(&mut session.keyboard);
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

fn show(Stepper { scene, runnable, .. }: &Stepper) -> io::Result<()> {
    let (mut out, script) = (terminal::stdout(), runnable.script);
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
    let moments = i64::try_from(number.unwrap_or(1)).unwrap_or(i64::MAX);
    Some(match (word.trim(), number) {
        ("", None) | ("a" | "avancer", _) => Move::By(moments),
        ("r" | "reculer" | "retour" | "b" | "back", _) => Move::By(-moments),
        ("s" | "sauter", None) => Move::OverCall,
        ("l" | "ligne", Some(line)) => Move::Line(line.try_into().ok()?),
        ("" | "p" | "pas", Some(step)) => Move::Step(step),
        ("d" | "debut", None) => Move::Position(0),
        ("f" | "fin", None) => Move::End,
        _ => return None,
    })
}
