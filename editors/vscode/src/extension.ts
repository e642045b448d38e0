// Starts `algo lsp`, and runs the open program in a terminal. The answers are all the server's.
import { execFile } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const files = vscode.workspace.createFileSystemWatcher("**/{*.algo,algo.conf}");
  context.subscriptions.push(
    files,
    vscode.commands.registerCommand("algo.run", () => launch(command(context), "run")),
    vscode.commands.registerCommand("algo.step", () => launch(command(context), "step")),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("algo.path")) await serve(command(context), files);
    }),
  );
  await serve(command(context), files);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

/** The user's choice, else the one that a release puts in the extension, else the system's. */
function command(context: vscode.ExtensionContext): string {
  const chosen = vscode.workspace.getConfiguration("algo").get<string>("path")?.trim();
  if (chosen) return chosen.replace(/^"(.*)"$/, "$1");
  const name = process.platform === "win32" ? "algo.exe" : "algo";
  const bundled = context.asAbsolutePath(`bin/${process.platform}-${process.arch}/${name}`);
  if (!existsSync(bundled)) return name;
  try {
    chmodSync(bundled, 0o755);
  } catch {
    // An extension installed for all users cannot be changed, and need not be.
  }
  return bundled;
}

async function serve(algo: string, fileEvents: vscode.FileSystemWatcher): Promise<void> {
  await deactivate();
  if (!(await answers(algo))) {
    const advice = "Installez-la, ou donnez son chemin dans le réglage « algo.path ».";
    void vscode.window.showErrorMessage(`La commande « ${algo} » ne démarre pas. ${advice}`);
    return;
  }
  client = new LanguageClient(
    "algo",
    { command: algo, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "algo" })),
      synchronize: { fileEvents },
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
  await client.start();
}

/** The client's own message for a missing server is in English. */
function answers(algo: string): Promise<boolean> {
  return new Promise((resolve) => execFile(algo, ["lsp", "--help"], (error) => resolve(!error)));
}

/** As a task, which needs no shell, and so no quoting, and keeps its terminal open at the end. */
async function launch(algo: string, subcommand: "run" | "step"): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== "algo") return;
  if (document.isUntitled) {
    void vscode.window.showInformationMessage("Enregistrez d'abord ce programme dans un fichier.");
    return;
  }
  // It may include another file that is open.
  const unsaved = vscode.workspace.textDocuments.filter(
    (open) => open.languageId === "algo" && open.isDirty && !open.isUntitled,
  );
  if ((await Promise.all(unsaved.map((open) => open.save()))).includes(false)) return;

  const [name, cwd] = [basename(document.fileName), dirname(document.fileName)];
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  // Where no folder is open, a task must be given the user's own.
  const execution = folder
    ? new vscode.ProcessExecution(algo, [subcommand, `./${name}`], { cwd })
    : new vscode.ProcessExecution(algo, [subcommand, document.fileName], { cwd: homedir() });
  const scope = folder ?? vscode.TaskScope.Workspace;
  const task = new vscode.Task({ type: "process" }, scope, name, "algo", execution);
  task.presentationOptions = { focus: true, clear: true, echo: false, showReuseMessage: false };
  await stopEarlierRuns();
  await vscode.tasks.executeTask(task);
}

async function stopEarlierRuns(): Promise<void> {
  for (const earlier of vscode.tasks.taskExecutions.filter(({ task }) => task.source === "algo")) {
    await new Promise<void>((resolve) => {
      const listener = vscode.tasks.onDidEndTask(() => {
        listener.dispose();
        resolve();
      });
      earlier.terminate();
    });
  }
}
