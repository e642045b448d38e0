//! When the budget stops a run, replays it unseen, further, to find out why.
//!
//! It claims only what it has seen or proved.

mod descent;
mod drift;
mod prover;
mod slice;

use self::descent::Descent;
use self::prover::LoopProver;
use super::eval::{self, Observer, Outcome, Reason, Script, State};
use super::world::{Input, World};
use crate::base::diagnostic::{Cause, Code};
use crate::base::limits;
use crate::value::builtins::{Chance, DataFiles};

/// Running out of calls or of room may be the mere effect of a run that has no end.
const EFFECTS: [Code; 3] = [Code::TooManyCalls, Code::ValueTooLarge, Code::NoRealResult];

/// All that decides a run.
pub struct Replay<'r> {
    pub script: Script<'r>,
    pub start: State,
    pub input: &'r Input,
    pub data: &'r DataFiles,
}

impl Replay<'_> {
    /// Runs twice: unwatched to see how far it gets, as a loop that looks stuck may still fail;
    /// then watched, up to there, to gather the evidence.
    /// The seed comes with the cause if `Hasard` was drawn.
    pub fn diagnose(self, budget: u64) -> (Cause, Option<u64>) {
        let horizon = budget.min(limits::REPLAY_BUDGET) + limits::REPLAY_FURTHER_STEPS;
        let (outcome, chance) = self.replay(horizon, None);
        let seed = (chance != self.start.chance).then_some(self.start.chance.0);
        (self.cause(budget, outcome), seed)
    }

    fn cause(&self, budget: u64, Outcome { steps, reason, .. }: Outcome) -> Cause {
        let error = match reason {
            Reason::Done => {
                let repeats = self.investigate(budget, steps).repeats();
                return Cause::Finishes { needs: steps, repeats };
            }
            Reason::Failed(error) => Some(error),
            _ => None,
        };
        let code = error.as_ref().map(|error| error.code);
        let error = error.filter(|error| {
            !matches!(error.code, Code::NoMoreInput | Code::TooLong | Code::Memory)
        });
        let fails = error.map(|error| {
            let line = self.script.sources.line(error.span.unwrap_or_default());
            let chain = (error.code == Code::TooManyCalls).then(|| self.descent(steps));
            Cause::Fails { step: steps, line, error, chain }
        });
        let fails = match fails {
            Some(fails) if !code.is_some_and(|code| EFFECTS.contains(&code)) => return fails,
            fails => fails,
        };
        let needs_input = code == Some(Code::NoMoreInput);
        let mut prover = self.investigate(budget, steps);
        let proof = match prover.proof.take() {
            Some(proof) => (!needs_input).then_some(proof),
            None => prover.moves_away(),
        };
        proof.or(fails).unwrap_or_else(|| Cause::Unknown {
            seen: steps,
            needs_input,
            busy: prover.busy(),
        })
    }

    fn descent(&self, steps: u64) -> Vec<String> {
        let mut descent = Descent::new(self.script.program);
        self.replay(steps, Some(&mut descent));
        descent.chain()
    }

    fn investigate(&self, budget: u64, steps: u64) -> LoopProver<'_> {
        let mut prover = LoopProver::new(self.script, budget, steps);
        self.replay(steps, Some(&mut prover));
        prover
    }

    /// Gives the outcome of a replay, and the generator as that leaves it.
    fn replay(&self, steps: u64, observer: Option<&mut dyn Observer>) -> (Outcome, Chance) {
        let (mut state, mut input) = (self.start.clone(), self.input.clone());
        let mut world = World::new(&mut input, self.data);
        world.most_work = Some(limits::REPLAY_WORK);
        let observer = observer.map(|observer| observer as _);
        let outcome = eval::execute(self.script, &mut state, steps, world, observer);
        (outcome, state.chance)
    }
}
