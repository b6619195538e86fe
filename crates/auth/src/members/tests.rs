use turnout_db::testing::{TestDb, execute};

use super::{MemberRole::*, *};

const ADA: &str = "ada@example.com";
const PASSWORD: &str = "correct horse";

async fn password(text: &str) -> Password {
    Password::new(&text.into()).await.unwrap()
}

/// Returns a session's token, and the member's id.
async fn join(members: &Members, realm: Realm, email: &str, text: &str) -> (String, Uuid) {
    let link = members.invite(realm, email, Owner).await.unwrap();
    let token = members
        .choose_password(&link, &password(text).await)
        .await
        .unwrap();
    let id = members.session(&token).await.unwrap().unwrap().member.id;
    (token, id)
}

async fn start() -> (TestDb, Members, Realm) {
    let test = TestDb::new().await;
    let (members, realm) = (Members::new(&test.db), Realm::Tenant(test.tenant().await));
    (test, members, realm)
}

#[tokio::test]
async fn a_link_works_once_and_a_reset_ends_every_session() {
    let (_test, members, realm) = start().await;
    let (session, id) = join(&members, realm, " Ada@Example.com ", PASSWORD).await;
    let (_, replaced) = members.reset_link(realm, id).await.unwrap();
    let (_, link) = members.reset_link(realm, id).await.unwrap();
    assert!(members.session(&link).await.unwrap().is_none());

    let new = password("another password").await;
    for dead in [&replaced, &session, "nonsense"] {
        let refused = members.choose_password(dead, &new).await;
        assert!(matches!(refused, Err(MemberError::DeadLink)));
    }
    members.choose_password(&link, &new).await.unwrap();

    assert!(matches!(
        members.choose_password(&link, &new).await,
        Err(MemberError::DeadLink)
    ));
    assert!(members.session(&session).await.unwrap().is_none());
    let old = members.sign_in(None, ADA, &PASSWORD.into()).await;
    assert!(matches!(old, Err(MemberError::WrongPassword)));
    members
        .sign_in(None, ADA, &"another password".into())
        .await
        .unwrap();
}

#[tokio::test]
async fn sessions_expire() {
    let (test, members, realm) = start().await;
    let (session, _) = join(&members, realm, ADA, PASSWORD).await;
    execute(&test.url, "UPDATE tickets SET expires_at = now()").await;
    assert!(members.session(&session).await.unwrap().is_none());
}

#[tokio::test]
async fn guesses_are_throttled_for_a_while_even_between_successes_elsewhere() {
    let (test, members, realm) = start().await;
    join(&members, realm, ADA, PASSWORD).await;
    join(
        &members,
        Realm::Tenant(test.tenant().await),
        ADA,
        "the guesser's own",
    )
    .await;
    for _ in 0..10 {
        members
            .sign_in(None, ADA, &"the guesser's own".into())
            .await
            .unwrap();
    }
    let refused = members.sign_in(None, ADA, &PASSWORD.into()).await;
    assert!(matches!(refused, Err(MemberError::Throttled)));

    execute(
        &test.url,
        "UPDATE sign_in_attempts SET since = since - interval '16 minutes'",
    )
    .await;
    members.sign_in(None, ADA, &PASSWORD.into()).await.unwrap();
}

#[tokio::test]
async fn one_address_in_two_tenants_chooses_and_is_no_operator() {
    let (test, members, realm) = start().await;
    join(&members, realm, ADA, PASSWORD).await;
    join(&members, Realm::Tenant(test.tenant().await), ADA, PASSWORD).await;
    let typed = PASSWORD.into();

    let either = members.sign_in(None, ADA, &typed).await.unwrap();
    assert!(matches!(either, SignIn::Choose(tenants) if tenants.len() == 2));
    let Ok(SignIn::Done(token)) = members.sign_in(Some(realm), ADA, &typed).await else {
        panic!("not signed in");
    };
    assert_eq!(members.session(&token).await.unwrap().unwrap().realm, realm);
    let operator = members.sign_in(Some(Realm::Operators), ADA, &typed).await;
    assert!(matches!(operator, Err(MemberError::WrongPassword)));
}

#[tokio::test]
async fn the_last_owner_stays_even_when_two_leave_at_once() {
    let (test, members, realm) = start().await;
    let (_, ada) = join(&members, realm, ADA, PASSWORD).await;
    let (_, bob) = join(&members, realm, "bob@example.com", PASSWORD).await;
    members
        .invite(realm, "absent@example.com", Owner)
        .await
        .unwrap();
    let stranger = members
        .remove(Realm::Tenant(test.tenant().await), ada)
        .await;
    assert!(matches!(
        stranger,
        Err(MemberError::Other(AuthError::NotFound(_)))
    ));

    let both = tokio::join!(
        members.remove(realm, ada),
        members.set_role(realm, bob, Viewer)
    );
    assert!(matches!(
        both,
        (Ok(_), Err(MemberError::LastOwner)) | (Err(MemberError::LastOwner), Ok(_))
    ));
}

#[tokio::test]
async fn set_up_happens_once() {
    let (_test, members, _) = start().await;
    let first = members.setup_link().await.unwrap().unwrap();
    let second = members.setup_link().await.unwrap().unwrap();
    let password = password(PASSWORD).await;
    members.may_set_up(&first).await.unwrap();
    assert!(matches!(
        members.set_up(&first, "ada", &password).await,
        Err(MemberError::BadEmail)
    ));

    let session = members.set_up(&first, ADA, &password).await.unwrap();
    assert!(
        members
            .session(&session)
            .await
            .unwrap()
            .unwrap()
            .principal()
            .is_none()
    );
    let again = members.set_up(&second, "bob@example.com", &password).await;
    assert!(matches!(again, Err(MemberError::DeadLink)));
    assert!(members.setup_link().await.unwrap().is_none());
}
