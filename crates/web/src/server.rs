//! The listening server.

use std::{
    io,
    net::{SocketAddr, TcpListener, ToSocketAddrs},
    time::Duration,
};

use actix_web::{
    App, HttpResponse, HttpServer,
    middleware::from_fn,
    web::{self, Data, PathConfig, QueryConfig},
};
use tokio::net::TcpSocket;

use crate::{ApiError, State, api, edge::edge, pages};

/// Longer than the minute after which load balancers drop an idle connection, so that they never
/// reuse one that we are closing.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
/// With the usual 128, a burst of new connections makes some wait a second.
const BACKLOG: u32 = 4096;
/// How long running requests have to finish, once the server is told to stop.
const SHUTDOWN_SECONDS: u64 = 60;

/// A bound socket. Connections wait on it until [`Server::run`].
pub struct Server(TcpListener);

impl Server {
    pub fn bind(address: &str) -> io::Result<Self> {
        let address = address
            .to_socket_addrs()?
            .next()
            .ok_or(io::ErrorKind::AddrNotAvailable)?;
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()?
        } else {
            TcpSocket::new_v6()?
        };
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)?.into_std().map(Self)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Serves until `stop` resolves, then finishes the running requests.
    pub async fn run(
        self,
        state: State,
        stop: impl Future<Output = ()> + Send + 'static,
    ) -> io::Result<()> {
        let state = Data::new(state);
        let app = move || {
            let paths = PathConfig::default().error_handler(|_, _| nothing_here().into());
            let queries =
                QueryConfig::default().error_handler(|error, _| ApiError::invalid(error).into());
            App::new()
                .app_data(state.clone())
                .app_data(paths)
                .app_data(queries)
                .wrap(from_fn(edge))
                .configure(|config| api::table().mount(config))
                .configure(pages::mount)
                .configure(api::reference_page)
                .default_service(web::to(async || HttpResponse::from_error(nothing_here())))
        };
        HttpServer::new(app)
            // Otherwise a handler outlives a client that has left.
            .h1_allow_half_closed(false)
            .tcp_nodelay(true)
            .keep_alive(KEEP_ALIVE)
            .shutdown_signal(stop)
            .shutdown_timeout(SHUTDOWN_SECONDS)
            .listen(self.0)?
            .run()
            .await
    }
}

fn nothing_here() -> ApiError {
    ApiError::not_found("nothing is at this path; /docs lists the routes")
}
