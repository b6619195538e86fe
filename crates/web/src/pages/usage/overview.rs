//! A tenant's home page.

use actix_web::web::{Data, Query};
use askama::Template;
use turnout_auth::{NewKey, Principal, Role, ThemeScope};
use turnout_ledger::{Filter, TenantUsage};

use super::{
    dashboard::Dashboard,
    first_run::FirstRun,
    limits::LimitsCard,
    requests::log_address,
    view::{PERIODS, View},
    words::Unit,
};
use crate::{
    State, audit,
    pages::{Owner, Page, PageResult, Viewer},
};

#[derive(Template)]
#[template(path = "usage/overview.html")]
struct OverviewPage<'a> {
    page: &'a Page,
    view: &'a View,
    /// Those that have had requests.
    themes: Vec<String>,
    first_run: Option<FirstRun<'a>>,
    report: &'a TenantUsage,
    dashboard: Dashboard<'a>,
    limits: LimitsCard<'a>,
}

impl OverviewPage<'_> {
    fn log_of(&self, theme: &str) -> String {
        log_address(
            "/admin/requests",
            &Filter {
                theme: Some(theme.into()),
                ..Filter::default()
            },
        )
    }
}

pub async fn show(
    Viewer(page, admin): Viewer,
    state: Data<State>,
    view: Query<View>,
) -> PageResult {
    render(&page, &state, &admin, &view, None).await
}

pub async fn create_first_key(Owner(page, admin): Owner, state: Data<State>) -> PageResult {
    let name = page.t("First request", "Première requête");
    let new = NewKey {
        name: name.into(),
        role: Role::User,
        themes: ThemeScope::default(),
    };
    let issued = state
        .auth
        .keys
        .create(admin.tenant, &admin.themes, new)
        .await?;
    page.audit(audit::KEY_CREATED, name).await?;
    render(&page, &state, &admin, &View::default(), Some(&issued.key)).await
}

async fn render(
    page: &Page,
    state: &State,
    admin: &Principal,
    view: &View,
    new_key: Option<&str>,
) -> PageResult {
    let report = &state
        .ledger
        .usage(admin.tenant, &admin.themes, &view.query())
        .await?;
    let themes = state
        .ledger
        .seen(admin.tenant, &admin.themes, None)
        .await?
        .themes;
    let first_run = if themes.is_empty() || new_key.is_some() {
        let published = state.themes.list(admin.tenant).await?;
        Some(FirstRun::read(page, state, admin, &published, new_key).await?)
    } else {
        None
    };
    let log = Some(Filter {
        theme: view.theme(),
        ..Filter::default()
    });
    page.show(&OverviewPage {
        page,
        view,
        themes,
        first_run,
        report,
        dashboard: Dashboard {
            page,
            usage: &report.usage,
            log,
        },
        limits: LimitsCard {
            page,
            standing: &state.limits.standing(admin.tenant).await?,
        },
    })
}
