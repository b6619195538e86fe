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
use serde_json::{Value, json};
use utoipa::{
    __dev::SchemaReferences,
    PartialSchema, ToSchema,
    openapi::{
        Components, Content, HttpMethod, InfoBuilder, OpenApi, Paths, Ref, RefOr, ResponseBuilder,
        Schema,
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
    schemas: Vec<(String, RefOr<Schema>)>,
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
        Doc::schemas(&mut self.schemas);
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

    pub fn document(self) -> Value {
        let info = InfoBuilder::new()
            .title("Turnout")
            .version(env!("CARGO_PKG_VERSION"));
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        let mut components = Components::new();
        components.add_security_scheme("bearer", bearer);
        let error = (ErrorReply::name().into(), ErrorReply::schema());
        components
            .schemas
            .extend(self.schemas.into_iter().chain([error]));

        let mut document = OpenApi::new(info.build(), self.paths);
        document.components = Some(components);
        document.security = Some(vec![SecurityRequirement::new("bearer", [""; 0])]);
        let mut document = json!(document);
        mend_flattened_options(&mut document);
        document
    }
}

/// utoipa describes a flattened `Option` as "its fields, or null", which no object is when they
/// are absent. It means "its fields, or not".
fn mend_flattened_options(part: &mut Value) {
    let flattened = part.get_mut("allOf").and_then(Value::as_array_mut);
    for member in flattened.into_iter().flatten() {
        if let Some(choices) = member["oneOf"].as_array()
            && choices.iter().any(|choice| choice["type"] == "null")
        {
            let fields = choices.iter().find(|choice| choice["type"] != "null");
            *member = json!({"anyOf": [fields, {"type": "object"}]});
        }
    }
    match part {
        Value::Object(fields) => fields.values_mut().for_each(mend_flattened_options),
        Value::Array(items) => items.iter_mut().for_each(mend_flattened_options),
        _ => {}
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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    /// The document would describe both types as one of them. `#[schema(as = …)]` renames one.
    #[test]
    fn no_two_schemas_share_a_name() {
        let mut known = HashMap::new();
        for (name, schema) in crate::api::table().schemas {
            assert!(
                *known.entry(name.clone()).or_insert(schema.clone()) == schema,
                "{name}"
            );
        }
    }
}
