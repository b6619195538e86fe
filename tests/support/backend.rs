//! A server for tools to call, which answers by a function of each request.

use std::sync::{Arc, Mutex};

use actix_web::{
    App, HttpRequest, HttpResponse, HttpServer, dev::ServerHandle, http::header::HeaderMap, web,
};
use serde_json::Value;

/// A request as it came.
#[derive(Clone, Debug)]
pub struct Received {
    pub method: String,
    /// The path and the query, still encoded.
    pub target: String,
    pub body: String,
    headers: HeaderMap,
}

impl Received {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// Null if the body is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }
}

pub struct Backend {
    /// Such as `http://127.0.0.1:41234`.
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
    server: ServerHandle,
}

impl Backend {
    pub fn start(answer: impl Fn(&Received) -> HttpResponse + Send + Sync + 'static) -> Self {
        let received = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::new((answer, received.clone()));
        let handle = move |request: HttpRequest, body: String| {
            let request = Received {
                method: request.method().to_string(),
                target: request.uri().to_string(),
                headers: request.headers().clone(),
                body,
            };
            let response = shared.0(&request);
            shared.1.lock().unwrap().push(request);
            std::future::ready(response)
        };
        let app = move || App::new().default_service(web::to(handle.clone()));
        let server = HttpServer::new(app)
            .workers(1)
            .disable_signals()
            .bind("127.0.0.1:0")
            .unwrap();
        let url = format!("http://{}", server.addrs()[0]);
        let server = server.run();
        let backend = Self {
            url,
            received,
            server: server.handle(),
        };
        tokio::spawn(server);
        backend
    }

    /// The requests received since this was last called.
    pub fn take(&self) -> Vec<Received> {
        std::mem::take(&mut self.received.lock().unwrap())
    }

    #[track_caller]
    pub fn take_one(&self) -> Received {
        let [request] = self.take().try_into().unwrap();
        request
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        drop(self.server.stop(false));
    }
}
