# Turnout and its Postgres, on one machine. docs/deploying.md shows how to make the `.env` file.
name: turnout

services:
  turnout:
    build: ..
    restart: unless-stopped
    stop_grace_period: 75s
    ports:
      - 127.0.0.1:8080:8080
    environment:
      TURNOUT_DATABASE_URL: postgres://turnout:${POSTGRES_PASSWORD:?set it in .env}@postgres/turnout
      TURNOUT_SECRET_KEY: ${TURNOUT_SECRET_KEY:?set it in .env}
      TURNOUT_OPERATOR_TOKEN: ${TURNOUT_OPERATOR_TOKEN:-}
      TURNOUT_ALLOW_HOSTS: ${TURNOUT_ALLOW_HOSTS:-}
      TURNOUT_LLM_BASE_URL: ${TURNOUT_LLM_BASE_URL:-}
      TURNOUT_LLM_MODEL: ${TURNOUT_LLM_MODEL:-}
      TURNOUT_LLM_API_KEY: ${TURNOUT_LLM_API_KEY:-}
    volumes:
      - models:/home/turnout
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the server that first sets up the data listens on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=turnout]
      interval: 2s
      retries: 30

volumes:
  database:
  models:
