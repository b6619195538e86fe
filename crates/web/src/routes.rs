//! The route table. A handler's `#[utoipa::path]` gives both its route and its documentation, so
//! the two cannot differ.

use actix_web::{
    FromRequest, Handler, HttpResponse, Responder, Route,
    http::{
        Method, StatusCode,
        header::{self, HeaderValue},
    },
    web::{self, ServiceConfig},
};
use utoipa::{
    __dev::SchemaReferences,
    PartialSchema, ToSchema,
    openapi::{
        Components, Content, HttpMethod, InfoBuilder, OpenApi, Paths, Ref, RefOr, ResponseBuilder,
        path::{Operation, ParameterBuilder, ParameterIn},
        security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme},
    },
};

use crate::{ApiError, error::ErrorReply};

/// Adds handlers of the calling module, which names their section of the document.
macro_rules! routes {
    ($table:expr, $($handler:ident),+ $(,)?) => {
        pastey::paste! {
            $($table.add::<[<__path_ $handler>], _, _>(module_path!(), $handler);)+
        }
    };
}
pub(crate) use routes;

#[derive(Default)]
pub(crate) struct Table {
    /// In the order in which they are tried.
    resources: Vec<(String, Vec<(Method, Route)>)>,
    paths: Paths,
    components: Components,
}

impl Table {
    pub fn add<Doc, F, Args>(&mut self, module: &str, handler: F)
    where
        Doc: utoipa::Path + SchemaReferences,
        F: Handler<Args, Output: Responder + 'static>,
        Args: FromRequest + 'static,
    {
        for method in Doc::methods() {
            self.route(&Doc::path(), &method, web::to(handler.clone()));
        }
        let mut schemas = Vec::new();
        Doc::schemas(&mut schemas);
        self.components.schemas.extend(schemas);
        let operation = completed(Doc::operation(), module, &Doc::path());
        self.paths
            .add_path_operation(Doc::path(), Doc::methods(), operation);
    }

    fn route(&mut self, path: &str, method: &HttpMethod, route: Route) {
        let method = match method {
            HttpMethod::Get => Method::GET,
            HttpMethod::Post => Method::POST,
            HttpMethod::Put => Method::PUT,
            HttpMethod::Delete => Method::DELETE,
            HttpMethod::Options => Method::OPTIONS,
            HttpMethod::Head => Method::HEAD,
            HttpMethod::Patch => Method::PATCH,
            HttpMethod::Trace => Method::TRACE,
        };
        match self.resources.iter_mut().find(|(known, _)| known == path) {
            Some((_, routes)) => routes.push((method, route)),
            None => self.resources.push((path.into(), vec![(method, route)])),
        }
    }

    pub fn mount(self, config: &mut ServiceConfig) {
        for (path, routes) in self.resources {
            let methods: Vec<_> = routes.iter().map(|(method, _)| method.as_str()).collect();
            let refusal = wrong_method(&methods.join(", "));
            let refuse = move || std::future::ready(HttpResponse::from_error(refusal.clone()));
            let mut resource = web::resource(path).default_service(web::to(refuse));
            for (method, route) in routes {
                resource = resource.route(route.method(method));
            }
            config.service(resource);
        }
    }

    pub fn document(mut self) -> OpenApi {
        let info = InfoBuilder::new()
            .title("Turnout")
            .version(env!("CARGO_PKG_VERSION"));
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        self.components.add_security_scheme("bearer", bearer);
        let error = (ErrorReply::name().into(), ErrorReply::schema());
        self.components.schemas.extend([error]);

        let mut document = OpenApi::new(info.build(), self.paths);
        document.components = Some(self.components);
        document.security = Some(vec![SecurityRequirement::new("bearer", [""; 0])]);
        document
    }
}

fn wrong_method(allowed: &str) -> ApiError {
    let message = format!("this path takes {allowed}");
    let error = ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", message);
    match HeaderValue::from_str(allowed) {
        Ok(allowed) => error.header(header::ALLOW, allowed),
        Err(cause) => ApiError::internal(cause),
    }
}

/// Adds what would otherwise be repeated on every handler: its section, a unique id, the error
/// reply, and as plain strings the path parameters that it does not describe.
fn completed(mut operation: Operation, module: &str, path: &str) -> Operation {
    let section = module.rsplit("::").next().unwrap_or(module);
    operation.tags = Some(vec![section.into()]);
    operation.operation_id = operation.operation_id.map(|id| format!("{section}_{id}"));

    let body = Content::new(Some(Ref::from_schema_name(ErrorReply::name())));
    let error = ResponseBuilder::new()
        .description("An error")
        .content("application/json", body);
    operation
        .responses
        .responses
        .insert("default".into(), error.build().into());

    for name in path
        .split('/')
        .filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'))
    {
        let parameters = operation.parameters.get_or_insert_default();
        if !parameters
            .iter()
            .any(|known| matches!(known, RefOr::T(known) if known.name == name))
        {
            let parameter = ParameterBuilder::new()
                .name(name)
                .parameter_in(ParameterIn::Path)
                .required(utoipa::openapi::Required::True)
                .schema(Some(String::schema()));
            parameters.push(RefOr::T(parameter.build()));
        }
    }
    operation
}
