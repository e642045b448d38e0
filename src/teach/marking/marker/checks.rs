//! Runs a model's `vérifie` on the routines of a submission.

use std::sync::Arc;

use super::Marker;
use crate::base::diagnostic::Code;
use crate::base::french::{fold, quote};
use crate::base::limits;
use crate::compile::query::Signature;
use crate::syntax::ast::Header;
use crate::teach::check::Check;
use crate::teach::doubt::Doubt;
use crate::teach::marking::attempt::{Attempt, End};
use crate::teach::marking::mark::Fault;
use crate::teach::marking::routines;
use crate::teach::marking::trial::{Condition, Expectation, Trial};

/// What a check sees.
#[derive(PartialEq)]
pub struct Link {
    definitions: Arc<str>,
    /// The folded name of each routine that it asks for, then that of the submission's.
    shown: Vec<(String, String)>,
}

impl Marker<'_> {
    pub(super) fn check(&mut self, trial: &Trial, condition: &Condition) -> Attempt {
        let figure = self.figure;
        let Some(library) = self.library() else { return self.refused(figure.first_error()) };
        let mut pairs: Vec<(Signature, &Signature)> = Vec::new();
        for wanted in &condition.routines {
            match routines::find(library, wanted, self.asked) {
                Ok(own) => pairs.push((own, wanted)),
                Err(reason) => return self.lacking(wanted, reason),
            }
        }
        let shown = Vec::from_iter(pairs.iter().map(|(own, it)| (fold(&it.name), fold(&own.name))));
        let link = Link { definitions: condition.definitions.clone(), shown };
        let linked = match &self.linked {
            Some((known, linked)) if *known == link => linked.clone(),
            _ => library.for_other_file(&link.definitions, &link.shown).into(),
        };
        let globals = library.globals().count();
        self.linked = Some((link, linked.clone()));
        let mut attempt = match Check::new(&linked, &condition.text, condition.tolerance) {
            Ok(check) => {
                let (mut variables, nothing) = (Vec::new(), Expectation::default());
                let mut attempt =
                    self.run(trial, figure.asking(&check.query), &nothing, &mut variables);
                attempt.failure = check.failure(&variables);
                // As with `ET`, what follows a false term does not count.
                if attempt.failure.is_some() {
                    (attempt.end, attempt.stop) = (End::Normal, None);
                }
                attempt.restated = self.restates.then(|| check.restated(&variables)).flatten();
                attempt
            }
            // The check gives a value where the submission's routine wants a variable.
            Err(error) if pairs.iter().any(|(own, wanted)| routines::adds_a_var(own, wanted)) => {
                let what = "un paramètre « var » de plus, qui empêche d'essayer la copie";
                Attempt::ended(End::Unknown(Doubt::about_code(
                    figure.text(),
                    what,
                    self.placed(&error),
                )))
            }
            Err(error) if error.code == Code::UnknownField && figure.first_error().is_none() => {
                let what = "d'autres champs que ceux du modèle, qui empêchent d'essayer la copie";
                let doubt = Doubt::about_code(figure.text(), what, self.placed(&error));
                Attempt::ended(End::Unknown(doubt))
            }
            Err(error) => self.refused(Some(&error)),
        };
        // The check has had to declare a global variable, which the submission may call otherwise.
        attempt.has_other_globals = globals > 0 && linked.globals().count() > globals;
        // An error at the check's own call is shown on the routine that it calls.
        if let Some(stop) = attempt.stop.as_mut().filter(|stop| stop.span.is_none()) {
            let own = pairs.iter().filter_map(|(own, _)| self.library()?.routine(&fold(&own.name)));
            let mut headers = own.map(|routine| &routine.header);
            let is_meant = |header: &&Header| {
                let mut names = header.parameters.iter().map(|it| &it.name).chain([&header.name]);
                names.any(|name| stop.message.contains(&quote(&name.text)))
            };
            stop.span = headers.find(is_meant).map(|header| header.span);
        }
        // Each check reads the whole file again.
        attempt.effort += limits::SUBMISSION_EFFORT_PER_BYTE * figure.text().len() as u64;
        attempt.doubts.extend(pairs.iter().filter_map(|(own, it)| routines::renaming(own, it)));
        let reason = match &mut attempt.end {
            End::Failed(fault) => Some(&mut fault.reason),
            _ => attempt.failure.as_mut(),
        };
        let difference = pairs.iter().find_map(|(own, wanted)| routines::difference(own, wanted));
        if let Some((reason, difference)) = reason.zip(difference) {
            *reason = format!("{difference} ; {reason}");
        }
        attempt
    }

    fn lacking(&self, wanted: &Signature, mut reason: String) -> Attempt {
        let name = fold(&wanted.name);
        // A mistake may be what hides it.
        if let Some(error) = self.figure.first_error()
            && self.library().is_some_and(|library| library.routine(&name).is_none())
            && fold(self.figure.text()).contains(&name)
        {
            reason += &format!(" ({})", self.placed(error));
        }
        Attempt::ended(End::Failed(Fault { cause: format!("l'absence de {wanted}"), reason }))
    }
}
