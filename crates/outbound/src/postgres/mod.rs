//! Guarded, bounded pools of connections to other people's Postgres.
//!
//! These use tokio-postgres where Turnout's own database uses sqlx, because it reads no `PG*`
//! variable or password file and runs over a socket that we open, check and meter.

mod meter;
mod target;
mod tls;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use moka::sync::Cache;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, timeout};
use tokio_postgres::Client;

use crate::guard::Guard;
use crate::{AllowedHost, Outbound, OutboundError};
use meter::{Allowance, Metered};
use target::{Address, Target};

const MAX_POOLS: u64 = 256;
const CONNECTIONS_PER_POOL: usize = 8;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);

/// `DISCARD ALL`, less the prepared statements, of which the driver keeps a few of its own.
const RESET: &str = "CLOSE ALL; SET SESSION AUTHORIZATION DEFAULT; RESET ALL; UNLISTEN *; \
                     SELECT pg_advisory_unlock_all(); DISCARD TEMP; DISCARD SEQUENCES";

#[derive(Clone)]
pub(crate) struct Pools(Cache<(Guard, Target), Database>);

impl Default for Pools {
    fn default() -> Self {
        let pools = Cache::builder().max_capacity(MAX_POOLS);
        Self(pools.time_to_idle(IDLE_TIMEOUT * 10).build())
    }
}

impl Outbound {
    /// The pool for a `postgres://` URL. Only a trusted handle accepts a Unix socket.
    pub fn database(&self, url: &str) -> Result<Database, OutboundError> {
        let target = Target::parse(url)?;
        let guard = self.guard(target.port);
        match &target.address {
            Address::Tcp(host) => guard.check(host)?,
            Address::Socket(_) if self.allowed.is_none() => {}
            Address::Socket(_) => return Err(OutboundError::Private("a Unix socket".into())),
        }
        let key = (guard, target);
        Ok(self.pools.0.get_with_by_ref(&key, || {
            Database(Arc::new(Pool {
                guard: key.0.clone(),
                target: key.1.clone(),
                turns: Arc::new(Semaphore::new(CONNECTIONS_PER_POOL)),
                idle: Mutex::default(),
            }))
        }))
    }
}

/// A pool of connections to one database. It connects when first asked.
#[derive(Clone)]
pub struct Database(Arc<Pool>);

struct Pool {
    guard: Guard,
    target: Target,
    turns: Arc<Semaphore>,
    idle: Mutex<Vec<(Instant, Connection)>>,
}

struct Connection {
    client: Client,
    allowance: Allowance,
}

impl Database {
    /// Waits for a connection, over which the server may then send at most `max_bytes`.
    pub async fn session(&self, max_bytes: usize) -> Result<Session, OutboundError> {
        let turn = self.0.turns.clone().acquire_owned().await;
        let turn = turn.map_err(OutboundError::unreachable)?;
        let connection = match self.take_idle() {
            Some(connection) => connection,
            None => timeout(CONNECT_TIMEOUT, self.connect())
                .await
                .map_err(|_| OutboundError::Unreachable("the database does not answer".into()))??,
        };
        connection.allowance.set(max_bytes);
        Ok(Session {
            connection,
            database: self.clone(),
            _turn: turn,
        })
    }

    /// Whether the database is on that host.
    pub fn is_at(&self, allowed: &AllowedHost) -> bool {
        let Target { address, port, .. } = &self.0.target;
        matches!(address, Address::Tcp(host) if *host == allowed.host) && allowed.has_port(*port)
    }

    /// For a caller that must keep it out of whatever the server says.
    pub fn password(&self) -> Option<&str> {
        self.0.target.password.as_deref()
    }

    fn take_idle(&self) -> Option<Connection> {
        let mut idle = self.0.idle.lock();
        idle.retain(|(_, connection)| !connection.client.is_closed());
        idle.pop().map(|(_, connection)| connection)
    }

    async fn connect(&self) -> Result<Connection, OutboundError> {
        let Pool { guard, target, .. } = &*self.0;
        match &target.address {
            Address::Tcp(host) => {
                let addresses = guard.resolve(host, target.port).await?;
                let socket = TcpStream::connect(addresses.as_slice()).await;
                let socket = socket.map_err(OutboundError::unreachable)?;
                socket
                    .set_nodelay(true)
                    .map_err(OutboundError::unreachable)?;
                self.start(socket).await
            }
            Address::Socket(folder) => {
                let path = format!("{folder}/.s.PGSQL.{}", target.port);
                let socket = tokio::net::UnixStream::connect(path).await;
                self.start(socket.map_err(OutboundError::unreachable)?)
                    .await
            }
        }
    }

    async fn start<S>(&self, socket: S) -> Result<Connection, OutboundError>
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let target = &self.0.target;
        let (socket, allowance) = Metered::new(socket);
        let (client, traffic) = target
            .config()
            .connect_raw(socket, tls::connector::<S>(target)?)
            .await
            .map_err(OutboundError::unreachable)?;
        let pool = Arc::downgrade(&self.0);
        let close_idle = async move {
            loop {
                sleep(IDLE_TIMEOUT).await;
                let Some(pool) = pool.upgrade() else { break };
                let mut idle = pool.idle.lock();
                idle.retain(|(since, _)| since.elapsed() < IDLE_TIMEOUT);
            }
        };
        let dropped = allowance.withdrawn();
        tokio::spawn(async move {
            tokio::select! {
                biased;
                _ = traffic => {}
                () = dropped => {}
                () = close_idle => {}
            }
        });
        Ok(Connection { client, allowance })
    }
}

/// One connection, on loan. Dropping it closes the connection, so a call that is cut off leaves
/// nothing behind for the next.
pub struct Session {
    connection: Connection,
    database: Database,
    _turn: OwnedSemaphorePermit,
}

impl Session {
    /// Whether the connection was cut because the server sent too much.
    pub fn overflowed(&self) -> bool {
        self.connection.allowance.is_spent()
    }

    /// Clears the session's state and returns it to the pool. No transaction may be open.
    pub fn release(self) {
        tokio::spawn(async move {
            // Moves the whole session in, so that its turn is held until it is back in the pool.
            let session = self;
            if let Ok(Ok(())) = timeout(CONNECT_TIMEOUT, session.batch_execute(RESET)).await {
                let entry = (Instant::now(), session.connection);
                session.database.0.idle.lock().push(entry);
            }
        });
    }
}

impl Deref for Session {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.connection.client
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.connection.client
    }
}
