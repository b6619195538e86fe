//! TLS towards Postgres, with libpq's meaning of each `sslmode`.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms, aws_lc_rs};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, SignatureScheme};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::meter::Metered;
use super::target::{Address, Encryption, Target};
use crate::OutboundError;
use crate::allow::Host;

type Connector<S> = <MakeRustlsConnect as MakeTlsConnect<Metered<S>>>::TlsConnect;

pub(super) fn connector<S>(target: &Target) -> Result<Connector<S>, OutboundError>
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let name = match &target.address {
        Address::Tcp(Host::Name(name)) => name.clone(),
        Address::Tcp(Host::Address(address)) => address.to_string(),
        Address::Socket(_) => "localhost".to_owned(),
    };
    let config = config(target.encryption).map_err(OutboundError::unreachable)?;
    MakeTlsConnect::<Metered<S>>::make_tls_connect(&mut MakeRustlsConnect::new(config), &name)
        .map_err(OutboundError::unreachable)
}

fn config(encryption: Encryption) -> Result<ClientConfig, Error> {
    let provider = Arc::new(aws_lc_rs::default_provider());
    let any = AnyCertificate(provider.signature_verification_algorithms);
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let builder = match encryption {
        Encryption::Verify => builder.with_platform_verifier()?,
        _ => builder
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(any)),
    };
    Ok(builder.with_no_client_auth())
}

/// `prefer` and `require` encrypt without asking who signed the certificate, as most databases
/// have one from a private authority.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
