//! Marks the work of a chapter. Each question and each exercise is worth one point.

use super::exercise::Exercise;
use super::handed::Handed;
use super::work::{self, Reply, Work};
use crate::base::french::{printable, quote, shorten};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::teach::course::Course;
use crate::teach::doubt::Doubt;
use crate::teach::handle::FileHandle;
use crate::teach::handout::locate;
use crate::teach::marking::{CaseMark, Fault, Mark};
use crate::teach::page::{Offer, Role, label};
use crate::teach::quiz::{Correctness, Quiz};

/// The easiest first, so that of two equal marks the harder level's counts.
const LEVELS: [(&str, &str); 3] =
    [("order", "Ordonner"), ("gaps", "Compléter"), ("write", "Écrire")];

pub struct Chapter<F> {
    tasks: Vec<Task<F>>,
    file: F,
    title: String,
}

struct Task<F> {
    /// `Question 2`, as the page has it.
    name: String,
    subject: String,
    kind: Kind<F>,
}

enum Kind<F> {
    Question(Question<F>),
    Exercise(Exercise<F>),
}

/// Plain data, which can go to another thread.
struct Question<F> {
    quiz: Quiz,
    file: F,
    text: String,
    settings: Settings,
    inputs: Vec<Vec<String>>,
}

impl<F: FileHandle> Chapter<F> {
    /// The error and the remarks are in French.
    pub fn read(file: &F, settings: Settings, remarks: &mut Vec<String>) -> Result<Self, String> {
        let course = Course::of_chapter(file.clone(), file.name(), file.clone())?;
        let (chapters, errors) = Course { settings, ..course }.draft();
        if chapters.lacks_a_block {
            return Err(errors.join("\n"));
        }
        let (mut tasks, mut questions) = (Vec::new(), 0);
        let is_task = |(role, _): &(Role, _)| !matches!(role, Role::Figure { .. });
        for (role, offer) in chapters.blocks.into_iter().filter(is_task) {
            let own = offer.as_ref().map(|it| locate(file, &it.figure.name)).transpose()?;
            let own = own.unwrap_or_else(|| file.clone());
            let settings = offer.as_ref().and_then(|it| it.chapter_settings).unwrap_or(settings);
            let (name, subject, kind) = match role {
                Role::Figure { .. } => continue,
                Role::Question { subject, quiz, .. } => {
                    let of_offer = |it: Offer| (it.figure.text().into(), it.inputs);
                    let (text, inputs) = offer.map_or((String::new(), vec![Vec::new()]), of_offer);
                    questions += 1;
                    let question = Question { quiz, file: own, text, settings, inputs };
                    (format!("Question {questions}"), subject, Kind::Question(question))
                }
                Role::Exercise { subject, .. } => {
                    let exercise = Exercise::read(&own, settings, remarks)?;
                    let name = format!("Exercice {}", tasks.len() - questions + 1);
                    (name, subject, Kind::Exercise(exercise))
                }
            };
            tasks.push(Task { name, subject, kind });
        }
        if tasks.is_empty() {
            return Err(format!("« {} » n'a ni question ni exercice à corriger.", file.shown()));
        }
        Ok(Self { tasks, file: file.clone(), title: chapters.title })
    }

    pub fn cases(&self) -> Vec<String> {
        self.tasks.iter().flat_map(Task::cases).collect()
    }

    /// The chapter and the programs of its tasks, links resolved.
    pub fn files(&self) -> Vec<F> {
        let of_task = |task: &Task<F>| match &task.kind {
            Kind::Question(question) => Vec::from_iter(question.file.resolved()),
            Kind::Exercise(exercise) => exercise.files().collect(),
        };
        self.tasks.iter().flat_map(of_task).chain(self.file.resolved()).collect()
    }

    /// Reads a work, whose exercises may since have been edited or renamed. The error is in French.
    pub fn work(&self, file: &Handed<F>) -> Result<Work, String> {
        let mut work = Work::read(file)?;
        let mut answered = Vec::from_iter(work.tasks.iter().map(|own| own.subject.clone()));
        for own in work.tasks.iter_mut().filter(|it| work.title == self.title && !self.has(it)) {
            let sharing = |half: usize| {
                let of = |subject: &str| subject.split('.').nth(half).map(String::from);
                self.tasks
                    .iter()
                    .filter(|it| !answered.contains(&it.subject))
                    .find(|it| of(&own.subject).is_some() && of(&it.subject) == of(&own.subject))
            };
            if let Some(task) = sharing(1).or_else(|| sharing(0)) {
                own.subject.clone_from(&task.subject);
                answered.push(task.subject.clone());
            }
        }
        if !work.tasks.iter().any(|own| self.has(own)) {
            let title = quote(&shorten(&printable(&work.title), 80));
            return Err(format!("c'est le travail d'un autre chapitre, {title}"));
        }
        Ok(work)
    }

    fn has(&self, own: &work::Task) -> bool {
        self.tasks.iter().any(|task| task.subject == own.subject)
    }

    pub fn mark(&self, file: &Handed<F>, work: &Work) -> Mark {
        let mut notes = Vec::new();
        let verdicts = self.tasks.iter().flat_map(|task| task.mark(file, work, &mut notes));
        let mut mark = Mark::new(file.shown(), verdicts.collect(), None);
        let is_outdated = work.tasks.iter().any(|own| !self.has(own));
        notes.extend(is_outdated.then(|| "sa page est une autre version du chapitre".into()));
        mark.notes = notes;
        mark
    }

    /// The name of each exercise that a work answers, with the program that counts.
    pub fn programs(&self, file: &Handed<F>, work: &Work) -> Vec<(String, Figure)> {
        let program = |task: &Task<F>| Some((task.name.clone(), task.best(file, work)?.0));
        self.tasks.iter().filter_map(program).collect()
    }

    /// The exercise that has the case of this rank, its own rank there, and the work's program.
    pub fn case(
        &self,
        rank: usize,
        file: &Handed<F>,
        work: &Work,
    ) -> Option<(&Exercise<F>, usize, Figure)> {
        let ranks = |task| (0..Task::cases(task).len()).map(move |own| (task, own));
        let (task, own) = self.tasks.iter().flat_map(ranks).nth(rank)?;
        let Kind::Exercise(exercise) = &task.kind else { return None };
        Some((exercise, own, task.best(file, work)?.0))
    }
}

impl<F: FileHandle> Task<F> {
    fn cases(&self) -> Vec<String> {
        match &self.kind {
            Kind::Question(_) => vec![self.name.clone()],
            Kind::Exercise(it) => {
                it.model.cases().map(|it| format!("{}, {it}", self.name)).collect()
            }
        }
    }

    fn given<'w>(&self, work: &'w Work) -> Option<&'w work::Task> {
        work.tasks.iter().find(|own| own.subject == self.subject)
    }

    /// The best of an exercise's programs, with its mark and the name of its level.
    fn best(&self, file: &Handed<F>, work: &Work) -> Option<(Figure, Mark, &'static str)> {
        let (Kind::Exercise(exercise), given) = (&self.kind, self.given(work)?) else {
            return None;
        };
        let tries = LEVELS.iter().filter_map(|(level, name)| {
            let figure = exercise.load_text(file, given.programs.get(*level)?);
            let mark = exercise.model.mark(&figure);
            mark.is_given().then_some((figure, mark, *name))
        });
        tries.max_by_key(|(_, mark, _)| mark.merit())
    }

    fn mark(&self, file: &Handed<F>, work: &Work, notes: &mut Vec<String>) -> Vec<CaseMark> {
        let (name, cases) = (&self.name, self.cases());
        if let Some((_, mark, level)) = self.best(file, work) {
            notes.extend((level != LEVELS[2].1).then(|| format!("{name} : au niveau « {level} »")));
            notes.extend(mark.notes.iter().map(|note| format!("{name} : {note}")));
            let all = mark.points(|_| true);
            // A feedback has one file's lines to show, and a work has several programs.
            let part = |(verdict, case): (CaseMark, String)| CaseMark {
                case,
                points: verdict.points / all,
                stop: None,
                cause: verdict.cause.as_ref().map(|cause| format!("{name}, {cause}")),
                ..verdict
            };
            return mark.verdicts.into_iter().zip(cases).map(part).collect();
        }
        let outcome = match (&self.kind, self.given(work)) {
            (Kind::Question(question), Some(given)) => question.judge(name, given.reply()),
            (_, Some(_)) => Err(unanswered(name)),
            (_, None) => {
                let what = format!(
                    "donner le point de « {name} », qui a changé depuis la page de l'élève"
                );
                let doubt = Doubt::about(&what, "sa réponse ne peut plus être corrigée".into());
                Ok(vec![Doubt { subject: format!("{what} ({})", self.subject), ..doubt }])
            }
        };
        let points = 1.0 / cases.len() as f64;
        cases
            .into_iter()
            .map(|it| CaseMark { points, ..CaseMark::of(it, outcome.clone()) })
            .collect()
    }
}

impl<F: FileHandle> Question<F> {
    fn judge(&self, name: &str, Reply { input, fields }: &Reply) -> Result<Vec<Doubt>, Fault> {
        let typed = Vec::from_iter(fields.iter().map(|it| it.trim()).filter(|it| !it.is_empty()));
        if typed.is_empty() {
            return Err(unanswered(name));
        }
        let typed = printable(&typed.join(" ; "));
        let shown = quote(&shorten(&typed, 80));
        let fault = |reason: &str| Fault::new(name, &format!("réponse {shown}. {reason}"));
        let input = self.inputs.iter().find(|lines| label(lines) == *input);
        let input = input.ok_or_else(|| fault("Son entrée n'est pas de celles de la question."))?;
        let figure =
            Figure::new("", self.text.as_bytes(), self.file.files(), self.settings, Mode::File);
        let judgement = self.quiz.judge(figure, input, fields).map_err(|reason| fault(&reason))?;
        match judgement.correctness {
            Correctness::Right => Ok(Vec::new()),
            Correctness::Wrong => Err(fault(&judgement.message)),
            Correctness::Unfinished => {
                let what = format!("{shown}, une réponse inachevée ou mal écrite à « {name} »");
                let key = [&*self.text, &label(input), &typed].join("\n");
                Ok(vec![Doubt::about_code(&key, &what, fault(&judgement.message).reason)])
            }
        }
    }
}

fn unanswered(name: &str) -> Fault {
    Fault::new(&format!("{name}, sans réponse"), "sans réponse")
}
