# Fleetline on one machine. See docs/compose.md.
#
#   docker compose up --build --wait
#   docker compose logs dashboard | grep sign-in
#   export FLEETLINE_NATS_URL=$(docker compose run --rm -T credentials url operator)

name: fleetline

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-fleetline: &fleetline
  <<: *confined
  image: ${FLEETLINE_IMAGE:-fleetline:local}
  pull_policy: never # The credentials service builds it.

x-service: &service
  <<: *fleetline
  restart: unless-stopped
  environment: &environment
    FLEETLINE_SECRETS_DIR: /run/secrets
    FLEETLINE_LOG_FORMAT: json
    FLEETLINE_LOG_LEVEL: ${FLEETLINE_LOG_LEVEL:-info}
    FLEETLINE_MONITOR_HOST: 0.0.0.0
    FLEETLINE_MONITOR_PORT: 9090
  ports: ["127.0.0.1::9090"] # Any free port, so that there can be replicas.
  networks: [bus]
  depends_on:
    nats: {condition: service_healthy}
  healthcheck:
    test:
      - CMD
      - python
      - -Sc
      - |
        from http.client import HTTPConnection
        monitor = HTTPConnection("127.0.0.1", 9090)
        monitor.request("GET", "/readyz")
        answer = monitor.getresponse()
        print(answer.read().decode())
        raise SystemExit(answer.status != 200)
    <<: &health-timing {interval: 3s, timeout: 10s, start_period: 2m}
    interval: 10s # Each of these checks starts a Python.

x-service-with-store: &service-with-store
  <<: *service
  networks: [bus, stores]
  depends_on:
    nats: {condition: service_healthy}
    databases: {condition: service_completed_successfully}

