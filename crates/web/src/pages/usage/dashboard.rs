//! The figures and charts of a usage report, for a tenant or for the operator.

use askama::{Template, filters::HtmlSafe};
use chrono::{DateTime, Datelike, Utc};
use turnout_ledger::{CacheUse, Filter, Interval, Point, Usage};

use super::{
    chart::{Chart, Column, Series, Shape},
    requests::log_address,
    savings::SavingsTable,
    view::minute,
    words::{STAGES, Unit, share},
};
use crate::pages::{Page, Text};

#[derive(Template)]
#[template(path = "usage/dashboard.html")]
pub struct Dashboard<'a> {
    pub page: &'a Page,
    pub usage: &'a Usage,
    /// The requests that the report covers. Operators have no way to them.
    pub log: Option<Filter>,
}

impl HtmlSafe for Dashboard<'_> {}

type Narrow<'a> = &'a dyn Fn(&mut Filter);
const ALL: Narrow = &|_| {};
const WITHOUT_LLM: Narrow = &|filter| filter.without_llm = Some(true);
const WITH_LLM: Narrow = &|filter| filter.without_llm = Some(false);
const ERRORS: Narrow = &|filter| filter.status = Some("error".into());

struct Stat {
    name: &'static str,
    figure: String,
    detail: String,
    link: Option<String>,
}

impl<'a> Dashboard<'a> {
    fn link(&self, narrow: Narrow) -> Option<String> {
        let mut filter = Filter {
            from: Some(minute(self.usage.span.from)),
            ..self.log.clone()?
        };
        narrow(&mut filter);
        Some(log_address("/admin/requests", &filter))
    }

    fn stats(&self) -> [Stat; 4] {
        let (page, totals, latency) = (self.page, &self.usage.totals, &self.usage.outcomes.latency);
        let stat = |name: Text, figure, (detail, amount): (Text, String), narrow| Stat {
            name: page.say(name),
            figure,
            detail: page.say(detail).replace("{}", &amount),
            link: self.link(narrow),
        };
        [
            stat(
                Text("Requests", "Requêtes"),
                page.number(totals.requests),
                (
                    Text("LLM calls: {}", "Appels au LLM : {}"),
                    page.number(totals.llm_calls),
                ),
                ALL,
            ),
            stat(
                Text("With no LLM call", "Sans appel au LLM"),
                page.share(totals.without_llm, totals.requests),
                (
                    Text("Calls saved: {}", "Appels évités : {}"),
                    page.about(totals.savings.saved.llm_calls, Unit::Count),
                ),
                WITHOUT_LLM,
            ),
            stat(
                Text("Median time", "Temps médian"),
                page.known(latency.p50_ms, Unit::Milliseconds),
                (
                    Text("95% within {}", "95 % en moins de {}"),
                    page.known(latency.p95_ms, Unit::Milliseconds),
                ),
                ALL,
            ),
            stat(
                Text("Errors", "Erreurs"),
                page.number(totals.errors),
                (
                    Text("{} of requests", "{} des requêtes"),
                    page.share(totals.errors, totals.requests),
                ),
                ERRORS,
            ),
        ]
    }

    fn stages(&self) -> Chart<'a> {
        let seen = STAGES
            .into_iter()
            .filter(|(stage, _)| self.usage.outcomes.by_stage.contains_key(*stage));
        let series = seen.map(|(stage, name)| Series {
            link: self.link(&|filter| filter.stage = Some(stage.into())),
            ..self.series(name, stage, |point| {
                point
                    .outcomes
                    .by_stage
                    .get(stage)
                    .map(|&count| count as f64)
            })
        });
        self.chart(
            Text("Requests by stage", "Requêtes par étape"),
            Shape::StackedBars,
            Unit::Count,
            ALL,
            series,
        )
    }

    fn charts(&self) -> [Chart<'a>; 4] {
        let without_llm = [self.series(Text("Share", "Part"), "rule", |point| {
            share(point.totals.without_llm, point.totals.requests)
        })];
        let calls = [
            self.series(Text("Made", "Faits"), "classifier", |point| {
                point.totals.savings.used.llm_calls
            }),
            self.series(
                Text("Saved (estimate)", "Évités (estimation)"),
                "saved",
                |point| point.totals.savings.saved.llm_calls,
            ),
        ];
        let times = [
            self.series(Text("Median", "Médiane"), "cache", |point| {
                point.outcomes.latency.p50_ms
            }),
            self.series(Text("95th percentile", "95e centile"), "keyword", |point| {
                point.outcomes.latency.p95_ms
            }),
        ];
        let errors = [self.series(Text("Errors", "Erreurs"), "error", |point| {
            Some(point.totals.errors as f64)
        })];
        [
            self.chart(
                Text("Share with no LLM call", "Part sans appel au LLM"),
                Shape::Lines,
                Unit::Share,
                WITHOUT_LLM,
                without_llm,
            ),
            self.chart(
                Text("LLM calls", "Appels au LLM"),
                Shape::StackedBars,
                Unit::Count,
                WITH_LLM,
                calls,
            ),
            self.chart(
                Text("Response time", "Temps de réponse"),
                Shape::Lines,
                Unit::Milliseconds,
                ALL,
                times,
            ),
            self.chart(
                Text("Errors", "Erreurs"),
                Shape::StackedBars,
                Unit::Count,
                ERRORS,
                errors,
            ),
        ]
    }

    fn savings(&self) -> SavingsTable<'a> {
        SavingsTable {
            page: self.page,
            savings: &self.usage.totals.savings,
        }
    }

    fn caches(&self) -> [(&'static str, &CacheUse); 3] {
        let caches = &self.usage.caches;
        [
            (self.page.t("Answers", "Réponses"), &caches.answer),
            (self.page.t("Searches", "Recherches"), &caches.search),
            (self.page.t("Embeddings", "Vecteurs"), &caches.embedding),
        ]
    }

    fn series(
        &self,
        name: Text,
        colour: &'static str,
        value: impl Fn(&Point) -> Option<f64>,
    ) -> Series {
        Series {
            name: self.page.say(name),
            colour,
            link: None,
            values: self.usage.series.iter().map(value).collect(),
        }
    }

    fn chart(
        &self,
        title: Text,
        shape: Shape,
        unit: Unit,
        narrow: Narrow,
        series: impl IntoIterator<Item = Series>,
    ) -> Chart<'a> {
        let column = |&Point { at, .. }: &Point| Column {
            label: self.label(at),
            link: self.link(&|filter| {
                narrow(filter);
                (filter.from, filter.to) = (
                    Some(minute(at)),
                    Some(minute(self.usage.span.interval.after(at))),
                );
            }),
        };
        Chart {
            page: self.page,
            title: self.page.say(title),
            shape,
            unit,
            columns: self.usage.series.iter().map(column).collect(),
            series: series.into_iter().collect(),
        }
    }

    fn label(&self, at: DateTime<Utc>) -> String {
        let months = self.page.t(
            "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
            "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        );
        let month = months
            .split(' ')
            .nth(at.month0() as usize)
            .unwrap_or_default();
        match self.usage.span.interval {
            Interval::Hour => at.format("%R").to_string(),
            Interval::Day => format!("{} {month}", at.day()),
            Interval::Month => format!("{month} {}", at.year()),
        }
    }
}
