//! `sql`: one parameterised statement on the tenant's own Postgres.

mod bind;
mod query;
mod rows;

use std::pin::pin;

use futures_util::TryStreamExt;
use secrecy::ExposeSecret;
use serde_json::Value;
use tokio::time::Instant;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::Type;
use tokio_postgres::{Client, Error, Row, Statement, Transaction};
use turnout_outbound::{AllowedHost, Database, OutboundError};

use super::Call;
use crate::Output;
use crate::Reach;
use crate::compiler::Compiler;
use crate::limits::{DEFAULT_ROWS, MAX_BYTES, MAX_ROWS};
use crate::outcome::Failure;
use crate::redact::Redactor;
use crate::template::Mistake;
use bind::{Bound, declared_type};
use query::Query;

/// The parameter that is always the end user.
const USER: &str = "user_id";

#[derive(Debug)]
pub(crate) struct Sql {
    connection: String,
    query: Query,
    max_rows: usize,
}

/// The outer error is the exchange's. After the inner one, the connection is still sound.
type Exchanged = Result<Result<Output, Failure>, Error>;

impl Sql {
    pub fn compile(compiler: &mut Compiler<'_>) -> Option<Self> {
        let (spec, names, place) = (compiler.spec, compiler.names(), compiler.place.key("query"));
        let max_rows = compiler
            .count("max_rows", spec.max_rows, 1..=MAX_ROWS)
            .unwrap_or(DEFAULT_ROWS);
        let connection = compiler.required("connection", &spec.connection);
        if connection.is_some_and(|name| name.contains("://") || name.contains("{{")) {
            compiler.error(
                "connection",
                "`connection` is the bare name of a secret that holds the URL",
            );
        }
        let source = compiler.required("query", &spec.query)?;
        let query = Query::parse(source)
            .map_err(|mistake| compiler.report(source, &place, [mistake]))
            .ok()?;
        let parameters = query.parameters.iter();
        let unknown = parameters
            .filter(|parameter| parameter.name != USER && !names.has_argument(&parameter.name));
        compiler.report(
            source,
            &place,
            unknown.map(|parameter| Mistake::new(parameter.at, names.unknown(&parameter.name))),
        );
        if query
            .parameters
            .iter()
            .any(|parameter| parameter.name == USER)
        {
            compiler.uses.user = true;
            if compiler.input.is_some() && names.has_argument(USER) {
                compiler.warn(
                    "query",
                    "`:user_id` is always the end user, never the property of that name",
                );
            }
        }
        Some(Self {
            connection: connection?.to_owned(),
            query,
            max_rows,
        })
    }

    pub async fn run(&self, call: &Call<'_>) -> Result<Output, Failure> {
        let user = Value::from(call.scope.user);
        let (values, types) = self.parameters(call, &user)?;
        let database = self.database(call.host.reach()).await?;
        let mut redactor = Redactor::default();
        redactor.add(database.password().unwrap_or_default());

        let mut session = database
            .session(MAX_BYTES)
            .await
            .map_err(|error| redactor.failure(error.into()))?;
        match self.transact(&mut session, call, &values, types).await {
            Ok(outcome) => {
                session.release();
                outcome
            }
            Err(_) if session.overflowed() => Err(OutboundError::TooLarge(MAX_BYTES).into()),
            Err(error) => Err(redactor.failure(describe(&error))),
        }
    }

    /// `rows` has at most one more than the cap.
    fn output(
        &self,
        call: &Call<'_>,
        statement: &Statement,
        rows: &[Row],
    ) -> Result<Output, Failure> {
        let kept = &rows[..rows.len().min(self.max_rows)];
        let result = rows::to_json(kept, statement.columns(), call.scope.locale.timezone)?;
        Ok(Output {
            truncated: kept.len() < rows.len(),
            ..Output::of(result)
        })
    }

