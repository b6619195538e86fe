FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --release --locked && cp target/release/turnout /usr/local/bin/turnout

FROM debian:bookworm-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /usr/local/bin/turnout /usr/local/bin/
# The home folder takes the embedding models, and with no database URL, Postgres and its data.
RUN useradd --uid 10001 --user-group --create-home turnout
USER 10001:10001
WORKDIR /home/turnout
ENV HOME=/home/turnout TURNOUT_LISTEN=0.0.0.0:8080 TURNOUT_LOG_FORMAT=json
EXPOSE 8080
ENTRYPOINT ["turnout"]
CMD ["serve"]
