//! A theme's tools, and the form of one.

use actix_web::web::{Path, ServiceConfig, get, post};
use askama::Template;
use serde_json::Value;
use turnout_router::{Place, Segment};
use turnout_tools::{Effect, StepSpec, Tool, ToolSpec};

use super::{
    parameters,
    shape::Shape,
    sheet::{Fields, Post, Sheet, table},
    workspace::{Editing, Refused, Viewing, Workspace},
};
use crate::{
    ApiError, ApiResult,
    pages::{Field, Page, PageResult},
};

/// The form posts only those of the chosen kind, so the others are removed.
const FIELDS: &Fields = &[
    ("name", Shape::Line),
    ("description", Shape::Line),
    ("complexity", Shape::Line),
    ("kind", Shape::Line),
    ("formula", Shape::Line),
    ("method", Shape::Line),
    ("url", Shape::Line),
    ("headers", Shape::Pairs(':')),
    ("body", Shape::JsonOrProse),
    ("connection", Shape::Line),
    ("query", Shape::Prose),
    ("max_rows", Shape::Number),
    ("server", Shape::Line),
    ("remote", Shape::Line),
    ("index", Shape::Line),
    ("limit", Shape::Number),
    ("instructions", Shape::Prose),
    ("reply", Shape::Prose),
    ("error_reply", Shape::Prose),
    ("examples", Shape::Lines),
    ("effect", Shape::Line),
    ("confirm", Shape::Flag),
    ("internal", Shape::Flag),
    ("timeout_seconds", Shape::Number),
    ("output_schema", Shape::Json),
];
const STEP_FIELDS: &Fields = &[
    ("name", Shape::Line),
    ("tool", Shape::Line),
    ("arguments", Shape::Arguments),
];
const STEP: &str = "step.";

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/tools", get().to(list))
        // No tool has this name, since a name cannot hold a `+`.
        .route("/themes/{theme}/tools/+", get().to(new))
        .route("/themes/{theme}/tools/+", post().to(create))
        .route("/themes/{theme}/tools/{tool}", get().to(open))
        .route("/themes/{theme}/tools/{tool}", post().to(update))
        .route("/themes/{theme}/tools/{tool}/delete", post().to(delete));
}

#[derive(Template)]
#[template(path = "themes/tools.html")]
struct ToolsPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    spec: &'a ToolSpec,
    writes: bool,
    patterns: usize,
    has_error: bool,
}

#[derive(Template)]
#[template(path = "themes/tool.html")]
struct ToolPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    /// As the draft has it. `None` for a new one.
    tool: Option<&'a Tool>,
    form: ToolForm,
}

struct ToolForm {
    main: Sheet,
    parameters: Vec<Sheet>,
    steps: Vec<Sheet>,
}

impl ToolPage<'_> {
    fn type_field(&self, row: &Sheet) -> Field<'_> {
        let field = row.field(self.page, "type", "Type");
        // The widest type comes first among those to try, and last among those to choose from.
        let types = parameters::TYPES[1..].iter().chain(&parameters::TYPES[..1]);
        types.fold(field, |field, kind| {
            field.option(kind.key, self.page.say(kind.label))
        })
    }

    fn tool_names(&self) -> Vec<&String> {
        self.theme.tools.iter().map(|tool| &tool.name).collect()
    }

    fn server_names(&self) -> Vec<&String> {
        self.theme
            .mcp_servers
            .iter()
            .map(|server| &server.name)
            .collect()
    }
}

impl ToolForm {
    fn showing(theme: &Workspace, index: usize) -> Self {
        let (tool, place) = (&theme.tools[index], Place::new("tools").index(index));
        let mut main = Sheet::default()
            .showing(FIELDS, &table(tool), &Value::Null)
            .judged(theme, &place);
        let parameters = parameters::show(theme.schema_of(&tool.name))
            .into_iter()
            .map(|row| {
                let place = place
                    .key("input_schema")
                    .key("properties")
                    .key(row.get("name"));
                (row.judged(theme, &place), place)
            });
        let steps = tool
            .steps
            .iter()
            .flatten()
            .enumerate()
            .map(|(index, step)| {
                let row = Sheet::row(STEP).showing(
                    STEP_FIELDS,
                    &table(step),
                    theme.schema_of(&step.tool),
                );
                let place = place.key("steps").index(index);
                (row.judged(theme, &place), place)
            });
        let mut with_its_notes = |(row, place): (Sheet, Place)| {
            main.notes
                .retain(|note| !note.place.segments().starts_with(place.segments()));
            row
        };
        Self {
            parameters: parameters.map(&mut with_its_notes).collect(),
            steps: steps.map(with_its_notes).collect(),
            main,
        }
    }

