//! What runs leave for the next ones: copies of the files that they wrote, in a folder apart.
//!
//! A ledger there tells a copy that is as a run left it, and so may be replaced, from a file that a
//! person has made or changed. The terminal and the page carry out the same [`Saving`].

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::diagnostic::DataError;
use super::files::{Files, is_writable_name, joined};
use super::french::{printable, quote};
use super::source;

/// It lies beside the program.
pub const FOLDER: &str = "algo-fichiers";
/// No program can write under a name that starts with a point.
const LEDGER: &str = ".registre";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Ledger {
    format: u32,
    /// By the name that programs use.
    files: BTreeMap<String, Copy>,
}

#[derive(Serialize, Deserialize)]
struct Copy {
    /// Its name in the folder.
    name: String,
    digest: String,
    /// That of the file beside the program which it stands for, if there was one.
    original: Option<String>,
}

/// What to write, and then to tell the user.
#[derive(Default)]
pub struct Saving<'t> {
    /// Each text with its path from the program's folder, in the order in which to write them.
    pub files: Vec<(String, Cow<'t, str>)>,
    pub remarks: Vec<String>,
}

/// The copy that a run reads for `name`, unless a person has changed the original.
pub fn read_copy(files: &dyn Files, name: &str) -> Option<Result<Vec<u8>, DataError>> {
    let name = Some(joined("", name)).filter(|name| is_writable_name(name))?;
    let (copy, original) = match Ledger::read(files).and_then(|mut it| it.files.remove(&name)) {
        Some(copy) => (in_folder(&copy.name), copy.original),
        None => (in_folder(&name), None),
    };
    let bytes =
        Some(files.read(&copy)).filter(|it| !it.as_ref().is_err_and(|it| it.is_absence()))?;
    (digest_of(files, &name) == original).then_some(bytes)
}

impl<'t> Saving<'t> {
    /// `written` are the names and the texts of a run's files. The error is in French.
    pub fn plan(files: &dyn Files, written: &[(&str, &'t str)]) -> Result<Self, String> {
        let mut saving = Self::default();
        if written.is_empty() {
            return Ok(saving);
        }
        let mut ledger = Ledger::read(files).ok_or_else(|| {
            format!(
                "Les fichiers écrits ne sont pas enregistrés : {} est abîmé, ou vient d'une \
                 version plus récente d'algo. Supprimez-le, puis relancez le programme.",
                quote(&in_folder(LEDGER))
            )
        })?;
        for &(name, text) in written {
            let earlier = ledger.files.remove(name);
            let original = digest_of(files, name);
            // Once the original has changed, the run has not read the copy, which may hold more.
            let is_untouched = |it: &Copy| {
                it.original == original
                    && digest_of(files, &in_folder(&it.name)).as_ref() == Some(&it.digest)
            };
            let own = earlier.filter(|it| is_writable_name(&it.name) && is_untouched(it));
            let own = own.map_or_else(|| ledger.free_name(files, name), |it| it.name);
            let path = in_folder(&own);
            let [name_shown, path_shown] = [name, &path].map(|it| quote(&printable(it)));
            saving.remarks.push(match original {
                None => format!("Fichier enregistré : {path_shown}."),
                Some(_) => format!(
                    "Fichier enregistré : {path_shown}. Votre {name_shown} reste tel quel ; tant \
                     que vous ne le modifiez pas, c'est cette copie qui est lue."
                ),
            });
            saving.files.push((path, text.into()));
            ledger.files.insert(name.into(), Copy { name: own, digest: digest(text), original });
        }
        // It goes last: if it is left behind, the new copies only pass for a person's.
        let ledger = serde_json::to_string_pretty(&ledger).expect("its keys are texts");
        saving.files.push((in_folder(LEDGER), (ledger + "\n").into()));
        Ok(saving)
    }
}

impl Ledger {
    fn read(files: &dyn Files) -> Option<Self> {
        match files.read(&in_folder(LEDGER)) {
            Err(_) => Some(Self { format: FORMAT, files: BTreeMap::new() }),
            Ok(bytes) => serde_json::from_str(&source::decode(&bytes).ok()?).ok(),
        }
        .filter(|ledger| ledger.format == FORMAT)
    }

    /// The first of `a.txt`, `a 2.txt`… that nothing has. Some disks ignore the case of a name.
    fn free_name(&self, files: &dyn Files, wanted: &str) -> String {
        let point = wanted.rfind('.').filter(|&point| !wanted[point..].contains('/'));
        let (stem, extension) = wanted.split_at(point.unwrap_or(wanted.len()));
        let is_free = |name: &String| {
            !self.files.values().any(|it| it.name.to_lowercase() == name.to_lowercase())
                && digest_of(files, &in_folder(name)).is_none()
        };
        // A folder in which nothing can be read has no free name, and writing there will say why.
        let others = (2..1_000).map(|rank| format!("{stem} {rank}{extension}"));
        let mut names = std::iter::once(wanted.into()).chain(others);
        names.find(is_free).unwrap_or_else(|| format!("{stem} {}{extension}", digest(wanted)))
    }
}

fn in_folder(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

/// `None` if there is no such file. It is of the text, which outlives a change of line endings.
fn digest_of(files: &dyn Files, path: &str) -> Option<String> {
    match files.read(path) {
        Err(error) if error.is_absence() => None,
        bytes => {
            let text = bytes.ok().and_then(|bytes| source::decode(&bytes).ok());
            Some(text.map_or_else(String::new, |text| digest(&text)))
        }
    }
}

fn digest(text: &str) -> String {
    format!("{:016x}", xxh3_64(source::normalize(text).as_bytes()))
}
