//! This replica: its health, and the settings that it runs with.

use std::time::Instant;

use actix_web::web::Data;
use askama::Template;
use turnout_embed::{Model, ModelState};
use turnout_knowledge::Backlog;

use crate::{
    State,
    pages::{Operator, Page, PageResult},
};

/// One setting, as the server read it. A secret's value is already masked.
pub struct Setting {
    pub name: String,
    pub help: String,
    pub values: Vec<String>,
    pub source: SettingSource,
}

pub enum SettingSource {
    Flag,
    Variable,
    File,
    Default,
}

#[derive(Template)]
#[template(path = "operator/settings.html")]
struct SettingsPage<'a> {
    page: &'a Page,
    settings: &'a [Setting],
}

#[derive(Template)]
#[template(path = "operator/health.html")]
struct HealthPage<'a> {
    page: &'a Page,
    database_ms: f64,
    models: &'a [Model],
    llm: Option<&'a str>,
    unlogged: usize,
    log_is_full: bool,
    indexing: Backlog,
}

pub async fn settings(Operator(page): Operator, state: Data<State>) -> PageResult {
    page.show(&SettingsPage {
        page: &page,
        settings: &state.settings,
    })
}

pub async fn health(Operator(page): Operator, state: Data<State>) -> PageResult {
    let asked = Instant::now();
    let indexing = state.knowledge.backlog().await?;
    page.show(&HealthPage {
        page: &page,
        database_ms: asked.elapsed().as_secs_f64() * 1e3,
        models: state.embedder.models(),
        llm: state.assistant.providers().operators_model(),
        unlogged: state.ledger.backlog(),
        log_is_full: state.ledger.is_full(),
        indexing,
    })
}
