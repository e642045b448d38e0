//! Holds the shape of `src/`: imports run one way, and only `cli` touches the machine.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{TokenStream, TokenTree};

use crate::support::{files_under, project};

/// From the lowest up. Those of one floor know nothing of each other.
const LAYERS: [&str; 10] =
    ["base", "value", "syntax", "compile", "run", "view ide", "export", "teach", "cli web", "api"];
/// The parts of `std` that reach the machine.
const SYSTEM: [&str; 10] =
    ["fs", "env", "process", "path", "time", "net", "os", "stdin", "stdout", "stderr"];

/// `crate::a::b` is `[a, b]`.
type Path = Vec<String>;

/// The paths that each module names. Its own tests are left out.
fn modules() -> BTreeMap<Path, Vec<Path>> {
    let read = |file: &std::path::PathBuf| {
        let name = file.strip_prefix(project("src")).unwrap().with_extension("");
        let mut module: Path = name.iter().map(|part| part.to_str().unwrap().into()).collect();
        module.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
        let (text, mut paths) = (fs::read_to_string(file).unwrap(), Vec::new());
        gather(
            text.split("#[cfg(test)]\nmod tests {").next().unwrap().parse().unwrap(),
            &[],
            &mut paths,
        );
        (module, paths)
    };
    files_under("src", "rs").iter().map(read).filter(|(module, _)| !module.is_empty()).collect()
}

/// Finds each `a::b`, in a `use` or anywhere else, and spreads `a::{b, c}`.
fn gather(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Path>) {
    let (mut path, mut colons) = (Path::new(), 0);
    for token in tokens {
        if matches!(&token, TokenTree::Punct(sign) if sign.as_char() == ':') {
            colons += 1;
            continue;
        }
        if std::mem::take(&mut colons) != 2 {
            paths.push(std::mem::replace(&mut path, prefix.to_vec()));
        }
        match token {
            TokenTree::Ident(name) => path.push(name.to_string()),
            TokenTree::Group(group) => gather(group.stream(), &path, paths),
            _ => {}
        }
    }
    paths.push(path);
}

/// The module that defines what `path` names from inside `from`, through any `pub use`.
fn home(modules: &BTreeMap<Path, Vec<Path>>, from: &Path, path: &[String]) -> Option<Path> {
    let mut module = match path.first()?.as_str() {
        "crate" => Path::new(),
        "super" | "self" => from.clone(),
        _ => return None,
    };
    for name in path {
        let child = [&module[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" | "self" => {}
            "super" => drop(module.pop()),
            _ if modules.contains_key(&child) => module = child,
            _ => {
                let exported = modules.get(&module).into_iter().flatten().find_map(|path| {
                    let [.., inner, last] = &path[..] else { return None };
                    let inner = [&module[..], std::slice::from_ref(inner)].concat();
                    (last == name && modules.contains_key(&inner)).then_some(inner)
                });
                return Some(exported.unwrap_or(module));
            }
        }
    }
    Some(module)
}

/// Which entry of a folder imports from which other. A folder's files all share its `mod.rs`.
fn imports() -> BTreeSet<(Path, Path)> {
    let (modules, mut imports) = (modules(), BTreeSet::new());
    for (from, paths) in &modules {
        for to in paths.iter().filter_map(|path| home(&modules, from, path)) {
            if let Some(fork) = from.iter().zip(&to).position(|(from, to)| from != to) {
                imports.insert((from[..=fork].to_vec(), to[..=fork].to_vec()));
            }
        }
    }
    imports
}

#[test]
fn a_layer_only_imports_from_those_below() {
    assert!(fs::read_dir(project("src")).unwrap().count() <= 14);
    let rank = |layer: &str| {
        LAYERS.iter().position(|floor| floor.split(' ').any(|known| known == layer)).expect(layer)
    };
    let between_layers = Vec::from_iter(imports().into_iter().filter(|(from, _)| from.len() == 1));
    assert!(between_layers.len() >= LAYERS.len() - 1, "the imports were not found");
    for (from, to) in between_layers {
        assert!(rank(&from[0]) > rank(&to[0]), "{from:?} imports from {to:?}");
    }
}

#[test]
fn imports_make_no_circle() {
    let mut imports = imports();
    // An import from what imports nothing, or by what nothing imports, is on no circle.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if imports.len() == before {
            break;
        }
    }
    let circles = imports.iter().map(|(from, to)| format!("{} → {}", from.join("/"), to.join("/")));
    assert_eq!(circles.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_the_command_reaches_the_machine() {
    for (module, paths) in modules().into_iter().filter(|(module, _)| module[0] != "cli") {
        for pair in paths.iter().flat_map(|path| path.windows(2)) {
            let is_system = ["std", "io"].contains(&&*pair[0]) && SYSTEM.contains(&&*pair[1]);
            assert!(!is_system, "{module:?} uses {pair:?}");
        }
    }
}

#[test]
fn only_the_webassembly_boundary_may_be_unsafe() {
    let mut files = files_under("src", "rs");
    files.retain(|file| fs::read_to_string(file).unwrap().contains("unsafe_code"));
    assert_eq!(files, [project("src/web/boundary.rs")]);
}
