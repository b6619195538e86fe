//! The guard as a table, with a fake resolver, and against a listener of the test's own.

use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, TcpListener};

use url::Url;

use crate::address::is_public;
use crate::allow::Host;
use crate::guard::Lookup;
use crate::{AllowedHost, Outbound, OutboundError, read_body};

fn addresses(list: &str) -> Vec<IpAddr> {
    list.split_whitespace()
        .map(|address| address.parse().unwrap())
        .collect()
}

/// Every name resolves to `resolved`.
fn outbound(allowed: &str, resolved: &str) -> Outbound {
    let allowed = allowed.split_whitespace().map(|host| host.parse().unwrap());
    Outbound {
        lookup: Lookup::Fixed(addresses(resolved)),
        ..Outbound::new(allowed)
    }
}

fn listener() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

fn assert_untouched(listener: &TcpListener) {
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// Answers one request with these bytes.
fn answering(reply: String) -> Url {
    let (listener, port) = listener();
    std::thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        assert!(socket.read(&mut [0; 4096]).unwrap() > 0);
        socket.write_all(reply.as_bytes()).unwrap();
    });
    format!("http://service.test:{port}/").parse().unwrap()
}

async fn get(outbound: &Outbound, url: &Url) -> Result<reqwest::Response, OutboundError> {
    Ok(outbound.client(url)?.get(url.clone()).send().await?)
}

#[test]
fn only_public_addresses_are_public() {
    let private = "0.0.0.0 10.1.2.3 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.1 169.254.0.1 \
        172.16.0.1 172.31.255.255 192.0.0.8 192.168.1.1 198.19.0.1 203.0.113.7 224.0.0.1 255.255.255.255 \
        :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1 2001:db8::1 fc00::1 fd12::1 fe80::1 ff02::1";
    for address in addresses(private) {
        assert!(!is_public(address), "{address}");
    }
    let public = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 \
        223.255.255.255 ::ffff:11.0.0.1 64:ff9b::b00:1 2a00::1";
    for address in addresses(public) {
        assert!(is_public(address), "{address}");
    }
}

#[test]
fn a_written_address_is_judged_in_any_spelling() {
    let outbound = outbound("10.0.0.7:8080 10.0.0.8", "");
    let check = |url: &str| outbound.check(&url.parse().unwrap());
    let refused = [
        "127.0.0.1",
        "127.1",
        "2130706433",
        "0x7f.1",
        "0177.0.0.1",
        "127.0.0.1.",
        "[::1]",
        "[::ffff:7f00:1]",
        "10.0.0.7",
        "10.0.0.7:8081",
    ];
    for host in refused {
        assert!(
            matches!(
                check(&format!("http://{host}/")),
                Err(OutboundError::Private(_))
            ),
            "{host}"
        );
    }
    for host in [
        "10.0.0.7:8080",
        "10.0.0.8:1",
        "[::ffff:10.0.0.8]",
        "11.0.0.1",
        "service.test",
    ] {
        assert_eq!(check(&format!("https://{host}/")), Ok(()), "{host}");
    }
    for url in [
        "ftp://service.test/",
        "file:///notes.txt",
        "data:text/plain,a",
    ] {
        assert!(
            matches!(check(url), Err(OutboundError::Invalid(_))),
            "{url}"
        );
    }
}

#[tokio::test]
async fn a_name_keeps_only_the_addresses_that_it_may_have() {
    let cases = [
        ("", "10.0.0.7", ""),
        ("", "10.0.0.7 11.0.0.1 ::1", "11.0.0.1"),
        ("10.0.0.7", "10.0.0.7 10.0.0.8", "10.0.0.7"),
        ("SERVICE.test", "10.0.0.7", "10.0.0.7"),
        ("service.test:80", "10.0.0.7", "10.0.0.7"),
        ("service.test:81", "10.0.0.7", ""),
        ("other.service.test", "10.0.0.7", ""),
    ];
    for (allowed, resolved, kept) in cases {
        let host = Host::parse("service.test.").unwrap();
        let found = outbound(allowed, resolved)
            .guard(80)
            .resolve(&host, 80)
            .await
            .unwrap_or_default();
        let found: Vec<_> = found.iter().map(|address| address.ip()).collect();
        assert_eq!(found, addresses(kept), "{allowed:?} with {resolved}");
    }
}

