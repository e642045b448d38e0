//! The stepper at a terminal: one key for each move, and one screen that is drawn again.

use std::io::{self, Write};

use rustyline::{KeyCode, KeyEvent, Modifiers};

use super::{Walk, parse, refused};
use crate::cli::terminal::{self, Typed};
use crate::run::stepper::{Move, Scene};
use crate::view::look::{DIM, MARKED, Size};
use crate::view::stepper::screen;

/// No-break spaces keep each key with its word.
const KEYS: &str = "→\u{a0}avance · ←\u{a0}recule · s\u{a0}saute · l\u{a0}ligne · \
                    p\u{a0}pas · d\u{a0}début · f\u{a0}fin · q\u{a0}quitte";

pub fn converse(mut walk: Walk) -> io::Result<()> {
    // What the screen holds goes up into the terminal's history, rather than being erased.
    terminal::say("\n".repeat(terminal::size().rows));
    let has_warnings = !walk.runnable.figure.diagnostics.is_empty();
    let mut remark = has_warnings.then(|| "Des avertissements sont restés plus haut.".into());
    let (mut scene, mut next) = (Scene::default(), Some(Move::ToStart));
    loop {
        match next.map(|motion| walk.go(motion)).transpose()? {
            Some(Ok(reached)) => scene = reached,
            Some(Err(refusal)) => remark = Some(refused(refusal)),
            None => {}
        }
        draw(&scene, &walk, remark.take())?;
        let Some(KeyEvent(code, modifiers)) = walk.keyboard.editor().and_then(|it| it.key()) else {
            return Ok(());
        };
        let is_control = modifiers.contains(Modifiers::CTRL);
        let code = match code {
            KeyCode::Char('C' | 'D') if is_control => KeyCode::Char('q'),
            KeyCode::Char('J' | 'M') if is_control => KeyCode::Enter,
            KeyCode::Char(_) if is_control => KeyCode::Null,
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        let mut ask = |question: &str, command: &str| {
            let Typed::Line(number) = walk.keyboard.read(question) else { return None };
            let motion = number
                .trim()
                .parse::<u64>()
                .ok()
                .and(parse(&format!("{command}{}", number.trim())));
            remark = motion.is_none().then(|| "Il faut un numéro : rien n'a changé.".into());
            motion
        };
        next = match code {
            KeyCode::Char('q') => return Ok(()),
            KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ') => {
                Some(Move::Forward(1))
            }
            KeyCode::Left | KeyCode::Up | KeyCode::Backspace => Some(Move::Back(1)),
            KeyCode::Home => Some(Move::ToStart),
            KeyCode::End => Some(Move::ToEnd),
            KeyCode::Char('l') => ask("Aller à la ligne : ", "l"),
            KeyCode::Char('p') => ask("Aller au pas : ", "p"),
            KeyCode::Char(letter) if letter.is_alphabetic() => parse(&letter.to_string()),
            _ => None,
        };
    }
}

fn draw(scene: &Scene, walk: &Walk, remark: Option<String>) -> io::Result<()> {
    let (look, Size { columns, rows }) = (terminal::stdout_look(), terminal::size());
    // The key takes a row, a question another, and the last would scroll.
    let size = Size { columns: columns.saturating_sub(1).max(1), rows: rows.saturating_sub(3) };
    let remark = remark.map_or(String::new(), |remark| look.paint(MARKED, remark) + "\n");
    let footer = remark + &look.paint(DIM, KEYS);
    let mut out = terminal::stdout();
    write!(out, "\x1b[H")?;
    for row in screen(scene, walk.runnable.script, look, size, &footer) {
        writeln!(out, "{row}\x1b[K")?;
    }
    write!(out, "\x1b[J")?;
    out.flush()
}
