//! Runs a solution on what its teacher tries, and makes a case of the result. Errors are in French.

use serde::Serialize;

use super::case::{Case, CaseKind};
use crate::base::diagnostic::Code;
use crate::base::french::{fold, printable, shorten};
use crate::base::limits;
use crate::compile::query::Library;
use crate::run::{Conclusion, Figure, Input};
use crate::syntax::ast::{Passing, Routine};
use crate::syntax::directives::split_input;
use crate::syntax::{items, statements};
use crate::teach::answer::{Said, proposal};
use crate::teach::case::{capped, line_in};
use crate::teach::check::Check;
use crate::teach::exact;
use crate::teach::marking::Model;
use crate::view::picture::Picture;

/// More would make a case that nobody can read.
const SHOWN_LINES: usize = 30;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tried {
    pub output: String,
    pub picture: Option<Picture>,
    pub steps: u64,
    pub case: Case,
}

/// `solution` has no case. `given` holds its lines of input, with `;` between them.
pub fn try_input(solution: &Figure, given: &str) -> Result<Tried, String> {
    let runnable = solution.runnable().ok_or("Corrigez d'abord l'erreur du corrigé.")?;
    let lines = split_input(given.trim_end_matches(';'));
    let mut input = Input::given(&lines);
    let conclusion = runnable.run().within(capped(solution.budget)).impatient().play(&mut input);
    require_ending(solution, &conclusion)?;
    let said = Said::new(&conclusion.output, input.last_read_at, &lines);
    let draws = !conclusion.canvas.visible().is_empty();
    if said.lines.is_empty() && !draws {
        return Err("Le programme n'affiche rien après sa dernière lecture : ajoutez-lui un \
                    « Écrire », ou essayez une fonction."
            .into());
    }
    let bare = Case { given: lines.join(" ; "), draws, ..Case::default() };
    let by_answer = proposal(solution, &said).map(|answer| Case { answer, ..bare.clone() });
    let holds = |case: &Case| {
        Model::new(&solution.retyped(&format!("{}\n{}", solution.text(), case.text()))).is_ok()
    };
    let case = match by_answer.filter(holds) {
        Some(case) => case,
        None if draws => bare,
        None if said.lines.len() <= SHOWN_LINES => {
            let claim = exact::claim_of_last(said.lines.len(), &conclusion.output);
            Case { lines: exact::lines(&claim), ..bare }
        }
        None => {
            return Err(format!(
                "Un cas a {SHOWN_LINES} lignes au plus : prenez une entrée plus petite."
            ));
        }
    };
    let output = shorten(&conclusion.output, limits::PAGE_PLAIN_OUTPUT);
    Ok(Tried {
        output,
        picture: Picture::of_canvas(&conclusion.canvas),
        steps: conclusion.steps,
        case,
    })
}

/// `given` is a call, as `Somme(4)`, or a whole condition.
pub fn try_call(solution: &Figure, given: &str) -> Result<Tried, String> {
    let library = solution.runnable().and_then(|_| solution.library());
    let library = library.ok_or("Corrigez d'abord l'erreur du corrigé.")?;
    let check =
        |text: &str| Check::new(&library, text, None).map_err(|it| printable(&it.with_help()));
    let mut asked = check(&observed(given, &library)?)?;
    if asked.question.terms().iter().all(|term| term.operands().len() == 1) {
        asked = check(&format!("{} = 0", asked.question.whole()))?;
    }
    let mut variables = Vec::new();
    let run = solution.asking(&asked.query).run().within(capped(solution.budget));
    let conclusion = run.impatient().on(&mut variables).play(&mut Input::default());
    require_ending(solution, &conclusion)?;
    let given = asked.restated(&variables).ok_or(
        "Ce résultat ne fait pas un cas. D'un enregistrement, demandez un champ, comme \
         « Milieu(a, b).x ».",
    )?;
    let case = Case { kind: CaseKind::Check, given: given.clone(), ..Case::default() };
    Ok(Tried { picture: None, output: given, steps: conclusion.steps, case })
}

/// A procedure has no result, so its case looks at the parameter that it changes.
fn observed(given: &str, library: &Library) -> Result<String, String> {
    let call = given.trim().strip_suffix(')').and_then(|call| call.split_once('('));
    let routine = call.and_then(|(name, _)| library.routine(&fold(name.trim())));
    let (Some((_, arguments)), Some(Routine { header, .. })) = (call, routine) else {
        let names = library.routines().map(|it| &it.header.name.text);
        let is_call = names.clone().any(|name| fold(given).contains(&fold(name)));
        let example = names.last().map_or(String::new(), |name| format!(", comme « {name}(…) »"));
        return if is_call {
            Ok(given.into())
        } else {
            Err(format!("Écrivez tout l'appel{example}."))
        };
    };
    if header.is_function || statements(given).len() > 1 {
        return Ok(given.into());
    }
    let mut arguments = items(arguments);
    let changed =
        header.parameters.iter().zip(&mut arguments).find(|(it, _)| it.passing != Passing::Copy);
    let (parameter, argument) = changed.ok_or(
        "Une procédure qui affiche s'essaie par le programme : dans le corrigé, lisez ses valeurs \
         avec « Lire », puis appelez-la.",
    )?;
    let name = &*parameter.name.text;
    let value = std::mem::replace(argument, name).trim();
    let arguments = Vec::from_iter(arguments.iter().map(|it| it.trim())).join(", ");
    Ok(format!("{name} ← {value} ; {}({arguments}) ; {name}", header.name.text))
}

fn require_ending(solution: &Figure, conclusion: &Conclusion) -> Result<(), String> {
    let Some(stop) = conclusion.stop() else { return Ok(()) };
    let line = line_in(&solution.sources, stop.span).map(|line| format!("Ligne {line} : "));
    Err(match stop.code {
        Code::NoMoreInput => {
            "Le programme lit plus de valeurs : donnez-les toutes, séparées par « ; ».".into()
        }
        Code::Budget => {
            format!("Le corrigé n'a pas fini après {} pas. Il boucle sans doute.", conclusion.steps)
        }
        _ => line.unwrap_or_default() + &printable(&stop.message),
    })
}
