//! A theme's own tests, and how the draft fares on them.

use actix_web::web::{Path, Query, ServiceConfig, get, post};
use askama::Template;
use turnout_router::{Complexity, Place};
use turnout_theme::{Document, Test, Verdict};

use super::{
    shape::Shape,
    sheet::{Fields, Post, Sheet, table},
    workspace::{Editing, Refused, Viewing, Workspace},
};
use crate::{
    ApiError,
    pages::{Page, PageResult, Wanted, Window},
};

const FIELDS: &Fields = &[
    ("text", Shape::Line),
    ("tool", Shape::Line),
    ("arguments", Shape::Arguments),
    ("complexity", Shape::Line),
];

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/tests", get().to(list))
        .route("/themes/{theme}/tests", post().to(create))
        .route("/themes/{theme}/tests/results", get().to(results))
        .route("/themes/{theme}/tests/{index}", get().to(open))
        .route("/themes/{theme}/tests/{index}", post().to(update))
        .route("/themes/{theme}/tests/{index}/delete", post().to(delete));
}

#[derive(Template)]
#[template(path = "themes/tests.html")]
struct TestsPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    /// The test in the form, or `None` for a new one.
    index: Option<usize>,
    form: Sheet,
}

/// Loaded after its page, since it may have to train the draft first.
#[derive(Template)]
#[template(path = "themes/test_results.html")]
struct ResultsPiece<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    window: Window<(usize, &'a Test, Verdict)>,
    passed: usize,
}

fn show(theme: &Workspace, index: Option<usize>, form: Sheet) -> PageResult {
    theme.show(&TestsPage {
        page: &theme.page,
        theme,
        index,
        form,
    })
}

async fn list(Viewing(theme): Viewing) -> PageResult {
    show(&theme, None, Sheet::default())
}

/// Those that do not pass come first.
async fn results(Viewing(theme): Viewing, wanted: Query<Wanted>) -> PageResult {
    let mut rows = theme.test_results().await?;
    let passed = rows
        .iter()
        .filter(|(_, _, verdict)| *verdict == Verdict::Passed)
        .count();
    rows.sort_by_key(|(_, _, verdict)| *verdict == Verdict::Passed);
    let window = Window::new(&wanted, rows);
    theme.show(&ResultsPiece {
        page: &theme.page,
        theme: &theme,
        window,
        passed,
    })
}

async fn open(Viewing(theme): Viewing, path: Path<(String, usize)>) -> PageResult {
    let missing = theme.page.t(
        "The draft has no such test.",
        "Le brouillon n’a pas ce test.",
    );
    let test = theme
        .tests
        .get(path.1)
        .ok_or_else(|| ApiError::not_found(missing))?;
    let mut form = Sheet::default()
        .showing(
            FIELDS,
            &table(test),
            theme.schema_of(test.tool.as_deref().unwrap_or_default()),
        )
        .judged(&theme, &Place::new("tests").index(path.1));
    form.set("was", &test.text);
    show(&theme, Some(path.1), form)
}

async fn create(Editing(theme): Editing, post: Post) -> PageResult {
    save(theme, None, post).await
}

async fn update(Editing(theme): Editing, path: Path<(String, usize)>, post: Post) -> PageResult {
    // If someone has removed a test meanwhile, another must not be overwritten.
    let is_same = theme
        .tests
        .get(path.1)
        .is_some_and(|test| test.text == post.get("was"));
    save(theme, is_same.then_some(path.1), post).await
}

async fn save(theme: Workspace, index: Option<usize>, post: Post) -> PageResult {
    let mut form = post.sheet();
    let old = table(index.map(|index| &theme.tests[index]));
    let written = form.write(&theme.page, FIELDS, old, theme.schema_of(form.get("tool")));
    let Some(test) = form.finish::<Test>(written) else {
        return show(&theme.unsaved(post.stamp()), index, form);
    };
    let change =
        move |draft: &mut Document| match index.and_then(|index| draft.tests.get_mut(index)) {
            Some(old) => *old = test.clone(),
            None => draft.put_test(test.clone()),
        };
    match theme.save(Some(post.stamp()), change).await? {
        Ok(theme) => theme.saved("tests", &theme.url("tests")).await,
        Err(Refused(theme)) => show(&theme, index, form),
    }
}

async fn delete(Editing(theme): Editing, path: Path<(String, usize)>, post: Post) -> PageResult {
    let index = path.1;
    let change = move |draft: &mut Document| {
        if index < draft.tests.len() {
            draft.tests.remove(index);
        }
    };
    theme
        .save_at_once(post.stamp(), "tests", "tests", change)
        .await
}
