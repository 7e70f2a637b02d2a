//! `dpjudge new`.

mod companion;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use heck::ToKebabCase;

use super::Exit;
use super::one_off::signature::UNKNOWN;
use super::one_off::{Described, Draft, Guess, PROGRAM_KEYS, option_for};
use super::output::{remark, to_stdout};
use crate::common::error::{Context, Error, Result};
use crate::course::intake::Submission;
use crate::export::folder::{self, File};
use crate::language::Workshop;
use crate::problem::manifest::{Keys, Origin};
use crate::problem::{MANIFEST, Problem};
use crate::report::terminal::{printable, printable_lines};
use crate::spec::notation::{self, Passage};
use companion::Task;

const BRUTE: &str = "brute.py";

/// Write a problem folder to edit into your own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dpjudge new my-problem
  dpjudge new my-problem --from Solution.java
  dpjudge new my-problem --brute brute.py --layout 'n; a[n]' --constraints '1 <= n <= 100; 1 <= a[i] <= 10^9'
  dpjudge new my-problem --companion task.json --brute brute.py --generator gen.py")]
pub struct Args {
    /// A folder that is new or empty
    dir: PathBuf,
    /// Take the signature from this solution
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// Copy this brute force into the folder, as its oracle
    #[arg(long, visible_alias = "oracle", value_name = "FILE")]
    brute: Option<String>,
    /// Take the name, limits and examples from the JSON that Competitive Companion sends
    #[arg(long, value_name = "FILE")]
    companion: Option<PathBuf>,
    /// Run the generator unconfined, where it is run to find constraints
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    described: Described,
}

/// A new folder.
struct Start {
    files: Vec<File>,
    /// If it was taken from a solution.
    signature: Option<String>,
    /// What is left for the user to fill in.
    to_do: Vec<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let dir = &args.dir;
    folder::require_vacant(dir)?;
    let task = args.companion.as_deref().map(Task::read).transpose()?;
    let whole = dir
        .canonicalize()
        .or_else(|_| std::path::absolute(dir))
        .or_input(dir.display())?;
    let of_folder = whole.file_name().unwrap_or_default().to_string_lossy();
    let names = task
        .iter()
        .map(|task| &task.name[..])
        .chain([&of_folder[..], "my-problem"]);
    let name = names
        .map(str::to_kebab_case)
        .find(|name| !name.is_empty())
        .unwrap_or_default();
    let is_sample =
        args.from.is_none() && args.brute.is_none() && task.is_none() && !args.described.is_given();
    let Start {
        files,
        signature,
        to_do,
    } = match is_sample {
        true => Start {
            files: sample(&name),
            signature: None,
            to_do: Vec::new(),
        },
        false => described(args, &name, task.as_ref()).map_err(Error::naming_the_program)?,
    };
    folder::write(dir, &files)?;
    if task.is_some_and(|task| task.uses_files()) {
        remark(
            "note: this judge has programs use files. Here they must use standard input and output",
        );
    }
    // An example may break the constraints, and is best mended in the file.
    if let (Err(error), []) = (Problem::from_folder(dir), &to_do[..]) {
        remark(&format!(
            "note: the folder does not load yet: {}",
            printable_lines(&error.to_string(), "")
        ));
    }
    let quoted =
        |path: &Path| printable(&shlex::try_quote(&path.to_string_lossy()).unwrap_or_default());
    let solution = match &args.from {
        Some(solution) => quoted(solution.as_ref()),
        None if is_sample => quoted(&dir.join("solution.py")),
        None => "SOLUTION".to_owned(),
    };
    let written: Vec<&str> = files.iter().map(|file| &file.path[..]).collect();
    let subject = signature.map_or_default(|signature| format!(" for {signature}"));
    let advice = match &to_do[..] {
        [] => "Try".to_owned(),
        lacking => format!("Fill in {}, and then try", lacking.join(", ")),
    };
    to_stdout(|out| {
        let (written, folder) = (
            printable(&(written.join(", ") + &subject)),
            quoted(&dir.join("")),
        );
        writeln!(
            out,
            "Wrote {written}. {advice}:\n    dpjudge check {solution} --problem {folder}"
        )
    })?;
    Ok(Exit::Success)
}

