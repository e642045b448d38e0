//! The texts that the editor has open, which stand in for their files on the disk.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types::{
    self as lsp, Position, Range, TextDocumentContentChangeEvent as Change, TextEdit, Uri,
};
use serde_json::{Value as Json, json};

use super::client::Client;
use super::text::Text;
use super::uri;
use crate::base::diagnostic::DataError;
use crate::base::files::{Conf, Files, NoFiles};
use crate::base::limits;
use crate::base::source::{Decoded, Span};
use crate::cli::disk::{self, Folder};
use crate::ide::Analysis;
use crate::teach::handle::FileHandle;

pub struct Workspace {
    pub client: Client,
    /// The folders that the editor has opened, links resolved, each with the editor's URI for it.
    roots: Vec<(PathBuf, String)>,
    open: HashMap<Uri, Rc<File>>,
    /// The files whose problems are to be told again.
    pub stale: Vec<Uri>,
    /// What is to be sent without being asked for.
    pub messages: RefCell<Vec<Json>>,
}

pub struct File {
    pub uri: Uri,
    /// The path with links resolved; `None` if the text is saved nowhere.
    pub path: Option<PathBuf>,
    pub text: Text,
    pub version: Option<i32>,
    analysis: OnceCell<Analysis>,
}

/// A file, analysed.
#[derive(Clone, Copy)]
pub struct View<'w> {
    pub file: &'w File,
    pub analysis: &'w Analysis,
}

impl File {
    fn new(uri: Uri, text: Text, version: Option<i32>) -> Rc<Self> {
        let path = uri::path(&uri.0).map(|path| path.canonicalize().unwrap_or(path));
        Rc::new(Self { uri, path, text, version, analysis: OnceCell::new() })
    }

    /// The file that this one's program means by `name`.
    pub fn locate(&self, name: &str) -> Option<PathBuf> {
        self.folder()?.locate(name).ok()
    }

    fn folder(&self) -> Option<Rc<Folder>> {
        uri::path(&self.uri.0).map(|path| Folder::of(&path))
    }
}

impl View<'_> {
    pub fn offset(self, position: Position) -> usize {
        self.file.text.offset(&self.analysis.document, position)
    }

    /// The range of a span of the file itself.
    pub fn range(self, span: Span) -> Range {
        self.file.text.range(&self.analysis.document, span.start as usize..span.end as usize)
    }
}

impl Workspace {
    /// `params` are those of `initialize`.
    pub fn new(params: &Json) -> Self {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
        let root = |uri: &str| Some((uri::path(uri)?.canonicalize().ok()?, uri.into()));
        let roots = uris.filter_map(Json::as_str).filter_map(root).collect();
        let (open, stale, messages) = Default::default();
        Self { client: Client(params["capabilities"].clone()), roots, open, stale, messages }
    }

    pub fn open(&mut self, item: lsp::TextDocumentItem) {
        self.set(item.uri, Text::new(item.text), item.version);
    }

