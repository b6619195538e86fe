//! Model providers, and their connection test.

use std::collections::BTreeMap;

use actix_web::web::{Data, Path, Query, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_agent::{Provider, ProviderDraft, ProviderError};
use turnout_auth::Principal;
use turnout_ledger::Rates;

use crate::{
    ApiError, ApiResult, State, audit,
    pages::{Form, Owner, Page, PageResult, Viewer, typed},
};

const HERE: &str = "/admin/settings/providers";

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/settings/providers", get().to(list))
        .route("/settings/providers", post().to(save))
        .route("/settings/providers/{name}/test", post().to(test))
        .route("/settings/providers/{name}/delete", post().to(delete));
}

#[derive(Template)]
#[template(path = "settings/providers.html")]
struct ProvidersPage<'a> {
    page: &'a Page,
    providers: &'a [Provider],
    operators_model: Option<&'a str>,
    edited: Option<&'a Provider>,
    form: ProviderForm,
}

#[derive(Template)]
#[template(path = "settings/provider_test.html")]
struct TestResult<'a> {
    page: &'a Page,
    milliseconds: Result<u128, ProviderError>,
}

#[derive(Deserialize)]
struct Choice {
    edit: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProviderForm {
    name: String,
    base_url: String,
    model: String,
    api_key: String,
    headers: String,
    forget_credentials: bool,
    body: String,
    input_price: String,
    output_price: String,
    parameters: String,
    active_parameters: String,
    grid_carbon: String,
    pue: String,
}

impl ProviderForm {
    fn of(provider: &Provider) -> Self {
        // With a point in French too: `1,234` would not be read back.
        let written = |rate: Option<f64>| rate.map(|rate| rate.to_string()).unwrap_or_default();
        let (rates, body) = (
            &provider.rates,
            Some(&provider.body).filter(|body| !body.is_empty()),
        );
        Self {
            name: provider.name.clone(),
            base_url: provider.base_url.clone(),
            model: provider.model.clone(),
            body: body
                .map(|body| format!("{:#}", serde_json::json!(body)))
                .unwrap_or_default(),
            input_price: written(rates.input_price),
            output_price: written(rates.output_price),
            parameters: written(rates.parameters),
            active_parameters: written(rates.active_parameters),
            grid_carbon: written(rates.grid_carbon),
            pue: written(rates.pue),
            ..Self::default()
        }
    }

    /// Credentials are never shown, so an empty field keeps the stored one.
    fn draft(&self, page: &Page) -> ApiResult<ProviderDraft> {
        let wrong = |field: &str, rule: &str| ApiError::invalid(format!("`{field}`: {rule}"));
        let rate = |field: &str, text: &str| match typed::number(text) {
            Some(number) => Ok(number.as_f64()),
            None if text.trim().is_empty() => Ok(None),
            None => Err(wrong(
                field,
                page.t(
                    "type a number, such as 1.25",
                    "saisissez un nombre, tel que 1.25",
                ),
            )),
        };
        let headers =
            typed::pairs(&self.headers, ':').map_err(|why| wrong("headers", page.say(why)))?;
        let headers: BTreeMap<String, String> = headers
            .into_iter()
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        let body = Some(self.body.trim())
            .filter(|body| !body.is_empty())
            .unwrap_or("{}");
        Ok(ProviderDraft {
            base_url: self.base_url.trim().into(),
            model: self.model.trim().into(),
            api_key: Some(self.api_key.clone())
                .filter(|key| self.forget_credentials || !key.is_empty()),
            headers: Some(headers).filter(|headers| self.forget_credentials || !headers.is_empty()),
            body: serde_json::from_str(body).map_err(|error| wrong("body", &error.to_string()))?,
            rates: Rates {
                input_price: rate("input_price", &self.input_price)?,
                output_price: rate("output_price", &self.output_price)?,
                parameters: rate("parameters", &self.parameters)?,
                active_parameters: rate("active_parameters", &self.active_parameters)?,
                grid_carbon: rate("grid_carbon", &self.grid_carbon)?,
                pue: rate("pue", &self.pue)?,
            },
        })
    }
}

async fn show(page: &Page, state: &State, admin: &Principal, edit: Option<&str>) -> PageResult {
    let providers = &state.assistant.providers().list(admin.tenant).await?;
    let edited = providers
        .iter()
        .find(|provider| Some(&*provider.name) == edit);
    let mut form = edited.map(ProviderForm::of).unwrap_or_default();
    if providers.is_empty() {
        form.name = "default".into();
    }
    let operators_model = state.assistant.providers().operators_model();
    page.show(&ProvidersPage {
        page,
        providers,
        operators_model,
        edited,
        form,
    })
}

async fn list(
    Viewer(page, admin): Viewer,
    state: Data<State>,
    choice: Query<Choice>,
) -> PageResult {
    show(&page, &state, &admin, choice.edit.as_deref()).await
}

async fn save(
    Owner(page, admin): Owner,
    state: Data<State>,
    choice: Query<Choice>,
    form: Form<ProviderForm>,
) -> PageResult {
    let (providers, name) = (state.assistant.providers(), form.name.trim());
    let saving = async {
        if choice.edit.as_deref() != Some(name)
            && providers
                .list(admin.tenant)
                .await?
                .iter()
                .any(|known| known.name == name)
        {
            return Err(ApiError::conflict(page.t(
                "another provider has this name",
                "un autre fournisseur porte ce nom",
            )));
        }
        Ok(providers
            .put(admin.tenant, name, form.draft(&page)?)
            .await?)
    };
    match saving.await {
        Ok(_) => page.changed(audit::PROVIDER_SAVED, name, HERE).await,
        Err(error) => {
            show(
                &page.refuse(&form, "name", error)?,
                &state,
                &admin,
                choice.edit.as_deref(),
            )
            .await
        }
    }
}

async fn test(Owner(page, admin): Owner, state: Data<State>, name: Path<String>) -> PageResult {
    state.limits.admit(&admin, None).await?;
    let milliseconds = match state.assistant.providers().test(admin.tenant, &name).await {
        Err(error @ (ProviderError::NotFound | ProviderError::Auth(_))) => return Err(error.into()),
        outcome => outcome.map(|took| took.as_millis()),
    };
    page.show(&TestResult {
        page: &page,
        milliseconds,
    })
}

async fn delete(Owner(page, admin): Owner, state: Data<State>, name: Path<String>) -> PageResult {
    state
        .assistant
        .providers()
        .delete(admin.tenant, &name)
        .await?;
    page.changed(audit::PROVIDER_DELETED, &name, HERE).await
}
