//! A theme's MCP servers, and picking tools from one.

use actix_web::web::{Path, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use serde_json::Value;
use turnout_router::{Complexity, Place};
use turnout_theme::{Document, ThemeError};
use turnout_tools::{DiscoveryError, Effect, RemoteTool, ServerSpec, ToolSpec, discover};

use super::{
    shape::Shape,
    sheet::{Fields, Post, Sheet, table},
    workspace::{Editing, Refused, Viewing, Workspace, encoded},
};
use crate::{
    ApiError, ApiResult,
    pages::{Page, PageResult},
};

const FIELDS: &Fields = &[
    ("name", Shape::Line),
    ("url", Shape::Line),
    ("headers", Shape::Pairs(':')),
];

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/servers", get().to(list))
        .route("/themes/{theme}/servers", post().to(create))
        .route("/themes/{theme}/servers/{server}", get().to(open))
        .route("/themes/{theme}/servers/{server}", post().to(update))
        .route("/themes/{theme}/servers/{server}/delete", post().to(delete))
        .route(
            "/themes/{theme}/servers/{server}/discover",
            post().to(offer),
        )
        .route("/themes/{theme}/servers/{server}/pick", post().to(pick));
}

#[derive(Template)]
#[template(path = "themes/servers.html")]
struct ServersPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    /// The one in the form, or `None` for a new one.
    server: Option<&'a ServerSpec>,
    form: Sheet,
}

#[derive(Template)]
#[template(path = "themes/server_tools.html")]
struct OfferPiece<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    server: &'a ServerSpec,
    offered: Result<Vec<RemoteTool>, DiscoveryError>,
}

/// A row of the list of a server's tools.
#[derive(Deserialize)]
struct Choice {
    name: String,
    #[serde(default)]
    picked: bool,
    complexity: Complexity,
    effect: Effect,
}

const CHOICE: &Fields = &[
    ("name", Shape::Prose),
    ("picked", Shape::Flag),
    ("complexity", Shape::Line),
    ("effect", Shape::Line),
];

impl Workspace {
    fn server_url(&self, server: &str) -> String {
        self.url(format!("servers/{}", encoded(server)))
    }

    fn server_index(&self, name: &str) -> Option<usize> {
        self.mcp_servers
            .iter()
            .position(|server| server.name == name)
    }

    fn server(&self, name: &str) -> ApiResult<(usize, &ServerSpec)> {
        let missing = self.page.t(
            "The draft has no such server.",
            "Le brouillon n’a pas ce serveur.",
        );
        let index = self
            .server_index(name)
            .ok_or_else(|| ApiError::not_found(missing))?;
        Ok((index, &self.mcp_servers[index]))
    }

    fn tools_of(&self, server: &ServerSpec) -> Vec<&ToolSpec> {
        self.tools
            .iter()
            .filter(|tool| server.serves(tool))
            .collect()
    }

    /// The draft's tool for one of a server's.
    fn picked(&self, server: &ServerSpec, remote: &str) -> Option<&ToolSpec> {
        self.tools_of(server)
            .into_iter()
            .find(|tool| tool.remote_name() == remote)
    }

    async fn ask(&self, server: &ServerSpec) -> ApiResult<Result<Vec<RemoteTool>, DiscoveryError>> {
        self.state.limits.admit(&self.admin, None).await?;
        Ok(discover(server, &self.state.assistant.reach(self.admin.tenant)).await)
    }
}

fn show(theme: &Workspace, index: Option<usize>, form: Sheet) -> PageResult {
    let server = index.and_then(|index| theme.mcp_servers.get(index));
    theme.show(&ServersPage {
        page: &theme.page,
        theme,
        server,
        form,
    })
}

async fn list(Viewing(theme): Viewing) -> PageResult {
    show(&theme, None, Sheet::default())
}

async fn open(Viewing(theme): Viewing, path: Path<(String, String)>) -> PageResult {
    let (index, server) = theme.server(&path.1)?;
    let form = Sheet::default().showing(FIELDS, &table(server), &Value::Null);
    show(
        &theme,
        Some(index),
        form.judged(&theme, &Place::new("mcp_servers").index(index)),
    )
}

async fn create(Editing(theme): Editing, post: Post) -> PageResult {
    save(theme, None, post).await
}

async fn update(Editing(theme): Editing, path: Path<(String, String)>, post: Post) -> PageResult {
    let index = theme.server_index(&path.1);
    save(theme, index, post).await
}

async fn save(theme: Workspace, index: Option<usize>, post: Post) -> PageResult {
    let (mut form, old) = (
        post.sheet(),
        table(index.map(|index| &theme.mcp_servers[index])),
    );
    let written = form.write(&theme.page, FIELDS, old, &Value::Null);
    form.check_name(
        &theme.page,
        theme.server_index(form.get("name").trim()),
        index,
    );
    let Some(server) = form.finish::<ServerSpec>(written) else {
        return show(&theme.unsaved(post.stamp()), index, form);
    };
    let name = server.name.clone();
    match theme
        .save(Some(post.stamp()), move |draft| {
            draft.put_server(index, server.clone())
        })
        .await?
    {
        Ok(theme) => theme.saved(&name, &theme.server_url(&name)).await,
        Err(Refused(theme)) => show(&theme, index, form),
    }
}

async fn delete(Editing(theme): Editing, path: Path<(String, String)>, post: Post) -> PageResult {
    let (name, what) = (path.1.clone(), theme.page.t("MCP servers", "serveurs MCP"));
    theme
        .save_at_once(post.stamp(), what, "servers", move |draft| {
            draft.remove_server(&name)
        })
        .await
}

async fn offer(Editing(theme): Editing, path: Path<(String, String)>) -> PageResult {
    let (_, server) = theme.server(&path.1)?;
    let offered = theme.ask(server).await?;
    theme.show(&OfferPiece {
        page: &theme.page,
        theme: &theme,
        server,
        offered,
    })
}

/// The server is asked again, so that descriptions and schemas come from it and not from the form.
async fn pick(Editing(theme): Editing, path: Path<(String, String)>, post: Post) -> PageResult {
    let (_, server) = theme.server(&path.1)?;
    let offered = theme.ask(server).await??;
    let choices = post.rows("tool.").into_iter().filter_map(|mut row| {
        let written = row.write(&theme.page, CHOICE, Value::Null, &Value::Null);
        row.finish::<Choice>(written)
    });
    let mut picks = Vec::new();
    for choice in choices.filter(|choice| choice.picked) {
        let remote = offered.iter().find(|tool| tool.name == choice.name);
        picks.push((
            remote
                .ok_or_else(|| theme.explain(ThemeError::StaleDraft))?
                .clone(),
            choice,
        ));
    }
    let name = path.1.clone();
    let change = move |draft: &mut Document| {
        for (remote, choice) in picks {
            draft.tools.push(ToolSpec {
                complexity: choice.complexity,
                effect: Some(choice.effect),
                ..remote.to_spec(&name, &draft.tools)
            });
        }
    };
    let to = format!("servers/{}", encoded(&path.1));
    theme.save_at_once(post.stamp(), &path.1, &to, change).await
}