    pub fn change(&mut self, changed: lsp::DidChangeTextDocumentParams) {
        let uri = changed.text_document.text_document_identifier.uri;
        let Some(file) = self.open.get(&uri) else { return };
        let mut text = file.text.clone();
        for change in changed.content_changes {
            match change {
                Change::TextDocumentContentChangePartial(part) => {
                    text.replace(part.range, &part.text)
                }
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    text = Text::new(whole.text)
                }
            }
        }
        self.set(uri, text, changed.text_document.version);
    }

    pub fn close(&mut self, uri: Uri) {
        self.open.remove(&uri);
        self.stale.push(uri);
        self.read_again(may_include);
    }

    fn set(&mut self, uri: Uri, text: Text, version: i32) {
        self.open.insert(uri.clone(), File::new(uri.clone(), text, Some(version)));
        self.read_again(|file| file.uri != uri && may_include(file));
        self.stale.insert(0, uri);
    }

    /// Forgets what is known of some files, as what they depend on has changed.
    pub fn read_again(&mut self, is_affected: impl Fn(&File) -> bool) {
        for file in self.open.values_mut().filter(|file| is_affected(file)) {
            *file = File::new(file.uri.clone(), file.text.clone(), file.version);
            self.stale.push(file.uri.clone());
        }
    }

    pub fn send(&self, message: Json) {
        self.messages.borrow_mut().push(message);
    }

    pub fn notify<N: lsp::Notification>(&self, params: N::Params) {
        self.send(json!({ "method": N::METHOD.as_str(), "params": params }));
    }

    /// Edits name the version that they are for, if the editor can check it.
    pub fn edit(&self, changes: HashMap<Uri, Vec<TextEdit>>) -> lsp::WorkspaceEdit {
        if !self.client.supports("/workspace/workspaceEdit/documentChanges") {
            return lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() };
        }
        let versioned = |(uri, edits): (Uri, Vec<TextEdit>)| {
            let text_document = lsp::OptionalVersionedTextDocumentIdentifier {
                version: self.open.get(&uri).and_then(|file| file.version),
                text_document_identifier: lsp::TextDocumentIdentifier::new(uri),
            };
            let edits = edits.into_iter().map(Into::into).collect();
            lsp::TextDocumentEdit { text_document, edits }.into()
        };
        let document_changes = Some(changes.into_iter().map(versioned).collect());
        lsp::WorkspaceEdit { document_changes, ..Default::default() }
    }

    /// Refuses a closed file whose encoding is guessed: the editor could misread it, then save it.
    pub fn require_editable(&self, uri: &Uri) -> Result<(), String> {
        let Some(path) = uri::path(&uri.0) else { return Ok(()) };
        let is_certain = |bytes: Vec<u8>| Decoded::new(&bytes).is_certain();
        if self.open.contains_key(uri)
            || disk::read_up_to(&path, limits::SOURCE_BYTES).is_ok_and(is_certain)
        {
            return Ok(());
        }
        let name = disk::shown(&path);
        Err(format!("« {name} » n'est pas en UTF-8 : ouvrez-le d'abord, et vérifiez ses accents."))
    }

    /// `None` unless the file is open.
    pub fn view(&self, uri: &Uri) -> Option<View<'_>> {
        Some(self.analyse(self.open.get(uri)?))
    }

    pub fn analyse<'f>(&self, file: &'f File) -> View<'f> {
        let analysis = file.analysis.get_or_init(|| {
            let others = self.open.values();
            let texts = others.filter_map(|it| Some((it.path.clone()?, it.text.typed.clone())));
            let texts = if may_include(file) { texts.collect() } else { HashMap::new() };
            let files: Rc<dyn Files> = match file.folder() {
                Some(folder) => Rc::new(Overlay { folder, texts }),
                None => Rc::new(NoFiles),
            };
            Analysis::new(&file.text.typed, files)
        });
        View { file, analysis }
    }

    /// A file as the editor has it or, if it is not open, as the editor would read it.
    pub fn file(&self, path: &Path) -> Option<Rc<File>> {
        let open = self.open.values().find(|file| file.path.as_deref() == Some(path));
        open.cloned().or_else(|| {
            let bytes = disk::read_up_to(path, limits::SOURCE_BYTES).ok()?;
            let typed = Decoded::new(&bytes).text.into();
            Some(File::new(uri::of(path, &self.roots), Text::new(typed), None))
        })
    }

    /// The programs that could include a file: those beside it and, within the editor's folders,
    /// those above it.
    pub fn neighbours(&self, path: &Path) -> Vec<Rc<File>> {
        let is_ours = |folder: &&Path| self.roots.iter().any(|root| folder.starts_with(&root.0));
        let folders = path.parent().into_iter().chain(path.ancestors().skip(2).take_while(is_ours));
        let entries = folders.flat_map(|folder| folder.to_owned().entries().unwrap_or_default());
        let saved = entries.filter(|path| path.is_file() && path.holds_code());
        let saved = saved.filter_map(|path| self.file(&path.canonicalize().ok()?));
        let mut files = Vec::from_iter(saved.chain(self.open.values().cloned()));
        files.sort_by(|first, second| first.uri.0.cmp(&second.uri.0));
        files.dedup_by(|first, second| first.uri == second.uri);
        files.retain(|file| file.path.as_deref() == Some(path) || may_include(file));
        files
    }
}

/// Whether a file may include another. It errs towards yes.
fn may_include(file: &File) -> bool {
    let mut directives = file.text.typed.split("//@").skip(1);
    directives
        .any(|rest| rest.trim_start().get(..4).is_some_and(|it| it.eq_ignore_ascii_case("incl")))
}

struct Overlay {
    folder: Rc<Folder>,
    texts: HashMap<PathBuf, String>,
}

impl Files for Overlay {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        match self.texts.get(&self.folder.locate(name)?) {
            Some(text) => Ok(text.clone().into()),
            None => self.folder.read(name),
        }
    }

    fn conf(&self) -> Option<Conf> {
        self.folder.conf()
    }
}
