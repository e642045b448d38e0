//! The pictures of a run at one of its steps.

use super::options::natural;
use crate::base::french::{fold, printable, quote};
use crate::base::source::Span;
use crate::run::replay::Move;
use crate::run::{Conclusion, Input, Runnable};
use crate::syntax::directives::View;
use crate::view::drawing::Drawing;
use crate::view::picture::Pictures;

#[derive(clap::Args)]
pub struct Request {
    /// Le pas à montrer ; sinon, la fin
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = natural)]
    step: Option<u64>,
    /// Une vue à la place de celles du fichier, comme « t = barres »
    #[arg(long, value_name = "VUE", value_parser = parse)]
    view: Vec<Views>,
}

#[derive(Clone)]
struct Views(Vec<View>);

fn parse(text: &str) -> Result<Views, &'static str> {
    View::parse(text, Span::default()).map(|(views, _)| Views(views))
}

impl Request {
    pub fn is_at_the_end(&self) -> bool {
        self.step.is_none()
    }

    /// `input` and `conclusion` are those of the whole run. The error is in French.
    pub fn draw(
        &self,
        runnable: Runnable,
        input: &Input,
        conclusion: &Conclusion,
    ) -> Result<Drawing, String> {
        let asked = Vec::from_iter(self.view.iter().flat_map(|views| views.0.clone()));
        let views = if asked.is_empty() { &runnable.figure.directives.views } else { &asked };
        let locate = |step| {
            let run = runnable.run().keeping_output(false);
            let landing = Move::Step(step).locate(0, run, &mut input.clone()).ok();
            landing.filter(|_| step <= conclusion.steps).map(|it| it.position).ok_or_else(|| {
                format!(
                    "Il n'y a pas de pas {step} : cette exécution en fait {}.",
                    conclusion.steps
                )
            })
        };
        let position = self.step.map(locate).transpose()?;
        let pictures = Pictures::at(runnable, input, position, views, &conclusion.canvas);
        if let Some(misfit) = pictures.misfits.first() {
            return Err(printable(misfit));
        }
        let is_missing =
            |view: &&View| pictures.shown.iter().all(|name| fold(name) != fold(&view.name));
        let missing =
            asked.iter().find(is_missing).or(views.first().filter(|_| pictures.drawn.is_empty()));
        if let Some(View { name, .. }) = missing {
            return Err(format!(
                "Aucune variable {} n'a de valeur à ce moment : choisissez un pas avec « --step ».",
                quote(name)
            ));
        }
        pictures.sheet().ok_or_else(|| {
            "Ce programme ne dessine rien, et n'a pas de vue : donnez-en une, comme « --view \
             \"t = barres\" »."
                .into()
        })
    }
}
