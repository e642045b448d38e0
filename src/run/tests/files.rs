//! A data file is read once, however often a program asks for it.

use std::cell::Cell;
use std::rc::Rc;

use crate::base::diagnostic::{DataError, Remedy};
use crate::base::files::Files;
use crate::base::limits;
use crate::compile::session::{Mode, Settings};
use crate::run::{Conclusion, Ending, Figure, Input};

struct Counted {
    text: String,
    reads: Cell<usize>,
}

impl Files for Counted {
    fn read(&self, _name: &str) -> Result<Vec<u8>, DataError> {
        self.reads.update(|reads| reads + 1);
        Ok(self.text.clone().into())
    }
}

fn run(program: &str, text: String) -> (Conclusion, usize) {
    let files = Rc::new(Counted { text, reads: Cell::new(0) });
    let figure =
        Figure::new("", program.as_bytes(), files.clone(), Settings::default(), Mode::File);
    let conclusion =
        figure.runnable().unwrap().run().diagnosed(Remedy::Option).play(&mut Input::default());
    (conclusion, files.reads.get())
}

#[test]
fn a_diagnosis_reads_nothing_again() {
    let (conclusion, reads) =
        run("i ← 1\nTantQue i ≤ Longueur(Lignes(\"f\"))\nFinTantQue", "a\nb".into());
    assert!(matches!(conclusion.ending, Ending::Budget { cause: "stuck-loop", .. }));
    assert_eq!(reads, 1);
}

#[test]
fn each_call_gives_its_own_copy_of_a_small_or_a_large_file() {
    for padding in [0, limits::DATA_KEPT_AS_ARRAYS] {
        let program = "t ← Lignes(\"f\")\nt[1] ← 0\nÉcrire t, Lignes(\"f\")";
        let (conclusion, reads) = run(program, format!("a\n{}", " ".repeat(padding)));
        assert_eq!((conclusion.output.as_str(), reads), ("[0] [\"a\"]\n", 1));
    }
}