fn sample(name: &str) -> Vec<File> {
    let manifest = include_str!("../../../problems/template/problem.toml");
    vec![
        File::new(
            MANIFEST,
            manifest.replace("\"template\"", &format!("\"{name}\"")),
        ),
        File::new(BRUTE, include_str!("../../../problems/template/brute.py")),
        File::new(
            "solution.py",
            include_str!("../../../problems/template/solution.py"),
        ),
    ]
}

fn described(args: &Args, name: &str, task: Option<&Task>) -> Result<Start> {
    if let Some(json) = args
        .from
        .as_ref()
        .filter(|from| from.to_lowercase().ends_with(".json"))
    {
        return Err(Error::Input(format!(
            "{json}: `--from` takes a solution. Did you mean `--companion`?"
        )));
    }
    let sources = args
        .from
        .iter()
        .chain(&args.brute)
        .map(|path| Submission::named(path));
    let sources = sources.collect::<Result<Vec<_>>>()?;
    let workshop = || Workshop::open(!args.no_sandbox).map(Arc::new);
    let draft = args.described.draft(&Vec::from_iter(&sources), workshop)?;
    let mut keys = Keys([vec![("name", name.to_owned())], draft.keys.0.clone()].concat());
    let mut to_do = Vec::new();
    if ["signature", "layout", "generator"]
        .iter()
        .all(|key| keys.get(key).is_none())
    {
        keys = keys.with("layout", UNKNOWN);
        to_do.push("the layout".to_owned());
    }
    to_do.extend(
        draft
            .lacks_types()
            .then(|| format!("a type for each `{UNKNOWN}`")),
    );
    if keys.get("layout").is_some() && keys.get("constraints").is_none() {
        keys = keys.with("constraints", "");
        to_do.push("the constraints".to_owned());
    }
    if to_do.is_empty() {
        keys.problem(Origin::Peer, option_for)?;
    }
    to_do.extend(
        draft
            .guess
            .map(|_| "the statement's constraints".to_owned()),
    );
    let mut files = Vec::new();
    match &args.brute {
        Some(brute) => keys = keys.with("oracle", brute),
        None => {
            files.push(File::new(BRUTE, stub(&draft)));
            to_do.push(BRUTE.to_owned());
        }
    }
    for (key, path) in keys
        .0
        .iter_mut()
        .filter(|(key, _)| PROGRAM_KEYS.contains(key))
    {
        let source = Submission::named(path)?;
        let stem = if *key == "oracle" { "brute" } else { key };
        *path = format!(
            "{stem}.{}",
            Path::new(path).extension().unwrap_or_default().display()
        );
        for file in File::with_neighbours(path, &source)? {
            if !files
                .iter()
                .any(|known| (&known.path, &known.text) == (&file.path, &file.text))
            {
                files.push(file);
            }
        }
    }
    let oracle = keys.get("oracle").unwrap_or(BRUTE).to_owned();
    let comment = match draft.guess {
        Some(Guess::Modest) => {
            "# The constraints are defaults. Put the statement's in their place.\n"
        }
        Some(Guess::Observed) => {
            "# The constraints are what the generator's inputs keep. Put the statement's in their place.\n"
        }
        None => "",
    };
    let (keys, rest) = (
        keys.with("oracle", oracle).toml(),
        task.map_or_default(Task::toml),
    );
    files.insert(
        0,
        File::new(MANIFEST, format!("{comment}format = 2\n{keys}{rest}")),
    );
    Ok(Start {
        files,
        signature: draft.entry.map(|entry| entry.signature()),
        to_do,
    })
}

/// A brute force that is still to be written.
fn stub(draft: &Draft) -> String {
    let declared = draft.entry.as_ref().map(|entry| {
        let names = entry.declared.params.iter().map(|(name, _)| name.clone());
        (entry.declared.name.clone(), names.collect::<Vec<_>>())
    });
    let stated = || {
        let (signature, _) =
            notation::signature(&Passage::verbatim(draft.keys.get("signature")?, 0)).ok()?;
        Some((
            signature.entry,
            signature
                .params
                .into_iter()
                .map(|param| param.name)
                .collect(),
        ))
    };
    let opening = match declared.or_else(stated) {
        Some((entry, names)) => format!("def {entry}({}):\n    ", names.join(", ")),
        None => "import sys\n\ntokens = sys.stdin.read().split()\n".to_owned(),
    };
    format!(
        "# An oracle should be plainly right, however slow that makes it.\n{opening}raise NotImplementedError(\"write the brute force here\")\n"
    )
}