services:
  policy:
    <<: *service-with-store
    command: serve policy
    volumes: ["policy-secrets:/run/secrets:ro", "policy-data:/var/lib/fleetline"]

  config:
    <<: *service-with-store
    command: serve config
    volumes: ["config-secrets:/run/secrets:ro", "config-data:/var/lib/fleetline"]

  stage:
    <<: *service-with-store
    command: serve stage
    volumes: ["stage-secrets:/run/secrets:ro", "stage-data:/var/lib/fleetline"]

  routing:
    <<: *service-with-store
    command: serve routing
    volumes: ["routing-secrets:/run/secrets:ro", "routing-data:/var/lib/fleetline"]

  dashboard:
    <<: *service-with-store
    command: serve dashboard
    environment:
      <<: *environment
      FLEETLINE_HTTP_HOST: 0.0.0.0
      FLEETLINE_HTTP_PORT: 8484
      FLEETLINE_HTTP_URL: ${FLEETLINE_HTTP_URL:-http://127.0.0.1:${FLEETLINE_HTTP_PORT:-8484}}
      FLEETLINE_AGENT_IMAGE: ${FLEETLINE_AGENT_IMAGE:-}
      FLEETLINE_SIGN_IN_TTL: ${FLEETLINE_SIGN_IN_TTL:-PT12H}
      FLEETLINE_TRUSTED_PROXIES: ${FLEETLINE_TRUSTED_PROXIES:-}
      FLEETLINE_REQUEST_RATE: ${FLEETLINE_REQUEST_RATE:-}
      FLEETLINE_SESSION_TTL: ${FLEETLINE_SESSION_TTL:-}
      FLEETLINE_OIDC_ISSUER: ${FLEETLINE_OIDC_ISSUER:-}
      FLEETLINE_OIDC_CLIENT_ID: ${FLEETLINE_OIDC_CLIENT_ID:-}
      FLEETLINE_OIDC_CLIENT_SECRET: ${FLEETLINE_OIDC_CLIENT_SECRET:-}
      FLEETLINE_OIDC_GROUPS: ${FLEETLINE_OIDC_GROUPS:-}
      FLEETLINE_OIDC_GROUPS_CLAIM: ${FLEETLINE_OIDC_GROUPS_CLAIM:-}
      FLEETLINE_OIDC_NAME_CLAIM: ${FLEETLINE_OIDC_NAME_CLAIM:-}
      FLEETLINE_OIDC_SCOPES: ${FLEETLINE_OIDC_SCOPES:-}
      FLEETLINE_OIDC_RECHECK: ${FLEETLINE_OIDC_RECHECK:-}
    ports: ["127.0.0.1:${FLEETLINE_HTTP_PORT:-8484}:8484", "127.0.0.1::9090"]
    volumes: ["dashboard-secrets:/run/secrets:ro", "dashboard-data:/var/lib/fleetline"]

  notifier:
    <<: *service-with-store
    command: serve notifier
    volumes: ["notifier-secrets:/run/secrets:ro", "notifier-data:/var/lib/fleetline"]

  deployer:
    <<: *service
    command: serve deployer
    volumes: ["deployer-secrets:/run/secrets:ro", "deployer-data:/var/lib/fleetline"]

  demo:
    <<: *fleetline
    profiles: [demo]
    entrypoint: # `fleetline demo --nats-url URL`, with the password kept out of the host's process list.
      - python
      - -c
      - |
        import sys
        from fleetline_cli.main import main
        sys.argv = ["fleetline", "demo", "--nats-url", open("/run/secrets/fleetline_nats_url").read()]
        main()
    volumes: ["operator-secrets:/run/secrets:ro"]
    networks: [bus]
    depends_on:
      policy: {condition: service_healthy}
      config: {condition: service_healthy}
      stage: {condition: service_healthy}
      routing: {condition: service_healthy}
      dashboard: {condition: service_healthy}
      notifier: {condition: service_healthy}
      deployer: {condition: service_healthy}

  stores: # For `backup` and `restore`, which reach every store and key file. See docs/backup.md.
    <<: *fleetline
    profiles: [stores]
    environment:
      FLEETLINE_SECRETS_DIR: /run/secrets/{service}
      FLEETLINE_DATA_DIR: /var/lib/fleetline/{service}
    volumes:
      - policy-secrets:/run/secrets/policy:ro
      - policy-data:/var/lib/fleetline/policy
      - config-secrets:/run/secrets/config:ro
      - config-data:/var/lib/fleetline/config
      - stage-secrets:/run/secrets/stage:ro
      - stage-data:/var/lib/fleetline/stage
      - routing-secrets:/run/secrets/routing:ro
      - routing-data:/var/lib/fleetline/routing
      - notifier-secrets:/run/secrets/notifier:ro
      - notifier-data:/var/lib/fleetline/notifier
      - dashboard-secrets:/run/secrets/dashboard:ro
      - dashboard-data:/var/lib/fleetline/dashboard
    networks: [stores]
    logging:
      driver: none # Its standard output is the backup.
    depends_on:
      databases: {condition: service_completed_successfully}

  nats:
    <<: *confined
    image: ${FLEETLINE_NATS_IMAGE:-nats:2.12-alpine}
    restart: unless-stopped
    user: "10001:10001"
    entrypoint: [sh, -ac, '. /run/secrets/passwords.env && exec nats-server "$$@"', sh]
    command: --config /etc/fleetline/compose.conf --store_dir /data
    volumes: ["./deploy/nats:/etc/fleetline:ro", "nats-secrets:/run/secrets:ro", "nats-data:/data"]
    ports: ["127.0.0.1:${FLEETLINE_NATS_PORT:-4222}:4222"]
    networks: [bus]
    depends_on:
      # A new image may come with new roles, and Compose does not notice a change in a mounted file.
      credentials: {condition: service_completed_successfully, restart: true}
    healthcheck:
      test: wget -q -Y off -O - http://127.0.0.1:8222/healthz
      <<: *health-timing

  postgres:
    <<: *confined
    image: ${FLEETLINE_POSTGRES_IMAGE:-postgres:17}
    restart: unless-stopped
    user: postgres
    command: postgres -c max_connections=200
    environment:
      POSTGRES_PASSWORD_FILE: /run/secrets/password
    read_only: false # It keeps its socket under /run.
    volumes: ["postgres-secrets:/run/secrets:ro", "postgres-data:/var/lib/postgresql/data"]
    networks: [stores]
    depends_on:
      credentials: {condition: service_completed_successfully}
    healthcheck:
      test: pg_isready --host 127.0.0.1 # Over TCP, which the server that sets up the first start lacks.
      <<: *health-timing

  # These two run to their end at each start, and add what is missing.

  credentials:
    <<: *fleetline
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args:
        BASE_IMAGE: ${FLEETLINE_PYTHON_IMAGE:-python:3.11-slim}
        MICROMAMBA_IMAGE: ${FLEETLINE_MICROMAMBA_IMAGE:-mambaorg/micromamba:2}
    entrypoint: python -m fleetline_server.credentials
    command: deal
    environment:
      FLEETLINE_SECRETS_DIR: /credentials
      FLEETLINE_NATS_PORT: ${FLEETLINE_NATS_PORT:-4222}
    network_mode: none
    volumes:
      - credentials:/credentials
      - policy-secrets:/credentials/policy
      - config-secrets:/credentials/config
      - stage-secrets:/credentials/stage
      - routing-secrets:/credentials/routing
      - dashboard-secrets:/credentials/dashboard
      - notifier-secrets:/credentials/notifier
      - deployer-secrets:/credentials/deployer
      - operator-secrets:/credentials/operator
      - nats-secrets:/credentials/nats
      - postgres-secrets:/credentials/postgres
      - nats-data:/var/lib/fleetline:ro # Gives the new volume its owner, which the NATS image cannot.

  databases:
    <<: *fleetline
    entrypoint: python -m fleetline_server.credentials
    command: databases --folder /run/secrets
    volumes: ["postgres-secrets:/run/secrets:ro"]
    networks: [stores]
    depends_on:
      postgres: {condition: service_healthy}

networks:
  bus:
  stores:
    internal: true

volumes:
  credentials:
  policy-secrets:
  policy-data:
  config-secrets:
  config-data:
  stage-secrets:
  stage-data:
  routing-secrets:
  routing-data:
  dashboard-secrets:
  dashboard-data:
  notifier-secrets:
  notifier-data:
  deployer-secrets:
  deployer-data:
  operator-secrets:
  nats-secrets:
  nats-data:
  postgres-secrets:
  postgres-data:
