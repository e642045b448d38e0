//! Does to the arguments what Windows's shells leave undone, and undoes what they get wrong.
//!
//! It holds on every system: an argument that names something is never touched.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, ValueHint};

use super::disk;

/// `arguments` are those of `command`, after its name.
pub fn repair(arguments: Vec<OsString>, command: &clap::Command) -> Vec<OsString> {
    let (mut pending, mut repaired) = (VecDeque::from(arguments), Vec::new());
    let is_path = |known: &Arg| known.get_value_hint() == ValueHint::AnyPath;
    let mut awaiting: Option<&Arg> = None;
    while let Some(argument) = pending.pop_front() {
        let option = awaiting.take();
        match argument.to_str() {
            Some(name) if option.is_none() && name.starts_with('-') => {
                awaiting = awaits_value(name, command);
                repaired.push(argument);
            }
            Some(path) if option.or(command.get_positionals().next()).is_some_and(is_path) => {
                if ends_folder_on_a_quote(path) {
                    pending.push_front(argument);
                    (pending, awaiting) = (unquoted(pending.make_contiguous()).into(), option);
                } else if option.is_some() {
                    repaired.push(disk::from_home(path).into());
                } else {
                    repaired.extend(disk::expand(path).into_iter().map(OsString::from));
                }
            }
            _ => repaired.push(argument),
        }
    }
    repaired
}

/// PowerShell 5 hands `'.\Copies TP1\'` over as `".\Copies TP1\"`, whose last quote is escaped.
fn ends_folder_on_a_quote(argument: &str) -> bool {
    let Some((folder, rest)) = argument.split_once('"') else { return false };
    (rest.is_empty() || rest.starts_with(' '))
        && (folder.contains('\\') || Path::new(folder).is_dir())
        && !Path::new(argument).exists()
}

/// From each escaped quote to the next, what was quoted is not, and what was not is.
fn unquoted(garbled: &[OsString]) -> Vec<OsString> {
    let (mut arguments, mut current, mut is_inverted) = (Vec::new(), String::new(), false);
    for argument in garbled {
        for character in argument.to_string_lossy().chars() {
            match character {
                '"' => is_inverted = !is_inverted,
                ' ' if is_inverted => arguments.push(std::mem::take(&mut current)),
                _ => current.push(character),
            }
        }
        if is_inverted { current.push(' ') } else { arguments.push(std::mem::take(&mut current)) }
    }
    arguments.push(current.trim_end().into());
    arguments.into_iter().filter(|argument| !argument.is_empty()).map(OsString::from).collect()
}

/// The option that `typed` ends with, if the next argument is its value.
fn awaits_value<'c>(typed: &str, command: &'c clap::Command) -> Option<&'c Arg> {
    let valued = || command.get_arguments().filter(|known| known.get_action().takes_values());
    if let Some(long) = typed.strip_prefix("--") {
        return valued().find(|known| known.get_long() == Some(long));
    }
    // As in `-qi`, but not in `-i5`.
    let short = |(at, short)| Some((at, valued().find(|known| known.get_short() == Some(short))?));
    let (at, option) = typed.char_indices().find_map(short)?;
    (at + 1 == typed.len()).then_some(option)
}

#[cfg(test)]
mod tests {
    fn unquoted(garbled: &[&str]) -> Vec<std::ffi::OsString> {
        super::unquoted(&Vec::from_iter(garbled.iter().map(Into::into)))
    }

    #[test]
    fn what_follows_an_escaped_quote_is_cut_again() {
        assert_eq!(unquoted(&[r#".\Copies TP1""#]), [r".\Copies TP1"]);
        assert_eq!(
            unquoted(&[r#".\a b" --against .\mon"#, r"modèle.algo --feedback .\c", "d\"", "-o"]),
            [r".\a b", "--against", r".\mon modèle.algo", "--feedback", r".\c d", "-o"]
        );
    }
}
