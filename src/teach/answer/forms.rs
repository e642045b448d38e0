//! The other forms in which a number may be right: rounded, split, spelt out or left unsaid.

use super::expected::Part;
use super::labels::{Label, mentions};
use super::output::Printed;
use super::phrase::is_negation;
use super::tokens::{Number, words_in};
use super::{Case, Reading, excerpt, quoted, shows};
use crate::base::french::{IN_LETTERS, count, fold};
use crate::teach::doubt::Doubt;

/// The words of the numbers above ten.
const LARGER: &str = "dix onze douze treize quatorze quinze seize vingt vingts trente quarante \
                      cinquante soixante cent cents mille";

/// What must be settled for a printed number to be the one that is wanted, which it is about.
pub fn nearness(case: &Case, printed: &Printed, wanted: &Number) -> Reading {
    let line = &case.output.lines[printed.line];
    let is_exact = printed.number.is_within(wanted, case.answer.tolerance);
    let is_bullet = line[..printed.number.range.start].trim() == "-";
    if printed.has_loose_dash && !(is_exact && is_bullet) {
        let sign = if wanted.is_negative() { "un signe moins" } else { "un tiret" };
        let reason = format!("le sens du « - » n'est pas sûr dans {}", quoted(line));
        let doubt = Doubt::of_numbers(&case.said.words_of(line).join(" "), sign, reason);
        return doubt.shown_as(format!("le « - » de {}", quoted(line)), sign.into()).into();
    }
    let reason = format!("il affiche une valeur voisine : {}", quoted(line));
    match printed.number.shortening_of(wanted) {
        _ if is_exact => Reading::Right,
        Some((decimals, is_rounded)) => {
            let how = if is_rounded { "arrondie" } else { "tronquée" };
            Doubt::about(format!("une valeur {how} à {}", count(decimals, "décimale")), reason)
                .into()
        }
        None => {
            let meaning = quoted(&wanted.to_string());
            Doubt::of_numbers(case.output.written(printed), &meaning, reason).into()
        }
    }
}

/// Whether the numbers, side by side, spell the wanted ones, as `1 0 1` does `101`.
pub fn spelt_otherwise(case: &Case, wanted: &[Number]) -> Option<Doubt> {
    let Case { output, .. } = case;
    let (_, last) = output.results().next_back()?;
    let digits = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_digit));
    let is_one = wanted.len() == 1;
    let wanted = digits(&String::from_iter(wanted.iter().map(Number::to_string)));
    let line = &output.lines[last.line];
    let has_unit = ["%", "centime"].iter().any(|unit| fold(line).contains(unit));
    let spell = |is_kept: &dyn Fn(&Printed) -> bool| {
        let kept = Vec::from_iter(output.results().filter(|it| is_kept(it.1)));
        let spelt = digits(&String::from_iter(kept.iter().map(|it| output.written(it.1))));
        let is_split = kept.len() != case.parts.iter().flat_map(Part::numbers).count();
        (is_split && (spelt == wanted || (is_one && spelt.trim_start_matches('0') == wanted)))
            || (has_unit && spelt.trim_matches('0') == wanted.trim_matches('0'))
    };
    (spell(&|it| it.line == last.line) || spell(&|_| true)).then(|| {
        let shown = excerpt(output.lines_of(output.results().map(|it| it.0)));
        let meaning = "la réponse, découpée ou dans une autre unité";
        let reason = format!("il l'écrit peut-être autrement : {shown}");
        Doubt::of_numbers(&case.said.words_of(line).join(" "), meaning, reason)
            .shown_as(shown, quoted(&case.answer.text))
    })
}

/// Whether two numbers of a line make the wanted one, as euros and cents or hours and minutes do.
fn in_two_units(case: &Case, wanted: &Number) -> Option<Doubt> {
    let results = Vec::from_iter(case.output.results());
    let line = results.windows(2).find_map(|pair| {
        let [(at, large), (_, small)] = pair else { return None };
        let has_unit =
            case.output.beside(*at)[1].contains(|c: char| c.is_alphabetic() || "€:".contains(c));
        (large.line == small.line && has_unit && wanted.is_made_of(&large.number, &small.number))
            .then(|| &case.output.lines[large.line])
    })?;
    let reason = format!("il l'écrit peut-être autrement : {}", quoted(line));
    let doubt =
        Doubt::of_numbers(&case.said.words_of(line).join(" "), "un nombre en deux unités", reason);
    Some(doubt.shown_as(quoted(line), quoted(&wanted.to_string())))
}

/// Reads the part of that rank, whose number is nowhere, unless `elsewhere` under another name.
pub fn missing(case: &Case, labels: &[Label], rank: usize, elsewhere: Option<usize>) -> Reading {
    let Case { output, parts, .. } = case;
    let (part, all) = (&parts[rank], || parts.iter().flat_map(Part::numbers));
    let (wanted, is_alone) = (&part.numbers()[0], all().count() == 1);
    let respelt = || is_alone.then(|| spelt_otherwise(case, part.numbers())).flatten();
    if let Some(doubt) = in_two_units(case, wanted).or_else(respelt) {
        return doubt.into();
    }
    let named = output.results().map(|it| it.0).rfind(|&at| labels[at].names(rank));
    let is_spare = |(at, printed): (usize, &Printed)| {
        labels[at].is_empty() && !all().any(|it| printed.number.is_about(it, case.answer.tolerance))
    };
    let is_unsaid = named.is_none() && !output.results().any(is_spare);
    let is_mentioned =
        |line: &usize| mentions(parts, &output.lines[*line]).iter().any(|it| it.0 == rank);
    let mut mentioned = (0..output.lines.len()).filter(is_mentioned).peekable();
    let is_zero = *wanted == Number::from(0);
    if is_zero && is_unsaid && !is_alone && mentioned.peek().is_none() {
        let reason = format!("il ne dit rien de {}", quoted(&part.whole()));
        return Doubt::about("un résultat nul, qui n'est pas affiché", reason).into();
    }
    // « Aucune voyelle » and « Livraison offerte » give a number.
    let words = Vec::from_iter(output.lines.iter().flat_map(|line| words_in(line)));
    let is_denied = is_zero && named.is_none() && words.iter().any(|word| is_negation(word));
    let is_in_words = is_unsaid || (!is_alone && mentioned.any(|line| !output.has_result_on(line)));
    if is_denied || (is_in_words && (wanted.is_small() || may_spell(&words, wanted))) {
        return case.in_other_words(part).into();
    }
    match (named, output.results().next_back()) {
        (Some(at), _) => shows(output.lines_of([at].into_iter().chain(elsewhere))),
        (None, Some((last, _))) if is_alone => shows(output.lines_of([last])),
        _ if output.numbers.is_empty() => {
            let last = excerpt(case.said.last_line());
            Reading::Wrong(format!("il finit sur {last}, sans afficher de nombre"))
        }
        _ => shows(output.lines.iter().map(String::as_str)),
    }
}

fn may_spell(words: &[String], number: &Number) -> bool {
    match IN_LETTERS.iter().zip(0..).find(|it| *number == Number::from(it.1)) {
        Some((word, _)) => words.contains(&fold(word)),
        None => words.iter().any(|word| LARGER.split(' ').any(|it| it == word)),
    }
}
