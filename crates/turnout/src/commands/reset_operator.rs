//! `turnout reset-operator`: the way back in, for whoever can reach the database.

use std::process::ExitCode;

use turnout_auth::{Audit, Change, Members, Realm};

use crate::storage::{Storage, StorageSettings};

/// Print a link where an operator chooses a new password; the server may be running.
#[derive(clap::Args)]
pub struct ResetOperator {
    /// Their address; an unknown one becomes an operator
    email: String,

    /// The address of the server, which starts the link
    #[arg(long, env = "TURNOUT_LISTEN", value_name = "ADDR", default_value = crate::settings::DEFAULT_LISTEN)]
    listen: String,

    #[command(flatten)]
    storage: StorageSettings,
}

impl ResetOperator {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let storage = Storage::join(self.storage).await?;
        let token = Members::new(&storage.db)
            .owner_link(Realm::Operators, &self.email)
            .await?;
        let change = Change {
            actor: "turnout reset-operator".into(),
            action: "Reset link made".into(),
            action_fr: "Lien de réinitialisation créé".into(),
            subject: self.email,
        };
        Audit::new(&storage.db)
            .record(Realm::Operators, change)
            .await?;
        println!("Choose a password at this link, which works once:");
        println!("http://{}/operator/join/{token}", self.listen);
        Ok(ExitCode::SUCCESS)
    }
}
