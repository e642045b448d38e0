//! The verdict on a figure's claims, case by case. A page has no snapshot to check.

use crate::base::french::count;
use crate::run::Figure;
use crate::teach::case::ending;
use crate::teach::snapshot::Format;
use crate::teach::verify::Runs;
use crate::view::player::{Screen, Tone};

pub fn check_claims(figure: &Figure) -> Screen {
    let mut screen = Screen::default();
    let Some(Runs { cases, broken, .. }) = Runs::of(figure, Format::LATEST) else {
        screen.say(Tone::Bad, "Ce programme a une erreur : rien ne peut être vérifié.");
        screen.report(figure.diagnostics.iter().filter(|it| it.is_error()), &figure.sources);
        return screen;
    };
    for (index, run) in cases.iter().enumerate() {
        let name = &run.name;
        let failures: Vec<_> = broken.iter().filter(|claim| claim.case == *name).collect();
        for failure in &failures {
            screen.say(Tone::Bad, &format!("✗ {failure}"));
        }
        match figure.directives.cases.get(index) {
            _ if !failures.is_empty() => {}
            None => screen.say(Tone::Good, &format!("✓ {name}")),
            Some(case) if case.span.is_none() && !figure.directives.checks.is_empty() => {}
            Some(case) if case.claims.is_empty() => {
                let ending = ending(run.stop.as_ref(), run.steps, &figure.sources);
                screen.say(Tone::Remark, &format!("· {name} : rien n'est annoncé ; {ending}"));
            }
            Some(case) => {
                let claims = count(case.claims.len(), "affirmation");
                screen.say(Tone::Good, &format!("✓ {name} : {claims}"));
            }
        }
    }
    for failure in broken.iter().filter(|claim| cases.iter().all(|run| run.name != claim.case)) {
        screen.say(Tone::Bad, &format!("✗ {failure}"));
    }
    match broken.len() {
        0 => {
            screen.say(Tone::Good, "Toutes les affirmations sont vérifiées.");
            let reserve = "Ce sont celles du fichier lui-même : ceci ne corrige pas une copie.";
            screen.say(Tone::Remark, reserve);
        }
        1 => screen.say(Tone::Bad, "Une vérification échoue."),
        several => screen.say(Tone::Bad, &format!("{several} vérifications échouent.")),
    }
    screen
}
