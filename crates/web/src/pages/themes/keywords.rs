//! The keyword board: a column for each complexity.

use std::collections::HashSet;

use actix_multipart::form::MultipartForm;
use actix_web::web::{Path, ServiceConfig, get, post};
use askama::Template;
use turnout_router::{Complexity, KeywordRule, Place, Problem};
use turnout_theme::{Document, Shift, Word};
use turnout_tools::ToolSpec;

use super::{
    sheet::Post,
    upload::{self, Upload},
    workspace::{Editing, Refused, Viewing, Workspace},
};
use crate::{
    ApiError,
    pages::{Page, PageResult},
};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/keywords", get().to(open))
        .route("/themes/{theme}/keywords", post().to(change_words))
        .service(upload::resource(
            "/themes/{theme}/keywords/import",
            post().to(import),
        ))
        .route("/themes/{theme}/keywords/{complexity}", post().to(add))
        .route(
            "/themes/{theme}/keywords/{group}/exact",
            post().to(toggle_exact),
        )
        .route(
            "/themes/{theme}/keywords/{group}/{shift}",
            post().to(shift_group),
        );
}

#[derive(Template)]
#[template(path = "themes/keywords.html")]
struct BoardPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    columns: [Column<'a>; 3],
    problems: Vec<&'a Problem>,
    chosen: &'a HashSet<Word>,
}

struct Column<'a> {
    complexity: Complexity,
    /// Each with its position among all groups, which is its priority.
    groups: Vec<(usize, &'a KeywordRule)>,
    /// Those that a hit offers to the agent.
    tools: Vec<&'a ToolSpec>,
}

impl BoardPage<'_> {
    fn is_chosen(&self, group: &KeywordRule, word: &str) -> bool {
        self.chosen.contains(&(group.complexity, word.to_owned()))
    }
}

fn show(theme: &Workspace, chosen: &HashSet<Word>) -> PageResult {
    let columns = Complexity::ALL.map(|complexity| {
        let groups = theme.keywords.iter().enumerate();
        let tools = theme.tools.iter().filter(|tool| !tool.internal);
        Column {
            complexity,
            groups: groups
                .filter(|(_, group)| group.complexity == complexity)
                .collect(),
            tools: tools.filter(|tool| tool.complexity == complexity).collect(),
        }
    });
    theme.show(&BoardPage {
        page: &theme.page,
        theme,
        columns,
        problems: theme.problems_in(&Place::new("keywords")),
        chosen,
    })
}

fn subject(theme: &Workspace) -> &'static str {
    theme.page.t("keywords", "mots-clés")
}

async fn save(
    theme: Workspace,
    post: &Post,
    chosen: &HashSet<Word>,
    change: impl Fn(&mut Document) + Clone + Send + 'static,
) -> PageResult {
    match theme.save(Some(post.stamp()), change).await? {
        Ok(theme) => theme.saved(subject(&theme), &theme.url("keywords")).await,
        Err(Refused(theme)) => show(&theme, chosen),
    }
}

async fn open(Viewing(theme): Viewing) -> PageResult {
    show(&theme, &HashSet::new())
}

async fn add(
    Editing(mut theme): Editing,
    path: Path<(String, Complexity)>,
    post: Post,
) -> PageResult {
    theme.page = theme.page.keep(&post);
    let words = post.get("words").split([',', ';', '\n']);
    let words: Vec<_> = words.map(|word| (word.to_owned(), path.1)).collect();
    save(theme, &post, &HashSet::new(), move |draft| {
        draft.add_keywords(words.clone())
    })
    .await
}

#[derive(Clone, Copy)]
enum Action {
    /// To a column, or off the board.
    Move(Option<Complexity>),
    Shift(Shift),
    Split,
}

/// Acts on the ticked words, each posted as `word.<complexity>`.
async fn change_words(Editing(theme): Editing, post: Post) -> PageResult {
    let column = |name: &str| {
        Complexity::ALL
            .into_iter()
            .find(|known| known.as_str() == name)
    };
    let ticked = post.under("word.");
    let chosen: HashSet<_> = ticked
        .filter_map(|(name, word)| Some((column(name)?, word.to_owned())))
        .collect();
    if chosen.is_empty() {
        let message = theme
            .page
            .t("Select some words first.", "Sélectionnez d’abord des mots.");
        return show(&theme.complain("", message), &chosen);
    }
    let action = match post.get("action") {
        "remove" => Action::Move(None),
        "up" => Action::Shift(Shift::Up),
        "down" => Action::Shift(Shift::Down),
        "split" => Action::Split,
        to => Action::Move(Some(
            column(to).ok_or_else(|| ApiError::invalid("no such action"))?,
        )),
    };
    let words = chosen.clone();
    let change = move |draft: &mut Document| match action {
        Action::Move(to) => draft.move_keywords(&words, to),
        Action::Shift(shift) => draft.shift_keywords(&words, shift),
        Action::Split => draft.split_keywords(&words),
    };
    save(theme, &post, &chosen, change).await
}

async fn shift_group(
    Editing(theme): Editing,
    path: Path<(String, usize, Shift)>,
    post: Post,
) -> PageResult {
    let ((_, group, shift), what) = (path.into_inner(), subject(&theme));
    let change = move |draft: &mut Document| shift.apply(&mut draft.keywords, group);
    theme
        .save_at_once(post.stamp(), what, "keywords", change)
        .await
}

async fn toggle_exact(
    Editing(theme): Editing,
    path: Path<(String, usize)>,
    post: Post,
) -> PageResult {
    let (group, what) = (path.1, subject(&theme));
    let change = move |draft: &mut Document| {
        if let Some(group) = draft.keywords.get_mut(group) {
            group.exact = !group.exact;
        }
    };
    theme
        .save_at_once(post.stamp(), what, "keywords", change)
        .await
}

async fn import(Editing(theme): Editing, MultipartForm(file): MultipartForm<Upload>) -> PageResult {
    let again = |theme: &Workspace| show(theme, &HashSet::new());
    upload::import_rows(theme, file, Document::import_keywords, "keywords", again).await
}
