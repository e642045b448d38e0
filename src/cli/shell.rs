//! Does to the arguments what Windows's shells leave undone, and undoes what they get wrong.
//!
//! It holds on every system: an argument that names something is never touched.

use std::ffi::OsString;
use std::path::Path;

use super::disk;

/// `arguments` are those of `command`, after its name.
pub fn mend(arguments: Vec<OsString>, command: &clap::Command) -> Vec<OsString> {
    let mut arguments = arguments;
    let is_garbled = |&at: &usize| {
        let is_input = at > 0 && (arguments[at - 1] == "--input" || arguments[at - 1] == "-i");
        !is_input && arguments[at].to_str().is_some_and(ends_folder_on_a_quote)
    };
    if let Some(first) = (0..arguments.len()).find(is_garbled) {
        let garbled = arguments.split_off(first);
        arguments.extend(unquoted(&garbled));
    }
    let mut is_value = false;
    let expand = |argument: OsString| {
        let was_value = std::mem::take(&mut is_value);
        match argument.to_str().filter(|_| !was_value) {
            Some(option) if option.starts_with('-') => {
                is_value = awaits_value(option, command);
                vec![argument]
            }
            Some(path) => disk::expand(path).into_iter().map(OsString::from).collect(),
            None => vec![argument],
        }
    };
    arguments.into_iter().flat_map(expand).collect()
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

fn awaits_value(option: &str, command: &clap::Command) -> bool {
    let valued = || command.get_arguments().filter(|known| known.get_action().takes_values());
    match option.strip_prefix("--") {
        Some(long) => valued().any(|known| known.get_long() == Some(long)),
        // In `-qi`, but not in `-i5`.
        None => {
            let takes = |short| valued().any(|known| known.get_short() == Some(short));
            option.find(takes) == Some(option.len() - 1)
        }
    }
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
