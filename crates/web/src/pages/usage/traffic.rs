//! The operator's view of traffic, savings and limits. It holds no text of any request.

use std::{cmp::Reverse, collections::HashMap};

use actix_web::web::{Data, Path, Query};
use askama::Template;
use turnout_auth::{Tenant, ThemeScope};
use turnout_db::TenantId;
use turnout_ledger::{Limit, LimitValues, Standing, Totals, UsageQuery};

use super::{
    dashboard::Dashboard,
    limits::{LimitsCard, caveat, describe},
    view::{PERIODS, View},
    words::Unit,
};
use crate::{
    ApiError, State, audit,
    pages::{Field, Form, Operator, Page, PageResult},
};

/// The others are reached from their own pages.
const MOST_LISTED: usize = 200;

#[derive(Template)]
#[template(path = "usage/traffic.html")]
struct TrafficPage<'a> {
    page: &'a Page,
    view: &'a View,
    dashboard: Dashboard<'a>,
    /// The busiest first.
    tenants: Vec<(Tenant, Totals)>,
    unlisted: usize,
}

#[derive(Template)]
#[template(path = "usage/tenant.html")]
struct TenantPage<'a> {
    page: &'a Page,
    view: &'a View,
    tenant: &'a Tenant,
    dashboard: Dashboard<'a>,
    limits: LimitsCard<'a>,
}

impl TenantPage<'_> {
    fn fields(&self) -> [Field<'_>; Limit::ALL.len()] {
        Limit::ALL.map(|limit| {
            let field = self
                .page
                .field(limit, self.page.say(describe(limit).0))
                .hint(caveat(self.page, limit))
                .unrequired();
            let field = field.kind("number").attr("step", "any").attr("min", 0);
            field
                .attr("placeholder", self.page.t("No limit", "Sans limite"))
                .value(shown(self.limits.standing, limit))
        })
    }
}

/// Blank is no limit.
fn shown(standing: &Standing, limit: Limit) -> String {
    standing
        .limits
        .get(limit)
        .map(|value| value.to_string())
        .unwrap_or_default()
}

pub async fn of_all(Operator(page): Operator, state: Data<State>, view: Query<View>) -> PageResult {
    let mut report = state.ledger.overall_usage(&view.query()).await?;
    let with_totals = |tenant: Tenant| {
        let totals = report.by_tenant.remove(&tenant.id);
        (tenant, totals.unwrap_or_default())
    };
    let mut tenants: Vec<_> = state
        .auth
        .tenants
        .list()
        .await?
        .into_iter()
        .map(with_totals)
        .collect();
    tenants.sort_by_key(|(_, totals)| Reverse(totals.requests));
    let unlisted = tenants.drain(MOST_LISTED.min(tenants.len())..).count();
    let dashboard = Dashboard {
        page: &page,
        usage: &report.usage,
        log: None,
    };
    page.show(&TrafficPage {
        page: &page,
        view: &view,
        dashboard,
        tenants,
        unlisted,
    })
}

pub async fn of_tenant(
    Operator(page): Operator,
    state: Data<State>,
    id: Path<TenantId>,
    view: Query<View>,
) -> PageResult {
    render(&page, &state, *id, &view).await
}

pub async fn set_limits(
    Operator(page): Operator,
    state: Data<State>,
    id: Path<TenantId>,
    form: Form<HashMap<String, String>>,
) -> PageResult {
    match changes(&form, &state.limits.standing(*id).await?) {
        Ok(values) => {
            state.limits.set(&state.ledger, *id, &values).await?;
            let tenant = state.auth.tenants.get(*id).await?;
            page.changed(
                audit::LIMITS_CHANGED,
                &tenant.name,
                &format!("/operator/traffic/{id}"),
            )
            .await
        }
        Err(mistake) => {
            let page = page.refuse(&form, "", ApiError::invalid(mistake))?;
            render(&page, &state, *id, &View::default()).await
        }
    }
}

/// Only what differs, so that the other limits go on following the defaults.
fn changes(typed: &HashMap<String, String>, standing: &Standing) -> Result<LimitValues, String> {
    let mut values = LimitValues::default();
    for limit in Limit::ALL {
        let Some(text) = typed.get(&limit.to_string()) else {
            continue;
        };
        if text.trim() != shown(standing, limit) {
            values.set(limit, text)?;
        }
    }
    Ok(values)
}

async fn render(page: &Page, state: &State, id: TenantId, view: &View) -> PageResult {
    let tenant = &*state.auth.tenants.get(id).await?;
    let all_themes = UsageQuery {
        theme: None,
        ..view.query()
    };
    let usage = &state
        .ledger
        .usage(id, &ThemeScope::default(), &all_themes)
        .await?
        .usage;
    let limits = LimitsCard {
        page,
        standing: &state.limits.standing(id).await?,
    };
    page.show(&TenantPage {
        page,
        view,
        tenant,
        dashboard: Dashboard {
            page,
            usage,
            log: None,
        },
        limits,
    })
}
