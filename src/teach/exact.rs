//! An `affiche` that ends with `¶` gives the last lines of an output exactly, as a drawing needs.

use super::answer::tokens::{numbers_in, words_in};
use super::doubt::Doubt;
use crate::base::french::{printable, quote, shorten};
use crate::value::digest::fingerprint;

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
    compare(claim, &written_lines(output), |own, wanted| own == wanted)
}

/// What only the teacher can settle about an output that fails: a last message, or other words
/// around the same numbers.
pub fn doubt(claim: &str, output: &str) -> Option<Doubt> {
    let shown = written_lines(output);
    let end = shown.iter().rposition(|line| is_like(claim, line)).map_or(0, |last| last + 1);
    let (own, after) = shown.split_at(end);
    if compare(claim, own, |own, wanted| own == wanted).is_ok() {
        let what = format!("un affichage juste, suivi de {}", cited(after.first()?));
        return Some(Doubt::about(what.clone(), format!("c'est {what}")));
    }
    let numbers = |line: &str| numbers_in(line, true).1;
    let has_same_numbers = |own: &str, wanted: &str| numbers(own) == numbers(wanted);
    let is_text = claim.contains(char::is_alphanumeric);
    let own = [&shown[..], own].into_iter().find(|it| compare(claim, it, has_same_numbers).is_ok());
    // A copy's doubt is about all its differences, so that accepting one accepts no other.
    let wanted = lines(claim);
    let pairs = own.filter(|_| is_text)?.iter().rev().zip(wanted.iter().rev()).rev();
    let mut differences = Vec::new();
    for (own, wanted) in pairs.filter(|(own, wanted)| own != wanted) {
        let [own, wanted] = [own, &**wanted].map(|line| cited(&numbers_in(line, true).0));
        let difference = format!("{own} à la place de {wanted}");
        differences.extend((!differences.contains(&difference)).then_some(difference));
    }
    let reason = format!("l'affichage a les bons nombres, mais {}", check(claim, output).err()?);
    let all = differences.join(", ");
    let short = shorten(&all, 400);
    // Two long lists that start alike must not share a decision.
    let key = if short == all { all } else { format!("{short} ({})", fingerprint([&*all])) };
    Some(Doubt { question: printable(&short), ..Doubt::about(key, reason) })
}

fn compare(claim: &str, shown: &[&str], is_it: impl Fn(&str, &str) -> bool) -> Result<(), String> {
    let (wanted, mut shown) = (lines(claim), shown.to_vec());
    for (rank, line) in wanted.iter().map(|line| line.trim_end()).enumerate().rev() {
        let own = shown.pop().ok_or("il manque des lignes")?;
        // A question that does not end its line may come before the first.
        let question = own.strip_suffix(line).filter(|_| rank == 0);
        if !is_it(own, line) && !question.is_some_and(|it| it.trim_end().ends_with([':', '?'])) {
            return Err(format!("il y a {} à la place de {}", cited(own), cited(line)));
        }
    }
    match shown.pop().filter(|line| is_like(claim, line)) {
        Some(line) => Err(format!("il y a d'abord une ligne de trop, {}", cited(line))),
        None => Ok(()),
    }
}

/// Whether a line could be one more of the claim's, rather than a title or a last message.
fn is_like(claim: &str, line: &str) -> bool {
    let own = words_in(&lines(claim).join(" "));
    let is_drawn = !line.contains(char::is_alphanumeric);
    if is_drawn {
        line.chars().all(|c| c == ' ' || claim.contains(c))
    } else {
        words_in(line).iter().all(|it| own.contains(it))
    }
}

/// The spaces that start a line are made to show.
fn cited(line: &str) -> String {
    let margin = SPACE.repeat(line.len() - line.trim_start_matches(' ').len());
    quote(&shorten(&printable(&(margin + line.trim_start_matches(' '))), 80))
}

#[cfg(test)]
mod tests {
    use super::{check, doubt};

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

    #[test]
    fn other_words_and_a_last_message_are_left_to_the_teacher() {
        let asked = |claim, output| doubt(claim, output).map(|it| it.question);
        let (table, stars) = ("7␣x␣1␣=␣7¶7␣x␣2␣=␣14¶", "*¶**¶");
        let other_sign = asked(table, "Table\n7 + 1 = 7\n7 + 2 = 14").unwrap();
        assert_eq!(other_sign, "« # + # = # » à la place de « # x # = # »");
        assert!(asked("2¶Fizz¶4¶", "2\nfizz\n4\nFin").unwrap().contains("« fizz » à la place"));
        assert_eq!(asked(stars, "*\n**\nFin").unwrap(), "un affichage juste, suivi de « Fin »");
        for (claim, wrong) in
            [(table, "7 x 0 = 7\n7 x 1 = 14"), (stars, "*\n**\n***"), (stars, "**\n*")]
        {
            assert_eq!(asked(claim, wrong), None);
        }
    }
}
