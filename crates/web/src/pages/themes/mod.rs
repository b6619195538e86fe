//! The theme editor. Its forms change a shared draft, which the publish page makes live.

mod arguments;
mod catalog;
mod diff;
mod examples;
mod history;
mod keywords;
mod parameters;
mod publish;
mod rules;
mod run;
mod servers;
mod settings;
mod shape;
mod sheet;
mod source;
mod tester;
mod tests;
mod tools;
mod upload;
mod workspace;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    catalog::routes(config);
    tools::routes(config);
    run::routes(config);
    servers::routes(config);
    rules::routes(config);
    keywords::routes(config);
    examples::routes(config);
    tests::routes(config);
    tester::routes(config);
    settings::routes(config);
    source::routes(config);
    history::routes(config);
    publish::routes(config);
}
