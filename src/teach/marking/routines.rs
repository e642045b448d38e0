//! Says how a submission's routine differs from the one that a `vérifie` calls.

use crate::base::french::{count, fold, nearest, quote};
use crate::compile::query::{Library, Signature};

fn kind(signature: &Signature) -> &'static str {
    if signature.is_function { "la fonction" } else { "la procédure" }
}

fn own(library: &Library, wanted: &Signature) -> Option<Signature> {
    library.routine(&fold(&wanted.name)).map(|routine| Signature::of(&routine.header))
}

/// Why `wanted` cannot be called at all. `model` holds the folded names of the checked routines.
pub fn obstacle(library: &Library, wanted: &Signature, model: &[String]) -> Option<String> {
    if library.lost(&fold(&wanted.name)).is_some() {
        return None;
    }
    let Some(own) = own(library, wanted) else { return Some(missing(library, wanted, model)) };
    (own.parameters.len() != wanted.parameters.len()).then(|| {
        let parameters = count(wanted.parameters.len(), "paramètre");
        format!("{} {wanted} doit avoir {parameters}, mais la copie définit {own}", kind(wanted))
    })
}

fn missing(library: &Library, wanted: &Signature, model: &[String]) -> String {
    let headers = library.routines().map(|routine| &routine.header);
    let others: Vec<_> = headers.filter(|other| !model.contains(&fold(&other.name.text))).collect();
    let names = || others.iter().map(|other| &*other.name.text);
    let bare = |name: &str| fold(name).replace('_', "");
    let alike = names().find(|name| bare(name).contains(&bare(&wanted.name)));
    let only = match others[..] {
        [only] if only.parameters.len() == wanted.parameters.len() => Some(&*only.name.text),
        _ => None,
    };
    let lack = format!("il manque {} {wanted}", kind(wanted));
    match nearest(&wanted.name, names()).or(alike).or(only) {
        Some(other) => format!("{lack} : est-ce {}, sous un autre nom ?", quote(other)),
        None => lack,
    }
}

/// What may explain a failure, although the routine could be called.
pub fn difference(library: &Library, wanted: &Signature) -> Option<String> {
    let own = own(library, wanted)?;
    let names = |signature: &Signature| -> Vec<String> {
        signature.parameters.iter().map(|(name, _)| fold(name)).collect()
    };
    let (own_names, wanted_names) = (names(&own), names(wanted));
    let is_shuffled =
        own_names != wanted_names && own_names.iter().all(|name| wanted_names.contains(name));
    let passes_otherwise = own.parameters.iter().zip(&wanted.parameters).any(|(a, b)| a.1 != b.1);
    if own.is_function != wanted.is_function {
        Some(format!("il faut {} {wanted}, et non {} {own}", kind(wanted), kind(&own)))
    } else if is_shuffled || passes_otherwise {
        Some(format!("les paramètres doivent être ceux de {wanted}, et non de {own}"))
    } else {
        None
    }
}