    /// The tool that the form describes, or `None` with the faults beside their fields.
    fn read(&mut self, theme: &Workspace, index: Option<usize>) -> Option<ToolSpec> {
        let (page, old) = (&theme.page, table(index.map(|index| &theme.tools[index])));
        let schema = parameters::write(page, &mut self.parameters, &old["input_schema"]);
        let steps = self.steps.iter_mut().map(|row| {
            let step = row.write(
                page,
                STEP_FIELDS,
                Value::Null,
                theme.schema_of(row.get("tool")),
            );
            row.finish::<StepSpec>(step)
        });
        let steps: Vec<_> = steps.collect();
        let written = self.main.write(page, FIELDS, old, &Value::Null);
        self.main
            .check_name(page, theme.tool_index(self.main.get("name").trim()), index);
        let tool = ToolSpec {
            input_schema: Some(schema).filter(|schema| !schema.is_null()),
            steps: Some(steps.into_iter().collect::<Option<Vec<_>>>()?)
                .filter(|steps| !steps.is_empty()),
            ..self.main.finish(written)?
        };
        self.parameters.iter().all(Sheet::is_sound).then_some(tool)
    }
}

async fn list(Viewing(theme): Viewing) -> PageResult {
    let mut rows: Vec<_> = (theme.preview.snapshot.toolbox.tools().iter())
        .map(|tool| Row {
            spec: tool.spec(),
            writes: tool.effect() == Effect::Write,
            patterns: (theme.rules.iter().filter(|rule| rule.tool == tool.name()))
                .map(|rule| rule.patterns.len())
                .sum(),
            has_error: false,
        })
        .collect();
    for problem in theme.problems_in(&Place::new("tools")) {
        if let [_, Segment::Index(index), ..] = problem.place.segments() {
            rows[*index].has_error |= problem.is_error();
        }
    }
    theme.show(&ToolsPage {
        page: &theme.page,
        theme: &theme,
        rows,
    })
}

fn show(theme: &Workspace, name: Option<&str>, form: ToolForm) -> PageResult {
    let tool = name.and_then(|name| theme.preview.snapshot.toolbox.get(name));
    theme.show(&ToolPage {
        page: &theme.page,
        theme,
        tool,
        form,
    })
}

fn find(theme: &Workspace, name: &str) -> ApiResult<usize> {
    let missing = theme.page.t(
        "The draft has no such tool.",
        "Le brouillon n’a pas cet outil.",
    );
    theme
        .tool_index(name)
        .ok_or_else(|| ApiError::not_found(missing))
}

async fn new(Editing(theme): Editing) -> PageResult {
    let form = ToolForm {
        main: Sheet::default(),
        parameters: Vec::new(),
        steps: Vec::new(),
    };
    show(&theme, None, form)
}

async fn open(Viewing(theme): Viewing, path: Path<(String, String)>) -> PageResult {
    show(
        &theme,
        Some(&path.1),
        ToolForm::showing(&theme, find(&theme, &path.1)?),
    )
}

async fn create(Editing(theme): Editing, post: Post) -> PageResult {
    save(theme, None, post).await
}

async fn update(Editing(theme): Editing, path: Path<(String, String)>, post: Post) -> PageResult {
    save(theme, Some(path.into_inner().1), post).await
}

/// A tool that someone else has deleted meanwhile is saved as a new one.
async fn save(theme: Workspace, name: Option<String>, post: Post) -> PageResult {
    let mut form = ToolForm {
        main: post.sheet(),
        parameters: post.rows(parameters::PREFIX),
        steps: post.rows(STEP),
    };
    let index = name.as_ref().and_then(|name| theme.tool_index(name));
    let Some(tool) = form.read(&theme, index) else {
        return show(&theme.unsaved(post.stamp()), name.as_deref(), form);
    };
    let new_name = tool.name.clone();
    match theme
        .save(Some(post.stamp()), move |draft| {
            draft.put_tool(index, tool.clone())
        })
        .await?
    {
        Ok(theme) => theme.saved(&new_name, &theme.tool_url(&new_name)).await,
        Err(Refused(theme)) => show(&theme, name.as_deref(), form),
    }
}

async fn delete(Editing(theme): Editing, path: Path<(String, String)>, post: Post) -> PageResult {
    let (name, what) = (path.1.clone(), theme.page.t("tools", "outils"));
    theme
        .save_at_once(post.stamp(), what, "tools", move |draft| {
            draft.remove_tool(&name)
        })
        .await
}
