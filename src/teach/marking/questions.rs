//! Gathers the doubts of a class into a few questions, each a short list of points.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Mark;
use crate::base::french::{count, list};
use crate::teach::doubt::{Doubt, Topic};

/// The subjects of one question, so that it fits a screen.
const SUBJECTS: usize = 12;

/// A doubt, wherever it is raised.
pub struct Point {
    pub doubt: Doubt,
    /// Whether a yes to its question makes it wrong, as its words then mean something else.
    pub is_contrary: bool,
    /// The first case that raises it.
    case: String,
    /// The ranks of the marks that do.
    pub submissions: BTreeSet<usize>,
    cases: usize,
}

pub struct Question {
    pub points: Vec<Point>,
}

/// The questions that are left, less the doubts that `is_passed` says to skip.
pub fn gather(marks: &[Mark], is_passed: impl Fn(&Doubt) -> bool) -> Vec<Question> {
    let mut subjects: BTreeMap<(Topic, &str), Vec<Point>> = BTreeMap::new();
    for (rank, mark) in marks.iter().enumerate() {
        for verdict in &mark.verdicts {
            for doubt in verdict.doubts.iter().filter(|doubt| !is_passed(doubt)) {
                let points = subjects.entry((doubt.topic, &doubt.subject)).or_default();
                let at = points.iter().position(|it| it.doubt.meaning == doubt.meaning);
                let at = at.unwrap_or(points.len());
                points.extend((at == points.len()).then(|| Point::new(doubt, &verdict.case)));
                points[at].submissions.insert(rank);
                points[at].cases += 1;
            }
        }
    }
    let mut subjects = Vec::from_iter(subjects.into_values());
    for points in &mut subjects {
        // The likeliest meaning of some words is the one that most cases need.
        points.sort_by_key(|point| Reverse(point.cases));
        points[1..].iter_mut().for_each(|it| it.is_contrary = it.doubt.topic == Topic::Words);
    }
    subjects.sort_by_key(|it| (it[0].doubt.topic, it[0].doubt.meaning.clone()));
    let topics = subjects.chunk_by_mut(|a, b| a[0].doubt.topic == b[0].doubt.topic);
    let question = |subjects: &mut [Vec<Point>]| Question {
        points: subjects.iter_mut().flat_map(std::mem::take).collect(),
    };
    Vec::from_iter(topics)
        .into_iter()
        .flat_map(|topic| topic.chunks_mut(SUBJECTS))
        .map(question)
        .collect()
}

impl Point {
    fn new(doubt: &Doubt, case: &str) -> Self {
        let (doubt, case, submissions) = (doubt.clone(), case.into(), BTreeSet::new());
        Self { doubt, is_contrary: false, case, submissions, cases: 0 }
    }

    /// `names` has one for each mark.
    pub fn line(&self, names: &[String]) -> String {
        let Doubt { topic, question, reason, .. } = &self.doubt;
        let whom = match self.submissions.len() {
            ..=3 => list(self.submissions.iter().map(|&rank| &names[rank])),
            many => count(many, "copie"),
        };
        match topic {
            Topic::Conduct => {
                let reason = reason.trim_start_matches("le résultat est juste, mais ");
                format!("{question} ({whom}). Exemple, {} : {reason}", self.case)
            }
            _ if self.is_contrary => format!("donc faux : {question} ({whom})"),
            _ => format!("{question} ({whom})"),
        }
    }
}

impl Question {
    pub fn heading(&self) -> &'static str {
        match self.points[0].doubt.topic {
            Topic::Words => "Ces mots disent-ils la réponse attendue ?",
            Topic::Numbers => "Ces affichages donnent-ils la réponse attendue ?",
            Topic::Conduct => "Acceptez-vous ceci ?",
        }
    }

    /// Its points, numbered from 1. `names` has one for each mark.
    pub fn lines(&self, names: &[String]) -> Vec<String> {
        (1..)
            .zip(&self.points)
            .map(|(number, it)| format!("{number}. {}", it.line(names)))
            .collect()
    }

    /// What a yes decides, but for the points that have these numbers.
    pub fn accepted(&self, exceptions: &[usize]) -> Vec<(&Doubt, bool)> {
        let mut holds = true;
        let decisions = (1..).zip(&self.points).filter_map(|(number, point)| {
            let is_exception = exceptions.contains(&number);
            holds = if point.is_contrary { holds } else { !is_exception };
            // Words that do not mean one thing may still mean the other, which is asked again.
            (!point.is_contrary || holds || is_exception)
                .then_some((&point.doubt, point.is_contrary == is_exception))
        });
        decisions.collect()
    }

    /// What a yes or a no to one point decides. It is empty if no point has that key.
    pub fn on_one(&self, key: &str, is_right: bool) -> Vec<(&Doubt, bool)> {
        let Some(point) = self.points.iter().find(|it| it.doubt.key() == key) else {
            return Vec::new();
        };
        let contraries = (self.points.iter())
            .filter(|it| is_right && it.is_contrary && it.doubt.subject == point.doubt.subject);
        [(&point.doubt, is_right)]
            .into_iter()
            .chain(contraries.map(|it| (&it.doubt, false)))
            .collect()
    }

    /// What a no decides.
    pub fn refused(&self) -> Vec<(&Doubt, bool)> {
        self.points.iter().filter(|it| !it.is_contrary).map(|it| (&it.doubt, false)).collect()
    }
}
