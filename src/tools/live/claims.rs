//! The verdict on a figure's claims, case by case. A page has no snapshot to check.

use super::screen::{Screen, Tone};
use crate::base::french::count;
use crate::run::Figure;
use crate::tools::verify::{broken_claims, case_name, ending, run_cases};

pub fn check_claims(figure: &Figure) -> Screen {
    let mut screen = Screen::default();
    let Some(runs) = run_cases(figure) else {
        screen.say(Tone::Bad, "Ce programme a une erreur : rien ne peut être vérifié.");
        screen.report(figure.diagnostics.iter().filter(|said| said.is_error()), &figure.sources);
        return screen;
    };
    let broken = broken_claims(figure, &runs);
    for (index, (case, run)) in figure.directives.cases.iter().zip(&runs).enumerate() {
        let name = case_name(index, &case.input);
        let failures: Vec<_> = broken.iter().filter(|claim| claim.case == name).collect();
        for failure in &failures {
            screen.say(Tone::Bad, &format!("✗ {failure}"));
        }
        match case.claims.len() {
            _ if !failures.is_empty() => {}
            0 => {
                let ending = ending(run.stop.as_ref(), run.steps, &figure.sources);
                screen.say(Tone::Remark, &format!("· {name} : rien n'est annoncé ; {ending}"));
            }
            claims => {
                screen.say(Tone::Good, &format!("✓ {name} : {}", count(claims, "affirmation")))
            }
        }
    }
    match broken.len() {
        0 => screen.say(Tone::Good, "Toutes les affirmations sont vérifiées."),
        1 => screen.say(Tone::Bad, "Une vérification échoue."),
        several => screen.say(Tone::Bad, &format!("{several} vérifications échouent.")),
    }
    screen
}
