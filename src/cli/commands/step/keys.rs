//! The stepper at a terminal: one key for each move, and one screen that is drawn again.

use std::io::{self, Write};

use rustyline::{KeyCode, KeyEvent, Modifiers};

use super::{Session, parse};
use crate::cli::terminal::{self, Typed};
use crate::run::replay::Move;
use crate::view::look::{DIM, MARKED, Size};
use crate::view::stepper::{Stepper, screen};

/// No-break spaces keep each key with its word.
const KEYS: &str = "→\u{a0}avance · ←\u{a0}recule · s\u{a0}saute · l\u{a0}ligne · \
                    p\u{a0}pas · d\u{a0}début · f\u{a0}fin · q\u{a0}quitte";

pub fn converse(mut session: Session) -> io::Result<()> {
    // What the screen holds goes up into the terminal's history, rather than being erased.
    terminal::say("\n".repeat(terminal::size().rows));
    let has_warnings = !session.stepper.runnable.figure.diagnostics.is_empty();
    let mut remark = has_warnings.then(|| "Des avertissements sont restés plus haut.".into());
    let mut next = Some(Move::Position(0));
    loop {
        if let Some(motion) = next {
            remark = session.go(motion)?.or(remark);
        }
        draw(&session.stepper, remark.take())?;
        let Some(KeyEvent(code, modifiers)) = session.keyboard.editor().and_then(|it| it.key())
        else {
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
            let Typed::Line(number) = session.keyboard.read(question) else { return None };
            let is_number = number.trim().parse::<u64>().is_ok();
            let motion =
                if is_number { parse(&format!("{command}{}", number.trim())) } else { None };
            remark = motion.is_none().then(|| "Il faut un numéro : rien n'a changé.".into());
            motion
        };
        next = match code {
            KeyCode::Char('q') => return Ok(()),
            KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ') => {
                Some(Move::By(1))
            }
            KeyCode::Left | KeyCode::Up | KeyCode::Backspace => Some(Move::By(-1)),
            KeyCode::Home => Some(Move::Position(0)),
            KeyCode::End => Some(Move::End),
            KeyCode::Char('l') => ask("Aller à la ligne : ", "l"),
            KeyCode::Char('p') => ask("Aller au pas : ", "p"),
            KeyCode::Char(letter) if letter.is_alphabetic() => parse(&letter.to_string()),
            _ => None,
        };
    }
}

fn draw(stepper: &Stepper, remark: Option<String>) -> io::Result<()> {
    let (look, Size { columns, rows }) = (terminal::stdout_look(), terminal::size());
    // The key takes a row, a question another, and the last would scroll.
    let size = Size { columns: columns.saturating_sub(1).max(1), rows: rows.saturating_sub(3) };
    let remark = remark.map_or(String::new(), |remark| look.paint(MARKED, remark) + "\n");
    let footer = remark + &look.paint(DIM, KEYS);
    let mut out = terminal::stdout();
    write!(out, "\x1b[H")?;
    for row in screen(&stepper.scene, stepper.runnable.script, look, size, &footer) {
        writeln!(out, "{row}\x1b[K")?;
    }
    write!(out, "\x1b[J")?;
    out.flush()
}
