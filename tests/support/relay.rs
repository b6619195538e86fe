//! A way to a test's database that can be cut and mended, as a network can.

use sqlx::postgres::PgConnectOptions;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, UnixStream},
    sync::watch,
};

pub struct Relay {
    pub database_url: String,
    is_cut: watch::Sender<bool>,
}

impl Relay {
    pub async fn to_new_database() -> Self {
        let options: PgConnectOptions = turnout_db::testing::migrated_database()
            .await
            .parse()
            .unwrap();
        let socket = format!(
            "{}/.s.PGSQL.{}",
            options.get_socket().unwrap().display(),
            options.get_port()
        );
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let database_url = format!(
            "postgres://{}@{}/{}",
            options.get_username(),
            listener.local_addr().unwrap(),
            options.get_database().unwrap()
        );
        let (is_cut, state) = watch::channel(false);
        tokio::spawn(async move {
            loop {
                let (mut server, _) = listener.accept().await.unwrap();
                let mut database = UnixStream::connect(&socket).await.unwrap();
                let mut state = state.clone();
                server.set_nodelay(true).unwrap();
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        _ = state.wait_for(|is_cut| *is_cut) => {}
                        _ = copy_bidirectional(&mut server, &mut database) => {}
                    }
                });
            }
        });
        Self {
            database_url,
            is_cut,
        }
    }

    pub fn cut(&self) {
        self.is_cut.send_replace(true);
    }

    pub fn mend(&self) {
        self.is_cut.send_replace(false);
    }
}
