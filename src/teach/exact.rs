//! An `affiche` that ends with `¶` gives the last lines of an output exactly, as a drawing needs.

use crate::base::french::{printable, quote, shorten};

const END: char = '¶';
const SPACE: &str = "␣";

pub fn is_exact(claim: &str) -> bool {
    claim.ends_with(END)
}

/// The claim that an output ends with these lines.
pub fn claim<'l>(lines: impl IntoIterator<Item = &'l str>) -> String {
    let lines = lines.into_iter().map(str::trim_end).filter(|line| !line.is_empty());
    lines.map(|line| format!("{}{END}", line.replace(' ', SPACE))).collect()
}

/// The claim that holds the last `count` lines of an output.
pub fn claim_of_last(count: usize, output: &str) -> String {
    let lines = written_lines(output);
    claim(lines[lines.len().saturating_sub(count)..].iter().copied())
}

pub fn lines(claim: &str) -> Vec<String> {
    claim.split_terminator(END).map(|line| line.replace(SPACE, " ")).collect()
}

/// Blank lines, and the spaces that end a line, cannot be seen.
fn written_lines(output: &str) -> Vec<&str> {
    output.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

/// The error says what the output holds instead, to follow « mais ».
pub fn check(claim: &str, output: &str) -> Result<(), String> {
    let (wanted, mut shown) = (lines(claim), written_lines(output));
    let cited = |line: &str| quote(&shorten(&printable(&line.replace(' ', SPACE)), 80));
    for (rank, line) in wanted.iter().enumerate().rev() {
        let own = shown.pop().ok_or("il manque des lignes")?;
        // A question that does not end its line may come before the first.
        let question = own.strip_suffix(line.trim_end()).filter(|_| rank == 0);
        if own != line.trim_end() && !question.is_some_and(|it| it.trim_end().ends_with([':', '?']))
        {
            return Err(format!("il y a {} à la place de {}", cited(own), cited(line)));
        }
    }
    match shown.pop().filter(|line| line.chars().all(|c| c == ' ' || claim.contains(c))) {
        Some(line) => Err(format!("il y a d'abord une ligne de trop, {}", cited(line))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn only_the_very_drawing_passes() {
        let holds = |output| check("␣*¶**¶", output).is_ok();
        for output in [" *\n**\n", "Hauteur ?\n\n * \n**\n\n", "Hauteur : *\n**"] {
            assert!(holds(output), "{output}");
        }
        for output in ["*\n**", "**\n**", "**", " *\n**\n***", "*\n *\n**", "  *\n**", ""] {
            assert!(!holds(output), "{output}");
        }
    }
}
