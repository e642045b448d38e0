//! Finds in a submission the routine that a `vérifie` calls, and says how it differs.

use std::collections::HashSet;

use crate::base::french::{count, fold, nearest, quote};
use crate::compile::query::{Library, Signature};
use crate::syntax::ast;
use crate::teach::doubt::Doubt;

fn kind(signature: &Signature) -> &'static str {
    if signature.is_function { "la fonction" } else { "la procédure" }
}

/// The submission's routine that stands for `wanted`, which may have another name. `asked` holds
/// the folded names of all that the exercise asks for. The error says why there is none.
pub fn find(library: &Library, wanted: &Signature, asked: &[String]) -> Result<Signature, String> {
    let name = fold(&wanted.name);
    // A call of it then fails on the mistake in its header.
    if library.lost(&name).is_some() {
        return Ok(wanted.clone());
    }
    let own = library.routine(&name).map(|routine| Signature::of(&routine.header));
    let own = own.or_else(|| renamed(library, wanted, asked));
    let own = own.ok_or_else(|| format!("il manque {} {wanted}", kind(wanted)))?;
    if own.parameters.len() == wanted.parameters.len() {
        return Ok(own);
    }
    let parameters = count(wanted.parameters.len(), "paramètre");
    Err(format!("{} {wanted} doit avoir {parameters}, mais la copie définit {own}", kind(wanted)))
}

fn renamed(library: &Library, wanted: &Signature, asked: &[String]) -> Option<Signature> {
    let others = library.routines().map(|routine| Signature::of(&routine.header));
    let mut others = Vec::from_iter(others.filter(|other| !asked.contains(&fold(&other.name))));
    let bare = |name: &str| fold(name).replace('_', "");
    // What is spelt like another routine of the exercise stands for that one.
    others.retain(|it| {
        bare(&it.name) == bare(&wanted.name)
            || !asked.iter().any(|name| bare(name) == bare(&it.name))
    });
    let fitting = || others.iter().filter(|it| it.parameters.len() == wanted.parameters.len());
    let near = nearest(&wanted.name, others.iter().map(|it| &*it.name));
    // One that another calls is only a helper.
    let mut called = HashSet::new();
    for routine in library.routines() {
        ast::visit_exprs(&routine.body, &mut |expr| {
            let name = expr.as_call().map(|(name, _)| fold(&name.text));
            called.extend(name.filter(|name| *name != fold(&routine.header.name.text)));
        });
    }
    let mut like = fitting()
        .filter(|it| it.is_function == wanted.is_function && !called.contains(&fold(&it.name)));
    let only = like.next().filter(|_| like.next().is_none());
    (others.iter().find(|it| bare(&it.name) == bare(&wanted.name)))
        .or(others.iter().find(|it| Some(&*it.name) == near))
        .or(fitting().find(|it| bare(&it.name).contains(&bare(&wanted.name))))
        .or(only)
        .cloned()
}

/// What the teacher must settle about a routine that has another name.
pub fn renaming(own: &Signature, wanted: &Signature) -> Option<Doubt> {
    if fold(&own.name) == fold(&wanted.name) {
        return None;
    }
    let reason =
        format!("{} {} s'appelle ici {}", kind(wanted), quote(&wanted.name), quote(&own.name));
    let doubt = Doubt::about(format!("un autre nom pour {}", quote(&fold(&wanted.name))), reason);
    let question = format!("{} {}, sous un autre nom", kind(wanted), quote(&wanted.name));
    Some(Doubt { question, ..doubt })
}

pub fn adds_a_var(own: &Signature, wanted: &Signature) -> bool {
    own.is_function == wanted.is_function
        && own.parameters.iter().zip(&wanted.parameters).any(|(own, wanted)| own.1 && !wanted.1)
}

/// What may explain a failure, although the routine could be called.
pub fn difference(own: &Signature, wanted: &Signature) -> Option<String> {
    let names = |signature: &Signature| -> Vec<String> {
        signature.parameters.iter().map(|(name, _)| fold(name)).collect()
    };
    let (own_names, wanted_names) = (names(own), names(wanted));
    let is_shuffled =
        own_names != wanted_names && own_names.iter().all(|name| wanted_names.contains(name));
    let passes_otherwise = own.parameters.iter().zip(&wanted.parameters).any(|(a, b)| a.1 != b.1);
    if own.is_function != wanted.is_function {
        Some(format!("il faut {} {wanted}, et non {} {own}", kind(wanted), kind(own)))
    } else if is_shuffled || passes_otherwise {
        Some(format!("les paramètres doivent être ceux de {wanted}, et non de {own}"))
    } else {
        renaming(own, wanted).map(|doubt| doubt.reason)
    }
}