#[test]
fn an_allowed_host_is_a_host_and_a_port_and_nothing_more() {
    for (text, read) in [
        (" CRM.internal ", "crm.internal"),
        ("::1", "[::1]"),
        ("[::1]:5432", "[::1]:5432"),
    ] {
        assert_eq!(text.parse::<AllowedHost>().unwrap().to_string(), read);
    }
    for text in [
        "",
        "*.internal",
        "http://crm",
        "crm/path",
        "crm:http",
        "crm:70000",
        "a,b",
    ] {
        assert!(text.parse::<AllowedHost>().is_err(), "{text}");
    }
}

#[tokio::test]
async fn a_refused_host_sees_no_connection() {
    let (listener, port) = listener();
    let outbound = outbound("", "127.0.0.1");
    for host in ["service.test", "127.0.0.1"] {
        let http = get(
            &outbound,
            &format!("http://{host}:{port}/").parse().unwrap(),
        )
        .await;
        assert!(matches!(http, Err(OutboundError::Private(_))), "{http:?}");
        let postgres = async {
            outbound
                .database(&format!("postgres://me@{host}:{port}/db"))?
                .session(1)
                .await
        };
        assert!(matches!(postgres.await, Err(OutboundError::Private(_))));
    }
    assert_untouched(&listener);
}

#[tokio::test]
async fn one_tenants_allowance_opens_nothing_to_another() {
    let shared = outbound("", "127.0.0.1");
    let url = answering("HTTP/1.1 204 No Content\r\n\r\n".into());
    let allowed = shared.allowing(["service.test".parse().unwrap()]);
    assert_eq!(get(&allowed, &url).await.unwrap().status(), 204);
    assert!(matches!(
        get(&shared, &url).await,
        Err(OutboundError::Private(_))
    ));
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let (target, port) = listener();
    let url = answering(format!(
        "HTTP/1.1 302 Found\r\nlocation: http://127.0.0.1:{port}/\r\ncontent-length: 0\r\n\r\n"
    ));
    assert_eq!(
        get(&outbound("127.0.0.1", "127.0.0.1"), &url)
            .await
            .unwrap()
            .status(),
        302
    );
    assert_untouched(&target);
}

#[tokio::test]
async fn a_body_is_capped_whether_or_not_it_declares_its_length() {
    let outbound = outbound("127.0.0.1", "127.0.0.1");
    for length in ["content-length: 5\r\n", ""] {
        for (limit, expected) in [
            (5, Ok(b"12345".to_vec())),
            (4, Err(OutboundError::TooLarge(4))),
        ] {
            let url = answering(format!(
                "HTTP/1.1 200 OK\r\nconnection: close\r\n{length}\r\n12345"
            ));
            assert_eq!(
                read_body(get(&outbound, &url).await.unwrap(), limit).await,
                expected
            );
        }
    }
}

#[test]
fn a_postgres_url_names_no_file_and_its_errors_no_password() {
    let outbound = outbound("", "");
    let refused = [
        "postgres://me:hunter2@service.test/db?passfile=/nowhere",
        "postgres://me:hunter2@service.test/db?sslkey=/nowhere",
        "postgres://me:hunter2@service.test/db?hostaddr=10.0.0.7",
        "postgres://me:hunter2@service.test/db?host=10.0.0.7",
        "postgres://me:hunter2@service.test/db?host=/nowhere",
        "postgres://me:hunter2@%2Fnowhere/db",
        "postgres://:hunter2@service.test/db",
        "mysql://me:hunter2@service.test/db",
        "host=service.test password=hunter2",
    ];
    for url in refused {
        let error = outbound.database(url).err().expect(url).to_string();
        assert!(!error.contains("hunter2"), "{error}");
    }
    assert!(
        outbound
            .trusted()
            .database("postgres://me@%2Fnowhere/db")
            .is_ok()
    );
}
