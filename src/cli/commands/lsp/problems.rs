//! Errors and warnings, and their fixes.

use gen_lsp_types::{self as lsp, CodeActionKind, Range, TextEdit, Uri};

use super::places::locations;
use super::workspace::{View, Workspace};
use crate::base::diagnostic::Diagnostic;
use crate::base::french::{printable, quote};
use crate::ide::{self, Change};

pub fn publish(workspace: &Workspace, uri: Uri) {
    let view = workspace.view(&uri);
    let problems = view.iter().flat_map(|&view| {
        let found = &view.analysis.figure.diagnostics;
        found.iter().map(move |problem| diagnostic(workspace, view, problem))
    });
    let takes_version =
        workspace.client.supports("/textDocument/publishDiagnostics/versionSupport");
    let version = if takes_version { view.and_then(|view| view.file.version) } else { None };
    let params = lsp::PublishDiagnosticsParams { diagnostics: problems.collect(), uri, version };
    workspace.notify::<lsp::PublishDiagnosticsNotification>(params);
}

pub fn fixes(
    workspace: &Workspace,
    params: lsp::CodeActionParams,
) -> Result<Option<Vec<lsp::CodeActionResponse>>, String> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let is_a_fix = |kind: &_| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
    let is_wanted = params.context.only.is_none_or(|kinds| kinds.iter().any(is_a_fix));
    if !is_wanted || !workspace.client.takes_fixes() {
        return Ok(None);
    }
    let takes_preference = workspace.client.supports("/textDocument/codeAction/isPreferredSupport");
    let (text, analysis, asked) = (&view.file.text, view.analysis, params.range);
    let action = |problem: &Diagnostic| {
        let Range { start, end } = place(view, problem);
        let edit = |Change { from, to, insert }| {
            TextEdit::new(Range::new(text.position(from), text.position(to)), text.adapt(&insert))
        };
        let (document, sources) = (&analysis.document, &analysis.figure.sources);
        let mut changes = ide::fix(document, sources, problem);
        let is_certain = !changes.is_empty();
        if !is_certain {
            changes.extend(ide::guess(document, sources, problem));
        }
        let title = match &problem.guess {
            Some(word) => format!("Remplacer par {}", quote(word)),
            None => problem.help.clone().unwrap_or(problem.message.clone()),
        };
        // A beginner asks from anywhere on the line.
        let is_near = start.line <= asked.end.line && asked.start.line <= end.line;
        let edits = Vec::from_iter(changes.into_iter().map(edit));
        (is_near && !edits.is_empty()).then(|| lsp::CodeAction {
            title: printable(&title),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(workspace, view, problem)]),
            is_preferred: takes_preference.then_some(is_certain),
            edit: Some(workspace.edit([(view.file.uri.clone(), edits)].into())),
            ..Default::default()
        })
    };
    Ok(Some(analysis.figure.diagnostics.iter().filter_map(action).map(Into::into).collect()))
}

fn place(View { file, analysis }: View, problem: &Diagnostic) -> Range {
    let range = ide::range(&analysis.document, &analysis.figure.sources, problem.span);
    Range::new(file.text.position(range[0]), file.text.position(range[1]))
}

fn diagnostic(workspace: &Workspace, view: View, problem: &Diagnostic) -> lsp::Diagnostic {
    let line = problem.span.map(|span| view.analysis.figure.sources.line(span));
    let included = line.filter(|line| line.file.is_some()).map(|line| format!("Ligne {line} :"));
    let sentences = included.iter().chain([&problem.message]).chain(&problem.notes);
    let sentences = Vec::from_iter(sentences.chain(&problem.help).map(|it| printable(it)));
    let takes_related =
        workspace.client.supports("/textDocument/publishDiagnostics/relatedInformation");
    let related_information = (takes_related && included.is_some()).then(|| {
        let places = locations(workspace, view, problem.span.as_slice()).into_iter();
        let message = printable(&problem.message);
        places.map(|place| lsp::DiagnosticRelatedInformation::new(place, message.clone())).collect()
    });
    lsp::Diagnostic {
        range: place(view, problem),
        severity: Some(match problem.is_error() {
            true => lsp::DiagnosticSeverity::Error,
            false => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(problem.code.name().to_owned().into()),
        source: Some("algo".into()),
        message: sentences.join("\n").into(),
        related_information,
        ..Default::default()
    }
}
