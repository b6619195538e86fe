//! The ways in: by password, by invitation or reset, by the set-up link, and by the demo's links.

use actix_web::{
    HttpResponse,
    cookie::{Cookie, time::Duration},
    web::{Data, Path, Query, ServiceConfig, get, post},
};
use askama::Template;
use secrecy::SecretString;
use serde::Deserialize;
use turnout_auth::{Password, Realm, SignIn};
use turnout_db::TenantId;

use super::{Area, Form, Language, Page, PageResult, Text, Visitor, local, redirect, set_cookie};
use crate::{ApiError, State};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route(
            "/",
            get().to(async |Visitor(page): Visitor| redirect(page.area.home())),
        )
        .route("/language/{code}", get().to(choose_language))
        .route("/sign-in", get().to(sign_in_page))
        .route("/sign-in", post().to(sign_in))
        .route("/join/{token}", get().to(join_page))
        .route("/join/{token}", post().to(join))
        .route("/setup/{token}", get().to(setup_page))
        .route("/setup/{token}", post().to(set_up))
        .route("/enter/{token}", get().to(enter));
}

impl Page {
    /// Gives the browser a session in `area`.
    pub(super) fn admit(
        &self,
        mut response: HttpResponse,
        area: Area,
        session: &str,
    ) -> PageResult {
        let cookie = Cookie::build(area.cookie(), session)
            .path(area.home())
            .max_age(Duration::weeks(2));
        set_cookie(self, &mut response, cookie.finish())?;
        Ok(response)
    }
}

#[derive(Deserialize)]
struct Next {
    #[serde(default)]
    next: String,
}

async fn choose_language(
    Visitor(page): Visitor,
    code: Path<String>,
    query: Query<Next>,
) -> PageResult {
    let language = Language::parse(&code).ok_or_else(|| ApiError::not_found("no such language"))?;
    let cookie = Cookie::build(Language::COOKIE, language.code())
        .path("/")
        .max_age(Duration::days(365));
    let mut response = redirect(local(page.area, &query.next));
    set_cookie(&page, &mut response, cookie.finish())?;
    Ok(response)
}

#[derive(Template)]
#[template(path = "gate/sign_in.html")]
struct SignInPage<'a> {
    page: &'a Page,
    next: &'a str,
    tenants: Vec<(TenantId, String)>,
}

#[derive(Deserialize)]
struct SignInForm {
    email: String,
    current: SecretString,
    tenant: Option<TenantId>,
    #[serde(default)]
    next: String,
}

async fn sign_in_page(Visitor(page): Visitor, query: Query<Next>) -> PageResult {
    page.show(&SignInPage {
        page: &page,
        next: &query.next,
        tenants: Vec::new(),
    })
}

async fn sign_in(Visitor(page): Visitor, state: Data<State>, form: Form<SignInForm>) -> PageResult {
    let realm = match page.area {
        Area::Admin => form.tenant.map(Realm::Tenant),
        Area::Operator => Some(Realm::Operators),
    };
    let (page, tenants) = match state
        .auth
        .members
        .sign_in(realm, &form.email, &form.current)
        .await
    {
        Ok(SignIn::Done(session)) => {
            return page.admit(redirect(local(page.area, &form.next)), page.area, &session);
        }
        Ok(SignIn::Choose(tenants)) => (page.keep(&form), tenants),
        Err(error) => (page.refuse_member(&form, error)?, Vec::new()),
    };
    page.show(&SignInPage {
        page: &page,
        next: &form.next,
        tenants,
    })
}

#[derive(Template)]
#[template(path = "gate/join.html")]
struct JoinPage<'a> {
    page: &'a Page,
    email: String,
}

#[derive(Deserialize)]
struct JoinForm {
    password: SecretString,
}

async fn join_page(Visitor(page): Visitor, state: Data<State>, token: Path<String>) -> PageResult {
    let invited = state
        .auth
        .members
        .invited(&token)
        .await
        .map_err(|error| page.member_error(error))?;
    page.show(&JoinPage {
        page: &page,
        email: invited.member.email,
    })
}

async fn join(
    Visitor(page): Visitor,
    state: Data<State>,
    token: Path<String>,
    form: Form<JoinForm>,
) -> PageResult {
    let members = &state.auth.members;
    let joining = async {
        let invited = members.invited(&token).await?;
        let password = Password::new(&form.password).await?;
        Ok((invited, members.choose_password(&token, &password).await?))
    };
    match joining.await {
        Ok((invited, session)) => {
            let change =
                Text("Password chosen", "Mot de passe choisi").change(&invited.member.email, "");
            crate::audit::record(&state, invited.realm, change).await;
            page.admit(redirect(page.area.home()), page.area, &session)
        }
        Err(error) => join_page(Visitor(page.refuse_member(&form, error)?), state, token).await,
    }
}

#[derive(Template)]
#[template(path = "gate/setup.html")]
struct SetupPage<'a> {
    page: &'a Page,
}

#[derive(Deserialize)]
struct SetupForm {
    email: String,
    password: SecretString,
    name: String,
}

async fn setup_page(Visitor(page): Visitor, state: Data<State>, token: Path<String>) -> PageResult {
    state
        .auth
        .members
        .may_set_up(&token)
        .await
        .map_err(|error| page.member_error(error))?;
    page.show(&SetupPage { page: &page })
}

/// Makes the first operator and, if it is named, a first tenant that the same person owns.
async fn set_up(
    Visitor(page): Visitor,
    state: Data<State>,
    token: Path<String>,
    form: Form<SetupForm>,
) -> PageResult {
    let members = &state.auth.members;
    let setting_up = async {
        members.may_set_up(&token).await?;
        let password = Password::new(&form.password).await?;
        Ok((
            members.set_up(&token, &form.email, &password).await?,
            password,
        ))
    };
    let (operator, password) = match setting_up.await {
        Ok(done) => done,
        Err(error) => {
            return setup_page(Visitor(page.refuse_member(&form, error)?), state, token).await;
        }
    };
    let change = Text("Server set up", "Serveur initialisé").change(form.email.trim(), &form.name);
    crate::audit::record(&state, Realm::Operators, change).await;
    if form.name.trim().is_empty() {
        return page.admit(redirect(Area::Operator.home()), Area::Operator, &operator);
    }
    let owning = async {
        let tenant = state
            .auth
            .tenants
            .create(TenantId::random(), &form.name)
            .await?;
        let link = members
            .owner_link(Realm::Tenant(tenant.id), &form.email)
            .await?;
        members.choose_password(&link, &password).await
    };
    let owner = owning.await.map_err(|error| page.member_error(error))?;
    let response = page.admit(redirect(Area::Admin.home()), Area::Admin, &owner)?;
    page.admit(response, Area::Operator, &operator)
}

async fn enter(
    Visitor(page): Visitor,
    state: Data<State>,
    token: Path<String>,
    query: Query<Next>,
) -> PageResult {
    let session = state
        .auth
        .members
        .enter(&token)
        .await
        .map_err(|error| page.member_error(error))?;
    page.admit(redirect(local(page.area, &query.next)), page.area, &session)
}
