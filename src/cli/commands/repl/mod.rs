//! `algo repl`: reads what is typed, and hands it to the conversation.

mod completion;
mod history;
mod host;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::host::Terminal;
use crate::base::files::Files;
use crate::base::source::{Sources, normalize};
use crate::cli::disk::Folder;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::terminal::{self, Edited, Keyboard, Language, Typed, interrupt};
use crate::compile::session::Mode;
use crate::run::Input;
use crate::run::repl::Engine;
use crate::syntax::conf::Defaults;
use crate::teach::request::options::Running;
use crate::view::look::BOLD;
use crate::view::repl::{Conversation, ReplHost, words};

/// A line that is complete this soon after its prompt was pasted, by a terminal that does not say
/// so.
const PASTE_DELAY: Duration = Duration::from_millis(3);

#[derive(clap::Args)]
pub struct Arguments {
    /// Un programme à exécuter d'abord
    #[arg(value_name = "FICHIER")]
    file: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
}

pub fn main(Arguments { file, running }: Arguments) -> Outcome {
    let keyboard = Keyboard::new();
    if keyboard.is_terminal {
        let name = terminal::stderr_look().paint(BOLD, concat!("algo ", env!("CARGO_PKG_VERSION")));
        terminal::say_line(format!(
            "{name} · tapez un calcul, une instruction, :aide ou :quitter."
        ));
    }
    if let Err(error) = Defaults::read(Folder::current().conf().as_ref()) {
        terminal::report([&*error], &Sources::default());
    }
    let engine = Engine::new(
        running.settings(),
        terminal::fresh_seed(),
        Input::given(&running.input),
        Folder::current(),
    );
    let mut repl = Conversation::new(engine, Terminal::new(keyboard));
    if let Some(file) = &file {
        repl.run_file(host::load(file)?, Mode::Loaded)?;
    }
    // Between two runs too, Ctrl-C must not end the session.
    let _catches = interrupt::catch();
    let has_editor = repl.host.keyboard.editor().is_some();
    Ok(if has_editor { converse_by_blocks(repl) } else { converse_by_lines(repl) }?)
}

fn converse_by_blocks(mut repl: Conversation<Terminal>) -> io::Result<Exit> {
    while !repl.has_quit
        && let Some(editor) = repl.host.keyboard.editor()
    {
        let vocabulary = repl.engine.session.entry_vocabulary();
        let words = words(&repl.engine);
        let complete = Box::new(move |line: &str| completion::complete(line, &words));
        let open_block = std::mem::take(&mut repl.engine.draft);
        match editor.entry(Language { vocabulary, complete }, open_block) {
            // The editor only sends what it has found to be finished.
            Edited::Sent(text) => {
                repl.take(&normalize(&text), false)?;
                if repl.is_draft_whole() {
                    repl.run_draft()?;
                }
            }
            Edited::GivenUp(block) if block.contains('\n') => {
                repl.host.remember(&block);
                terminal::say_line("Bloc abandonné. La flèche du haut le rappelle.");
            }
            Edited::GivenUp(_) => terminal::say_line("Pour sortir, tapez :quitter ou Ctrl-D."),
            Edited::End => break,
        }
    }
    Ok(Exit::Done)
}

/// Converses on a pipe, or at a terminal that no editor can drive.
fn converse_by_lines(mut repl: Conversation<Terminal>) -> io::Result<Exit> {
    let is_terminal = repl.host.keyboard.is_terminal;
    while !repl.has_quit {
        let (prompt, asked) = (repl.prompt(), Instant::now());
        if let Typed::Line(line) = repl.host.keyboard.read(prompt) {
            let has_user = is_terminal && asked.elapsed() > PASTE_DELAY;
            repl.take(&normalize(&line), has_user)?;
            continue;
        }
        if !repl.is_in_block() {
            break;
        }
        let is_whole = repl.is_draft_whole();
        repl.run_draft()?;
        // At a terminal, Ctrl-D only ends the block.
        if !is_terminal {
            return Ok(if is_whole { Exit::Done } else { Exit::Failed });
        }
    }
    Ok(Exit::Done)
}
