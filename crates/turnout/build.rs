//! Lists the files that `serve --demo` needs, so that they are compiled into the binary.

use std::{env, error::Error, fmt::Write, fs, path::Path};

const ROOT: &str = "../..";
const FOLDERS: [&str; 2] = ["config/demo", "docs"];
const EXTENSIONS: [&str; 3] = [".toml", ".sql", ".md"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={ROOT}/{folder}");
        for entry in fs::read_dir(Path::new(ROOT).join(folder))? {
            paths.push(format!("{folder}/{}", entry?.file_name().display()));
        }
    }
    paths.retain(|path| EXTENSIONS.iter().any(|end| path.ends_with(end)));
    paths.sort();

    let mut list = String::new();
    for path in paths {
        let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/{ROOT}/", {path:?})"#);
        writeln!(list, "({path:?}, include_str!({file})),")?;
    }
    let out = Path::new(&env::var("OUT_DIR")?).join("demo_files.rs");
    Ok(fs::write(out, format!("&[{list}]"))?)
}
