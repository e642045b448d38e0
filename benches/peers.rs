//! Times `algo` against CPython and Lua on the same algorithms, in turns, by CPU time.
//!
//! `cargo bench --bench peers` runs the workloads; with `-- NAME`, those whose path holds NAME.
//! `-- held_out` runs the programs that no tuning may look at, and `-- entropy` ranks a whole
//! dictionary, which takes minutes. With `--instructions`, valgrind counts those instead of time.

#![allow(clippy::disallowed_macros, reason = "a benchmark may panic on a closed pipe")]

#[cfg(not(unix))]
fn main() {
    eprintln!("This benchmark measures CPU time with getrusage, which needs Unix.");
}

#[cfg(unix)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let counts = std::env::args().any(|argument| argument == "--instructions");
    match filter.as_str() {
        "entropy" => unix::entropy(),
        "held_out" => unix::workloads("benches/held_out", "", counts),
        _ if counts => unix::workloads("benches/workloads", &filter, counts),
        _ => unix::workloads("benches/workloads", &filter, false)
            .and_then(|()| unix::extras(&filter)),
    }
}

#[cfg(unix)]
mod unix {
    use std::error::Error;
    use std::fs;
    use std::path::Path;
    use std::process::Command;

    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    type Fallible<T> = Result<T, Box<dyn Error>>;

    const TURNS: usize = 5;
    const DICTIONARY: &str = "/usr/share/dict/french";

    pub fn workloads(folder: &str, filter: &str, counts: bool) -> Fallible<()> {
        let mut programs: Vec<_> =
            fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
        programs.retain(|path| {
            path.extension().is_some_and(|extension| extension == "algo")
                && path.to_string_lossy().contains(filter)
        });
        programs.sort();
        let unit = if counts { "10⁹ instructions" } else { "s" };
        println!("| Workload | algo ({unit}) | CPython | Lua | ÷ CPython | ÷ Lua |");
        println!("|---|--:|--:|--:|--:|--:|");
        let (mut log_python, mut log_lua) = (0.0, 0.0);
        for program in &programs {
            let mut lua = Command::new("lua5.4");
            lua.arg(program.with_extension("lua"));
            let peers = [algo(program), python(&program.with_extension("py")), lua];
            let [algo, python, lua] = match counts {
                true => {
                    [instructions(&peers[0])?, instructions(&peers[1])?, instructions(&peers[2])?]
                }
                false => race(peers, TURNS)?,
            };
            let name = program.file_stem().unwrap_or_default().display();
            println!(
                "| {name} | {algo:.3} | {python:.3} | {lua:.3} | {:.2} | {:.2} |",
                algo / python,
                algo / lua
            );
            log_python += (algo / python).ln();
            log_lua += (algo / lua).ln();
        }
        let [python, lua] =
            [log_python, log_lua].map(|sum| (sum / programs.len().max(1) as f64).exp());
        println!("| **Geometric mean** | | | | **{python:.2}** | **{lua:.2}** |\n");
        Ok(())
    }

    pub fn extras(filter: &str) -> Fallible<()> {
        if "printing".contains(filter) {
            let program = Path::new("benches/extras/printing.algo");
            report(
                "A million lines into a pipe",
                race([algo(program), python(&program.with_extension("py"))], TURNS)?,
            );
        }
        if "startup".contains(filter) {
            let (mut figure, mut nothing) =
                (algo(Path::new("programs/monnaie/glouton.algo")), python(Path::new("/dev/null")));
            let turns: Vec<[f64; 2]> = (0..200)
                .map(|_| Ok([time(&mut figure)?.0, time(&mut nothing)?.0]))
                .collect::<Fallible<_>>()?;
            report(
                "glouton.algo against an empty Python program",
                [0, 1].map(|peer| median(turns.iter().map(|turn| turn[peer]).collect())),
            );
        }
        Ok(())
    }

    pub fn entropy() -> Fallible<()> {
        let folder = tempfile::tempdir()?;
        let program = folder.path().join("entropie.algo");
        fs::copy("programs/wordle/entropie.algo", &program)?;
        fs::copy("programs/wordle/outils.algo", folder.path().join("outils.algo"))?;
        fs::copy(DICTIONARY, folder.path().join("mots.txt"))
            .map_err(|error| format!("{DICTIONARY} (Debian's wfrench): {error}"))?;
        let (mut algo, mut python) =
            (algo(&program), python(Path::new("benches/extras/entropy.py")));
        algo.args(["--input", "tous"]);
        python.arg(DICTIONARY);
        report("Ranking every five-letter word", race([algo, python], 1)?);
        Ok(())
    }

    fn report(what: &str, [algo, python]: [f64; 2]) {
        println!("{what}: algo {algo:.4} s, CPython {python:.4} s, ratio {:.2}", algo / python);
    }

    fn algo(program: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_algo"));
        command.arg("run").arg(program).args(["--budget", "illimité"]);
        command
    }

    /// Debian's own build unless `PYTHON` names another: it is faster than most that are compiled
    /// locally.
    fn python(program: &Path) -> Command {
        let mut command =
            Command::new(std::env::var_os("PYTHON").unwrap_or("/usr/bin/python3".into()));
        command.arg(program).env_remove("PYTHONUNBUFFERED");
        command
    }

    /// The median CPU time of each command. They must all print the same.
    fn race<const N: usize>(mut commands: [Command; N], turns: usize) -> Fallible<[f64; N]> {
        let mut times: [Vec<f64>; N] = std::array::from_fn(|_| Vec::new());
        let mut expected = None;
        for _ in 0..turns {
            for (command, times) in commands.iter_mut().zip(&mut times) {
                let (seconds, output) = time(command)?;
                if *expected.get_or_insert_with(|| output.clone()) != output {
                    return Err(format!("{command:?} does not print what algo prints").into());
                }
                times.push(seconds);
            }
        }
        Ok(times.map(median))
    }

    fn time(command: &mut Command) -> Fallible<(f64, Vec<u8>)> {
        let spent = || {
            getrusage(UsageWho::RUSAGE_CHILDREN)
                .map(|usage| (usage.user_time() + usage.system_time()).num_microseconds())
        };
        let before = spent()?;
        let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
        if !output.status.success() {
            return Err(
                format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into()
            );
        }
        Ok(((spent()? - before) as f64 / 1e6, output.stdout))
    }

    /// In billions. Unlike time, it does not depend on what else the machine is doing.
    fn instructions(command: &Command) -> Fallible<f64> {
        let mut counted = Command::new("valgrind");
        counted.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]);
        let output = counted.arg(command.get_program()).args(command.get_args()).output();
        let output = output.map_err(|error| format!("valgrind: {error}"))?;
        let report = String::from_utf8_lossy(&output.stderr);
        let total = report.rsplit_once("refs:").filter(|_| output.status.success());
        let total = total.ok_or_else(|| format!("{command:?} failed: {report}"))?.1;
        Ok(total.trim().replace(',', "").parse::<f64>()? / 1e9)
    }

    fn median(mut times: Vec<f64>) -> f64 {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }
}
