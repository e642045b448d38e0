//! Errors and warnings, and their fixes.

use gen_lsp_types::{self as lsp, CodeActionKind, Range, TextEdit, Uri};

use super::places::locations;
use super::workspace::{View, Workspace};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::french::printable;
use crate::ide::{self, Analysis, Change, Offer};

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
    let (only, asked) = (params.context.only, params.range);
    let asks_for =
        |kind| only.iter().flatten().any(|it| [&kind, &CodeActionKind::Empty].contains(&it));
    let wants_fixes = only.is_none() || asks_for(CodeActionKind::QuickFix);
    let is_on_save = asks_for(CodeActionKind::SourceFixAll) || asks_for(CodeActionKind::Source);
    if !workspace.client.takes_fixes() {
        return Ok(None);
    }
    let takes_preference = workspace.client.supports("/textDocument/codeAction/isPreferredSupport");
    let (text, Analysis { document, figure, .. }) = (&view.file.text, view.analysis);
    let action = |kind, Offer { title, is_sure, changes }| {
        let edit = |Change { from, to, insert }| {
            TextEdit::new(Range::new(text.position(from), text.position(to)), text.adapt(&insert))
        };
        let edits = changes.into_iter().map(edit).collect();
        lsp::CodeAction {
            title,
            kind: Some(kind),
            is_preferred: takes_preference.then_some(is_sure),
            edit: Some(workspace.edit([(view.file.uri.clone(), edits)].into())),
            ..Default::default()
        }
    };
    let (mut actions, mut has_sure) = (Vec::new(), false);
    for problem in figure.diagnostics.iter().filter(|_| wants_fixes) {
        let Range { start, end } = place(view, problem);
        // A beginner asks from anywhere on the line.
        if start.line <= asked.end.line && asked.start.line <= end.line {
            for offer in ide::offers(document, &figure.sources, problem) {
                has_sure |= offer.is_sure && problem.is_error();
                let diagnostics = Some(vec![diagnostic(workspace, view, problem)]);
                actions.push(lsp::CodeAction {
                    diagnostics,
                    ..action(CodeActionKind::QuickFix, offer)
                });
            }
        }
    }
    // Beside a lone error's own mend, it would only be a second way to do the same.
    let has_several = figure.diagnostics.iter().filter(|it| it.is_error()).count() > 1;
    if let Some(offer) =
        (is_on_save || (has_sure && has_several)).then(|| view.analysis.mended()).flatten()
    {
        let kind = if is_on_save { CodeActionKind::SourceFixAll } else { CodeActionKind::QuickFix };
        actions.push(action(kind, offer));
    }
    Ok(Some(actions.into_iter().map(Into::into).collect()))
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
        severity: Some(match problem.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            Severity::Note => lsp::DiagnosticSeverity::Information,
        }),
        code: Some(problem.code.name().to_owned().into()),
        source: Some("algo".into()),
        message: sentences.join("\n").into(),
        related_information,
        ..Default::default()
    }
}
