//! The files of `web/static`, compiled into the binary.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use actix_web::{HttpRequest, HttpResponse, http::header, web::Path};

use crate::{ApiError, ApiResult};

macro_rules! files {
    ($($name:literal,)*) => {
        [$(($name, &include_bytes!(concat!("../../../../../web/static/", $name))[..]),)*]
    };
}

/// Each file's content and entity tag, by name.
static FILES: LazyLock<HashMap<&str, (&[u8], String)>> = LazyLock::new(|| {
    let files = files![
        "base.css",
        "chat/answer.js",
        "chat/api.js",
        "chat/chat.css",
        "chat/conversation.js",
        "chat/dom.js",
        "chat/main.js",
        "chat/markdown.js",
        "chat/webmcp.js",
        "console.css",
        "console.js",
        "documents.css",
        "documents.js",
        "editor.css",
        "editor.js",
        "icons.svg",
        "logo.svg",
        "replay.js",
        "unsaved.js",
        "usage.css",
        "vendor/htmx.min.js",
    ];
    let tagged = |(name, content): (&'static str, &'static [u8])| {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        (name, (content, format!("\"{:x}\"", hasher.finish())))
    };
    files.map(tagged).into()
});

/// Browsers keep a file and ask each time whether it changed, so an upgrade shows at once.
pub async fn asset(request: HttpRequest, name: Path<String>) -> ApiResult<HttpResponse> {
    let (content, tag) = FILES
        .get(name.as_str())
        .ok_or_else(|| ApiError::not_found("no such file"))?;
    if request
        .headers()
        .get(header::IF_NONE_MATCH)
        .is_some_and(|known| known == tag)
    {
        return Ok(HttpResponse::NotModified().finish());
    }
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(HttpResponse::Ok()
        .content_type(content_type)
        .insert_header((header::ETAG, tag.as_str()))
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .body(*content))
}
