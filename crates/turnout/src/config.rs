//! Gives every setting its three sources: a flag, then a variable, then the config file.
//!
//! Settings are declared once, for clap. The file's lines become their default values.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use clap::{Arg, ArgMatches, Command, Parser, parser::ValueSource, value_parser};
use toml::{Table, Value};
use turnout_web::{Setting, SettingSource};

/// Also lists the settings in force, with secrets masked.
pub fn parse<T: Parser>() -> anyhow::Result<(T, Vec<Setting>)> {
    let file = Arg::new("config")
        .long("config")
        .env("TURNOUT_CONFIG")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("A TOML file of settings, each named like its flag");
    let mut command = T::command()
        .mut_subcommands(|command| command.arg(file.clone()).mut_args(without_empty_variable));

    let declared = command.clone();
    let mut matches = command.clone().get_matches();
    if let Some(path) = matches
        .subcommand()
        .and_then(|(_, given)| given.get_one::<PathBuf>("config"))
    {
        command = with_file(command, path).with_context(|| format!("in {}", path.display()))?;
        matches = command.get_matches();
    }
    Ok((
        T::from_arg_matches(&matches)?,
        in_force(&declared, &matches).unwrap_or_default(),
    ))
}

fn in_force(declared: &Command, matches: &ArgMatches) -> Option<Vec<Setting>> {
    let (name, given) = matches.subcommand()?;
    let describe = |arg: &Arg| {
        let id = arg.get_id().as_str();
        let values: Vec<_> = given.get_raw(id).into_iter().flatten().collect();
        let is_default = values.iter().eq(arg.get_default_values())
            || (!arg.get_action().takes_values() && values == ["false"]);
        // What `--help` must not print is a secret.
        let shown = |value: &&OsStr| {
            if arg.is_hide_env_values_set() {
                "••••••••".into()
            } else {
                value.to_string_lossy().into()
            }
        };
        Setting {
            name: arg.get_long().unwrap_or(id).replace('-', "_"),
            help: arg.get_help().map(ToString::to_string).unwrap_or_default(),
            values: values.iter().map(shown).collect(),
            source: match given.value_source(id) {
                Some(ValueSource::CommandLine) => SettingSource::Flag,
                Some(ValueSource::EnvVariable) => SettingSource::Variable,
                _ if is_default => SettingSource::Default,
                _ => SettingSource::File,
            },
        }
    };
    Some(
        declared
            .find_subcommand(name)?
            .get_arguments()
            .map(describe)
            .collect(),
    )
}

/// Compose files and shells pass an unset variable as an empty one.
fn without_empty_variable(arg: Arg) -> Arg {
    match arg.get_env().and_then(env::var_os) {
        Some(value) if value.is_empty() => arg.env(None),
        _ => arg,
    }
}

fn with_file(mut command: Command, path: &Path) -> anyhow::Result<Command> {
    let file: Table = read_toml(path)?;
    for (key, value) in file {
        let flag = key.replace('_', "-");
        let is_it = |arg: &Arg| arg.get_long() == Some(&flag);
        if !command
            .get_subcommands()
            .flat_map(Command::get_arguments)
            .any(is_it)
        {
            bail!("`{key}` is not a setting; `turnout serve --help` lists them");
        }
        let values: Vec<_> = match value {
            Value::Array(values) => values.into_iter().map(as_typed).collect(),
            value => vec![as_typed(value)],
        };
        let set = |arg: Arg| {
            if is_it(&arg) {
                arg.default_values(values.iter().copied())
            } else {
                arg
            }
        };
        command = command.mut_subcommands(|command| command.mut_args(set));
    }
    Ok(command)
}

/// A value as it would be typed after its flag. Clap keeps it for the life of the process.
fn as_typed(value: Value) -> &'static str {
    match value {
        Value::String(text) => text.leak(),
        other => other.to_string().leak(),
    }
}

/// Reads a file of the operator's.
pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    // The error's own text quotes the line, which may hold a secret.
    let text = fs::read_to_string(path)?;
    toml::from_str(&text).map_err(|error: toml::de::Error| {
        let before = text
            .get(..error.span().map_or(0, |span| span.start))
            .unwrap_or_default();
        anyhow::anyhow!("line {}: {}", before.split('\n').count(), error.message())
    })
}
