//! Zip archives, read and written in memory. Nothing is extracted, so no name can lead anywhere.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use zip::ZipArchive;
use zip::read::ZipFile;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::base::french::{grouped, size};
use crate::base::limits;
use crate::base::source;

/// What is read of a file to tell whether it is text, which alone is kept whole.
const SAMPLE_BYTES: u64 = 4096;

const NO_ARCHIVE: &str = "n'est pas une archive ZIP lisible";

pub enum Entry {
    File(Vec<u8>),
    /// A folder, or an archive.
    Folder(BTreeMap<String, Arc<Entry>>),
    /// Why it cannot be read, in French, to follow its name.
    Refused(String),
}

/// What an archive may still hold.
#[derive(Clone, Copy)]
struct Room {
    bytes: usize,
    files: usize,
}

impl Room {
    fn exceeds(self, other: Self) -> bool {
        self.bytes > other.bytes || self.files > other.files
    }
}

pub fn is_named(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Reads a class's archive, and the archives in it.
pub fn open(bytes: &[u8]) -> Entry {
    let room = Room { bytes: limits::ARCHIVE_BYTES, files: limits::ARCHIVE_FILES };
    unpack(bytes, room, 0, &mut 0).map_or_else(Entry::Refused, |(entry, _)| entry)
}

/// Also returns the room that it takes. `inflated` counts what is dropped too, which takes time.
fn unpack(
    bytes: &[u8],
    room: Room,
    depth: usize,
    inflated: &mut u64,
) -> Result<(Entry, Room), String> {
    let too_large = || {
        format!(
            "dépasse {} ou {} fichiers, la limite d'une archive",
            size(room.bytes),
            grouped(room.files as u64)
        )
    };
    if bytes.len() > room.bytes {
        return Err(too_large());
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| NO_ARCHIVE)?;
    let (mut used, mut root) = (Room { bytes: 0, files: archive.len() }, BTreeMap::new());
    for index in 0..archive.len() {
        if used.exceeds(room) || *inflated > limits::INFLATED_BYTES {
            return Err(too_large());
        }
        let Ok(header) = archive.by_index_raw(index) else {
            return Err("est une archive abîmée".into());
        };
        let name = name_of(&header);
        let (is_folder, is_link) = (header.is_dir(), header.is_symlink());
        drop(header);
        let contents =
            archive.by_index(index).map_err(io::Error::from).and_then(|it| read(it, &name));
        *inflated += contents.as_ref().map_or(limits::SOURCE_BYTES, Vec::len) as u64;
        let entry = match contents {
            _ if is_folder => Entry::Folder(BTreeMap::new()),
            _ if is_link => Entry::Refused("n'est qu'un lien".into()),
            Err(_) => {
                Entry::Refused("est abîmé dans l'archive, ou protégé par un mot de passe".into())
            }
            Ok(_) if is_named(&name) && depth == limits::ARCHIVE_DEPTH => {
                Entry::Refused("est une archive dans trop d'autres".into())
            }
            Ok(inner) if is_named(&name) => {
                // One student's archive must not take the room of the class.
                let own =
                    Room { bytes: limits::INNER_ARCHIVE_BYTES, files: limits::INNER_ARCHIVE_FILES };
                let refused = |reason| (Entry::Refused(reason), Room { bytes: 0, files: 0 });
                let (entry, taken) =
                    unpack(&inner, own, depth + 1, inflated).unwrap_or_else(refused);
                used = Room { bytes: used.bytes + taken.bytes, files: used.files + taken.files };
                entry
            }
            Ok(bytes) => {
                used.bytes += bytes.len();
                Entry::File(bytes)
            }
        };
        insert(&mut root, &Vec::from_iter(parts(&name).take(limits::ARCHIVE_FOLDERS)), entry);
    }
    if used.exceeds(room) { Err(too_large()) } else { Ok((Entry::Folder(root), used)) }
}

/// One byte too many tells a file that is too large.
fn read(mut file: impl Read, name: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut bytes)?;
    let most = match is_named(name) {
        true => limits::INNER_ARCHIVE_BYTES,
        false if source::decode(&bytes).is_ok() => limits::SOURCE_BYTES,
        false => return Ok(bytes),
    };
    file.take((most + 1 - bytes.len()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A name that is taken gets a number before it, so that no file hides another.
fn insert(folder: &mut BTreeMap<String, Arc<Entry>>, names: &[&str], entry: Entry) {
    let Some((name, rest)) = names.split_first() else { return };
    let is_folder = !rest.is_empty() || matches!(&entry, Entry::Folder(inner) if inner.is_empty());
    let is_free = |name: &String| {
        folder.get(name).is_none_or(|taken| is_folder && matches!(**taken, Entry::Folder(_)))
    };
    let name = Some((*name).to_owned())
        .filter(is_free)
        .unwrap_or_else(|| format!("({}) {name}", folder.len()));
    if !is_folder {
        folder.insert(name, entry.into());
    } else if let Some(Entry::Folder(inner)) =
        Arc::get_mut(folder.entry(name).or_insert_with(|| Entry::Folder(BTreeMap::new()).into()))
    {
        insert(inner, rest, entry);
    }
}

/// Every file of an archive, whole, with its path. The error is in French, and follows its name.
pub fn extract(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, String> {
    const DAMAGED: &str = "est une archive abîmée, ou protégée par un mot de passe";
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| NO_ARCHIVE)?;
    let (mut files, mut room) = (Vec::new(), limits::COURSE_BYTES);
    for index in 0..archive.len() {
        let (file, mut bytes) = (archive.by_index(index).map_err(|_| DAMAGED)?, Vec::new());
        let (name, is_file) = (name_of(&file), file.is_file());
        file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|_| DAMAGED)?;
        room = (room.checked_sub(bytes.len()).filter(|_| index < limits::ARCHIVE_FILES))
            .ok_or("est une archive trop grande pour un cours")?;
        files.extend(is_file.then(|| (Vec::from_iter(parts(&name)).join("/"), bytes)));
    }
    Ok(files)
}

/// A Mac writes UTF-8 without saying so.
fn name_of<R: Read>(file: &ZipFile<R>) -> String {
    source::normalize(std::str::from_utf8(file.name_raw()).unwrap_or(file.name()))
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|name| !matches!(*name, "" | "." | ".."))
}

/// An archive of these files, whose bytes depend on nothing else. No two have the same name.
pub fn pack<'f>(files: impl IntoIterator<Item = (&'f str, &'f [u8])>) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let written = files.into_iter().try_for_each(|(name, bytes)| {
        writer.start_file(name, SimpleFileOptions::default())?;
        writer.write_all(bytes)
    });
    written.and_then(|()| Ok(writer.finish()?.into_inner())).expect("memory can be written")
}