    fn parameters<'a>(
        &self,
        call: &Call<'a>,
        user: &'a Value,
    ) -> Result<(Vec<Bound<'a>>, Vec<Type>), Failure> {
        let properties = &call.tool.input().plain()["properties"];
        let bind = |parameter: &query::Parameter| {
            let name = parameter.name.as_str();
            let (value, property) = match name {
                USER => (user, &Value::Null),
                _ => (
                    call.scope.arguments.get(name).unwrap_or(&Value::Null),
                    &properties[name],
                ),
            };
            if value.as_str().is_some_and(|text| text.contains('\0')) {
                return Err(Failure::bad_arguments(format!(
                    "`{name}` holds a NUL character, which Postgres refuses"
                )));
            }
            let kind = if parameter.is_null_test {
                Type::TEXT
            } else {
                declared_type(property, value)
            };
            Ok((Bound(value), kind))
        };
        self.query.parameters.iter().map(bind).collect()
    }

    pub async fn database(&self, reach: &dyn Reach) -> Result<Database, Failure> {
        let name = &self.connection;
        let Some(secret) = reach.secret(name).await.map_err(Failure::host)? else {
            let lent = reach.lent_connection(name).await.map_err(Failure::host)?;
            return lent.ok_or_else(|| {
                Failure::failed(format!(
                    "there is no secret or lent connection named `{name}`"
                ))
            });
        };
        let outbound = reach.outbound().await.map_err(Failure::host)?;
        let database = outbound.database(secret.value.expose_secret());
        let database = database
            .map_err(|error| Failure::failed(format!("the connection `{name}`: {error}")))?;
        let is_its_host = |host: String| {
            host.parse::<AllowedHost>()
                .is_ok_and(|host| database.is_at(&host))
        };
        if !secret.host.is_none_or(is_its_host) {
            return Err(Failure::failed(format!(
                "the secret `{name}` is for another host than the one in its URL"
            )));
        }
        Ok(database)
    }

    async fn transact(
        &self,
        client: &mut Client,
        call: &Call<'_>,
        values: &[Bound<'_>],
        mut types: Vec<Type>,
    ) -> Exchanged {
        let writes = call.tool.traits.writes;
        loop {
            let transaction = client
                .build_transaction()
                .read_only(!writes)
                .start()
                .await?;
            // Closing the connection would not stop the query, so Postgres keeps the deadline too.
            let milliseconds = (call.deadline - Instant::now()).as_millis().max(1);
            let timezone = call.scope.locale.timezone.name();
            let settings = format!(
                "SET LOCAL statement_timeout = {milliseconds}; SET LOCAL TIME ZONE '{timezone}'"
            );
            let prepare = transaction.prepare_typed(&self.query.text, &types);
            match tokio::try_join!(biased; transaction.batch_execute(&settings), prepare) {
                Ok(((), statement)) if writes => {
                    return self.write(call, transaction, statement, values).await;
                }
                Ok(((), statement)) => {
                    return self.read(call, transaction, statement, values).await;
                }
                // In `concat(:name)` nothing settles the type. A literal there would be text.
                Err(error) => {
                    match untyped_parameter(&error).and_then(|index| types.get_mut(index)) {
                        Some(kind) if *kind == Type::UNKNOWN => *kind = Type::TEXT,
                        _ => return Err(error),
                    }
                }
            }
            transaction.rollback().await?;
        }
    }

    /// Postgres stops at the cap, however many rows there are.
    async fn read(
        &self,
        call: &Call<'_>,
        transaction: Transaction<'_>,
        statement: Statement,
        values: &[Bound<'_>],
    ) -> Exchanged {
        let portal = transaction.bind_raw(&statement, values).await?;
        let rows = transaction
            .query_portal(&portal, self.max_rows as i32 + 1)
            .await?;
        // Dropping the transaction rolls it back, with no wait for the answer.
        Ok(self.output(call, &statement, &rows))
    }

    /// The statement runs to its end: the cap only limits what is shown of it.
    async fn write(
        &self,
        call: &Call<'_>,
        transaction: Transaction<'_>,
        statement: Statement,
        values: &[Bound<'_>],
    ) -> Exchanged {
        let mut stream = pin!(transaction.query_raw(&statement, values).await?);
        let mut rows = Vec::new();
        while let Some(row) = stream.try_next().await? {
            if rows.len() <= self.max_rows {
                rows.push(row);
            }
        }
        // Any other statement, such as CALL, counts as zero rows whatever it does.
        let changed = stream.rows_affected().filter(|_| self.query.counts_rows);
        let output = self.output(call, &statement, &rows);
        if output.is_ok() {
            // Until here, a failure changes nothing.
            call.set_began(true);
            transaction.commit().await?;
        }
        Ok(output.map(|output| Output {
            rows_changed: changed,
            ..output
        }))
    }
}

/// The index of the `$n` that Postgres, in any language, says it cannot type.
fn untyped_parameter(error: &Error) -> Option<usize> {
    let error = error
        .as_db_error()
        .filter(|error| *error.code() == SqlState::INDETERMINATE_DATATYPE)?;
    let (_, rest) = error.message().split_once('$')?;
    let number = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    number.parse::<usize>().ok()?.checked_sub(1)
}

/// Postgres's DETAIL line is left out, since it quotes other rows.
fn describe(error: &Error) -> Failure {
    let Some(refusal) = error.as_db_error() else {
        return Failure::failed(format!("the exchange with the database broke off: {error}"));
    };
    let message = refusal.message();
    match *refusal.code() {
        SqlState::QUERY_CANCELED => Failure::timed_out(),
        SqlState::READ_ONLY_SQL_TRANSACTION => Failure::failed(format!(
            "{message}; a tool that changes data must say effect = \"write\""
        )),
        _ => Failure::failed(format!("the query failed: {message}")),
    }
}
