# A hosted site on PostgreSQL. Put POSTGRES_PASSWORD and any other settings in .env: see docs/hosting.md.
x-redraft: &redraft
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    REDRAFT_MODE: hosted
    REDRAFT_DATABASE_URL: postgresql://redraft:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database/redraft
  volumes:
    - models:/models
  depends_on:
    database:
      condition: service_healthy

services:
  app:
    <<: *redraft
    ports:
      - 127.0.0.1:8501:8501 # publish it through a proxy that adds HTTPS

  worker:
    <<: *redraft
    command: [python, -m, agents, worker]
    healthcheck:
      disable: true

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: redraft
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=redraft]
      interval: 2s
      retries: 30

volumes:
  database:
  models:
